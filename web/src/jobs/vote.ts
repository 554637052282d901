import { ELECTION, explained, NOT_A_VOTER, Problem } from "../advice.js";
import { handIn, type Signed } from "../ballot/hand-in.js";
import { answerOf, blank, questionControl, readBack } from "../ballot/question.js";
import type { ResultOf } from "../engine.js";
import { confirmStep } from "../steps/confirm.js";
import { electionStep, type OpenElection } from "../steps/election.js";
import { keyStep, resumeDraft, strengthField } from "../steps/key.js";
import type { Task } from "../task/task.js";
import { type Child, h } from "../ui/dom.js";
import { choiceField, needed, textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { counted, crowdNotice, facts, hint, p, theirs } from "../ui/parts.js";
import { enclosed } from "../voters-copy.js";

interface Vote {
  task: Task;
  election: OpenElection;
  /** The digest that she confirmed. */
  announced: string;
  address: string;
}

const STEPS = [
  "Open the election",
  "Confirm that it is the right one",
  "Unlock your key",
  "Fill in your ballot",
  "Review",
  "Hand it in",
];

/** Her entries belong to one election, so their names start with its digest. */
function entry<T>({ task, election }: Vote, name: string, initial: T) {
  return task.state.lasting(`${election.digest} ${name}`, initial);
}

const signedCell = (vote: Vote) => entry<Signed | null>(vote, "signed", null);

function paperOf(vote: Vote) {
  return vote.election.questions.map((question) => ({
    question,
    cell: entry(vote, `answer ${question.id}`, blank(question)),
  }));
}

export function vote(task: Task): void {
  const lead = enclosed
    ? "You need the digest that was announced for this election, and your secret key."
    : "You need the election’s file, the digest that was announced for it, and your secret key.";
  task.begin("Vote", lead, STEPS, () =>
    electionStep(task, "later", (election, file) =>
      confirmStep(task, election, file, (announced) =>
        voterStep({ task, election, announced, address: file === enclosed?.election ? enclosed.address : "" }),
      ),
    ),
  );
}

function voterStep(vote: Vote): Child {
  const { task } = vote;
  task.engine.prepare("warmUp");
  return keyStep(task, async () => {
    const crowd = await explained(task.engine.call("crowd"), ELECTION, NOT_A_VOTER);
    await resumeDraft(task);
    const unsaved = signedCell(vote).get();
    if (unsaved) return conclude(vote, unsaved);
    task.advance(`You hide among ${counted(crowd.members, "voter")}.`, () => paperStep(vote, crowd));
  });
}

function paperStep(vote: Vote, { members, weight, isWhole }: ResultOf<"crowd">): Child {
  const shows = isWhole
    ? "Your ballot shows that a voter made it, and not which."
    : "This election has several groups of voters. Your ballot shows your group, and not who in it you are.";
  const crowd = crowdNotice(members, "voter", shows, weight > 1 && p(`It counts as ${counted(weight, "vote")}.`));
  const paper = paperOf(vote);
  const run = () => {
    const answered = paper.filter(({ cell }) => cell.get().length > 0).length;
    vote.task.advance(`${answered} of ${counted(paper.length, "question")} answered.`, () => reviewStep(vote));
  };
  const controls = paper.map(({ question, cell }) => questionControl(question, cell));
  return form(vote.task, [crowd, controls], { label: "Review my ballot", run });
}

function revisionField(vote: Vote): { node: Child; value(): number | undefined } {
  if (vote.election.shuffled)
    return { node: hint("If you have voted before, this ballot replaces that one."), value: () => undefined };
  const number = textField(
    entry(vote, "revision", ""),
    "This ballot’s number",
    "One more than the number on your last receipt. The highest number counts.",
    "number",
  );
  number.input.setAttribute("min", "2");
  const isFirst = choiceField(
    entry<boolean | undefined>(vote, "is first", undefined),
    "Have you already handed in a ballot in this election?",
    [
      { value: true, label: "No, this is my first" },
      {
        value: false,
        label: "Yes, replace it with this one",
        help: "Say so if you have: two different ballots with one number cancel each other.",
        extra: number.node,
      },
    ],
  );
  const value = () => {
    if (needed(isFirst, "Say whether this is your first ballot")) return 1;
    const revision = Number(number.value());
    if (revision >= 2 && revision === revision >>> 0) return revision;
    throw new Problem("That cannot be a later ballot’s number", "Enter a whole number, 2 or more.", number.input);
  };
  return { node: isFirst.node, value };
}

function reviewStep(vote: Vote): Child {
  const { task, election, announced } = vote;
  const [paper, revision, strength] = [paperOf(vote), revisionField(vote), strengthField()];
  const run = async () => {
    const answers = paper.map(({ question, cell }): [string, string] => [question.id, answerOf(question, cell.get())]);
    const number = revision.value();
    // She cannot have come past the digest without accepting any terms that were shown beside it.
    const options = { electionDigest: announced, revision: number, acceptTerms: true, lowerStrength: strength.value() };
    const ballot = await explained(task.engine.call("vote", answers, options), ELECTION, strength.refusal);
    await conclude(vote, { ...ballot, revision: number });
  };
  const rows = paper.map(({ question, cell }): [Child, Child] => [
    theirs(question.text),
    readBack(question, cell.get()),
  ]);
  const filled = h("div", { class: "panel review stack" }, h("h3", {}, theirs(election.title)), facts(...rows));
  const beside = h("button", { type: "button", click: () => task.back() }, "Change my answers");
  const action = { label: "Sign my ballot", doing: "Signing your ballot", beside, run };
  return form(task, [filled, revision.node, strength.node], action);
}

async function conclude(vote: Vote, signed: Signed): Promise<void> {
  const { task, election } = vote;
  task.state.forget(election.digest);
  signedCell(vote).set(signed);
  task.unsaved.add("ballot");
  if (!election.shuffled) task.unsaved.add("receipt");
  const address = await task.engine.call("escaped", vote.address);
  await task.engine.call("forgetKey");
  const summary = `${signed.revision ? `Ballot number ${signed.revision}` : "Your ballot"} is signed${election.threshold === null ? "" : " and sealed"}.`;
  task.conclude(summary, () => handIn(task, election, signed, address));
}
