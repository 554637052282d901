// Puts the WebAssembly in a module, so that it loads in Node and in any bundler with no setting.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { changes } from "./changes.js";

process.chdir(process.argv[2]);
assert.equal(readFileSync("glue.js", "utf8"), readFileSync("vectors/glue.js", "utf8"), "both builds share their glue");
const plain = readFileSync("glue_bg.wasm");
writeFileSync(
  "bytes.js",
  `function decoded(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export const plain = () => decoded("${plain.toString("base64")}");
export const vectorChanges = () => decoded("${changes(plain, readFileSync("vectors/glue_bg.wasm")).toString("base64")}");
`,
);
writeFileSync("bytes.d.ts", "export const plain: () => Uint8Array<ArrayBuffer>, vectorChanges: () => Uint8Array;\n");
for (const used of ["glue_bg.wasm", "glue_bg.wasm.d.ts", "vectors"]) rmSync(used, { recursive: true });

// Bytes that come out are copies, so they are never a SharedArrayBuffer's, which a Blob would refuse.
writeFileSync(
  "glue.d.ts",
  readFileSync("glue.d.ts", "utf8").replaceAll("): Uint8Array;", "): Uint8Array<ArrayBuffer>;"),
);
