// What goes wrong in a secret election. In the frozen cheated.box, the trustee cat has dropped the paper of voter.key.

import assert from "node:assert/strict";
import { command, commandCounts, read } from "../../bindings/js/test/command.js";
import { DESKTOP, pageTests, PHONE } from "./chromium.js";
import { checksBox, opensBox } from "./election.js";

const pageTest = pageTests();
const frozen = (name) => `frozen-elections/shuffled/${name}`;
const [ELECTION, ANN] = [frozen("election"), frozen("ann.trustee.key")];

pageTest("a lost vote gives a complaint, which stops a release and shows in the count", DESKTOP, async (her) => {
  const box = frozen("cheated.box");
  await opensBox(her, "Does my ballot count?", ELECTION, box);
  await her.choose("Your secret key", frozen("voter.key"));
  await her.press("Check");
  await her.audits("lost", "Trustee cat dropped it");
  const complaint = await her.save("Save my complaint");
  assert.deepEqual(read(complaint), read(frozen("true.complaint")));

  await checksBox(her, ELECTION, box, ANN, undefined, [complaint]);
  await her.audits("release-complaint", "A complaint proves that a trustee lost a vote");
  await her.press("Remove lost.complaint");
  await her.fill("The digest at the close", command("election", "show", box).history[0]);
  await her.press("Check the box");
  await her.pick("The time for checking is over");
  await her.press("Release the box");
  await her.audits("release-missing", "Confirm this first");
  assert.doesNotMatch(await her.step.innerText(), /Not checked/);
  await her.pick("Release it although the shuffles lost 1 vote");
  await her.press("Release the box");
  assert.equal(command("inspect", await her.save("Save my updated key")).released_box, command("inspect", box).box);
  await her.press("I have saved it");
  const releases = [await her.save("Save the release"), frozen("cheated.release")];

  await opensBox(her, "Count an election", ELECTION, box);
  await her.choose("The trustees’ releases", ...releases);
  await her.pick("Voters have sent complaints");
  await her.choose("The complaints", complaint);
  await her.press("Count");
  await her.audits("count-lost", "A complaint proves that cat lost a vote");
  for (const text of ["There is no quorum", "1 vote missing", "No winner", "Not carried"]) await her.sees(text);
  assert.equal(await her.step.locator(".notice.good, .winners bdi").count(), 0);
});

pageTest("a withdrawn candidate is counted as the command does it", PHONE, async (her) => {
  const [box, releases] = [frozen("final.box"), ["ann.release", "cat.release"].map(frozen)];
  await opensBox(her, "Count an election", ELECTION, box);
  await her.choose("The trustees’ releases", ...releases);
  await her.pick("A candidate has withdrawn");
  await her.pick("Cy");
  await her.press("Count");
  await her.sees("You entered as withdrawn: Cy");
  const [{ winners }] = commandCounts(ELECTION, box, releases, "--withdraw", "board=Cy").questions;
  assert.deepEqual(await her.step.locator(".winners bdi").allTextContents(), winners);
});

pageTest("a browser that cannot keep the key's record gives no output", DESKTOP, async (her) => {
  await checksBox(her, ELECTION, frozen("final.box"), ANN);
  await her.sees("Not checked: that this box began as the organiser’s");
  await her.pick("The time for checking is over");
  await her.page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('it is full'); })");
  await her.press("Release the box");
  await her.sees("This browser cannot keep your key’s record");
  assert.equal(await her.page.getByRole("button", { name: /^Save/ }).count(), 0);
});
