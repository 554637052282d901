// One question of the ballot paper.

import type { Question } from "ringseal";
import { type Child, h, newId } from "../ui/dom.js";
import { option } from "../ui/fields.js";
import { counted, names, theirs } from "../ui/parts.js";
import { ranking } from "./ranking.js";

/** The options chosen, by their places from 0: best first, with equals together. Empty is an abstention. */
export type Ranks = number[][];

export interface Control {
  node: Child;
  ranks(): Ranks;
}

function instruction({ method, max, seats }: Question): string {
  const winners = seats > 1 ? ` ${seats} will win.` : "";
  if (method === "choice") return `Choose one.${winners}`;
  if (method === "approval")
    return (max === null ? "Choose all that you approve of." : `Choose up to ${max}.`) + winners;
  return `Pick them in order, your favourite first. Rank as many as you like.${winners}`;
}

function boxes({ method, max, options }: Question): Control {
  const name = newId();
  const rows = options.map((text) => option(method === "choice" ? "radio" : "checkbox", name, theirs(text)));
  const chosen = () => rows.flatMap(([, input], at) => (input.checked ? [at] : []));
  const tally = h("p", { class: "hint", role: "status" });
  for (const [, input] of max === null ? [] : rows) {
    input.addEventListener("change", () => {
      const isFull = chosen().length === max;
      for (const [, each] of rows) each.disabled = isFull && !each.checked;
      tally.textContent = isFull ? `You have chosen ${counted(max, "option")}. Clear one to choose another.` : "";
    });
  }
  const [abstention, abstains] = option("radio", name, h("span", { class: "hint" }, "No answer"));
  abstains.checked = true;
  return {
    node: [rows.map(([row]) => row), method === "choice" ? abstention : tally],
    ranks: () => (chosen().length > 0 ? [chosen()] : []),
  };
}

export function questionControl(question: Question): Control {
  const isRanked = question.method === "stv" || question.method === "schulze";
  const control = isRanked ? ranking(question.options, question.method === "schulze") : boxes(question);
  const help = h("p", { class: "hint", id: newId() }, instruction(question));
  const legend = h("legend", {}, h("h3", {}, theirs(question.text)));
  return {
    ...control,
    node: h("fieldset", { class: "question", "aria-describedby": help.id }, legend, help, control.node),
  };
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
