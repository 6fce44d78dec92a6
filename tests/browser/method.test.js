// The Method tab, in the pages that `draw` writes, stepped through and held against `explain --method`.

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
  sample,
  status,
  texts,
  withDrawn,
  withGenerated,
} from "./browser.js";

after(close);

const METHOD = { flags: ["--method"] };
const explained = (problem, input, number = 1) =>
  JSON.parse(pecking(`explain ${problem} --method --json --case ${number}`, input));
const currentLine = async (page) => (await page.textContent(".code [aria-current]")).trim();
const next = (page) => page.keyboard.press("n");
const lastStep = async (page) => Number(await page.getAttribute("#step", "max"));
const arrows = (page, kind) => texts(page, `#stage .arrow.${kind}`);

/** The row and the column, from 1, of each mark of this kind in the tables. */
const marked = (page, kind) =>
  page.locator(`.entry.${kind}`).evaluateAll((all) =>
    all.map((mark) => {
      const { x, y, width } = mark.getBBox();
      return [y, x].map((at) => Math.round(at / width) + 1);
    }),
  );

async function goToEntry(page, i, j) {
  for (const [name, value] of [
    ["i =", i],
    ["j =", j],
  ]) {
    await page.getByLabel(name).fill(`${value}`);
    await page.keyboard.press("Enter");
  }
}

for (const [problem, input, name] of [
  ["musket", sample("musket"), "meet"],
  ["random-tournament", pecking("gen random-tournament --seed 3 --size 6 --shape random"), "clears"],
]) {
  test(`${name} fills one entry a step, each from entries that are there already`, () => {
    const rows = explained(problem, input)[name];
    const count = rows.length;
    // The JSON lists a row of `meet` by distance.
    const value = (i, j) => rows[i - 1][name === "meet" ? (j - i - 1 + count) % count : j - 1];
    const use = async (page) => {
      const known = new Set();
      while (known.size < count * count) {
        await next(page);
        const [[i, j]] = await marked(page, "now");
        assert.ok((await status(page)).endsWith(`${name}[${i}][${j}] = ${value(i, j)}.`), await status(page));
        assert.match(await currentLine(page), new RegExp(`\\] = ${value(i, j)}`));
        const choices = await page.locator(".splits tbody tr").count();
        if (choices) assert.equal((await page.locator(".splits .works").count()) > 0, value(i, j) === "1");
        for (const kind of choices ? ["first", "second"] : []) {
          const [part] = await marked(page, kind);
          assert.ok(known.has(`${part}`));
          assert.equal(await page.textContent(`.splits .${kind}`), value(...part));
        }
        assert.ok(!known.has(`${[i, j]}`));
        known.add(`${[i, j]}`);
      }
      await next(page);
      const all = Array.from(rows, (_, at) => at + 1);
      assert.deepEqual(
        (await texts(page, ".matrix .line")).slice(0, count),
        all.map((i) => all.map((j) => value(i, j)).join("")),
      );
      assert.deepEqual((await texts(page, ".person.wins")).map(Number), explained(problem, input).winners);
    };
    return withDrawn(problem, input, use, METHOD);
  });
}

