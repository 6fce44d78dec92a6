// A square table of 0 and 1. Only the cells in sight exist, since laying out 10,000 takes far longer
// than solving them.

import { ARROWS, clamp, classes, fill, html, reveal, set, upTo } from "./dom.js";

/** The side of a cell, in pixels. */
const CELL = 28;
/** The keyboard's cell. It outlives the table, which every edit rebuilds. */
let cursor = [0, 1];
/** After a tap the table must stay under the finger, whatever is lit. */
let wasTapped = false;

/**
 * @param {{label: string, rows: string[], corner?: string, describe?(row: number, column: number): string | undefined,
 *   tap?(row: number, column: number): void}} table
 * @returns {{element: HTMLElement, show(chosen?: number, lit?: number[][]): void}} `show` marks a row and some cells
 */
export function digits({ label, rows, corner = "", describe, tap }) {
  const count = rows.length;
  const sheet = html("div", { style: `width: ${CELL * (count + 1)}px; height: ${CELL * (count + 1)}px` });
  const box = html("div", { class: classes({ digits: true, tappable: tap }), style: `--cell: ${CELL}px` }, [
    sheet,
  ]);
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
      upTo(count).filter((at) => (at + 2) * CELL > scroll && at * CELL < scroll + room);
    drawnAt = [box.scrollLeft, box.scrollTop];
    const columns = inSight(box.scrollLeft, box.clientWidth);
    /** @type {(row: number, head: HTMLElement, cells: HTMLElement[]) => HTMLElement} */
    const line = (row, head, cells) => {
      set(head, { "aria-colindex": 1, style: `margin-right: ${CELL * columns[0]}px` });
      const attributes = {
        role: "row",
        "aria-rowindex": row + 2,
        class: classes({ chosen: row === marks.chosen }),
      };
      return html("div", { ...attributes, style: `top: ${CELL * (row + 1)}px` }, [head, ...cells]);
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
    fill(sheet, [line(-1, html("div", { role: "gridcell" }, [corner]), heads), ...lines]);
    set(box, { "aria-activedescendant": sheet.querySelector("#cursor")?.id });
  }

  /** @param {number[]} at */
  const bring = ([row, column]) =>
    reveal(box, { x: CELL * (column + 1), y: CELL * (row + 1), width: CELL, height: CELL }, CELL);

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
    const by = ARROWS[event.key];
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
      if (lit.length && !wasTapped) bring(lit[0]);
      draw();
    },
  };
}
