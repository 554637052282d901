// Opens the built page from the disk in Chromium, and holds every screen to the same standards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { fresh, path } from "../../bindings/js/test/command.js";
import { paceTaps, PATIENCE_MS, until, Visitor } from "./visitor.js";

// The screens share their parts, so each is checked in one set of colours.
export const PHONE = {
  name: "phone",
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
};
export const DESKTOP = { name: "desktop", viewport: { width: 1200, height: 800 } };

const literal = (text) => text.replace(/[.?()[\]*+^$|\\]/g, "\\$&");

/** The headless shell is Chromium without its windows, which would double the tests' work. */
export function launch() {
  const find = ["-c", "command -v chromium-headless-shell || command -v chromium"];
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", find, { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

export class InChromium extends Visitor {
  constructor(page, device) {
    super();
    Object.assign(this, { page, device, step: page.locator("li.open") });
  }

  evaluate(work, argument) {
    return this.page.evaluate(work, argument);
  }

  visit(url) {
    return this.page.goto(url);
  }

  follow(task) {
    return this.activate(this.page.getByRole("link", { name: new RegExp(`^${task}`) }).first());
  }

  back() {
    return this.page.evaluate(
      "new Promise((resolve) => (addEventListener('popstate', () => resolve()), history.back()))",
    );
  }

  reload() {
    return this.page.reload();
  }

  async activate(control) {
    await this.page.locator(".busy").waitFor({ state: "detached" });
    await (this.device.hasTouch ? control.tap() : control.click());
  }

  press(name) {
    return this.activate(this.page.getByRole("button", { name, exact: true }));
  }

  /** Ticks an option, or unfolds a part. */
  pick(text) {
    const start = new RegExp(`^${literal(text)}${text.includes(" ") ? "" : "(?![a-z ,])"}`);
    return this.activate(this.step.locator("label, summary").filter({ hasText: start, visible: true }).first());
  }

  field(label) {
    return this.step.getByLabel(new RegExp(`^${literal(label)}( \\((needed|recommended)\\))?$`));
  }

  fill(label, text) {
    return this.field(label).fill(text);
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

  /** Playwright's own wait would evaluate text as code, which the page's policy forbids. */
  waitsUntil(expression) {
    return until(
      () => this.page.evaluate(expression),
      () => `it never held that ${expression}`,
    );
  }

  /** Waits for `text`, and checks the screen at both sizes. SCREENSHOTS names a folder for its pictures. */
  async audits(name, text) {
    await this.sees(text);
    const [{ page }, folder] = [this, process.env.SCREENSHOTS];
    for (const device of [this.device === PHONE ? DESKTOP : PHONE, this.device]) {
      await page.setViewportSize(device.viewport);
      await this.waitsUntil(`document.documentElement.clientWidth === ${device.viewport.width}`);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), device.viewport.width, name);
      if (folder)
        await page.screenshot({ path: join(folder, `${device.name}-${name}.png`), fullPage: true, caret: "initial" });
    }
    if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)),
      [],
    );
  }
}

let browser;

/** Declares tests that fail on any request, error, breach of the policy or thing stored but drafts and a trustee's record. */
export function pageTests() {
  after(async () => (await browser)?.close());
  return (title, device, run) =>
    test(`${device.name}: ${title}`, async () => {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await (await (browser ??= launch())).newContext({ ...device, permissions });
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript(paceTaps);
      const [page, faults] = [await context.newPage(), []];
      context.on(
        "request",
        (request) =>
          /^(blob|data):/.test(request.url()) ||
          (request.isNavigationRequest() && request.url().startsWith("file:")) ||
          faults.push(request.url()),
      );
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      try {
        await run(new InChromium(page, device), faults);
        assert.deepEqual(faults, []);
        const stored = "Promise.all([Object.keys(localStorage), indexedDB.databases(), document.cookie])";
        const [names, ...others] = await page.evaluate(stored);
        assert.deepEqual([names.filter((name) => !name.startsWith("ringseal trustee ")), ...others], [[], [], ""]);
      } catch (error) {
        console.log(`The screen said: ${await page.evaluate("document.body.innerText")}`);
        throw error;
      } finally {
        await context.close();
      }
    });
}