test("an entry is chosen by pointer or keys, says why each k fails, and is followed down and back", () => {
  const use = async (page) => {
    const { x, y, width } = await page.locator(".matrix .canvas").first().boundingBox();
    await page.mouse.click(x + (5.5 * width) / 7, y + (1.5 * width) / 7);
    const chosen = await status(page);
    assert.match(chosen, /So meet\[2\]\[6\] = 0\.$/);
    assert.deepEqual(await texts(page, ".splits tbody tr"), ["311no", "4012 beats 4", "5012 beats 5"]);
    assert.deepEqual(await marked(page, "duel"), [
      [2, 3],
      [6, 3],
    ]);
    assert.deepEqual(
      [await texts(page, ".person.lit"), await texts(page, ".person.aside")],
      [
        ["2", "6"],
        ["1", "7"],
      ],
    );

    await press(page, "5");
    assert.match(await page.textContent("#key"), /^k = 5 fails: meet\[2\]\[5\] = 0/);
    assert.deepEqual([await marked(page, "first"), await texts(page, ".person.stopped")], [[[2, 5]], ["5"]]);
    for (const goUp of [() => press(page, "‹ meet[2][6]"), () => page.goBack()]) {
      await page.getByTitle("meet[2][5]").click();
      assert.match(await status(page), /So meet\[2\]\[5\] = 0\.$/);
      await goUp();
      assert.equal(await status(page), chosen);
    }

    await page.getByRole("application").focus();
    for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
    assert.match(await status(page), /So meet\[1\]\[5\] = 1\.$/);
  };
  return withDrawn("musket", sample("musket"), use, METHOD);
});

test("an entry that is 0 for two neighbours is said with its direction", () => {
  const use = async (page) => {
    await goToEntry(page, 4, 4);
    await press(page, "5");
    assert.match(
      await page.textContent("#key"),
      /meet\[5\]\[4\] = 0\. Going forward from 5 to 4, not everyone/,
    );
    assert.match(await page.textContent(".panel .faint"), /going forward from i to j/);
    assert.doesNotMatch(await page.innerText("main"), /become neighbours/);
  };
  return withDrawn("musket", sample("musket"), use, METHOD);
});

test("on a phone, choosing k brings its pictures and its sentence into sight", () => {
  const use = async (page) => {
    await goToEntry(page, 4, 4);
    await page.locator(".aside-panel").scrollIntoViewIfNeeded();
    await press(page, "6");
    for (const part of [".person.stopped", "#key"]) assert.ok(await inSight(page, part), part);
  };
  return withDrawn("musket", sample("musket"), use, { ...METHOD, ...PHONE });
});

test("at 100 people an entry, its parts, its duel and every k are in view together", () => {
  const use = async (page) => {
    for (const [i, j] of [
      [30, 30],
      [1, 100],
      [100, 99],
      [6, 6],
      [50, 61],
    ]) {
      await goToEntry(page, i, j);
      assert.ok((await status(page)).includes(`meet[${i}][${j}] =`));
      assert.equal(await page.locator(".working .chips button").count(), (j - i + 99) % 100);
      for (const part of [
        ".entry.now",
        ".entry.first",
        ".entry.second",
        ".entry.duel",
        ".person.stopped",
        ".code",
        ".working",
        "#caption",
      ])
        assert.ok(await inSight(page, part), `${part} of ${[i, j]}`);
    }
  };
  // As wide as the viewer is in the playground on a laptop.
  const viewport = { width: 1040, height: 768 };
  return withGenerated("musket --seed 3 --size 100 --shape few-winners", use, { ...METHOD, viewport });
});

/** Runs in the page. The numbers of the table's axes that stand beside another row or column, or touch. */
function misplacedNumbers(count) {
  const table = document.querySelector(".matrix");
  const { x, y, width } = table.querySelector(".canvas").getBBox();
  return [".axis.row", ".axis:not(.row)"].flatMap((selector, axis) => {
    const labels = [...table.querySelectorAll(selector)];
    const middle = (label) => label.getAttribute("yx"[axis]) - [y, x][axis];
    const half = (label) => (axis ? label.getBBox().width / 2 : 5);
    const touch = (a, b) => a !== b && Math.abs(middle(a) - middle(b)) < half(a) + half(b);
    const isWrong = (label) =>
      Math.ceil((middle(label) / width) * count) !== Number(label.textContent) ||
      labels.some((other) => touch(label, other));
    return labels.length < 4 ? ["too few"] : labels.filter(isWrong).map((label) => label.textContent);
  });
}

