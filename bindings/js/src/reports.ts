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

export type Method = "choice" | "approval" | "schulze" | "stv" | "motion" | "text";

export interface Question {
  id: string;
  text: string;
  method: Method;
  seats: number;
  /** The most options that a voter may approve, or the most bytes of a text. */
  max: number | null;
  /** The share that a motion needs, such as `2/3`, unless it is more than half. */
  majority: string | null;
  options: string[];
}

export interface Trustee {
  name: string;
  fingerprint: string;
}

/** One line of the roll. */
export interface Voter {
  /** From 1. */
  ring: number;
  /** An election of version 1 has no names. */
  name: string | null;
  fingerprint: string;
}

/** The step that a box waits for. `trustee` is the one whose turn it is, and `needed` more of `by` must act. */
export type Due =
  | { step: "shuffle"; trustee: string }
  | { step: "skip" | "give-keys"; trustee: string; needed: number; by: string[] }
  | { step: "release"; needed: number; by: string[] };

export interface Turnout {
  /** From 1. */
  ring: number;
  members: number;
  /** The ballots that stand. */
  ballots: number;
  /** How many of them the shuffles have left. */
  left: number;
}

/** What `ringseal election show --json` prints of a box, and what verifying it found. */
export interface BoxReport {
  election: string;
  box: string;
  /** Its digest after the close, and after each step. */
  history: string[];
  ballots: number;
  steps: { step: string; trustee: string; by: string[]; box: string; packets: number | null }[];
  next: Due | null;
  turnout: Turnout[];
  missing: number;
  /** What the trustee whose key was given can do now. */
  duty: "shuffle" | "skip" | "release" | null;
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
  withdrawn: string[];
  voted: number;
  abstained: number;
  majority?: string | null;
  carried?: boolean;
  answers?: string[];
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
  members: number;
  quorum: number | null;
  quorum_met: boolean;
  rings: (Voters & { counted: number; missing: number })[];
  counted: number;
  superseded: number;
  conflicts: number;
  spoiled: number;
  invalid: number;
  missing: number;
  absent: number;
  skipped: string[];
  lost_by: string[];
  set_aside: { receipt: string; reason: string }[];
  left_out: LeftOut[];
  questions: Outcome[];
}
