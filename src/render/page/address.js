// Where the reader is, and its copy in the page's address.

/** @import { Place } from "./model.js" */

/** What is forgotten when the case changes. @type {Pick<Place, "path" | "step" | "moves">} */
export const AFRESH = { path: [], step: undefined, moves: [] };
/** Browsers ignore or refuse a page that rewrites its address much more often. */
const WRITES_A_SECOND = 8;

/** @type {Place} */
export const place = { case: 0, tab: "proof", hidden: false, ...AFRESH };

/**
 * The host sets these. `more` gives its own fields of the address, and what the browser is to keep beside it.
 * @type {{draw(): void, more(): {fields: Record<string, string>, kept: unknown}}}
 */
export const hooks = { draw() {}, more: () => ({ fields: {}, kept: null }) };

export const addressFields = () => new URLSearchParams(location.hash.slice(1));

/** Goes to the place that the address names. People and shapes count from 1 there. */
export function readAddress() {
  const fields = addressFields();
  /** @type {(name: string) => number[]} */
  const numbers = (name) =>
    (fields.get(name)?.split(".") ?? []).filter((text) => /^\d{1,9}$/.test(text)).map(Number);
  /** @type {(name: string) => number[]} */
  const members = (name) =>
    numbers(name)
      .filter(Boolean)
      .map((number) => number - 1);
  Object.assign(place, {
    case: numbers("case")[0] ?? 0,
    tab: fields.get("tab") ?? "proof",
    hidden: fields.has("hide"),
    path: members("who"),
    step: numbers("step")[0],
    moves: members("moves"),
  });
}

function address() {
  const { fields, kept } = hooks.more();
  /** @type {(members: number[]) => string} */
  const listed = (members) => members.map((member) => member + 1).join(".");
  const all = {
    ...fields,
    case: place.case > 1 ? `${place.case}` : "",
    tab: place.tab === "proof" ? "" : place.tab,
    hide: place.hidden ? "1" : "",
    who: listed(place.path),
    step: `${place.step ?? ""}`,
    moves: listed(place.moves),
  };
  return { hash: `#${new URLSearchParams(Object.entries(all).filter(([, value]) => value))}`, kept };
}

let writes = 0;
/** The last write that had to wait. @type {ReturnType<typeof address> | undefined} */
let overdue;

export function flushAddress() {
  if (overdue) history.replaceState(overdue.kept, "", overdue.hash);
  overdue = undefined;
}

/** @param {boolean} isNew whether Back should return to what was there before */
export function writeAddress(isNew = false) {
  if (writes++ === 0) setTimeout(() => ((writes = 0), flushAddress()), 1000);
  if (isNew) {
    flushAddress();
    const { hash, kept } = address();
    return history.pushState(kept, "", hash);
  }
  overdue = address();
  if (writes <= WRITES_A_SECOND) flushAddress();
}
addEventListener("popstate", () => (overdue = undefined));
addEventListener("beforeunload", flushAddress);

/** @param {Partial<Place>} change @param {boolean} [isNew] */
export function visit(change, isNew) {
  Object.assign(place, change);
  hooks.draw();
  writeAddress(isNew);
}
