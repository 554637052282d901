import { run, runWithPassphrase } from "./host.js";
import type { Data } from "./types.js";
import * as native from "./wasm/glue.js";

export interface NewTrusteeKey {
  /** The secret file, `NAME.trustee.key`. */
  readonly file: Uint8Array<ArrayBuffer>;
  /** The file for the organiser, `NAME.trustee.pub`. */
  readonly publicFile: Uint8Array<ArrayBuffer>;
  readonly fingerprint: string;
}

export interface TrusteeKeyFacts {
  readonly name: string;
  readonly title: string;
  /** `null` in a key of version 1. */
  readonly closes: string | null;
  readonly encrypted: boolean;
  /** The box's digest after the close and after each step, as far as the key has acted on it. */
  readonly boxes: readonly string[];
  /** The digest of the box that it has released. */
  readonly released: string | null;
}

/** @internal */
export function unpacked(keyed: native.Keyed, call: Parameters<native.Keyed["key"]>[0]) {
  const [key, made] = [keyed.key(call) as Uint8Array<ArrayBuffer>, keyed.into_made()];
  return { key, said: JSON.parse(made.json()) as unknown, file: made.into_file() };
}

/**
 * Draws a trustee's key for the one election that has this `title` and `closes` then, such as `2027-03-01T18:00:00Z`.
 * Without a passphrase, whoever reads its file has the key.
 */
export function generateTrusteeKey(options: {
  name: string;
  title: string;
  closes: string;
  passphrase?: string | undefined;
}): NewTrusteeKey {
  return runWithPassphrase(options, (call, passphrase) => {
    const { key, said, file } = unpacked(native.generate_trustee_key(passphrase, call.options), call);
    return { file: key, publicFile: file, fingerprint: said as string };
  });
}

/** What a trustee's secret file says of itself. It needs no passphrase. */
export function inspectTrusteeKey(file: Data): TrusteeKeyFacts {
  return run({}, (call) => JSON.parse(native.inspect_trustee_key(call.reader(file, "the key"))) as TrusteeKeyFacts);
}
