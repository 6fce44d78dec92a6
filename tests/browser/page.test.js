// Opens pages from disk in headless Chromium, and uses them as a learner would.
// Needs `cargo build`, and `chromium` on the PATH or named by CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const pecking = (...args) => execFileSync(process.env.PECKING ?? join(root, "target/debug/pecking"), args, { encoding: "utf8" });
const sample = (name) => readFileSync(join(root, "examples", `${name}.in`), "utf8");
const folder = mkdtempSync(join(tmpdir(), "pecking-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Draws an input and uses the page, which must log nothing, fetch nothing and fit its window. */
async function withPage(problem, input, use, { name = "input.in", ...options } = {}) {
  const [file, output] = [join(folder, name), join(folder, "page.html")];
  writeFileSync(file, input);
  pecking("draw", problem, file, "-o", output);
  const page = await browser.newPage({ viewport: { width: 1200, height: 1100 }, reducedMotion: "reduce", ...options });
  const [complaints, requests] = [[], []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(output).href);
  await use(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(complaints, []);
  assert.deepEqual(requests, [pathToFileURL(output).href]);
  await page.close();
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const standing = (page) => texts(page, ".person:visible");

/** What a viewer sees in the middle of each cell. */
const seen = (page, height, width) =>
  page.evaluate(([height, width]) => {
    const canvas = document.querySelector("#stage .canvas").getBoundingClientRect();
    const at = (row, column) =>
      document.elementFromPoint(canvas.x + (canvas.width * (column + 0.5)) / width, canvas.y + (canvas.height * (row + 0.5)) / height);
    return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => at(row, column).textContent || "."));
  }, [height, width]);

test("clicking through a winner's duels leaves only that winner", () =>
  withPage("musket", sample("musket"), async (page) => {
    assert.deepEqual(await texts(page, ".person.wins"), ["1", "3", "6"]);
    await page.getByRole("button", { name: "6, who can win" }).click();
    for (let left = 7; left > 1; left--) {
      assert.equal((await standing(page)).length, left);
      assert.equal((await texts(page, ".person.lit")).length, 2);
      await page.click("#next");
    }
    assert.deepEqual(await standing(page), ["6"]);
    assert.equal(await page.textContent("#status"), "6 is the last one standing.");
  }));

test("a loser's rivals are marked, by keyboard too", () =>
  withPage("musket", sample("musket"), async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(await standing(page), ["1"]);
    await page.keyboard.press("Home");
    await page.getByRole("button", { name: "2, who cannot win" }).press("Enter");
    assert.deepEqual(await texts(page, ".person.rival"), ["1", "3"]);
  }));

test("a row plays by itself to the end", () =>
  withPage("random-tournament", "3\n0\n10\n", async (page) => {
    await page.click("#play");
    await page.getByText("1 is the last one standing.").waitFor();
    assert.deepEqual(await standing(page), ["1"]);
  }));

test("the windows go down one by one and end as the input, and the picker leads to the conflict", () =>
  withPage("window-pains", sample("window-pains"), async (page) => {
    await page.keyboard.press("Home");
    assert.ok((await seen(page, 4, 4)).flat().every((cell) => cell === "."));
    for (let step = 0; step < 9; step++) await page.click("#next");
    assert.deepEqual((await seen(page, 4, 4)).map((row) => row.join(" ")), sample("window-pains").split("\n").slice(1, 5));
    await page.selectOption("#case", "Case 2");
    assert.equal(await page.textContent("#verdict"), "THESE WINDOWS ARE BROKEN");
    assert.deepEqual((await texts(page, "#side .node + text")).sort(), ["1", "4"]);
    assert.equal(await page.locator("#stage .mark").count(), 2);
  }));

test("frames end as the input on a phone in the dark", () => {
  const input = pecking("gen", "frame-up", "--seed", "1", "--size", "30", "--shape", "crowded");
  const use = async (page) => {
    assert.ok(await page.evaluate(() => document.documentElement.classList.contains("dark")));
    await page.keyboard.press("Home");
    await page.keyboard.press("End");
    assert.deepEqual((await seen(page, 30, 30)).map((row) => row.join("")), input.trim().split("\n").slice(1));
  };
  return withPage("frame-up", input, use, { viewport: { width: 375, height: 900 }, colorScheme: "dark" });
});

test("every problem's page runs to its last step, at the smallest and the largest size", async () => {
  for (const problem of pecking("problems").trim().split("\n").map((line) => line.split(" ")[0])) {
    const sizes = problem === "window-pains" ? [4] : /musket|frame/.test(problem) ? [3, 30] : [1, 10];
    for (const size of sizes) {
      await withPage(problem, pecking("gen", problem, "--seed", "2", "--size", `${size}`), async (page) => {
        await page.keyboard.press("End");
        assert.notEqual(await page.textContent("#status"), "");
      });
    }
  }
});

test("a file's name stays text", () => {
  const name = `<img src=x onerror="alert(1)">&amp;'.in`;
  const use = async (page) => {
    assert.equal(await page.textContent("#file"), name);
    assert.equal(await page.title(), `Musketeers: ${name}`);
  };
  return withPage("musket", sample("musket"), use, { name });
});
