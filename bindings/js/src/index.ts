export { Election } from "./election.js";
export type {
  Acting,
  Announced,
  Ballot,
  Closed,
  Complained,
  Count,
  Followed,
  ReceiptCheck,
  Standing,
  Step,
} from "./election.js";
export { InvalidSignature, RingsealError } from "./errors.js";
export { escape } from "./escape.js";
export { Hasher } from "./hasher.js";
export { PublicKey, SecretKey } from "./keys.js";
export type * from "./reports.js";
export { Ring } from "./ring.js";
export type { Member, Opened, Verified } from "./ring.js";
export { generateTrusteeKey, inspectTrusteeKey } from "./trustee.js";
export type { NewTrusteeKey, TrusteeKeyFacts } from "./trustee.js";
export type * from "./types.js";
