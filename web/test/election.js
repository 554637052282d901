// A whole secret election, with every voter and trustee in the page and only the organiser in the command.
// It runs in any browser: see visitor.js.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import {
  AFTER_CLOSING,
  CLOSES,
  command,
  commandCounts,
  digestOf,
  fresh,
  read,
  saved,
} from "../../bindings/js/test/command.js";
import { PAGE } from "./visitor.js";

const TITLE = "General meeting";
const PASSPHRASE = "marrow trellis evening spade";
const IDEA = "=More <b>benches</b>";

/* global document, window */

/** Runs in the page, before a task makes its worker of a blob. The trustees act after the closing time. */
function setClock(now) {
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options.type === "text/javascript" ? [`Date.now = () => ${now};`, ...parts] : parts, options);
    }
  };
}

async function savesKey(her, audit) {
  for (const label of ["Passphrase", "The passphrase again"]) await her.fill(label, PASSPHRASE);
  if (audit) await her.audits(audit, "Make my key");
  await her.press("Make my key");
  const key = await her.save("Save my secret key");
  await her.press("I have saved it");
  return { key, publicKey: await her.save("Save it as a file") };
}

async function makesKeys(her) {
  const [voters, trustees] = [[], []];
  for (const name of ["Dee", "Eve", "Flo"]) {
    await her.open("Make a key");
    await her.fill("Your name", name);
    voters.push(await savesKey(her));
  }
  for (const name of ["Ann", "Ben", "Cat"]) {
    await her.open("Make a trustee’s key");
    await her.fill("Your name", name);
    await her.fill("The election’s title", TITLE);
    await her.fill("When voting closes", CLOSES);
    trustees.push(await savesKey(her, name === "Ann" && "trustee-key"));
  }
  return { voters, trustees };
}

function organiserCreates({ voters, trustees }) {
  const publicKeys = (people) => people.map(({ publicKey }) => publicKey);
  const [ring, election] = [command("ring", "build", ...publicKeys(voters), "-o", fresh()).file, fresh("agm.election")];
  const description = `
    title = "${TITLE}"
    closes = ${CLOSES}
    members = 4
    quorum = "1/2"
    voters = [{ ring = ${JSON.stringify(ring)} }]
    trustees = { keys = ${JSON.stringify(publicKeys(trustees))}, threshold = 2 }
    question = [
      { id = "bylaw", text = "Shall the new bylaw be adopted?", method = "motion", majority = "2/3" },
      { id = "chair", text = "Who chairs?", method = "stv", options = ["Gus", "Hal"] },
      { id = "ideas", text = "What should we do next?", method = "text", max = 40 },
    ]`;
  command("election", "create", saved(description), "-o", election);
  return election;
}

async function votes(her, copy, election, { key }, side, idea) {
  await her.visit(pathToFileURL(copy).href);
  if (idea) {
    await her.pick("Who can vote");
    await her.audits("secret-confirm", "Eve");
  }
  await her.confirms(election);
  await her.unlock(key, PASSPHRASE);
  await her.pick(side);
  await her.press("Rank Hal");
  if (idea) {
    await her.fill("Your answer", idea);
    await her.audits("secret-paper", "at least 2/3");
  }
  await her.press("Review my ballot");
  await her.press("Sign my ballot");
  const ballot = await her.save("Send my ballot");
  if (idea) await her.audits("secret-sent", "to a message to vote@example.org");
  await her.sees("Send it to vote@example.org");
  return ballot;
}

export async function opensAt(her, task, now) {
  await her.visit(PAGE);
  await her.evaluate(setClock, now);
  await her.follow(task);
}

export async function opensBox(her, task, election, box, now = AFTER_CLOSING) {
  await opensAt(her, task, now);
  await her.choose("The election", election);
  await her.fill("The election’s digest", digestOf(election));
  await her.press("Continue");
  await her.choose("The ballot box", box);
  await her.fill("The box’s digest", command("election", "show", box).box);
}

export async function checksBox(her, election, box, key, now = AFTER_CLOSING, complaints = []) {
  await opensBox(her, "Shuffle, skip or release", election, box, now);
  await her.choose("Your trustee’s key", key);
  if (complaints.length > 0) {
    await her.pick("Voters have sent complaints");
    await her.choose("The complaints", ...complaints);
  }
  await her.press("Check the box");
}

