// Mistakes, hostile texts, the keyboard, and what the page must never do.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, statSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { command, commandVotes, digestOf, fresh, key, read, saved } from "../../bindings/js/test/command.js";
import { DESKTOP, pageTests, PHONE } from "./chromium.js";
import { PAGE } from "./visitor.js";

const pageTest = pageTests();

test("the page is under 4.5 MB", () => assert.ok(statSync(new URL(PAGE)).size < 4.5e6));

pageTest("each mistake on the way to a ballot says what to do", PHONE, async (her) => {
  const refuses = async (button, words) => {
    await her.press(button);
    await her.step.getByRole("alert").getByText(words).waitFor();
  };
  await her.open("Vote");
  await refuses("Continue", "Choose the election’s file first");
  await her.choose("The election", "members.ring");
  await refuses("Continue", "That is not an election");
  await her.choose("The election", saved(read("board.election").subarray(0, 5000)));
  await refuses("Continue", "Get it again from the organiser");
  await her.choose("The election", "board.election");
  await her.press("Continue");

  await refuses("Confirm", "Paste the announced digest first");
  await her.fill("The announced digest", "abc");
  await refuses("Confirm", "You entered 3");
  await her.fill("The announced digest", `Digest: ${digestOf("board.election").slice(0, -1)}O`);
  await refuses("Confirm", "Character 64 is “O”");
  await her.fill("The announced digest", digestOf("lunch.election"));
  await refuses("Confirm", "This is not the election that was announced");
  await her.audits("vote-wrong-digest", "do not use this file");
  await her.pick("Compare it by eye");
  await refuses("Confirm", "Compare the digest first");
  await her.activate(her.step.getByRole("checkbox"));
  await her.press("Confirm");

  for (const [file, passphrase, words] of [
    ["members/key-0001.pub", "", "not the one that ends in .pub"],
    ["frozen/lattice-1/json/encrypted.key", "", "This key has a passphrase"],
    ["frozen/lattice-1/json/encrypted.key", "a guess", "does not open this key"],
    [key("dory", 1), "", "This page cannot use that file"],
    ["openssh/rsa", "", "rsa: only an ssh-ed25519 key"],
    [key("clsag", 1), "", "not among the election’s voters"],
    [key("lattice", 1), "", "not among the election’s voters"],
  ]) {
    await her.choose("Your secret key", file);
    await her.fill("Passphrase", passphrase);
    await refuses("Unlock", words);
  }
});

pageTest("unsafe terms and a weakened key each need her consent", PHONE, async (her) => {
  await her.open("Vote");
  await her.choose("The election", "unsafe-terms/unsafe.election");
  await her.press("Continue");
  await her.fill("The announced digest", digestOf("unsafe-terms/unsafe.election"));
  await her.press("Confirm");
  await her.audits("vote-unsafe", "Decide on the election’s terms first");
  await her.sees("is no majority");
  await her.pick("I understand this, and want to vote all the same");
  await her.press("Confirm");
  await her.unlock("unsafe-terms/voter-0001.key");
  await her.press("Review my ballot");
  await her.pick("No, this is my first");
  await her.press("Sign my ballot");
  await her.sees("You have not voted until");
  for (const name of ["Save it", "Save my receipt"]) await her.save(name);

  await her.open("Sign");
  await her.choose("The ring", "bad/large-key.ring");
  await her.press("Continue");
  await her.unlock("other-tools/ml65.key");
  await her.fill("Your message", "yes");
  await her.press("Sign");
  await her.audits("sign-large-key", "Signing would weaken this key");
  await her.sees("The other member will know that it was you");
  await her.pick("Lower my key’s strength for ever, and sign");
  await her.press("Sign");
  await her.sees("Signed as one of 2 members");
});

