import { pairs, record, text } from "./arguments.js";
import { RingsealError } from "./errors.js";
import { Handle, nativeOf } from "./handle.js";
import { run, runWithPassphrase } from "./host.js";
import type { SecretKey } from "./keys.js";
import type { BoxReport, CountReport, Due, LeftOut, Question, Trustee, Turnout, Voter, Voters } from "./reports.js";
import { unpacked } from "./trustee.js";
import type { Data, Lowering, Named, Warned, Watched } from "./types.js";
import * as native from "./wasm/glue.js";

export interface Ballot {
  readonly file: Uint8Array<ArrayBuffer>;
  /** Unless the ballots are shuffled it is for the voter alone: after the count, it shows how she voted. */
  readonly receipt: string;
  /** When it was made, if it is for a shuffle. */
  readonly made: string | null;
}

export interface Closed {
  /** The ballot box. */
  readonly file: Uint8Array<ArrayBuffer>;
  readonly boxDigest: string;
  /** How many ballots the box holds. */
  readonly ballots: number;
  readonly leftOut: readonly LeftOut[];
  readonly next: Due | null;
}

export type Standing = "stands" | "counts" | "lost" | "replaced" | "superseded" | "conflict" | "spoiled" | "missing";

export interface ReceiptCheck {
  readonly standing: Standing;
  readonly boxDigest: string;
}

/** What has become of a voter's latest ballot. */
export interface Followed extends ReceiptCheck {
  readonly receipt: string | null;
  readonly revision: number | null;
  /** When she made it, if it is for a shuffle. Only she knows whether that was her last vote. */
  readonly made: string | null;
  /** The trustee who lost her paper, and the file that proves it. */
  readonly lostBy: string | null;
  readonly complaint: Uint8Array<ArrayBuffer> | null;
  readonly next: Due | null;
}

/** What a trustee has made. */
export interface Step {
  /** The next box, or her release. */
  readonly file: Uint8Array<ArrayBuffer>;
  readonly boxDigest: string;
  readonly turnout: readonly Turnout[];
  /** `null` after a release. */
  readonly next: Due | null;
}

export interface Announced {
  /** The one that was announced, not the file's own. */
  boxDigest: string;
  /** Those that were announced after the close and after earlier steps, which the box must have had too. */
  earlierDigests?: readonly string[] | undefined;
}

export interface Complained {
  /** Voters' complaints. Each gives a warning that says whether it is true. */
  complaints?: Named<Data> | undefined;
}

export interface Acting extends Announced, Warned, Watched {
  electionDigest: string;
  passphrase?: string | undefined;
  /**
   * Must put this file in place of her key's, and wait for the disk: it records the box, and then refuses any other.
   * If it fails there is no output.
   */
  saveKey: (file: Uint8Array<ArrayBuffer>) => unknown;
}

/** An election's result, in the forms of `ringseal election count`. */
export interface Count {
  readonly report: CountReport;
  readonly text: string;
  readonly html: string;
  /** Each question's papers for a spreadsheet, by its id. */
  readonly csv: Readonly<Record<string, string>>;
}

type Description = Pick<
  Election,
  | "title"
  | "scheme"
  | "voters"
  | "members"
  | "quorum"
  | "closes"
  | "shuffled"
  | "rings"
  | "questions"
  | "trustees"
  | "threshold"
>;

/** The time is always the system's, so that no option lifts the close. */
function timed<T extends object>(options: T): T & { now: number } {
  if ("now" in record(options, "the options")) throw new RingsealError("usage", "bad options: unknown now");
  return { ...options, now: Date.now() };
}

/** An election's file. Its texts may hold any character: `escape` them before showing them. */
export class Election extends Handle {
  readonly digest: string;
  readonly title: string;
  readonly scheme: string;
  /** How many keys may vote. */
  readonly voters: number;
  /** How many people are entitled to, with or without a key. */
  readonly members: number;
  /** How many must vote for anything to be decided. */
  readonly quorum: number | null;
  readonly closes: string | null;
  /** Whether trustees shuffle the ballots, so that a voter may send hers from her own address. */
  readonly shuffled: boolean;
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
    this.members = shown.members;
    this.quorum = shown.quorum;
    this.closes = shown.closes;
    this.shuffled = shown.shuffled;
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

