// The viewer, in the pages that `draw` writes, used as a learner would.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  LAPTOP,
  PHONE,
  assertAccessible,
  close,
  folder,
  inSight,
  pecking,
  press,
  problems,
  ready,
  sample,
  seen,
  standing,
  status,
  texts,
  withPage,
} from "./browser.js";

after(close);

function withDrawn(problem, input, use, { name = "input.in", flags = [], ...options } = {}) {
  const [file, output] = [join(folder, name), join(folder, "page.html")];
  writeFileSync(file, input);
  pecking(["draw", problem, file, "-o", output, ...flags]);
  return withPage(output, use, options);
}

const withGenerated = (words, use, options) =>
  withDrawn(words.split(" ")[0], pecking(`gen ${words}`), use, options);
/** Where each person is in the window. */
const seats = (page) =>
  page
    .locator(".person")
    .evaluateAll((all) => all.map((one) => [one.getScreenCTM().e, one.getScreenCTM().f]));

test("stepping through a winner's duels leaves only that winner, and nobody moves", () =>
  withDrawn("musket", sample("musket"), async (page) => {
    const before = await seats(page);
    assert.deepEqual(await texts(page, ".person.wins"), ["1", "3", "6"]);
    await page.locator(".person").nth(5).click();
    for (let left = 7; left > 1; left--) {
      assert.equal((await standing(page)).length, left);
      assert.equal((await texts(page, ".person.lit")).length, 2);
      await press(page, "Step forward");
    }
    assert.deepEqual([await standing(page), await status(page)], [["6"], "6 is the last one standing."]);
    await page.getByRole("button", { name: "2 cannot win" }).click();
    assert.deepEqual(await seats(page), before);
  }));

test("a loser's row is drawn, and a rival wins it", () =>
  withDrawn("musket", sample("musket"), async (page) => {
    await page.getByRole("button", { name: "1 can win" }).focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, ".person.rival"), ["1", "3"]);
    assert.match(await status(page), /open row 3 4 5 6 7 1/);
    const shaded = await page.evaluate(() =>
      [...document.querySelectorAll(".person")].map((person) => {
        const { e: x, f: y } = person.transform.baseVal[0].matrix;
        return Number(document.querySelector(".band").isPointInStroke({ x, y }));
      }),
    );
    assert.deepEqual(shaded, [1, 0, 1, 1, 1, 1, 1]);
    await press(page, "Why does that settle it?");
    assert.ok(await inSight(page, "#why"));
    await page.keyboard.press("Escape");
    await press(page, "Replay 3");
    assert.deepEqual(await standing(page), ["1", "3", "4", "5", "6", "7"]);
    await page.keyboard.press("End");
    assert.deepEqual(await standing(page), ["3"]);
    await press(page, "‹ Why 2 cannot win");
    await page.getByLabel("Ask about the row").selectOption({ label: "Why 6 cannot win it" });
    assert.match(await status(page), /^6 cannot win the row 3 4 5 6 7 1/);
  }));

test("a row plays by itself to the end", () =>
  withDrawn("random-tournament", "3\n0\n10\n", async (page) => {
    await press(page, "Play");
    await page.getByText("1 is the last one standing.").waitFor();
    assert.deepEqual(await standing(page), ["1"]);
  }));

test("a row that wraps reads from left to right on every line", () => {
  const use = async (page) => {
    const points = await seats(page);
    assert.ok(new Set(points.map(([, y]) => y)).size > 1);
    assert.deepEqual(
      points,
      points.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]),
    );
  };
  return withGenerated("random-tournament --seed 4 --size 12 --shape close", use, PHONE);
});

test("the windows go down one by one and end as the input, and the picker leads to the conflict", () =>
  withDrawn("window-pains", sample("window-pains"), async (page) => {
    await page.keyboard.press("Home");
    assert.deepEqual(await texts(page, "#stage .label"), []);
    await press(page, "Step forward");
    assert.deepEqual(await texts(page, "#stage .label"), ["1", "1", "1", "1"]);
    await page.keyboard.press("End");
    assert.deepEqual(
      (await seen(page, 4, 4)).map((row) => row.join(" ")),
      sample("window-pains").split("\n").slice(1, 5),
    );
    await page.getByLabel("Case").selectOption("Case 2");
    assert.equal(await page.textContent("#headline"), "THESE WINDOWS ARE BROKEN");
    assert.deepEqual((await texts(page, "#side .node + text")).sort(), ["1", "4"]);
    assert.deepEqual(await texts(page, "#stage .badge + text"), ["1", "2"]);
  }));

