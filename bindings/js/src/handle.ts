import { RingsealError } from "./errors.js";

const natives = new WeakMap<object, { free(): void } | null>();

/** An object that lives in the WebAssembly's memory. */
export abstract class Handle {
  /** @internal */
  protected constructor(native: { free(): void }) {
    natives.set(this, native);
  }

  /** Gives its memory back now, and wipes a secret key. Otherwise the garbage collector does that later. */
  free(): void {
    natives.get(this)?.free();
    natives.set(this, null);
  }
}

/** @internal */
export function nativeOf<T extends object>(handle: Handle, type: { prototype: T }, what: string): T {
  const native = natives.get(handle);
  if (native === null) throw new RingsealError("usage", `${what} has been freed`);
  if (native === undefined || Object.getPrototypeOf(native) !== type.prototype) throw new TypeError(`expected ${what}`);
  return native as T;
}
