// Times the playground from an edit to the new picture at 100 people. Fails if a median passes the goal.

import { close, pecking, playground, press, withPage } from "./browser.js";

const GOAL_MS = 50;
const EDITS = 41;

/** Runs in the page. The time ends once the frame that follows the edit has been laid out and painted. */
async function timeEdit(kind) {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const [box, cell] = [document.getElementById("input"), document.querySelector(".digits [title]")];
  // The tabs are made anew together with the picture.
  const tab = document.querySelector("#tabs button");
  const [before, lines] = [box.value, box.value.split("\n")];
  const flip = (line, at) => line.slice(0, at) + (1 - line[at]) + line.slice(at + 1);
  [lines[2], lines[3]] = [flip(lines[2], 1), flip(lines[3], 0)];
  await frame();

  const start = performance.now();
  if (kind === "touch") cell.click();
  else Object.assign(box, { value: lines.join("\n") }).dispatchEvent(new InputEvent("input"));
  await frame();
  const time = performance.now() - start;
  if (box.value === before || (cell ?? tab).isConnected || !document.querySelector("#stage svg"))
    throw new Error("there is no new picture");
  return time;
}

await withPage(playground(), async (page) => {
  console.log("shape        edit   tab    median  slowest (ms)");
  for (const shape of ["random", "few-winners", "close"]) {
    await page.fill("#input", pecking(`gen musket --seed 3 --size 100 --shape ${shape}`));
    for (const [kind, tab] of [
      ["touch", "Proof"],
      ["touch", "Edit"],
      ["text", "Proof"],
      ["text", "Method"],
    ]) {
      await press(page, tab);
      const times = [];
      while (times.length < EDITS) times.push(await page.evaluate(timeEdit, kind));
      times.sort((a, b) => a - b);
      const [median, slowest] = [times[EDITS >> 1], times.at(-1)];
      console.log(
        shape.padEnd(12),
        kind.padEnd(6),
        tab.padEnd(6),
        ...[median, slowest].map((time) => time.toFixed(1).padStart(6)),
      );
      if (median > GOAL_MS) process.exitCode = 1;
    }
  }
}).finally(close);
