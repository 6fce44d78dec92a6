// The playground, used as a student or a coach would. It is built first, unless PLAYGROUND names it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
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
  playground,
  press,
  problems,
  ready,
  run,
  sample,
  standing,
  status,
  texts,
  withPage,
} from "./browser.js";

after(close);
const path = playground();
const MUSKET = sample("musket");

/** Gives `use` the controls whose names are promised. */
const withPlayground = (use, options) =>
  withPage(
    path,
    (page) =>
      use({
        page,
        problem: page.getByRole("combobox", { name: "Problem" }),
        input: page.getByRole("textbox", { name: "Input" }),
        output: page.getByRole("textbox", { name: "Your output" }),
        answer: () => page.getByRole("region", { name: "Answer" }).textContent(),
        verdict: () => page.getByRole("region", { name: "Verdict" }).textContent(),
      }),
    options,
  );

const hashOf = (page) => new URL(page.url()).hash;

test("it is at most 1 MB, and opens on the answered sample", () =>
  withPlayground(async ({ problem, input, answer }) => {
    assert.ok(statSync(path).size <= 1_000_000);
    assert.deepEqual(
      await problem.locator("option").evaluateAll((all) => all.map(({ value }) => value)),
      problems(),
    );
    assert.deepEqual(
      [await problem.inputValue(), await input.inputValue(), await answer()],
      ["musket", MUSKET, "3\n1\n3\n6\n"],
    );
  }));

test("the answers are those of solve on every problem's suite", () =>
  withPlayground(async ({ page, problem, input, answer }) => {
    for (const name of problems()) {
      const suite = join(folder, name);
      pecking(["suite", name, suite, "--seed", "1"]);
      const files = readdirSync(suite).filter((file) => file.endsWith(".in"));
      assert.ok(files.length > 3);
      await problem.selectOption(name);
      for (const file of files) {
        const text = readFileSync(join(suite, file), "utf8");
        const lines = pecking(["solve", name], text).split(/(?<=\n)/);
        const cut = lines.length > 10_000 ? "The answer is cut here, after 10,000 lines." : "";
        await input.fill(text);
        assert.ok((await answer()) === lines.slice(0, 10_000).join("") + cut, `${name} ${file}`);
        assert.ok(
          await page.locator("#stage svg").or(page.getByText("can be drawn")).isVisible(),
          `${name} ${file}`,
        );
      }
    }
  }));

test("a malformed input gets the command line's message, and keeps what was typed", () =>
  withPlayground(async ({ page, problem, input, answer }) => {
    for (const text of [
      "1\n3\n111\n0x1\n001\n",
      `2${MUSKET.slice(1)}\n3\n111\n`,
      "",
      sample("window-pains"),
    ]) {
      await input.fill(text);
      const { stdout, stderr } = run(["solve", "musket"], text);
      assert.equal(await answer(), stdout + stderr.replace("<stdin>", "input").trimEnd());
      await page.reload();
      assert.equal(await input.inputValue(), text);
    }
    // The message names the problem that the text is for, and choosing that one keeps the text.
    await input.fill(sample("window-pains").replace("ENDOFINPUT", ""));
    await problem.selectOption("window-pains");
    assert.equal(await answer(), "THESE WINDOWS ARE CLEAN\nTHESE WINDOWS ARE BROKEN\n");
    assert.match(await page.textContent("#warning"), /without ENDOFINPUT/);
    await input.fill("half a thought");
    for (const name of ["desktop", "window-pains"]) await problem.selectOption(name);
    assert.equal(await input.inputValue(), "half a thought");
  }));

test("a file opens, also as Windows saves it", () =>
  withPlayground(async ({ page, answer }) => {
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Open…");
    const buffer = Buffer.from("\ufeff1\r\n3\r\n111\r\n011\r\n001\r\n", "utf16le");
    await (await chooser).setFiles({ name: "in.txt", mimeType: "text/plain", buffer });
    await page.getByText("1 of the 3 in the circle").waitFor();
    assert.equal(await answer(), "1\n1\n");
  }));

test("a new case has the chosen size and shape", () =>
  withPlayground(async ({ page, input, answer }) => {
    await page.getByLabel("Size").fill("31");
    await page.getByLabel("Shape").selectOption("ladder");
    await press(page, "New case");
    assert.equal((await standing(page)).length, 31);
    assert.match(await answer(), /^1\n\d+\n$/);
    pecking("validate musket", await input.inputValue());
  }));

test("duels are flipped and people come and go, and all of it can be undone", () =>
  withPlayground(async ({ page, input, answer }) => {
    const inputs = [await input.inputValue()];
    const edited = async (action) => {
      await action;
      inputs.push(await input.inputValue());
      assert.equal(await answer(), pecking("solve musket", inputs.at(-1)));
      return inputs.at(-1).split("\n");
    };
    assert.equal((await edited(page.getByTitle("6 beats 1").first().click()))[2], "1111111");
    assert.equal(await answer(), "1\n1\n");
    await page.keyboard.press("ArrowLeft");
    assert.equal((await edited(page.keyboard.press("Enter")))[2], "1111011");
    await press(page, "Edit");
    assert.equal((await edited(press(page, "Add a person")))[9], "00000001");
    await page.locator(".person").first().click();
    assert.equal((await edited(press(page, "Remove")))[2], "1011001");
    await edited(input.fill("1\n3\n110\n011\n101\n"));

    for (const earlier of inputs.toReversed().slice(1)) {
      await (earlier === inputs[3] ? input.press("Control+z") : press(page, "Undo"));
      assert.equal(await input.inputValue(), earlier);
    }
    await press(page, "Redo");
    assert.equal(await input.inputValue(), inputs[1]);
  }));

