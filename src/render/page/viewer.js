// The frame round a case: its picker, headline and tabs, and the hidden answer.

/** @import { Tournament, Host, TabContent, Stacking, Tab, View } from "./model.js" */
import { AFRESH, place, visit } from "./address.js";
import { say, tell } from "./captions.js";
import { button, byId, fill, heading, html, paragraph, rebuilding, set } from "./dom.js";
import { duelProof, plainDuels } from "./duels.js";
import { graphMethod } from "./graph-method.js";
import { player, redraw } from "./player.js";
import { plainStack, stackProof } from "./stacks.js";
import { tableMethod } from "./table-method.js";

const picker = /** @type {HTMLSelectElement} */ (byId("case"));

/** A sentence in the place of a picture. @type {(text: string) => TabContent} */
const sentenceContent = (text) => ({ stage: paragraph(text, "missing"), side: [], show: () => tell("", "") });

/** @type {(view: View, host: Host) => TabContent} */
function methodContent(view, host) {
  const trace = host.method();
  if (typeof trace === "string") return sentenceContent(trace);
  return "rows" in trace
    ? tableMethod(/** @type {Tournament} */ (view), trace)
    : graphMethod(/** @type {Stacking} */ (view), trace);
}

/** @type {(view: View, host: Host) => TabContent} */
function proofContent(view, host) {
  if (!place.hidden) return "people" in view ? duelProof(view, host) : stackProof(view);
  const plain = "people" in view ? plainDuels(view) : plainStack(view);
  const side = [heading(say("rules")), paragraph(byId("rules").textContent ?? ""), ...plain.side];
  return { ...plain, side, show: (step) => (plain.show(step), tell("", say("key_hidden"))) };
}

/** @type {Record<string, Tab>} */
const TABS = {
  proof: { label: say("tab_proof"), exercise: say("tab_exercise"), content: proofContent },
  method: { label: say("tab_method"), content: methodContent },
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

/** @param {Host} host @param {View | string} view @returns {TabContent} */
function contentOf(host, view) {
  const tabs = Object.entries({ ...TABS, ...host.tabs }).filter(([, tab]) => !place.hidden || tab.exercise);
  const [chosen, tab] = tabs.find(([name]) => name === place.tab) ?? tabs[0];
  /** @param {string} name */
  const open = (name) =>
    visit(
      name === chosen
        ? {}
        : { tab: name, step: place.left[name], left: { ...place.left, [chosen]: place.step } },
    );
  const buttons = tabs.map(([name, { label, exercise = label }]) =>
    button([place.hidden ? exercise : label], () => open(name), {
      "aria-pressed": name === chosen,
      "data-key": name,
    }),
  );
  fill(byId("tabs"), buttons);
  byId("viewer").dataset.tab = chosen;
  return typeof view === "string" ? sentenceContent(view) : tab.content(view, host);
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
  const words = fill(byId("in-words"), answer ? [answer] : []);
  // A long list of orders scrolls, which the keyboard must be able to do.
  set(words, { tabindex: words.scrollHeight > words.clientHeight ? 0 : undefined });
  byId("hide").textContent = say(place.hidden ? "show_answer" : "hide_answer");

  const hadFocus = byId("show").contains(document.activeElement);
  rebuilding(byId("viewer"), () => {
    const content = contentOf(host, view);
    fill(byId("stage"), [content.stage]);
    fill(byId("side"), content.side);
    byId("viewer").classList.toggle("bare", !content.side.length);
    fill(byId("trail"), content.trail ?? []);
    fill(byId("extras"), content.controls ?? []);
    player.load(content);
    measureAbove();
  });
  // The keyboard stays by the picture when the control that it used has gone.
  if (hadFocus && !byId("show").contains(document.activeElement)) byId("show").focus({ preventScroll: true });
  redraw();
}

/** @param {Host} host @returns {() => void} what shows the place, for the host to put in `hooks.draw` */
export function startViewer(host) {
  picker.onchange = () => visit({ case: Number(picker.value), ...AFRESH }, true);
  byId("hide").onclick = () => {
    // The person of a proof would give a winner away. That of an attempt is the exercise.
    const path = place.tab === "try" ? place.path.slice(0, 1) : [];
    visit(place.hidden ? { hidden: false } : { hidden: true, ...AFRESH, path });
  };
  addEventListener("resize", measureAbove);
  new ResizeObserver(redraw).observe(byId("stage"));
  return () => drawCase(host);
}
