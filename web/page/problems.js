// The list of problems, and which text the reader gets when she chooses one.

import { AFRESH } from "../../src/render/page/address.js";
import { say } from "../../src/render/page/captions.js";
import { byId, clamp, fill, html, set } from "../../src/render/page/dom.js";
import { record, showWork } from "./changes.js";
import { draftOf, dropDraft, keepDraft } from "./drafts.js";
import { PROBLEMS, about, ask, isSample, sampleOf, work } from "./engine.js";

/** The size of a new case until the reader chooses one. */
const USUAL_SIZE = 8;

const problemList = /** @type {HTMLSelectElement} */ (byId("problem"));

/** The input that the list last brought back. It was left under its problem once, so it stays there. */
let restoredInput = "";
/** Whether a text is being carried down the list by the arrow keys, past problems that could read it. */
let isCarrying = false;

export function showProblem() {
  const { title, judge, rules, input, output, limits, sizes, shapes } = about();
  problemList.value = work.problem;
  Object.entries({ title, judge, rules, format: input, wanted: output, limits }).forEach(
    ([id, text]) => (byId(id).textContent = text),
  );
  document.title = say("page_title", { title });
  const sizeBox = /** @type {HTMLInputElement} */ (byId("size"));
  set(sizeBox, { min: sizes[0], max: sizes[1] }).valueAsNumber = clamp(USUAL_SIZE, ...sizes);
  const options = shapes.map(([shape, title]) => html("option", { title }, [shape]));
  fill(byId("shape"), [html("option", { value: "" }, [say("any_shape")]), ...options]);
}

/** @param {string} problem */
const canRead = (problem) => ask("answer", {}, problem).cases > 0;

/** Whether the input may have been pasted before its problem was chosen. @param {string} problem */
function comesAlong(problem) {
  if (!work.input.trim() || work.input === about().sample || work.input === restoredInput) return false;
  return isCarrying || !canRead(work.problem) || (canRead(problem) && isSample(draftOf(problem)));
}

/** @param {string} problem */
function chooseProblem(problem) {
  const [mine, waiting] = [{ ...work, problem }, draftOf(problem) ?? sampleOf(problem)];
  const isCarried = comesAlong(problem);
  if (!isCarried && !isSample(work)) keepDraft(work);
  if (isCarried && canRead(problem) && isSample(waiting)) {
    for (const { name } of PROBLEMS)
      if (draftOf(name)?.input === mine.input && !canRead(name)) dropDraft(name);
    keepDraft(mine);
  }
  // Two steps, so that Undo first gives what was waiting here.
  record(waiting);
  if (isCarried) record(mine);
  restoredInput = isCarried ? "" : waiting.input;
  isCarrying = isCarried && document.activeElement === problemList;
  showWork({ case: 1, ...AFRESH }, false);
  if (isCarried && waiting.input !== mine.input) byId("input-notice").textContent = say("text_kept");
}

fill(
  problemList,
  PROBLEMS.map(({ name, title }) => html("option", { value: name }, [say("problem", { name, title })])),
);
problemList.onchange = () => chooseProblem(problemList.value);
problemList.onblur = problemList.onpointerdown = () => void (isCarrying = false);
