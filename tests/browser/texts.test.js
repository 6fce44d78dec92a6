// The playground loses no text of the reader's, and its links say no more and no less than they should.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PHONE, close, inSight, pecking, press, problems, ready, sample, status } from "./browser.js";
import { copyLink, hashOf, withPlayground } from "./desk.js";

after(close);
const [MUSKET, WINDOWS] = ["musket", "window-pains"].map(sample);
const FOUR = "1\n4\n1000\n1110\n1010\n1111\n";
const ONE_SCREEN = `${WINDOWS.split("END\n")[0]}END\nENDOFINPUT\n`;

const drop = (box, ...texts) =>
  box.evaluate((box, texts) => {
    const dataTransfer = new DataTransfer();
    texts.forEach((text) => dataTransfer.items.add(new File([text], "mine.txt")));
    box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, texts);

test("a text that is pasted before its problem is chosen stays, even with a typo", () =>
  withPlayground(async ({ page, problem, input, answer }) => {
    const typo = WINDOWS.replace("4 5 6 6", "4 5 x 6");
    await input.fill(typo);
    await problem.selectOption("window-pains");
    assert.equal(await input.inputValue(), typo);
    assert.match(await answer(), /error: input:3:5/);
    assert.match(await page.textContent("#input-notice"), /still here/);
    await press(page, "Undo");
    assert.equal(await input.inputValue(), WINDOWS);
    // Neither text takes the other's place later.
    await input.fill(ONE_SCREEN);
    await problem.selectOption("musket");
    assert.equal(await input.inputValue(), typo);
    await problem.selectOption("window-pains");
    assert.equal(await input.inputValue(), ONE_SCREEN);
  }));

test("a text stays while the arrow keys walk the whole list, past the problem that reads it", () =>
  withPlayground(async ({ problem, input }) => {
    await input.fill(ONE_SCREEN);
    await problem.focus();
    for (const name of problems().slice(1)) {
      await problem.press("ArrowDown");
      assert.deepEqual([await problem.inputValue(), await input.inputValue()], [name, ONE_SCREEN]);
    }
  }));

test("each problem keeps its texts through a reload and through Back", () =>
  withPlayground(async ({ page, problem, input, output }) => {
    const both = async () => [await input.inputValue(), await output.inputValue()];
    await input.fill(FOUR);
    await output.fill("1\n4\n");
    await problem.selectOption("window-pains");
    await input.fill(ONE_SCREEN);
    await page.reload();
    await ready(page);
    await problem.selectOption("musket");
    assert.deepEqual(await both(), [FOUR, "1\n4\n"]);
    // Back passes the edit of the screen, and its sample.
    for (let steps = 0; steps < 3; steps++) await page.goBack();
    assert.equal(await problem.inputValue(), "musket");
    await problem.selectOption("window-pains");
    assert.deepEqual(await both(), [ONE_SCREEN, ""]);
  }));

test("Back returns to each pasted text", () =>
  withPlayground(async ({ page, input, output }) => {
    const THREE = "1\n3\n110\n011\n101\n";
    for (const text of [THREE, FOUR]) await input.fill(text);
    for (const text of ["1\n2\n", "1\n4\n"]) await output.fill(text);
    for (const expected of [
      [FOUR, "1\n2\n"],
      [THREE, ""],
      [MUSKET, ""],
    ]) {
      await page.goBack();
      assert.deepEqual([await input.inputValue(), await output.inputValue()], expected);
    }
  }));

test("a link to a page on disk says that it opens only here", () =>
  withPlayground(async ({ page }) =>
    assert.match((await copyLink(page)).said, /^Copied\..*opens only on this computer/),
  ));

test("an output opens from a file", () =>
  withPlayground(async ({ page, input }) => {
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Open output…");
    await (
      await chooser
    ).setFiles({ name: "out.txt", mimeType: "text/plain", buffer: Buffer.from("3\n1\n3\n6\n") });
    await page.getByText("Correct.").waitFor();
    assert.equal(await input.inputValue(), MUSKET);
  }));

test("a hidden answer is in no link, and Back does not show it", () =>
  withPlayground(async ({ page, input, output, answer, verdict }) => {
    const isSecret = async () => {
      assert.deepEqual([await answer(), await output.inputValue()], ["Hidden", ""]);
      assert.doesNotMatch((await verdict()) + hashOf(page), /Correct|output=/);
    };
    await output.fill("3\n1\n3\n6\n");
    await input.fill(FOUR);
    await output.fill("1\n4\n");
    await press(page, "Hide the answer");
    const { said, hash } = await copyLink(page);
    assert.match(said, /^Copied/);
    for (const move of ["reload", "goBack", "goForward"]) {
      await page[move]();
      await ready(page);
      await isSecret();
    }
    await press(page, "Show the answer");
    assert.equal(await verdict(), "Correct.");

    await withPlayground(
      async ({ page, output, answer, verdict }) => {
        assert.deepEqual(
          [await answer(), await output.inputValue(), await page.textContent("#headline")],
          ["Hidden", "", "Which of the 4 in the circle can win?"],
        );
        await output.fill("1\n2\n");
        assert.equal(await verdict(), "Wrong answer at line 2.");
        assert.equal((await copyLink(page)).hash, hash);
        await press(page, "Show the answer");
        assert.equal(await answer(), "1\n4\n");
        assert.match(await verdict(), /You listed 2/);
      },
      { hash },
    );
  }));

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
    await page.getByRole("button", { name: /^51 can/ }).click();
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

test("links of version 1 keep their meaning", async () => {
  const open = (hash, use) => withPlayground(use, { hash: `#v=1&${hash}` });
  await open("problem=strange-printer&input=eJyLjjbUMYrViTbSMYyN5QIAG5QDfQ", async ({ input }) =>
    assert.equal(await input.inputValue(), "[[1,2],[2,1]]\n"),
  );
  await open("problem=musket&tab=try&who=3&moves=6.3", async ({ page }) =>
    assert.equal(await status(page), "3 beats 4. 3 can still win."),
  );
  // Such a link could hold both an output and a hidden answer.
  const output = "eJyLjjbUMYrViTbSMYyN5QIAG5QDfQ";
  await open(`problem=musket&output=${output}&hide=1`, async ({ page, output }) => {
    assert.equal(await output.inputValue(), "");
    await press(page, "Show the answer");
    assert.equal(await output.inputValue(), "[[1,2],[2,1]]\n");
  });
});

test("a new link shows its answer, also in a tab where another was hidden", () =>
  withPlayground(
    async ({ page, answer }) => {
      await page.evaluate(() => (location.hash = "#v=1&problem=window-pains&case=2"));
      await page.getByRole("heading", { name: "THESE WINDOWS ARE BROKEN" }).waitFor();
      await page.goBack();
      assert.equal(await answer(), "Hidden");
    },
    { hash: "#hide=1" },
  ));

test("a bad link says first what is wrong with it, on a phone too", async () => {
  const link = "#v=1&problem=strange-printer&input=eJyLjjbUMYrViTbSMYyN5QIAG5QDfQ";
  for (const [hash, warning, keepsInput] of [
    [link.slice(0, -3), /damaged/, false],
    [link.slice(0, link.indexOf("put=")), /damaged/, false],
    [`${link}&output=eJw`, /end of this link/, true],
    [link.replace("v=1", "v=2"), /version/, false],
    ["#problem=__proto__", /not here/, false],
  ]) {
    const check = async ({ page, input }) => {
      assert.match(await page.textContent("#notice"), warning);
      const [notice, headline] = await Promise.all(
        ["#notice", "#headline"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok((await inSight(page, "#notice")) && notice.y < headline.y);
      assert.equal((await input.inputValue()) === "[[1,2],[2,1]]\n", keepsInput);
    };
    await withPlayground(check, { hash, ...PHONE });
  }
});

test("a table of over 1 MiB is solved, gets a file in place of a link, and survives a reload", () =>
  withPlayground(async ({ page, input, answer }) => {
    const text = pecking("gen musket --seed 1 --size 3000 --shape few-winners");
    await input.fill(text);
    const expected = pecking("solve musket", text);
    assert.equal(await answer(), expected);
    assert.match(await page.textContent("#stage"), /3,000 people, and at most 200 can be drawn/);
    const { said, hash } = await copyLink(page);
    assert.match(said, /^Not copied.*Save input/);
    assert.equal(hash, undefined);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save input")]);
    assert.ok(readFileSync(await download.path(), "utf8") === text);
    await withPlayground(async ({ page }) => assert.match(await page.textContent("#notice"), /too large/), {
      hash: hashOf(page),
    });
    await page.reload();
    await ready(page);
    assert.equal(await answer(), expected);
  }));

test("a dropped file goes to the box under it, and can be undone", () =>
  withPlayground(async ({ page, input, output }) => {
    await drop(output, "1\n4\n");
    await page.getByText("Wrong answer").waitFor();
    assert.deepEqual([await input.inputValue(), await output.inputValue()], [MUSKET, "1\n4\n"]);
    await drop(page.locator("#stage"), FOUR);
    await page.getByText("Correct.").waitFor();
    await drop(input, MUSKET, MUSKET);
    assert.match(await page.textContent("#input-notice"), /one file/);
    for (const expected of ["1\n4\n", ""]) {
      await press(page, "Undo");
      assert.deepEqual([await input.inputValue(), await output.inputValue()], [MUSKET, expected]);
    }
  }));

test("a paste has the limit that a file has", () =>
  withPlayground(async ({ page, input, output }) => {
    for (const [box, before] of [
      [input, MUSKET],
      [output, ""],
    ]) {
      await box.focus();
      await page.keyboard.insertText("1".repeat(10_000_001));
      assert.equal(await box.inputValue(), before);
    }
    assert.equal(await page.getByText("over 10 MB, so it was not pasted").count(), 2);
  }));

test("Ctrl-Z in the Size box leaves the input alone, and boxes and lists keep their keys", () =>
  withPlayground(async ({ page, problem, input }) => {
    await input.fill(MUSKET + "\n");
    const size = page.getByLabel("Size");
    await size.pressSequentially("1");
    await size.press("Control+z");
    assert.deepEqual([await size.inputValue(), await input.inputValue()], ["8", MUSKET + "\n"]);
    await page.getByRole("button", { name: "Step forward" }).click();
    const before = await status(page);
    for (const box of [size, page.getByLabel("Shape"), page.locator("#answer"), page.locator("#verdict")])
      for (const key of ["End", "ArrowRight", "Home", "ArrowLeft"]) {
        await box.press(key);
        assert.equal(await status(page), before, `${box} ${key}`);
      }
    await problem.press("End");
    assert.equal(await problem.inputValue(), problems().at(-1));
  }));

test("the address is written no more often than Safari allows", () =>
  withPlayground(async ({ page }) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const writes = await page.evaluate(() => {
      let writes = 0;
      for (const name of ["pushState", "replaceState"]) {
        const write = history[name].bind(history);
        history[name] = (...parts) => (writes++, write(...parts));
      }
      for (let click = 0; click < 150; click++) document.querySelector("#maker button").click();
      return writes;
    });
    assert.ok(writes > 0 && writes <= 100, `${writes}`);
    await page.clock.runFor(10_000);
    assert.equal(hashOf(page), (await copyLink(page)).hash);
  }));
