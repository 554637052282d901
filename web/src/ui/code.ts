// Finds a digest or a receipt in what was pasted, which may hold its label too. The library takes only a bare one.

import { Problem } from "../advice.js";

const LEN = 64;
const LOOKALIKES: Record<string, string | undefined> = { O: "0", o: "0", I: "1", l: "1" };

function codesIn(text: string): Set<string> {
  const whole = text.match(/\b[0-9a-f]{64}\b/gi) ?? [];
  const inGroups = (text.match(/\b[0-9a-f]+(\s+[0-9a-f]+)+\b/gi) ?? []).map((run) => run.replace(/\s/g, ""));
  return new Set([...whole, ...inGroups].filter(({ length }) => length === LEN).map((code) => code.toLowerCase()));
}

function flawIn(text: string): string {
  const code = text.replace(/^[^]*:/, "").replace(/\s/g, "");
  const stray = /[^0-9a-f]/iu.exec(code);
  if (stray === null) return `It should have ${LEN} characters. You entered ${code.length}.`;
  const meant = LOOKALIKES[stray[0]];
  const guess = meant === undefined ? "" : ` Should it be the digit ${meant}?`;
  return `Character ${stray.index + 1} is “${stray[0]}”, but a code has only 0 to 9 and a to f.${guess}`;
}

export function codeIn(text: string, field: HTMLElement): string {
  const [code, another] = codesIn(text);
  if (another !== undefined) throw new Problem("That text holds several codes", "Paste only this one.", field);
  if (code === undefined) throw new Problem("That code is not complete, or has a slip in it", flawIn(text), field);
  return code;
}
