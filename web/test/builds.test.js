// Which build of the WebAssembly each engine gets.

/* global window */

import assert from "node:assert/strict";
import { test } from "node:test";
import { buildForThisEngine, changed } from "../../bindings/js/dist/builds.js";
import { plain, vectorChanges } from "../../bindings/js/dist/wasm/bytes.js";
import { changes } from "../../bindings/js/glue/changes.js";
import { DESKTOP, pageTests } from "./chromium.js";
import { PAGE } from "./visitor.js";
import { inWebKit } from "./webkit.js";

const [pageTest, withVectors] = [pageTests(), changed(plain(), vectorChanges())];

function listsVectors(bytes) {
  const [features] = WebAssembly.Module.customSections(new WebAssembly.Module(bytes), "target_features");
  return Buffer.from(features).includes("simd128");
}

/** Runs in the page. */
function watchCompiling() {
  const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => ((window.compiledLength = bytes.length), compile(bytes));
}

async function compiledLength(her) {
  await her.visit(PAGE);
  await her.evaluate(watchCompiling);
  await her.follow("Sign");
  await her.choose("The ring", "lattice.ring");
  await her.press("Continue");
  await her.sees("Your secret key");
  return her.evaluate(() => window.compiledLength);
}

test("the changes give the other build, byte for byte", () => {
  const old = Buffer.from(plain().subarray(0, 100_000));
  const moved = [old.subarray(5000), Buffer.from("new"), old.subarray(7, 90), old.subarray(0, 4000)];
  for (const wanted of [old, Buffer.concat(moved), Buffer.concat([...moved, Buffer.from("end")]), Buffer.alloc(0)])
    assert.deepEqual(Buffer.from(changed(old, changes(old, wanted))), wanted);
});

test("only one build has vectors, and Node gets it", () => {
  assert.deepEqual([plain(), buildForThisEngine(plain(), vectorChanges())].map(listsVectors), [false, true]);
  assert.notEqual(plain().length, withVectors.length, "the next tests tell them apart by their lengths");
});

pageTest("Chromium gets vectors", DESKTOP, async (her) => assert.equal(await compiledLength(her), withVectors.length));

test("WebKit gets none", () => inWebKit(async (her) => assert.equal(await compiledLength(her), plain().length)));
