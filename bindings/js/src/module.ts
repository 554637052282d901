// The page puts a file of its own in this one's place.

import { buildForThisEngine } from "./builds.js";
import { plain, vectorChanges } from "./wasm/bytes.js";

export function wasm(): BufferSource | WebAssembly.Module {
  return buildForThisEngine(plain(), vectorChanges());
}
