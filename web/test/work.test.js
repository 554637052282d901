// No work is lost, reset or done twice, whichever way she goes.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { command, commandVotes, digestOf, fresh, key, path, read, saved } from "../../bindings/js/test/command.js";
import { DESKTOP, pageTests, PHONE } from "./chromium.js";
import { PAGE } from "./visitor.js";

const pageTest = pageTests();
const ELECTION = "open.election";

const stored = (her) => her.page.evaluate("Object.values(sessionStorage).map(atob).join()");

/** `between` runs after the first tap. The second lands in the same place, a tenth of a second later. */
async function doubleTap({ page }, control, between = () => undefined) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  await tap();
  await between();
  await page.evaluate("window.tapGap = 100");
  await tap();
  await page.evaluate("delete window.tapGap");
}

pageTest("a ballot survives every way back, and a reload", PHONE, async (her) => {
  const voter = key("members", 3);
  await her.open("Vote");
  await her.startsVoting(ELECTION, voter);
  for (const name of ["Rank Di Zhang", "Rank Ada Okafor"]) await her.press(name);
  await her.pick("No");
  await her.press("Review my ballot");
  await her.pick("Yes, replace it with this one");
  await her.fill("This ballot’s number", "3");
  const review = await her.step.innerText();
  const isAsBefore = async () => {
    await her.sees("Sign my ballot");
    assert.equal(await her.step.innerText(), review);
    assert.equal(await her.field("This ballot’s number").inputValue(), "3");
  };

  await her.press("Change my answers");
  await her.press("Review my ballot");
  await isAsBefore();

  await her.follow("What this page can");
  await her.sees("It has not been audited");
  await her.back();
  await isAsBefore();

  for (const words of ["Review my ballot", "It stays on this device", "How will you check it?"]) {
    await her.back();
    await her.sees(words);
  }
  await her.press("Confirm");
  await her.press("Unlock");
  await her.press("Review my ballot");
  await isAsBefore();

  assert.doesNotMatch(await stored(her), /answer|revision/);
  await her.reload();
  await her.audits("vote-reloaded", "Your unfinished work is kept");
  await her.startsVoting(ELECTION, key("members", 4));
  await her.press("Review my ballot");
  await her.sees("0 of 4 questions answered");
  await her.reload();
  await her.startsVoting(ELECTION, voter);
  await her.press("Review my ballot");
  await isAsBefore();

  await her.press("Sign my ballot");
  const { receipt } = commandVotes(ELECTION, voter, { board: "#4>#1", fee: "No" }, 3);
  await her.sees(receipt);
  her.page.once("dialog", (dialog) => dialog.accept());
  await her.reload();
  await her.startsVoting(ELECTION, voter);
  await her.sees(receipt);
  await her.save("Save my receipt");
  assert.equal(command("inspect", await her.save("Save it")).revision, 3);
  await her.audits("vote-saved", "your own email address or account would");
  assert.equal(await her.step.getByText("Send my ballot").count(), 0);
  assert.equal(await stored(her), "");
});

pageTest("a message, its linking and an unsaved signature survive too", DESKTOP, async (her) => {
  const starts = async () => {
    await her.choose("The ring", "members.ring");
    await her.press("Continue");
    await her.unlock(key("members", 1));
  };
  await her.open("Sign");
  await starts();
  await her.fill("Your message", "The gate was left open.");
  await her.pick("No");
  await her.press("Go back to: Open your group’s ring");
  await her.press("Continue");
  await her.press("Unlock");
  await her.press("Sign");
  await her.sees("Nothing else");
  // The draft is written a moment later, and the signature makes it longer than one padded piece.
  await her.waitsUntil("Object.values(sessionStorage).join().length > 30_000");
  assert.doesNotMatch(await stored(her), /gate/);
  her.page.once("dialog", (dialog) => dialog.accept());
  await her.reload();
  await starts();
  await her.audits("sign-unsaved", "You have not saved your last signature");
  assert.equal(await her.field("Your message").inputValue(), "The gate was left open.");
  const opened = command("open", "-r", "members.ring", await her.save("Save it as a file"));
  assert.deepEqual([opened.text, opened.link_by], ["The gate was left open.", "none"]);
});

