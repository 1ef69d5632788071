// Makes pages with the real commands, and opens them in headless Chromium.
// @ts-check
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SCRATCH = mkdtempSync(join(tmpdir(), "queens-pages-"));
export const PHONE = { width: 390, height: 844 };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(async () => {
  await browser.close();
  rmSync(SCRATCH, { recursive: true });
});

/** @param {string[]} words */
export function xtask(...words) {
  execFileSync("cargo", ["xtask", ...words], { cwd: ROOT, stdio: "pipe" });
}

/**
 * @param {string} name A path inside the scratch folder.
 * @param {string} text
 */
export function write(name, text) {
  const path = join(SCRATCH, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * An error in the page's script fails the test.
 * @param {string} name A path inside the scratch folder.
 * @returns {Promise<Page>}
 */
export async function open(name, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport, offline: true });
  page.on("pageerror", assert.ifError);
  await page.goto(pathToFileURL(join(SCRATCH, name)).href);
  return page;
}

/** @param {Page} page */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  const overflow = await page.evaluate("document.documentElement.scrollWidth - innerWidth");
  assert.ok(overflow <= 0, `The page is ${overflow} px too wide.`);
}
