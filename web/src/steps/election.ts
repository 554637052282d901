import { ELECTION, explained } from "../advice.js";
import type { ResultOf } from "../engine.js";
import type { Task } from "../task/task.js";
import { type Child, h } from "../ui/dom.js";
import { codeField, fileField, filesField, needed } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { counted, digest, facts, moment, more, theirs } from "../ui/parts.js";
import { enclosed } from "../voters-copy.js";
import { memberList } from "./ring.js";

export type OpenElection = ResultOf<"openElection">;

/** A voter confirms the digest in a step of its own, so hers asks for it "later". */
export function electionStep(
  task: Task,
  need: "needed" | "recommended" | "later",
  then: (election: OpenElection, file: File) => Child,
): Child {
  const [chosen, wasShown] = [task.state.cell("election", enclosed?.election), task.state.cell("shown", false)];
  const field = fileField(
    chosen,
    "The election",
    enclosed ? "This copy of the page has one inside." : "The file from the organiser that ends in .election.",
  );
  const announced = codeField(
    task.state.cell("election digest", ""),
    `The election’s digest (${need})`,
    "Paste the 64-character code that was announced, to be sure that this is the election.",
  );
  const pin = {
    needed: () => needed(announced, "Paste the election’s announced digest first"),
    recommended: () => announced.value(),
    later: () => undefined,
  };

  const run = async () => {
    const file = needed(field, "Choose the election’s file first");
    const election = await explained(task.engine.call("openElection", file, pin[need]()), ELECTION);
    const checked = election.isPinned ? " (the digest matches)" : " (the digest was not checked)";
    task.advance([theirs(election.title), need !== "later" && checked], () => then(election, file));
  };
  const runsAtOnce = need === "later" && enclosed !== undefined && !wasShown.get();
  wasShown.set(true);
  const action = { label: "Continue", doing: "Reading the election", runsAtOnce, run };
  return form(task, [field.node, need !== "later" && announced.node], action);
}

export function boxFields({ state }: Task, need: "needed" | "recommended") {
  const file = fileField(
    state.cell<File | undefined>("box", undefined),
    "The ballot box",
    "The file that ends in .box, as it was last announced.",
  );
  const digest = codeField(
    state.cell("box digest", ""),
    `The box’s digest (${need})`,
    "Paste the code that was announced, to be sure that everyone has the same box.",
  );
  return {
    nodes: [file.node, digest.node],
    file: () => needed(file, "Choose the ballot box first"),
    digest,
  };
}

export function complaintsField({ state }: Task) {
  const cell = state.cell<File[]>("complaints", []);
  const field = filesField(cell, "The complaints", "Each says that a shuffle lost a vote, and is checked here.");
  const node = Object.assign(more("Voters have sent complaints", field.node), { open: cell.get().length > 0 });
  return { node, value: () => cell.get() };
}

function secrecy({ threshold, trustees, shuffled }: OpenElection): string {
  if (threshold === null) return "Open: whoever sees a ballot can read its answers, but not who made it.";
  const enough = `${threshold} of ${counted(trustees.length, "trustee")}`;
  return shuffled
    ? `Secret: trustees shuffle the ballots before they are opened. It would take ${enough} together to learn how you voted.`
    : `Sealed: reading the answers takes ${enough}, who hold the keys until voting closes.`;
}

export function description(election: OpenElection): Child {
  const { title, voters, members, quorum, closes, questions, trustees } = election;
  const listed = trustees.map(({ name, fingerprint }): [Child, Child] => [theirs(name), digest(fingerprint)]);
  return h(
    "div",
    { class: "panel stack" },
    h("h3", {}, theirs(title)),
    facts(
      ["Size", `${counted(voters, "voter")}, ${counted(questions.length, "question")}`],
      closes !== null && ["Voting closes", moment(closes)],
      quorum !== null && ["Quorum", `Nothing is decided unless ${quorum} of ${counted(members, "member")} vote.`],
      ["Ballots", secrecy(election)],
    ),
    more("Who can vote", memberList(election.roll)),
    listed.length > 0 && more("The trustees and their fingerprints", facts(...listed)),
  );
}
