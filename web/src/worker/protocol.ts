// What the page and its worker say to each other.

import type { operations } from "./operations.js";

export type Operations = typeof operations;

/** A chosen file, which the page has read. */
export interface Loaded {
  name: string;
  pieces: ArrayBuffer[];
}

/** A file, or a text that was typed or pasted. */
export type Input = Loaded | string;

export interface Request {
  module: WebAssembly.Module;
  name: keyof Operations;
  given: unknown[];
}

export interface Refused {
  /** The library's code for an error, or its reason for a verdict. */
  code: string;
  /** Whether the answer is "no", and not that there is no answer. */
  isVerdict: boolean;
  message: string;
  /** The name of the file that it is about, or empty. */
  file: string;
}

export type Reply = { progress: number } | { result: unknown } | { refusal: Refused };

export function reply(message: Reply): void {
  postMessage(message);
}
