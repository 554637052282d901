// The page's end of the worker.

import type { Operations, Refused, Reply } from "./worker/protocol.js";

export type ResultOf<K extends keyof Operations> = ReturnType<Operations[K]>;

export class Refusal extends Error {
  constructor(readonly refused: Refused) {
    super(refused.message);
  }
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

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(document.getElementById("wasm")?.textContent ?? "");
  const deflated = new Response(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
  const inflated = deflated.body?.pipeThrough(new DecompressionStream("deflate-raw"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

export class Engine {
  /** Told a percentage. */
  onProgress: (percent: number) => void = () => undefined;
  #worker: Worker | undefined;

  /** Only one call may be under way. */
  async call<K extends keyof Operations>(name: K, ...given: Parameters<Operations[K]>): Promise<ResultOf<K>> {
    const module = await (compiled ??= compile());
    return new Promise((resolve, reject) => {
      const worker = (this.#worker ??= start());
      worker.onerror = ({ message }) => {
        this.stop();
        reject(new Refusal({ code: "system", isVerdict: false, message }));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) this.onProgress(data.progress);
        else if ("result" in data) resolve(data.result as ResultOf<K>);
        else reject(new Refusal(data.refusal));
      };
      worker.postMessage({ module, name, given });
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
