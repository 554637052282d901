import { ELECTION, explained } from "../advice.js";
import type { ResultOf } from "../engine.js";
import type { Task } from "../task/task.js";
import { type Child, h } from "../ui/dom.js";
import { codeField, fileField, needed } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { counted, digest, facts, more, theirs } from "../ui/parts.js";
import { enclosed } from "../voters-copy.js";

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
    "The file that ends in .box, which the organiser publishes when voting has closed.",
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

function secrecy({ threshold, trustees }: OpenElection): string {
  return threshold === null
    ? "Open: whoever sees a ballot can read its answers, but not who made it."
    : `Sealed: reading the answers takes ${threshold} of ${counted(trustees.length, "trustee")}, who hold the keys until voting closes.`;
}

export function description(election: OpenElection): Child {
  const { title, voters, questions, trustees } = election;
  const listed = trustees.map(({ name, fingerprint }): [Child, Child] => [theirs(name), digest(fingerprint)]);
  return h(
    "div",
    { class: "panel stack" },
    h("h3", {}, theirs(title)),
    facts(
      ["Size", `${counted(voters, "voter")}, ${counted(questions.length, "question")}`],
      ["Ballots", secrecy(election)],
    ),
    listed.length > 0 && more("The trustees and their fingerprints", facts(...listed)),
  );
}
