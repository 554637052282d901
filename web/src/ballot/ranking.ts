// Ranking in rows that never move. A tap picks or drops an option, and the number beside it changes its place.

import type { Cell } from "../task/state.js";
import { announce, type Child, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { theirs } from "../ui/parts.js";
import type { Ranks } from "./question.js";

const placeOf = (ranks: Ranks, option: number) => ranks.findIndex((rank) => rank.includes(option));

function without(ranks: Ranks, option: number): Ranks {
  return ranks.map((rank) => rank.filter((each) => each !== option)).filter(({ length }) => length > 0);
}

function movedTo(ranks: Ranks, option: number, place: number): Ranks {
  const others = without(ranks, option);
  return [...others.slice(0, place), [option], ...others.slice(place)];
}

function equalTo(ranks: Ranks, option: number, other: number): Ranks {
  return without(ranks, option).map((rank) => (rank.includes(other) ? [...rank, option] : rank));
}

/** Each place that `option` could take, by what its menu calls it. */
function moves(ranks: Ranks, option: number, allowsEquals: boolean): Map<string, Ranks> {
  const all = new Map<string, Ranks>();
  for (let place = 0; place <= without(ranks, option).length; place++)
    all.set(`${place + 1}`, movedTo(ranks, option, place));
  for (const [place, rank] of allowsEquals ? ranks.entries() : []) {
    const other = rank.find((each) => each !== option);
    if (other !== undefined) all.set(`= ${place + 1}`, equalTo(ranks, option, other));
  }
  return all;
}

export function ranking(cell: Cell<Ranks>, options: readonly string[], allowsEquals: boolean): Child {
  function row(name: string, option: number) {
    const change = (ranks: Ranks) => {
      cell.set(ranks);
      rows.forEach(({ draw }) => draw());
      const place = placeOf(ranks, option);
      announce(place < 0 ? `${name} is not ranked.` : `${name} is number ${place + 1}.`);
    };
    const click = () =>
      change(placeOf(cell.get(), option) < 0 ? [...cell.get(), [option]] : without(cell.get(), option));
    const mark = h("span", { class: "rank" }, icon("add"));
    const pick = h("button", { type: "button", "aria-label": `Rank ${name}`, click }, mark, theirs(name));
    const menu = h("select", { "aria-label": `Place of ${name}` });
    menu.addEventListener("change", () =>
      change(moves(cell.get(), option, allowsEquals).get(menu.value) ?? cell.get()),
    );

    function draw(): void {
      const [ranks, place] = [cell.get(), placeOf(cell.get(), option)];
      pick.setAttribute("aria-pressed", String(place >= 0));
      menu.hidden = place < 0;
      if (place < 0) return;
      const labels = [...moves(ranks, option, allowsEquals).keys()];
      fill(
        menu,
        labels.map((label) => h("option", {}, label)),
      );
      menu.value = `${ranks[place]?.length === 1 ? "" : "= "}${place + 1}`;
    }
    draw();
    return { node: h("li", {}, pick, menu), draw };
  }

  const rows = options.map(row);
  const equals = allowsEquals && " “= 1” shares first place.";
  return [
    h(
      "ul",
      { class: "ranking" },
      rows.map(({ node }) => node),
    ),
    h("p", { class: "hint" }, "Pick one again to drop it, or its number to move it.", equals),
  ];
}
