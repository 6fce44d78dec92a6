// The proof for a picture: its shapes laid one by one, or its conflict step by step.

/** @import { Reason, TabContent, Stacking } from "./model.js" */
import { say, tell } from "./captions.js";
import { choices } from "./choices.js";
import { button, heading, html, paragraph } from "./dom.js";
import { graph } from "./graph.js";
import { picture } from "./picture.js";
import { jump } from "./player.js";

/** A longer cycle is only listed. */
const LONGEST_RING = 9;

/** @type {(shape: Stacking["shapes"][number], action: () => void) => HTMLButtonElement} */
export const chip = ({ label, fill }, action) => button([label], action, { style: `--fill: ${fill}` });

/** @param {Stacking} stacking */
const mainPicture = (stacking) =>
  picture(stacking, { label: say("the_surface", { surface: stacking.surface }), canZoom: true });

/** The picture, with no proof. @type {(stacking: Stacking) => TabContent} */
export function plainStack(stacking) {
  const drawing = mainPicture(stacking);
  return { stage: drawing.element, controls: [drawing.zoom], side: [], show: () => drawing.show({}) };
}

/** @type {(stacking: Stacking) => TabContent} */
export const stackProof = (stacking) =>
  stacking.order ? layering(stacking, stacking.order) : conflictSteps(stacking);

/** @param {Reason | null} reason */
const marksOf = (reason) => (reason?.cell ? [reason.cell] : []);

/**
 * Where the judge asks who can have been first, the reasons come before the layers.
 * @type {(stacking: Stacking, order: number[]) => TabContent}
 */
function layering(stacking, order) {
  const { shapes, noun, surface, note, hidden } = stacking;
  const reasons = [...stacking.reasons, ...(hidden ? [hidden] : [])];
  const [drawing, goal] = [mainPicture(stacking), picture(stacking, { label: say("the_goal") })];
  const chips = [
    ...(hidden ? [button([say("hidden")], () => jump(reasons.length))] : []),
    ...order.map((shape, at) => chip(shapes[shape], () => jump(reasons.length + at + 1))),
  ];
  const list = choices("chips", say("bottom_to_top"), chips);
  const lines = reasons.map(({ first, text }, at) =>
    button([html("b", { class: first ? "yes" : undefined }, [first ? "✓" : "✗"]), text], () => jump(at)),
  );
  const reasonList = choices("steps", say("who_is_first"), lines);

  /** @param {Reason} reason */
  function showReason(reason) {
    const { within, cell, text } = reason;
    drawing.show({ outlined: within ?? undefined, marks: marksOf(reason) });
    const key = within === null ? "key_hidden_cell" : cell ? "key_cell" : "key_extent";
    tell(text, say(key, { noun, shape: shapes[within ?? 0].label }));
  }

  /** @param {number} step how many of the shapes that show are down */
  function showLayers(step) {
    const [shape, isDone] = [order[step - 1], step === order.length];
    drawing.show(
      isDone ? {} : { laid: order.slice(0, step), outlined: shape, marks: step ? [] : marksOf(hidden) },
    );
    const holes = { step, steps: order.length, noun, surface, shape: shapes[shape]?.label };
    if (step === 0) tell(say(hidden ? "lay_hidden" : "bare", holes), "");
    else tell(say(isDone ? "lay_last" : "lay", holes), say(isDone ? "key_play" : "key_extent", holes));
  }

  return {
    stage: drawing.element,
    controls: [drawing.zoom],
    side: [
      ...(reasons.length ? [heading(say("who_is_first")), reasonList.element] : []),
      heading(say("bottom_to_top")),
      paragraph(note, "faint"),
      list.element,
      ...(reasons.length ? [] : [heading(say("the_goal")), goal.element]),
    ],
    last: reasons.length + order.length,
    start: reasons.length ? 0 : order.length,
    show(step) {
      const laid = step - reasons.length;
      const top = laid - (hidden ? 0 : 1);
      if (laid < 0) showReason(reasons[step]);
      else showLayers(laid);
      if (!reasons.length) goal.show({});
      chips.forEach((chip, at) => chip.classList.toggle("later", laid >= 0 && at > top));
      list.mark(top);
      reasonList.mark(step);
    },
  };
}

/** @type {(stacking: Stacking) => TabContent} */
function conflictSteps(stacking) {
  const { shapes, noun, note, conflict } = stacking;
  const [drawing, ring] = [mainPicture(stacking), graph(stacking, say("the_cycle"))];
  const lines = conflict.map(({ point }, at) =>
    button([html("b", {}, [`${at + 1}`]), ` ${point}`], () => jump(at)),
  );
  const list = choices("steps", say("the_conflict"), lines);
  const hasRing = conflict.length > 1 && conflict.length <= LONGEST_RING;
  return {
    stage: drawing.element,
    controls: [drawing.zoom],
    side: [
      heading(say("the_conflict")),
      paragraph(note, "faint"),
      list.element,
      ...(hasRing ? [ring.element, paragraph(say("key_arrow"), "faint")] : []),
    ],
    last: conflict.length - 1,
    show(now) {
      const { within, point } = conflict[now];
      drawing.show({ outlined: within, marks: conflict.map(({ cell }) => cell), now });
      list.mark(now);
      const edges = conflict.map(({ shows, within }, at) => ({
        from: within,
        to: shows,
        kind: at === now ? "cycle" : "idle",
      }));
      if (hasRing) ring.show({ nodes: edges.map(({ to }) => to), edges });
      const holes = { step: now + 1, steps: conflict.length, point, noun, shape: shapes[within].label };
      tell(say(conflict.length > 1 ? "conflict" : "stray", holes), say("key_cell", holes));
    },
  };
}
