import { explained, type Subject } from "../advice.js";
import { Refusal, type ResultOf } from "../engine.js";
import { type OpenRing, ringDetails, ringStep } from "../steps/ring.js";
import type { Task } from "../task/task.js";
import { type Child, fill, h } from "../ui/dom.js";
import { areaField, choiceField, either, fileField, needed, textField, tickField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { saveButton } from "../ui/output.js";
import { buttons, counted, digest, facts, hint, more, notice, scrolling, theirs, verbatim } from "../ui/parts.js";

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

/** Starts the names of the cells that "Verify another" empties. */
const GIVEN = "given ";
const fileCell = ({ state }: Task, name: string) => state.cell<File | undefined>(GIVEN + name, undefined);
const textCell = ({ state }: Task, name: string) => state.cell(GIVEN + name, "");

interface Checked {
  ring: OpenRing;
  signature: File | string;
  verified: ResultOf<"verify">;
  /** The name of the file that was signed, if no message is attached. */
  name: string;
}

export function verify(task: Task): void {
  task.begin(
    "Verify",
    "Check that a message or a file was signed by a member of a group. You need no key.",
    ["Open the group’s ring", "Add what was signed", "The answer"],
    () => ringStep(task, (ring) => signedStep(task, ring)),
  );
}

function topicField(task: Task) {
  const isWanted = task.state.cell(`${GIVEN}has a topic`, false);
  const wanted = tickField(isWanted, "It must be for a certain topic");
  const topic = textField(textCell(task, "topic"), "The topic", "A signature for any other is then not valid.");
  const show = () => (topic.node.hidden = !isWanted.get());
  wanted.input.addEventListener("change", show);
  show();
  return {
    nodes: [wanted.node, topic.node],
    value: () => (isWanted.get() ? needed(topic, "Enter the topic first") : undefined),
  };
}

function signedStep(task: Task, ring: OpenRing): Child {
  const signed = either(
    areaField(textCell(task, "message"), "The signed message", "Paste all of it. Text around it does no harm.", "code"),
    "Choose a file instead",
    fileField(fileCell(task, "message file"), "The signed message’s file", ""),
  );
  const file = fileField(fileCell(task, "file"), "The file", "");
  const beside = either(
    fileField(fileCell(task, "signature file"), "Its signature", "The file that ends in .sig."),
    "Paste it instead",
    areaField(textCell(task, "signature"), "The text of the signature", "", "code"),
  );
  const isAttached = choiceField(task.state.cell("is attached", true), "What did you get?", [
    { value: true, label: "A signed message", extra: signed.node },
    { value: false, label: "A file and its signature", extra: [file.node, beside.node] },
  ]);
  const topic = topicField(task);

  const run = async () => {
    const detached = isAttached.value() ? undefined : needed(file, "Choose the file first");
    const signature = detached
      ? needed(beside, "Choose the signature first")
      : needed(signed, "Paste the signed message first");
    const [scope, summary] = [topic.value(), detached ? "A file and its signature." : "A signed message."];
    try {
      if (detached) await explained(task.engine.hash(detached), SIGNATURE);
      const verifying = task.engine.call("verify", signature, !detached, { scope });
      const verified = await explained(verifying, detached ? SIGNATURE : SIGNED);
      const name = await task.engine.call("escaped", detached?.name ?? "");
      task.advance(summary, () => valid(task, { ring, signature, verified, name }));
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
      task.advance(summary, () => [invalid("This signature is not valid", cause), buttons(again(task))]);
    }
  };
  return form(task, [isAttached.node, topic.nodes], { label: "Verify", doing: "Verifying", run });
}

function invalid(title: string, { refused }: Refusal): Child {
  const why = REASONS[refused.code] ?? "It was forged, or damaged on its way. Do not rely on it.";
  return notice("bad", title, why, verbatim(refused));
}

function again(task: Task): Child {
  const click = () => {
    if (task.isBusy) return;
    task.state.forget(GIVEN);
    task.back();
  };
  return h("button", { type: "button", click }, "Verify another");
}

async function compared(task: Task, other: File | string, signature: File | string): Promise<Child> {
  const comparing = task.engine.call("isSameSigner", other, signature).catch((cause: unknown) => {
    if (cause instanceof Refusal && (cause.refused.isVerdict || cause.refused.code === "not-comparable")) return cause;
    throw cause;
  });
  const answer = await explained(comparing, SIGNATURE);
  if (answer === true) return notice("good", "The same signer", "One key made both. This does not show whose it is.");
  if (answer === false) return notice("info", "Another signer", "Two different keys of this ring made them.");
  if (answer.refused.isVerdict) return invalid("They cannot be compared: the other one is not valid here", answer);
  const why =
    "They were made on different topics, or to link in different ways. One member may have made both, or two.";
  return notice("warning", "They cannot be compared", why, verbatim(answer.refused));
}

function sameSigner(task: Task, { signature, verified }: Checked): Child {
  const other = either(
    areaField(textCell(task, "other"), "The other signed message or signature", "", "code", 4),
    "Choose a file instead",
    fileField(fileCell(task, "other file"), "The other one’s file", ""),
  );
  const answer = h("div", { role: "status" });
  other.node.addEventListener("input", () => fill(answer));
  const run = async () => {
    fill(answer);
    fill(answer, await compared(task, needed(other, "Paste the other one first"), signature));
  };
  const tag = verified.linkTag;
  return more(
    "Is it the same signer?",
    form(task, other.node, { label: "Compare", doing: "Comparing", isQuiet: true, run }),
    answer,
    tag !== null &&
      facts(["This one’s link tag", digest(tag), hint("One key has one tag, where signatures link alike.")]),
  );
}

function valid(task: Task, checked: Checked): Child {
  const { ring, name } = checked;
  const { message, linkBy, scope } = checked.verified;
  const unchecked = "Anyone can make a ring. Go back and paste the digest that the group announced.";
  const text =
    message?.text === undefined
      ? "It is too long to show here, or is not text. Save it to open it."
      : scrolling("The message", "message", message.text);
  const codes =
    message?.text?.includes("\\") === true &&
    hint("Invisible characters are shown as codes, and a backslash is doubled.");
  return [
    !ring.isPinned && notice("warning", "Not checked: that this is the group’s ring", unchecked),
    notice(ring.isPinned ? "good" : "info", `Valid: one of this ring’s ${counted(ring.size, "member")} signed it`),
    facts(
      message ? ["The message", text, codes] : ["The file", theirs(name)],
      linkBy === "scope" && ["Topic", theirs(scope)],
    ),
    h("div", {}, sameSigner(task, checked), ringDetails(ring)),
    buttons(
      message && saveButton("Save the message", message.text === undefined ? "message" : "message.txt", message.bytes),
      again(task),
    ),
  ];
}
