import type { Ballot } from "ringseal";
import { ELECTION, explained, Problem } from "../advice.js";
import { answerOf, questionControl, type Ranks, readBack } from "../ballot/question.js";
import { receiptFile } from "../ballot/receipt-file.js";
import type { ResultOf } from "../engine.js";
import { confirmStep } from "../steps/confirm.js";
import { electionStep, type OpenElection } from "../steps/election.js";
import { keyStep, strengthField } from "../steps/key.js";
import { type Child, h } from "../ui/dom.js";
import { choiceField, needed, textField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { copyButton, saveButton } from "../ui/output.js";
import { buttons, counted, digest, facts, hint, notice, p, stack, theirs } from "../ui/parts.js";

interface Vote {
  flow: Flow;
  election: OpenElection;
  /** The digest that she confirmed. */
  announced: string;
}

const STEPS = [
  "Open the election",
  "Confirm that it is the right one",
  "Unlock your key",
  "Fill in your ballot",
  "Review",
  "Hand it in",
];

export function vote(flow: Flow): Node {
  const first = electionStep(flow, false, (election, file) =>
    confirmStep(flow, election, file, (announced) => voterStep({ flow, election, announced })),
  );
  return flow.begin(
    "Vote",
    "You need the election’s file, the digest that was announced for it, and your secret key.",
    STEPS,
    first,
  );
}

function voterStep(vote: Vote): Node {
  return keyStep(vote.flow, async () => {
    const crowd = await explained(vote.flow.engine.call("crowd"), ELECTION, {
      "not-member": [
        "This key is not among the election’s voters",
        "If you have another key, try that one. Otherwise, ask the organiser whether your public key was included.",
      ],
    });
    vote.flow.advance(`You hide among ${counted(crowd.members, "voter")}.`, paperStep(vote, crowdNotice(crowd)));
  });
}

function crowdNotice({ members, weight, isWhole }: ResultOf<"crowd">): Child {
  const shows = isWhole
    ? "Your ballot shows that one of them made it, and not which."
    : "This election has several groups of voters. Your ballot shows your group, and not who in it you are.";
  return notice(
    "info",
    `You hide among ${counted(members, "voter")}`,
    shows,
    weight > 1 && p(`It counts as ${counted(weight, "vote")}.`),
  );
}

function paperStep(vote: Vote, above: Child): Node {
  const controls = vote.election.questions.map(questionControl);
  const run = () => {
    const ranks = controls.map((control) => control.ranks());
    const answered = ranks.filter((each) => each.length > 0).length;
    vote.flow.advance(`${answered} of ${counted(ranks.length, "question")} answered.`, reviewStep(vote, ranks));
  };
  return form(vote.flow, [above, controls.map(({ node }) => node)], { label: "Review my ballot", run });
}

function revisionField() {
  const number = textField(
    "This ballot’s number",
    "One more than the number on your last receipt. The highest number counts.",
    "number",
  );
  Object.assign(number.input, { min: "2" });
  const isFirst = choiceField<boolean | undefined>(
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
    { isPreset: false },
  );
  const value = () => {
    if (needed(isFirst, "Say whether this is your first ballot")) return 1;
    const revision = number.input.valueAsNumber;
    if (revision >= 2 && revision === revision >>> 0) return revision;
    throw new Problem("That cannot be a later ballot’s number", "Enter a whole number, 2 or more.", number.input);
  };
  return { node: isFirst.node, value };
}

function reviewStep({ flow, election, announced }: Vote, ranks: Ranks[]): Node {
  const filled = election.questions.map((question, at) => ({ question, ranks: ranks[at] ?? [] }));
  const [revision, strength] = [revisionField(), strengthField()];
  const run = async () => {
    const answers = filled.map(({ question, ranks }): [string, string] => [question.id, answerOf(question, ranks)]);
    const number = revision.value();
    // She cannot have come past the digest without accepting any terms that were shown beside it.
    const options = { electionDigest: announced, revision: number, acceptTerms: true, lowerStrength: strength.value() };
    const ballot = await explained(flow.engine.call("vote", answers, options), ELECTION, strength.refusal);
    await flow.engine.call("forgetKey");
    flow.engine.stop();
    flow.commit();
    flow.advance(
      `Ballot number ${number} is signed${election.threshold === null ? "" : " and sealed"}.`,
      handInStep(flow, election, ballot, number),
    );
  };
  const rows = filled.map(({ question, ranks }): [Child, Child] => [theirs(question.text), readBack(question, ranks)]);
  const paper = h("div", { class: "panel review stack" }, h("h3", {}, theirs(election.title)), facts(...rows));
  const beside = h("button", { type: "button", click: () => flow.back() }, "Change my answers");
  return form(flow, [paper, revision.node, strength.node], {
    label: "Sign my ballot",
    doing: "Signing your ballot",
    beside,
    run,
  });
}

function handInStep(flow: Flow, election: OpenElection, { file, receipt }: Ballot, revision: number): Node {
  const keeps = (what: string) => {
    flow.unsaved.add(what);
    return { onDone: () => flow.unsaved.delete(what) };
  };
  // Ballots land in one folder, so each needs a name of its own that says nothing.
  const name = `ballot-${crypto.getRandomValues(new Uint32Array(2)).join("")}.ballot`;
  return stack(
    notice("warning", "You have not voted until you hand in your ballot", "This page sends nothing."),
    h("h3", {}, "Your ballot: give it to the organiser"),
    p(
      "Use the way that the organiser named. The ballot does not say who you are, but your own email address or account would.",
    ),
    buttons(
      saveButton("Save my ballot", name, file, { isPrimary: true, ...keeps("ballot") }),
      copyButton("Copy it as text", new TextDecoder().decode(file), keeps("ballot")),
    ),
    h("hr"),
    h("h3", {}, "Your receipt: keep it to yourself"),
    p("When voting has closed, it lets you check that your ballot is in the box."),
    h("div", {}, digest(receipt), hint("After the count, whoever has this code can see how you voted.")),
    buttons(
      saveButton("Save my receipt", "receipt.txt", receiptFile(receipt, election, revision), keeps("receipt")),
      copyButton("Copy the code", receipt, keeps("receipt")),
    ),
  );
}
