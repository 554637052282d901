// Labelled inputs. Reading one that must be filled in throws a Problem that points to it.

import { Problem } from "../advice.js";
import type { Input } from "../worker/protocol.js";
import { type Child, h, newId } from "./dom.js";
import { more, stack } from "./parts.js";

/** A spelling checker may send text away, and autofill would keep it. */
const PRIVATE = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

export interface Field<E extends HTMLElement, T> {
  node: HTMLElement;
  input: E;
  value(): T;
}

function labelled(label: string, help: Child, input: HTMLElement, control: Child = input): HTMLElement {
  const helpId = newId();
  input.id = newId();
  if (help) input.setAttribute("aria-describedby", helpId);
  const helpText = help !== "" && h("p", { class: "hint", id: helpId }, help);
  return h("div", { class: "field" }, h("label", { for: input.id }, label), helpText, control);
}

export function needed<T>(field: Field<HTMLElement, T | undefined>, request: string): T {
  const value = field.value();
  if (value === undefined) throw new Problem(request, "", field.input);
  return value;
}

export function textField(label: string, help: Child, type = "text"): Field<HTMLInputElement, string | undefined> {
  const input = h("input", { type, ...PRIVATE });
  return { node: labelled(label, help, input), input, value: () => input.value || undefined };
}

export function areaField(
  label: string,
  help: Child,
  style = "",
  rows = 6,
): Field<HTMLTextAreaElement, string | undefined> {
  const input = h("textarea", { class: style, rows, ...PRIVATE });
  return { node: labelled(label, help, input), input, value: () => (input.value.trim() ? input.value : undefined) };
}

/** A digest or a receipt, typed or pasted. */
export function codeField(label: string, help: Child): Field<HTMLTextAreaElement, string | undefined> {
  const field = areaField(label, help, "code", 3);
  field.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.input.form?.requestSubmit();
  });
  const value = () => {
    const code = field.value()?.replace(/\s/g, "");
    if (code === undefined || /^[0-9a-f]{64}$/i.test(code)) return code;
    const advice = `It should have 64 characters, all from 0 to 9 and a to f. You entered ${code.length}.`;
    throw new Problem("That code is not complete, or has a slip in it", advice, field.input);
  };
  return { ...field, value };
}

export function passphraseField(label: string, help: Child): Field<HTMLInputElement, string | undefined> {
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
export function fileField(label: string, help: Child): Field<HTMLInputElement, File | undefined> {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => input.classList.toggle("chosen", input.value !== ""));
  return { node: labelled(label, help, input), input, value: () => input.files?.[0] };
}

/** Two ways to give one thing. Using either empties the other, so that nothing is passed over. */
export function either(
  first: Field<HTMLInputElement | HTMLTextAreaElement, Input | undefined>,
  offer: string,
  second: typeof first,
): Field<HTMLElement, Input | undefined> {
  for (const [used, other] of [
    [first, second],
    [second, first],
  ] as const) {
    used.input.addEventListener("input", () => {
      other.input.value = "";
      other.input.classList.remove("chosen");
    });
  }
  const node = h("div", {}, first.node, more(offer, second.node));
  return { node, input: first.input, value: () => first.value() ?? second.value() };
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

/** One of several, at first the first if `isPreset`. An entry's `extra` shows only while it is chosen. */
export function choiceField<T>(
  legend: string,
  entries: { value: T; label: string; help?: string; extra?: Child }[],
  { isPreset } = { isPreset: true },
): Field<HTMLElement, T> {
  const name = newId();
  const rows = entries.map(({ value, label, help, extra }, at) => {
    const [row, input] = option("radio", name, label, help);
    input.checked = isPreset && at === 0;
    return { value, row, input, extra: extra ? stack(extra) : undefined };
  });
  const choices = h(
    "fieldset",
    {},
    h("legend", {}, legend),
    rows.map(({ row }) => row),
  );
  const update = () => rows.forEach(({ input, extra }) => extra?.toggleAttribute("hidden", !input.checked));
  choices.addEventListener("change", update);
  update();
  const node = stack(
    choices,
    rows.map(({ extra }) => extra),
  );
  return { node, input: choices, value: () => rows.find(({ input }) => input.checked)?.value as T };
}
