// A list of buttons that is one stop for Tab. ↑, ↓, Home and End move within it, and only Enter chooses.
// So do ← and →, where they cannot step.

import { ARROWS, byId, button, fill, html, reveal, set } from "./dom.js";

/** On a phone, a list lies under the picture that it changes. */
export const revealPicture = () => byId("show").scrollIntoView({ block: "nearest" });

/**
 * @param {string} kind its class @param {string} label @param {HTMLElement[]} buttons
 * @param {number} [start] the one that Tab leads to
 * @returns {{element: HTMLElement, mark(index: number): void}} `mark` shows which is chosen, if any
 */
export function choices(kind, label, buttons, start = 0) {
  const element = html(
    "div",
    { class: `choices ${kind}`, role: "group", "aria-label": label, "data-key": label },
    buttons,
  );
  /** @param {number} index */
  const rest = (index) => buttons.forEach((choice, at) => (choice.tabIndex = at === index ? 0 : -1));
  rest(Math.max(start, 0));

  element.onkeydown = (event) => {
    const [by, at] = [ARROWS[event.key], buttons.indexOf(/** @type {HTMLElement} */ (event.target))];
    const index = by
      ? (at + by[0] + by[1] + buttons.length) % buttons.length
      : { Home: 0, End: buttons.length - 1 }[event.key];
    const isStep = by?.[1] && !byId("player").hidden && !element.closest("[popover]");
    if (index === undefined || isStep) return;
    event.preventDefault();
    rest(index);
    buttons[index].focus();
  };
  element.onclick = revealPicture;

  return {
    element,
    mark(index) {
      buttons.forEach((choice, at) => set(choice, { "aria-pressed": at === index }));
      if (!buttons[index]) return;
      rest(index);
      if (element.contains(document.activeElement)) buttons[index].focus({ preventScroll: true });
      const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = buttons[index];
      reveal(element, { x, y, width, height });
    },
  };
}

/**
 * A button, and the box that it opens over the page. What is in that is made only then.
 * @param {string} id @param {string} label @param {() => HTMLElement[]} make @param {string} [kind] the button's class
 */
export function popup(id, label, make, kind) {
  const box = html("div", { id, popover: "", tabindex: -1 });
  function open() {
    fill(box, make()).showPopover();
    /** @type {HTMLElement} */ (box.querySelector("[tabindex='0']") ?? box).focus();
  }
  return [button([label], open, { class: kind, "aria-haspopup": "dialog" }), box];
}
