// The tab in which the reader chooses the duels, or lays the shapes, and the engine says how it stands.

/** @import { Contest, Screen, Stacking, View } from "../../src/render/page/model.js" */
/** @import { Attempt } from "./replies.js" */
import { place, visit } from "../../src/render/page/address.js";
import { say, tell } from "../../src/render/page/captions.js";
import { choices } from "../../src/render/page/choices.js";
import { button, heading, html, upTo } from "../../src/render/page/dom.js";
import { duelTable } from "../../src/render/page/duels.js";
import { people } from "../../src/render/page/people.js";
import { picture } from "../../src/render/page/picture.js";
import { chip } from "../../src/render/page/stacks.js";
import { ask } from "./engine.js";

const TONES = /** @type {const} */ ({ going: undefined, lost: "bad", reached: "good" });

/** @type {(attempt: Attempt, move: number) => void} */
const make = ({ moves }, move) => visit({ moves: [...moves, move] });

/** @param {Attempt} attempt */
function ways({ moves }) {
  const attributes = { "aria-disabled": !moves.length };
  return [
    button(["Take back"], () => visit({ moves: moves.slice(0, -1) }), {
      ...attributes,
      "data-key": "take back",
    }),
    button(["Start again"], () => visit({ moves: [] }), { ...attributes, "data-key": "start again" }),
  ];
}

/** @type {(contest: Contest) => Screen} */
function tryDuels(contest) {
  const count = contest.people.length;
  // The featured person is a winner, which a hidden answer must not let slip.
  const who = place.path[0] < count ? place.path[0] : place.hidden ? 0 : contest.featured;
  const attempt = ask("attempt", { who, moves: place.moves });
  const goal = html(
    "select",
    { "data-key": "goal" },
    upTo(count).map((person) => html("option", {}, [`${person + 1}`])),
  );
  goal.selectedIndex = who;
  goal.onchange = () => visit({ path: [goal.selectedIndex], moves: [] });

  /** The first of the two who are tapped. @type {number | undefined} */
  let picked;
  const drawing = people(contest, (person) => {
    const move = attempt.open.find(
      ({ make, against }) =>
        (make === picked && against === person) || (make === person && against === picked),
    );
    if (move) return make(attempt, move.make);
    picked = person === picked || attempt.gone.includes(person) ? undefined : person;
    show();
  });
  const list = choices(
    "chips pairs",
    "Duels",
    attempt.open.map((move) => button([move.label], () => make(attempt, move.make))),
  );
  const table = duelTable(contest);

  function show() {
    drawing.show({
      states: (person) => ({
        chosen: person === who,
        lit: person === picked,
        gone: attempt.gone.includes(person),
      }),
    });
    table.show();
    tell(attempt.text, say("key_try_duels"), TONES[attempt.progress]);
  }
  return {
    stage: drawing.element,
    controls: [html("label", { id: "goal" }, ["To win", goal]), ...ways(attempt)],
    side: [heading("Who duels next?"), list.element, ...table.elements],
    show,
  };
}

/** @type {(stacking: Stacking) => Screen} */
function tryStack(stacking) {
  const attempt = ask("attempt", { moves: place.moves });
  const drawing = picture(stacking, { label: "The picture", canZoom: true });
  const goal = picture(stacking, { label: "The goal" });
  const chips = attempt.open.map((move) => chip(stacking.shapes[move.make], () => make(attempt, move.make)));
  const marks = attempt.cell ? [{ row: attempt.cell[0], column: attempt.cell[1] }] : [];
  return {
    stage: drawing.element,
    controls: [...ways(attempt), drawing.zoom],
    side: [
      heading("Which goes down next?"),
      choices("chips", "Shapes to lay", chips).element,
      heading("The goal"),
      goal.element,
    ],
    show() {
      drawing.show({ laid: attempt.moves, marks });
      goal.show({ marks });
      tell(attempt.text, say("key_try_stack", { noun: stacking.noun }), TONES[attempt.progress]);
    },
  };
}

/** @type {(view: View) => Screen} */
export const attemptScreen = (view) => ("people" in view ? tryDuels(view) : tryStack(view));
