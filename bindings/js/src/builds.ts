// The WebAssembly is built twice: plain, and with vector instructions. The second is kept as changes to the first.

/**
 * WebKit has miscomputed with vectors, so only V8 gets them: see "Vector paths" in docs/performance.md.
 * Browsers and runtimes borrow each other's names, but an engine words its own errors.
 */
function isV8(): boolean {
  try {
    return (null as unknown as { isV8: false }).isV8;
  } catch (cause) {
    return (cause as Error).message.startsWith("Cannot read properties of null");
  }
}

/** `glue/changes.js` gives the layout of `changes`. */
export function changed(plain: Uint8Array, changes: Uint8Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(changes.buffer, changes.byteOffset);
  const word = (at: number) => view.getUint32(4 * at, true);
  const [result, steps] = [new Uint8Array(word(0)), word(1)];
  let [filled, next] = [0, 8 + 12 * steps];
  for (let step = 0; step < steps; step++) {
    const [added, from, copied] = [word(2 + step), word(2 + steps + step), word(2 + 2 * steps + step)];
    result.set(changes.subarray(next, next + added), filled);
    result.set(plain.subarray(from, from + copied), filled + added);
    next += added;
    filled += added + copied;
  }
  return result;
}

export function buildForThisEngine(plain: Uint8Array<ArrayBuffer>, changes: Uint8Array): Uint8Array<ArrayBuffer> {
  if (!isV8()) return plain;
  const withVectors = changed(plain, changes);
  // An old processor has no vectors.
  return WebAssembly.validate(withVectors) ? withVectors : plain;
}
