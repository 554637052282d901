// Puts the WebAssembly in a module, so that it loads in Node and in any bundler with no setting.

import { readFileSync, rmSync, writeFileSync } from "node:fs";

process.chdir(process.argv[2]);
writeFileSync(
  "bytes.js",
  `export function wasm() {
  const binary = atob("${readFileSync("glue_bg.wasm", "base64")}");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
`,
);
writeFileSync("bytes.d.ts", "export function wasm(): BufferSource | WebAssembly.Module;\n");
rmSync("glue_bg.wasm");
rmSync("glue_bg.wasm.d.ts");

// Bytes that come out are copies, so they are never a SharedArrayBuffer's, which a Blob would refuse.
writeFileSync(
  "glue.d.ts",
  readFileSync("glue.d.ts", "utf8").replaceAll("): Uint8Array;", "): Uint8Array<ArrayBuffer>;"),
);
