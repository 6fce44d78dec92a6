// Every change to the reader's texts goes through here, so that it is kept and can be undone.

/** @import { Place } from "../../src/render/page/model.js" */
/** @import { Touch, Work } from "./replies.js" */
import { AFRESH, place, visit } from "../../src/render/page/address.js";
import { tell } from "../../src/render/page/captions.js";
import { keepDraft } from "./drafts.js";
import { ask, shownOutput, verdict, work } from "./engine.js";

/** Typing with no longer pause than this is undone as one. */
const TYPING_PAUSE_MS = 700;
/** The oldest steps are forgotten when their inputs together pass this. */
const MOST_UNDO_CHARACTERS = 50_000_000;

/** Each step has the part of the work that it puts back. @type {Record<"undo" | "redo", {part: Partial<Work>, case: number}[]>} */
export const steps = { undo: [], redo: [] };
/** Back passes over a run of edits at once, so only the first of them makes a new entry in the history. */
let isEditing = false;
let typedAt = -Infinity;
addEventListener("popstate", () => (isEditing = false));

/** What a change would replace. @param {Partial<Work>} change */
const replacedBy = (change) => ({
  part: Object.fromEntries(Object.entries(work).filter(([name]) => name in change)),
  case: place.case,
});

/** Makes a change that Undo takes back, and shows nothing yet. @param {Partial<Work>} change */
export function record(change) {
  steps.undo.push(replacedBy(change));
  steps.redo = [];
  const characters = () => steps.undo.reduce((sum, { part }) => sum + (part.input?.length ?? 0), 0);
  while (steps.undo.length > 1 && characters() > MOST_UNDO_CHARACTERS) steps.undo.shift();
  typedAt = -Infinity;
  Object.assign(work, change);
}

export const clearNotices = () =>
  document.querySelectorAll(".notice").forEach((notice) => notice.replaceChildren());

/** Shows the work as it is now. @param {Partial<Place>} move @param {boolean} isEdit */
export function showWork(move, isEdit) {
  const isNew = !isEdit || !isEditing;
  isEditing = isEdit;
  clearNotices();
  visit(move, isNew);
}

/** @type {typeof showWork} */
function commit(move, isEdit) {
  keepDraft(work);
  showWork(move, isEdit);
}

/** The case and the person that the output gets wrong, or else the start of `otherwise`. @param {number} otherwise */
export function wrongCaseOr(otherwise) {
  const { case: number, who = null } = verdict() ?? {};
  return { ...AFRESH, case: number ?? otherwise, path: who === null ? [] : [who] };
}

/** Another input altogether. @param {string} input */
export function replaceInput(input) {
  record({ input });
  commit(wrongCaseOr(1), false);
}

/** @param {string} input @param {boolean} isKey whether it was one key, and not a paste or a cut */
export function typeInput(input, isKey) {
  if (!isKey || performance.now() - typedAt > TYPING_PAUSE_MS) record({ input });
  work.input = input;
  typedAt = isKey ? performance.now() : -Infinity;
  commit(isKey ? AFRESH : wrongCaseOr(place.case), isKey);
}

/** The box has its own undo for what is typed or pasted. @param {string} text @param {"key" | "paste" | "file"} source */
export function changeOutput(text, source) {
  const isReplaced = source !== "key" && Boolean(shownOutput());
  const change = place.hidden ? { guess: text } : { output: text };
  if (source === "file") record(change);
  else Object.assign(work, change);
  keepDraft(work);
  clearNotices();
  const move = wrongCaseOr(place.case);
  const isOtherProof = place.tab === "proof" && move.path.some((who) => who !== place.path[0]);
  visit(move.case !== place.case || isOtherProof ? move : {}, isReplaced);
}

/** Once the answer is shown, what was typed while it was hidden is the output. */
export function adoptGuess() {
  if (place.hidden || !work.guess) return;
  const { guess } = work;
  work.guess = "";
  record({ output: guess });
  keepDraft(work);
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
  record({ input });
  // Whoever was chosen stays so, unless the numbers have moved.
  commit({ ...AFRESH, path: touch.kind === "remove" ? [] : place.path.slice(0, 1) }, true);
}

export function removeCase() {
  record({ input: ask("without", {}) });
  commit({ ...AFRESH, case: Math.max(1, place.case - 1) }, true);
}

/** @param {"undo" | "redo"} way */
export function retrace(way) {
  const step = steps[way].pop();
  if (!step) return;
  steps[way === "undo" ? "redo" : "undo"].push(replacedBy(step.part));
  typedAt = -Infinity;
  Object.assign(work, step.part);
  commit({ ...AFRESH, case: step.case, path: place.path.slice(0, 1) }, true);
}
