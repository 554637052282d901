// Opens the built page from the disk in WebKitGTK, through its WebDriver, on a display of its own.

/* global document, window, HTMLAnchorElement, FileReader */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { fresh, path, saved } from "../../bindings/js/test/command.js";
import { paceTaps, PAGE, until, Visitor } from "./visitor.js";

/** WebDriver's name for a reference to an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs in the page. */
function findInPage(selector, name, isWhole) {
  const matches = (text) => (isWhole ? text.replace(/ \((needed|recommended)\)$/, "") === name : text.startsWith(name));
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length > 0 && matches(each.getAttribute("aria-label") ?? each.textContent),
  );
  return document.querySelector(".busy") ? null : found;
}

/** Runs in the page. This browser would ask in a dialog where to save, which WebDriver cannot answer. */
function catchDownloads() {
  const create = URL.createObjectURL;
  let blob;
  URL.createObjectURL = (made) => create((blob = made));
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => (window.caught = { name: this.download, base64: reader.result.split(",")[1] });
    reader.readAsDataURL(blob);
  };
}

class InWebKit extends Visitor {
  constructor(ask) {
    super();
    this.ask = ask;
  }

  evaluate(work, ...args) {
    return this.ask("execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  #shown() {
    return this.evaluate(() => document.querySelector("main").innerText);
  }

  #find(selector, name, isWhole = true) {
    const describe = async () => `no ${selector} is called ${name} in: ${await this.#shown()}`;
    return until(() => this.evaluate(findInPage, selector, name, isWhole), describe);
  }

  #click(element) {
    return this.ask(`element/${element[ELEMENT]}/click`, {});
  }

  async #prepare() {
    for (const script of [catchDownloads, paceTaps]) await this.evaluate(script);
  }

  async #type(label, text) {
    const input = await this.evaluate((found) => found.control, await this.#find("li.open label", label));
    await this.ask(`element/${input[ELEMENT]}/value`, { text });
  }

  async visit(url) {
    await this.ask("url", { url: "about:blank" });
    await this.ask("url", { url });
    await this.#prepare();
  }

  async follow(task) {
    await this.#click(await this.#find("a", task, false));
  }

  async press(name) {
    await this.#click(await this.#find("button", name));
  }

  async pick(text) {
    await this.#click(await this.#find("li.open :is(label, summary)", text, false));
  }

  async fill(label, text) {
    if (text) await this.#type(label, text);
  }

  async choose(label, ...files) {
    await this.#type(label, files.map(path).join("\n"));
  }

  back() {
    return this.ask("back", {});
  }

  async reload() {
    await this.ask("refresh", {});
    await this.#prepare();
  }

  async save(name) {
    await this.evaluate(() => void (window.caught = null));
    await this.press(name);
    const caught = await until(
      () => this.evaluate(() => window.caught),
      () => `${name} saved nothing`,
    );
    return saved(Buffer.from(caught.base64, "base64"), caught.name);
  }

  sees(text) {
    return until(
      async () => (await this.#shown()).includes(text),
      async () => `${text} is not in: ${await this.#shown()}`,
    );
  }

  audits(_, text) {
    return this.sees(text);
  }
}

export async function inWebKit(run) {
  const [port, home] = [await freePort(), dirname(fresh())];
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home, NO_AT_BRIDGE: "1" };
  // With no graphics card, compositing would take most of the time.
  env.WEBKIT_DISABLE_COMPOSITING_MODE = "1";
  const words = ["--auto-servernum", "--server-args=-screen 0 1280x1024x24", "WebKitWebDriver", `--port=${port}`];
  const driver = spawn("xvfb-run", words, { env, detached: true, stdio: "ignore" });
  await once(driver, "spawn");

  async function request(method, route, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${route}: ${JSON.stringify(value)}`);
    return value;
  }

  try {
    await until(
      () => request("GET", "status").catch(() => false),
      () => "WebKitWebDriver did not start",
    );
    const { sessionId } = await request("POST", "session", { capabilities: {} });
    const her = new InWebKit((route, body) => request("POST", `session/${sessionId}/${route}`, body));
    await her.visit(PAGE);
    await run(her);
    await request("DELETE", `session/${sessionId}`);
  } finally {
    process.kill(-driver.pid);
  }
}
