// The real command, in the folder that bindings/shared/fixtures.sh made. The page's tests use this too.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const folder = process.env.RINGSEAL_FIXTURES;
if (!folder) throw new Error("RINGSEAL_FIXTURES is not set: run .ci/clients");

export const path = (name) => resolve(folder, name);
export const read = (name) => readFileSync(path(name));
export const key = (ring, number) => `${ring}/key-${String(number).padStart(4, "0")}.key`;

/** A path that nothing has yet. */
export function fresh(name = "file") {
  const parent = path(`made/${randomUUID()}`);
  mkdirSync(parent, { recursive: true });
  return join(parent, name);
}

export function saved(content, name) {
  const file = fresh(name);
  writeFileSync(file, content, { mode: 0o600 });
  return file;
}

/** A key keeps a record of its votes or its release, so each test takes a copy that has none. */
export const copied = (file) => saved(read(file));

export const CLOSES = "2099-03-01T18:00:00Z";
export const AFTER_CLOSING = Date.parse("2099-03-03T00:00:00Z");

function run([program, ...words]) {
  return JSON.parse(execFileSync(program, [...words, "--json"], { cwd: folder, stdio: "pipe", encoding: "utf8" }));
}

/** Throws unless it exits with 0. */
export const command = (...words) => run([path("ringseal"), ...words]);

export const commandAfterClosing = (...words) => run(["faketime", "2099-03-03", path("ringseal"), ...words]);

export const boxDigestOf = (box) => command("election", "show", box).box;

export const digestOf = (election) => command("election", "show", election).election;

/** `answers`, and an abstention on every other question. */
export function completed({ questions }, answers = {}) {
  return questions.map(({ id }) => [id, Object.hasOwn(answers, id) ? answers[id] : ""]);
}

export function commandVotes(election, voter, answers, revision = 1) {
  const shown = command("election", "show", election);
  const given = completed(shown, answers).flatMap(([id, answer]) => ["--answer", `${id}=${answer}`]);
  const pinned = ["-e", election, "--election-digest", shown.election];
  const numbered = shown.shuffled ? [] : [`--revision=${revision}`];
  return command("vote", "-k", copied(voter), ...pinned, ...given, ...numbered, "-o", fresh("ballot"));
}

/** Gives the file that the trustee made. */
export function commandActs(step, trustee, election, box) {
  const pinned = ["-e", election, "--election-digest", digestOf(election), "--box-digest", boxDigestOf(box)];
  return commandAfterClosing("election", ...step, "-k", copied(trustee), ...pinned, box, "-o", fresh(`made.${step[0]}`))
    .file;
}

/** The three trustees shuffle, and two release. */
export function commandFinishes(election, closed) {
  let file = closed;
  for (const name of ["ann", "bo", "cy"]) file = commandActs(["shuffle"], `${name}.trustee.key`, election, file);
  const releases = ["ann", "cy"].map((name) => commandActs(["release"], `${name}.trustee.key`, election, file));
  return { file, box: boxDigestOf(file), releases };
}

export function commandCounts(election, box, releases, ...more) {
  return command("election", "count", "-e", election, box, ...releases.flatMap((file) => ["--release", file]), ...more);
}
