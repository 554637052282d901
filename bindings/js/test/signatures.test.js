import assert from "node:assert/strict";
import { dirname } from "node:path";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { escape, Hasher, PublicKey, Ring, SecretKey } from "ringseal";
import { command, fresh, key, read, saved } from "./command.js";

const SCHEMES = ["lattice", "compact", "mldsa", "clsag", "lsag"];
const scope = "board-2027";
const text = (bytes) => new TextDecoder().decode(bytes);

for (const scheme of SCHEMES) {
  test(`${scheme}: signatures go to the command and come from it`, () => {
    const [file, message] = [`${scheme}.ring`, saved("yes")];
    const [ring, signer] = [Ring.fromBytes(read(file)), SecretKey.fromBytes(read(key(scheme, 1)))];
    const ours = signer.sign(ring, "yes", { scope });
    const said = command("verify", "-r", file, "--scope", scope, message, "-s", saved(ours));
    const theirs = read(command("sign", "-k", key(scheme, 1), "-r", file, "--scope", scope, message).signature);
    const verified = { linkTag: said.link_tag, linkBy: "scope", scope, messageDigest: said.message };
    assert.deepEqual(ring.verify("yes", theirs, { scope }), verified);
    assert.equal(ring.link(ours, theirs), true);
    assert.throws(() => ring.verify("no", theirs), { name: "InvalidSignature", reason: "other-message" });
    assert.throws(() => ring.verify("yes\n", theirs), { reason: "other-message", message: /only in a final newline/ });
    assert.throws(() => ring.verify("yes", theirs, { scope: "other" }), { reason: "other-scope" });
  });

  test(`${scheme}: the frozen files open`, () => {
    const frozen = (name) => read(`frozen/${scheme}-1/${name}`);
    const { linkTag } = Ring.fromBytes(frozen("json/team.ring")).verify(
      frozen("message"),
      frozen("binary/by-ring.sig"),
    );
    assert.ok(text(frozen("link-tags")).includes(linkTag));
  });
}

test("the command takes the keys and rings that are made here", () => {
  const [ann, bo] = [SecretKey.generate(), SecretKey.generate()];
  const ring = Ring.build(
    new Map([
      ["ann", ann.publicKey()],
      ["bo", PublicKey.fromBytes(bo.publicKey().toBytes({ format: "armor" }))],
    ]),
  );
  const built = command(
    "ring",
    "build",
    saved(ann.publicKey().toBytes(), "ann.pub"),
    saved(bo.publicKey().toBytes(), "bo.pub"),
    "-o",
    fresh(),
  );
  assert.deepEqual(ring.toBytes(), new Uint8Array(read(built.file)));
  assert.deepEqual([ring.digest, ring.scheme, ring.size], [built.digest, "lattice", 2]);
  assert.deepEqual(
    ring.members().find(({ name }) => name === "bo"),
    { name: "bo", fingerprint: bo.publicKey().fingerprint },
  );
  assert.deepEqual(
    [ann, SecretKey.generate()].map((each) => ring.contains(each.publicKey())),
    [true, false],
  );

  const locked = ann.toBytes({ passphrase: "sésame" });
  const signed = command(
    "sign",
    "--attach",
    "-k",
    saved(locked),
    "--passphrase-file",
    saved("sésame"),
    "-r",
    built.file,
    saved("hello"),
  );
  assert.equal(text(ring.open(read(signed.signature)).message), "hello");
  const reply = SecretKey.fromBytes(locked, { passphrase: "se\u0301same" }).sign(ring, "hi", { attach: true });
  assert.equal(command("open", "-r", built.file, saved(`Dear all,\n${text(reply)}`)).text, "hi");
  assert.equal(ring.link(reply, bo.sign(ring, "hi")), false);
  for (const passphrase of [undefined, "wrong", ""])
    assert.throws(() => SecretKey.fromBytes(locked, { passphrase }), { code: "passphrase" });
});

