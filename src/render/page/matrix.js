// A square table of 0 and 1 that fits its box at any size, so that entries far apart are in view together.
// Where digits would be too small to read, a 1 is only shaded.

import { say } from "./captions.js";
import { classes, fill, html, set, svg, upTo } from "./dom.js";

/** A cell to mark, and the class that gives its colour. @typedef {{i: number, j: number, kind: string}} Mark */

/** In pixels: the largest cell, the smallest that holds a digit, and the smallest mark. */
const [MOST_ENTRY, LEAST_DIGIT, LEAST_MARK] = [52, 12, 8];
/** In pixels: the room for the rows' and the columns' numbers, and what one digit of them takes. */
const [HEAD_LEFT, HEAD_TOP, HEAD_DIGIT, HEAD_LINE] = [26, 17, 7, 11];
/** The most marks that get their numbers in bold, and lines to them. */
const MOST_GUIDED = 6;

/**
 * The rows, or the columns, that get their number: the marked ones first, in their order, and each only if it has room.
 * @param {number} count @param {number} size of a cell @param {number[]} marked @param {(at: number) => number} room
 */
function headNumbers(count, size, marked, room) {
  const every = [1, 2, 5, 10, 20, 50].find((step) => step * size >= room(count - 1)) ?? count;
  /** @type {number[]} */
  const placed = [];
  for (const at of [...marked, ...upTo(count).filter((at) => (at + 1) % every === 0)])
    if (placed.every((other) => Math.abs(at - other) * size >= (room(at) + room(other)) / 2)) placed.push(at);
  return placed;
}

/**
 * @param {{label: string, name?: string, count: number, choose?(i: number, j: number): void}} options
 * @returns {{element: HTMLElement, show(digit: (i: number, j: number) => string, marks: Mark[]): void}}
 *   a digit is empty while it is not known
 */
export function matrix({ label, name, count, choose }) {
  const [tip, sheet] = [svg("title"), svg("g", { transform: `translate(${HEAD_LEFT} ${HEAD_TOP})` })];
  const drawing = svg("svg", { role: "img", "aria-label": label }, [tip, sheet]);
  const element = html("div", { class: classes({ drawing: true, matrix: true, tappable: choose }) }, [
    drawing,
  ]);
  let size = 0;

  /** @param {(i: number, j: number) => string} digit @param {Mark[]} marks */
  function show(digit, marks) {
    const room = Math.min(element.clientWidth - HEAD_LEFT, element.clientHeight - HEAD_TOP) - LEAST_MARK;
    const fit = Math.max(0, Math.min(MOST_ENTRY, room / count));
    size = fit < LEAST_DIGIT ? fit : Math.floor(fit);
    const [side, hasDigits, all] = [size * count, size >= LEAST_DIGIT, upTo(count)];
    const rows = all.map((i) => all.map((j) => digit(i, j)));
    /** The cells that hold this digit, run by run. @param {string} wanted @param {string} kind */
    function shade(wanted, kind) {
      // Counted in cells, since whole numbers are quick to write and to parse.
      let d = "";
      rows.forEach((row, i) => {
        for (let start = row.indexOf(wanted), end; start >= 0; start = row.indexOf(wanted, end)) {
          for (end = start; row[end] === wanted;) end++;
          d += `M${start} ${i}H${end}v1H${start}z`;
        }
      });
      return svg("path", { class: kind, d, transform: `scale(${size})` });
    }
    /** @param {Mark} mark */
    function box({ i, j, kind }) {
      const width = Math.max(size, LEAST_MARK);
      const [x, y] = [j, i].map((at) => (at + 0.5) * size - width / 2);
      return svg("rect", { class: `entry ${kind}`, x, y, width, height: width });
    }
    const font = Math.min(17, 5 + size / 2.4);
    /** One element a row, since one a cell is slow. @param {string[]} row @param {number} i */
    function line(row, i) {
      const x = all.filter((j) => row[j]).map((j) => (j + 0.5) * size);
      return svg("text", { class: "line", x: x.join(" ") || 0, y: (i + 0.5) * size, "font-size": font }, [
        row.join(""),
      ]);
    }
    const guided = marks.length > MOST_GUIDED ? [] : marks;
    /** The last mark lies on top, and is the first to get its numbers. @param {"i" | "j"} axis */
    function heads(axis) {
      const isRow = axis === "i";
      const marked = guided.flatMap((mark) => (mark.kind === "next" ? [] : [mark[axis]])).reverse();
      const room = (/** @type {number} */ at) => (isRow ? HEAD_LINE : HEAD_DIGIT * String(at + 1).length + 3);
      return headNumbers(count, size, marked, room).map((at) => {
        const place = (at + 0.5) * size;
        const [x, y] = isRow ? [-5, place] : [place, -HEAD_TOP / 2];
        return svg(
          "text",
          { class: classes({ axis: true, row: isRow, marked: marked.includes(at) }), x, y },
          [`${at + 1}`],
        );
      });
    }
    const rules = hasDigits
      ? upTo(count + 1).map((at) => `M${at * size} 0V${side}M0 ${at * size}H${side}`)
      : [];
    const guides = hasDigits ? [] : guided.map(({ i, j }) => `M0 ${(i + 0.5) * size}H${(j + 0.5) * size}V0`);
    set(drawing, { width: HEAD_LEFT + side + LEAST_MARK, height: HEAD_TOP + side + LEAST_MARK });
    set(sheet, { class: classes({ tiny: !hasDigits }) });
    fill(sheet, [
      svg("rect", { class: "canvas", width: side, height: side }),
      shade("0", "zeros"),
      shade("1", "ones"),
      svg("path", { class: "rules", d: rules.join("") }),
      svg("path", { class: "guides", d: guides.join("") }),
      ...marks.map(box),
      ...(hasDigits ? rows.map(line) : []),
      ...heads("i"),
      ...heads("j"),
    ]);
  }

  /** @param {MouseEvent} event @param {(i: number, j: number) => void} use */
  function point({ clientX, clientY }, use) {
    const { x, y } = drawing.getBoundingClientRect();
    const [i, j] = [clientY - y - HEAD_TOP, clientX - x - HEAD_LEFT].map((offset) =>
      Math.floor(offset / size),
    );
    if ([i, j].every((at) => at >= 0 && at < count)) use(i, j);
  }
  if (choose && name) {
    drawing.onclick = (event) => point(event, choose);
    drawing.onpointermove = (event) =>
      point(event, (i, j) => (tip.textContent = say("entry", { name, i: i + 1, j: j + 1 })));
  }
  return { element, show };
}
