// A square table of 0 and 1. Only the cells in sight exist, since laying out 10,000 takes far longer
// than solving them.

import { ARROWS, clamp, classes, fill, html, reveal, set, upTo } from "./dom.js";

/** The side of a cell, in pixels. Cells shrink a little if the table then needs no scrolling sideways. */
const [LEAST_DIGITS_CELL, DIGITS_CELL] = [21, 28];
/** The keyboard's cell. It outlives the table, which every edit rebuilds. */
let cursor = [0, 1];
/** After a tap the table must stay under the finger, whatever is lit. */
let wasTapped = false;

/**
 * @param {{label: string, rows: string[], describe?(row: number, column: number): string | undefined,
 *   tap?(row: number, column: number): void}} table
 * @returns {{element: HTMLElement, show(chosen?: number, lit?: number[][]): void}} `show` marks a row and some cells
 */
export function digits({ label, rows, describe, tap }) {
  const count = rows.length;
  const sheet = html("div", { style: `--cells: ${count + 1}` });
  const box = html(
    "div",
    { class: classes({ digits: true, tappable: tap }), style: `--cell: ${DIGITS_CELL}px` },
    [sheet],
  );
  let side = DIGITS_CELL;
  set(box, { role: "grid", tabindex: 0, "data-key": label, "aria-label": label, "aria-readonly": !tap });
  set(box, { "aria-rowcount": count + 1, "aria-colcount": count + 1 });
  cursor = cursor.map((at) => Math.min(at, count - 1));
  /** @type {{chosen?: number, lit: number[][]}} */
  let marks = { lit: [] };
  /** How far the box was scrolled when its cells were made. */
  let drawnAt = [0, 0];

  /** @type {(row: number, column: number) => HTMLElement} */
  function cell(row, column) {
    /** @param {number[]} at */
    const isHere = (at) => at[0] === row && at[1] === column;
    const digit = rows[row][column];
    const element = html(
      "div",
      { role: "gridcell", class: classes({ one: digit === "1", lit: marks.lit.some(isHere) }) },
      [digit],
    );
    set(element, {
      id: isHere(cursor) ? "cursor" : undefined,
      "aria-colindex": column + 2,
      title: describe?.(row, column),
    });
    element.onclick = () => choose(row, column);
    return element;
  }

  function draw() {
    /** @type {(scroll: number, room: number) => number[]} */
    const inSight = (scroll, room) =>
      upTo(count).filter((at) => (at + 2) * side > scroll && at * side < scroll + room);
    drawnAt = [box.scrollLeft, box.scrollTop];
    const columns = inSight(box.scrollLeft, box.clientWidth);
    /** @type {(row: number, head: HTMLElement, cells: HTMLElement[]) => HTMLElement} */
    const line = (row, head, cells) => {
      set(head, { "aria-colindex": 1 });
      // On the head this margin would stop it from sticking.
      cells[0]?.style.setProperty("margin-left", `${side * columns[0]}px`);
      const attributes = {
        role: "row",
        "aria-rowindex": row + 2,
        class: classes({ chosen: row === marks.chosen }),
      };
      return html("div", { ...attributes, style: `top: ${side * (row + 1)}px` }, [head, ...cells]);
    };
    const heads = columns.map((column) =>
      html("div", { role: "columnheader", "aria-colindex": column + 2 }, [`${column + 1}`]),
    );
    const lines = inSight(box.scrollTop, box.clientHeight).map((row) =>
      line(
        row,
        html("div", { role: "rowheader" }, [`${row + 1}`]),
        columns.map((column) => cell(row, column)),
      ),
    );
    fill(sheet, [line(-1, html("div", { role: "gridcell" }), heads), ...lines]);
    set(box, { "aria-activedescendant": sheet.querySelector("#cursor")?.id });
  }

  /** @param {number[]} at */
  function bring([row, column]) {
    const before = [box.scrollLeft, box.scrollTop].join();
    reveal(box, { x: side * (column + 1), y: side * (row + 1), width: side, height: side }, side);
    // Half a number would read as another.
    const [left, top] = [box.scrollLeft, box.scrollTop].map((scroll) => Math.ceil(scroll / side) * side);
    if (before !== [box.scrollLeft, box.scrollTop].join()) box.scrollTo(left, top);
  }

  /** @type {(row: number, column: number) => void} */
  function choose(row, column) {
    cursor = [row, column];
    wasTapped = true;
    tap?.(row, column);
    wasTapped = false;
    if (box.isConnected) draw();
  }

  // A script's own scrolling is reported too, a frame after it has been drawn.
  box.onscroll = () => {
    if (box.scrollLeft !== drawnAt[0] || box.scrollTop !== drawnAt[1]) draw();
  };
  box.onkeydown = (event) => {
    const by = ARROWS[event.key] ?? { Home: [0, -count], End: [0, count] }[event.key];
    if (!by && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!by) return choose(cursor[0], cursor[1]);
    cursor = cursor.map((at, axis) => clamp(at + by[axis], 0, count - 1));
    bring(cursor);
    draw();
  };

  return {
    element: box,
    show(chosen, lit = []) {
      marks = { chosen, lit };
      const fit = Math.floor(box.offsetWidth / (count + 1));
      side = fit < LEAST_DIGITS_CELL ? DIGITS_CELL : Math.min(fit, DIGITS_CELL);
      set(box, { style: `--cell: ${side}px` });
      if (lit.length && !wasTapped) bring(lit[0]);
      draw();
    },
  };
}
