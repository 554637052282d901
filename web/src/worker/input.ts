// What the page hands in, as the library takes it, and how far the work has come.

import type { Data } from "ringseal";
import { type Input, type Loaded, reply } from "./protocol.js";

let lastPercent = -1;

export function onProgress(done: number, total: number): void {
  const percent = Math.floor((100 * done) / Math.max(total, 1));
  if (percent !== lastPercent) reply({ progress: percent });
  lastPercent = percent;
}

export function read(input: Input): Data {
  return typeof input === "string" ? input : input.pieces.map((piece) => new Uint8Array(piece));
}

export function named(files: Loaded[]): [string, Data][] {
  return files.map((file) => [file.name, read(file)]);
}
