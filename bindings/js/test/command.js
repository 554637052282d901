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

/** Throws unless it exits with 0. */
export function command(...words) {
  return JSON.parse(
    execFileSync(path("ringseal"), [...words, "--json"], { cwd: folder, stdio: "pipe", encoding: "utf8" }),
  );
}

export const digestOf = (election) => command("election", "show", election).election;

/** `answers`, and an abstention on every other question. */
export function completed({ questions }, answers = {}) {
  return questions.map(({ id }) => [id, Object.hasOwn(answers, id) ? answers[id] : ""]);
}

export function commandVotes(election, voter, answers, revision = 1) {
  const shown = command("election", "show", election);
  const given = completed(shown, answers).flatMap(([id, answer]) => ["--answer", `${id}=${answer}`]);
  const pinned = ["-e", election, "--election-digest", shown.election];
  return command(
    "vote",
    "-k",
    copied(voter),
    ...pinned,
    ...given,
    "--revision",
    String(revision),
    "-o",
    fresh("ballot"),
  );
}

export function commandReleases(election, box) {
  const pinned = ["-e", election, "--election-digest", digestOf(election), "--box-digest", command("inspect", box).box];
  return ["ann", "cy"].map(
    (name) =>
      command(
        "election",
        "release",
        "-k",
        copied(`${name}.trustee.key`),
        ...pinned,
        box,
        "-o",
        fresh(`${name}.release`),
      ).file,
  );
}

export function commandCounts(election, box, releases, ...more) {
  return command("election", "count", "-e", election, box, ...releases.flatMap((file) => ["--release", file]), ...more);
}
