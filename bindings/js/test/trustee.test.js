import assert from "node:assert/strict";
import { test } from "node:test";
import { Election, generateTrusteeKey, inspectTrusteeKey, SecretKey } from "ringseal";
import {
  AFTER_CLOSING,
  CLOSES,
  command,
  commandActs,
  commandCounts,
  fresh,
  key,
  path,
  read,
  saved,
} from "./command.js";

const PASSPHRASE = "sésame";
const quiet = { onWarning() {} };
const voter = (number) => SecretKey.fromBytes(read(key("members", number)));

function created() {
  const made = ["ann", "ben", "cat"].map((name) =>
    generateTrusteeKey({ name, title: "AGM", closes: CLOSES, passphrase: name === "cat" ? PASSPHRASE : undefined }),
  );
  const [file, keys] = [fresh(), made.map(({ publicFile }) => saved(publicFile))];
  const description = read("agm.toml").toString().replace("members.ring", path("members.ring"));
  command(
    "election",
    "create",
    saved(`trustees = { keys = ${JSON.stringify(keys)}, threshold = 2 }\n${description}`),
    "-o",
    file,
  );
  const election = Election.fromBytes(read(file));
  assert.deepEqual(
    election.trustees.map(({ fingerprint }) => fingerprint),
    made.map(({ fingerprint }) => fingerprint),
  );
  return { file, election, keys: { ann: made[0].file, cat: made[2].file } };
}

test("two of three trustees finish a secret election, to the command's bytes", async ({ mock }) => {
  const { file, election, keys } = created();
  const electionDigest = election.digest;
  assert.deepEqual([election.closes, election.members, election.quorum, election.shuffled], [CLOSES, 30, 3, true]);
  assert.deepEqual(election.roll(), command("election", "show", file, "--voters").roll);

  let now = Date.parse(CLOSES) - 60_000;
  mock.method(Date, "now", () => now++);
  const vote = (number, bylaw, ideas = "") =>
    election.vote(voter(number), { bylaw, chair: "Gus>Hal", ideas }, { electionDigest });
  const ballots = [vote(1, "Against"), vote(1, "For", "=1+1"), vote(2, "For"), vote(3, "Against")];
  const close = (some) =>
    election.close(
      some.map(({ receipt, file }) => [receipt, file]),
      { early: true },
    );
  const closed = close(ballots);
  assert.deepEqual(closed.next, { step: "shuffle", trustee: "ann" });

  const as = (name, { boxDigest }) => ({
    ...{ electionDigest, boxDigest, earlierDigests: [closed.boxDigest] },
    passphrase: name === "cat" ? PASSPHRASE : undefined,
    saveKey: async (updated) => (keys[name] = await updated),
  });
  await assert.rejects(election.shuffle(keys.ann, closed.file, as("ann", closed)), { code: "not-closed" });
  await assert.rejects(election.shuffle(keys.ann, closed.file, { ...as("ann", closed), now: AFTER_CLOSING }), {
    code: "usage",
  });
  now = AFTER_CLOSING;
  assert.throws(() => vote(4, "For"), { code: "closed" });

  const full = new Error("the disk is full");
  await assert.rejects(
    election.shuffle(keys.ann, closed.file, { ...as("ann", closed), saveKey: () => Promise.reject(full) }),
    full,
  );
  await assert.rejects(
    election.shuffle(keys.ann, closed.file, { ...as("ann", closed), saveKey: undefined }),
    TypeError,
  );
  const theirs = commandActs(["shuffle"], saved(keys.ann), file, saved(closed.file));
  let box = await election.shuffle(keys.ann, closed.file, as("ann", closed));
  assert.deepEqual(box.file, new Uint8Array(read(theirs)));
  assert.deepEqual(inspectTrusteeKey(keys.ann).boxes, [closed.boxDigest, box.boxDigest]);
  const other = close(ballots.slice(2));
  await assert.rejects(election.shuffle(keys.ann, other.file, { ...as("ann", other), earlierDigests: [] }), {
    code: "released-key",
  });
  assert.equal(election.follow(box.file, voter(1), { boxDigest: box.boxDigest }).standing, "stands");

  for (const name of ["ann", "cat", "cat", "ann"])
    box = await election.skip("ben", keys[name], box.file, as(name, box));
  const locked = { ...as("cat", box), passphrase: undefined };
  await assert.rejects(election.shuffle(keys.cat, box.file, locked), { code: "passphrase" });
  box = await election.shuffle(keys.cat, box.file, as("cat", box));
  const { boxDigest } = box;
  const checked = election.checkBox(box.file, { boxDigest, trusteeKey: keys.ann });
  assert.deepEqual([checked.duty, checked.turnout], ["release", [{ ring: 1, members: 24, ballots: 3, left: 3 }]]);
  assert.throws(() => election.checkBox(box.file, { boxDigest, earlierDigests: [other.boxDigest] }), {
    code: "box-digest",
  });
  const followed = election.follow(box.file, voter(1), { boxDigest });
  assert.deepEqual([followed.standing, followed.made, followed.complaint], ["counts", ballots[1].made, null]);
  assert.equal(election.follow(box.file, voter(4), { boxDigest }).standing, "missing");

  await assert.rejects(election.release(keys.ann, box.file, { ...as("ann", box), missing: 1 }), {
    code: "missing-papers",
  });
  const releases = [];
  for (const name of ["ann", "cat"])
    releases.push([name, (await election.release(keys[name], box.file, as(name, box))).file]);
  assert.equal(inspectTrusteeKey(keys.cat).released, boxDigest);
  assert.throws(() => election.count(box.file, { releases, boxDigest, earlierDigests: [other.boxDigest] }), {
    code: "box-digest",
  });
  const count = election.count(box.file, {
    releases,
    boxDigest,
    earlierDigests: [closed.boxDigest],
    withdrawn: [["chair", "Gus"]],
  });
  const [files, sheets] = [releases.map(([, release]) => saved(release)), fresh()];
  assert.deepEqual(
    count.report,
    commandCounts(file, saved(box.file), files, "--withdraw", "chair=Gus", "--csv", sheets),
  );
  assert.equal(count.csv.ideas, read(`${sheets}/ideas.csv`).toString());
  const [bylaw, chair, ideas] = count.report.questions;
  assert.deepEqual(
    [count.report.quorum_met, bylaw.carried, chair.winners, ideas.answers],
    [true, true, ["Hal"], ["=1+1"]],
  );
});