test("each number of an axis stands at its own row or column, however many can win", async () => {
  const use = async (page) => {
    for (const key of ["End", "b", "b"]) {
      await page.keyboard.press(key);
      assert.deepEqual(await page.evaluate(misplacedNumbers, 40), [], key);
    }
  };
  for (const screen of [LAPTOP, PHONE])
    await withGenerated("musket --seed 3 --size 40 --shape random", use, { ...METHOD, ...screen });
});

for (const number of [1, 2]) {
  test(`screen ${number} of the sample gives its edges cell by cell, and is then sorted`, () => {
    const input = sample("window-pains");
    const { demands, placed, stuck } = explained("window-pains", input, number);
    const use = async (page) => {
      const found = new Set();
      for (let cell = 0; cell < 16; cell++) {
        await next(page);
        const [row, column] = [(cell >> 2) + 1, (cell % 4) + 1];
        assert.match(await status(page), new RegExp(`^Row ${row}, column ${column} shows`));
        const lit = await arrows(page, "found");
        assert.equal(await page.locator(".extents > div").count(), lit.length + 1);
        assert.deepEqual(
          lit.filter((edge) => !found.has(edge)),
          demands
            .filter((edge) => edge.row === row && edge.column === column)
            .map(({ below, above }) => `${below} → ${above}`),
        );
        lit.forEach((edge) => found.add(edge));
      }
      for (let turns = 0; turns <= placed.length; turns++) {
        await next(page);
        const down = placed.slice(0, turns);
        const left = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((window) => !down.includes(window));
        const degrees = left.map(
          (window) => demands.filter(({ below, above }) => above === window && left.includes(below)).length,
        );
        assert.deepEqual((await texts(page, ".vertex:not(.down) .degree + text")).map(Number), degrees);
        assert.deepEqual((await texts(page, ".tokens b")).map(Number), [
          ...left.filter((_, at) => !degrees[at]),
          ...down,
        ]);
      }
      await next(page);
      assert.deepEqual(await arrows(page, "cycle"), stuck.length ? ["1 → 4", "4 → 1"] : []);
      assert.equal(await page.locator("#stage .mark").count(), stuck.length ? 2 : 0);
      assert.match(await currentLine(page), stuck.length ? /cycle/ : /order is found/);
    };
    return withDrawn("window-pains", input, use, { ...METHOD, hash: `#case=${number}` });
  });
}

test("a sort that sticks at its first step marks the cycle", () => {
  const use = async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(
      [(await arrows(page, "cycle")).sort(), await texts(page, ".tokens")],
      [
        ["1 → 2", "2 → 1"],
        ["None", "None"],
      ],
    );
    assert.equal(await page.locator("#stage .mark").count(), 2);
  };
  return withDrawn("strange-printer", "[[1,2,1,2]]", use, METHOD);
});

test("a cell that no order explains ends the method, and is marked", () => {
  const use = async (page) => {
    await page.keyboard.press("End");
    assert.match(await status(page), /window 9 shows at row 1, column 1/);
    assert.deepEqual(
      [await page.locator(".picture .mark").count(), await texts(page, ".extents > div")],
      [1, ["9"]],
    );
  };
  return withDrawn("window-pains", sample("window-pains").replace("1 2 3 3", "9 2 3 3"), use, METHOD);
});

test("modern-art counts its hidden colours, and not a lone one", async () => {
  for (const [input, ending, line] of [
    ["4\n2 2 3 0\n2 7 3 7\n2 7 7 7\n0 0 0 0\n", /^14 colours can/, "else answer = size of ready + hidden"],
    ["2\n3 3\n3 3\n", /^3 colours can have been first, all hidden/, "answer = hidden"],
  ]) {
    const use = async (page) => {
      await page.keyboard.press("End");
      assert.match(await status(page), ending);
      assert.equal(await currentLine(page), line);
      await page.keyboard.press("b");
      assert.match(await status(page), /colours are hidden/);
    };
    await withDrawn("modern-art", input, use, METHOD);
  }
});

