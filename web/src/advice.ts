// What went wrong and what to do next, in plain words, for each of the library's error codes.

import { Refusal } from "./engine.js";
import type { Refused } from "./worker/protocol.js";

export class Problem extends Error {
  constructor(
    readonly title: string,
    readonly advice = "",
    /** Where to mend it. */
    readonly field?: HTMLElement,
    /** The library's own words. */
    readonly refused?: Refused,
  ) {
    super(title);
  }

  /** The command's `error` for the same mistake. */
  get code(): string {
    return this.refused?.code ?? "usage";
  }
}

/** A file that the page asks for. */
export interface Subject {
  /** Such as "a ring". */
  name: string;
  /** Which file to choose in place of a wrong one. */
  choose: string;
  /** What to do if it is damaged. */
  replace: string;
}

export type Words = [title: string, advice: string];
/** Words for the codes that mean more in one step, and the field to mend. */
export type Special = Record<string, [...Words, HTMLElement?]>;

const ASK = "Get it again from the organiser";
const UNSOUND = "This box was not made by the rules";
const STOP = "Do not go on. Show the other trustees and the organiser the reason below.";

const BY_CODE: Record<string, Words | undefined> = {
  "ring-digest": [
    "This is not the ring that was announced",
    `Check the digest that you entered. If it is right, do not use this file. ${ASK}.`,
  ],
  "election-digest": [
    "This is not the election that was announced",
    "Check the digest that you entered. If it is right, do not use this file: tell the organiser and other voters.",
  ],
  "box-digest": [
    "This is not the ballot box that was announced",
    `Check the digest that you entered. If it is right, do not rely on this file. ${ASK}.`,
  ],
  "other-election": ["This belongs to another election", "Choose the files that were published for this one."],
  "too-few-releases": [
    "The ballots are still sealed",
    "Add the releases of more trustees. Each must be whole, and for this very ballot box.",
  ],
  "two-boxes": [
    "This election has two results",
    "Enough trustees released two different ballot boxes. Do not rely on either, and tell the other voters.",
  ],
  closed: ["Voting has closed", "No ballot can be made now. If that is wrong, check this device’s clock."],
  "not-closed": ["Voting is still open", "Come back when it has closed. If it has, check this device’s clock."],
  "not-due": [
    "This box needs nothing from you now",
    "Pass it to the trustee who is named below, or get the newest box.",
  ],
  "not-trustee": ["This key is not one of the election’s trustees’", "Choose the key that you made for this election."],
  "released-key": [
    "Your key has already acted on another box",
    "Acting on both could show how someone voted. Do not go on, and tell the other trustees.",
  ],
  "bad-step": [UNSOUND, STOP],
  "padded-box": [UNSOUND, STOP],
  "true-complaint": ["A complaint proves that a trustee lost a vote", STOP],
  "too-few-papers": ["Too many votes were lost to open the rest safely", STOP],
  "bad-answer": ["An answer breaks its question’s rules", "Change it, and review your ballot again."],
  "bad-withdrawal": ["Those options cannot all be withdrawn", "Leave at least as many as there are seats."],
  io: ["The file could not be read", "It may have been moved or changed since you chose it. Choose it again."],
  system: [
    "This browser could not finish the work",
    "It may be short of memory, be too old, or have WebAssembly turned off. Close other tabs and load the page again, or try another browser.",
  ],
};

function wordsFor(code: string, subject: Subject): Words {
  switch (code) {
    case "wrong-kind":
      return [`That is not ${subject.name}`, subject.choose];
    case "limit":
      return [`That is too large to be ${subject.name}`, subject.choose];
    case "unsupported":
    case "broken-scheme":
      return ["This page cannot use that file", "If you have no other, show the organiser the reason below."];
    case "usage":
      return ["Something that you entered cannot be used", "Check each field, and try again."];
    default:
      return (
        BY_CODE[code] ?? [
          `That could not be read as ${subject.name}`,
          `${subject.choose} If it is the right one, it is damaged. ${subject.replace}`,
        ]
      );
  }
}

/** Turns a refusal of `work` into a {@link Problem}. */
export async function explained<T>(work: Promise<T>, subject: Subject, special: Special = {}): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    if (!(cause instanceof Refusal) || cause.refused.isVerdict) throw cause;
    const [title, advice, field] = special[cause.refused.code] ?? wordsFor(cause.refused.code, subject);
    throw new Problem(title, advice, field, cause.refused);
  }
}

export function asProblem(cause: unknown): Problem {
  if (cause instanceof Problem) return cause;
  const message = cause instanceof Error ? cause.message : "";
  return new Problem(...(BY_CODE.system as Words), undefined, { code: "system", isVerdict: false, message, file: "" });
}

export const KEY: Subject = {
  name: "a secret key",
  choose: "Choose the file that ends in .key, not the one that ends in .pub.",
  replace: "Use your backup.",
};
export const RING: Subject = {
  name: "a ring",
  choose: "Choose your group’s file, which usually ends in .ring.",
  replace: `${ASK}.`,
};
export const ELECTION: Subject = {
  name: "an election",
  choose: "Choose the file that ends in .election.",
  replace: `${ASK}.`,
};
export const BOX: Subject = { name: "a ballot box", choose: "Choose the file that ends in .box.", replace: `${ASK}.` };
export const GROUP: Subject = {
  name: "a ring or an election",
  choose: "Choose your group’s file, which ends in .ring or .election.",
  replace: `${ASK}.`,
};
export const TRUSTEE_KEY: Subject = {
  name: "a trustee’s secret key",
  choose: "Choose the file that ends in .trustee.key.",
  replace: "Tell the other trustees, who can skip you.",
};

export const NOT_A_VOTER: Special = {
  "not-member": [
    "This key is not among the election’s voters",
    "If you have another key, try that one. Otherwise, ask the organiser whether your public key was included.",
  ],
};
