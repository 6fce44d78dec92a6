// The reader's last texts for each problem. They last as long as the browser's tab.

/** @import { Work } from "./replies.js" */

const STORAGE_KEY = "pecking-drafts";

/** Storage may be full or turned off. The drafts then last until a reload. @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {Map<string, Work | undefined>} */
const drafts = new Map();

/** @type {(problem: string) => Work | undefined} */
export const draftOf = (problem) =>
  drafts.get(problem) ??
  withStorage(() => JSON.parse(sessionStorage.getItem(`${STORAGE_KEY}/${problem}`) ?? "null") ?? undefined);

/** @param {string} problem */
export function dropDraft(problem) {
  drafts.delete(problem);
  withStorage(() => sessionStorage.removeItem(`${STORAGE_KEY}/${problem}`));
}

/** @param {Work} draft */
export function keepDraft(draft) {
  dropDraft(draft.problem);
  drafts.set(draft.problem, { ...draft });
  withStorage(() => sessionStorage.setItem(`${STORAGE_KEY}/${draft.problem}`, JSON.stringify(draft)));
}
