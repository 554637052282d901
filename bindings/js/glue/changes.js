// Writes one build of the WebAssembly as changes to the other, since the page has no room for both.

/** A shorter copy would cost more than its bytes do when deflated. */
const LEAST_COPY = 32;

/**
 * Each step adds some new bytes, and then copies some from `old`. The result holds, as 32-bit little-endian numbers,
 * the length of `wanted`, the number of steps, how many bytes each adds, where each copies from, and how many bytes
 * each copies. The new bytes follow.
 */
export function changes(old, wanted) {
  const stretch = (bytes, at) => bytes.toString("latin1", at, at + LEAST_COPY);
  const places = new Map();
  for (let at = 0; at + LEAST_COPY <= old.length; at += LEAST_COPY / 2) places.set(stretch(old, at), at);

  const steps = [];
  let done = 0;
  for (let at = 0; at < wanted.length; at = Math.max(at + 1, done)) {
    let from = places.get(stretch(wanted, at));
    if (from === undefined) continue;
    let [start, length] = [at, 0];
    while (start > done && old[from - 1] === wanted[start - 1]) [start, from] = [start - 1, from - 1];
    while (start + length < wanted.length && old[from + length] === wanted[start + length]) length++;
    steps.push({ added: wanted.subarray(done, start), from, length });
    done = start + length;
  }
  steps.push({ added: wanted.subarray(done), from: 0, length: 0 });

  const columns = [(step) => step.added.length, (step) => step.from, (step) => step.length];
  const numbers = [wanted.length, steps.length, ...columns.flatMap((column) => steps.map(column))];
  const start = Buffer.alloc(4 * numbers.length);
  numbers.forEach((number, at) => start.writeUInt32LE(number, 4 * at));
  return Buffer.concat([start, ...steps.map((step) => step.added)]);
}
