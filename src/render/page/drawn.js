// The host of a page that `draw` wrote: its cases are in the page, each worked out already.

/** @import { PersonResult, Trace, View } from "./model.js" */
import { hooks, opening, place, readAddress } from "./address.js";
import { byId } from "./dom.js";
import { startViewer } from "./viewer.js";

const scripts = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-case]"))];
const numbers = scripts.map((script) => Number(script.dataset.case));
/**
 * Only the case that is shown is parsed.
 * @type {{number: number, view: View, method: Trace, results: Record<string, PersonResult>} | undefined}
 */
let parsed;

function present() {
  if (parsed?.number !== place.case)
    parsed = JSON.parse(scripts[numbers.indexOf(place.case)].textContent ?? "");
  return /** @type {NonNullable<typeof parsed>} */ (parsed);
}

/** `results.rs` names each result by its person and its row. @param {number[]} path */
function resultAt([first, ...rest]) {
  const { results } = present();
  return rest.reduce((result, who) => results[`${who} in ${result?.row}`], results[first]);
}

hooks.draw = startViewer({
  numbers: () => numbers,
  total: () => Number(byId("drawn").dataset.total),
  view: () => present().view,
  knows: (path) => Boolean(resultAt(path)),
  result: resultAt,
  method: () => present().method,
});

const options = byId("drawn").dataset;
if (options.method === "true") opening.tab = "method";
opening.hidden = options.hidden === "true";

function arrive() {
  readAddress();
  hooks.draw();
}
addEventListener("popstate", arrive);
arrive();
