// The four jobs, from start to end, with the command as the other party.

import assert from "node:assert/strict";
import { basename } from "node:path";
import {
  command,
  commandCounts,
  commandVotes,
  digestOf,
  fresh,
  key,
  path,
  read,
  saved,
} from "../../bindings/js/test/command.js";
import { DESKTOP, pageTests, PHONE } from "./chromium.js";
import { PAGE } from "./visitor.js";

const pageTest = pageTests();
const PASSPHRASE = "marrow trellis évening spade";

async function makesKey(her) {
  await her.page.goto(PAGE);
  await her.audits("home", "Vote and sign as one of a group");
  await her.open("Make a key");
  await her.fill("Your name", "Zoë O’Neill");
  await her.fill("Passphrase", PASSPHRASE);
  await her.fill("The passphrase again", PASSPHRASE);
  await her.audits("key-1", "Choose a passphrase");
  await her.press("Make my key");
  await her.audits("key-2", "Never send this file");
  const secret = await her.save("Save my secret key");
  await her.press("I have saved it");
  await her.audits("key-3", "Its fingerprint");
  const [copied, file] = [await her.copy("Copy my public key"), await her.save("Save it as a file")];
  assert.deepEqual(
    [basename(secret), basename(file), copied],
    ["Zoë-O-Neill.key", "Zoë-O-Neill.pub", read(file).toString()],
  );
  assert.equal(command("inspect", secret).encrypted, true);
  const { fingerprint } = command("key", "public", secret, "--passphrase-file", saved(PASSPHRASE), "-o", fresh());
  assert.equal(command("inspect", file).fingerprint, fingerprint);
  await her.sees(fingerprint);
  return { secret, file };
}

async function votes(her, election, secret) {
  await her.open("Vote");
  await her.choose("The election", election);
  await her.audits("vote-1", "Open the election");
  await her.press("Continue");
  await her.fill("The announced digest", digestOf(election));
  await her.audits("vote-2", "35 voters, 4 questions");
  await her.press("Confirm");
  await her.audits("vote-3", "It stays on this device");
  await her.unlock(secret, PASSPHRASE);
  await her.audits("vote-4-blank", "You hide among 25 voters");
  for (const name of ["Rank Ada Okafor", "Rank Di Zhang", "Rank Cy Fernández-Whitaker", "Rank Bo Lindqvist"])
    await her.press(name);
  await her.field("Place of Cy Fernández-Whitaker").selectOption("1");
  await her.press("Rank Di Zhang");
  for (const name of ["Yes", "Water tanks", "Beehives"]) await her.pick(name);
  assert.equal(await her.field("A new gate").isDisabled(), true);
  for (const name of ["Rank Saturday", "Rank Monday"]) await her.press(name);
  await her.field("Place of Monday").selectOption("= 1");
  await her.audits("vote-4-filled", "Clear one to choose another");
  const longName = await her.step.locator(".ranking bdi", { hasText: "Whitaker" }).boundingBox();
  assert.ok(longName.width > 150, "a long name has room");
  await her.press("Review my ballot");
  await her.audits("vote-5", "Monday = Saturday");
  await her.press("Sign my ballot");
  await her.sees("Say whether this is your first ballot");
  await her.pick("No, this is my first");
  await her.press("Sign my ballot");
  await her.audits("vote-6", "You have not voted until");
  return { ballot: await her.save("Save it"), receipt: await her.save("Save my receipt") };
}

async function opens(her, task, election, box) {
  await her.open(task);
  await her.choose("The election", election);
  await her.fill("The election’s digest (recommended)", digestOf(election));
  await her.press("Continue");
  await her.choose("The ballot box", box.file);
  await her.step.getByLabel(/^The box’s digest/).fill(box.box);
}

pageTest("she makes a key, votes, checks her receipt and counts", PHONE, async (her) => {
  const { secret, file } = await makesKey(her);
  const ring = command("ring", "add", "members.ring", file, "-o", fresh()).file;
  const description = read("open.toml")
    .toString()
    .replace(/"([\w.]+\.ring)"/g, (_, name) => JSON.stringify(name === "members.ring" ? ring : path(name)));
  const election = fresh("board.election");
  command("election", "create", saved(description), "-o", election);
  const { ballot, receipt } = await votes(her, election, secret);

  // The command makes the same receipt only from the same answers.
  const answers = { board: "#3>#1>#2", fee: "Yes", works: "#2,#3", day: "Saturday=Monday" };
  const twin = commandVotes(election, saved(plainCopy(secret)), answers);
  assert.ok(read(receipt).includes(twin.receipt));
  const others = [key("members", 1), key("patrons", 1)].map(
    (voter) => commandVotes(election, voter, { board: "#1>#3", fee: "No", day: "#3" }).file,
  );
  const box = command("election", "close", "--early", "-e", election, ballot, ...others, "-o", fresh("board.box"));
  const html = fresh();
  const count = commandCounts(election, box.file, [], "--html", html);
  assert.deepEqual([count.counted, count.questions[1].totals], [3, { Yes: 1, No: 3 }]);

  await opens(her, "Does my ballot count?", election, box);
  await her.pick("A receipt");
  await her.choose("Your receipt", receipt);
  await her.audits("receipt-2", "Add the box");
  await her.press("Check");
  await her.audits("receipt-3", "If you made a later ballot");

  await opens(her, "Count an election", election, box);
  await her.pick("A candidate has withdrawn");
  await her.audits("count-2", "as if they had not stood");
  await her.press("Count");
  await her.pick("The full working");
  await her.audits("count-3", "3 ballots counted, out of 35 voters");
  const winners = await her.step
    .locator(".winners")
    .evaluateAll((all) => all.map((each) => [...each.querySelectorAll("bdi")].map((name) => name.textContent)));
  assert.deepEqual(
    winners,
    count.questions.map((question) => question.winners).filter(({ length }) => length > 0),
  );
  assert.deepEqual(read(await her.save("Save the report, with charts")), read(html));
});