test("an election of version 1 is still released and counted", async () => {
  const frozen = (name) => read(`frozen-elections/1/${name}`);
  const [election, wanted] = [Election.fromBytes(frozen("sealed.election"), quiet), JSON.parse(frozen("sealed.json"))];
  const options = { electionDigest: election.digest, boxDigest: wanted.box, saveKey() {} };
  const ann = await election.release(frozen("ann.trustee.key"), frozen("sealed.box"), options);
  const { report } = election.count(frozen("sealed.box"), { releases: { ann: ann.file, cat: frozen("cat.release") } });
  assert.deepEqual(report.questions[0].totals, wanted.questions[0].totals);
});

test("a voter proves that a trustee lost her paper, which stops a release", async ({ mock }) => {
  mock.method(Date, "now", () => AFTER_CLOSING);
  const frozen = (name) => read(`frozen-elections/shuffled/${name}`);
  const [election, box] = [Election.fromBytes(frozen("election"), quiet), frozen("cheated.box")];
  const boxDigest = command("inspect", saved(box)).box;
  const { standing, lostBy, complaint } = election.follow(box, SecretKey.fromBytes(frozen("voter.key")), { boxDigest });
  assert.deepEqual([standing, lostBy, complaint], ["lost", "cat", new Uint8Array(frozen("true.complaint"))]);

  const options = { ...quiet, electionDigest: election.digest, boxDigest, missing: 1, saveKey() {} };
  const release = (more) => election.release(frozen("ann.trustee.key"), box, { ...options, ...more });
  await assert.rejects(release({ complaints: { complaint } }), { code: "true-complaint" });
  await assert.rejects(release({ missing: undefined }), { code: "missing-papers" });
  await assert.rejects(release({ boxDigest: undefined }), { code: "usage" });
  const releases = { ann: (await release()).file, cat: frozen("cheated.release") };
  const { report } = election.count(box, { ...quiet, releases, complaints: { complaint } });
  assert.deepEqual([report.lost_by, report.missing, report.quorum_met], [["cat"], 1, false]);
});
