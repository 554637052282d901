import assert from "node:assert/strict";
import { test } from "node:test";
import { Election, inspectTrusteeKey, PublicKey, Ring, RingsealError, SecretKey } from "ringseal";
import { completed, key, read } from "./command.js";

const ring = Ring.fromBytes(read("lattice.ring"));
const signer = SecretKey.fromBytes(read(key("lattice", 1)));
const signature = signer.sign(ring, "yes", { format: "binary" });
const election = Election.fromBytes(read("open.election"));
const ballot = election.vote(SecretKey.fromBytes(read(key("members", 1))), completed(election), {
  electionDigest: election.digest,
  revision: 1,
});
const { file: box, boxDigest } = election.close({ ballot: ballot.file }, { early: true });

/** Armour ends in a checksum of eight bytes. */
const binaryOf = (armour) => Buffer.from(armour.toString().replaceAll(/^-----.*$/gm, ""), "base64").subarray(0, -8);
const readers = {
  "public key": [signer.publicKey().toBytes({ format: "binary" }), PublicKey.fromBytes],
  "secret key": [signer.toBytes({ format: "binary" }), SecretKey.fromBytes],
  ring: [ring.toBytes(), Ring.fromBytes],
  signature: [signature, (file) => ring.verify("yes", file)],
  election: [read("board.election"), Election.fromBytes],
  "trustee's key": [binaryOf(read("ann.trustee.key")), inspectTrusteeKey],
  box: [box, (file) => election.checkReceipt(file, ballot.receipt, { boxDigest })],
};
const isRefusal = (error) => error instanceof RingsealError && error.code !== "system";

for (const [kind, [whole, open]] of Object.entries(readers)) {
  test(`a ${kind} that is cut short, damaged or of another kind is refused`, () => {
    for (const len of [0, 1, 8, 12, 20, whole.length >> 1, whole.length - 1])
      assert.throws(() => open(whole.subarray(0, len)), isRefusal);
    for (const [other, [file]] of Object.entries(readers))
      if (other !== kind) assert.throws(() => open(file), { code: "wrong-kind" });
    // Lengths and counts are near the start. A changed seed or name is still a good file.
    for (let at = 0; at < Math.min(whole.length, 120); at++) {
      try {
        open(Uint8Array.from(whole).with(at, whole[at] ^ 0xff));
      } catch (error) {
        assert.ok(isRefusal(error), error);
      }
    }
    open(whole);
  });

  test(`a ${kind} of the wrong type is a TypeError`, () => {
    for (const value of [undefined, null, 7, {}, [1, 2], new Uint16Array(4), "\ud800"])
      assert.throws(() => open(value), TypeError);
  });
}

test("a forged proof is invalid", () => {
  assert.throws(() => ring.verify("yes", signature.with(5000, signature[5000] ^ 1)), {
    name: "InvalidSignature",
    reason: "bad-proof",
  });
});

test("a slip in the options never lifts a pin", () => {
  for (const options of [{ scop: "a" }, { scope: "" }, { scope: 7 }, { scope: "\ud800" }, { linkBy: "day" }]) {
    assert.throws(() => ring.verify("yes", signature, options), { code: "usage" });
  }
  for (const options of ["a", null, new Map([["scope", "a"]]), { scope: NaN }, { scope: () => "a" }]) {
    assert.throws(() => ring.verify("yes", signature, options), TypeError);
  }
  assert.throws(() => signer.toBytes({ password: "secret" }), { code: "usage" });
  assert.throws(() => SecretKey.fromBytes(signer.toBytes(), { password: "secret" }), { code: "usage" });
  assert.throws(() => Ring.fromBytes(ring.toBytes(), { digest: "0".repeat(64) }), { code: "ring-digest" });
  assert.throws(() => Ring.fromBytes(ring.toBytes(), { digest: "" }), { code: "usage" });
});

test("what cannot be done says why", () => {
  assert.throws(() => SecretKey.generate("dory"), { code: "unsupported" });
  assert.throws(() => SecretKey.generate().sign(ring, "yes"), { code: "not-member" });
  assert.throws(() => signer.sign(ring, new Uint8Array(5 << 20), { attach: true }), { code: "limit" });
  assert.throws(() => Ring.build({ alone: signer.publicKey() }), { code: "bad-ring" });
  assert.throws(() => ring.link(signature, signer.sign(ring, "yes", { scope: "a" })), { code: "not-comparable" });
  assert.throws(() => signer.sign(signer, "yes"), TypeError);
});

test("an endless file is refused, and its source is closed", () => {
  let isClosed = false;
  function* endless() {
    try {
      for (;;) yield new Uint8Array(1 << 20).fill(32);
    } finally {
      isClosed = true;
    }
  }
  assert.throws(() => ring.verify("yes", endless()), isRefusal);
  assert.ok(isClosed);
});

test("the caller's own exception comes through, and is no verdict", () => {
  const own = new Error("the disk failed");
  function* failing() {
    yield new Uint8Array(3);
    throw own;
  }
  assert.throws(() => ring.verify(failing(), signature), own);
  assert.throws(() => ring.tally({ a: failing() }, { scope: "a" }), own);
  assert.equal(ring.verify("yes", signature).linkBy, "ring");
});

test("a freed key is refused", () => {
  const freed = SecretKey.generate();
  freed.free();
  freed.free();
  assert.throws(() => freed.publicKey(), { code: "usage" });
});
