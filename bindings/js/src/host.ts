// One call into the WebAssembly. `rust/host.rs` is the other side.

import { chunks, json, pairs, record, utf8 } from "./arguments.js";
import { InvalidSignature, RingsealError } from "./errors.js";
import { wasm } from "./module.js";
import type { Data, Named, Warned, Warning, Watched } from "./types.js";
import { Files, initSync } from "./wasm/glue.js";

export class Reader {
  #chunk: Uint8Array = new Uint8Array();

  constructor(
    private readonly call: Call,
    private readonly source: Iterator<Uint8Array, void>,
  ) {}

  ready(): number {
    const isRead = this.call.attempt(() => {
      while (this.#chunk.length === 0) {
        const next = this.source.next();
        if (next.done) return;
        this.#chunk = next.value;
      }
    });
    return isRead ? this.#chunk.length : -1;
  }

  give(into: Uint8Array): void {
    into.set(this.#chunk.subarray(0, into.length));
    this.#chunk = this.#chunk.subarray(into.length);
  }
}

export class Call {
  readonly warnings: Warning[] = [];
  /** What the caller's own code threw, which waits until Rust has returned. */
  readonly thrown: unknown[] = [];
  readonly #cleanups: (() => unknown)[] = [];

  constructor(
    readonly options: string,
    private readonly onProgress: Watched["onProgress"],
  ) {}

  /** This call, for a function that has no options to read. */
  plain(): this {
    if (this.options === "{}") return this;
    throw new RingsealError(
      "usage",
      `bad options: unknown ${Object.keys(JSON.parse(this.options) as object).join(", ")}`,
    );
  }

  reader(data: Data, what: string): Reader {
    const source = chunks(data, what);
    this.#cleanups.push(() => source.return());
    return new Reader(this, source);
  }

  files(named: Named<Data>, what: string): Files {
    const files = this.temporary(new Files());
    for (const [name, file] of pairs(named, what)) files.add(name, this.reader(file, `each of ${what}`));
    return files;
  }

  /** Frees `handle` when the call ends. */
  temporary<T extends { free(): void }>(handle: T): T {
    this.#cleanups.push(handle.free.bind(handle));
    return handle;
  }

  attempt(work: () => unknown): boolean {
    try {
      work();
      return true;
    } catch (cause) {
      this.thrown.push(cause);
      return false;
    }
  }

  warn(code: string, message: string): void {
    this.warnings.push({ code, message });
  }

  progress(done: number, total: number): void {
    this.attempt(() => this.onProgress?.(done, total));
  }

  copy(bytes: Uint8Array): Uint8Array {
    return bytes.slice();
  }

  end(): void {
    for (const cleanup of this.#cleanups) this.attempt(cleanup);
  }
}

let isLoaded = false;

function load(): void {
  initSync({ module: wasm() });
  isLoaded = true;
}

function errorOf(cause: unknown): unknown {
  if (cause instanceof WebAssembly.RuntimeError) {
    return new RingsealError("system", `the WebAssembly stopped, most likely for want of memory: ${cause.message}`);
  }
  if (typeof cause !== "string") return cause;
  const { code, message, reason } = JSON.parse(cause) as { code: string; message: string; reason: string | null };
  return reason === null ? new RingsealError(code, message) : new InvalidSignature(reason, message);
}

function print({ message }: Warning): void {
  console.warn(`ringseal: ${message}`);
}

/** Runs `work`, which finds all options but the callbacks in `call.options`. */
export function run<T>(options: object, work: (call: Call) => T): T {
  const { onWarning = print, onProgress, ...rest }: Warned & Watched = record(options, "the options");
  const call = new Call(json(rest), onProgress);
  if (!isLoaded) load();
  let result: T | undefined;
  try {
    result = work(call);
  } catch (cause) {
    call.thrown.push(errorOf(cause));
  }
  call.end();
  if (call.thrown.length > 0) throw call.thrown[0];
  for (const warning of call.warnings) onWarning(warning);
  return result as T;
}

interface Protected {
  passphrase?: string | undefined;
}

/** Keeps the passphrase out of the options' JSON, which nothing wipes. */
export function runWithPassphrase<T>(
  options: Protected,
  work: (call: Call, passphrase: Uint8Array | undefined) => T,
): T {
  const { passphrase, ...rest } = record(options, "the options");
  const bytes = passphrase === undefined ? undefined : utf8(passphrase, "the passphrase");
  try {
    return run(rest, (call) => work(call, bytes));
  } finally {
    bytes?.fill(0);
  }
}