pageTest("one gesture acts once, and rows stay where they are", DESKTOP, async (her) => {
  const button = (name) => her.step.getByRole("button", { name, exact: true });
  const rows = () =>
    her.step
      .locator(".ranking li")
      .evaluateAll((all) => all.map((row) => [row.offsetTop, row.querySelector("bdi").textContent]));
  await her.open("Vote");
  await her.startsVoting(ELECTION, key("members", 5));
  await her.sees("Review my ballot");
  const before = await rows();
  await doubleTap(her, button("Rank Bo Lindqvist"));
  await doubleTap(her, her.step.getByText("Beehives"));
  for (const name of ["Rank Monday", "Rank Thursday", "Rank Saturday"]) await her.press(name);
  await her.field("Place of Thursday").selectOption("= 1");
  // Past the two that are equal, and back.
  for (const place of ["1", "2"]) await her.field("Place of Saturday").selectOption(place);
  assert.deepEqual(await rows(), before);
  await her.press("Review my ballot");
  await her.pick("No, this is my first");
  await her.page.keyboard.press("Enter");
  await her.press("Change my answers");

  // The second tap of two lands on whatever has come to lie there.
  await doubleTap(her, button("Review my ballot"), () =>
    button("Sign my ballot").evaluate(
      ({ style }) => void Object.assign(style, { position: "fixed", inset: 0, zIndex: 1 }),
    ),
  );
  assert.equal(await her.page.locator(".busy").count(), 0);
  assert.match(
    await her.step.innerText(),
    /Bo Lindqvist[^]*Beehives[^]*Monday = Thursday\s+Saturday[^]*Sign my ballot/,
  );
});

pageTest("two lots are both kept, and each says what it decided", DESKTOP, async (her) => {
  const ballots = [1, 2, 3].map(
    (number) =>
      commandVotes(ELECTION, key("members", number), { board: `#${number}`, fee: ["Yes", "No", ""][number - 1] }).file,
  );
  const box = command("election", "close", "--early", "-e", ELECTION, ...ballots, "-o", fresh()).file;
  await her.open("Count an election");
  await her.choose("The election", ELECTION);
  await her.press("Continue");
  await her.choose("The ballot box", box);
  await her.press("Count");
  await her.sees("3 ballots counted");
  assert.match(await her.step.locator(".notice").first().innerText(), /^Not checked: .* election and ballot box/);
  assert.equal(await her.step.locator(".notice.good").count(), 0);

  const [board, fee] = [0, 1].map((at) => her.step.locator("section").nth(at));
  for (const [section, name] of [
    [board, "Bo Lindqvist"],
    [fee, "No"],
  ]) {
    await her.activate(section.locator("summary"));
    await her.activate(section.getByRole("radio", { name }));
  }
  await her.page.evaluate(
    "[...document.querySelectorAll('section form')].slice(0, 2).forEach((form) => form.requestSubmit())",
  );
  await her.sees("Bo Lindqvist was drawn by lot to be excluded");
  await her.activate(fee.getByRole("button", { name: "Count again" }));
  await her.audits("count-lots", "No was drawn by lot to win");
  await her.sees("Bo Lindqvist was drawn by lot to be excluded");
});

pageTest("the voters' file is the page and one line, and goes to her mail program", PHONE, async (her) => {
  await her.open("Make one file for voters");
  await her.choose("The election", "board.election");
  await her.press("Continue");
  await her.fill("Where ballots go", "</script>vote@example.org");
  await her.audits("copy-2", "Voters see it when");
  await her.press("Make the file");
  await her.audits("copy-3", "Announce it apart from the file");
  const copy = await her.save("Save the voters’ file");
  const hash = (text) => createHash("sha256").update(text).digest("hex");
  const line = /^<script type="text\/plain" id="election">[A-Za-z0-9+/=.]*<\/script>\n/m;
  assert.equal(hash(read(copy).toString().replace(line, "")), hash(read(new URL(PAGE).pathname)));

  await her.visit(pathToFileURL(copy).href);
  await her.page.evaluate(`Object.assign(navigator, {
    canShare: () => true,
    share: async ({ files: [file] }) => void (window.shared = await file.text()),
  }) && 0`);
  await her.fill("The announced digest", `Election digest: ${digestOf("board.election")}.`);
  await her.audits("copy-vote", "Confirm that it is the right one");
  await her.press("Confirm");
  await her.unlock(key("members", 6));
  await her.press("Review my ballot");
  await her.press("Sign my ballot");
  await her.press("Send my ballot");
  await her.sees("It must reach </script>vote@example.org");
  const ballot = saved(await her.page.evaluate("window.shared"), "ballot.txt");
  assert.equal(command("election", "close", "--early", "-e", path("board.election"), ballot, "-o", fresh()).ballots, 1);
});
