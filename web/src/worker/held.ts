// What a task has opened. It lives as long as the task's worker.

import type { Election, Hasher, Ring, SecretKey, Warning } from "ringseal";

export const held: { key?: SecretKey; ring?: Ring; election?: Election; hasher?: Hasher } = {};

export function hold<K extends keyof typeof held>(name: K, value: NonNullable<(typeof held)[K]>): typeof value {
  held[name]?.free();
  return (held[name] = value);
}

export function use<K extends keyof typeof held>(name: K): NonNullable<(typeof held)[K]> {
  const value = held[name];
  if (value === undefined) throw new Error(`no ${name} is open`);
  return value;
}

export function listener() {
  const warnings: Warning[] = [];
  return { warnings, onWarning: (warning: Warning) => void warnings.push(warning) };
}
