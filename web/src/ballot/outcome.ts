// One question's result, as the library found it.

import type { Question } from "ringseal";
import { Problem } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { type Child, h, newId } from "../ui/dom.js";
import { option } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { counted, hint, more, names, notice, theirs } from "../ui/parts.js";

type Outcome = ResultOf<"count">["outcomes"][number];

const LOTS: Record<string, string | undefined> = {
  exclusion: "Which was drawn to be excluded?",
  surplus: "Which was drawn to pass on its surplus first?",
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

function lotForm(
  flow: Flow,
  question: Question,
  { drawable, lotNeeded }: Outcome,
  draw: (option: number) => Promise<void>,
): Child {
  const group = newId();
  const rows = drawable.map((name) => option("radio", group, theirs(name)));
  const run = () => {
    const drawn = drawable.find((_, at) => rows[at]?.[1].checked);
    if (drawn === undefined) throw new Problem("Choose the one that was drawn first");
    return draw(question.options.indexOf(drawn));
  };
  const choices = h(
    "fieldset",
    {},
    h("legend", {}, LOTS[lotNeeded ?? ""] ?? "Which was drawn to win?"),
    rows.map(([row]) => row),
  );
  return more(
    "If lots were drawn, enter the result",
    form(flow, choices, { label: "Count again", doing: "Counting again", run }),
  );
}

export function outcome(
  flow: Flow,
  question: Question,
  found: Outcome,
  draw: (option: number) => Promise<void>,
): Child {
  const { winners, tied, lots, voted, abstained } = found;
  return h(
    "section",
    { class: "panel stack" },
    h("h3", {}, theirs(question.text)),
    winners.length > 0 &&
      h("p", { class: "winners" }, h("small", {}, winners.length > 1 ? "Winners" : "Winner"), winners.map(theirs)),
    tied.length > 0 &&
      notice(
        "warning",
        ["Tied: ", names(tied)],
        "The counting rules do not settle this.",
        lotForm(flow, question, found, draw),
      ),
    bars(found),
    hint(
      `${counted(voted, "vote")}, ${counted(abstained, "abstention")}.`,
      lots.length > 0 && [" Drawn by lot: ", names(lots), "."],
    ),
  );
}
