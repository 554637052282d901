// Prints how long signing takes in the page, in a ring of 1,024: from the press of the button to the result.
// Usage: RINGSEAL_FIXTURES=FOLDER node timing.js

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { command, fresh, key, path } from "../../bindings/js/test/command.js";
import { DESKTOP, InChromium, launch } from "./chromium.js";
import { paceTaps } from "./visitor.js";

const TIMED_PRESS = `new Promise((resolve) => {
  const start = performance.now();
  const isDone = () => document.querySelector("li.open .notice.good") && resolve(performance.now() - start);
  new MutationObserver(isDone).observe(document.body, { childList: true, subtree: true });
  document.querySelector("li.open form").requestSubmit();
})`;

for (const scheme of ["lattice", "compact", "mldsa", "clsag"]) {
  const keys = dirname(fresh());
  execFileSync(path("ringseal"), ["keygen", "-q", `${keys}/key`, "--scheme", scheme, "--count", "1024"]);
  const [ring, times] = [command("ring", "build", keys, "-o", fresh()).file, []];
  // A new browser each time, since a person signs once, with code that is not yet warm.
  for (let run = 1; run <= 5; run++) {
    const browser = await launch();
    const her = new InChromium(await browser.newPage(), DESKTOP);
    await her.page.addInitScript(paceTaps);
    await her.open("Sign");
    await her.choose("The ring", ring);
    await her.press("Continue");
    await her.unlock(key(keys, run));
    await her.fill("Your message", "yes");
    times.push(Math.round(await her.page.evaluate(TIMED_PRESS)));
    await browser.close();
  }
  console.log(`${scheme}: ${times.sort((a, b) => a - b).join(", ")} ms`);
}
