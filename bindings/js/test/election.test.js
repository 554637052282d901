import assert from "node:assert/strict";
import { test } from "node:test";
import { Election, SecretKey } from "ringseal";
import {
  command,
  commandCounts,
  commandFinishes,
  commandVotes,
  completed,
  digestOf,
  fresh,
  key,
  read,
  saved,
} from "./command.js";

const OTHER = "0".repeat(64);
const voter = (ring, number) => SecretKey.fromBytes(read(key(ring, number)));

test("a sealed election is closed and counted as the command does it", () => {
  const [file, electionDigest] = ["board.election", digestOf("board.election")];
  const election = Election.fromBytes(read(file), { digest: electionDigest });
  const shown = command("election", "show", file);
  for (const name of ["title", "scheme", "voters", "rings", "questions", "trustees", "threshold"])
    assert.deepEqual(election[name], shown[name]);
  assert.equal(election.ringOf(voter("patrons", 1)).weight, 2);

  const first = election.vote(voter("members", 1), completed(election, { fee: "No" }), { electionDigest });
  const second = election.vote(voter("members", 1), completed(election, { fee: "yes", board: "#2>Ada Okafor" }), {
    electionDigest,
  });
  const theirs = commandVotes(file, key("patrons", 1), { fee: "Yes", board: "#1" });
  const ballots = [saved(first.file), saved(second.file), theirs.file];
  const box = command("election", "close", "--early", "-e", file, ...ballots, "-o", fresh());
  const warnings = [];
  const closed = election.close([...ballots.map((name) => [name, read(name)]), ["note", "junk"]], {
    early: true,
    onWarning: (each) => warnings.push(each),
  });
  assert.deepEqual(closed, {
    file: new Uint8Array(read(box.file)),
    boxDigest: box.box,
    ballots: 3,
    leftOut: [{ file: "note", reason: "malformed" }],
    next: { step: "shuffle", trustee: "ann" },
  });
  assert.equal(warnings.length, 1);

  const standings = [first.receipt, second.receipt, theirs.receipt, OTHER].map(
    (receipt) => election.checkReceipt(closed.file, receipt, { boxDigest: box.box }).standing,
  );
  assert.deepEqual(standings, ["superseded", "stands", "stands", "missing"]);

  const [last, html] = [commandFinishes(file, box.file), fresh()];
  const [files, shuffled] = [last.releases, read(last.file)];
  const releases = files.map((name) => [name, read(name)]);
  const steps = [];
  const onProgress = (done, total) => steps.push(done / total);
  const count = election.count(shuffled, { releases, boxDigest: last.box, onProgress });
  assert.equal(steps.at(-1), 1);
  assert.deepEqual(count.report, commandCounts(file, last.file, files, "--html", html));
  assert.deepEqual(count.report.questions[1].totals, { Yes: 3, No: 0 });
  assert.equal(count.html, read(html).toString());
  assert.throws(() => election.count(shuffled, { releases: releases.slice(1) }), { code: "too-few-releases" });
  assert.throws(() => election.count(shuffled, { releases: { note: "junk" } }), {
    code: "too-few-releases",
    message: /note: /,
  });
  assert.throws(() => election.count(shuffled, { releases, boxDigest: OTHER }), { code: "box-digest" });
  assert.throws(() => election.checkReceipt(closed.file, first.receipt, { boxDigest: OTHER }), { code: "box-digest" });
  assert.throws(() => election.checkReceipt(closed.file, first.receipt, {}), { code: "usage" });
});

test("a lot settles a tie in an open election", () => {
  const codes = [];
  const election = Election.fromBytes(read("lunch.election"), { onWarning: ({ code }) => codes.push(code) });
  assert.deepEqual(codes, ["small-ring"]);
  const vote = (number) =>
    election.vote(voter("compact", number), [["constructor", `#${number}`]], {
      electionDigest: election.digest,
      revision: 1,
    }).file;
  const box = election.close({ a: vote(1), b: vote(2) }, { early: true }).file;
  assert.equal(election.count(box).report.questions[0].tied.length, 2);
  assert.deepEqual(election.count(box, { lots: [["constructor", "#2"]] }).report.questions[0].winners, ["__proto__"]);
});

test("no ballot is made for another election, a wrong answer or a stranger", () => {
  const election = Election.fromBytes(read("open.election"));
  const [member, electionDigest, blank] = [voter("members", 1), election.digest, completed(election)];
  const first = { electionDigest, revision: 1 };
  assert.throws(() => Election.fromBytes(read("open.election"), { digest: OTHER }), { code: "election-digest" });
  assert.throws(() => election.vote(member, blank, { ...first, electionDigest: OTHER }), { code: "election-digest" });
  assert.throws(() => election.vote(member, blank, { revision: 1 }), { code: "usage" });
  assert.throws(() => election.vote(member, { fee: undefined }, first), TypeError);
  for (const revision of [undefined, 0, -1, 1.5, 2 ** 32, "2"])
    assert.throws(() => election.vote(member, blank, { electionDigest, revision }), { code: "usage" });
});

test("an election with unsafe terms shows them, and takes a voter who accepts them", () => {
  const election = Election.fromBytes(read("unsafe-terms/unsafe.election"), { onWarning() {} });
  assert.match(election.unsafeTerms.join(), /no majority/);
  const options = { electionDigest: election.digest, revision: 1, acceptTerms: true };
  const ballot = election.vote(SecretKey.fromBytes(read("unsafe-terms/voter-0001.key")), completed(election), options);
  assert.equal(election.close({ mine: ballot.file }, { early: true }).ballots, 1);
});
