// What follows from a finished table, and would be too much for a page to carry: the order of its entries,
// and each choice of k. `explain/method/table.rs` has the same rules.

/** @import { Tournament, TableTrace } from "./model.js" */
import { upTo } from "./dom.js";

/** An entry of the table, and the distance from its `i` to its `j`. @typedef {{i: number, j: number, d: number}} Entry */
/**
 * One choice of `k`. `tests` says whether each of the shorter entries is 1, and whether there is a `winner`
 * among the `opponents` of `k`. `passed` counts them up to the first that fails.
 * @typedef {{k: number, parts: {i: number, j: number}[], opponents: number[], winner?: number, tests: boolean[], passed: number}} Split
 */

export const ALL_TESTS = 3;

/** Every entry, from the short intervals to the long ones. @type {(tournament: Tournament) => Entry[]} */
export function fillOrder({ circle, people: { length: count } }) {
  const all = upTo(count);
  if (circle) return all.flatMap((at) => all.map((i) => ({ i, j: (i + at + 1) % count, d: at + 1 })));
  return all.flatMap((d) =>
    upTo(count - d).flatMap((i) => [{ i, j: i + d, d }, ...(d ? [{ i: i + d, j: i, d }] : [])]),
  );
}

/** There are none for an entry that is 1 from the start. @type {(tournament: Tournament, trace: TableTrace, entry: Entry) => Split[]} */
export function splitsOf({ circle, people: everyone }, { rows }, { i, j, d }) {
  const neighbour = i < j ? i + 1 : i - 1;
  const between = circle
    ? upTo(d - 1).map((at) => (i + 1 + at) % everyone.length)
    : upTo(d).map((at) => Math.min(neighbour, j) + at);
  const opponents = circle && i !== j ? [i, j] : [i];
  return between.map((k) => {
    const parts = [circle ? { i, j: k } : { i: k, j: neighbour }, { i: k, j }];
    const winner = opponents.find((opponent) => everyone[opponent].beats[k] === "1");
    const tests = [...parts.map((part) => rows[part.i][part.j] === "1"), winner !== undefined];
    return { k, parts, opponents, winner, tests, passed: [...tests, false].indexOf(false) };
  });
}
