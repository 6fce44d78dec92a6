// What the tests and the benchmark share: the tool, the pages, and Chromium to open them from disk.
// Needs `cargo build`, and `chromium` on the PATH or named by CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "pecking-"));
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
export const SIDEWAYS = { viewport: { width: 740, height: 360 }, hasTouch: true };

/** Runs the tool, whatever its status. */
export const run = (args, input) =>
  spawnSync(process.env.PECKING ?? join(root, "target/debug/pecking"), args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });

export function pecking(args, input) {
  const { status, stdout, stderr } = run(Array.isArray(args) ? args : args.split(" "), input);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const sample = (name) => readFileSync(join(root, "examples", `${name}.in`), "utf8");
export const problems = () =>
  pecking("problems")
    .trim()
    .split("\n")
    .map((line) => line.split(" ")[0]);

/** The path of the playground: that in PLAYGROUND, or else one that is built now. */
export function playground() {
  const path = process.env.PLAYGROUND ?? join(folder, "playground.html");
  if (!process.env.PLAYGROUND) execFileSync(join(root, "web/build"), [path]);
  return path;
}

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((dir) => join(dir, "chromium"))
      .find(existsSync),
  args: ["--disable-gpu", "--disable-quic"],
});

export async function close() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** Uses a page, which must log nothing, fetch nothing and be no wider than its window. */
export async function withPage(path, use, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ ...LAPTOP, reducedMotion: "reduce", ...options });
  const [page, url, complaints] = [await context.newPage(), pathToFileURL(path).href, []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("request", (request) => request.url().split("#")[0] === url || complaints.push(request.url()));
  try {
    await page.goto(url + hash);
    await ready(page);
    await use(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}

/** Uses the page that `draw` writes for an input. */
export function withDrawn(problem, input, use, { name = "input.in", flags = [], ...options } = {}) {
  const [file, output] = [join(folder, name), join(folder, "page.html")];
  writeFileSync(file, input);
  pecking(["draw", problem, file, "-o", output, ...flags]);
  return withPage(output, use, options);
}

export const withGenerated = (words, use, options) =>
  withDrawn(words.split(" ")[0], pecking(`gen ${words}`), use, options);

export const ready = (page) => page.locator("#stage > *").waitFor();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const standing = (page) => texts(page, ".person:not(.gone, .aside)");
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const status = (page) => page.textContent("#status");

/** Whether all of an element is in the window, and nothing that scrolls has cut any of it off. */
export const inSight = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate(
      (element) =>
        new Promise((done) =>
          new IntersectionObserver(([entry]) => done(entry.intersectionRatio > 0.98)).observe(element),
        ),
    );

/** The labels of a picture's cells, where each has one, as its rows. */
export const seen = (page, height, width) =>
  page.evaluate(
    ([height, width]) => {
      const canvas = document.querySelector("#stage .canvas").getBBox();
      const rows = Array.from({ length: height }, () => Array(width).fill("."));
      for (const label of document.querySelectorAll("#stage .label")) {
        const [x, y] = ["x", "y"].map((name) => Number(label.getAttribute(name)));
        rows[Math.floor(((y - canvas.y) / canvas.height) * height)][
          Math.floor(((x - canvas.x) / canvas.width) * width)
        ] = label.textContent;
      }
      return rows;
    },
    [height, width],
  );

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
