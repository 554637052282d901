// Shows what the address names, and makes the browser's Back go one step back. Each step adds an entry to
// the history, which holds only its depth. Leaving a task ends its worker, and all that it held.

import { about } from "./jobs/about.js";
import { home } from "./jobs/home.js";
import { State } from "./task/state.js";
import { Task } from "./task/task.js";
import { enclosed } from "./voters-copy.js";

export type Jobs = ReadonlyMap<string, (task: Task) => void>;

const depthNow = () => (history.state as { depth: number } | null)?.depth ?? 0;
const nameNow = () => location.hash.slice(1) || (enclosed ? "vote" : "tasks");

export function navigate(jobs: Jobs): void {
  let task: Task | undefined;
  let depth = depthNow();
  let isFirst = true;

  function show(node: Node): void {
    document.querySelector("main")?.replaceChildren(node);
    const heading = document.querySelector("h1");
    document.title = `${heading?.textContent} · ringseal`;
    if (!isFirst) heading?.focus({ preventScroll: true });
    isFirst = false;
    scrollTo(0, 0);
  }

  function addEntry(): void {
    history.pushState({ depth: ++depth }, "", `#${task?.name}`);
  }

  function open(name: string, state = new State()): void {
    task?.engine.stop();
    const job = jobs.get(name);
    const host = { restart: () => open(name, state), advanced: () => void (nameNow() === name && addEntry()) };
    task = job && new Task(name, state, host);
    if (task) job?.(task);
    show(task?.node ?? home());
  }

  function mayLeave(): boolean {
    const unsaved = [...(task?.unsaved ?? [])].join(" or ");
    if (unsaved && !confirm(`You have not saved your ${unsaved}. Leave anyway?`)) return false;
    task?.unsaved.clear();
    return true;
  }

  function stay(within: Task): void {
    addEntry();
    if (!within.node.isConnected) show(within.node);
  }

  function stepBack(within: Task): void {
    if (within.isBusy) return stay(within);
    // "Go back" and a reload leave entries that stand for no step, and those are passed over.
    if (!within.canGoBack) return mayLeave() ? history.back() : stay(within);
    within.back();
    if (depth === 0 && within.canGoBack) addEntry();
  }

  function follow(): void {
    const [name, wentBack] = [nameNow(), depthNow() < depth];
    depth = depthNow();
    if (name === "about") show(about(task !== undefined));
    else if (task?.name !== name) {
      if (mayLeave()) open(name);
      else if (task) stay(task);
    } else if (!task.node.isConnected) show(task.node);
    else if (wentBack) stepBack(task);
  }

  history.scrollRestoration = "manual";
  addEventListener("popstate", follow);
  // Only a courtesy for a tab that is being closed: a reload loses nothing.
  addEventListener("beforeunload", (event) => {
    if (task?.unsaved.size) event.preventDefault();
  });
  follow();
}
