// The viewer, in the pages that `draw` writes, used as a learner would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  LAPTOP,
  PHONE,
  SIDEWAYS,
  assertAccessible,
  close,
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
  withDrawn,
  withGenerated,
} from "./browser.js";

after(close);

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
    assert.match(await status(page), /the row 3 4 5 6 7 1/);
    const shaded = await page.evaluate(() =>
      [...document.querySelectorAll(".person")].map((person) => {
        const { e: x, f: y } = person.transform.baseVal[0].matrix;
        return Number(document.querySelector(".band").isPointInStroke({ x, y }));
      }),
    );
    assert.deepEqual(shaded, [1, 0, 1, 1, 1, 1, 1]);
    await press(page, "Replay 3");
    assert.deepEqual(await standing(page), ["1", "3", "4", "5", "6", "7"]);
    await page.keyboard.press("End");
    assert.deepEqual(await standing(page), ["3"]);
    await press(page, "‹ Why 2 cannot win");
    assert.match(await status(page), /^2 cannot win/);
  }));

async function askAbout(page, question) {
  await press(page, "Ask about…");
  await press(page, question);
}

test("a loser's reason can be followed to a single duel, is true at each level, and Back goes up one", () =>
  withDrawn("musket", sample("musket"), async (page) => {
    async function why() {
      await press(page, "Why is that a proof?");
      assert.ok(await inSight(page, "#why"));
      await page.keyboard.press("Escape");
      return page.textContent("#why");
    }
    await press(page, "2 cannot win");
    assert.match(await why(), /not a circle/);
    const levels = [await status(page)];
    for (const who of [6, 5, 4]) {
      await askAbout(page, `Why ${who} cannot win it`);
      assert.doesNotMatch(await why(), /circle/);
      levels.push(await status(page));
    }
    assert.equal(levels.pop(), "4 cannot win the row 3 4: only 3 stands before 4, and 3 beats 4.");
    for (const level of levels.reverse()) {
      await page.goBack();
      assert.equal(await status(page), level);
    }
  }));

