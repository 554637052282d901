// Buttons that hand something to the user. Nothing else leaves the page.

import { announce, fill, h } from "./dom.js";
import { icon } from "./icons.js";

interface Options {
  isPrimary?: boolean;
  onDone?: () => unknown;
}

/** Long enough for a browser that first asks where to save. */
const DOWNLOAD_LIFE_MS = 600_000;

function download(name: string, content: BlobPart): void {
  // Under a type for text, a phone would add .txt to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
  announce(`${name} is being saved to your downloads.`);
}

function markDone(button: HTMLElement, label: string): void {
  fill(button, icon("tick"), label);
  button.classList.remove("primary");
}

export function saveButton(
  label: string,
  name: string,
  content: BlobPart,
  { isPrimary, onDone }: Options = {},
): HTMLElement {
  const button = h("button", { type: "button", class: isPrimary && "primary" }, icon("save"), label);
  button.addEventListener("click", () => {
    download(name, content);
    markDone(button, label);
    onDone?.();
  });
  return button;
}

/** Offers the text to her mail program and others, where the browser can. Otherwise it saves the file. */
export function sendButton(
  label: string,
  name: string,
  text: string,
  onDone: (how: "shared" | "saved") => void,
): HTMLElement {
  const button = h("button", { type: "button", class: "primary" }, icon("send"), label);
  // Browsers share only the types of file that they know.
  const files = [new File([text], `${name}.txt`, { type: "text/plain", lastModified: 0 })];
  const done = (how: "shared" | "saved") => {
    markDone(button, label);
    onDone(how);
  };
  const save = () => {
    download(name, text);
    done("saved");
  };
  button.addEventListener("click", () => {
    if (!("canShare" in navigator && navigator.canShare({ files }))) return save();
    navigator.share({ files }).then(
      () => done("shared"),
      ({ name }: DOMException) => name === "AbortError" || save(),
    );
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
