import { type Announced, type Due, escape, generateTrusteeKey, inspectTrusteeKey } from "ringseal";
import { listener, use } from "./held.js";
import { named, onProgress, read } from "./input.js";
import type { Loaded } from "./protocol.js";

const text = (file: Uint8Array) => new TextDecoder().decode(file);

function shown(due: Due | null): Due | null {
  if (due === null) return null;
  return {
    ...due,
    ...("trustee" in due && { trustee: escape(due.trustee) }),
    ...("by" in due && { by: due.by.map(escape) }),
  };
}

export function makeTrusteeKey(options: { name: string; title: string; closes: string; passphrase: string }) {
  const { file, publicFile, fingerprint } = generateTrusteeKey(options);
  const { title, closes } = inspectTrusteeKey(file);
  return { file: text(file), publicHalf: { text: text(publicFile), fingerprint }, title: escape(title), closes };
}

export function inspectTrustee(key: Loaded) {
  const { name, encrypted } = inspectTrusteeKey(read(key));
  return { name: escape(name), encrypted };
}

export function checkBox(box: Loaded, key: Loaded, complaints: Loaded[], announced: Announced) {
  const { warnings, onWarning } = listener();
  const options = { ...announced, trusteeKey: read(key), complaints: named(complaints), onWarning, onProgress };
  const found = use("election").checkBox(read(box), options);
  const steps = found.steps.map(({ step, trustee }) => ({ step, trustee: escape(trustee) }));
  // The name goes back to the library as it is.
  const skipped = found.duty === "skip" && found.next && "trustee" in found.next ? found.next.trustee : undefined;
  return { ...found, steps, next: shown(found.next), skipped, warnings };
}

interface Duty extends Announced {
  duty: "shuffle" | "skip" | "release" | null;
  skipped: string | undefined;
  missing: number;
  passphrase: string | undefined;
}

/** The page sees to it that the key's record is kept before the output leaves. */
export async function act(box: Loaded, key: Loaded, { duty, skipped = "", missing, ...rest }: Duty) {
  const [election, own, given] = [use("election"), read(key), read(box)];
  let updated = new Uint8Array();
  const saveKey = (file: typeof updated) => (updated = file);
  const options = { ...rest, electionDigest: election.digest, saveKey, onProgress };
  const made = await (duty === "shuffle"
    ? election.shuffle(own, given, options)
    : duty === "skip"
      ? election.skip(skipped, own, given, options)
      : election.release(own, given, { ...options, missing }));
  return { ...made, next: shown(made.next), key: updated, record: inspectTrusteeKey(updated).boxes };
}
