// Buttons that hand something to the user. Nothing else leaves the page.

import { announce, fill, h } from "./dom.js";
import { icon } from "./icons.js";

interface Options {
  isPrimary?: boolean;
  onDone?: () => unknown;
}

/** Long enough for a browser that first asks where to save. */
const DOWNLOAD_LIFE_MS = 600_000;

export function saveButton(
  label: string,
  name: string,
  content: BlobPart,
  { isPrimary, onDone }: Options = {},
): HTMLElement {
  const button = h("button", { type: "button", class: isPrimary && "primary" }, icon("save"), label);
  button.addEventListener("click", () => {
    // Under a type for text, a phone would add .txt to the name.
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
    fill(button, icon("tick"), label);
    button.classList.remove("primary");
    announce(`${name} is being saved to your downloads.`);
    onDone?.();
  });
  return button;
}

export function copyButton(label: string, text: string, { isPrimary, onDone }: Options = {}): HTMLElement {
  const button = h("button", { type: "button", class: isPrimary && "primary" }, icon("copy"), label);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      fill(button, icon("tick"), "Copied");
      setTimeout(() => fill(button, icon("copy"), label), 2500);
      onDone?.();
    } catch {
      fill(button, icon("warning"), "Copying is blocked: save it instead");
    }
    announce(button.textContent);
  };
  button.addEventListener("click", () => void copy());
  return button;
}
