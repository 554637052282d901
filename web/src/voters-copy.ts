// A copy of this page with an election inside. It is the page, byte for byte, and one more line of base64.

import { fromBase64, toBase64 } from "./base64.js";

export interface Enclosed {
  election: File;
  /** Where ballots go, in the organiser's words. */
  address: string;
}

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";
const decoded = (base64: string) => new TextDecoder().decode(fromBase64(base64));

function readEnclosed(): Enclosed | undefined {
  const [, election, address = ""] = /^([A-Za-z0-9+/=]+)\.([A-Za-z0-9+/=]*)$/.exec(textOf("election")) ?? [];
  try {
    return election
      ? { election: new File([fromBase64(election)], "enclosed.election"), address: decoded(address) }
      : undefined;
  } catch {
    // The line is damaged, so she is asked for the election's file.
    return undefined;
  }
}

export const enclosed = readEnclosed();

/** A page on a disk cannot read its own file, so it is put together again as assemble.js did it. */
function ownSource(): string {
  return decoded(textOf("skeleton")).replaceAll(/\{\{(\w+)\}\}/g, (_, id: string) => textOf(id));
}

export function votersCopy(election: Uint8Array, address: string): string {
  const data = `${toBase64(election)}.${toBase64(new TextEncoder().encode(address))}`;
  // In pieces, since a script cannot hold its own closing tag.
  return [ownSource(), '<script type="text/plain" id="election">', data, "<", "/script>\n"].join("");
}
