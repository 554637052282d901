// Ranking with plain buttons, which work alike by touch, by keyboard and with a screen reader.

import { announce, fill, h, newId } from "../ui/dom.js";
import { option } from "../ui/fields.js";
import { type Icon, icon } from "../ui/icons.js";
import { theirs } from "../ui/parts.js";
import type { Control, Ranks } from "./question.js";

interface Entry {
  at: number;
  name: string;
  /** It shares the rank of the entry above it. */
  isEqual: boolean;
}

export function ranking(options: readonly string[], allowsEquals: boolean): Control {
  const entries = options.map((name, at): Entry => ({ at, name, isEqual: false }));
  const ranked: Entry[] = [];
  const node = h("div", { class: "ranking" });
  const id = newId();

  const unranked = () => entries.filter((entry) => !ranked.includes(entry));
  const rankOf = (entry: Entry) => ranked.slice(0, ranked.indexOf(entry) + 1).filter(({ isEqual }) => !isEqual).length;
  const idOf = (entry: Entry, control: string) => `${id}-${entry.at}-${control}`;

  function ranks(): Ranks {
    const all: Ranks = [];
    for (const entry of ranked) (all[rankOf(entry) - 1] ??= []).push(entry.at);
    return all;
  }

  /** Takes it out, without making equals of two that were not. */
  function lift(entry: Entry): void {
    const [place, below] = [ranked.indexOf(entry), ranked[ranked.indexOf(entry) + 1]];
    if (below) below.isEqual &&= entry.isEqual;
    entry.isEqual = false;
    ranked.splice(place, 1);
  }

  function changed(entry: Entry, focus: string): void {
    draw();
    document.getElementById(focus)?.focus();
    announce(ranked.includes(entry) ? `${entry.name} is number ${rankOf(entry)}.` : `${entry.name} is not ranked.`);
  }

  function add(entry: Entry): void {
    ranked.push(entry);
    const next = unranked().find(({ at }) => at > entry.at) ?? unranked().at(-1);
    changed(entry, next ? idOf(next, "add") : idOf(entry, "up"));
  }

  function move(entry: Entry, direction: "up" | "down"): void {
    const place = ranked.indexOf(entry) + (direction === "up" ? -1 : 1);
    if (place < 0 || place >= ranked.length) return;
    lift(entry);
    ranked.splice(place, 0, entry);
    Object.assign(ranked[place + 1] ?? {}, { isEqual: false });
    changed(entry, idOf(entry, direction));
  }

  function remove(entry: Entry): void {
    lift(entry);
    changed(entry, idOf(entry, "add"));
  }

  function equality(entry: Entry): HTMLElement {
    const [row, input] = option("checkbox", id, [
      h("span", { class: "unseen" }, `${entry.name}: `),
      "Equal to the one above",
    ]);
    Object.assign(input, { id: idOf(entry, "equal"), checked: entry.isEqual });
    input.addEventListener("change", () => {
      entry.isEqual = input.checked;
      changed(entry, input.id);
    });
    return row;
  }

  function rankedRow(entry: Entry, place: number): HTMLElement {
    const button = (kind: Icon, label: string, isIdle: boolean, click: () => void) =>
      h(
        "button",
        {
          type: "button",
          id: idOf(entry, kind),
          "aria-label": label,
          title: label,
          "aria-disabled": isIdle && "true",
          click,
        },
        icon(kind),
      );
    return h(
      "li",
      {},
      h("span", { class: "rank" }, String(rankOf(entry))),
      theirs(entry.name),
      button("up", `Move ${entry.name} up`, place === 0, () => move(entry, "up")),
      button("down", `Move ${entry.name} down`, place === ranked.length - 1, () => move(entry, "down")),
      button("remove", `Remove ${entry.name}`, false, () => remove(entry)),
      allowsEquals && place > 0 && equality(entry),
    );
  }

  function unrankedRow(entry: Entry): HTMLElement {
    const attributes = {
      type: "button",
      id: idOf(entry, "add"),
      "aria-label": `Rank ${entry.name}`,
      click: () => add(entry),
    };
    return h("li", {}, h("button", attributes, h("span", { class: "rank" }, icon("add")), theirs(entry.name)));
  }

  function draw(): void {
    const rest = unranked();
    fill(
      node,
      ranked.length > 0 && h("ol", { class: "ranked", "aria-label": "Your ranking" }, ranked.map(rankedRow)),
      ranked.length > 0 && rest.length > 0 && h("p", { class: "hint" }, "Not ranked, and so below all of those:"),
      rest.length > 0 && h("ul", { class: "unranked", "aria-label": "Not ranked" }, rest.map(unrankedRow)),
    );
  }

  draw();
  return { node, ranks };
}
