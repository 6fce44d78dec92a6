// The frame round a case: its picker, headline and tabs, the hidden answer, and the theme.

/** @import { Host, Screen, Tab, View } from "./model.js" */
import { AFRESH, place, visit } from "./address.js";
import { say, tell } from "./captions.js";
import { button, byId, fill, heading, html, paragraph, rebuilding, set } from "./dom.js";
import { duelProof, plainDuels } from "./duels.js";
import { methodScreen } from "./method.js";
import { player, redraw } from "./player.js";
import { plainStack, stackProof } from "./stacks.js";

const picker = /** @type {HTMLSelectElement} */ (byId("case"));

/** @type {(view: View, host: Host) => Screen} */
function proofScreen(view, host) {
  if (!place.hidden) return "people" in view ? duelProof(view, host) : stackProof(view);
  const plain = "people" in view ? plainDuels(view) : plainStack(view);
  const side = [heading("The rules"), paragraph(byId("rules").textContent ?? ""), ...plain.side];
  return { ...plain, side, show: (step) => (plain.show(step), tell("", say("key_hidden"))) };
}

/** @type {Record<string, Tab>} */
const TABS = {
  proof: { label: "Proof", exercise: "Exercise", screen: proofScreen },
  method: { label: "Method", screen: methodScreen },
};

/** @param {Host} host */
function showPicker(host) {
  const numbers = host.numbers();
  if (!numbers.includes(place.case) && numbers.length)
    Object.assign(place, { case: numbers[0] }, place.case ? AFRESH : {});
  if (picker.length !== numbers.length)
    fill(
      picker,
      numbers.map((number) => html("option", { value: number }, [say("case", { number })])),
    );
  picker.value = `${place.case}`;
  picker.hidden = numbers.length < 2;
  const total = host.total();
  byId("cases").textContent =
    total < 2 ? "" : say(picker.hidden ? "case_of" : "of_cases", { number: place.case, total });
}

/** @param {Host} host @param {View | string} view @returns {Screen} */
function screenOf(host, view) {
  const tabs = Object.entries({ ...TABS, ...host.tabs }).filter(([, tab]) => !place.hidden || tab.exercise);
  const [chosen, tab] = tabs.find(([name]) => name === place.tab) ?? tabs[0];
  const buttons = tabs.map(([name, { label, exercise = label }]) =>
    button([place.hidden ? exercise : label], () => visit({ tab: name }), {
      "aria-pressed": name === chosen,
      "data-key": name,
    }),
  );
  fill(byId("tabs"), buttons);
  byId("viewer").dataset.tab = chosen;
  if (typeof view !== "string") return tab.screen(view, host);
  return { stage: paragraph(view, "missing"), side: [], show: () => tell("", "") };
}

/** @param {Host} host */
function drawCase(host) {
  showPicker(host);
  const view = host.view();
  const answer = typeof view === "string" || place.hidden || !("answer" in view) ? null : view.answer;
  byId("headline").textContent =
    typeof view === "string" ? say("no_picture") : place.hidden ? view.question : view.headline;
  byId("in-words").textContent = answer;
  byId("hide").textContent = place.hidden ? "Show the answer" : "Hide the answer";

  const hadFocus = byId("show").contains(document.activeElement);
  rebuilding(byId("viewer"), () => {
    const screen = screenOf(host, view);
    fill(byId("stage"), [screen.stage]);
    fill(byId("side"), screen.side);
    byId("viewer").classList.toggle("bare", !screen.side.length);
    fill(byId("trail"), screen.trail ?? []);
    fill(byId("extras"), screen.controls ?? []);
    player.load(screen);
  });
  // The keyboard stays by the picture when the control that it used has gone.
  if (hadFocus && !byId("show").contains(document.activeElement)) byId("show").focus({ preventScroll: true });
  redraw();
}

/** @param {Host} host @returns {() => void} what shows the place, for the host to put in `hooks.draw` */
export function startViewer(host) {
  picker.onchange = () => visit({ case: Number(picker.value), ...AFRESH }, true);
  byId("hide").onclick = () => visit(place.hidden ? { hidden: false } : { hidden: true, ...AFRESH });
  new ResizeObserver(redraw).observe(byId("stage"));

  const root = document.documentElement;
  byId("theme").onclick = () => {
    const isDark = getComputedStyle(root).colorScheme === "dark";
    set(root, { class: isDark ? "light" : "dark" });
  };
  return () => drawCase(host);
}
