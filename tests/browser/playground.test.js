// The playground, used as a student or a coach would.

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
  press,
  problems,
  run,
  sample,
  standing,
  status,
  texts,
  withPage,
} from "./browser.js";
import { copyLink, path, withPlayground } from "./desk.js";

after(close);
const MUSKET = sample("musket");
const TWO_CYCLES = "2\n3\n110\n011\n101\n\n3\n110\n011\n101\n";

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

test("an input without its first line is told so, and no good row is marked", () =>
  withPlayground(async ({ page, problem, input, answer }) => {
    for (const name of problems().filter((name) => !/window|desktop|printer/.test(name))) {
      const [, first, rest] = pecking(`gen ${name} --seed 1 --size 5`).match(/(.*)\n([^]*)/);
      await problem.selectOption(name);
      await input.fill(rest);
      assert.match(
        await answer(),
        new RegExp(`^error: the first line seems to be missing: .*\`${first}\``),
        name,
      );
      assert.equal(await page.locator("#answer .excerpt").count(), 0);
      assert.match(await page.textContent("#stage"), /^the first line/);
    }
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

test("a case can be removed, but not the last one", () =>
  withPlayground(async ({ page, input }) => {
    const both = `2${MUSKET.slice(1)}\n3\n110\n011\n101\n`;
    await input.fill(both);
    await press(page, "Edit");
    await press(page, "Remove case 1");
    assert.equal(await input.inputValue(), "1\n3\n110\n011\n101\n");
    assert.equal(await page.getByText("Remove case").count(), 0);
    await press(page, "Undo");
    assert.equal(await input.inputValue(), both);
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

test("one can ask why anyone does not win a loser's row, down to a single duel", () =>
  withPlayground(async ({ page }) => {
    await page.getByRole("button", { name: "2 cannot win" }).click();
    for (const who of [6, 5, 4])
      for (const name of ["Ask about…", `Why ${who} cannot win it`]) await press(page, name);
    assert.equal(await status(page), "4 cannot win the row 3 4: only 3 stands before 4, and 3 beats 4.");
  }));

test("the method follows an edit, and a link leads to its step", () =>
  withPlayground(async ({ page, problem, input }) => {
    const end = () => page.getByRole("slider", { name: "Step" }).press("End");
    await press(page, "Method");
    await end();
    assert.match(await status(page), /1, 3 and 6 can win/);
    await input.fill("1\n4\n1001\n1110\n1010\n0111\n");
    await end();
    assert.match(await status(page), /1, 2 and 4 can win/);
    await problem.selectOption("window-pains");
    await page.getByLabel("Case", { exact: true }).selectOption("Case 2");
    await end();
    const { hash } = await copyLink(page);
    await withPlayground(async ({ page }) => assert.match(await status(page), /1 → 4 → 1/), { hash });
  }));

test("a page of draw opens on the method, or with its answer hidden", async () => {
  const drawn = join(folder, "drawn.html");
  const tab = (page) => page.textContent("#tabs [aria-pressed=true]");
  pecking(["draw", "musket", "--method", "-o", drawn], MUSKET);
  await withPage(drawn, async (page) => {
    assert.equal(await tab(page), "Method");
    await press(page, "Proof");
    await page.reload();
    assert.equal(await tab(page), "Proof");
  });
  pecking(["draw", "musket", "--method", "--hide-answer", "-o", drawn], MUSKET);
  await withPage(drawn, async (page) => {
    assert.deepEqual([await tab(page), await page.locator(".wins").count()], ["Exercise", 0]);
    assert.match(await page.textContent("#headline"), /^Which of the 7/);
    await press(page, "Show the answer");
    assert.equal(await tab(page), "Method");
  });
});

test("an output is told where it is wrong, and why", () =>
  withPlayground(async ({ output, verdict }) => {
    await output.fill("3\n1\n2\n6\n");
    assert.match(await verdict(), /^Wrong answer at line 3\.You listed 2, who cannot win.*You left out 3/);
    await output.fill("3 \r\n1\r\n3\r\n6");
    assert.equal(await verdict(), "Correct.");
  }));

test("a wrong or missing count is not taken for a wrong list", () =>
  withPlayground(async ({ input, output, verdict }) => {
    await input.fill(TWO_CYCLES);
    for (const [numbers, reason] of [
      ["2 1 2 3 2 1 2 3", /You said 2, but 3 people can win, as your own list shows\.$/],
      ["4 1 2 3 4 1 2 3", /You said 4, but 3 people can win, as your own list shows\.$/],
      ["1 2 3 1 2 3", /starts with the count, 3/],
    ]) {
      await output.fill(numbers.replaceAll(" ", "\n"));
      assert.match(await verdict(), reason);
      assert.doesNotMatch(await verdict(), /left out|You listed/);
    }
  }));

test("the picture goes to the case that an output gets wrong", () =>
  withPlayground(async ({ page, problem, output, verdict }) => {
    const picker = page.getByLabel("Case", { exact: true });
    await problem.selectOption("window-pains");
    await output.fill("THESE WINDOWS ARE CLEAN\n".repeat(2));
    assert.match(await verdict(), /in case 2/);
    assert.match(await page.textContent("#headline"), /BROKEN/);
    await picker.selectOption("Case 1");
    await press(page, "Show case 2");
    assert.equal(await picker.inputValue(), "2");
  }));

test("the picture opens on the person whom the first reason is about", () =>
  withPlayground(async ({ page, input, output, verdict }) => {
    await input.fill("1\n4\n1000\n1110\n1010\n1111\n");
    await output.fill("2\n1\n4\n");
    assert.match(await verdict(), /You listed 1, who cannot win/);
    assert.equal(await page.textContent("#trail"), "Why 1 cannot win");
  }));

test("an output that stops after a right answer is not called wrong", () =>
  withPlayground(async ({ input, output, verdict }) => {
    await input.fill(TWO_CYCLES);
    await output.fill("3\n1\n2\n3\n");
    assert.equal(await verdict(), "Right so far, but your output answers only 1 of the 2 cases.");
    await output.fill("3\n1\n2\n3\n3\n1\n");
    assert.match(await verdict(), /^Wrong answer at line 7, in case 2/);
  }));

test("a doubled space can be seen in a verdict", () =>
  withPlayground(async ({ page, problem, output }) => {
    await problem.selectOption("window-pains");
    await output.fill("THESE WINDOWS  ARE CLEAN\nTHESE WINDOWS ARE BROKEN\n");
    assert.match(await page.locator("#verdict").innerText(), /WINDOWS {2}ARE[^]*THESE␣WINDOWS␣␣ARE␣CLEAN/);
  }));

test("an error's mark is in sight, however long its row", async () => {
  const lines = pecking("gen musket --seed 1 --size 100 --cases 40").split("\n");
  lines[4000] = `${lines[4000].slice(0, 90)}x${lines[4000].slice(91)}`;
  for (const options of [LAPTOP, PHONE]) {
    await withPlayground(async ({ page, input }) => {
      await input.fill(lines.join("\n"));
      await page.locator("#answer").evaluate((box) => box.scrollIntoView({ block: "nearest" }));
      assert.ok(await inSight(page, "#answer .excerpt b"));
    }, options);
  }
});

test("a phone's first screen leads to the input", () =>
  withPlayground(async ({ page }) => {
    assert.deepEqual([await inSight(page, "#to-input"), await inSight(page, "#input")], [true, false]);
    await page.click("#to-input");
    assert.ok(await inSight(page, "#input"));
  }, PHONE));

test("on a phone, a flip shows who can win beside the table", () =>
  withPlayground(async ({ page }) => {
    await page.getByTitle("6 beats 1").first().click();
    const shown = await page
      .locator(".flipped")
      .evaluate((line) => getComputedStyle(line, "::after").content);
    assert.equal(shown, '"1 of the 7 in the circle can win: 1."');
    for (const part of [".flipped", "#cursor"]) assert.ok(await inSight(page, part), part);
  }, PHONE));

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
