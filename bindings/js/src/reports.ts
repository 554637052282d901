// The command's JSON, under its own field names. Later releases add fields and change none.

import type { LinkBy } from "./types.js";

/** What `ringseal tally --json` prints. */
export interface TallyReport {
  ring: string;
  link_by: LinkBy;
  scope: string | null;
  valid: number;
  invalid: number;
  signers: number;
  conflicts: number;
  counted: number;
  messages: { digest: string; signers: number; text?: string; file?: string }[];
  ballots: {
    file: string;
    status: "counted" | "copy" | "conflict" | "invalid";
    message: string | null;
    link_tag?: string;
    reason?: string;
    line_ends?: string;
  }[];
}

export interface Change {
  name: string;
  fingerprint: string;
  old_name?: string;
  old_fingerprint?: string;
}

/** What `ringseal ring check --json` prints. */
export interface CheckReport {
  same: boolean;
  vouched: boolean;
  joined: Change[];
  left: Change[];
  renamed: Change[];
  rekeyed: Change[];
  missing: { name: string; email: string | null }[];
}

/** One ring of an election. */
export interface Voters {
  digest: string;
  members: number;
  weight: number;
}

export type Method = "choice" | "approval" | "schulze" | "stv";

export interface Question {
  id: string;
  text: string;
  method: Method;
  seats: number;
  /** The most options that a voter may approve. */
  max: number | null;
  options: string[];
}

export interface Trustee {
  name: string;
  fingerprint: string;
}

export interface LeftOut {
  file: string;
  reason: string;
}

/** One question's result. Its method decides which of the optional fields it has. */
export interface Outcome {
  id: string;
  method: Method;
  seats: number;
  winners: string[];
  tied: string[];
  /** The tied options among which the next lot is drawn. */
  drawable: string[];
  lots: string[];
  voted: number;
  abstained: number;
  totals?: Record<string, number>;
  pairs?: Record<string, Record<string, number>>;
  paths?: Record<string, Record<string, number>>;
  quota?: number;
  lot_needed?: string | null;
  stages?: {
    stage: number;
    action: string;
    option: string | null;
    tie: { among: string[]; settled: string } | null;
    totals: Record<string, number>;
    non_transferable: number;
    elected: string[];
  }[];
}

/** What `ringseal election count --json` prints. */
export interface CountReport {
  election: string;
  title: string;
  box: string;
  voters: number;
  rings: (Voters & { counted: number })[];
  counted: number;
  superseded: number;
  conflicts: number;
  spoiled: number;
  invalid: number;
  set_aside: { receipt: string; reason: string }[];
  left_out: LeftOut[];
  questions: Outcome[];
}
