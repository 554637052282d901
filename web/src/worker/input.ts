// Reading files of any size, and telling the page how far the work has come.

import type { Data } from "ringseal";
import { type Input, reply } from "./protocol.js";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

const CHUNK_LEN = 4 << 20;
let lastPercent = -1;

export function onProgress(done: number, total: number): void {
  const percent = Math.floor((100 * done) / Math.max(total, 1));
  if (percent !== lastPercent) reply({ progress: percent });
  lastPercent = percent;
}

function* chunks(file: File): Generator<Uint8Array> {
  for (let at = 0; at < file.size; at += CHUNK_LEN) {
    if (at > 0) onProgress(at, file.size);
    yield new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(at, at + CHUNK_LEN)));
  }
}

export function read(input: Input): Data {
  return typeof input === "string" ? input : chunks(input);
}
