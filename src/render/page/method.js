// What both methods are laid out with: three pictures on the stage, and pseudo-code whose current lines are lit.

import { classes, heading, html, set } from "./dom.js";

/** The time of a step while a method plays. There is a sentence to read in each. */
export const METHOD_STEP_MS = 2200;

/** As in `method.css`. */
const smallScreen = matchMedia("(max-width: 759px), (max-height: 499px)");

/** A picture under its title. @param {string} title @param {HTMLElement} picture @param {HTMLElement[]} notes */
export const panel = (title, picture, ...notes) =>
  html("div", { class: "panel" }, [heading(title), ...notes, html("div", { class: "frame" }, [picture])]);

/** Where the panels stand. A small screen has room for two on the stage, and the third goes to the side. */
export function panelPlaces() {
  const [stage, aside] = [html("div", { class: "panels" }), html("div", { class: "aside-panel" })];
  /** @param {HTMLElement[]} panels */
  function arrange(panels) {
    const onStage = smallScreen.matches ? 2 : 3;
    for (const [place, wanted] of new Map([
      [stage, panels.slice(0, onStage)],
      [aside, panels.slice(onStage)],
    ])) {
      // A panel that stays must keep its focus and its scrolling.
      for (const old of [...place.children]) if (!wanted.some((panel) => panel === old)) old.remove();
      place.append(...wanted.filter((panel) => panel.parentNode !== place));
    }
  }
  return { stage, aside, arrange };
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
