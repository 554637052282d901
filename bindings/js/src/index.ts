export { Election } from "./election.js";
export type { Ballot, Closed, Count, ReceiptCheck, Standing } from "./election.js";
export { InvalidSignature, RingsealError } from "./errors.js";
export { escape } from "./escape.js";
export { PublicKey, SecretKey } from "./keys.js";
export type * from "./reports.js";
export { Ring } from "./ring.js";
export type { Member, Opened, Verified } from "./ring.js";
export type * from "./types.js";
