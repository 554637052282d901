import { explained, type Subject } from "../advice.js";
import { Refusal, type ResultOf } from "../engine.js";
import { type OpenRing, ringDetails, ringStep } from "../steps/ring.js";
import { type Child, h } from "../ui/dom.js";
import { areaField, choiceField, either, fileField, needed, textField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { saveButton } from "../ui/output.js";
import { buttons, counted, digest, facts, hint, more, notice, p, scrolling, stack, theirs } from "../ui/parts.js";

const ASK_AGAIN = "Ask the sender for it again.";
const SIGNED: Subject = {
  name: "a signed message",
  choose:
    "Paste all of it, from its BEGIN line to its END line. For a signature that came beside a file, choose “A file and its signature”.",
  replace: ASK_AGAIN,
};
const SIGNATURE: Subject = {
  name: "a signature",
  choose: "The signature is the file that ends in .sig.",
  replace: ASK_AGAIN,
};

const OTHER_RING = "It was made for another ring. If your group has an older or a newer ring, try that one.";
const REASONS: Record<string, string | undefined> = {
  "other-scheme": OTHER_RING,
  "other-ring": OTHER_RING,
  "other-scope":
    "It was not made for the topic that you entered. Check the spelling: capital letters and spaces count.",
  "other-message":
    "It does not match this content, which may have been changed since it was signed. Ask the sender for the original.",
};

export function verify(flow: Flow): Node {
  const steps = ["Open the group’s ring", "Add what was signed", "The answer"];
  return flow.begin(
    "Verify",
    "Check that a message or a file was signed by a member of a group. You need no key.",
    steps,
    ringStep(flow, (ring) => signedStep(flow, ring)),
  );
}

function signedStep(flow: Flow, ring: OpenRing): Node {
  const signed = either(
    areaField("The signed message", "Paste all of it. Text around it does no harm.", "code"),
    "Choose a file instead",
    fileField("The signed message’s file", ""),
  );
  const file = fileField("The file", "");
  const signature = either(
    fileField("Its signature", "The file that ends in .sig."),
    "Paste it instead",
    areaField("The text of the signature", "", "code"),
  );
  const isAttached = choiceField("What did you get?", [
    { value: true, label: "A signed message", extra: signed.node },
    { value: false, label: "A file and its signature", extra: [file.node, signature.node] },
  ]);
  const scope = textField("The topic", "A signature that was made for any other is then not valid.");

  const run = async () => {
    const [scoped, summary] = [
      { scope: scope.value() },
      isAttached.value() ? "A signed message." : "A file and its signature.",
    ];
    const detached = isAttached.value() ? undefined : needed(file, "Choose the file first");
    const given = detached
      ? needed(signature, "Choose the signature first")
      : needed(signed, "Paste the signed message first");
    try {
      const verified = await explained(
        flow.engine.call("verify", given, detached, scoped),
        detached ? SIGNATURE : SIGNED,
      );
      flow.advance(summary, valid(flow, ring, verified));
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
      const why = REASONS[cause.refused.code] ?? "It was forged, or damaged on its way. Do not rely on it.";
      flow.advance(summary, stack(notice("bad", "This signature is not valid", why), buttons(again(flow))));
    }
  };
  return form(flow, [isAttached.node, more("It must be for a certain topic", scope.node)], {
    label: "Verify",
    doing: "Verifying",
    run,
  });
}

function again(flow: Flow): Child {
  return h("button", { type: "button", click: () => flow.back() }, "Verify another");
}

function linking({ linkBy, linkTag, scope }: ResultOf<"verify">): Child {
  if (linkBy === "none") return p("The signer chose to link this signature with no other.");
  if (linkTag === null)
    return p(
      "The signer chose what this signature links with, and would have another link tag with another choice. ",
      linkBy === "scope"
        ? "To see the tag, verify it again under “It must be for a certain topic”, with the topic that your group gave."
        : "The ringseal command shows the tag, if you give it the --link-by that you expect.",
    );
  const where = linkBy === "scope" ? ["on the topic “", theirs(scope), "”"] : "within this ring";
  return facts([
    "Link tag",
    digest(linkTag),
    hint(
      "It does not name the signer. Signatures that are linked ",
      where,
      " have the same tag when one key made them.",
    ),
  ]);
}

function valid(flow: Flow, ring: OpenRing, verified: ResultOf<"verify">): Node {
  const { message, name, linkBy, scope } = verified;
  const unchecked =
    !ring.isPinned &&
    p("You did not check the ring’s digest. Anyone can make a ring, so be sure that this one is the group’s.");
  const text =
    message?.text === undefined
      ? "It is too long to show here, or is not text. Save it to open it."
      : scrolling("The message", "message", message.text);
  const codes =
    message?.text?.includes("\\") === true &&
    hint("Invisible characters are shown as codes, and a backslash is doubled.");
  return stack(
    notice("good", `Valid: one of this ring’s ${counted(ring.size, "member")} signed it`, unchecked),
    facts(
      message ? ["The message", text, codes] : ["The file", theirs(name)],
      linkBy === "scope" && ["Topic", theirs(scope)],
    ),
    h("div", {}, more("Is it the same signer as before?", linking(verified)), ringDetails(ring)),
    buttons(
      message && saveButton("Save the message", message.text === undefined ? "message" : "message.txt", message.bytes),
      again(flow),
    ),
  );
}