test("the case and the step survive Back and a reload, and the keys work after the picker", () =>
  withGenerated("musket --seed 1 --size 9 --cases 6", async (page) => {
    const where = async () => [
      await page.inputValue("#case"),
      await page.textContent("#headline"),
      await status(page),
    ];
    const first = await where();
    await page.getByLabel("Case").focus();
    await page.getByLabel("Case").selectOption("Case 5");
    for (const key of ["ArrowRight", "p", "p"]) await page.keyboard.press(key);
    const fifth = await where();
    assert.deepEqual([fifth[0], fifth[2].slice(0, 11)], ["5", "Duel 3 of 8"]);
    await page.goto("about:blank");
    for (const [move, expected] of [
      ["goBack", fifth],
      ["reload", fifth],
      ["goBack", first],
      ["goForward", fifth],
    ]) {
      await page[move]();
      await ready(page);
      assert.deepEqual(await where(), expected, move);
    }
  }));

test("a page of one case says which", () =>
  withGenerated(
    "musket --seed 1 --cases 4",
    async (page) => assert.equal(await page.textContent("#cases"), "Case 3 of 4"),
    { flags: ["--case", "3"] },
  ));

test("an address that names what is not there gives the first proof", () =>
  withDrawn("musket", sample("musket"), async (page) => assert.match(await status(page), /^Duel 1 of 6/), {
    hash: "#case=9&who=8.0.x&tab=constructor&step=-1",
  }));

test("the judge's answer is on the page, until it is hidden", async () => {
  for (const [problem, input, answer] of [
    ["strange-printer", "[[1,2,1],[2,1,2],[1,2,1]]", /false/],
    ["frame-up", "3 6\nAAABBB\nA.AB.B\nAAABBB\n", /2 orders: AB and BA/],
    ["modern-art", "4\n2 2 3 0\n2 7 3 7\n2 7 7 7\n0 0 0 0\n", /14 colours/],
    ["musket", sample("musket"), /1, 3 and 6/],
  ]) {
    await withDrawn(problem, input, async (page) => {
      assert.match(await page.innerText("#bar"), answer);
      await press(page, "Hide the answer");
      await page.reload();
      assert.doesNotMatch(await page.innerText("main"), answer);
      assert.match(await page.textContent("#headline"), /\?$/);
      assert.equal(await page.locator(".wins, .mark, .choices, #player:visible").count(), 0);
      await press(page, "Show the answer");
      assert.match(await page.innerText("#bar"), answer);
    });
  }
});

