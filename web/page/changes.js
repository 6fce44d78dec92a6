// Every change to the input goes through here, so that it can be undone.

/** @import { Place } from "../../src/render/page/model.js" */
/** @import { Touch, Work } from "./replies.js" */
import { AFRESH, place, visit } from "../../src/render/page/address.js";
import { tell } from "../../src/render/page/captions.js";
import { byId } from "../../src/render/page/dom.js";
import { ask, work } from "./engine.js";

/** Typing with no longer pause than this, in milliseconds, is undone as one. */
const PAUSE = 700;
/** The oldest steps are forgotten when the texts together pass so many characters. */
const MOST_KEPT = 50_000_000;

/** @type {Record<"undo" | "redo", {work: Work, case: number}[]>} */
export const steps = { undo: [], redo: [] };
/** Back passes over a run of edits at once, so only the first of them makes a new entry in the history. */
let isEditing = false;
let typedAt = -Infinity;
addEventListener("popstate", () => (isEditing = false));

const now = () => ({ work: { ...work }, case: place.case });

/** Notes what is there, before it is changed. */
export function remember() {
  steps.undo.push(now());
  steps.redo = [];
  while (
    steps.undo.length > 1 &&
    steps.undo.reduce((sum, step) => sum + step.work.input.length, 0) > MOST_KEPT
  )
    steps.undo.shift();
  typedAt = -Infinity;
}

/** @type {(change: Partial<Work>, move: Partial<Place>, isEdit: boolean) => void} */
function apply(change, move, isEdit) {
  const isNew = !isEdit || !isEditing;
  isEditing = isEdit;
  byId("notice").textContent = "";
  Object.assign(work, change);
  visit(move, isNew);
}

/** Another input altogether. @param {Partial<Work>} change */
export function replace(change) {
  remember();
  apply(change, { case: 1, ...AFRESH }, false);
}

/** @param {string} input @param {boolean} isKey whether it was one key, and not a paste or a cut */
export function type(input, isKey) {
  if (!isKey || performance.now() - typedAt > PAUSE) remember();
  typedAt = isKey ? performance.now() : -Infinity;
  apply({ input }, AFRESH, true);
}

/** @param {Touch} touch */
export function edit(touch) {
  let input;
  try {
    input = ask("touch", { touch });
  } catch (refusal) {
    return tell(String(refusal), "", "bad");
  }
  if (input === work.input) return;
  remember();
  // Whoever was chosen stays so, unless the numbers have moved.
  apply({ input }, { ...AFRESH, path: touch.kind === "remove" ? [] : place.path.slice(0, 1) }, true);
}

/** @param {"undo" | "redo"} way */
export function retrace(way) {
  const step = steps[way].pop();
  if (!step) return;
  steps[way === "undo" ? "redo" : "undo"].push(now());
  typedAt = -Infinity;
  // An output that was pasted since then is not an edit, and stays.
  const output = step.work.problem === work.problem ? work.output : step.work.output;
  apply({ ...step.work, output }, { ...AFRESH, case: step.case, path: place.path.slice(0, 1) }, true);
}
