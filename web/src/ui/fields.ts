// Labelled inputs, each of which shows one cell of the task's state.

import { Problem } from "../advice.js";
import type { Cell } from "../task/state.js";
import { codeIn } from "./code.js";
import { announce, type Child, fill, h, newId } from "./dom.js";
import { icon } from "./icons.js";
import { more, stack, theirs } from "./parts.js";

/** A spelling checker may send text away, and autofill would keep it. */
const PRIVATE = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

export interface Field<T> {
  node: HTMLElement;
  input: HTMLElement;
  /** `undefined` if it is empty. */
  value(): T | undefined;
}

interface Clearable<T> extends Field<T> {
  clear(): void;
}

function labelled(label: Child, help: Child, input: HTMLElement, control: Child = input): HTMLElement {
  const helpId = newId();
  input.id = newId();
  if (help) input.setAttribute("aria-describedby", helpId);
  const helpText = help !== "" && h("p", { class: "hint", id: helpId }, help);
  return h("div", { class: "field" }, h("label", { for: input.id }, label), helpText, control);
}

/** Its value, or a Problem that points to it. */
export function needed<T>(field: Field<T>, request: string): NonNullable<T> {
  const value = field.value();
  if (value === undefined || value === null) throw new Problem(request, "", field.input);
  return value;
}

function typed(cell: Cell<string>, label: Child, help: Child, input: HTMLInputElement | HTMLTextAreaElement) {
  input.value = cell.get();
  input.addEventListener("input", () => cell.set(input.value));
  return { node: labelled(label, help, input), input, clear: () => cell.set((input.value = "")) };
}

/** One line. Spaces at its ends cannot be seen, so they do not count. */
export function textField(cell: Cell<string>, label: string, help: Child, type = "text"): Clearable<string> {
  return { ...typed(cell, label, help, h("input", { type, ...PRIVATE })), value: () => cell.get().trim() || undefined };
}

export function areaField(cell: Cell<string>, label: Child, help: Child, style = "", rows = 6): Clearable<string> {
  const input = h("textarea", { class: style, rows, ...PRIVATE });
  return { ...typed(cell, label, help, input), value: () => (cell.get().trim() ? cell.get() : undefined) };
}

/** A digest, typed or pasted. */
export function codeField(cell: Cell<string>, label: string, help: Child): Field<string> {
  const field = areaField(cell, label, help, "code", 3);
  field.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.input.closest("form")?.requestSubmit();
  });
  return { ...field, value: () => (field.value() === undefined ? undefined : codeIn(cell.get(), field.input)) };
}

/** It has no cell: a passphrase goes with its step. */
export function passphraseField(label: string, help: Child): Field<string> {
  const input = h("input", { type: "password", ...PRIVATE });
  const toggle = h("button", { type: "button" });
  const reveal = (isShown: boolean) => {
    input.type = isShown ? "text" : "password";
    toggle.textContent = isShown ? "Hide" : "Show";
    toggle.setAttribute("aria-label", `${toggle.textContent}: ${label}`);
  };
  reveal(false);
  toggle.addEventListener("click", () => reveal(input.type === "password"));
  return {
    node: labelled(label, help, input, h("div", { class: "joined" }, input, toggle)),
    input,
    value: () => input.value || undefined,
  };
}

/** It has no `accept`: a phone would grey out the endings that it does not know. */
export function fileField(cell: Cell<File | undefined>, label: string, help: Child): Clearable<File> {
  const input = h("input", { type: "file" });
  const show = (file: File | undefined) => {
    const chosen = new DataTransfer();
    if (file) chosen.items.add(file);
    input.files = chosen.files;
    input.classList.toggle("chosen", file !== undefined);
    cell.set(file);
  };
  show(cell.get());
  // Closing the chooser empties the input in some browsers, and must not drop her file.
  input.addEventListener("change", () => show(input.files?.[0] ?? cell.get()));
  return { node: labelled(label, help, input), input, value: () => cell.get(), clear: () => show(undefined) };
}

/** Several files. Each choice adds to the list. */
export function filesField(cell: Cell<File[]>, label: string, help: Child): Field<File[]> {
  const [input, list] = [h("input", { type: "file", multiple: true }), h("div")];
  const row = (file: File) => {
    const click = () => {
      show(cell.get().filter((each) => each !== file));
      input.focus();
    };
    const remove = h("button", { type: "button", "aria-label": `Remove ${file.name}`, click }, icon("remove"));
    return h("li", {}, theirs(file.name), remove);
  };
  const show = (files: File[]) => {
    cell.set(files);
    fill(list, files.length > 0 && h("ul", { class: "files", "aria-label": "Added so far" }, files.map(row)));
  };
  show(cell.get());
  input.addEventListener("change", () => {
    show([...cell.get(), ...(input.files ?? [])]);
    announce(`${cell.get().length} in the list.`);
    input.files = new DataTransfer().files;
  });
  return { node: labelled(label, help, input, h("div", {}, input, list)), input, value: () => cell.get() };
}

/** Two ways to give one thing. Using either empties the other, so that nothing is passed over. */
export function either<A, B>(first: Clearable<A>, offer: string, second: Clearable<B>): Field<A | B> {
  first.input.addEventListener("input", () => second.clear());
  second.input.addEventListener("input", () => first.clear());
  const other = more(offer, second.node);
  other.open = second.value() !== undefined;
  return { node: h("div", {}, first.node, other), input: first.input, value: () => first.value() ?? second.value() };
}

export function option(
  type: "radio" | "checkbox",
  name: string,
  label: Child,
  help?: Child,
): [HTMLElement, HTMLInputElement] {
  const input = h("input", { type, name, autocomplete: "off" });
  return [
    h("label", { class: "option" }, input, h("span", {}, label, help !== undefined && h("small", {}, help))),
    input,
  ];
}

export function tickField(cell: Cell<boolean>, label: Child): Field<true> {
  const [node, input] = option("checkbox", newId(), label);
  input.checked = cell.get();
  input.addEventListener("change", () => cell.set(input.checked));
  return { node, input, value: () => cell.get() || undefined };
}

/** One of several. An entry's `extra` shows only while it is chosen. */
export function choiceField<T>(
  cell: Cell<T>,
  legend: string,
  entries: { value: NoInfer<T>; label: Child; help?: string; extra?: Child }[],
): Field<T> {
  const name = newId();
  const rows = entries.map(({ value, label, help, extra }) => {
    const [row, input] = option("radio", name, label, help);
    input.checked = value === cell.get();
    input.addEventListener("change", () => {
      cell.set(value);
      showExtra();
    });
    return { row, input, extra: extra ? stack(extra) : undefined };
  });
  const showExtra = () => rows.forEach(({ input, extra }) => extra?.toggleAttribute("hidden", !input.checked));
  showExtra();
  const choices = h(
    "fieldset",
    {},
    h("legend", {}, legend),
    rows.map(({ row }) => row),
  );
  const node = stack(
    choices,
    rows.map(({ extra }) => extra),
  );
  return { node, input: choices, value: () => cell.get() };
}
