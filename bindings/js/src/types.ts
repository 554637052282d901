/** A file or a message: bytes, a text (as UTF-8), or chunks, which are read one at a time. */
export type Data = Uint8Array | ArrayBuffer | string | Iterable<Uint8Array>;

/** Values by name: an object, a `Map`, or any other pairs. */
export type Named<T> = Readonly<Record<string, T>> | Iterable<readonly [string, T]>;

export type Format = "json" | "binary" | "armor";

export type LinkBy = "ring" | "scope" | "key" | "message" | "none";

/** The command's `--scope` and `--link-by`. A verifier that gives neither accepts any scope. */
export interface Scoped {
  scope?: string | undefined;
  linkBy?: LinkBy | undefined;
}

export interface Lowering {
  /** An ML-DSA-65 or -87 key needs it, since one signature lowers the key to category 1 for ever. */
  lowerStrength?: boolean | undefined;
}

/** Something was left out or looks wrong, though the work went on. */
export interface Warning {
  /** The `warning` field of the command's JSON. */
  readonly code: string;
  readonly message: string;
}

export interface Warned {
  /** By default, warnings go to `console.warn`. */
  onWarning?: ((warning: Warning) => void) | undefined;
}

export interface Watched {
  /** Told the ballots done and the ballots in all. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}