test("other tools' keys sign", () => {
  const ring = Ring.build(["alice", "bob"].map((name) => [name, PublicKey.fromBytes(read(`openssh/${name}.pub`))]));
  const signature = SecretKey.fromBytes(read("openssh/alice")).sign(ring, "yes");
  assert.equal(command("verify", "-r", saved(ring.toBytes()), saved("yes"), "-s", saved(signature)).valid, true);
});

test("a message may come in chunks", () => {
  const ring = Ring.fromBytes(read("lattice.ring"));
  const chunks = [Buffer.alloc(70_000, 1), Buffer.alloc(0), Buffer.alloc(5, 2)];
  const signature = SecretKey.fromBytes(read(key("lattice", 1))).sign(ring, chunks);
  assert.equal(ring.verify(Buffer.concat(chunks), signature).linkBy, "ring");
});

test("a derived secret depends on the key and the purpose, and on nothing else", () => {
  const secret = (file, purpose) => Buffer.from(SecretKey.fromBytes(read(file)).deriveSecret(purpose)).toString("hex");
  const [first, second] = [key("lattice", 1), "openssh/alice"];
  assert.equal(new Set([secret(first, "a"), secret(first, "b"), secret(second, "a"), secret(first, "a")]).size, 3);
  assert.equal(secret(second, "a"), secret(second, "a"));
});

test("a hasher takes the place of a message", () => {
  const [ring, signer] = [Ring.fromBytes(read("lattice.ring")), SecretKey.fromBytes(read(key("lattice", 1)))];
  const hasher = new Hasher();
  for (const piece of ["y", "es"]) hasher.update(piece);
  assert.equal(ring.verify("yes", signer.sign(ring, hasher)).linkBy, "ring");
  assert.equal(ring.verify(hasher, read("bad/yes.sig")).linkBy, "ring");
  assert.throws(() => signer.sign(ring, hasher, { attach: true }), { code: "usage" });
  hasher.update("!");
  assert.throws(() => ring.verify(hasher, read("bad/yes.sig")), { reason: "other-message" });
});

test("a tally is the command's", () => {
  const ring = Ring.fromBytes(read("members.ring"));
  const sign = (voter, choice, attach) =>
    SecretKey.fromBytes(read(key("members", voter))).sign(ring, choice, { scope, attach });
  const [box, ballots] = [dirname(fresh()), {}];
  for (const [at, [voter, choice]] of [
    [1, "yes"],
    [2, "yes"],
    [3, "no"],
    [3, "yes"],
    [1, "yes"],
  ].entries()) {
    writeFileSync(`${box}/${at}`, (ballots[`${box}/${at}`] = sign(voter, choice, true)));
  }
  const report = ring.tally(ballots, { scope });
  assert.deepEqual([report.counted, report.conflicts], [2, 1]);
  assert.throws(
    () => command("tally", "-r", "members.ring", "--scope", scope, box),
    ({ stdout }) => (assert.deepEqual(report, JSON.parse(stdout)), true),
  );

  const mixed = {
    pair: { message: "no", signature: sign(4, "no") },
    bare: sign(5, "yes"),
    other: sign(6, "maybe"),
    junk: { message: "no", signature: "junk" },
  };
  const fates = (options) =>
    ring.tally(mixed, { scope, ...options }).ballots.map(({ status, reason }) => reason ?? status);
  assert.deepEqual(fates({}), ["no-message", "malformed", "no-message", "counted"]);
  assert.deepEqual(fates({ choices: ["yes", "no"] }), ["counted", "malformed", "other-message", "counted"]);
  assert.throws(() => ring.tally(mixed, {}), { code: "usage" });
});

test("escape shows what would be invisible", () => {
  assert.equal(escape("a\u202eb\n"), "a\\u{202e}b\n");
  for (const honest of ["10\u00a0km", "می\u200cروم", "👩\u200d🌾"]) assert.equal(escape(honest), honest);
});

test("certificates and OpenSSH's ML-DSA key give the command's ring", () => {
  const files = ["ml87.crt", "ml65.cer", "ssh44.pub"].map((name) => `other-tools/${name}`);
  const ring = Ring.build(files.map((file) => [file, PublicKey.fromBytes(read(file))]));
  assert.equal(ring.digest, command("ring", "build", ...files, "-o", fresh()).digest);
});
