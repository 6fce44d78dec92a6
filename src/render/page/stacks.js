// The proof for a picture: its shapes laid one by one, or its conflict step by step.

/** @import { Screen, Stacking } from "./model.js" */
import { say, tell } from "./captions.js";
import { choices } from "./choices.js";
import { button, classes, fill, heading, html, paragraph, set, svg } from "./dom.js";
import { picture } from "./picture.js";
import { jump } from "./player.js";
import { arrow, seat } from "./seating.js";

/** A longer cycle is only listed. */
const LONGEST_RING = 9;

/** @type {(shape: Stacking["shapes"][number], action: () => void) => HTMLButtonElement} */
export const chip = ({ label, fill }, action) => button([label], action, { style: `--fill: ${fill}` });

/** The picture, with no proof. @type {(stacking: Stacking) => Screen} */
export function plainStack(stacking) {
  const drawing = picture(stacking, { label: "The picture", canZoom: true });
  return { stage: drawing.element, controls: [drawing.zoom], side: [], show: () => drawing.show({}) };
}

/** @type {(stacking: Stacking) => Screen} */
export const stackProof = (stacking) =>
  stacking.order ? layering(stacking, stacking.order) : conflict(stacking);

/** @type {(stacking: Stacking, order: number[]) => Screen} */
function layering(stacking, order) {
  const { shapes, noun, note } = stacking;
  const drawing = picture(stacking, { label: "The picture", canZoom: true });
  const goal = picture(stacking, { label: "The goal" });
  const chips = order.map((shape, at) => chip(shapes[shape], () => jump(at + 1)));
  const list = choices("chips", "Bottom to top", chips);
  return {
    stage: drawing.element,
    controls: [drawing.zoom],
    side: [
      heading("Bottom to top"),
      paragraph(note, "faint"),
      list.element,
      heading("The goal"),
      goal.element,
    ],
    last: order.length,
    start: order.length,
    show(step) {
      const [shape, isDone] = [order[step - 1], step === order.length];
      drawing.show(isDone ? {} : { laid: order.slice(0, step), outlined: shape });
      goal.show({});
      chips.forEach((chip, at) => chip.classList.toggle("later", at >= step));
      list.mark(step - 1);
      const holes = { step, steps: order.length, noun, shape: shapes[shape]?.label };
      if (step === 0) tell(say("bare"), "");
      else tell(say(isDone ? "lay_last" : "lay", holes), say(isDone ? "key_play" : "key_extent", holes));
    },
  };
}

/** @type {(stacking: Stacking) => Screen} */
function conflict(stacking) {
  const { shapes, noun, note, evidence } = stacking;
  const drawing = picture(stacking, { label: "The picture", canZoom: true });
  const lines = evidence.map(({ point }, at) =>
    button([html("b", {}, [`${at + 1}`]), ` ${point}`], () => jump(at)),
  );
  const list = choices("steps", "The conflict", lines);
  const ring = svg("svg", { class: "cycle", role: "img", "aria-label": "The cycle" });
  const hasRing = evidence.length > 1 && evidence.length <= LONGEST_RING;
  return {
    stage: drawing.element,
    controls: [drawing.zoom],
    side: [
      heading("The conflict"),
      paragraph(note, "faint"),
      list.element,
      ...(hasRing ? [html("div", {}, [ring])] : []),
    ],
    last: evidence.length - 1,
    show(now) {
      const { within, point } = evidence[now];
      drawing.show({ outlined: within, marks: evidence, now });
      list.mark(now);
      if (hasRing) drawCycle(ring, stacking, now);
      const holes = { step: now + 1, steps: evidence.length, point, noun, shape: shapes[within].label };
      const [status, key] = evidence.length > 1 ? ["demand", "key_cycle"] : ["stray", "key_stray"];
      tell(say(status, holes), `${say("key_extent", holes)} ${say(key)}`);
    },
  };
}

/**
 * Each shape has an arrow to the one that it must be above.
 * @param {SVGElement} ring @param {Stacking} stacking @param {number} now
 */
function drawCycle(ring, { shapes, evidence }, now) {
  const [count, radius] = [evidence.length, 17];
  const side = 170 + 12 * count;
  const { points } = seat(count, true, side, side);
  const parts = evidence.flatMap(({ shows }, at) => {
    const [[x, y], [toX, toY]] = [points[at], points[(at + 1) % count]];
    const bend = 0.8 / count;
    const d = arrow(
      [x, y],
      [toX, toY],
      [(x + toX) / 2 + (toY - y) * bend, (y + toY) / 2 - (toX - x) * bend],
      radius + 4,
    );
    const { label, fill } = shapes[shows];
    return [
      svg("path", { class: classes({ arrow: true, idle: at !== now }), d }),
      svg("circle", { class: "node", cx: x, cy: y, r: radius, fill }),
      svg("text", { class: "label", x, y, "font-size": Math.min(15, 52 / label.length) }, [label]),
    ];
  });
  fill(set(ring, { width: side, height: side }), parts);
}
