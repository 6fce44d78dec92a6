// The writing on the part of a picture that is in sight: the names of shapes, and the axes.
// A label is whole and apart from the others, or else it is left out: 102 must never read as 10, nor 59 and 5 as 595.

/** @import { Stacking } from "./model.js" */
import { svg, upTo } from "./dom.js";

/** In pixels. @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * A cell's width and height, the place of the first cell, and what is in sight, all in pixels.
 * @typedef {{w: number, h: number, left: number, top: number, sight: Box}} Scale
 */

/** Font sizes, in pixels. */
const [LEAST_FONT, AXIS_FONT, MOST_FONT] = [9, 11, 26];
/** As shares of the font's size: the width of a digit in a wide font, and its height. */
const [DIGIT, CAPITALS] = [0.65, 0.8];
/** The least space beside a label and above it, in pixels. */
const [GAP_ACROSS, GAP_DOWN] = [6, 2];
/** No more labels could be read, and placing one for each speck of a noisy picture takes seconds. */
const MOST_LABELS = 1500;
const SLIDES = [0, -1, 1];

/** The side of a cell that holds any of the labels with ease. @param {Stacking} stacking */
export const roomyCell = ({ shapes }) =>
  Math.max(22, GAP_ACROSS + 11 * DIGIT * Math.max(...shapes.map(({ label }) => label.length)));

/** The rows and the columns in sight. @param {Stacking} stacking @param {Scale} scale */
function cellsInSight({ height, width }, { w, h, left, top, sight }) {
  /** @type {(count: number, size: number, from: number, room: number) => number[]} */
  const along = (count, size, from, room) =>
    upTo(count).filter((at) => (at + 1) * size > from && at * size < from + room);
  return [along(height, h, sight.y - top, sight.height), along(width, w, sight.x - left, sight.width)];
}

/**
 * Labels every cell if there is room, or else every piece.
 * @param {Stacking} stacking @param {Int32Array} cells @param {Scale} scale @param {Box[]} badges what to keep clear of
 */
export function labels(stacking, cells, scale, badges) {
  const { shapes, pieces, height, width, hollow } = stacking;
  const { w, h, left, top, sight } = scale;
  /** What the label of a shape covers, with its middle at this place in the picture. @type {(shape: number, x: number, y: number, font: number) => Box} */
  const boxOf = (shape, x, y, font) => {
    const [across, down] = [DIGIT * shapes[shape].label.length * font, CAPITALS * font];
    return { x: left + x - across / 2, y: top + y - down / 2, width: across, height: down };
  };
  /** Whether no axis, edge or badge would cut it. @param {Box} box */
  const isWhole = ({ x, y, width, height }) =>
    x >= sight.x + left - 2 &&
    y >= sight.y + top - 2 &&
    x + width <= sight.x + sight.width &&
    y + height <= sight.y + sight.height &&
    badges.every(
      (badge) =>
        badge.x > x + width ||
        x > badge.x + badge.width ||
        badge.y > y + height ||
        y > badge.y + badge.height,
    );
  /** Its own fill goes round a label, so that it can be read on whatever it overhangs. @type {(shape: number, x: number, y: number, font: number) => SVGElement} */
  const text = (shape, x, y, font) =>
    svg("text", { class: "label", x: left + x, y: top + y, "font-size": font, stroke: shapes[shape].fill }, [
      shapes[shape].label,
    ]);
  const size = Math.min(w, h);

  // The pieces of a frame are one cell thick anyway, and its letter cannot be read as part of another.
  if (size >= (hollow ? LEAST_FONT : roomyCell(stacking))) {
    const [rows, columns] = cellsInSight(stacking, scale);
    const longest = Math.max(...shapes.map(({ label }) => label.length));
    const font = Math.min(
      MOST_FONT,
      hollow ? Math.min(size, 9 + size / 5) : Math.min(7 + size / 5, (size - GAP_ACROSS) / (DIGIT * longest)),
    );
    return rows.flatMap((row) =>
      columns.flatMap((column) => {
        const [shape, x, y] = [cells[row * width + column], (column + 0.5) * w, (row + 0.5) * h];
        return shape >= 0 && isWhole(boxOf(shape, x, y, font)) ? [text(shape, x, y, font)] : [];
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
    const spot = spots.find(([x, y]) => {
      const box = boxOf(shape, x, y, font);
      const isInside =
        box.x + box.width <= left + width * w + 2 && box.y + box.height <= top + height * h + 2;
      return isInside && isWhole(box) && footprint(box).every((tile) => !taken.has(tile));
    });
    if (!spot) return false;
    footprint(boxOf(shape, spot[0], spot[1], font)).forEach((tile) => taken.add(tile));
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

/** The tiles under a label and its share of the gaps, each as one number. @type {(box: Box) => number[]} */
function footprint({ x, y, width, height }) {
  const [TILE, ROW] = [2, 1 << 16];
  /** @type {(start: number, length: number) => number[]} */
  const span = (start, length) => upTo(Math.ceil(length / TILE)).map((at) => Math.round(start / TILE) + at);
  return span(y, height + GAP_DOWN).flatMap((row) =>
    span(x, width + GAP_ACROSS).map((column) => row * ROW + column),
  );
}

/** They stay at the edges of what is in sight. @param {Stacking} stacking @param {Scale} scale @param {boolean} isZoomed */
export function axes(stacking, scale, isZoomed) {
  const { w, h, left, top, sight } = scale;
  const isRoomy = Math.min(w, h) >= roomyCell(stacking);
  const all = isRoomy ? cellsInSight(stacking, scale).map((all) => all.map((at) => at + 1)) : stacking.ticks;
  /** Those that are apart, and whole. @type {(ticks: number[], size: number, room: number, from: number, to: number) => number[]} */
  const readable = (ticks, size, room, from, to) => {
    const pitch = ticks[1] - ticks[0] || 1;
    const every = pitch * Math.ceil((room + GAP_DOWN * 2) / (size * pitch));
    return ticks.filter(
      (at) => at % every === 0 && (at - 0.5) * size - room / 2 >= from && (at - 0.5) * size + room / 2 <= to,
    );
  };
  const across = DIGIT * AXIS_FONT * String(stacking.width).length;
  const rows = readable(all[0], h, CAPITALS * AXIS_FONT, sight.y - top / 2, sight.y + sight.height - top);
  const columns = readable(all[1], w, across, sight.x - left / 2, sight.x + sight.width - left);
  const margin = `M${sight.x} ${sight.y}h${sight.width}v${top - 2}H${sight.x + left - 2}v${sight.height}H${sight.x}z`;
  return [
    svg("path", { class: "margin", d: isZoomed ? margin : "" }),
    ...rows.map((at) =>
      svg("text", { class: "axis row", x: sight.x + left - 6, y: top + (at - 0.5) * h }, [`${at}`]),
    ),
    ...columns.map((at) =>
      svg("text", { class: "axis", x: left + (at - 0.5) * w, y: sight.y + top / 2 - 1 }, [`${at}`]),
    ),
  ];
}
