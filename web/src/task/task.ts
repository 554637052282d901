// A task as numbered steps: one is open, those before it are summed up, and those after it wait.

import { Engine } from "../engine.js";
import { type Child, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { heading, notice } from "../ui/parts.js";
import { draftOf, hasDraft } from "./draft.js";
import type { State } from "./state.js";

/** Draws a step from the task's state, each time that it opens. */
export type View = () => Child;

interface Step {
  title: string;
  item: HTMLElement;
  view?: View;
  summary?: Child;
}

/** What a task asks of the page around it. */
export interface Host {
  restart: () => void;
  /** There is one more step for the browser's Back to undo. */
  advanced: () => void;
}

export class Task {
  readonly engine = new Engine();
  readonly node = h("div");
  /** What she has made and not saved, such as "ballot". */
  readonly unsaved = new Set<string>();
  #steps: Step[] = [];
  #open = 0;
  #firstChangeable = 0;
  #isBusy = false;
  #reminder: HTMLElement | undefined;

  constructor(
    /** The address's part after the #. */
    readonly name: string,
    readonly state: State,
    readonly host: Host,
  ) {}

  begin(title: string, lead: Child, titles: string[], first: View): void {
    this.#steps = titles.map((title) => ({ title, item: h("li") }));
    this.#reminder = hasDraft(this.name)
      ? notice("info", "Your unfinished work is kept", "It comes back when you unlock your key again.")
      : undefined;
    const items = this.#steps.map(({ item }) => item);
    fill(this.node, heading(title, lead), this.#reminder, h("ol", { class: "steps" }, items));
    this.#show(0, first);
  }

  /** Sums up the open step, and opens the next. */
  advance(summary: Child, next: View): void {
    Object.assign(this.#steps[this.#open] ?? {}, { summary });
    this.#enter(this.#open + 1, next);
    this.host.advanced();
  }

  /** Passes over the steps between, and allows no way back: the key is gone, and what it made is final. */
  conclude(summary: Child, last: View, at = this.#steps.length - 1): void {
    this.engine.stop();
    this.#firstChangeable = at;
    this.#open = at - 1;
    this.advance(summary, last);
  }

  get canGoBack(): boolean {
    return this.#open > this.#firstChangeable;
  }

  back(): void {
    this.#enter(this.#open - 1);
  }

  /** Draws the open step again. */
  refresh(): void {
    this.#enter(this.#open);
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }

  set isBusy(isBusy: boolean) {
    this.#isBusy = isBusy;
    this.node.classList.toggle("busy", isBusy);
    for (const button of this.node.querySelectorAll(".done > button")) button.toggleAttribute("disabled", isBusy);
  }

  /** Brings back what was unfinished under this secret, and keeps her work under it from now on. */
  async resume(secret: BufferSource): Promise<void> {
    await this.state.resume(draftOf(this.name, secret));
    this.#reminder?.remove();
  }

  /** For a button that saves or copies `what`. */
  saves(what: string): { onDone: () => void } {
    return {
      onDone: () => {
        this.unsaved.delete(what);
        if (this.unsaved.size === 0) this.state.finish();
      },
    };
  }

  #enter(at: number, view?: View): void {
    this.#show(at, view);
    const item = this.#steps[at]?.item;
    item?.querySelector("h2")?.focus({ preventScroll: true });
    item?.scrollIntoView();
  }

  #show(open: number, view?: View): void {
    this.#open = open;
    this.#steps.forEach((step, at) => {
      if (at === open && view) step.view = view;
      step.item.className = at < open ? "done" : at === open ? "open" : "waiting";
      step.item.setAttribute("aria-current", at === open ? "step" : "false");
      const place = `Step ${at + 1} of ${this.#steps.length}${at < open ? ", done" : ""}: `;
      const change = {
        type: "button",
        class: "link",
        "aria-label": `Go back to: ${step.title}`,
        click: () => this.#enter(at),
      };
      fill(
        step.item,
        h("span", { class: "mark", "aria-hidden": "true" }, at < open ? icon("tick") : String(at + 1)),
        h("h2", { tabindex: -1 }, h("span", { class: "unseen" }, place), step.title),
        at < open && at >= this.#firstChangeable && h("button", change, "Go back"),
        at < open && h("p", { class: "summary" }, step.summary),
        at === open && h("div", { class: "body stack" }, step.view?.()),
      );
    });
  }
}