test("a large graph is shown around the step, and one too large gets a sentence", async () => {
  const use = async (page) => {
    for (const key of ["n", "End", "b"]) {
      await page.keyboard.press(key);
      assert.match(await page.textContent(".panel:has(.graph) h3"), /^The graph: [1-9]\d? of its \d\d nodes/);
    }
    assert.match(
      await status(page),
      new RegExp(`^Put down colour ${await page.textContent(".vertex.now .label")},`),
    );
  };
  await withGenerated("strange-printer --seed 3 --size 60 --shape random", use, METHOD);
  // Each colour lies within all before it.
  const nested = Array.from({ length: 139 }, (_, at) => Math.min(at + 1, 139 - at));
  const refused = async (page) => assert.match(await page.textContent("#stage"), /2,415 edges/);
  await withDrawn("strange-printer", JSON.stringify([nested]), refused, METHOD);
});

test("the list of a large picture ends with the shape that was just put down", () => {
  const use = async (page) => {
    for (const key of ["End", "b"]) await page.keyboard.press(key);
    assert.match(await page.locator(".tokens").last().textContent(), /^\d+ more, and then/);
    const last = await page.locator(".tokens b").last().textContent();
    assert.match(await status(page), new RegExp(`^Put down colour ${last},`));
  };
  return withGenerated("strange-printer --seed 3 --size 60 --shape crowded", use, METHOD);
});

test("40 people still have the letters i, j and k", async () => {
  const use = async (page) => assert.deepEqual(await texts(page, ".tag"), ["i", "k", "j"]);
  for (const screen of [LAPTOP, PHONE])
    await withGenerated("musket --seed 3 --size 40 --shape random", use, {
      ...METHOD,
      ...screen,
      hash: "#step=700",
    });
});

for (const [name, screen] of Object.entries({
  laptop: LAPTOP,
  phone: PHONE,
  "phone held sideways": SIDEWAYS,
})) {
  test(`on a ${name} the player and the sentence are in view at every step, and the player stays put`, async () => {
    const parts = [
      "#stage",
      "#player",
      "#status",
      ...(screen === LAPTOP ? ["#key", ".code", ".working"] : []),
    ];
    for (const problem of ["musket", "window-pains"]) {
      const use = async (page) => {
        const place = await page.locator("#next").boundingBox();
        for (let step = 0; step <= (await lastStep(page)); step++) {
          for (const part of parts) assert.ok(await inSight(page, part), `${problem}, step ${step}: ${part}`);
          assert.deepEqual(await page.locator("#next").boundingBox(), place);
          await next(page);
        }
      };
      await withDrawn(problem, sample(problem), use, { ...METHOD, ...screen });
    }
  });
}

test("every step of every problem has its sentence, at the smallest size and a larger one", async () => {
  /** Runs in the page. */
  function faultySteps() {
    const [slider, viewer, faulty] = [document.getElementById("step"), document.getElementById("viewer"), []];
    for (let step = 0; step <= slider.max; step++) {
      Object.assign(slider, { value: step }).dispatchEvent(new Event("input"));
      if (/undefined|NaN|\{\w+\}/.test(viewer.innerHTML) || !document.getElementById("status").textContent)
        faulty.push(step);
    }
    return faulty;
  }
  for (const problem of problems()) {
    for (const size of problem === "window-pains" ? [4] : /musket|frame/.test(problem) ? [3, 12] : [1, 10]) {
      const use = async (page) => {
        assert.ok((await lastStep(page)) > 0);
        assert.deepEqual(await page.evaluate(faultySteps), [], `${problem} ${size}`);
      };
      await withGenerated(`${problem} --seed 2 --size ${size}`, use, METHOD);
    }
  }
});

test("axe finds nothing serious in either theme", async () => {
  for (const [problem, step] of [
    ["musket", 44],
    ["window-pains", 19],
  ])
    for (const colorScheme of ["light", "dark"])
      await withDrawn(problem, sample(problem), assertAccessible, {
        ...METHOD,
        colorScheme,
        hash: `#step=${step}`,
      });
});
