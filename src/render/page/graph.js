// Draws a graph whose nodes are a picture's shapes, to fit its box.

/** @import { Stacking } from "./model.js" */
/** @import { Point } from "./seating.js" */
import { classes, fill, html, set, svg } from "./dom.js";
import { arrow } from "./seating.js";

/**
 * What to show. The nodes stand on a ring, unless `points` gives each a place from 0 to 1.
 * @typedef {{nodes: number[], points?: Point[] | null, edges: {from: number, to: number, kind: string}[],
 *   states?(node: number): Record<string, unknown>, degrees?: number[]}} GraphScene
 */

/** In pixels: the least and the largest radius of a node, the room round it, and the longest side of a graph. */
const [LEAST_NODE, MOST_NODE, NODE_MARGIN, MOST_GRAPH] = [9, 23, 11, 440];
/** How far each of two opposite edges bends, in pixels. */
const BEND = 26;

/** Clockwise from the top. @type {(count: number) => Point[]} */
const ringPoints = (count) =>
  Array.from({ length: count }, (_, at) => {
    const [turn, reach] = [(2 * Math.PI * at) / count, count > 1 ? 0.5 : 0];
    return [0.5 + reach * Math.sin(turn), 0.5 - reach * Math.cos(turn)];
  });

/**
 * @param {Stacking} stacking @param {string} label
 * @returns {{element: HTMLElement, show(scene: GraphScene): void}}
 */
export function graph({ shapes }, label) {
  const drawing = svg("svg", { role: "img", "aria-label": label });
  const element = html("div", { class: "drawing graph" }, [drawing]);

  /** @param {GraphScene} scene */
  function show({ nodes, points, edges, states, degrees }) {
    const side = Math.min(element.clientWidth, element.clientHeight, MOST_GRAPH);
    const radius = Math.max(LEAST_NODE, Math.min(MOST_NODE, side / 13, side / (nodes.length + 3)));
    const margin = radius + NODE_MARGIN;
    const spots = (points ?? ringPoints(nodes.length)).map((point) =>
      point.map((at) => margin + at * (side - 2 * margin)),
    );
    const shown = edges.filter(({ from, to }) => nodes.includes(from) && nodes.includes(to));

    const arrows = shown.map(({ from, to, kind }) => {
      const [[x, y], [toX, toY]] = [from, to].map((node) => spots[nodes.indexOf(node)]);
      const hasOpposite = shown.some((other) => other.from === to && other.to === from);
      const bend = hasOpposite ? Math.min(0.3, BEND / Math.hypot(toX - x, toY - y)) : 0;
      /** @type {Point} */
      const pull = [(x + toX) / 2 + (toY - y) * bend, (y + toY) / 2 - (toX - x) * bend];
      const d = arrow([x, y], [toX, toY], pull, radius + 4, Math.min(9, radius / 2));
      return svg("path", { class: `arrow ${kind}`, d }, [
        svg("title", {}, [`${shapes[from].label} → ${shapes[to].label}`]),
      ]);
    });
    const figures = nodes.map((node, at) => {
      const { label, fill } = shapes[node];
      const corner = { x: 0.85 * radius + 2, y: -0.85 * radius - 2 };
      const degree = degrees && [
        svg("circle", { class: "degree", cx: corner.x, cy: corner.y, r: degrees[node] > 99 ? 11 : 8.5 }),
        svg("text", corner, [`${degrees[node]}`]),
      ];
      return svg(
        "g",
        { class: classes({ vertex: true, ...states?.(node) }), transform: `translate(${spots[at]})` },
        [
          svg("circle", { class: "ring", r: radius + 2.5 }),
          svg("circle", { class: "node", r: radius, fill }),
          svg(
            "text",
            { class: "label", "font-size": Math.min(18, 1.2 * radius, (2.8 * radius) / label.length) },
            [label],
          ),
          ...(degree ?? []),
        ],
      );
    });
    fill(set(drawing, { width: side, height: side }), [...arrows, ...figures]);
  }
  return { element, show };
}
