// Runs the page's requests one at a time, off the main thread.

import { escape, InvalidSignature, RingsealError } from "ringseal";
import { adopt } from "./module.js";
import { operations } from "./operations.js";
import { type Loaded, type Refused, type Request, reply } from "./protocol.js";

/** These are about a key or the machine, whichever file came first. */
const NOT_OF_THE_FILE = ["system", "passphrase", "not-member", "not-trustee", "released-key"];

function codeOf(cause: unknown): string {
  if (cause instanceof InvalidSignature) return cause.reason;
  if (cause instanceof RingsealError) return cause.code;
  return cause instanceof TypeError ? "usage" : "system";
}

function refused(cause: unknown, [first]: unknown[]): Refused {
  const code = codeOf(cause);
  const name = (first as Partial<Loaded> | undefined)?.name;
  return {
    code,
    isVerdict: cause instanceof InvalidSignature,
    message: cause instanceof Error ? cause.message : "",
    file: name === undefined || NOT_OF_THE_FILE.includes(code) ? "" : escape(name),
  };
}

async function answer({ module, name, given }: Request): Promise<void> {
  adopt(module);
  try {
    reply({ result: await (operations[name] as (...given: unknown[]) => unknown)(...given) });
  } catch (cause) {
    reply({ refusal: refused(cause, given) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => void answer(data));
