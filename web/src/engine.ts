// The page's end of the worker.

import { buildForThisEngine } from "../../bindings/js/dist/builds.js";
import { fromBase64 } from "./base64.js";
import type { Loaded, Operations, Refused, Reply, Request } from "./worker/protocol.js";

export type ResultOf<K extends keyof Operations> = Awaited<ReturnType<Operations[K]>>;

/** The page gives a `File` where the worker takes its bytes. */
type Chosen<T> = T extends Loaded ? File : T extends Loaded[] ? File[] : T;
type Given<P> = { [At in keyof P]: Chosen<P[At]> };

const PIECE_LEN = 4 << 20;
/** Any file but one to sign or verify is held in memory, and the WebAssembly has 4 GiB. */
const MOST_LOADED = 2 ** 31;

export class Refusal extends Error {
  constructor(readonly refused: Refused) {
    super(refused.message);
  }
}

function refusal(code: string, message: string, file = ""): Refusal {
  return new Refusal({ code, isVerdict: false, message, file });
}

declare const trustedTypes: { createPolicy<T>(name: string, rules: T): T } | undefined;

// The Content-Security-Policy lets no text become code or markup, but for this one address.
const rules = {
  createScriptURL(source: string): string {
    return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  },
};
let address: string | undefined;

function start(): Worker {
  address ??= (
    typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("worker", rules)
  ).createScriptURL(document.getElementById("worker")?.textContent ?? "");
  return new Worker(address);
}

async function inflated(id: string): Promise<Uint8Array<ArrayBuffer>> {
  const deflated = new Response(fromBase64(document.getElementById(id)?.textContent ?? ""));
  const stream = deflated.body?.pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(buildForThisEngine(await inflated("wasm"), await inflated("vectors")));
}

/** Shared by all tasks' workers, and so is the faster code that the browser makes of it as it runs. */
let compiled: Promise<WebAssembly.Module> | undefined;

/** Files are read here: in WebKit, the worker of a page on a disk cannot read one. */
async function* piecesOf(file: File): AsyncGenerator<ArrayBuffer> {
  for (let at = 0; at < file.size; at += PIECE_LEN) {
    yield await file
      .slice(at, at + PIECE_LEN)
      .arrayBuffer()
      .catch((cause: Error) => Promise.reject(refusal("io", cause.message, file.name)));
  }
}

async function load(value: unknown, moved: ArrayBuffer[]): Promise<unknown> {
  if (Array.isArray(value)) return Promise.all(value.map((each) => load(each, moved)));
  if (!(value instanceof File)) return value;
  if (value.size > MOST_LOADED) throw refusal("limit", "the page reads no such file of more than 2 GiB", value.name);
  const pieces = [];
  for await (const piece of piecesOf(value)) pieces.push(piece);
  moved.push(...pieces);
  return { name: value.name, pieces } satisfies Loaded;
}

export class Engine {
  /** Told a percentage. */
  onProgress: (percent: number) => void = () => undefined;
  #worker: Worker | undefined;
  #isStopped = false;
  #last: Promise<unknown> = Promise.resolve();

  constructor() {
    this.prepare("load");
  }

  /** Calls run one after another. */
  call<K extends keyof Operations>(name: K, ...given: Given<Parameters<Operations[K]>>): Promise<ResultOf<K>> {
    const result = this.#last.then(() => this.#send(name, given));
    this.#last = result.catch(() => undefined);
    return result as Promise<ResultOf<K>>;
  }

  /** Work that only saves time later, done while she reads and types. The next call reports any failure. */
  prepare(name: "load" | "warmUp"): void {
    this.call(name).catch(() => undefined);
  }

  /** Takes a file of any size, for `sign` or `verify`. */
  async hash(file: File): Promise<void> {
    let done = 0;
    await this.call("startHash");
    for await (const piece of piecesOf(file)) {
      await this.call("hash", piece);
      this.onProgress((100 * (done += piece.byteLength)) / file.size);
    }
  }

  /** Ends the worker for good, and so drops any key. */
  stop(): void {
    this.#isStopped = true;
    this.#worker?.terminate();
  }

  async #send(name: keyof Operations, chosen: unknown): Promise<unknown> {
    const moved: ArrayBuffer[] = [];
    const [module, given] = await Promise.all([(compiled ??= compile()), load(chosen, moved)]);
    if (this.#isStopped) throw refusal("system", "the page’s worker has stopped");
    const worker = (this.#worker ??= start());
    return new Promise((resolve, reject) => {
      worker.onerror = ({ message }) => {
        this.stop();
        reject(refusal("system", message));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) this.onProgress(data.progress);
        else if ("result" in data) resolve(data.result);
        else reject(new Refusal(data.refusal));
      };
      worker.postMessage({ module, name, given: given as unknown[] } satisfies Request, moved);
    });
  }
}
