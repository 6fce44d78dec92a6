// The method for a picture: each cell gives its edges, and then the sort puts the shapes down.

/** @import { GraphStep, GraphTrace, TabContent, Stacking } from "./model.js" */
import { say, tell } from "./captions.js";
import { classes, fill, heading, html, paragraph, svg, upTo } from "./dom.js";
import { graph } from "./graph.js";
import { METHOD_STEP_MS, arrangePanels, listing, panel, panelAside, panelStage } from "./method.js";
import { layersOf, outline, picture } from "./picture.js";

/** The most shapes that a list names. */
const MOST_TOKENS = 24;
/** In a part of a graph, more edges would hide those of the step. */
const MOST_OTHER_EDGES = 30;
/** In pixels: the room for a small picture's label and round it, and its longest side. */
const [THUMB_LABEL, THUMB_GAP, MOST_THUMB] = [16, 10, 110];

/**
 * The graph as it stands after a step: the edges that have been found, the shapes that are down, and
 * the in-degrees of the rest.
 * @param {Stacking} stacking @param {GraphTrace} trace @param {GraphStep} step
 */
function sortAfter({ shapes }, trace, { edges, turns }) {
  const [found, down] = [trace.edges.slice(0, edges), trace.order?.slice(0, turns ?? 0) ?? []];
  const [isDown, degrees] = [new Set(down), shapes.map(() => 0)];
  for (const [from, to] of found) if (!isDown.has(from)) degrees[to]++;
  const ready =
    turns === null ? [] : upTo(shapes.length).filter((node) => !degrees[node] && !isDown.has(node));
  return { found, down, isDown, degrees, ready };
}

/**
 * A small picture for each of some shapes, with all that it covers and the cell in hand.
 * @param {HTMLElement} box @param {Stacking} stacking @param {number[]} nodes @param {number[]} [cell]
 */
function drawExtents(box, stacking, nodes, cell) {
  const { shapes, height, width } = stacking;
  /** @param {number} columns */
  const sideFor = (columns) =>
    Math.min(
      MOST_THUMB,
      box.clientWidth / columns - THUMB_GAP,
      box.clientHeight / Math.ceil(nodes.length / columns) - THUMB_LABEL - 4,
    );
  const size = Math.max(0, ...nodes.map((_, at) => sideFor(at + 1))) / Math.max(height, width);
  const scale = { w: size, h: size, left: 0, top: 0 };
  const thumbs = nodes.map((node) => {
    const drawing = svg("svg", { width: width * size, height: height * size }, [
      svg("path", { class: "canvas", d: outline(scale, [0, 0, height, width]) }),
      ...layersOf(stacking, scale, [node]),
      svg("path", { class: "mark", d: cell ? outline(scale, [cell[0], cell[1], 1, 1]) : "" }),
    ]);
    return html("div", {}, [drawing, shapes[node].label]);
  });
  fill(box, thumbs);
}

/** Shapes in a line. Of many, only the first or the `latest` are named. @param {Stacking} stacking @param {number[]} nodes */
function tokens({ shapes }, nodes, latest = false) {
  const shown = (latest ? nodes.slice(-MOST_TOKENS) : nodes.slice(0, MOST_TOKENS)).map((node) =>
    html("b", { style: `--fill: ${shapes[node].fill}` }, [shapes[node].label]),
  );
  const count = nodes.length - shown.length;
  const line = !count
    ? shown
    : latest
      ? [say("earlier", { count }), ...shown]
      : [...shown, say("more", { count })];
  return html("p", { class: "tokens" }, nodes.length ? line : [say("none")]);
}

/**
 * The array of in-degrees, as far as the graph is drawn.
 * @param {Stacking} stacking @param {number[]} nodes @param {ReturnType<typeof sortAfter>} sort @param {number[]} dropped
 */
function degreeList({ shapes }, nodes, { degrees, isDown }, dropped) {
  const cells = nodes.map((node) => {
    const [after, hasDropped] = [degrees[node], dropped.includes(node)];
    const text = hasDropped ? say("drop", { before: after + 1, after }) : `${after}`;
    return html("div", { class: classes({ down: isDown.has(node), lit: hasDropped }) }, [
      html("b", { style: `--fill: ${shapes[node].fill}` }, [shapes[node].label]),
      html("span", {}, [text]),
    ]);
  });
  return html("div", { class: "degrees" }, cells);
}

