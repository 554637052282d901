import { Election, escape, Ring, RingsealError, SecretKey } from "ringseal";
import { held, hold, use } from "./held.js";
import { read } from "./input.js";
import type { Input, Loaded } from "./protocol.js";

const WARM_UP_MEMBERS = 8;

function halfOf(key: SecretKey) {
  const half = key.publicKey();
  return { text: new TextDecoder().decode(half.toBytes({ format: "armor" })), fingerprint: half.fingerprint };
}

export function load(): void {
  escape("");
}

/** Signs with keys that are thrown away, so that the browser has optimised the code when she signs. */
export function warmUp(): void {
  const { scheme } = held.election ?? use("ring");
  const keys = Array.from({ length: WARM_UP_MEMBERS }, () => SecretKey.generate(scheme));
  const ring = Ring.build(keys.map((key, at) => [`member ${at}`, key.publicKey()] as const));
  keys[0]?.sign(ring, "");
}

/** The scheme of a ring or an election. */
export function schemeOf(file: Loaded): string {
  try {
    return Election.fromBytes(read(file), { onWarning: () => undefined }).scheme;
  } catch (cause) {
    if (!(cause instanceof RingsealError && cause.code === "wrong-kind")) throw cause;
    return Ring.fromBytes(read(file)).scheme;
  }
}

export function makeKey(scheme: string, passphrase: string) {
  const key = SecretKey.generate(scheme);
  try {
    return { file: new TextDecoder().decode(key.toBytes({ passphrase })), publicHalf: halfOf(key) };
  } finally {
    key.free();
  }
}

export function unlockKey(file: Input, passphrase: string | undefined): void {
  hold("key", SecretKey.fromBytes(read(file), { passphrase }));
}

export const draftSecret = () => use("key").deriveSecret("the page's drafts");

export const forgetKey = () => use("key").free();

export const publicHalf = () => halfOf(use("key"));
