import { list, pairs, record } from "./arguments.js";
import { Handle, nativeOf } from "./handle.js";
import { Hasher } from "./hasher.js";
import { run } from "./host.js";
import type { PublicKey } from "./keys.js";
import type { CheckReport, TallyReport } from "./reports.js";
import type { Data, Format, LinkBy, Named, Scoped, Warned } from "./types.js";
import * as native from "./wasm/glue.js";

export interface Member {
  /** A label, which the ring's digest does not cover. */
  readonly name: string;
  readonly fingerprint: string;
}

/** Says that a member of the ring signed the message. */
export interface Verified {
  /** In hex. It is `null` unless you pinned the scope or it is the ring's: a signer has another tag in each. */
  readonly linkTag: string | null;
  readonly linkBy: LinkBy;
  /** The text where `linkBy` is `scope`, random hex where it is `none`, and else `null`. */
  readonly scope: string | null;
  readonly messageDigest: string;
}

export interface Opened extends Verified {
  readonly message: Uint8Array<ArrayBuffer>;
}

interface Pair {
  message: Data;
  signature: Data;
}

function verified(json: string): Verified {
  const [linkTag, linkBy, scope, messageDigest] = JSON.parse(json) as [string | null, LinkBy, string | null, string];
  return { linkTag, linkBy, scope, messageDigest };
}

function isPair(ballot: unknown): ballot is Pair {
  return typeof ballot === "object" && ballot !== null && "signature" in ballot;
}

/** A set of two or more public keys. Keep it: the work of reading it serves every later call. */
export class Ring extends Handle {
  readonly digest: string;
  readonly scheme: string;
  /** How many members it has. */
  readonly size: number;

  private constructor(ring: native.Ring) {
    super(ring);
    this.digest = ring.digest();
    this.scheme = ring.scheme();
    this.size = ring.size();
  }

  get #ring(): native.Ring {
    return nativeOf(this, native.Ring, "a Ring");
  }

  /** The ring of these names and keys. The same keys give the same digest in any order. */
  static build(members: Named<PublicKey>, options: { allowSeveralKeys?: boolean | undefined } & Warned = {}): Ring {
    return run(options, (call) => {
      const all = call.temporary(new native.Members());
      for (const [name, key] of pairs(members, "the members"))
        all.add(name, nativeOf(key, native.PublicKey, "a PublicKey"));
      return new Ring(native.Ring.build(all, call.options, call));
    });
  }

  /** Reads and checks a ring's file. With `digest`, it refuses any other ring. */
  static fromBytes(
    file: Data,
    options: { digest?: string | undefined; preparedDigest?: string | undefined } = {},
  ): Ring {
    return run(options, (call) => new Ring(native.Ring.read(call.reader(file, "the ring"), call.options)));
  }

  /** Its file, by default binary. */
  toBytes(options: { format?: Format | undefined } = {}): Uint8Array<ArrayBuffer> {
    return run(options, (call) => this.#ring.write(call.options));
  }

  members(): Member[] {
    const members = JSON.parse(run({}, () => this.#ring.members())) as [string, string][];
    return members.map(([name, fingerprint]) => ({ name, fingerprint }));
  }

  contains(key: PublicKey): boolean {
    return run({}, () => this.#ring.contains(nativeOf(key, native.PublicKey, "a PublicKey")));
  }

  /** Builds the ring again from the list of `people` and the files with their `keys`, and says how it differs. */
  check(
    people: Named<Data>,
    keys: Named<Data>,
    options: { weight?: number | undefined; skipUnsupported?: boolean | undefined } & Warned = {},
  ): CheckReport {
    return run({ ...record(options, "the options"), now: Math.floor(Date.now() / 1000) }, (call) => {
      const found = this.#ring.check(call.files(people, "the lists"), call.files(keys, "the keys"), call.options, call);
      return JSON.parse(found) as CheckReport;
    });
  }

  /** Checks that a member signed `message`, or throws `InvalidSignature`. */
  verify(message: Data | Hasher, signature: Data, options: Scoped = {}): Verified {
    return run(options, (call) => {
      const file = call.reader(signature, "the signature");
      return verified(
        message instanceof Hasher
          ? this.#ring.verify_hashed(nativeOf(message, native.Hasher, "a Hasher"), file, call.options)
          : this.#ring.verify(call.reader(message, "the message"), file, call.options),
      );
    });
  }

  /** Verifies a signed message, and only then gives out the message. */
  open(signed: Data, options: Scoped = {}): Opened {
    return run(options, (call) => {
      const opened = this.#ring.open(call.reader(signed, "the signed message"), call.options);
      return { ...verified(opened.json()), message: opened.into_file() };
    });
  }

  /** Whether one key made both signatures. If one is invalid, or their scopes differ, it throws. */
  link(first: Data, second: Data, options: Scoped = {}): boolean {
    return run(options, (call) =>
      this.#ring.link(
        call.reader(first, "the first signature"),
        call.reader(second, "the second signature"),
        call.options,
      ),
    );
  }

  /**
   * Counts distinct signers per message, in the scope given. A ballot is a signed message, or a
   * message with its signature. With `choices`, it is any signature of one of those messages.
   */
  tally(
    ballots: Named<Data | { message: Data; signature: Data }>,
    options: Scoped & Warned & { choices?: readonly Data[] | undefined },
  ): TallyReport {
    const { choices = [], ...rest } = record(options, "the options");
    return run(rest, (call) => {
      const files = call.temporary(new native.Files());
      for (const choice of list(choices, "the choices")) files.add_choice(call.reader(choice, "a choice"));
      for (const [name, ballot] of pairs(ballots, "the ballots")) {
        if (isPair(ballot))
          files.add(name, call.reader(ballot.signature, "a signature"), call.reader(ballot.message, "a message"));
        else files.add(name, call.reader(ballot, "a ballot"));
      }
      return JSON.parse(this.#ring.tally(files, call.options, call)) as TallyReport;
    });
  }
}
