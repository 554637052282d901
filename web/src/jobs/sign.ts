import type { Scoped } from "ringseal";
import { explained, Problem, RING } from "../advice.js";
import { keyStep, strengthField } from "../steps/key.js";
import { type OpenRing, ringDetails, ringStep } from "../steps/ring.js";
import { areaField, choiceField, fileField, needed, textField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { copyButton, saveButton } from "../ui/output.js";
import { buttons, counted, hint, notice, scrolling, stack } from "../ui/parts.js";
import type { Input } from "../worker/protocol.js";

export function sign(flow: Flow): Node {
  const first = ringStep(flow, (ring) =>
    keyStep(flow, async () => {
      if (!(await flow.engine.call("isMember"))) {
        throw new Problem(
          "This key is not in the ring",
          "If you have another key or ring, try that one. Otherwise, ask the organiser to add your public key.",
        );
      }
      flow.advance("It is in the ring.", messageStep(flow, ring));
    }),
  );
  const steps = ["Open your group’s ring", "Unlock your key", "Choose what to sign", "Pass it on"];
  return flow.begin(
    "Sign",
    "Show that a message or a file comes from a member of your group, without showing which.",
    steps,
    first,
  );
}

function linkingField() {
  const scope = textField("The topic", "Exactly as your group gave it. The ringseal command calls this the scope.");
  return choiceField<() => Scoped>("Should people be able to tell when two signatures are by the same person?", [
    {
      value: () => ({ linkBy: "ring" }),
      label: "Yes, within this ring",
      help: "Like a pen name: it links what you sign this way, and does not name you.",
    },
    {
      value: () => ({ scope: needed(scope, "Enter the topic first") }),
      label: "Only on one topic",
      help: "For a petition or a poll, where each member counts once.",
      extra: scope.node,
    },
    { value: () => ({ linkBy: "none" }), label: "No", help: "This signature links with nothing else." },
  ]);
}

function messageStep(flow: Flow, ring: OpenRing): Node {
  const text = areaField("Your message", "Anyone who gets it can read it. Your way of writing can give you away.");
  const file = fileField("The file", "Documents and photos often hold their author’s name. Remove it first.");
  const what = choiceField<() => Input>("What do you want to sign?", [
    { value: () => needed(text, "Write your message first"), label: "A message", extra: text.node },
    { value: () => needed(file, "Choose the file first"), label: "A file", extra: file.node },
  ]);
  const [linking, strength] = [linkingField(), strengthField()];

  const run = async () => {
    const message = what.value()();
    const options = { ...linking.value()(), lowerStrength: strength.value() };
    const signature = await explained(flow.engine.call("sign", message, options), RING, {
      ...strength.refusal,
      limit: ["The message or its topic is too long", "Shorten it, or sign the message as a file."],
    });
    flow.advance(typeof message === "string" ? "A message." : "A file.", resultStep(ring, message, signature));
  };
  const crowd = notice("info", `You hide among ${counted(ring.size, "member")}`, ringDetails(ring));
  return form(flow, [crowd, what.node, linking.node, strength.node], { label: "Sign", doing: "Signing", run });
}

function resultStep(ring: OpenRing, message: Input, signature: Uint8Array<ArrayBuffer>): Node {
  const title = `Signed as one of ${counted(ring.size, "member")}`;
  const caution = hint("Sending it from your own email address or account would show who you are.");
  if (typeof message !== "string") {
    const save = saveButton("Save the signature", `${message.name}.sig`, signature, { isPrimary: true });
    return stack(
      notice("good", title, "Pass on the signature together with your file, unchanged."),
      buttons(save),
      caution,
    );
  }
  const text = new TextDecoder().decode(signature);
  return stack(
    notice("good", title, "This text holds your message and its signature. Pass on all of it."),
    scrolling("The signed message", "armour", text),
    buttons(
      copyButton("Copy the signed message", text, { isPrimary: true }),
      saveButton("Save it as a file", "message.sig", signature),
    ),
    caution,
  );
}
