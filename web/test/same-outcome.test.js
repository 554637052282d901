// The rows of bad-inputs.json, which the command and both packages share, through the page's own screens.

import assert from "node:assert/strict";
import { AFTER_CLOSING, read } from "../../bindings/js/test/command.js";
import { DESKTOP, pageTests } from "./chromium.js";
import { checksBox, opensAt } from "./election.js";

const pageTest = pageTests();

/** The organiser's jobs, for which the page has no task. */
const NO_TASK = ["build", "check", "tally", "close"];
/** The paper offers only a question's options, the review shows every question, and the page picks a trustee's step. */
const NOT_OFFERED = ["a forgotten question", "an option that is none", "a shuffle out of turn"];
/** How the page shows each warning. */
const WARNINGS = {
  "bad-release": /cut\.release: /i,
  "two-boxes": /A trustee also released another ballot box/,
};

async function topic(her, { scope }) {
  if (scope === undefined) return;
  await her.pick("It must be for a certain topic");
  await her.fill("The topic", scope);
}

/** Each is a list of the task's steps, which stops at the first that is refused. */
const JOBS = {
  verify: (her, [ring, message, signature], options) => [
    () => her.opensRing("Verify", ring),
    async () => {
      await her.pick("A file and its signature");
      await her.choose("The file", message);
      await her.choose("Its signature", signature);
      await topic(her, options);
      await her.press("Verify");
    },
  ],
  open: (her, [ring, signed]) => [
    () => her.opensRing("Verify", ring),
    async () => {
      await her.pick("Choose a file instead");
      await her.choose("The signed message’s file", signed);
      await her.press("Verify");
    },
  ],
  sign: (her, [key, ring, message], options) => [
    () => her.opensRing("Sign", ring),
    () => her.unlock(key),
    async () => {
      await her.fill("Your message", read(message).toString());
      await her.press("Sign");
      if (!options.lower_strength) return;
      await her.pick("Lower my key’s strength for ever, and sign");
      await her.press("Sign");
    },
    () => her.save("Save it as a file"),
  ],
  shuffle: (her, [election, box, key], _, now) => [
    () => checksBox(her, election, box, key, now),
    () => her.press("Shuffle"),
  ],
  vote: (her, [election, key], _, now) => [
    async () => {
      await opensAt(her, "Vote", now);
      await her.choose("The election", election);
      await her.press("Continue");
    },
    () => her.confirms(election),
    () => her.unlock(key),
    () => her.press("Review my ballot"),
    () => her.press("Sign my ballot"),
  ],
  count: (her, [election, box, ...releases], options) => [
    async () => {
      await her.open("Count an election");
      await her.choose("The election", election);
      await her.press("Continue");
    },
    async () => {
      await her.choose("The ballot box", box);
      await her.fill("The box’s digest (recommended)", options.box_digest ?? "");
      if (releases.length > 0 && (await her.field("The trustees’ releases").count()))
        await her.choose("The trustees’ releases", ...releases);
      await her.press("Count");
    },
  ],
};

async function outcomeOf(her, { job, files, options, after_closing }) {
  for (const step of JOBS[job](her, files, options, after_closing ? AFTER_CLOSING : Date.now())) {
    await step();
    await her.page.locator(".busy").waitFor({ state: "detached" });
    const alert = her.step.locator("[role=alert] [data-code]");
    if (await alert.count()) return { error: await alert.getAttribute("data-code") };
  }
  const text = await her.step.textContent();
  const warnings = Object.keys(WARNINGS).filter((code) => WARNINGS[code].test(text));
  const counted = /(\d+) ballots? counted/.exec(text)?.[1];
  return {
    reason: text.includes("is not valid")
      ? await her.step.locator("[data-refusal]").getAttribute("data-refusal")
      : null,
    scope: /Topic(.*?)Is it/.exec(text)?.[1],
    text: /The message(.*?)(Topic|Is it)/.exec(text)?.[1],
    link_tag: /link tag([0-9a-f]{64})/.exec(text)?.[1],
    counted: counted && Number(counted),
    warnings: warnings.length > 0 ? warnings : null,
  };
}

const rows = JSON.parse(read("bad-inputs.json")).filter(
  ({ job, what }) => !NO_TASK.includes(job) && !NOT_OFFERED.includes(what),
);

pageTest("each bad input has the command's outcome", DESKTOP, async (her) => {
  for (const row of rows) {
    const [said, wanted] = [await outcomeOf(her, row), { error: null, reason: null, warnings: null, ...row.outcome }];
    const found = Object.fromEntries(Object.keys(wanted).map((field) => [field, said[field] ?? null]));
    assert.deepEqual({ what: row.what, ...found }, { what: row.what, ...wanted });
  }
});
