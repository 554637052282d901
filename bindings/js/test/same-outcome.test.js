// Each row of bad-inputs.json through the command and through this package. Python's tests read it too.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { Election, PublicKey, Ring, RingsealError, SecretKey } from "ringseal";
import { AFTER_CLOSING, boxDigestOf, command, commandAfterClosing, copied, digestOf, fresh, read } from "./command.js";

const WORDS = {
  verify: ([ring, message, signature]) => ["verify", "-r", ring, message, "-s", signature],
  open: ([ring, signed]) => ["open", "-r", ring, signed],
  sign: ([key, ring, message]) => ["sign", "-k", copied(key), "-r", ring, message, "-o", fresh()],
  build: (keys) => ["ring", "build", ...keys, "-o", fresh()],
  check: ([ring, people, ...keys]) => ["ring", "check", ring, "--people", people, ...keys],
  tally: ([ring, ...ballots]) => ["tally", "-r", ring, ...ballots],
  vote: ([election, key]) => [
    ...["vote", "-e", election, "--election-digest", digestOf(election)],
    ...["-k", copied(key), "-o", fresh()],
  ],
  close: ([election, ...ballots]) => ["election", "close", "-e", election, ...ballots, "-o", fresh()],
  shuffle: ([election, box, key]) => [
    ...["election", "shuffle", "-e", election, "--election-digest", digestOf(election)],
    ...[box, "--box-digest", boxDigestOf(box), "-k", copied(key), "-o", fresh()],
  ],
  count: ([election, box, ...releases]) => [
    ...["election", "count", "-e", election, box],
    ...releases.flatMap((release) => ["--release", release]),
  ],
};

function byCommand({ job, files, after_closing, options: { answers = {}, ...options } }) {
  const flags = Object.entries(options).map(
    ([name, value]) => `--${name.replaceAll("_", "-")}${value === true ? "" : `=${value}`}`,
  );
  const given = Object.entries(answers).map(([id, answer]) => `--answer=${id}=${answer}`);
  let said;
  try {
    said = (after_closing ? commandAfterClosing : command)(...WORDS[job](files), ...flags, ...given);
  } catch ({ stdout }) {
    said = JSON.parse(stdout.trim().split("\n").at(-1));
  }
  return { ...said, warnings: said.warnings?.map(({ warning }) => warning) };
}

const named = (files) => files.map((name) => [name, read(name)]);
const ringIn = (file) => Ring.fromBytes(read(file));
const electionIn = (file) => Election.fromBytes(read(file), { onWarning() {} });
const verdict = ({ linkTag, scope, message }) => ({
  link_tag: linkTag,
  scope,
  text: new TextDecoder().decode(message),
});

const CALLS = {
  verify: ([ring, message, signature], options) =>
    verdict(ringIn(ring).verify(read(message), read(signature), options)),
  open: ([ring, signed], options) => verdict(ringIn(ring).open(read(signed), options)),
  sign: ([key, ring, message], options) => ({
    file: SecretKey.fromBytes(read(key)).sign(ringIn(ring), read(message), options),
  }),
  build: (keys, options) => ({
    members: Ring.build(
      keys.map((key) => [basename(key, ".pub"), PublicKey.fromBytes(read(key))]),
      options,
    ).size,
  }),
  check: ([ring, people, ...keys], options) => ringIn(ring).check(named([people]), named(keys), options),
  tally: ([ring, ...ballots], options) => ringIn(ring).tally(named(ballots), options),
  vote: ([election, key], { answers, ...options }) =>
    electionIn(election).vote(SecretKey.fromBytes(read(key)), answers, {
      ...options,
      electionDigest: digestOf(election),
    }),
  close: ([election, ...ballots], options) => electionIn(election).close(named(ballots), options),
  shuffle: ([election, box, key]) =>
    electionIn(election).shuffle(read(key), read(box), {
      electionDigest: digestOf(election),
      boxDigest: boxDigestOf(box),
      saveKey() {},
    }),
  count: ([election, box, ...releases], options) =>
    electionIn(election).count(read(box), { ...options, releases: named(releases) }).report,
};

async function byPackage({ job, files, after_closing, options }, mock) {
  if (after_closing) mock.method(Date, "now", () => AFTER_CLOSING);
  const inCamelCase = Object.entries(options).map(([name, value]) => [
    name.replace(/_(.)/g, (_, first) => first.toUpperCase()),
    value,
  ]);
  const warnings = [];
  try {
    const said = await CALLS[job](files, {
      ...Object.fromEntries(inCamelCase),
      onWarning: ({ code }) => warnings.push(code),
    });
    return { ...said, warnings: warnings.length > 0 ? warnings : null };
  } catch (error) {
    if (!(error instanceof RingsealError)) throw error;
    return error.reason ? { reason: error.reason } : { error: error.code, detail: error.message };
  }
}

for (const row of JSON.parse(read("bad-inputs.json"))) {
  for (const run of [byCommand, byPackage]) {
    test(`${row.job}, ${run.name}: ${row.what}`, async ({ mock }) => {
      const [said, wanted] = [
        await run(row, mock),
        { error: null, reason: null, ...(row.outcome.error ? {} : { warnings: null }), ...row.outcome },
      ];
      const found = Object.fromEntries(Object.keys(wanted).map((field) => [field, said[field] ?? null]));
      assert.deepEqual(found, wanted, JSON.stringify(said).slice(0, 1000));
    });
  }
}
