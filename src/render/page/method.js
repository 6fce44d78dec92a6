// What both methods are laid out with: three pictures on the stage, and pseudo-code whose current lines are lit.

import { classes, fill, heading, html, set } from "./dom.js";

/** The time of a step while a method plays. There is a sentence to read in each. */
export const METHOD_STEP_MS = 2200;

/** As in `method.css`. */
const smallScreen = matchMedia("(max-width: 759px), (max-height: 499px)");

/**
 * A picture under its title. One that outlives an edit keeps its panel, and with that its layout.
 * @param {string} title @param {HTMLElement} picture @param {HTMLElement[]} notes
 */
export function panel(title, picture, ...notes) {
  const kept = /** @type {HTMLElement | null} */ (picture.closest(".panel"));
  if (kept?.firstChild?.textContent === title) return kept;
  return html("div", { class: "panel" }, [
    heading(title),
    ...notes,
    html("div", { class: "frame" }, [picture]),
  ]);
}

/** Where the panels stand. A small screen has room for two on the stage, and the third goes to the side. */
export const [panelStage, panelAside] = ["panels", "aside-panel"].map((kind) => html("div", { class: kind }));

/** @param {HTMLElement[]} panels */
export function arrangePanels(panels) {
  const onStage = smallScreen.matches ? 2 : 3;
  fill(panelStage, panels.slice(0, onStage));
  fill(panelAside, panels.slice(onStage));
}

/**
 * @param {string[]} code
 * @returns {{element: HTMLElement, show(lines: number[]): void}} the last of `lines` is the current one
 */
export function listing(code) {
  const items = code.map((line) => html("li", {}, [line]));
  return {
    element: html("ol", { class: "code" }, items),
    show: (lines) =>
      items.forEach((item, at) =>
        set(item, {
          class: classes({ run: lines.includes(at) }),
          "aria-current": at === lines.at(-1) ? "step" : undefined,
        }),
      ),
  };
}
