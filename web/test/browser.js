// Opens the built page from the disk in Chromium, and holds every screen to the same standards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { fresh, path } from "../../bindings/js/test/command.js";

export const PAGE = new URL("../dist/ringseal.html", import.meta.url).href;
export const PHONE = { name: "phone", viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { name: "desktop", viewport: { width: 1200, height: 800 } };

const PATIENCE_MS = 180_000;

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

export class Visitor {
  constructor(page, device) {
    Object.assign(this, { page, device, step: page.locator("li.open") });
  }

  async open(task) {
    await this.page.goto(PAGE);
    await this.activate(this.page.getByRole("link", { name: task }).first());
  }

  activate(control) {
    return this.device.hasTouch ? control.tap() : control.click();
  }

  press(name) {
    return this.activate(this.page.getByRole("button", { name, exact: true }));
  }

  /** Ticks an option, or unfolds a part. */
  pick(text) {
    return this.activate(this.step.getByText(text, { exact: true }).filter({ visible: true }));
  }

  field(label) {
    return this.step.getByLabel(label, { exact: true });
  }

  choose(label, ...files) {
    return this.field(label).setInputFiles(files.map(path));
  }

  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    const file = fresh(download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async copy(name) {
    await this.press(name);
    await this.page.locator("#announcer").getByText("Copied").waitFor({ state: "attached" });
    return this.page.evaluate("navigator.clipboard.readText()");
  }

  sees(text) {
    return this.page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
  }

  async unlock(key, passphrase = "") {
    await this.choose("Your secret key", key);
    await this.field("Passphrase").fill(passphrase);
    await this.press("Unlock");
  }

  /** Waits for `text`, and checks the screen. SCREENSHOTS names a folder for its pictures. */
  async audits(name, text) {
    await this.sees(text);
    const folder = process.env.SCREENSHOTS;
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    // Layout differs by size and contrast by colours, so two of the four pairs show every fault.
    for (const colorScheme of folder ? ["light", "dark"] : [this.device.isMobile ? "dark" : "light"]) {
      await this.page.emulateMedia({ colorScheme });
      if (folder)
        await this.page.screenshot({
          path: join(folder, `${this.device.name}-${colorScheme}-${name}.png`),
          fullPage: true,
          caret: "initial",
        });
      const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)),
        [],
      );
    }
    assert.equal(await this.page.evaluate("document.documentElement.scrollWidth"), this.device.viewport.width, name);
  }
}

let browser;

/** Declares tests that fail on any request, error, breach of the policy or thing stored. */
export function pageTests() {
  after(async () => (await browser)?.close());
  return (title, device, run) =>
    test(`${device.name}: ${title}`, async () => {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await (await (browser ??= launch())).newContext({ ...device, permissions });
      // It only ends a hang, so no load on the machine should reach it.
      context.setDefaultTimeout(PATIENCE_MS);
      const [page, faults] = [await context.newPage(), []];
      context.on(
        "request",
        (request) =>
          /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()),
      );
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      try {
        await run(new Visitor(page, device), faults);
        assert.deepEqual(faults, []);
        const stored =
          "Promise.all([localStorage.length, sessionStorage.length, indexedDB.databases(), document.cookie])";
        assert.deepEqual(await page.evaluate(stored), [0, 0, [], ""]);
      } finally {
        await context.close();
      }
    });
}
