// What a member does in any browser. chromium.js and webkit.js supply the eyes and hands.

/* global window */

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../../bindings/js/test/command.js";

export const PAGE = new URL("../dist/ringseal.html", import.meta.url).href;
/** It only ends a hang, so no load on the machine should reach it. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

export async function until(attempt, describe) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(40)) {
    const found = await attempt();
    if (found) return found;
  }
  assert.fail(await describe());
}

/**
 * Runs in the page, which takes two quick taps in one place for one. It sets the time between taps to `window.tapGap`,
 * so that neither a fast machine nor a slow one changes what a tap means.
 */
export function paceTaps() {
  let now = 0;
  const times = new WeakMap();
  const timeOf = (event) => times.set(event, times.get(event) ?? now).get(event);
  window.addEventListener("mousedown", () => (now += window.tapGap ?? 1000), { capture: true });
  window.addEventListener("click", timeOf, { capture: true });
  Object.defineProperty(window.Event.prototype, "timeStamp", {
    get() {
      return timeOf(this);
    },
  });
}

export class Visitor {
  async open(task) {
    await this.visit(PAGE);
    await this.follow(task);
  }

  async unlock(key, passphrase = "") {
    await this.choose("Your secret key", key);
    await this.fill("Passphrase", passphrase);
    await this.press("Unlock");
  }

  async confirms(election) {
    await this.fill("The announced digest", digestOf(election));
    await this.press("Confirm");
  }

  async startsVoting(election, key, passphrase) {
    await this.choose("The election", election);
    await this.press("Continue");
    await this.confirms(election);
    await this.unlock(key, passphrase);
  }

  async opensRing(task, ring) {
    await this.open(task);
    await this.choose("The ring", ring);
    await this.press("Continue");
  }
}
