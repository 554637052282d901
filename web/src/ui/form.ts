// A step's fields and its button, with the progress and the problems of the work that it starts.

import { asProblem } from "../advice.js";
import { announce, type Child, fill, h, newId } from "./dom.js";
import type { Task } from "../task/task.js";
import { buttons, notice, p, stack, verbatim } from "./parts.js";

interface Action {
  label: string;
  /** What is said while it runs, such as "Signing". */
  doing?: string;
  /** Another button in the step comes first. */
  isQuiet?: boolean;
  /** Stands beside the button. */
  beside?: Child;
  /** It needs nothing from her. */
  runsAtOnce?: boolean;
  run(): void | Promise<void>;
}

function progress(task: Task, doing: string): HTMLElement {
  const bar = h("progress", { max: 100, "aria-label": doing });
  task.engine.onProgress = (percent) => (bar.value = percent);
  announce(doing);
  const stop = h("button", { type: "button", class: "link", click: task.host.restart }, "Stop and start again");
  return h("div", { class: "progress" }, p(`${doing}…`), stop, bar);
}

export function form(task: Task, fields: Child, action: Action): HTMLFormElement {
  const [inputs, said, status] = [stack(fields), h("div", { role: "alert", id: newId() }), h("div")];
  const submit = h("button", { class: !action.isQuiet && "primary" }, action.label);
  const others = h("span", { class: "beside" }, action.beside);
  let faulty: HTMLElement | undefined;

  const setBusy = (isBusy: boolean) => {
    // Inert fields would drop the focus.
    if (isBusy) submit.focus({ preventScroll: true });
    inputs.inert = others.inert = isBusy;
    submit.ariaDisabled = isBusy ? "true" : null;
    task.isBusy = isBusy;
    fill(status, isBusy && action.doing !== undefined && progress(task, action.doing));
  };

  const report = (cause: unknown) => {
    const { title, advice, field, refused, code } = asProblem(cause);
    fill(said, h("div", { "data-code": code }, notice("bad", title, advice, refused && verbatim(refused))));
    faulty = field;
    field?.setAttribute("aria-invalid", "true");
    field?.setAttribute("aria-errormessage", said.id);
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
    said.scrollIntoView({ block: "nearest" });
  };

  const run = async () => {
    fill(said);
    faulty?.removeAttribute("aria-invalid");
    faulty?.removeAttribute("aria-errormessage");
    setBusy(true);
    try {
      await action.run();
      setBusy(false);
    } catch (cause) {
      setBusy(false);
      report(cause);
    }
  };

  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (!task.isBusy) void run();
  };
  if (action.runsAtOnce) queueMicrotask(() => void run());
  return h(
    "form",
    { class: "stack", novalidate: true, submit: onSubmit },
    inputs,
    said,
    buttons(submit, others),
    status,
  );
}