pageTest("a key is not lost by a slip", DESKTOP, async (her) => {
  await her.open("Make a key");
  await her.fill("Your name", "ann");
  await her.fill("Passphrase", "a long enough phrase");
  await her.fill("The passphrase again", "a long enough phrose");
  await her.choose("Your group’s ring or election, if it has one", "lunch.election");
  await her.press("Make my key");
  await her.audits("key-mismatch", "The two passphrases differ");
  await her.fill("The passphrase again", "a long enough phrase");
  await her.press("Make my key");
  await her.press("I have saved it");
  await her.sees("Save your secret key first");

  const asked = her.page.waitForEvent("dialog").then(async (dialog) => (await dialog.dismiss(), dialog.message()));
  await her.follow("All tasks");
  assert.match(await asked, /not saved your secret key/);
  her.page.once("dialog", (dialog) => dialog.accept());
  await her.reload();
  const secret = await her.save("Save my secret key");
  await her.open("Make a key");
  await her.follow("Get its public half again");
  await her.unlock(secret, "a long enough phrase");
  assert.equal(command("inspect", await her.save("Save it as a file")).scheme, "compact");
});

pageTest("a key that is made for a ring has the ring's scheme", DESKTOP, async (her) => {
  await her.open("Make a key");
  await her.fill("Your name", "ann");
  for (const label of ["Passphrase", "The passphrase again"]) await her.fill(label, "a long enough phrase");
  await her.choose("Your group’s ring or election, if it has one", "mldsa.ring");
  await her.press("Make my key");
  await her.save("Save my secret key");
  await her.press("I have saved it");
  assert.equal(command("ring", "add", "mldsa.ring", await her.save("Save it as a file"), "-o", fresh()).members, 4);
});

pageTest("she replaces her ballot by keyboard alone", DESKTOP, async (her) => {
  const { keyboard } = her.page;
  async function tabTo(role, name) {
    const wanted = her.page.getByRole(role, { name }).first();
    await wanted.waitFor();
    for (let tabs = 0; !(await wanted.evaluate((element) => element.matches(":focus-visible"))); tabs++) {
      assert.ok(tabs < 60, `Tab does not reach ${name}`);
      await keyboard.press("Tab");
    }
  }
  async function keys(...all) {
    for (const each of all) await keyboard.press(each);
  }
  async function choose(name, file) {
    // The browser catches choosers only some time after it is asked to, and a key can overtake that request.
    // `tabTo` waits for the page's answers, which come after it.
    const [chooser] = await Promise.all([
      her.page.waitForEvent("filechooser"),
      tabTo("button", name).then(() => keys("Space")),
    ]);
    await chooser.setFiles(saved(read(file)));
  }
  const presses = (name) => tabTo("button", name).then(() => keys("Enter"));

  await her.page.goto(PAGE);
  await tabTo("link", /^Vote/);
  await keys("Enter");
  await choose(/^The election/, "open.election");
  await presses("Continue");
  await tabTo("textbox", "The announced digest");
  await keyboard.type(`${digestOf("open.election").toUpperCase()}\n`);
  await choose(/^Your secret key/, key("patrons", 2));
  await presses("Unlock");
  await her.sees("It counts as 2 votes");
  for (const name of ["Bo Lindqvist", "Cy Fernández-Whitaker", "Di Zhang"]) await presses(`Rank ${name}`);
  await tabTo("combobox", "Place of Di Zhang");
  await keys("ArrowUp", "ArrowUp");
  assert.equal(await her.page.locator("#announcer").textContent(), "Di Zhang is number 1.");
  await tabTo("radio", "No answer");
  await keys("ArrowUp");
  for (const name of ["Monday", "Thursday", "Thursday", "Saturday"]) await presses(`Rank ${name}`);
  await presses("Review my ballot");
  await presses("Change my answers");
  await presses("Review my ballot");
  await tabTo("radio", "No, this is my first");
  await keys("ArrowDown");
  await tabTo("spinbutton", "This ballot’s number");
  await keys("2");
  await presses("Sign my ballot");
  await her.sees(
    commandVotes("open.election", key("patrons", 2), { board: "#4>#2>#3", fee: "No", day: "Monday>Saturday" }, 2)
      .receipt,
  );
  const [download] = await Promise.all([her.page.waitForEvent("download"), presses("Save it")]);
  assert.equal(command("inspect", await download.path()).revision, 2);
});

