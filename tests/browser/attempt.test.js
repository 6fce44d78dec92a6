// The playground's tab Try it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  PHONE,
  assertAccessible,
  close,
  inSight,
  pecking,
  press,
  sample,
  standing,
  status,
  texts,
} from "./browser.js";
import { withPlayground } from "./desk.js";

after(close);

const reason = (page) => page.textContent("#key");
const moves = (page) => texts(page, ".made button");
const person = (page, number) => page.locator(".person").nth(number - 1);

test("choosing the duels oneself wins, or is told which move lost and why", () =>
  withPlayground(async ({ page }) => {
    const {
      proofs: [{ duels }],
    } = JSON.parse(pecking("explain musket --json --who 3", sample("musket")));
    await press(page, "Try it");
    await page.getByLabel("To win").selectOption("3");
    await press(page, "6 vs 7");
    assert.equal(await status(page), "6 beats 7. 3 can still win.");
    for (const pair of ["3 vs 4", "3 vs 5", "3 vs 6", "1 vs 2"]) await press(page, pair);
    assert.equal(await status(page), "After move 4 (3 beats 6), 3 cannot win.");
    assert.match(await reason(page), /the row 1 2\. Only 1 can win that row, and 1 beats 3\./);
    assert.deepEqual((await moves(page)).slice(2), ["#3 3 beats 5", "✗ #4 3 beats 6", "#5 1 beats 2"]);
    await assertAccessible(page);
    await press(page, "#2 3 beats 4");
    await press(page, "Take back");
    assert.deepEqual(await standing(page), ["1", "2", "3", "4", "5", "6"]);

    await press(page, "Start again");
    for (const number of duels.flat()) await person(page, number).click();
    assert.match(await status(page), /3 is the last one standing/);
    await page.getByLabel("To win").selectOption("2");
    await press(page, "3 vs 4");
    assert.match(await status(page), /2 cannot win, whatever the order/);
    assert.deepEqual(await moves(page), ["#1 3 beats 4"]);
  }));

test("two people who cannot duel get a reason", () =>
  withPlayground(async ({ page }) => {
    await press(page, "Try it");
    for (const number of [3, 5]) await person(page, number).click();
    assert.match(await status(page), /^3 and 5 are not neighbours/);
    for (const number of [3, 4, 4]) await person(page, number).click();
    assert.match(await status(page), /^4 has already lost/);
  }));

test("an attempt gives no hidden answer away, and stays when that is shown", () =>
  withPlayground(async ({ page, input }) => {
    await input.fill("1\n4\n1000\n1110\n1010\n1111\n");
    await press(page, "Hide the answer");
    await press(page, "Try it");
    assert.equal(await status(page), "Choose the duels so that 1 is the last one standing.");
    await press(page, "2 vs 3");
    assert.equal(await status(page), "2 beats 3. 1 cannot win, whatever the order of the duels.");
    assert.doesNotMatch(await reason(page), /\d/);
    await press(page, "Show the answer");
    assert.deepEqual(
      [await page.getByLabel("To win").inputValue(), await moves(page)],
      ["1", ["#1 2 beats 3"]],
    );
    assert.match(await reason(page), /Only 4 can win that row/);
  }));

test("hiding the answer keeps the goal, and a move that loses it is still blamed", () =>
  withPlayground(async ({ page }) => {
    await press(page, "Try it");
    await page.getByLabel("To win").selectOption("3");
    await press(page, "Hide the answer");
    assert.equal(await status(page), "Choose the duels so that 3 is the last one standing.");
    for (const pair of ["6 vs 7", "3 vs 4", "3 vs 5", "3 vs 6"]) await press(page, pair);
    assert.equal(await status(page), "After move 4 (3 beats 6), 3 cannot win.");
  }));

test("putting down the frames oneself gives the picture, or is told which came too early", () =>
  withPlayground(async ({ page, problem }) => {
    await problem.selectOption("frame-stacking");
    await press(page, "Try it");
    for (const frame of "EAB") await press(page, frame);
    assert.equal(await status(page), "Move 2 put down frame A too early.");
    assert.match(await reason(page), /A is above D at row 7, column 5/);
    await press(page, "#1 E");
    for (const frame of "DABC") await press(page, frame);
    assert.match(await status(page), /^Every frame is down/);
  }));

test("a double click makes one move, and the keyboard keeps its place after the last", () =>
  withPlayground(async ({ page, problem }) => {
    for (const [name, all] of [
      ["musket", 6],
      ["window-pains", 9],
    ]) {
      await problem.selectOption(name);
      await press(page, "Try it");
      await page.locator(".open button").first().dblclick();
      assert.equal((await moves(page)).length, 1);
      for (let enter = 0; enter < all + 1; enter++) await page.keyboard.press("Enter");
      assert.equal((await moves(page)).length, all);
      assert.match(await page.locator(":focus").textContent(), new RegExp(`#${all} `));
    }
  }));

test("the goal is as large as the reader's picture, zooms with it, and is on a phone's first screen", () =>
  withPlayground(async ({ page, problem, input }) => {
    await problem.selectOption("window-pains");
    await press(page, "Try it");
    for (const part of [".pair", ".open button"]) assert.ok(await inSight(page, part), part);

    await problem.selectOption("strange-printer");
    await input.fill(pecking("gen strange-printer --seed 4 --size 60"));
    const measure = (name) =>
      page.locator(".pair .picture").evaluateAll((all, name) => all.map((box) => box[name]), name);
    const [small] = await measure("scrollWidth");
    await press(page, "Zoom");
    const [goal, mine] = await measure("scrollWidth");
    assert.ok(goal === mine && goal > 3 * small);
    await page
      .locator(".pair .picture")
      .first()
      .evaluate((box) => box.scrollTo(200, 0));
    await page.waitForFunction(() => document.querySelectorAll(".pair .picture")[1].scrollLeft === 200);
  }, PHONE));
