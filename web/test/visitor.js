// What a member does in any browser. chromium.js and webkit.js supply the eyes and hands.

import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../../bindings/js/test/command.js";

export const PAGE = new URL("../dist/ringseal.html", import.meta.url).href;
/** It only ends a hang, so no load on the machine should reach it. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

/** Runs in the page. */
export function centreOf(element) {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Visitor {
  #last = { x: 0, y: 0, time: 0 };

  /** The page takes two quick taps in one place for one, so she pauses before a second that she means. */
  async deliberately({ x, y }, tap) {
    if (Math.hypot(x - this.#last.x, y - this.#last.y) < 40)
      await sleep(Math.max(0, this.#last.time + 500 - Date.now()));
    await tap();
    this.#last = { x, y, time: Date.now() };
  }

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
