import type { Scoped } from "ringseal";
import { explained, RING } from "../advice.js";
import { fromBase64, toBase64 } from "../base64.js";
import { keyStep, resumeDraft, strengthField } from "../steps/key.js";
import { type OpenRing, ringDetails, ringStep } from "../steps/ring.js";
import type { Task } from "../task/task.js";
import type { Child } from "../ui/dom.js";
import { areaField, choiceField, fileField, needed, textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { copyButton, saveButton } from "../ui/output.js";
import { buttons, counted, crowdNotice, facts, hint, notice, scrolling, theirs } from "../ui/parts.js";

interface Signed {
  base64: string;
  /** The name of the file that was signed, or `null` for a message. */
  file: string | null;
}

const lastSigned = (task: Task) => task.state.lasting<Signed | null>("signed", null);

export function sign(task: Task): void {
  const unlocked = async (ring: OpenRing) => {
    await explained(task.engine.call("checkMember"), RING, {
      "not-member": [
        "This key is not in the ring",
        "If you have another key or ring, try that one. Otherwise, ask the organiser to add your public key.",
      ],
    });
    await resumeDraft(task);
    if (lastSigned(task).get()) task.unsaved.add("signature");
    task.advance("It is in the ring.", () => messageStep(task, ring));
  };
  const unlock = (ring: OpenRing) => {
    task.engine.prepare("warmUp");
    return keyStep(task, () => unlocked(ring));
  };
  task.begin(
    "Sign",
    "Show that a message or a file comes from a member of your group, without showing which.",
    ["Open your group’s ring", "Unlock your key", "Choose what to sign", "Pass it on"],
    () => ringStep(task, unlock),
  );
}

function linkingField({ state }: Task) {
  const help = "Exactly as your group gave it. The ringseal command calls this the scope.";
  const topic = textField(state.lasting("topic", ""), "The topic", help);
  const linkBy = state.lasting<"ring" | "scope" | "none">("linking", "ring");
  const { node } = choiceField(linkBy, "Should people be able to tell when two signatures are by the same person?", [
    {
      value: "ring",
      label: "Yes, within this ring",
      help: "Like a pen name: it links what you sign this way, and does not name you.",
    },
    {
      value: "scope",
      label: "Only on one topic",
      help: "For a petition or a poll, where each member counts once.",
      extra: topic.node,
    },
    { value: "none", label: "No", help: "This signature links with nothing else." },
  ]);
  const value = (): Scoped =>
    linkBy.get() === "scope" ? { scope: needed(topic, "Enter the topic first") } : { linkBy: linkBy.get() };
  return { node, value };
}

function messageStep(task: Task, ring: OpenRing): Child {
  const { state, engine } = task;
  const text = areaField(
    state.lasting("message", ""),
    "Your message",
    "Anyone who gets it can read it. Your way of writing can give you away.",
  );
  const file = fileField(
    state.cell<File | undefined>("file", undefined),
    "The file",
    "Documents and photos often hold their author’s name. Remove it first.",
  );
  const isMessage = choiceField(state.lasting("is a message", true), "What do you want to sign?", [
    { value: true, label: "A message", extra: text.node },
    { value: false, label: "A file", extra: file.node },
  ]);
  const [linking, strength] = [linkingField(task), strengthField()];

  const run = async () => {
    const message = isMessage.value() ? needed(text, "Write your message first") : undefined;
    const chosen = isMessage.value() ? undefined : needed(file, "Choose the file first");
    const scoped = linking.value();
    if (chosen) await explained(engine.hash(chosen), RING);
    const signing = engine.call("sign", message, { ...scoped, lowerStrength: strength.value() });
    const signature = await explained(signing, RING, {
      ...strength.refusal,
      limit: ["The message or its topic is too long", "Shorten it, or sign the message as a file."],
    });
    const signed = { base64: toBase64(signature), file: chosen?.name ?? null };
    const topic = scoped.scope === undefined ? undefined : await engine.call("escaped", scoped.scope);
    lastSigned(task).set(signed);
    task.unsaved.add("signature");
    task.advance(chosen ? "A file." : "A message.", () => resultStep(task, ring, signed, scoped, topic));
  };
  const earlier = lastSigned(task).get();
  const reminder = earlier && notice("warning", "You have not saved your last signature", saving(task, earlier));
  const crowd = crowdNotice(ring.size, "member", ringDetails(ring));
  return form(task, [reminder ?? false, crowd, isMessage.node, linking.node, strength.node], {
    label: "Sign",
    doing: "Signing",
    run,
  });
}

function saving(task: Task, { base64, file }: Signed): Child {
  const signature = fromBase64(base64);
  const onDone = () => {
    lastSigned(task).set(null);
    task.saves("signature").onDone();
  };
  if (file !== null)
    return buttons(saveButton("Save the signature", `${file}.sig`, signature, { isPrimary: true, onDone }));
  return buttons(
    copyButton("Copy the signed message", new TextDecoder().decode(signature), { isPrimary: true, onDone }),
    saveButton("Save it as a file", "message.sig", signature, { onDone }),
  );
}

function resultStep(task: Task, ring: OpenRing, signed: Signed, { linkBy }: Scoped, topic: string | undefined): Child {
  const request =
    signed.file === null
      ? "This text holds your message and its signature. Pass on all of it."
      : "Pass on the signature together with your file, unchanged.";
  const links = linkBy === "ring" ? "What else you sign this way, within this ring" : "Nothing else";
  return [
    notice("good", `Signed as one of ${counted(ring.size, "member")}`, request),
    facts(["It links with", topic === undefined ? links : ["What else you sign on the topic “", theirs(topic), "”"]]),
    signed.file === null &&
      scrolling("The signed message", "armour", new TextDecoder().decode(fromBase64(signed.base64))),
    saving(task, signed),
    hint("Sending it from your own email address or account would show who you are."),
  ];
}
