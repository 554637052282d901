// One question's result, as the library found it.

import type { Question } from "ringseal";
import type { ResultOf } from "../engine.js";
import { type Child, h } from "../ui/dom.js";
import { choiceField, needed } from "../ui/fields.js";
import type { Task } from "../task/task.js";
import { form } from "../ui/form.js";
import { counted, hint, more, names, notice, theirs } from "../ui/parts.js";
import { isContest, neededShare } from "./question.js";

type Outcome = ResultOf<"count">["outcomes"][number];

export interface Lot {
  /** The question's. */
  id: string;
  /** The place of the option that was drawn, from 0. */
  option: number;
  /** What it was drawn for, such as "to win". */
  purpose: string;
}

type CountAgain = (lots: Lot[]) => Promise<void>;

const PURPOSES: Record<string, string | undefined> = {
  exclusion: "to be excluded",
  surplus: "to pass on its surplus first",
};

function bars({ totals, voted, winners }: Outcome): Child {
  const rows = totals
    ?.sort((a, b) => b.votes - a.votes)
    .map(({ name, votes }) => {
      const bar = h("span", { class: winners.includes(name) ? "bar wins" : "bar" });
      bar.style.setProperty("--share", String(votes / Math.max(voted, 1)));
      return h("li", {}, theirs(name), h("span", {}, votes.toLocaleString("en")), bar);
    });
  return rows && h("ul", { class: "bars" }, rows);
}

function motion(question: Question, { carried, totals, voted, hasQuorum }: Outcome): Child {
  const inFavour = totals?.find(({ name }) => name === question.options[0])?.votes;
  const working = `${inFavour} of ${counted(voted, "vote")} are For, and it needs ${neededShare(question)}${hasQuorum ? "" : " and a quorum"}.`;
  return (
    carried !== undefined &&
    h(
      "p",
      { class: carried ? "winners" : "winners none" },
      carried ? "Carried" : "Not carried",
      h("small", {}, working),
    )
  );
}

function written({ answers }: Outcome): Child {
  return (
    answers &&
    h(
      "ul",
      { class: "answers" },
      answers.map((answer) => h("li", {}, theirs(answer))),
    )
  );
}

function lotForm(task: Task, { id, options }: Question, found: Outcome, lots: Lot[], countAgain: CountAgain): Child {
  const purpose = PURPOSES[found.lotNeeded ?? ""] ?? "to win";
  const entry = `drawn ${id} `;
  const cell = task.state.cell<number | undefined>(entry + found.drawable.join(), undefined);
  const drawn = choiceField(
    cell,
    `Which was drawn ${purpose}?`,
    found.drawable.map((name) => ({ value: options.indexOf(name), label: theirs(name) })),
  );
  const run = async () => {
    const option = needed(drawn, "Choose the one that was drawn first");
    task.state.forget(entry);
    await countAgain([...lots, { id, option, purpose }]);
  };
  const fields = form(task, drawn.node, { label: "Count again", doing: "Counting again", run });
  return Object.assign(more("If lots were drawn, enter the result", fields), { open: cell.get() !== undefined });
}

function drawnLots(task: Task, { id, options }: Question, lots: Lot[], countAgain: CountAgain): Child {
  const own = lots.filter((lot) => lot.id === id);
  const said = own.map(({ option, purpose }) =>
    hint("You entered that ", theirs(options[option] ?? ""), ` was drawn by lot ${purpose}.`),
  );
  const run = () => countAgain(lots.filter((lot) => lot !== own.at(-1)));
  return (
    own.length > 0 && form(task, said, { label: "Take back that lot", doing: "Counting again", isQuiet: true, run })
  );
}

export function outcome(task: Task, question: Question, found: Outcome, lots: Lot[], countAgain: CountAgain): Child {
  const { winners, tied, withdrawn, voted, abstained } = found;
  return h(
    "section",
    { class: "panel stack" },
    h("h3", {}, theirs(question.text)),
    withdrawn.length > 0 && hint("You entered as withdrawn: ", names(withdrawn), "."),
    motion(question, found),
    written(found),
    !found.hasQuorum &&
      isContest(question) &&
      h("p", { class: "winners none" }, "No winner", h("small", {}, "It needs a quorum.")),
    winners.length > 0 &&
      h("p", { class: "winners" }, h("small", {}, winners.length > 1 ? "Winners" : "Winner"), winners.map(theirs)),
    tied.length > 0 &&
      notice(
        "warning",
        ["Tied: ", names(tied)],
        "The counting rules do not settle this.",
        lotForm(task, question, found, lots, countAgain),
      ),
    bars(found),
    hint(`${counted(voted, "vote")}, ${counted(abstained, "abstention")}.`),
    drawnLots(task, question, lots, countAgain),
  );
}
