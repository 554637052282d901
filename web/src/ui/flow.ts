// A task as numbered steps: one is open, those before it are summed up, and those after it wait.

import { Engine } from "../engine.js";
import { type Child, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { heading } from "./parts.js";

interface Step {
  title: string;
  item: HTMLElement;
  body?: Node;
  summary?: Child;
}

export class Flow {
  readonly engine = new Engine();
  /** What would be lost by leaving. */
  readonly unsaved = new Set<string>();
  #steps: Step[] = [];
  #open = 0;
  #firstChangeable = 0;

  constructor(readonly restart: () => void) {}

  begin(title: string, lead: Child, titles: string[], first: Node): Node {
    this.#steps = titles.map((title) => ({ title, item: h("li") }));
    this.#show(0, first);
    return h(
      "div",
      {},
      heading(title, lead),
      h(
        "ol",
        { class: "steps" },
        this.#steps.map(({ item }) => item),
      ),
    );
  }

  /** Sums up the open step, and opens the next. */
  advance(summary: Child, next: Node): void {
    Object.assign(this.#steps[this.#open] ?? {}, { summary });
    this.#enter(this.#open + 1, next);
  }

  /** The steps up to the open one can no longer be changed. */
  commit(): void {
    this.#firstChangeable = this.#open + 1;
  }

  back(): void {
    this.#enter(this.#open - 1);
  }

  setBusy(isBusy: boolean): void {
    for (const { item } of this.#steps.slice(0, this.#open))
      item.querySelector("button")?.toggleAttribute("disabled", isBusy);
  }

  #enter(at: number, body?: Node): void {
    this.#show(at, body);
    const item = this.#steps[at]?.item;
    item?.querySelector("h2")?.focus({ preventScroll: true });
    item?.scrollIntoView();
  }

  #show(open: number, body?: Node): void {
    this.#open = open;
    this.#steps.forEach((step, at) => {
      if (at === open && body) step.body = body;
      step.item.className = at < open ? "done" : at === open ? "open" : "waiting";
      step.item.ariaCurrent = at === open ? "step" : null;
      const place = h(
        "span",
        { class: "unseen" },
        `Step ${at + 1} of ${this.#steps.length}${at < open ? ", done" : ""}: `,
      );
      const change = {
        type: "button",
        class: "link",
        "aria-label": `Go back to: ${step.title}`,
        click: () => this.#enter(at),
      };
      fill(
        step.item,
        h("span", { class: "mark", "aria-hidden": "true" }, at < open ? icon("tick") : String(at + 1)),
        h("h2", { tabindex: -1 }, place, step.title),
        at < open && at >= this.#firstChangeable && h("button", change, "Go back"),
        at < open && h("p", { class: "summary" }, step.summary),
        at === open && h("div", { class: "body" }, step.body),
      );
    });
  }
}