test("a cell is changed by touch or by keys, unless that would break the input", () =>
  withPlayground(async ({ page, problem, input, answer }) => {
    const tap = async (row, column, side) => {
      const { x, y, width, height } = await page.locator("#stage .canvas").boundingBox();
      await page.mouse.click(x + ((column - 0.5) * width) / side, y + ((row - 0.5) * height) / side);
    };
    await problem.selectOption("window-pains");
    await press(page, "Edit");
    await press(page, "9");
    await tap(1, 2, 4);
    assert.equal(await input.inputValue(), sample("window-pains").replace("1 2 3 3", "1 9 3 3"));
    assert.equal(await answer(), "THESE WINDOWS ARE BROKEN\n".repeat(2));
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.match(await input.inputValue(), /1 9 3 3\n4 9 6 6/);

    await problem.selectOption("modern-art");
    await input.fill("2\n1 0\n0 0\n");
    await press(page, "Background");
    await tap(1, 1, 2);
    assert.match(await status(page), /blank canvas/);
    assert.equal(await input.inputValue(), "2\n1 0\n0 0\n");
  }));

test("choosing the duels oneself wins, or is told when it no longer can", () =>
  withPlayground(async ({ page }) => {
    const {
      proofs: [{ duels }],
    } = JSON.parse(pecking("explain musket --json --who 3", MUSKET));
    await press(page, "Try it");
    await page.getByLabel("To win").selectOption("3");
    await press(page, "6 v 7");
    assert.equal(await status(page), "6 beats 7. 3 can still win.");
    await press(page, "3 v 4");
    await press(page, "3 v 5");
    await press(page, "3 v 6");
    assert.equal(await status(page), "3 beats 6. The goal is out of reach: only 1 can win from here.");
    await press(page, "Start again");
    await page.getByLabel("To win").selectOption("1");
    await press(page, "3 v 4");
    await press(page, "5 v 6");
    await press(page, "6 v 7");
    await press(page, "6 v 1");
    assert.match(await status(page), /out of reach: 1 has left/);
    await press(page, "Take back");
    assert.deepEqual(await standing(page), ["1", "2", "3", "6"]);
    await page.getByLabel("To win").selectOption("3");
    for (const person of duels.flat())
      await page
        .locator(".person")
        .nth(person - 1)
        .click();
    assert.match(await status(page), /3 is the last one standing/);
  }));

test("laying the shapes oneself gives the picture, or is told which came too early", () =>
  withPlayground(async ({ page, problem }) => {
    await problem.selectOption("frame-stacking");
    await press(page, "Try it");
    for (const frame of "EA") await press(page, frame);
    assert.match(await status(page), /out of reach: A is above D at row 7, column 5/);
    await press(page, "Take back");
    for (const frame of "DABC") await press(page, frame);
    assert.equal(await status(page), "Every frame is down, and that is the picture.");
  }));

test("one can ask why anyone does not win a loser's row, down to a single duel", () =>
  withPlayground(async ({ page }) => {
    await page.getByRole("button", { name: "2 cannot win" }).click();
    for (const who of [6, 5, 4])
      for (const name of ["Ask about…", `Why ${who} cannot win it`]) await press(page, name);
    assert.equal(await status(page), "4 cannot win the row 3 4: only 3 stands before 4, and 3 beats 4.");
  }));

test("an output is told where it is wrong, and why", () =>
  withPlayground(async ({ output, verdict }) => {
    await output.fill("3\n1\n2\n6\n");
    assert.match(await verdict(), /^Wrong answer at line 3\.You listed 2, who cannot win.*You left out 3/);
    await output.fill("3 \r\n1\r\n3\r\n6");
    assert.equal(await verdict(), "Correct.");
  }));

