// The frame round a case: its picker, headline and tabs, and the hidden answer.

/** @import { Tournament, Host, Screen, Stacking, Tab, View } from "./model.js" */
import { AFRESH, place, visit } from "./address.js";
import { say, tell } from "./captions.js";
import { button, byId, fill, heading, html, paragraph, rebuilding } from "./dom.js";
import { duelProof, plainDuels } from "./duels.js";
import { graphMethod } from "./graph-method.js";
import { player, redraw } from "./player.js";
import { plainStack, stackProof } from "./stacks.js";
import { tableMethod } from "./table-method.js";

const picker = /** @type {HTMLSelectElement} */ (byId("case"));

/** The case alone, which gives nothing away. @type {(view: View) => Screen} */
export const plainScreen = (view) => ("people" in view ? plainDuels(view) : plainStack(view));

/** A sentence in the place of a picture. @type {(text: string) => Screen} */
const sentenceScreen = (text) => ({ stage: paragraph(text, "missing"), side: [], show: () => tell("", "") });

/** @type {(view: View, host: Host) => Screen} */
function methodScreen(view, host) {
  const trace = host.method();
  if (typeof trace === "string") return sentenceScreen(trace);
  return "rows" in trace
    ? tableMethod(/** @type {Tournament} */ (view), trace)
    : graphMethod(/** @type {Stacking} */ (view), trace);
}

/** @type {(view: View, host: Host) => Screen} */
function proofScreen(view, host) {
  if (!place.hidden) return "people" in view ? duelProof(view, host) : stackProof(view);
  const plain = plainScreen(view);
  const side = [heading(say("rules")), paragraph(byId("rules").textContent ?? ""), ...plain.side];
  return { ...plain, side, show: (step) => (plain.show(step), tell("", say("key_hidden"))) };
}

/** @type {Record<string, Tab>} */
const TABS = {
  proof: { label: say("tab_proof"), exercise: say("tab_exercise"), screen: proofScreen },
  method: { label: say("tab_method"), screen: methodScreen },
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
    button(
      [place.hidden ? exercise : label],
      () => visit(name === chosen ? {} : { tab: name, step: undefined }),
      {
        "aria-pressed": name === chosen,
        "data-key": name,
      },
    ),
  );
  fill(byId("tabs"), buttons);
  byId("viewer").dataset.tab = chosen;
  return typeof view === "string" ? sentenceScreen(view) : tab.screen(view, host);
}

/** On a phone the picture takes what the headline leaves of the first screen. */
function measureAbove() {
  const stage = byId("stage");
  stage.style.setProperty("--above", `${Math.round(stage.getBoundingClientRect().top + scrollY)}px`);
}

/** @param {Host} host */
function drawCase(host) {
  showPicker(host);
  const view = host.view();
  const answer = typeof view === "string" || place.hidden || !("answer" in view) ? null : view.answer;
  byId("headline").textContent =
    typeof view === "string" ? say("no_picture") : place.hidden ? view.question : view.headline;
  byId("in-words").textContent = answer;
  byId("hide").textContent = say(place.hidden ? "show_answer" : "hide_answer");

  const hadFocus = byId("show").contains(document.activeElement);
  rebuilding(byId("viewer"), () => {
    const screen = screenOf(host, view);
    fill(byId("stage"), [screen.stage]);
    fill(byId("side"), screen.side);
    byId("viewer").classList.toggle("bare", !screen.side.length);
    fill(byId("trail"), screen.trail ?? []);
    fill(byId("extras"), screen.controls ?? []);
    player.load(screen);
    measureAbove();
  });
  // The keyboard stays by the picture when the control that it used has gone.
  if (hadFocus && !byId("show").contains(document.activeElement)) byId("show").focus({ preventScroll: true });
  redraw();
}

/** @param {Host} host @returns {() => void} what shows the place, for the host to put in `hooks.draw` */
export function startViewer(host) {
  picker.onchange = () => visit({ case: Number(picker.value), ...AFRESH }, true);
  byId("hide").onclick = () => visit(place.hidden ? { hidden: false } : { hidden: true, ...AFRESH });
  addEventListener("resize", measureAbove);
  new ResizeObserver(redraw).observe(byId("stage"));
  return () => drawCase(host);
}
