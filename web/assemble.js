// Puts the page's code, styles, WebAssembly and licences into one file. `build` runs it in this folder.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
// Node's own zlib gives other bytes in other versions, and the page's hash must not depend on that.
import { deflateSync } from "fflate";
import { plain, vectorChanges } from "../bindings/js/dist/wasm/bytes.js";

const read = (path) => readFileSync(path, "utf8").replaceAll(/\r\n?/g, "\n");
const sha256 = (text, encoding) => createHash("sha256").update(text).digest(encoding);

/** The package's copy of the WebAssembly gives way to the page's, which is deflated. */
const compiledByThePage = {
  name: "compiled-by-the-page",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/module\.js$/ }, () => ({ path: resolve("src/worker/module.ts") })),
};

/** It is not minified, so that anyone can read what the page does. */
async function bundle(entry) {
  const options = { entryPoints: [entry], bundle: true, write: false, format: "iife", target: "es2022" };
  return `\n${(await build({ ...options, plugins: [compiledByThePage] })).outputFiles[0].text}`;
}

const [style, script, worker] = await Promise.all(
  ["src/styles/index.css", "src/main.ts", "src/worker/main.ts"].map(bundle),
);
const deflated = (bytes) => Buffer.from(deflateSync(bytes, { level: 9 })).toString("base64");

/** Many libraries carry the Apache licence, each with its own spacing, and the page has room for one. */
function licences() {
  const [mit, apache, others] = ["LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY-NOTICES"].map((name) =>
    read(`../bindings/js/dist/${name}`),
  );
  const terms = /TERMS AND CONDITIONS FOR USE.*?END OF TERMS AND CONDITIONS/gs;
  const words = (text) => text.split(/\s+/).join(" ");
  const usual = words(apache.match(terms)[0]);
  const shorter = others.replaceAll(terms, (copy) =>
    words(copy) === usual ? "[Its terms are given in full above.]" : copy,
  );
  return ["ringseal is under the MIT licence or the Apache licence, at your choice.", mit, apache, shorter].join(
    "\n\n",
  );
}

// The worker comes from a blob, so it is held to this policy too.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${sha256(script, "base64")}' 'wasm-unsafe-eval'`,
  `style-src 'sha256-${sha256(style, "base64")}'`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types worker",
];

const fill = (template, values) =>
  template.replaceAll(/\{\{(\w+)\}\}|<!-- (\w+) -->/g, (_, inline, block) => values[inline ?? block]);
const data = (id) => `<script type="text/plain" id="${id}">{{${id}}}</script>`;

// The page without the texts of its elements. With it, src/voters-copy.ts writes the page again.
const skeleton = fill(read("src/page.html"), {
  policy: policy.join("; "),
  version: JSON.parse(read("../bindings/js/package.json")).version,
  icon: `data:image/svg+xml;base64,${btoa(read("src/icon.svg"))}`,
  style: '<style id="style">{{style}}</style>',
  scripts: [
    '<script type="module" id="script">{{script}}</script>',
    ...["worker", "wasm", "vectors", "notices", "skeleton"].map(data),
  ].join("\n"),
});
const texts = {
  style,
  script,
  worker,
  wasm: deflated(plain()),
  vectors: deflated(vectorChanges()),
  notices: licences(),
  skeleton: Buffer.from(skeleton).toString("base64"),
};
for (const [id, text] of Object.entries(texts))
  if (/<\/script|<\/style|<!--|\0/i.test(text)) throw new Error(`a browser would not read the text of #${id} as it is`);
const page = fill(skeleton, texts);

mkdirSync("dist", { recursive: true });
writeFileSync("dist/ringseal.html", page);
console.log(`${sha256(page, "hex")}  web/dist/ringseal.html`);