pageTest("she signs a message, and opens one that is pasted in", DESKTOP, async (her) => {
  await her.open("Sign");
  await her.choose("The ring", "members.ring");
  await her.audits("sign-1", "Open your group’s ring");
  await her.press("Continue");
  await her.unlock(key("members", 7));
  await her.fill("Your message", "The accounts for March\ndo not add up.");
  await her.activate(her.step.getByRole("radio", { name: "Only on one topic" }));
  await her.fill("The topic", "accounts ");
  await her.audits("sign-3", "You hide among 24 members");
  await her.press("Sign");
  await her.audits("sign-4", "on the topic “accounts”");
  const mine = await her.copy("Copy the signed message");
  const opened = command("open", "-r", "members.ring", "--scope", "accounts", saved(mine));
  assert.equal(opened.text, "The accounts for March\ndo not add up.");

  const reply = command(
    "sign",
    "--attach",
    "-k",
    key("members", 7),
    "-r",
    "members.ring",
    "--scope",
    "accounts",
    saved("Nor do <b>April’s</b>.\u202e"),
  );
  await her.open("Verify");
  await her.choose("The ring", "members.ring");
  await her.fill("The ring’s digest (recommended)", opened.ring);
  await her.press("Continue");
  await her.fill("The signed message", `Dear all,\n${read(reply.signature)}`.replaceAll(/^/gm, "> "));
  await her.audits("verify-2", "What did you get?");
  await her.press("Verify");
  await her.pick("Is it the same signer?");
  assert.equal(await her.step.getByText(opened.link_tag).count(), 0);
  const another = command(
    "sign",
    "-k",
    key("members", 8),
    "-r",
    "members.ring",
    "--scope",
    "accounts",
    "--format",
    "armor",
    saved("a"),
  );
  const elsewhere = command("sign", "--attach", "-k", key("members", 7), "-r", "members.ring", saved("a"));
  for (const [other, answer] of [
    [read(another.signature).toString(), "Another signer"],
    [read(elsewhere.signature).toString(), "They cannot be compared"],
    [mine, "One key made both"],
  ]) {
    await her.fill("The other signed message or signature", other);
    await her.press("Compare");
    await her.sees(answer);
  }
  await her.pick("Who is in this ring");
  await her.audits("verify-3", "Nor do <b>April’s</b>.\\u{202e}");
  const verifiesFor = async (topic) => {
    await her.press("Verify another");
    assert.equal(await her.field("The signed message").inputValue(), "");
    await her.fill("The signed message", mine);
    await her.pick("It must be for a certain topic");
    await her.fill("The topic", topic);
    await her.press("Verify");
  };
  await verifiesFor("accounts");
  await her.pick("Is it the same signer?");
  await her.sees(opened.link_tag);
  await verifiesFor("Accounts");
  await her.audits("verify-invalid", "It was not made for the topic");
  await her.open("What this page can");
  await her.activate(her.page.getByText("Licences", { exact: true }));
  await her.audits("about", "Redistribution and use in source and binary forms");
});

function plainCopy(secret) {
  const copy = saved(read(secret));
  command("key", "passphrase", copy, "--passphrase-file", saved(PASSPHRASE), "--remove");
  return read(copy);
}

for (const scheme of ["compact", "mldsa", "clsag"]) {
  pageTest(`files are signed and verified with ${scheme}`, DESKTOP, async (her) => {
    const [ring, file] = [`${scheme}.ring`, saved(Buffer.alloc(9 << 20, scheme), "report.pdf")];
    await her.open("Sign");
    await her.choose("The ring", ring);
    await her.press("Continue");
    await her.unlock(key(scheme, 1));
    await her.pick("A file");
    await her.choose("The file", file);
    await her.press("Sign");
    assert.equal(
      command("verify", "-r", ring, "--link-by", "ring", file, "-s", await her.save("Save the signature")).valid,
      true,
    );

    await her.open("Verify");
    await her.choose("The ring", ring);
    await her.press("Continue");
    await her.pick("A file and its signature");
    const { signature } = command("sign", "-k", key(scheme, 2), "-r", ring, file);
    for (const [given, answer] of [
      [file, "Valid: one of this ring’s 3 members"],
      [saved("another"), "It does not match this content"],
    ]) {
      await her.choose("The file", given);
      await her.choose("Its signature", signature);
      await her.press("Verify");
      await her.sees(answer);
      await her.press("Verify another");
    }
  });
}
