// Prints the least, median and most milliseconds from the press of "Sign" to the result, in a ring of 1,024.
// Usage: RINGSEAL_FIXTURES=FOLDER node timing.js SCHEME. `benches/paths page` runs it.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { command, fresh, key, path } from "../../bindings/js/test/command.js";
import { DESKTOP, InChromium, launch } from "./chromium.js";
import { paceTaps } from "./visitor.js";

/** A script fills in her message at once, and she does not. */
const TYPING_MS = 2000;
const TIMED_PRESS = `new Promise((resolve) => {
  const start = performance.now();
  const isDone = () => document.querySelector("li.open .notice.good") && resolve(performance.now() - start);
  new MutationObserver(isDone).observe(document.body, { childList: true, subtree: true });
  document.querySelector("li.open form").requestSubmit();
})`;

const keys = dirname(fresh());
execFileSync(path("ringseal"), ["keygen", "-q", `${keys}/key`, "--scheme", process.argv[2], "--count", "1024"]);
const [ring, times] = [command("ring", "build", keys, "-o", fresh()).file, []];
// A new browser each time, since a person signs once, with code that is not yet warm.
for (let run = 1; run <= 7; run++) {
  const browser = await launch();
  const her = new InChromium(await browser.newPage(), DESKTOP);
  await her.page.addInitScript(paceTaps);
  await her.open("Sign");
  await her.choose("The ring", ring);
  await her.press("Continue");
  await her.unlock(key(keys, run));
  await her.fill("Your message", "yes");
  await sleep(TYPING_MS);
  times.push(Math.round(await her.page.evaluate(TIMED_PRESS)));
  await browser.close();
}
times.sort((a, b) => a - b);
console.log(times[0], times[3], times[6]);
