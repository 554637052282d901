// All that the page asks of the library. The unlocked key never leaves this worker, and every text
// from a file leaves it escaped.

import { Election, escape, type Lowering, Ring, type Scoped, SecretKey, type Warning } from "ringseal";
import { onProgress, read } from "./input.js";
import type { Input } from "./protocol.js";

const MOST_NAMES_SHOWN = 2000;
const MOST_TEXT_SHOWN = 100_000;

const held: { key?: SecretKey; ring?: Ring; election?: Election } = {};

function hold<K extends keyof typeof held>(name: K, value: NonNullable<(typeof held)[K]>): typeof value {
  held[name]?.free();
  return (held[name] = value);
}

function use<K extends keyof typeof held>(name: K): NonNullable<(typeof held)[K]> {
  const value = held[name];
  if (value === undefined) throw new Error(`no ${name} is open`);
  return value;
}

function listener() {
  const warnings: string[] = [];
  return { warnings, onWarning: ({ message }: Warning) => void warnings.push(message) };
}

function publicHalf(key: SecretKey) {
  const half = key.publicKey();
  return { text: new TextDecoder().decode(half.toBytes({ format: "armor" })), fingerprint: half.fingerprint };
}

/** `undefined` if it is too long to show, or not text. */
function asText(message: Uint8Array): string | undefined {
  try {
    if (message.length > MOST_TEXT_SHOWN) return undefined;
    new TextDecoder("utf-8", { fatal: true }).decode(message);
    return escape(message);
  } catch {
    return undefined;
  }
}

export const operations = {
  makeKey(scheme: string, passphrase: string) {
    const key = SecretKey.generate(scheme);
    try {
      return { file: key.toBytes({ passphrase }), publicHalf: publicHalf(key) };
    } finally {
      key.free();
    }
  },

  unlockKey(file: Input, passphrase: string | undefined) {
    hold("key", SecretKey.fromBytes(read(file), { passphrase }));
  },

  forgetKey: () => use("key").free(),

  publicHalf: () => publicHalf(use("key")),

  openRing(file: Input, announced: string | undefined) {
    const ring = hold("ring", Ring.fromBytes(read(file), { digest: announced }));
    const members = ring.size > MOST_NAMES_SHOWN ? undefined : ring.members();
    members?.sort((a, b) => a.name.localeCompare(b.name));
    const shown = members?.map(({ name, fingerprint }) => ({ name: escape(name), fingerprint }));
    return { digest: ring.digest, size: ring.size, members: shown, isPinned: announced !== undefined };
  },

  isMember: () => use("ring").contains(use("key").publicKey()),

  sign(message: Input, options: Scoped & Lowering) {
    return use("key").sign(use("ring"), read(message), { ...options, attach: typeof message === "string" });
  },

  /** Without `file`, the message must be attached. */
  verify(signature: Input, file: File | undefined, scoped: Scoped) {
    const opened = file ? undefined : use("ring").open(read(signature), scoped);
    const { linkTag, linkBy, scope } = opened ?? use("ring").verify(read(file ?? ""), read(signature), scoped);
    const message = opened && { bytes: opened.message, text: asText(opened.message) };
    return { linkTag, linkBy, scope: escape(scope ?? ""), message, name: escape(file?.name ?? "") };
  },

  openElection(file: File, announced: string | undefined) {
    const { warnings, onWarning } = listener();
    const election = hold("election", Election.fromBytes(read(file), { digest: announced, onWarning }));
    const { digest, voters, threshold, unsafeTerms } = election;
    return {
      ...{ digest, voters, threshold, unsafeTerms, title: escape(election.title) },
      warnings: warnings.filter((warning) => !unsafeTerms.includes(warning)),
      isWeighted: election.rings.some(({ weight }) => weight > 1),
      trustees: election.trustees.map((each) => ({ ...each, name: escape(each.name) })),
      questions: election.questions.map((each) => ({
        ...each,
        text: escape(each.text),
        options: each.options.map(escape),
      })),
    };
  },

  crowd: () => ({ ...use("election").ringOf(use("key")), isWhole: use("election").rings.length === 1 }),

  vote(answers: [string, string][], options: Parameters<Election["vote"]>[2]) {
    return use("election").vote(use("key"), answers, options);
  },

  checkReceipt(box: File, receipt: string, boxDigest: string) {
    return use("election").checkReceipt(read(box), receipt, { boxDigest });
  },

  count(box: File, files: File[], boxDigest: string | undefined, lots: [string, string][]) {
    const { warnings, onWarning } = listener();
    const releases = files.map((file) => [file.name, read(file)] as const);
    const { report, text, html } = use("election").count(read(box), {
      releases,
      boxDigest,
      lots,
      onWarning,
      onProgress,
    });
    const outcomes = report.questions.map((each) => ({
      voted: each.voted,
      abstained: each.abstained,
      lotNeeded: each.lot_needed,
      winners: each.winners.map(escape),
      tied: each.tied.map(escape),
      drawable: each.drawable.map(escape),
      lots: each.lots.map(escape),
      totals: each.totals && Object.entries(each.totals).map(([name, votes]) => ({ name: escape(name), votes })),
    }));
    const { box: digest, counted, superseded, conflicts, spoiled, invalid } = report;
    return { digest, counted, superseded, conflicts, spoiled, invalid, outcomes, text, html, warnings };
  },
};
