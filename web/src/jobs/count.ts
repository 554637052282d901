import { BOX, explained } from "../advice.js";
import { type Lot, outcome } from "../ballot/outcome.js";
import { isContest } from "../ballot/question.js";
import type { ResultOf } from "../engine.js";
import { boxFields, complaintsField, electionStep, type OpenElection } from "../steps/election.js";
import type { Task } from "../task/task.js";
import { announce, type Child, h } from "../ui/dom.js";
import { filesField, tickField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { saveButton } from "../ui/output.js";
import {
  buttons,
  counted,
  digest,
  facts,
  hint,
  more,
  names,
  notice,
  p,
  scrolling,
  sentences,
  theirs,
  warnings,
} from "../ui/parts.js";

type Count = ResultOf<"count">;

export function count(task: Task): void {
  task.begin(
    "Count an election",
    "You need not take anyone’s word for the result. This checks every ballot and counts them again, on your device.",
    ["Open the election", "Add the ballot box", "The result"],
    () => electionStep(task, "recommended", (election) => boxStep(task, election)),
  );
}

function withdrawalsField({ state }: Task, { digest, questions }: OpenElection) {
  const contests = questions.filter(isContest).map(({ id, text, options }) => ({
    id,
    text,
    ticks: options.map((name, at) => tickField(state.cell(`withdrawn ${digest} ${id} ${at}`, false), theirs(name))),
  }));
  const value = () =>
    contests.flatMap(({ id, ticks }) =>
      ticks.flatMap((tick, at): [string, string][] => (tick.value() ? [[id, `#${at + 1}`]] : [])),
    );
  const lists = contests.map(({ text, ticks }) =>
    h(
      "fieldset",
      {},
      h("legend", {}, theirs(text)),
      ticks.map(({ node }) => node),
    ),
  );
  const node = more(
    "A candidate has withdrawn",
    hint("Those that you tick are counted as if they had not stood."),
    lists,
  );
  node.open = value().length > 0;
  return { node: contests.length > 0 && node, value };
}

function boxStep(task: Task, election: OpenElection): Child {
  const { threshold } = election;
  const box = boxFields(task, "recommended");
  const releases = filesField(
    task.state.cell<File[]>("releases", []),
    "The trustees’ releases",
    `These unseal the ballots. Add at least ${threshold} of the files that end in .release.`,
  );
  const [complaints, withdrawals] = [complaintsField(task), withdrawalsField(task, election)];

  const run = async () => {
    const [file, announced] = [box.file(), box.digest.value()];
    const given = threshold === null ? [] : (releases.value() ?? []);
    const withdrawn = withdrawals.value();
    const countWith = (lots: Lot[]) => {
      const drawn = lots.map(({ id, option }): [string, string] => [id, `#${option + 1}`]);
      const asked = { boxDigest: announced, lots: drawn, withdrawn };
      return explained(task.engine.call("count", file, given, complaints.value(), asked), BOX);
    };
    let found = await countWith([]);
    // Lots were drawn for one box, and one field of candidates.
    const lots = task.state.cell<Lot[]>(`lots ${found.digest} ${withdrawn.join()}`, []);
    if (lots.get().length > 0) found = await countWith(lots.get());

    const countAgain = async (drawn: Lot[]) => {
      found = await countWith(drawn);
      lots.set(drawn);
      task.refresh();
      announce("Counted again.");
    };
    const view = () => [
      doubts(election, announced !== undefined, found),
      report(election, found, election.isPinned && announced !== undefined),
      election.questions.map(
        (question, at) => found.outcomes[at] && outcome(task, question, found.outcomes[at], lots.get(), countAgain),
      ),
      working(election, found),
    ];
    task.advance(`The box’s digest ${announced ? "matches" : "was not checked"}.`, view);
  };
  return form(
    task,
    [box.nodes, threshold !== null && releases.node, election.shuffled && complaints.node, withdrawals.node],
    {
      label: "Count",
      doing: "Checking every ballot",
      run,
    },
  );
}

const isTwoBoxes = ({ code }: Count["warnings"][number]) => code === "two-boxes";

/** What stands against the result comes before it. */
function doubts(election: OpenElection, isBoxPinned: boolean, found: Count): Child {
  const unchecked = [!election.isPinned && "election", !isBoxPinned && "ballot box"].filter(Boolean).join(" and ");
  const twoBoxes = found.warnings.filter(isTwoBoxes).map(({ message }) => message);
  return [
    unchecked !== "" &&
      notice(
        "warning",
        `Not checked: that this is the announced ${unchecked}`,
        "Other files could give another result. Go back and paste the announced digest.",
      ),
    !found.hasQuorum &&
      notice(
        "bad",
        "There is no quorum, so nothing is decided",
        `It takes ${election.quorum} of ${counted(election.members, "member")}.`,
      ),
    found.lostBy.length > 0 &&
      notice(
        "bad",
        ["A complaint proves that ", names(found.lostBy), " lost a vote"],
        "It is missing from this result.",
      ),
    twoBoxes.length > 0 &&
      notice(
        "bad",
        "A trustee also released another ballot box",
        "So more than one box was made. Tell the other voters, and make sure that this is the announced one.",
        sentences(twoBoxes),
      ),
  ];
}

function report(election: OpenElection, found: Count, isPinned: boolean): Child {
  const setAside = [
    found.superseded > 0 && `${counted(found.superseded, "ballot")} replaced by a later one`,
    found.conflicts > 0 && `${counted(found.conflicts, "voter")} whose ballots cancel each other`,
    found.spoiled > 0 && `${counted(found.spoiled, "spoiled ballot")}`,
    found.missing > 0 && `${counted(found.missing, "vote")} missing after the shuffles`,
    found.invalid > 0 && `${counted(found.invalid, "invalid ballot")}`,
  ].filter(Boolean);
  return [
    notice(
      isPinned && found.hasQuorum && found.warnings.length === 0 ? "good" : "info",
      `${counted(found.counted, "ballot")} counted, out of ${counted(election.voters, "voter")}`,
      "Every ballot in the box was checked.",
      election.isWeighted && "In this election, some ballots count as several votes.",
      found.skipped.length > 0 && p("Trustees who were skipped: ", names(found.skipped), "."),
      setAside.length > 0 && p(`Not counted: ${setAside.join("; ")}.`),
    ),
    warnings(found.warnings.filter((warning) => !isTwoBoxes(warning))),
  ];
}

function working(election: OpenElection, found: Count): Child {
  return [
    facts(
      ["The election’s digest", digest(election.digest)],
      ["The box’s digest", digest(found.digest), hint("Everyone who counts this box gets this result.")],
    ),
    h("div", {}, more("The full working", scrolling("The full working", "report", found.text))),
    buttons(saveButton("Save the report, with charts", "result.html", found.html)),
  ];
}