test("the method has the table and the demands of explain --method", async () => {
  const working = (problem) =>
    JSON.parse(pecking(`explain ${problem} --method --json --case 1`, sample(problem)));
  await withDrawn("musket", sample("musket"), async (page) => {
    await press(page, "Method");
    assert.deepEqual(
      (await texts(page, ".method [role=row]")).slice(1),
      working("musket").meet.map((row, at) => `${at + 1}${row}`),
    );
  });
  await withDrawn("window-pains", sample("window-pains"), async (page) => {
    await press(page, "Method");
    const demands = working("window-pains").demands.map(
      ({ above, below, row, column }) => `${above}${below}row ${row}, column ${column}`,
    );
    assert.deepEqual(await texts(page, "table:has(th:text-is('above')) tbody tr"), demands);
  });
});

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name} the picture, its controls and the current step are in sight together`, async () => {
    for (const words of [
      "musket --size 40",
      "musket --size 100",
      "random-tournament --size 200",
      "strange-printer --size 60",
      "modern-art --size 30",
    ]) {
      const use = async (page) => {
        for (const key of ["Home", "n", "End", "b"]) {
          await page.keyboard.press(key);
          for (const part of ["#stage svg", "#controls"])
            assert.ok(await inSight(page, part), `${words}: ${part}`);
          if (screen === LAPTOP && /musket/.test(words) && key !== "End")
            assert.ok(await inSight(page, ".digits .lit"), words);
        }
        const stage = await page.locator("#stage").boundingBox();
        assert.ok(
          (await seats(page)).every(
            ([x, y]) => x > stage.x && x < stage.x + stage.width && y > stage.y && y < stage.y + stage.height,
          ),
        );
        await page.locator(".choices button").last().click();
        for (const part of ["#stage svg", "#controls"])
          assert.ok(await inSight(page, part), `${words}: ${part} after the list`);
      };
      await withGenerated(`${words} --seed 3 --shape random`, use, screen);
    }
  });
}

test("under zoom the marked cell and its line stay in sight, and the arrows pan", () =>
  withGenerated("strange-printer --seed 2 --size 60 --shape long-cycle", async (page) => {
    await press(page, "Zoom");
    for (const key of ["End", "b", "Home", ..."nnnnnnnnnnnn"]) {
      await page.keyboard.press(key);
      for (const part of [".mark.now", ".steps [aria-pressed=true]"])
        assert.ok(await inSight(page, part), part);
    }
    const left = () => page.locator(".zoomed").evaluate((box) => box.scrollLeft);
    const [from, step] = [await left(), await status(page)];
    await page.keyboard.press(from ? "ArrowLeft" : "ArrowRight");
    assert.notEqual(await left(), from);
    assert.equal(await status(page), step);
  }));

test("every piece of a crowded picture has a label", () =>
  withGenerated("strange-printer --seed 1 --size 60 --shape crowded", async (page) => {
    const { view } = JSON.parse(await page.textContent("[data-case]"));
    assert.ok(view.pieces.length > view.shapes.length);
    assert.deepEqual(
      (await texts(page, "#stage .label")).sort(),
      view.pieces.map(([shape]) => view.shapes[shape].label).sort(),
    );
  }));

test("26 frames show their letters on a phone in the dark", () => {
  const input = pecking("gen frame-up --seed 1 --size 30 --shape crowded");
  const use = async (page) => {
    const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    assert.deepEqual(
      (await seen(page, 30, 30)).map((row) => row.join("")),
      input.trim().split("\n").slice(1),
    );
    assert.equal(await scheme(), "dark");
    await press(page, "Light or dark");
    assert.equal(await scheme(), "light");
  };
  return withDrawn("frame-up", input, use, { ...PHONE, colorScheme: "dark" });
});

test("a circle of 100 has few tab stops, and its odds have one notation", () =>
  withGenerated("musket --seed 3 --size 100 --shape close", async (page) => {
    const stops = await page
      .locator("body *:visible")
      .evaluateAll((all) => all.filter((one) => one.tabIndex >= 0).length);
    assert.ok(stops > 5 && stops < 16, `${stops}`);
    assert.equal((await texts(page, ".odds span")).filter((odds) => /^[<>]?[\d.]+%$/.test(odds)).length, 100);
  }));

test("every problem's page runs to its last step and shows its method, at the smallest size and a larger one", async () => {
  for (const problem of problems()) {
    for (const size of problem === "window-pains" ? [4] : /musket|frame/.test(problem) ? [3, 30] : [1, 10]) {
      await withGenerated(`${problem} --seed 2 --size ${size}`, async (page) => {
        await page.keyboard.press("End");
        assert.doesNotMatch(await page.innerHTML("main"), /undefined|NaN|\{\w+\}/);
        assert.notEqual(await status(page), "");
        await press(page, "Method");
        assert.ok((await texts(page, ".method h3")).length >= 2);
      });
    }
  }
});

test("axe finds nothing serious", async () => {
  for (const problem of ["musket", "window-pains"])
    await withDrawn(problem, sample(problem), assertAccessible);
});

test("a file's name stays text", () => {
  const name = `<img src=x onerror="alert(1)">&amp;'.in`;
  const use = async (page) =>
    assert.deepEqual([await page.textContent("#file"), await page.title()], [name, `Musketeers: ${name}`]);
  return withDrawn("musket", sample("musket"), use, { name });
});
