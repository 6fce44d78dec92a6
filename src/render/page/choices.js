// A list of buttons that is one stop for Tab. The up and down arrows move within it.

import { byId, html, reveal, set } from "./dom.js";

/**
 * @param {string} kind its class @param {string} label @param {HTMLElement[]} buttons
 * @returns {{element: HTMLElement, mark(index: number): void}} `mark` shows which is chosen, if any
 */
export function choices(kind, label, buttons) {
  const element = html(
    "div",
    { class: `choices ${kind}`, role: "group", "aria-label": label, "data-key": label },
    buttons,
  );
  /** @param {number} index */
  const rest = (index) => buttons.forEach((choice, at) => (choice.tabIndex = at === index ? 0 : -1));
  rest(0);

  element.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const index =
      (buttons.indexOf(/** @type {HTMLElement} */ (event.target)) + by + buttons.length) % buttons.length;
    rest(index);
    buttons[index].focus();
  };
  // On a phone the list lies under the picture that it changes.
  element.onclick = () => byId("show").scrollIntoView({ block: "nearest" });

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
