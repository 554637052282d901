import { explained, RING } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { type Child, h } from "../ui/dom.js";
import { codeField, fileField, needed } from "../ui/fields.js";
import type { Task } from "../task/task.js";
import { form } from "../ui/form.js";
import { counted, digest, facts, hint, more, theirs } from "../ui/parts.js";

export type OpenRing = ResultOf<"openRing">;

export function ringStep(task: Task, then: (ring: OpenRing) => Child): Child {
  const file = fileField(
    task.state.cell<File | undefined>("ring", undefined),
    "The ring",
    "A ring is the list of a group’s public keys. Its file usually ends in .ring.",
  );
  const announced = codeField(
    task.state.cell("ring digest", ""),
    "The ring’s digest (recommended)",
    "Paste the 64-character code that your group announced, to be sure that this is its ring.",
  );

  const run = async () => {
    const ring = await explained(
      task.engine.call("openRing", needed(file, "Choose the ring first"), announced.value()),
      RING,
    );
    task.advance(`${counted(ring.size, "member")}. The digest ${ring.isPinned ? "matches" : "was not checked"}.`, () =>
      then(ring),
    );
  };
  return form(task, [file.node, announced.node], { label: "Continue", doing: "Reading the ring", run });
}

export function ringDetails({ digest: hex, members }: OpenRing): Child {
  return more("Who is in this ring", facts(["The ring’s digest", digest(hex)]), memberList(members));
}

export function memberList(members: OpenRing["members"]): Child {
  const rows = members?.map(({ name, fingerprint }) => h("li", {}, theirs(name), h("code", {}, fingerprint)));
  if (rows === undefined) return hint("There are too many to list here.");
  return [
    hint("The organiser chose these names. Only the fingerprint below a name tells whose key it is."),
    h("div", { class: "members", tabindex: 0, role: "region", "aria-label": "Members" }, h("ul", {}, rows)),
  ];
}
