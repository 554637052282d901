import { run } from "./host.js";
import type { Data } from "./types.js";
import * as native from "./wasm/glue.js";

/**
 * Makes a name or a message fit to show: backslashes, and control, invisible and direction-changing
 * characters are written as codes. Line ends and tabs stay. It does not escape HTML.
 */
export function escape(text: Data): string {
  return run({}, (call) => native.escape(call.reader(text, "the text")));
}
