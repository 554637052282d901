import { pairs, record, text } from "./arguments.js";
import { Handle, nativeOf } from "./handle.js";
import { run } from "./host.js";
import type { SecretKey } from "./keys.js";
import type { CountReport, LeftOut, Question, Trustee, Voters } from "./reports.js";
import type { Data, Lowering, Named, Warned, Watched } from "./types.js";
import * as native from "./wasm/glue.js";

export interface Ballot {
  readonly file: Uint8Array<ArrayBuffer>;
  /** For the voter alone: after the count, whoever knows it knows how she voted. */
  readonly receipt: string;
}

export interface Closed {
  /** The ballot box. */
  readonly file: Uint8Array<ArrayBuffer>;
  readonly boxDigest: string;
  /** How many ballots the box holds. */
  readonly ballots: number;
  readonly leftOut: readonly LeftOut[];
}

export type Standing = "stands" | "superseded" | "conflict" | "spoiled" | "missing";

export interface ReceiptCheck {
  readonly standing: Standing;
  readonly boxDigest: string;
}

/** An election's result, in the three forms of `ringseal election count`. */
export interface Count {
  readonly report: CountReport;
  readonly text: string;
  readonly html: string;
}

type Description = Pick<Election, "title" | "scheme" | "voters" | "rings" | "questions" | "trustees" | "threshold">;

/** An election's file. Its texts may hold any character: `escape` them before showing them. */
export class Election extends Handle {
  readonly digest: string;
  readonly title: string;
  readonly scheme: string;
  /** How many keys may vote. */
  readonly voters: number;
  readonly rings: readonly Voters[];
  readonly questions: readonly Question[];
  readonly trustees: readonly Trustee[];
  /** How many trustees must release the box, or `null` if the ballots are open. */
  readonly threshold: number | null;
  /** What makes it unsafe to vote in, such as a threshold that is no majority. Show these to the voter. */
  readonly unsafeTerms: readonly string[];

  private constructor(election: native.Election) {
    super(election);
    const shown = JSON.parse(election.describe()) as Description & { election: string; unsafe_terms: string[] };
    this.digest = shown.election;
    this.title = shown.title;
    this.scheme = shown.scheme;
    this.voters = shown.voters;
    this.rings = shown.rings;
    this.questions = shown.questions;
    this.trustees = shown.trustees;
    this.threshold = shown.threshold;
    this.unsafeTerms = shown.unsafe_terms;
  }

  get #election(): native.Election {
    return nativeOf(this, native.Election, "an Election");
  }

  /** Reads and checks the file. With `digest`, it refuses any other election. */
  static fromBytes(file: Data, options: { digest?: string | undefined } & Warned = {}): Election {
    return run(
      options,
      (call) => new Election(native.Election.read(call.reader(file, "the election"), call.options, call)),
    );
  }

  /** The ring that holds `key`, whose members are all that its owner hides among. */
  ringOf(key: SecretKey): Voters {
    const at = run({}, () => this.#election.ring_of(nativeOf(key, native.SecretKey, "a SecretKey")));
    return this.rings[at] as Voters;
  }

  /**
   * Makes a ballot from every question's id and answer, such as `{ board: "Bo>Cy" }`. An empty answer abstains.
   * `electionDigest` is the one that was announced, not this object's: with a file of her own, a voter's ballot
   * could be read. `revision` is 1 for her first ballot, and one more for each that replaces it.
   */
  vote(
    key: SecretKey,
    answers: Named<string>,
    options: { electionDigest: string; revision: number; acceptTerms?: boolean | undefined } & Lowering,
  ): Ballot {
    return run(options, (call) => {
      const given = Array.from(pairs(answers, "the answers"), ([id, answer]) => [id, text(answer, "an answer")]);
      const ballot = this.#election.vote(
        nativeOf(key, native.SecretKey, "a SecretKey"),
        JSON.stringify(given),
        call.options,
      );
      return { receipt: JSON.parse(ballot.json()) as string, file: ballot.into_file() };
    });
  }

  /** Verifies the ballots that were received, and puts the valid ones in a box. */
  close(ballots: Named<Data>, options: Warned = {}): Closed {
    return run(options, (call) => {
      const closed = this.#election.close(call.files(ballots, "the ballots"), call.plain());
      const said = JSON.parse(closed.json()) as { box: string; ballots: number; left_out: LeftOut[] };
      const file = closed.into_file();
      return { file, boxDigest: said.box, ballots: said.ballots, leftOut: said.left_out };
    });
  }

  /** What became of the ballot with this receipt. `boxDigest` is the one that was announced. */
  checkReceipt(box: Data, receipt: string, options: { boxDigest: string }): ReceiptCheck {
    return run(options, (call) => {
      const found = this.#election.check_receipt(
        call.reader(box, "the box"),
        text(receipt, "the receipt"),
        call.options,
      );
      const [standing, boxDigest] = JSON.parse(found) as [Standing, string];
      return { standing, boxDigest };
    });
  }

  /**
   * Verifies every ballot in the box again, and counts. Sealed ballots need the trustees' `releases`.
   * Each of the `lots` is a question's id, and the option that was drawn to settle its tie.
   */
  count(
    box: Data,
    options: Warned &
      Watched & {
        releases?: Named<Data> | undefined;
        boxDigest?: string | undefined;
        lots?: readonly (readonly [string, string])[] | undefined;
      } = {},
  ): Count {
    const { releases = [], ...rest } = record(options, "the options");
    return run(rest, (call) => {
      const count = this.#election.count(
        call.reader(box, "the box"),
        call.files(releases, "the releases"),
        call.options,
        call,
      );
      const [report, shown, html] = JSON.parse(count) as [CountReport, string, string];
      return { report, text: shown, html };
    });
  }
}