pageTest("an election's texts stay text, and a lot settles its tie", PHONE, async (her) => {
  const ballots = [1, 2].map(
    (number) => commandVotes("lunch.election", key("compact", number), { constructor: `#${number}` }).file,
  );
  const { file: box, box: announced } = command(
    "election",
    "close",
    "--early",
    "-e",
    "lunch.election",
    ...ballots,
    "-o",
    fresh(),
  );
  const opens = async (task) => {
    await her.open(task);
    await her.choose("The election", "lunch.election");
    await her.press("Continue");
    await her.sees("<img src=x onerror=alert(1)> Lunch");
  };
  await opens("Vote");
  await her.audits("vote-open", "hides among only 3 members");
  await opens("Does my ballot count?");
  await her.pick("A receipt");
  await her.choose("The ballot box", box);
  await her.pick("Paste its code instead");
  await her.fill("The receipt’s code", "0".repeat(64));
  await her.press("Check");
  await her.sees("Paste the box’s announced digest first");
  await her.fill("The box’s digest (needed)", announced);
  await her.fill("The receipt’s code", `Receipt: ${"0".repeat(64)}\nElection digest: ${digestOf("board.election")}`);
  await her.press("Check");
  await her.sees("This receipt is for another election");
  await her.fill("The receipt’s code", `Receipt: ${"0".repeat(64)}`);
  await her.press("Check");
  await her.audits("receipt-missing", "Your ballot is not in this box");
  await opens("Count an election");
  await her.choose("The ballot box", box);
  await her.press("Count");
  await her.pick("If lots were drawn, enter the result");
  await her.audits("count-tie", "</h3><script>alert(1)</script>");
  await her.activate(her.step.getByRole("radio", { name: "<b Soup\\\\" }));
  await her.press("Count again");
  await her.sees("Winner<b Soup\\\\");
  assert.equal(await her.page.locator("main :is(img, script)").count(), 0);
});

pageTest("the policy stops requests and markup, in the page and in its worker", DESKTOP, async (her, faults) => {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const request = (name) =>
    `fetch("http://127.0.0.1:${server.address().port}/${name}", { mode: "no-cors" }).then(() => "sent", () => "refused")`;
  await her.page.goto(`file://${saved("<p>A page with no policy", "control.html")}`);
  assert.equal(await her.page.evaluate(request("control")), "sent");

  const [worker] = await Promise.all([her.page.waitForEvent("worker"), her.opensRing("Verify", "members.ring")]);
  await her.sees("24 members");
  assert.deepEqual(
    [await her.page.evaluate(request("page")), await worker.evaluate(request("worker"))],
    ["refused", "refused"],
  );
  assert.deepEqual(heard, ["/control"]);
  await assert.rejects(her.page.evaluate("document.body.innerHTML = '<b>'"), /TrustedHTML/);

  // Leaving a task ends its worker, and so drops any key.
  await Promise.all([worker.waitForEvent("close"), her.follow("All tasks")]);
  faults.length = 0;
  server.close();
});

pageTest("slow work shows its progress, and can be stopped", PHONE, async (her) => {
  await her.open("Sign");
  await her.choose("The ring", "lattice.ring");
  await her.press("Continue");
  await her.unlock(key("lattice", 1));
  await her.pick("A file");
  const endless = saved("");
  truncateSync(endless, 2 ** 38);
  await her.choose("The file", endless);
  await her.press("Sign");
  await her.page.locator("progress[value]").waitFor();
  await her.audits("sign-progress", "Signing…");
  await her.page.getByRole("button", { name: "Stop and start again" }).tap();
  await her.sees("A ring is the list");
  rmSync(endless);
});
