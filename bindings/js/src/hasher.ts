import { Handle, nativeOf } from "./handle.js";
import { run } from "./host.js";
import type { Data } from "./types.js";
import * as native from "./wasm/glue.js";

/** A message that arrives in pieces, as from a stream. `sign` and `verify` take it in the message's place. */
export class Hasher extends Handle {
  constructor() {
    super(run({}, () => new native.Hasher()));
  }

  update(piece: Data): void {
    run({}, (call) => nativeOf(this, native.Hasher, "a Hasher").update(call.reader(piece, "the piece")));
  }
}
