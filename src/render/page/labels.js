// The writing on the part of a picture that is in sight: the names of shapes, and the axes.

/** @import { Stacking } from "./model.js" */
import { svg, upTo } from "./dom.js";

/**
 * A cell's width and height, the place of the first cell, and what is in sight, all in pixels.
 * @typedef {{w: number, h: number, left: number, top: number, sight: {x: number, y: number, width: number, height: number}}} Scale
 */

/** Font sizes, in pixels. */
const [LEAST_FONT, MOST_FONT] = [9, 26];
/** A digit's width, as a share of the font's size. */
const DIGIT = 0.6;
/** No more labels could be read, and placing one for each speck of a noisy picture takes seconds. */
const MOST_LABELS = 1500;
const SLIDES = [0, -1, 1];

/** The side of a cell that holds any of the labels with ease. @param {Stacking} stacking */
export const roomyCell = ({ shapes }) =>
  Math.max(22, 4 + 11 * DIGIT * Math.max(...shapes.map(({ label }) => label.length)));

/** The rows and the columns in sight. @param {Stacking} stacking @param {Scale} scale */
function cellsInSight({ height, width }, { w, h, left, top, sight }) {
  /** @type {(count: number, size: number, from: number, room: number) => number[]} */
  const along = (count, size, from, room) =>
    upTo(count).filter((at) => (at + 1) * size > from && at * size < from + room);
  return [along(height, h, sight.y - top, sight.height), along(width, w, sight.x - left, sight.width)];
}

/**
 * Labels every cell if there is room, or else every piece.
 * @param {Stacking} stacking @param {Int32Array} cells @param {Scale} scale
 */
export function labels(stacking, cells, scale) {
  const { shapes, pieces, width, hollow } = stacking;
  const { w, h, left, top } = scale;
  /** @type {(shape: number, x: number, y: number, font: number) => SVGElement} */
  const text = (shape, x, y, font) =>
    svg("text", { class: "label", x: left + x, y: top + y, "font-size": font }, [shapes[shape].label]);
  const size = Math.min(w, h);

  // The pieces of a frame are one cell thick anyway.
  if (size >= (hollow ? LEAST_FONT : roomyCell(stacking))) {
    const [rows, columns] = cellsInSight(stacking, scale);
    const font = Math.min(size, hollow ? 9 + size / 5 : 7 + size / 5, MOST_FONT);
    return rows.flatMap((row) =>
      columns.flatMap((column) => {
        const shape = cells[row * width + column];
        return shape < 0 ? [] : [text(shape, (column + 0.5) * w, (row + 0.5) * h, font)];
      }),
    );
  }

  // A label is never too small to read. So that of a thin piece overhangs it, and may slide
  // to keep clear of the others. The shapes that have none yet choose first.
  const [taken, named, placed] = [new Set(), new Set(), /** @type {SVGElement[]} */ ([])];
  /** @param {Stacking["pieces"][number]} piece whether it got its label */
  function label([shape, [row, column, rows, columns]]) {
    const across = DIGIT * shapes[shape].label.length;
    const font = Math.max(LEAST_FONT, Math.min(0.8 * rows * h, (0.8 * columns * w) / across, 16));
    const [x, y] = [(column + columns / 2) * w, (row + rows / 2) * h];
    // Its middle stays within the piece.
    const [dx, dy] = [
      Math.max(columns * w - across * font, 0.8 * w) / 2,
      Math.max(rows * h - font, 0.8 * h) / 2,
    ];
    const spots = SLIDES.flatMap((down) => SLIDES.map((right) => [x + right * dx, y + down * dy]));
    const spot = spots.find(([x, y]) =>
      footprint(x, y, across * font, font).every((tile) => !taken.has(tile)),
    );
    if (!spot) return false;
    footprint(spot[0], spot[1], across * font, font).forEach((tile) => taken.add(tile));
    named.add(shape);
    return placed.push(text(shape, spot[0], spot[1], font)) > 0;
  }
  const shown = pieces.filter(([shape, [row, column]]) => cells[row * width + column] === shape);
  shown.sort(([, a], [, b]) => b[2] * b[3] - a[2] * a[3]);
  shown
    .slice(0, MOST_LABELS)
    .filter((piece) => named.has(piece[0]) || !label(piece))
    .forEach(label);
  return placed;
}

/**
 * The tiles under a label with this centre and size, each as one number.
 * @type {(x: number, y: number, width: number, font: number) => number[]}
 */
function footprint(x, y, width, font) {
  const [TILE, CAPITALS, ROW] = [2, 0.7, 1 << 16];
  /** @type {(middle: number, length: number) => number[]} */
  const span = (middle, length) =>
    upTo(Math.ceil(length / TILE)).map((at) => Math.round((middle - length / 2) / TILE) + at);
  return span(y, CAPITALS * font).flatMap((row) => span(x, width + 1).map((column) => row * ROW + column));
}

/** They stay at the edges of what is in sight. @param {Stacking} stacking @param {Scale} scale */
export function axes(stacking, scale) {
  const { w, h, left, top, sight } = scale;
  const isRoomy = Math.min(w, h) >= roomyCell(stacking);
  const [rows, columns] = isRoomy
    ? cellsInSight(stacking, scale).map((all) => all.map((at) => at + 1))
    : stacking.ticks;
  return [
    svg("path", {
      class: "margin",
      d: `M${sight.x} ${sight.y}h${sight.width}v${top - 2}H${sight.x + left - 2}v${sight.height}H${sight.x}z`,
    }),
    ...rows.map((at) =>
      svg("text", { class: "axis row", x: sight.x + left - 6, y: top + (at - 0.5) * h }, [`${at}`]),
    ),
    ...columns.map((at) =>
      svg("text", { class: "axis", x: left + (at - 0.5) * w, y: sight.y + top / 2 - 1 }, [`${at}`]),
    ),
  ];
}
