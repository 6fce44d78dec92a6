// The tab in which the case is changed by touch.

/** @import { Tournament, Host, TabContent, Stacking, View } from "../../src/render/page/model.js" */
import { place, visit } from "../../src/render/page/address.js";
import { say, tell } from "../../src/render/page/captions.js";
import { choices } from "../../src/render/page/choices.js";
import { ARROWS, button, clamp, heading, html, set, upTo } from "../../src/render/page/dom.js";
import { duelTable } from "../../src/render/page/duels.js";
import { people } from "../../src/render/page/people.js";
import { picture } from "../../src/render/page/picture.js";
import { chip } from "../../src/render/page/stacks.js";
import { edit, removeCase } from "./changes.js";
import { ask } from "./engine.js";

/**
 * The name of the shape that a cell is changed to, or null for the background.
 * @type {number | null | undefined}
 */
let brush;
/** The keyboard's row and column in the picture. */
let pointer = [0, 0];

/** @type {(tournament: Tournament, host: Host) => TabContent} */
function editDuels(tournament, host) {
  const count = tournament.people.length;
  const who = place.path[0] < count ? place.path[0] : count - 1;
  const [drawing, table] = [
    people(tournament, (person) => visit({ path: [person] })),
    duelTable(tournament, host.flip),
  ];
  const list = html(
    "select",
    { "aria-label": say("whom_to_remove"), "data-key": "whom" },
    upTo(count).map((at) => html("option", {}, [`${at + 1}`])),
  );
  list.selectedIndex = who;
  list.onchange = () => visit({ path: [list.selectedIndex] });
  return {
    stage: drawing.element,
    controls: [
      button([say("add_person")], () => edit({ kind: "add" }), { "data-key": "add" }),
      button([say("remove_person")], () => edit({ kind: "remove", who }), { "data-key": "remove" }),
      list,
    ],
    side: table.elements,
    show() {
      drawing.show({
        states: (person) => ({ wins: tournament.people[person].wins, chosen: person === who }),
      });
      table.show(who);
      tell("", say("key_edit_duels"));
    },
  };
}

/** @type {(stacking: Stacking) => TabContent} */
function editStack(stacking) {
  const { shapes, conflict, height, width, noun } = stacking;
  const brushes = ask("brushes", {});
  if (!brushes.some(({ name }) => name === brush)) brush = brushes[0].name;
  pointer = [Math.min(pointer[0], height - 1), Math.min(pointer[1], width - 1)];

  /** @type {(row: number, column: number) => void} */
  function paint(row, column) {
    pointer = [row, column];
    edit({ kind: "paint", row, column, name: brush ?? null });
  }
  const drawing = picture(stacking, { label: say("cells_to_change"), canZoom: true, tap: paint });
  set(drawing.element, { role: "application", "aria-label": say("cells_to_change") }).onkeydown = (event) => {
    const by = ARROWS[event.key];
    if (!by && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!by) return paint(pointer[0], pointer[1]);
    pointer = [height, width].map((count, axis) => clamp(pointer[axis] + by[axis], 0, count - 1));
    show();
  };

  const chips = brushes.map(({ name, label }) => {
    const shape = shapes.find((shape) => shape.name === name);
    const take = () => ((brush = name), show());
    return shape ? chip(shape, take) : button([label], take);
  });
  const list = choices("chips", say("paint_with"), chips);

  function show() {
    drawing.show({ marks: conflict.map(({ cell }) => cell), pointer });
    list.mark(brushes.findIndex(({ name }) => name === brush));
    tell(
      drawing.describe(pointer[0], pointer[1]),
      say(conflict.length ? "key_edit_conflict" : "key_edit_stack", { noun }),
    );
  }
  return {
    stage: drawing.element,
    controls: [drawing.zoom],
    side: [heading(say("paint_with")), list.element],
    show,
  };
}

/** @type {(view: View, host: Host) => TabContent} */
export function editContent(view, host) {
  const content = "people" in view ? editDuels(view, host) : editStack(view);
  const remove = button([say("remove_case", { number: place.case })], removeCase, {
    "data-key": "remove case",
  });
  return host.total() > 1 ? { ...content, side: [html("p", {}, [remove]), ...content.side] } : content;
}