test("everyone of a loser's row can be asked about, and an arrow key chooses nobody", () =>
  withDrawn("musket", sample("musket"), async (page) => {
    await press(page, "2 cannot win");
    await press(page, "Ask about…");
    assert.deepEqual(
      (await texts(page, "#ask button")).map((text) => text.match(/\d/)[0]).join(""),
      "345671",
    );
    for (const key of ["End", "Home", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    assert.match(await status(page), /^2 cannot win/);
    await page.keyboard.press("Enter");
    assert.match(await status(page), /^5 cannot win the row 3 4 5 6 7 1/);
  }));

test("a page says which reasons it lacks, and has no tab that it cannot serve", () =>
  withGenerated("musket --seed 3 --size 100 --shape few-winners", async (page) => {
    await press(page, "100 cannot win");
    await press(page, "Ask about…");
    assert.match(await page.textContent("#ask"), /no room for all .* playground/);
    await page.keyboard.press("Escape");
    assert.deepEqual(await texts(page, "#tabs button"), ["Proof", "Method"]);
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
    assert.deepEqual((await texts(page, "#side .vertex")).sort(), ["1", "4"]);
    assert.deepEqual(await texts(page, "#stage .badge + text"), ["1", "2"]);
  }));

test("the case and the step survive Back and a reload", () =>
  withGenerated("musket --seed 1 --size 9 --cases 6", async (page) => {
    const where = async () => [
      await page.inputValue("#case"),
      await page.textContent("#headline"),
      await status(page),
    ];
    const first = await where();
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

test("a page lists the judge's orders, and names solve past 300", async () => {
  const apart = (letters) =>
    `3 ${3 * letters.length}\n${["$&", ".", "$&"].map((middle) => letters.replace(/./g, `$&${middle}$&`)).join("\n")}\n`;
  for (const input of [
    pecking("gen frame-up --seed 1 --size 30 --shape crowded"),
    apart("ABCDE"),
    apart("ABCDEF"),
  ]) {
    const orders = pecking("solve frame-up", input).trim().split("\n");
    const use = async (page) => {
      const words = await page.textContent("#in-words");
      assert.deepEqual(words.match(/[A-Z]{5,}/g), orders.slice(0, 300));
      assert.equal(words.includes("pecking solve"), orders.length > 300);
      for (const part of ["#stage svg", "#controls"]) assert.ok(await inSight(page, part), part);
      await assertAccessible(page);
    };
    for (const screen of [LAPTOP, PHONE]) await withDrawn("frame-up", input, use, screen);
  }
});

test("modern-art's proof says who can have been first, and paints the hidden colours before a lone one", async () => {
  await withDrawn("modern-art", "4\n2 2 3 0\n2 7 3 7\n2 7 7 7\n0 0 0 0\n", async (page) => {
    for (const said of [
      /^Colour 2 can /,
      /^Colour 3 cannot .* 3 is above 7/,
      /^Colour 7 cannot /,
      /^13 of the 16 colours are hidden/,
    ]) {
      assert.match(await status(page), said);
      await page.keyboard.press("n");
    }
    assert.doesNotMatch(await page.innerText("main"), /Only this order/);
  });
  await withDrawn("modern-art", "2\n3 3\n3 3\n", async (page) => {
    assert.match(await status(page), /^Colour 3 cannot have been first/);
    assert.deepEqual(await texts(page, ".chips button"), ["hidden", "3"]);
  });
});

/** The boxes that scroll within another that does. */
const nestedScrollers = (page) =>
  page.locator("main *").evaluateAll((all) => {
    const scrollers = all.filter(
      (box) => getComputedStyle(box).overflowY === "auto" && box.scrollHeight > box.clientHeight + 1,
    );
    return scrollers
      .filter((inner) => scrollers.some((outer) => outer !== inner && outer.contains(inner)))
      .map(({ className }) => className);
  });

for (const [name, screen] of Object.entries({
  laptop: LAPTOP,
  phone: PHONE,
  "phone held sideways": SIDEWAYS,
})) {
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
          assert.ok(await inSight(page, "#status"), words);
          if (screen === LAPTOP && /musket/.test(words) && key !== "End")
            assert.ok(await inSight(page, ".digits .lit"), words);
        }
        assert.deepEqual(await nestedScrollers(page), [], words);
        const { width, height } = await page.locator(".choices button").first().boundingBox();
        assert.ok(screen === LAPTOP || Math.min(width, height) >= 44, words);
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

test("on a phone, Ask about… stands whole beside the replays", () => {
  const input = pecking("gen musket --seed 3 --size 30 --shape few-winners");
  const { proofs } = JSON.parse(pecking("explain musket --json", input));
  const use = async (page) => {
    assert.equal((await texts(page, "#extras .rival")).length, 3);
    assert.ok(await inSight(page, "#extras [aria-haspopup]"));
  };
  return withDrawn("musket", input, use, {
    ...PHONE,
    hash: `#who=${proofs.find(({ rivals }) => rivals?.length > 2).who}`,
  });
});

test("on a phone, the titles above the picture are whole", () => {
  const use = async (page) => {
    const cut = (all) => all.filter((title) => title.scrollWidth > title.clientWidth).length;
    assert.deepEqual(await texts(page, "#trail > *"), [
      "‹ Why 2 cannot win",
      "Why 6 cannot win the row 3 4 5 6 7 1",
    ]);
    assert.equal(await page.locator("#trail, #trail > *").evaluateAll(cut), 0);
    assert.ok(await inSight(page, "#controls"));
  };
  return withDrawn("musket", sample("musket"), use, { ...PHONE, hash: "#who=2.6" });
});

test("the table's row numbers stay in sight at every step", () =>
  withGenerated("musket --seed 3 --size 40 --shape random", async (page) => {
    for (let step = 0; step < 39; step++) {
      for (const part of [".lit", "[role=row]:has(.lit) [role=rowheader]"])
        assert.ok(await inSight(page, `.digits ${part}`), `step ${step}: ${part}`);
      await page.keyboard.press("n");
    }
  }));

test("after a person or a case is chosen, → steps", () =>
  withGenerated("musket --seed 1 --size 9 --cases 2 --shape random", async (page) => {
    for (const choose of [
      () => page.locator(".people .wins").last().click(),
      () => page.locator(".people .wins").first().press("Enter"),
      () => page.locator("#case").press("ArrowDown"),
    ]) {
      await choose();
      for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
      assert.match(await status(page), /^Duel 2 of 8/);
    }
    assert.equal(await page.inputValue("#case"), "2");
  }));

test("each tab keeps its step until the case changes", () =>
  withDrawn("window-pains", sample("window-pains"), async (page) => {
    await press(page, "Method");
    for (const key of "nnn") await page.keyboard.press(key);
    for (const tab of ["Proof", "Method"]) await press(page, tab);
    assert.match(await status(page), /^Row 1, column 3/);
    await press(page, "Proof");
    await page.getByLabel("Case").selectOption("Case 2");
    await press(page, "Method");
    assert.equal(await page.inputValue("#step"), "0");
  }));

test("the picker, lists and the table keep their keys", () =>
  withGenerated("musket --seed 1 --size 9 --cases 2", async (page) => {
    await page.keyboard.press("n");
    for (const [control, keys] of [
      ["#case", ["ArrowUp", "Home", "b"]],
      [".people [tabindex='0']", ["ArrowUp", "ArrowDown", "Home", "End"]],
      [".digits", ["ArrowLeft", "ArrowRight", "Home", "End"]],
    ]) {
      await page.focus(control);
      for (const key of keys) {
        await page.keyboard.press(key);
        assert.match(await status(page), /^Duel 2 of 8/, `${key} in ${control}`);
      }
    }
  }));

test("only the cell of a conflict's step is red", () =>
  withDrawn("window-pains", sample("window-pains"), async (page) => {
    await page.getByLabel("Case").selectOption("Case 2");
    const areRed = (all) => all.map((mark) => getComputedStyle(mark).stroke === "rgb(194, 42, 29)");
    assert.deepEqual(await page.locator("#stage .mark").evaluateAll(areRed), [true, false]);
    await page.keyboard.press("n");
    assert.deepEqual(await page.locator("#stage .mark").evaluateAll(areRed), [false, true]);
  }));

test("a long conflict boxes only the cell of the step", () =>
  withGenerated("strange-printer --seed 2 --size 60 --shape long-cycle", async (page) => {
    assert.ok((await page.locator(".steps button").count()) > 20);
    assert.equal(await page.locator(".mark").count(), 1);
  }));

test("nearly every shape of a crowded picture has a label", () =>
  withGenerated("strange-printer --seed 1 --size 60 --shape crowded", async (page) => {
    const { view } = JSON.parse(await page.textContent("[data-case]"));
    assert.ok(new Set(await texts(page, "#stage .label")).size > 0.9 * view.shapes.length);
  }));

/** The labels that leave the picture or its box, or stand too near another on their line. */
const misreadLabels = (page) =>
  page.locator("#stage .label").evaluateAll((all) => {
    const frames = ["#stage .canvas", "#stage"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    const boxes = all.map((label) => {
      const { left, right, y, height } = label.getBoundingClientRect();
      const half = 0.36 * label.getAttribute("font-size");
      return {
        left,
        right,
        top: y + height / 2 - half,
        bottom: y + height / 2 + half,
        text: label.textContent,
      };
    });
    const isCut = (box) =>
      frames.some(
        ({ left, right, top, bottom }) =>
          box.left < left - 4 || box.right > right + 4 || box.top < top - 4 || box.bottom > bottom + 4,
      );
    const touch = (a, b) =>
      a !== b && a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom && b.top < a.bottom;
    const misread = boxes.filter((box) => isCut(box) || boxes.some((other) => touch(box, other)));
    return all.length ? misread.map(({ text }) => text) : ["none is drawn"];
  });

test("a label is whole and apart, or absent", async () => {
  for (const words of [
    "modern-art --seed 4 --size 100 --shape random",
    "strange-printer --seed 2 --size 60 --shape long-cycle",
  ]) {
    const use = async (page) => {
      await page.keyboard.press("End");
      assert.deepEqual(await misreadLabels(page), [], words);
      await press(page, "Zoom");
      assert.deepEqual(await misreadLabels(page), [], `${words}, zoomed`);
    };
    for (const screen of [LAPTOP, PHONE]) await withGenerated(words, use, { ...screen, colorScheme: "dark" });
  }
});

test("26 frames show their letters on a phone in the dark, and the other theme survives a reload", () => {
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
    await page.reload();
    assert.equal(await scheme(), "light");
  };
  return withDrawn("frame-up", input, use, {
    ...PHONE,
    viewport: { width: 390, height: 800 },
    colorScheme: "dark",
  });
});

test("a circle of 100 has few tab stops, and its odds are a press away, in one notation", () =>
  withGenerated("musket --seed 3 --size 100 --shape close", async (page) => {
    const stops = await page
      .locator("body *:visible")
      .evaluateAll((all) => all.filter((one) => one.tabIndex >= 0).length);
    assert.ok(stops > 5 && stops < 16, `${stops}`);
    assert.doesNotMatch(await page.innerText("main"), /%/);
    await press(page, "See the odds");
    assert.equal((await texts(page, ".odds span")).filter((odds) => /^[<>]?[\d.]+%$/.test(odds)).length, 100);
  }));

test("every problem's page runs to its last step, at the smallest size and a larger one", async () => {
  for (const problem of problems()) {
    for (const size of problem === "window-pains" ? [4] : /musket|frame/.test(problem) ? [3, 30] : [1, 10]) {
      await withGenerated(`${problem} --seed 2 --size ${size}`, async (page) => {
        await page.keyboard.press("End");
        assert.doesNotMatch(await page.innerHTML("main"), /undefined|NaN|\{\w+\}/);
        assert.notEqual(await status(page), "");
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
