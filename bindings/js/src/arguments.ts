// Checks on what an untyped caller may pass. WebAssembly would coerce it in silence.

import type { Named } from "./types.js";

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function refuse(what: string, wanted: string, value: unknown): never {
  throw new TypeError(`${what} must be ${wanted}, not ${kindOf(value)}`);
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") refuse(what, "a string", value);
  // It has no UTF-8, and encoding would make many texts one.
  if (/\p{Surrogate}/u.test(value)) throw new TypeError(`${what} holds half of a surrogate pair`);
  return value;
}

export function utf8(value: unknown, what: string): Uint8Array {
  return new TextEncoder().encode(text(value, what));
}

export function record<T extends object>(value: T, what: string): T {
  return kindOf(value) === "Object" ? value : refuse(what, "a plain object", value);
}

export function list<T>(value: readonly T[], what: string): readonly T[] {
  return kindOf(value) === "Array" ? value : refuse(what, "an array", value);
}

export function* chunks(data: unknown, what: string): Generator<Uint8Array, void> {
  if (typeof data === "string") yield utf8(data, what);
  else if (kindOf(data) === "Uint8Array") yield data as Uint8Array;
  else if (kindOf(data) === "ArrayBuffer") yield new Uint8Array(data as ArrayBuffer);
  else if (!isIterable(data)) refuse(what, "bytes, a string or chunks", data);
  else {
    for (const chunk of data) {
      yield kindOf(chunk) === "Uint8Array"
        ? (chunk as Uint8Array)
        : refuse(`a chunk of ${what}`, "a Uint8Array", chunk);
    }
  }
}

export function* pairs<T>(named: Named<T>, what: string): Generator<[string, T], void> {
  for (const pair of isIterable(named) ? named : Object.entries(record(named, what))) {
    if (!Array.isArray(pair) || pair.length !== 2) refuse(`each of ${what}`, "a name and a value", pair);
    yield [text(pair[0], `a name among ${what}`), pair[1]];
  }
}

/** Refuses what `JSON.stringify` would drop or turn into `null`. */
export function json(options: object): string {
  return JSON.stringify(options, (name, value: unknown) => {
    const isLost =
      ["function", "symbol"].includes(typeof value) || (typeof value === "number" && !Number.isFinite(value));
    if (isLost) throw new TypeError(`the option ${name} cannot be ${String(value)}`);
    return value;
  });
}
