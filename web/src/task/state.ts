// All that she has entered in one task. Every field reads and writes a cell here, and every step is drawn
// anew from them, so no way back or forth can reset or preset anything.

import type { Draft } from "./draft.js";

export interface Cell<T> {
  get(): T;
  set(value: T): void;
}

/** A cell of no task, for what must go with its field, such as the text of a key. */
export function passing<T>(value: T): Cell<T> {
  return { get: () => value, set: (next) => void (value = next) };
}

export class State {
  readonly #values = new Map<string, unknown>();
  readonly #lasting = new Set<string>();
  #draft: Draft | undefined;

  cell<T>(name: string, initial: T): Cell<T> {
    return {
      get: () => (this.#values.has(name) ? (this.#values.get(name) as T) : initial),
      set: (value) => void this.#values.set(name, value),
    };
  }

  /** A cell that outlasts a reload too, once there is a draft. Its values must suit JSON. */
  lasting<T>(name: string, initial: T): Cell<T> {
    const cell = this.cell(name, initial);
    const set = (value: T) => {
      cell.set(value);
      this.#lasting.add(name);
      this.#save();
    };
    return { ...cell, set };
  }

  /** Empties the cells whose names start so. */
  forget(start: string): void {
    for (const name of this.#values.keys()) {
      if (!name.startsWith(start)) continue;
      this.#values.delete(name);
      this.#lasting.delete(name);
    }
    this.#save();
  }

  /** Takes up what `draft` holds, and keeps the lasting cells in it from now on. */
  async resume(draft: Draft): Promise<void> {
    for (const [name, value] of await draft.read()) {
      if (this.#values.has(name)) continue;
      this.#values.set(name, value);
      this.#lasting.add(name);
    }
    this.#draft = draft;
    this.#save();
  }

  /** The work is saved, so nothing need outlast a reload. */
  finish(): void {
    this.#lasting.clear();
    this.#save();
  }

  #save(): void {
    this.#draft?.write([...this.#lasting].map((name) => [name, this.#values.get(name)]));
  }
}
