// Small pieces that show something.

import type { Warning } from "ringseal";
import type { Refused } from "../worker/protocol.js";
import { type Child, h } from "./dom.js";
import { icon } from "./icons.js";

const MOST_WARNINGS = 5;
const SMALL_CROWD = 10;

export function p(...children: Child[]): HTMLElement {
  return h("p", {}, children);
}

export function hint(...children: Child[]): HTMLElement {
  return h("p", { class: "hint" }, children);
}

/** Text from a file. It cannot reorder its neighbours, and is kept from a browser's translator. */
export function theirs(text: string): HTMLElement {
  return h("bdi", { translate: "no" }, text);
}

export function names(all: readonly string[], separator = ", "): Child {
  return all.map((name, at) => [at > 0 && separator, theirs(name)]);
}

/** "1 voter", "1,024 voters". */
export function counted(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** In her own time zone. */
export function moment(time: string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "long" });
}

export function notice(tone: "good" | "info" | "warning" | "bad", title: Child, ...body: Child[]): HTMLElement {
  const text = h(
    "div",
    {},
    h("p", { class: "title" }, title),
    body.map((part) => (typeof part === "string" ? part && p(part) : part)),
  );
  return h("div", { class: `notice ${tone}` }, icon(tone), text);
}

export function sentences(all: readonly string[]): Child {
  // One that starts with a file's name keeps its small letter.
  const capital = (text: string) => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  const items = all.map((text) => h("li", {}, `${capital(text)}.`));
  const rest = items.splice(MOST_WARNINGS);
  return [h("ul", {}, items), rest.length > 0 && more(`${rest.length} more`, h("ul", {}, rest))];
}

export function warnings(all: readonly Warning[]): Child {
  return all.length > 0 && notice("warning", "Worth knowing", sentences(all.map(({ message }) => message)));
}

/** What the command would say, with the file's name. */
export function verbatim({ file, message, code }: Refused): HTMLElement {
  // That message holds the file's own digest, and pasting it would check nothing.
  const said = code.endsWith("-digest") ? "its digest is another" : message;
  const named = [file !== "" && [theirs(file), ": "], theirs(said), !said.includes(`${code} (`) && ` (${code})`];
  return h("p", { class: "verbatim", "data-refusal": code }, named);
}

export function crowdNotice(size: number, noun: string, ...body: Child[]): HTMLElement {
  if (size >= SMALL_CROWD) return notice("info", `You hide among ${counted(size, noun)}`, ...body);
  const caution =
    size === 2
      ? `The other ${noun} will know that it was you.`
      : "If the others compare notes, they will know that it was you.";
  return notice("warning", `You hide among only ${counted(size, noun)}`, caution, ...body);
}

export function more(summary: string, ...children: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, summary), h("div", { class: "stack" }, children));
}

/** In groups to compare by eye. A copy of it has no spaces. */
export function digest(hex: string): HTMLElement {
  const halves = hex.match(/.{32}/g)?.map((half) =>
    h(
      "span",
      {},
      half.match(/.{4}/g)?.map((group) => h("span", {}, group)),
    ),
  );
  return h("code", { class: "digest", translate: "no" }, halves);
}

export function facts(...rows: ([term: Child, ...value: Child[]] | false)[]): HTMLElement {
  return h(
    "dl",
    {},
    rows.map((row) => row && h("div", {}, h("dt", {}, row[0]), h("dd", {}, row.slice(1)))),
  );
}

/** A long text, in a box that scrolls by keyboard too. */
export function scrolling(label: string, style: "armour" | "message" | "report", text: string): HTMLElement {
  return h("pre", { class: style, tabindex: 0, role: "region", "aria-label": label, translate: "no" }, text);
}

export function stack(...children: Child[]): HTMLElement {
  return h("div", { class: "stack" }, children);
}

export function buttons(...children: Child[]): HTMLElement {
  return h("div", { class: "buttons" }, children);
}

export function heading(title: string, lead: Child, back?: HTMLElement): Child {
  return [
    back ?? h("a", { class: "back", href: "#tasks" }, icon("back"), "All tasks"),
    h("h1", { tabindex: -1 }, title),
    h("p", { class: "lead" }, lead),
  ];
}
