// Unfinished work, in the tab's storage. A browser may write that to its disk, so answers and messages
// are encrypted there, under a secret that only her key gives.

import { fromBase64, toBase64 } from "../base64.js";

type Entries = [name: string, value: unknown][];

/** So that its length says nothing of the answers. */
const PADDED_TO = 16_384;
const NONCE_LEN = 12;
/** For what has a lock of its own: a new key, under its passphrase. */
export const NO_SECRET = new Uint8Array(32);

export interface Draft {
  read(): Promise<Entries>;
  write(entries: Entries): void;
}

/** A browser that refuses storage, or has it full, must not stop her. The work then lasts as long as the page. */
const ignore = () => undefined;

export function hasDraft(task: string): boolean {
  try {
    return Object.keys(sessionStorage).some((name) => name.startsWith(`${task} `));
  } catch {
    return false;
  }
}

async function slotOf(task: string, secret: BufferSource) {
  const derived = new Uint8Array(await crypto.subtle.digest("SHA-512", secret));
  const key = await crypto.subtle.importKey("raw", derived.subarray(0, 32), "AES-GCM", false, ["encrypt", "decrypt"]);
  return { key, name: `${task} ${toBase64(derived.subarray(32, 44))}` };
}

export function draftOf(task: string, secret: BufferSource): Draft {
  const slot = slotOf(task, secret);
  let writing: Promise<unknown> = slot.catch(ignore);

  async function read(): Promise<Entries> {
    const { key, name } = await slot;
    const stored = sessionStorage.getItem(name);
    if (stored === null) return [];
    const bytes = fromBase64(stored);
    const cipher = { name: "AES-GCM", iv: bytes.subarray(0, NONCE_LEN) };
    const plain = await crypto.subtle.decrypt(cipher, key, bytes.subarray(NONCE_LEN));
    return JSON.parse(new TextDecoder().decode(plain)) as Entries;
  }

  async function write(entries: Entries): Promise<void> {
    const { key, name } = await slot;
    if (entries.length === 0) return sessionStorage.removeItem(name);
    const json = new TextEncoder().encode(JSON.stringify(entries));
    const padded = new Uint8Array(Math.ceil(json.length / PADDED_TO) * PADDED_TO).fill(" ".charCodeAt(0));
    padded.set(json);
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_LEN));
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, padded);
    // The nonce fills whole groups of base64, so the two texts join.
    sessionStorage.setItem(name, toBase64(iv) + toBase64(new Uint8Array(sealed)));
  }

  return {
    read: () => read().catch(() => []),
    write: (entries) => void (writing = writing.then(() => write(entries)).catch(ignore)),
  };
}
