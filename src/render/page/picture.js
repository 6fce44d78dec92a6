// Draws a picture, whole or as far as it is built, to fit its box or zoomed in.

/** @import { Rect, Stacking } from "./model.js" */
/** @import { Box, Scale } from "./labels.js" */
import { say } from "./captions.js";
import { button, classes, fill, html, reveal, set, svg } from "./dom.js";
import { axes, labels, roomyCell } from "./labels.js";

/**
 * What to show: only the shapes of `laid` if that is given, the whole of shape `outlined`, and some
 * cells, of which `now` is the one that matters. They are numbered, unless `isPlain`. `pointer` is the row and the column that the keyboard is on.
 * @typedef {{laid?: number[], outlined?: number, marks?: number[][], now?: number,
 *   isPlain?: boolean, pointer?: number[]}} Layers
 */

/** In pixels: the largest cell, the least height or width of a picture, and the space round it. */
const [MOST_CELL, LEAST_SIDE, EDGE] = [120, 20, 12];
/** More boxes than this hide the picture, so only the one that matters is drawn. If none does, they become dots. */
const MOST_BOXES = 9;
/** In pixels. */
const [BADGE_RADIUS, DOT_RADIUS] = [9, 2.5];

/** These outlive the picture, which every edit rebuilds. */
let [isZoomed, panned] = [false, { left: 0, top: 0 }];

/** What each cell shows, in reading order. @param {Stacking} stacking @param {number[]} [laid] */
function cellsOf({ height, width, shapes, hollow, runs }, laid) {
  const cells = new Int32Array(height * width).fill(-1);
  if (!laid) runs.reduce((at, [shape, length]) => (cells.fill(shape, at, at + length), at + length), 0);
  for (const shape of laid ?? []) {
    const [top, left, rows, columns] = shapes[shape].extent;
    for (let row = top; row < top + rows; row++) {
      const [from, to] = [row * width + left, row * width + left + columns];
      if (hollow && row > top && row < top + rows - 1) cells[from] = cells[to - 1] = shape;
      else cells.fill(shape, from, to);
    }
  }
  return cells;
}

/** @type {(scale: Omit<Scale, "sight">, rect: Rect) => string} */
export const outline = ({ w, h, left, top }, [row, column, rows, columns]) =>
  `M${left + column * w} ${top + row * h}h${columns * w}v${rows * h}h${-columns * w}z`;

/** The picture as it was given. @param {Stacking} stacking @param {Scale} scale */
function given({ width, shapes, runs, borders }, scale) {
  const areas = shapes.map(() => "");
  let at = 0;
  for (const [shape, length] of runs) {
    if (shape >= 0) areas[shape] += outline(scale, [Math.floor(at / width), at % width, 1, length]);
    at += length;
  }
  /** @type {(row: number, column: number) => string} */
  const corner = (row, column) => `${scale.left + column * scale.w} ${scale.top + row * scale.h}`;
  return [
    ...shapes.map(({ fill }, shape) => svg("path", { class: "area", d: areas[shape], fill })),
    svg("path", {
      class: "border",
      d: borders.map(([a, b, c, d]) => `M${corner(a, b)}L${corner(c, d)}`).join(""),
    }),
  ];
}

/** @param {Stacking} stacking @param {Omit<Scale, "sight">} scale @param {number[]} laid */
export const layersOf = ({ shapes, hollow }, scale, laid) =>
  laid.map((shape) => {
    const { extent, fill } = shapes[shape];
    const hole = hollow ? outline(scale, [extent[0] + 1, extent[1] + 1, extent[2] - 2, extent[3] - 2]) : "";
    return svg("path", { class: "layer", d: outline(scale, extent) + hole, fill });
  });

/**
 * What is drawn over a picture, and the places of its badges, which labels must keep clear of.
 * @param {Stacking} stacking @param {Scale} scale @param {Layers} layers
 */
function annotations({ shapes }, scale, { outlined, marks = [], now, isPlain, pointer }) {
  const { w, h, left, top } = scale;
  const extent = outlined === undefined ? "" : outline(scale, shapes[outlined].extent);
  const size = Math.min(w, h);
  // A mark lies within a large cell, and round a tiny one.
  const inset = Math.min(size < 44 ? 0 : 4 / size, 0.5 - 7 / size);
  /** @type {Box[]} */
  const badges = [];
  const boxes = marks.flatMap(([row, column], index) => {
    if (marks.length > MOST_BOXES && index !== now) {
      if (now !== undefined) return [];
      const corner = size > 4 * DOT_RADIUS ? size / 2 - DOT_RADIUS : 0;
      return [
        svg("circle", {
          class: "dot",
          cx: left + (column + 0.5) * w + corner,
          cy: top + (row + 0.5) * h - corner,
          r: DOT_RADIUS,
        }),
      ];
    }
    const d = outline(scale, [row + inset, column + inset, 1 - 2 * inset, 1 - 2 * inset]);
    const other = now !== undefined && index !== now;
    const box = svg("path", { class: classes({ mark: true, now: index === now || isPlain, other }), d });
    if (marks.length === 1 || isPlain) return [box];
    const out = size < 48 ? 3 : -BADGE_RADIUS;
    const [x, y] = [left + (column + 1 - inset) * w + out, top + (row + inset) * h - out];
    badges.push({
      x: x - BADGE_RADIUS,
      y: y - BADGE_RADIUS,
      width: 2 * BADGE_RADIUS,
      height: 2 * BADGE_RADIUS,
    });
    return [
      box,
      svg("circle", { class: classes({ badge: true, other }), cx: x, cy: y, r: BADGE_RADIUS }),
      svg("text", { x, y }, [`${index + 1}`]),
    ];
  });
  if (pointer)
    boxes.push(svg("path", { class: "pointer", d: outline(scale, [pointer[0], pointer[1], 1, 1]) }));
  return {
    drawn: [svg("path", { class: "halo", d: extent }), svg("path", { class: "extent", d: extent }), ...boxes],
    badges,
  };
}