const DUTIES = {
  shuffle: { button: "Shuffle", says: "You give nothing away" },
  skip: { button: "Sign the skip", consent: "Ben is away", says: "It is not your turn" },
  giveKey: { button: "Give that key away", consent: "The skip of Ben was announced", says: "You give away your key" },
  release: { button: "Release the box", consent: "The time for checking is over", says: "You give away your share" },
};

/** Each duty's screens are audited the first time. */
function trusteeIn(her, election) {
  const seen = new Set();
  return async (trustee, duty, box, next) => {
    const { button, consent, says } = DUTIES[duty];
    const isNew = !seen.has(duty);
    const sees = (screen, text) => (isNew ? her.audits(`${duty}-${screen}`, text) : her.sees(text));
    seen.add(duty);
    await checksBox(her, election, box, trustee.key);
    await sees("decide", says);
    await her.sees("3 of 3 voters");
    if (consent) await her.pick(consent);
    if (isNew) {
      await her.press(button);
      await her.sees("This key has a passphrase");
    }
    await her.fill("Passphrase", PASSPHRASE);
    await her.press(button);
    await her.press("I have saved it");
    await sees("key", "Save your updated key first");
    assert.doesNotMatch(await her.evaluate(() => document.querySelector("main").textContent), /Save the (box|release)/);
    trustee.key = await her.save("Save my updated key");
    await her.press("I have saved it");
    await sees("next", next);
    return her.save(duty === "release" ? "Save the release" : "Save the box");
  };
}

export async function secretElection(her) {
  const people = await makesKeys(her);
  const [[dee, eve, flo], [ann, , cat], election] = [people.voters, people.trustees, organiserCreates(people)];
  await her.open("Make one file for voters");
  await her.choose("The election", election);
  await her.press("Continue");
  await her.fill("Where ballots go", "vote@example.org");
  await her.press("Make the file");
  const copy = await her.save("Save the voters’ file");

  const ballots = [
    await votes(her, copy, election, dee, "Against"),
    await votes(her, copy, election, eve, "For"),
    await votes(her, copy, election, flo, "Against"),
    // She changes her mind, which carries the motion.
    await votes(her, copy, election, dee, "For", IDEA),
  ];
  const close = (...files) =>
    command("election", "close", "--early", "-e", election, ...files, "-o", fresh("0.box")).file;
  const [acts, firstKey] = [trusteeIn(her, election), ann.key];
  let box = await acts(ann, "shuffle", close(...ballots), "Give the box to Ben");

  // Her first file lacks the record, so only the browser knows of it.
  await checksBox(her, election, close(...ballots.slice(1, 3)), firstKey);
  await her.audits("trustee-second-box", "Your key has already acted on another box");

  box = await acts(ann, "skip", box, "to sign the skip of Ben");
  box = await acts(cat, "skip", box, "to give away a key to the layer of Ben");
  box = await acts(cat, "giveKey", box, "Give the box to Ann, to give away");
  box = await acts(ann, "giveKey", box, "Give the box to Cat");
  box = await acts(cat, "shuffle", box, "so that voters can check their ballots");

  await opensBox(her, "Does my ballot count?", election, box);
  await her.choose("Your secret key", dee.key);
  await her.fill("Passphrase", PASSPHRASE);
  await her.press("Check");
  await her.audits("secret-counts", " counts");
  await her.sees("If you voted again after that");

  const releases = [await acts(ann, "release", box, "Publish it"), await acts(cat, "release", box, "Publish it")];
  assert.ok(JSON.stringify(command("inspect", cat.key)).includes(command("election", "show", box).box));
  await opensBox(her, "Count an election", election, box);
  for (const release of releases) await her.choose("The trustees’ releases", release);
  await her.press("Count");
  await her.audits("secret-result", "3 ballots counted");
  for (const text of ["Carried", "2 of 3 votes are For", IDEA]) await her.sees(text);

  const html = fresh();
  const { questions, superseded, skipped } = commandCounts(election, box, releases, "--html", html);
  assert.deepEqual(
    [questions[0].totals, questions[0].carried, questions[1].winners, questions[2].answers, superseded, skipped],
    [{ For: 2, Against: 1 }, true, ["Hal"], [IDEA], 1, ["Ben"]],
  );
  assert.deepEqual(read(await her.save("Save the report, with charts")), read(html));
}