  /** Everyone who can vote. */
  roll(): Voter[] {
    return JSON.parse(run({}, () => this.#election.roll())) as Voter[];
  }

  /** The ring that holds `key`, whose members are all that its owner hides among. */
  ringOf(key: SecretKey): Voters {
    const at = run({}, () => this.#election.ring_of(nativeOf(key, native.SecretKey, "a SecretKey")));
    return this.rings[at] as Voters;
  }

  /**
   * Makes a ballot from every question's id and answer, such as `{ board: "Bo>Cy" }`. An empty answer abstains.
   * `electionDigest` is the one that was announced, not this object's: with a file of her own, a voter's ballot
   * could be read. If the ballots are shuffled, her latest counts. Otherwise she needs `revision`, which is 1 for her
   * first ballot, and one more for each that replaces it.
   */
  vote(
    key: SecretKey,
    answers: Named<string>,
    options: { electionDigest: string; revision?: number | undefined; acceptTerms?: boolean | undefined } & Lowering,
  ): Ballot {
    return run(timed(options), (call) => {
      const given = Array.from(pairs(answers, "the answers"), ([id, answer]) => [id, text(answer, "an answer")]);
      const ballot = this.#election.vote(
        nativeOf(key, native.SecretKey, "a SecretKey"),
        JSON.stringify(given),
        call.options,
      );
      const [receipt, made] = JSON.parse(ballot.json()) as [string, string | null];
      return { receipt, made, file: ballot.into_file() };
    });
  }

  /**
   * Verifies the ballots that were received, and puts the valid ones in a box. Before the closing time it refuses,
   * unless `early` asks for a trial box.
   */
  close(ballots: Named<Data>, options: Warned & { early?: boolean | undefined } = {}): Closed {
    return run(timed(options), (call) => {
      const closed = this.#election.close(call.files(ballots, "the ballots"), call.options, call);
      const said = JSON.parse(closed.json()) as { box: string; ballots: number; left_out: LeftOut[]; next: Due | null };
      const file = closed.into_file();
      return { file, boxDigest: said.box, ballots: said.ballots, leftOut: said.left_out, next: said.next };
    });
  }

  /** What became of the ballot with this receipt, up to the close. `boxDigest` is the one that was announced. */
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

  /** Finds the latest ballot of `key`, and follows it through the shuffles. */
  follow(box: Data, key: SecretKey, options: Announced): Followed {
    return run(options, (call) => {
      const own = nativeOf(key, native.SecretKey, "a SecretKey");
      const found = this.#election.follow(call.reader(box, "the box"), own, call.options);
      type Said = Followed & { status: Standing; box: string; lost_by: string | null };
      const { status, box: boxDigest, receipt, revision, made, lost_by, next } = JSON.parse(found.json()) as Said;
      const file = found.into_file();
      const complaint = file.length > 0 ? file : null;
      return { standing: status, boxDigest, receipt, revision, made, lostBy: lost_by, complaint, next };
    });
  }

  /** Verifies every ballot and step in a box. With `trusteeKey`, it throws unless that trustee can act on it now. */
  checkBox(
    box: Data,
    options: Announced & Complained & Warned & Watched & { trusteeKey?: Data | undefined },
  ): BoxReport {
    const { complaints = [], trusteeKey, ...rest } = timed(options);
    return run(rest, (call) => {
      const key = trusteeKey === undefined ? undefined : call.reader(trusteeKey, "the key");
      const heard = call.files(complaints, "the complaints");
      return JSON.parse(
        this.#election.check_box(call.reader(box, "the box"), heard, key, call.options, call),
      ) as BoxReport;
    });
  }

  /** As the trustee whose secret file is `key`, takes her layer off every ballot and shuffles them. */
  shuffle(key: Data, box: Data, options: Acting): Promise<Step> {
    return this.#act("shuffle", key, box, options);
  }

  /** Adds her part to the round that is due in skipping the trustee `name`. The second gives a key away. */
  skip(name: string, key: Data, box: Data, options: Acting): Promise<Step> {
    return this.#act({ skip: name }, key, box, options);
  }

  /** Lets the box be opened, which nothing takes back. If papers are missing, `missing` must be their number. */
  release(key: Data, box: Data, options: Acting & Complained & { missing?: number | undefined }): Promise<Step> {
    return this.#act("release", key, box, options);
  }

  async #act(duty: string | object, key: Data, box: Data, options: Acting & Complained): Promise<Step> {
    const { saveKey, complaints = [], ...rest } = { ...timed(options), duty };
    if (typeof saveKey !== "function") throw new TypeError("saveKey must be a function");
    const acted = runWithPassphrase(rest, (call, passphrase) => {
      const [own, given] = [call.reader(key, "the key"), call.reader(box, "the box")];
      const heard = call.files(complaints, "the complaints");
      return unpacked(this.#election.act(own, passphrase, given, heard, call.options, call), call);
    });
    await saveKey(acted.key);
    const { box: boxDigest, turnout, next } = acted.said as Step & { box: string };
    return { file: acted.file, boxDigest, turnout, next };
  }

  /**
   * Verifies every ballot in the box again, and counts. Sealed ballots need the trustees' `releases`.
   * Each of the `lots` is a question's id, and the option that was drawn to settle its tie. Each of the `withdrawn` is
   * such a pair too, and is counted as if it had not stood.
   */
  count(
    box: Data,
    options: Warned &
      Watched &
      Complained & {
        releases?: Named<Data> | undefined;
        boxDigest?: string | undefined;
        earlierDigests?: Announced["earlierDigests"];
        lots?: readonly (readonly [string, string])[] | undefined;
        withdrawn?: readonly (readonly [string, string])[] | undefined;
      } = {},
  ): Count {
    const { releases = [], complaints = [], ...rest } = record(options, "the options");
    return run(rest, (call) => {
      const count = this.#election.count(
        call.reader(box, "the box"),
        call.files(releases, "the releases"),
        call.files(complaints, "the complaints"),
        call.options,
        call,
      );
      const [report, shown, html, csv] = JSON.parse(count) as [CountReport, string, string, Count["csv"]];
      return { report, text: shown, html, csv };
    });
  }
}
