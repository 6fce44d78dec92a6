// The tab in which the reader chooses the duels, or puts down the shapes, and the engine says how it stands.

/** @import { Tournament, TabContent, Stacking, View } from "../../src/render/page/model.js" */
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

// A move puts another button under the pointer, which the second click of a double click must not press.
document.addEventListener(
  "click",
  (event) => place.tab === "try" && event.detail > 1 && isInGame(event.target) && event.stopPropagation(),
  { capture: true },
);
/** @param {EventTarget | null} target */
const isInGame = (target) => target instanceof Element && target.closest("#side .chips, .person");

/**
 * What both games have: the way to make a move, the ways back, and the list of the moves made.
 * @param {Attempt} attempt
 */
function game({ made, open, losing_move: losing, text, reason, progress }) {
  const ids = made.map(({ id }) => id);
  /** @param {number} count */
  const keep = (count) => visit({ moves: ids.slice(0, count) });
  const moves = made.map(({ label }, at) => {
    const number = html("small", {}, [say(at === losing ? "losing_move" : "move", { number: at + 1 })]);
    return button([number, " ", label], () => keep(at + 1), { class: at === losing ? "bad" : undefined });
  });
  const list = choices("chips made", say("your_moves"), moves);
  /** @type {(caption: string, count: number) => HTMLElement} */
  const wayBack = (caption, count) =>
    button([say(caption)], () => keep(count), { "aria-disabled": !made.length, "data-key": caption });
  return {
    /** @param {number} id */
    make(id) {
      visit({ moves: [...ids, id] });
      // After the last move, no button is left where the keyboard was.
      if (!document.querySelector("#side .open button"))
        /** @type {HTMLElement} */ (document.querySelector(".made > :last-child")).focus({
          preventScroll: true,
        });
    },
    controls: [wayBack("take_back", made.length - 1), wayBack("start_again", 0)],
    /** @param {string} question @param {HTMLElement[]} buttons */
    lists: (question, buttons) => [
      ...(open.length ? [heading(question), choices("chips open", question, buttons).element] : []),
      ...(made.length ? [heading(say("your_moves")), list.element] : []),
    ],
    /** @param {string} help */
    show(help) {
      list.mark(made.length - 1);
      tell(text, reason || (open.length ? help : ""), TONES[progress]);
    },
  };
}

/** @type {(tournament: Tournament) => TabContent} */
function tryDuels(tournament) {
  const count = tournament.people.length;
  // The featured person is a winner, which a hidden answer must not let slip.
  const who = place.path[0] < count ? place.path[0] : place.hidden ? 0 : tournament.featured;
  // The goal stays when the answer is hidden or shown.
  place.path = [who];
  const attempt = ask("attempt", { who, moves: place.moves });
  const play = game(attempt);
  const goal = html(
    "select",
    { "data-key": "goal" },
    upTo(count).map((person) => html("option", {}, [`${person + 1}`])),
  );
  goal.selectedIndex = who;
  goal.onchange = () => visit({ path: [goal.selectedIndex], moves: [] });

  /** The first of the two who are tapped. @type {number | undefined} */
  let picked;
  /** @param {number} person */
  function tap(person) {
    if (!attempt.open.length) return;
    const first = picked;
    const move = attempt.open.find(
      ({ id, against }) => (id === first && against === person) || (id === person && against === first),
    );
    if (move) return play.make(move.id);
    const hasLeft = attempt.gone.includes(person);
    picked = hasLeft || first !== undefined ? undefined : person;
    show();
    if (hasLeft) tell(say("has_left", { who: person + 1 }), say("key_try_duels"));
    else if (first === undefined) tell(say("picked", { who: person + 1 }), "");
    else if (first !== person)
      tell(say("not_neighbours", { a: first + 1, b: person + 1 }), say("key_try_duels"));
  }
  const [drawing, table] = [people(tournament, tap), duelTable(tournament)];
  const pairs = attempt.open.map(({ id, label }) => button([label], () => play.make(id)));

  function show() {
    drawing.show({
      states: (person) => ({
        chosen: person === who,
        lit: person === picked,
        gone: attempt.gone.includes(person),
      }),
    });
    table.show();
    play.show(say("key_try_duels"));
  }
  return {
    stage: drawing.element,
    controls: [html("label", { id: "goal" }, [say("to_win"), goal]), ...play.controls],
    side: [...play.lists(say("next_duel"), pairs), ...table.elements],
    show,
  };
}

/** @type {(stacking: Stacking) => TabContent} */
function tryStack(stacking) {
  const { shapes, noun } = stacking;
  const attempt = ask("attempt", { moves: place.moves });
  const play = game(attempt);
  const labels = [say("goal"), say("yours")];
  const [goal, built] = labels.map((label) => picture(stacking, { label, canZoom: true }));
  const marks = attempt.cell ? [attempt.cell] : [];
  const chips = attempt.open.map(({ id }) => chip(shapes[id], () => play.make(id)));

  function show() {
    goal.show({ marks });
    built.show({ laid: attempt.made.map(({ id }) => id), marks });
    play.show(say("key_try_stack", { noun }));
  }
  // The two pictures zoom and pan as one.
  goal.zoom.addEventListener("click", show);
  for (const [{ element }, other] of [
    [goal, built],
    [built, goal],
  ])
    element.addEventListener("scroll", () => other.element.scrollTo(element.scrollLeft, element.scrollTop));
  const halves = [goal, built].map(({ element }, at) => html("div", {}, [heading(labels[at]), element]));
  return {
    stage: html("div", { class: stacking.width > 2 * stacking.height ? "pair wide" : "pair" }, halves),
    controls: [...play.controls, goal.zoom],
    side: play.lists(say("next_shape", { noun }), chips),
    show,
  };
}

/** @type {(view: View) => TabContent} */
export const attemptContent = (view) => ("people" in view ? tryDuels(view) : tryStack(view));
