// One question of the ballot paper.

import type { Question } from "ringseal";
import type { Cell } from "../task/state.js";
import { type Child, h, newId } from "../ui/dom.js";
import { areaField, option } from "../ui/fields.js";
import { counted, names, theirs } from "../ui/parts.js";
import { ranking } from "./ranking.js";

/** The options chosen, by their places from 0: best first, with equals together. Empty is an abstention. */
export type Ranks = number[][];

/** Her words for a question that takes text, and otherwise her ranks. */
export type Answer = Ranks | string;

export const blank = ({ method }: Question): Answer => (method === "text" ? "" : []);

/** Whether its options compete for seats. */
export const isContest = ({ method }: Question) => method !== "motion" && method !== "text";

export function neededShare({ majority }: Question): string {
  return majority === null ? "more than half" : `at least ${majority}`;
}

function instruction(question: Question): string {
  const { method, max, seats } = question;
  if (method === "motion") return `It is carried if ${neededShare(question)} of the votes are For.`;
  if (method === "text") return "Your words will be published, so write nothing that shows who you are.";
  const winners = seats > 1 ? ` ${seats} will win.` : "";
  if (method === "choice") return `Choose one.${winners}`;
  if (method === "approval")
    return (max === null ? "Choose all that you approve of." : `Choose up to ${max}.`) + winners;
  return `Pick them in order, your favourite first. Rank as many as you like.${winners}`;
}

function boxes({ method, max, options }: Question, cell: Cell<Ranks>): Child {
  const [name, chosen, isOne] = [newId(), cell.get().flat(), method !== "approval"];
  const rows = options.map((text) => option(isOne ? "radio" : "checkbox", name, theirs(text)));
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
    if (!isOne) holdToMax();
  };
  rows.forEach(([, input], at) => (input.checked = chosen.includes(at)));
  abstains.checked = chosen.length === 0;
  if (!isOne) holdToMax();
  return h(
    "div",
    { change },
    rows.map(([row]) => row),
    isOne ? abstention : tally,
  );
}

function words({ max }: Question, cell: Cell<string>): Child {
  const [field, room] = [areaField(cell, "Your answer", "", "", 4), h("p", { class: "hint" })];
  const measure = () => {
    const left = (max ?? 0) - new TextEncoder().encode(cell.get().trim()).length;
    field.input.setAttribute("aria-invalid", String(left < 0));
    room.textContent =
      left < 0 ? `Too long, by about ${counted(-left, "letter")}.` : `Room for about ${left} more letters.`;
  };
  field.input.addEventListener("input", measure);
  measure();
  return [field.node, room];
}

function controlOf(question: Question, cell: Cell<Answer>): Child {
  const { method, options } = question;
  if (method === "text") return words(question, cell as Cell<string>);
  if (method === "stv" || method === "schulze") return ranking(cell as Cell<Ranks>, options, method === "schulze");
  return boxes(question, cell as Cell<Ranks>);
}

export function questionControl(question: Question, cell: Cell<Answer>): Child {
  const control = controlOf(question, cell);
  const help = h("p", { class: "hint", id: newId() }, instruction(question));
  const legend = h("legend", {}, h("h3", {}, theirs(question.text)));
  return h("fieldset", { class: "question", "aria-describedby": help.id }, legend, help, control);
}

/** The library's notation, by number, since the names here are escaped. */
export function answerOf({ method }: Question, answer: Answer): string {
  if (typeof answer === "string") return answer;
  return answer.map((rank) => rank.map((at) => `#${at + 1}`).join(method === "approval" ? "," : "=")).join(">");
}

export function readBack({ method, options }: Question, answer: Answer): Child {
  if (answer.length === 0) return h("span", { class: "hint" }, "No answer");
  if (typeof answer === "string") return theirs(answer);
  const named = answer.map((rank) => options.filter((_, at) => rank.includes(at)));
  if (method !== "stv" && method !== "schulze")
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