/** The caption that says what a step's marks mean. @param {GraphStep} step @param {string} kind that of its arrows */
function keyOf({ turns, cells, arrows }, kind) {
  if (arrows.length) return { cycle: "key_stuck", removed: "key_sort" }[kind] ?? "key_edges";
  if (turns !== null) return cells.length ? "key_hidden_cell" : "key_degrees";
  return cells.length ? "key_no_edges" : "key_begin";
}

/** @type {(stacking: Stacking, trace: GraphTrace) => TabContent} */
export function graphMethod(stacking, trace) {
  const { shapes, noun, surface } = stacking;
  const given = picture(stacking, { label: say("the_surface", { surface }), canZoom: true });
  const built = picture(stacking, { label: say("built", { noun }) });
  const [drawing, code] = [graph(stacking, say("the_graph")), listing(trace.code)];
  const [extents, sheet] = [html("div", { class: "extents" }), html("div", { class: "working" })];
  const panels = [
    panel(say("the_graph"), drawing.element),
    panel(say("the_surface", { surface }), given.element),
    panel(say("extents", { noun }), extents),
    panel(say("built", { noun }), built.element),
  ];
  // The first is the largest. A picture of many shapes needs that room more than a part of its graph does.
  const pair = trace.points ? [panels[0], panels[1]] : [panels[1], panels[0]];
  arrangePanels([...pair, panels[2]]);

  /** @param {number} at */
  function show(at) {
    const step = trace.steps[at];
    const sort = sortAfter(stacking, trace, step);
    const isCounted = step.turns !== null;
    const isSorting = isCounted && trace.order !== null;
    const isCycle = isSorting && step.cells.length > 0;
    const isTurn = isSorting && step.turns !== 0 && at < trace.steps.length - 1;
    const kind = isCycle ? "cycle" : isTurn ? "removed" : "found";
    const nodes = trace.points ? upTo(shapes.length) : step.nodes;
    const inHand = isTurn || (!isCounted && step.cells.length) ? step.nodes[0] : undefined;

    const lit = new Set(step.arrows.map(String));
    const isDrawn = new Set(nodes);
    const rest = sort.found.filter(
      (edge) => edge.every((node) => isDrawn.has(node)) && !lit.has(String(edge)),
    );
    const others = trace.points || rest.length <= MOST_OTHER_EDGES ? rest : [];
    const edges = [
      ...others.map(([from, to]) => ({ from, to, kind: sort.isDown.has(from) ? "gone" : "idle" })),
      ...step.arrows.map(([from, to]) => ({ from, to, kind })),
    ];
    const part = { shown: nodes.length, all: shapes.length };
    panels[0].children[0].textContent = say(trace.points ? "the_graph" : "part_of_graph", part);
    arrangePanels([...pair, panels[isSorting ? 3 : 2]]);
    drawing.show({
      nodes,
      points: trace.points,
      edges,
      degrees: isCounted ? sort.degrees : undefined,
      states: (node) => ({
        now: node === inHand,
        ready: sort.ready.includes(node),
        down: sort.isDown.has(node),
      }),
    });
    given.show({
      marks: step.cells,
      outlined: isTurn ? inHand : undefined,
      isPlain: true,
    });
    if (isSorting) built.show({ laid: sort.down, outlined: inHand });
    else drawExtents(extents, stacking, step.nodes, step.cells[0]);

    code.show(step.lines);
    const dropped = isTurn ? step.arrows.map(([, to]) => to) : [];
    fill(sheet, [
      ...(isCounted
        ? [heading(say("in_degrees")), degreeList(stacking, nodes, sort, dropped)]
        : [paragraph(trace.steps[0].text)].slice(0, at)),
      ...(isCounted ? [heading(say("ready")), tokens(stacking, sort.ready)] : []),
      ...(isSorting ? [heading(say("down")), tokens(stacking, sort.down, true)] : []),
    ]);
    tell(step.text, say(keyOf(step, kind)));
  }

  return {
    stage: panelStage,
    controls: [given.zoom],
    side: [heading(trace.title), code.element, sheet, panelAside],
    last: trace.steps.length - 1,
    stepMs: METHOD_STEP_MS,
    show,
  };
}
