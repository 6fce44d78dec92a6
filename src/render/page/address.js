// Where the reader is, and its copy in the page's address.

/** @import { Place } from "./model.js" */

/** What is forgotten when the case changes. @type {Pick<Place, "path" | "step" | "left" | "moves">} */
export const AFRESH = { path: [], step: undefined, left: {}, moves: [] };
/** Safari throws an error at a page that writes its address over 100 times in ten seconds. */
const [MOST_WRITES, WRITE_PERIOD_MS] = [95, 10_000];
/** The most steps and keystrokes that are written at once, and the time between later ones. That leaves room for new entries. */
const [REWRITES_AT_ONCE, REWRITE_INTERVAL_MS] = [10, 140];

/** What the page opens on if the address does not say. */
export const opening = { tab: "proof", hidden: false };

/** @type {Place} */
export const place = { case: 0, tab: "proof", hidden: false, ...AFRESH };

/**
 * The host sets these: what shows the place, its own fields of the address, and what the browser is to keep beside it.
 * @type {{draw(): void, fields(): Record<string, string>, kept(): unknown}}
 */
export const hooks = { draw() {}, fields: () => ({}), kept: () => null };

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
  // Only an entry of the history that has been here before has a state.
  const mustHide = history.state ? place.hidden : opening.hidden;
  if (!history.state) history.replaceState({}, "");
  Object.assign(place, {
    case: numbers("case")[0] ?? 0,
    tab: fields.get("tab") ?? opening.tab,
    hidden: fields.has("hide"),
    path: members("who"),
    step: numbers("step")[0],
    left: {},
    moves: members("moves"),
  });
  // Only the button shows a hidden answer. Back must not, nor an earlier attempt or choice of a winner.
  if (mustHide && !place.hidden) {
    Object.assign(place, { hidden: true }, AFRESH);
    writeAddress();
  }
}

/** The part of the address from `#` on. @param {Place} place */
export function hashOf(place) {
  /** @type {(members: number[]) => string} */
  const listed = (members) => members.map((member) => member + 1).join(".");
  const all = {
    // First, so that a link that is cut short cannot lose it.
    hide: place.hidden ? "1" : "",
    ...hooks.fields(),
    case: place.case > 1 ? `${place.case}` : "",
    tab: place.tab === opening.tab ? "" : place.tab,
    who: listed(place.path),
    step: `${place.step ?? ""}`,
    moves: listed(place.moves),
  };
  return `#${new URLSearchParams(Object.entries(all).filter(([, value]) => value))}`;
}

/** How many writes there were in the last period, and how much of the ration of rewrites is used. */
let [writes, rewrites] = [0, 0];
/** The last write that had to wait. @type {{hash: string, kept: unknown, isNew: boolean} | undefined} */
let overdue;

function flushAddress() {
  if (!overdue || writes >= MOST_WRITES) return;
  const { hash, kept, isNew } = overdue;
  overdue = undefined;
  writes++;
  setTimeout(() => (writes--, flushAddress()), WRITE_PERIOD_MS);
  history[isNew ? "pushState" : "replaceState"]({ kept }, "", hash);
}

/** A token bucket: each interval gives one rewrite back, so the address is never far behind. */
function rewriteAddress() {
  if (!overdue || rewrites === REWRITES_AT_ONCE) return;
  const refill = () => {
    if (--rewrites) setTimeout(refill, REWRITE_INTERVAL_MS);
    rewriteAddress();
  };
  if (rewrites++ === 0) setTimeout(refill, REWRITE_INTERVAL_MS);
  flushAddress();
}

/** @param {boolean} isNew whether Back should return to what was there before */
export function writeAddress(isNew = false) {
  if (isNew) flushAddress();
  overdue = { hash: hashOf(place), kept: hooks.kept(), isNew: isNew || Boolean(overdue?.isNew) };
  if (isNew) flushAddress();
  else rewriteAddress();
}
addEventListener("popstate", () => (overdue = undefined));
addEventListener("beforeunload", flushAddress);

/** @param {Partial<Place>} change @param {boolean} [isNew] */
export function visit(change, isNew) {
  Object.assign(place, change);
  hooks.draw();
  writeAddress(isNew);
}