test("a link to an exercise gives nothing away", async () => {
  let hash;
  await withPlayground(
    async ({ page, input }) => {
      await input.fill("1\n4\n1000\n1110\n1010\n1111\n");
      await press(page, "Hide the answer");
      await press(page, "Copy link");
      await page.getByText("Copied").waitFor();
      hash = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );
  await withPlayground(
    async ({ page, output, answer, verdict }) => {
      assert.deepEqual(
        [await answer(), await page.textContent("#headline")],
        ["Hidden", "Which of the 4 in the circle can win?"],
      );
      await output.fill("1\n2\n");
      assert.equal(await verdict(), "Wrong answer at line 2.");
      await press(page, "Try it");
      assert.equal(await status(page), "Choose who duels first, so that 1 is left at the end.");
      await press(page, "2 v 3");
      assert.equal(await status(page), "2 beats 3. The goal is out of reach: 1 cannot win from here.");
      await press(page, "Show the answer");
      assert.equal(await answer(), "1\n4\n");
    },
    { hash },
  );
});

test("the address holds the work through a reload, Back, Forward and another browser", () =>
  withPlayground(async ({ page, problem, input, output }) => {
    const where = async (page) => [
      ...(await Promise.all(["#problem", "#input", "#output"].map((id) => page.inputValue(id)))),
      await status(page),
    ];
    const start = await where(page);
    await input.fill(pecking("gen musket --seed 3 --size 100 --cases 2"));
    await output.fill("0\n");
    const edited = await where(page);
    await page.getByLabel("Case", { exact: true }).selectOption("Case 2");
    await page.locator(".people button").nth(50).click();
    await page.keyboard.press("n");
    const second = await where(page);
    await problem.selectOption("modern-art");
    for (const [move, expected] of [
      ["goBack", second],
      ["reload", second],
      ["goBack", edited],
      ["goBack", start],
      ["goForward", edited],
    ]) {
      await page[move]();
      await ready(page);
      assert.deepEqual(await where(page), expected, move);
    }
    await withPlayground(async ({ page }) => assert.deepEqual(await where(page), edited), {
      hash: hashOf(page),
    });
  }));

test("a link of version 1 keeps its meaning, and a bad link says what is wrong with it", async () => {
  const link = "#v=1&problem=strange-printer&input=eJyLjjbUMYrViTbSMYyN5QIAG5QDfQ";
  await withPlayground(async ({ input }) => assert.equal(await input.inputValue(), "[[1,2],[2,1]]\n"), {
    hash: link,
  });
  for (const [hash, complaint] of [
    [link.slice(0, -3), /damaged/],
    [link.replace("v=1", "v=2"), /version/],
    ["#problem=__proto__", /not here/],
  ]) {
    await withPlayground(async ({ page }) => assert.match(await page.textContent("#notice"), complaint), {
      hash,
    });
  }
});

test("a table of over 1 MiB is solved, with no picture and no link, and survives a reload", () =>
  withPlayground(async ({ page, input, answer }) => {
    // Each of a circle's tables has 2n² bits.
    const text = pecking("gen musket --seed 1 --size 3000 --shape few-winners");
    await input.fill(text);
    const expected = pecking("solve musket", text);
    assert.equal(await answer(), expected);
    assert.match(await page.textContent("#stage"), /3,000 people, and at most 200 can be drawn/);
    assert.match(await page.textContent("#unlinked"), /too large for a link/);
    await withPlayground(async ({ page }) => assert.match(await page.textContent("#notice"), /too large/), {
      hash: hashOf(page),
    });
    await page.reload();
    await ready(page);
    assert.equal(await answer(), expected);
  }));

test("26! orders are cut at 10,000 lines, and an output is still judged", () =>
  withPlayground(async ({ page, problem, input, output, answer, verdict }) => {
    const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const row = (middle) => letters.replace(/./g, `$&${middle}$&`);
    await problem.selectOption("frame-up");
    await input.fill(`3 78\n${row("$&")}\n${row(".")}\n${row("$&")}\n`);
    assert.deepEqual((await answer()).split("\n").slice(10_000), [
      "The answer is cut here, after 10,000 lines.",
    ]);
    await output.fill(letters);
    assert.match(await verdict(), /line 2.*left out ABCDEFGHIJKLMNOPQRSTUVWXZY/);
    assert.equal(await page.locator(".chips button").count(), 26);
  }));

test("whatever is pasted or linked stays text", () =>
  withPlayground(async ({ page, input, output, answer, verdict }) => {
    const markup = `</textarea><img src=x onerror="alert(1)">`;
    await output.fill(markup);
    assert.ok((await verdict()).includes(markup));
    await input.fill(markup);
    await page.reload();
    assert.ok((await answer()).includes(markup));
    assert.deepEqual([await page.locator("img").count(), await output.inputValue()], [0, markup]);
  }));

test("the picture and its controls fit the screen, and axe finds nothing serious, in every tab", async () => {
  for (const options of [LAPTOP, { ...PHONE, colorScheme: "dark" }]) {
    await withPlayground(async ({ page, problem, input, output }) => {
      for (const name of ["musket", "window-pains"]) {
        await problem.selectOption(name);
        await output.fill("1\n2\n");
        for (const tab of await texts(page, "#tabs button")) {
          await press(page, tab);
          for (const part of ["#stage svg", "#controls"])
            assert.ok(await inSight(page, part), `${name} ${tab} ${part}`);
          await assertAccessible(page);
        }
      }
      await press(page, "Proof");
      await page.getByLabel("Case", { exact: true }).selectOption("Case 2");
      await assertAccessible(page);
      await problem.selectOption("musket");
      await page.getByRole("button", { name: "2 cannot win" }).click();
      await assertAccessible(page);
      await press(page, "Hide the answer");
      await assertAccessible(page);
      await input.fill("x");
      await assertAccessible(page);
    }, options);
  }
});
