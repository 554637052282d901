// One question of the ballot paper.

import type { Question } from "ringseal";
import type { Cell } from "../task/state.js";
import { type Child, h, newId } from "../ui/dom.js";
import { option } from "../ui/fields.js";
import { counted, names, theirs } from "../ui/parts.js";
import { ranking } from "./ranking.js";

/** The options chosen, by their places from 0: best first, with equals together. Empty is an abstention. */
export type Ranks = number[][];

function instruction({ method, max, seats }: Question): string {
  const winners = seats > 1 ? ` ${seats} will win.` : "";
  if (method === "choice") return `Choose one.${winners}`;
  if (method === "approval")
    return (max === null ? "Choose all that you approve of." : `Choose up to ${max}.`) + winners;
  return `Pick them in order, your favourite first. Rank as many as you like.${winners}`;
}

function boxes({ method, max, options }: Question, cell: Cell<Ranks>): Child {
  const [name, chosen] = [newId(), cell.get().flat()];
  const rows = options.map((text) => option(method === "choice" ? "radio" : "checkbox", name, theirs(text)));
  const [abstention, abstains] = option("radio", name, h("span", { class: "hint" }, "No answer"));
  const tally = h("p", { class: "hint", role: "status" });
  const holdToMax = () => {
    const isFull = cell.get().flat().length === max;
    for (const [, input] of rows) input.disabled = isFull && !input.checked;
    tally.textContent = isFull ? `You have chosen ${counted(max, "option")}. Clear one to choose another.` : "";
  };
  const change = () => {
    const ticked = rows.flatMap(([, input], at) => (input.checked ? [at] : []));
    cell.set(ticked.length > 0 ? [ticked] : []);
    if (method === "approval") holdToMax();
  };
  rows.forEach(([, input], at) => (input.checked = chosen.includes(at)));
  abstains.checked = chosen.length === 0;
  if (method === "approval") holdToMax();
  return h(
    "div",
    { change },
    rows.map(([row]) => row),
    method === "choice" ? abstention : tally,
  );
}

export function questionControl(question: Question, cell: Cell<Ranks>): Child {
  const isRanked = question.method === "stv" || question.method === "schulze";
  const control = isRanked ? ranking(cell, question.options, question.method === "schulze") : boxes(question, cell);
  const help = h("p", { class: "hint", id: newId() }, instruction(question));
  const legend = h("legend", {}, h("h3", {}, theirs(question.text)));
  return h("fieldset", { class: "question", "aria-describedby": help.id }, legend, help, control);
}

/** The library's notation, by number, since the names here are escaped. */
export function answerOf({ method }: Question, ranks: Ranks): string {
  return ranks.map((rank) => rank.map((at) => `#${at + 1}`).join(method === "approval" ? "," : "=")).join(">");
}

export function readBack({ method, options }: Question, ranks: Ranks): Child {
  const named = ranks.map((rank) => options.filter((_, at) => rank.includes(at)));
  if (named.length === 0) return h("span", { class: "hint" }, "No answer");
  if (method === "choice" || method === "approval")
    return h(
      "ul",
      { class: "plain" },
      named.flat().map((name) => h("li", {}, theirs(name))),
    );
  return h(
    "ol",
    {},
    named.map((equals) => h("li", {}, names(equals, " = "))),
  );
}
