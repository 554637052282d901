// Runs the page's requests one at a time, off the main thread.

import { InvalidSignature, RingsealError } from "ringseal";
import { adopt } from "./module.js";
import { operations } from "./operations.js";
import { type Request, reply } from "./protocol.js";

function codeOf(cause: unknown): string {
  if (cause instanceof InvalidSignature) return cause.reason;
  if (cause instanceof RingsealError) return cause.code;
  return cause instanceof DOMException ? "io" : cause instanceof TypeError ? "usage" : "system";
}

addEventListener("message", ({ data: { module, name, given } }: MessageEvent<Request>) => {
  adopt(module);
  try {
    reply({ result: (operations[name] as (...given: unknown[]) => unknown)(...given) });
  } catch (cause) {
    const isVerdict = cause instanceof InvalidSignature;
    reply({ refusal: { code: codeOf(cause), isVerdict, message: cause instanceof Error ? cause.message : "" } });
  }
});