/**
 * @param {Stacking} stacking
 * @param {{label: string, canZoom?: boolean, tap?(row: number, column: number): void}} options
 * @returns {{element: HTMLElement, zoom: HTMLElement, show(layers: Layers): void, describe(row: number, column: number): string}}
 */
export function picture(stacking, { label, canZoom, tap }) {
  const { height, width, shapes, noun } = stacking;
  const [tip, paint, writing, notes, rulers] = [svg("title"), svg("g"), svg("g"), svg("g"), svg("g")];
  const drawing = svg("svg", { role: "img", "aria-label": label }, [tip, paint, notes, writing, rulers]);
  const element = html(
    "div",
    { class: classes({ drawing: true, picture: true, tappable: tap }), "data-key": label },
    [drawing],
  );
  if (tap || (canZoom && isZoomed)) element.tabIndex = 0;
  /** @type {{layers: Layers, cells: Int32Array, scale: Scale, badges: Box[]}} */
  let shown;

  const zoom = button([say("zoom")], () => {
    isZoomed = !isZoomed;
    show(shown.layers);
    if (isZoomed) element.focus({ preventScroll: true });
  });

  function write() {
    const { scrollLeft: x, scrollTop: y, clientWidth: width, clientHeight: height } = element;
    if (canZoom) panned = { left: x, top: y };
    const scale = { ...shown.scale, sight: { x, y, width, height } };
    fill(writing, labels(stacking, shown.cells, scale, shown.badges));
    fill(rulers, axes(stacking, scale, element.classList.contains("zoomed")));
  }

  /** @param {Layers} layers */
  function show(layers) {
    const [left, top] = [10 + 7 * String(height).length, 20];
    const fit = Math.min(
      MOST_CELL,
      (element.offsetWidth - left - EDGE) / width,
      (element.offsetHeight - top - EDGE) / height,
    );
    const roomy = roomyCell(stacking);
    zoom.hidden = fit >= roomy;
    const zoomed = Boolean(canZoom) && isZoomed && !zoom.hidden;
    set(zoom, { "aria-pressed": zoomed });
    set(element, { tabindex: zoomed || tap ? 0 : undefined }).classList.toggle("zoomed", zoomed);

    const size = zoomed ? Math.ceil(roomy) + 6 : fit > 16 ? Math.floor(fit) : Math.max(fit, 0.001);
    // A very thin picture is stretched, or it would vanish.
    const [w, h] = [Math.max(size, LEAST_SIDE / width), Math.max(size, LEAST_SIDE / height)];
    const scale = { w, h, left, top, sight: new DOMRect() };
    const isNew = !shown;
    const { drawn, badges } = annotations(stacking, scale, layers);
    shown = { layers, cells: cellsOf(stacking, layers.laid), scale, badges };
    set(drawing, { width: left + width * w + EDGE, height: top + height * h + EDGE });
    const canvas = svg("path", { class: "canvas", d: outline(scale, [0, 0, height, width]) });
    fill(paint, [canvas, ...(layers.laid ? layersOf(stacking, scale, layers.laid) : given(stacking, scale))]);
    fill(notes, drawn);

    if (zoomed && isNew) element.scrollTo(panned);
    const corner = layers.pointer ?? layers.marks?.[layers.now ?? 0] ?? shapes[layers.outlined ?? -1]?.extent;
    if (corner)
      reveal(element, { x: left + corner[1] * w, y: top + corner[0] * h, width: w, height: h }, left);
    write();
  }

  /** @type {(row: number, column: number) => string} */
  function describe(row, column) {
    const shape = shapes[shown.cells[row * width + column]]?.label;
    return say(shape ? "cell" : "bare_cell", { row: row + 1, column: column + 1, noun, shape });
  }

  /** @param {MouseEvent} event @param {(row: number, column: number) => void} [use] */
  function point({ clientX, clientY }, use) {
    const [{ x, y }, { w, h, left, top }] = [drawing.getBoundingClientRect(), shown.scale];
    const [row, column] = [Math.floor((clientY - y - top) / h), Math.floor((clientX - x - left) / w)];
    if (row >= 0 && row < height && column >= 0 && column < width) use?.(row, column);
  }

  element.onscroll = write;
  drawing.onpointermove = (event) => point(event, (row, column) => (tip.textContent = describe(row, column)));
  drawing.onclick = (event) => point(event, tap);
  return { element, zoom, show, describe };
}
