import { escape, Hasher, type Lowering, Ring, RingsealError, type Scoped } from "ringseal";
import { hold, use } from "./held.js";
import { read } from "./input.js";
import type { Input } from "./protocol.js";

const MOST_NAMES_SHOWN = 2000;
const MOST_TEXT_SHOWN = 100_000;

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

export const escaped = (text: string) => escape(text);

export function openRing(file: Input, announced: string | undefined) {
  const ring = hold("ring", Ring.fromBytes(read(file), { digest: announced }));
  const members = ring.size > MOST_NAMES_SHOWN ? undefined : ring.members();
  members?.sort((a, b) => a.name.localeCompare(b.name));
  const shown = members?.map(({ name, fingerprint }) => ({ name: escape(name), fingerprint }));
  return { digest: ring.digest, size: ring.size, members: shown, isPinned: announced !== undefined };
}

export function checkMember(): void {
  if (!use("ring").contains(use("key").publicKey()))
    throw new RingsealError("not-member", "the key is not in the ring");
}

export const startHash = () => void hold("hasher", new Hasher());

export const hash = (piece: ArrayBuffer) => use("hasher").update(piece);

/** Without `text`, it signs the file that was hashed. */
export function sign(text: string | undefined, options: Scoped & Lowering) {
  return use("key").sign(use("ring"), text ?? use("hasher"), { ...options, attach: text !== undefined });
}

/** Unless the message is attached, it is the file that was hashed. */
export function verify(signature: Input, isAttached: boolean, scoped: Scoped) {
  const opened = isAttached ? use("ring").open(read(signature), scoped) : undefined;
  const { linkTag, linkBy, scope } = opened ?? use("ring").verify(use("hasher"), read(signature), scoped);
  const message = opened && { bytes: opened.message, text: asText(opened.message) };
  return { linkTag, linkBy, scope: escape(scope ?? ""), message };
}

export const isSameSigner = (other: Input, verified: Input) => use("ring").link(read(verified), read(other));
