// A page cannot write over her key's file, and she may choose an older download. So the browser remembers the
// boxes that her key has acted on. They are announced digests, and no secret.

import { Problem } from "../advice.js";

function refusal(code: string, title: string, advice: string, message: string): Problem {
  return new Problem(title, advice, undefined, { code, isVerdict: false, message, file: "" });
}

function inStorage<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const advice = "Allow this page to store data, or use another browser. Nothing was given away.";
    throw refusal("io", "This browser cannot keep your key’s record", advice, String(cause));
  }
}

const slotOf = (fingerprint: string) => `ringseal trustee ${fingerprint}`;

/** Refuses a box whose `history` of digests parts from the one that this key has acted on. */
export function checkRecord(fingerprint: string, history: readonly string[]): readonly string[] {
  const recorded = inStorage(() => localStorage.getItem(slotOf(fingerprint)))?.split(" ") ?? [];
  const other = recorded.find((digest, at) => digest !== (history[at] ?? digest));
  if (other === undefined) return recorded;
  throw refusal(
    "released-key",
    "Your key has already acted on another box",
    "Acting on both could show how someone voted. Do not go on, and tell the other trustees.",
    `in this browser, this key has acted on the box ${other}`,
  );
}

export function keepRecord(fingerprint: string, history: readonly string[]): void {
  if (history.length > checkRecord(fingerprint, history).length)
    inStorage(() => localStorage.setItem(slotOf(fingerprint), history.join(" ")));
}
