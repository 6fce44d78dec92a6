// Making elements, and keeping the reader's place among them. Strings only ever become text nodes.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {(Node | string)[]} Children */

/** The rows and the columns that each arrow key moves by. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(count: number) => number[]} */
export const upTo = (count) => [...Array(count).keys()];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** The names whose values are true, as a `class` attribute. @param {Record<string, unknown>} states */
export const classes = (states) =>
  Object.keys(states)
    .filter((name) => states[name])
    .join(" ");

/**
 * An undefined value removes its attribute.
 * @template {Element} E @param {E} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * A child that is in its place already is not touched, so it keeps its layout, its focus and its scrolling.
 * @template {Element} E @param {E} element @param {Children} children too many, at times, to spread
 */
export function fill(element, children) {
  const wanted = element.firstChild && new Set(children);
  if (wanted) for (const old of [...element.childNodes]) if (!wanted.has(old)) old.remove();
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else if (next) next.before(child);
    else element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Children} children
 */
export const html = (tag, attributes = {}, children = []) =>
  fill(set(document.createElement(tag), attributes), children);

/** @type {(tag: string, attributes?: Attributes, children?: Children) => SVGElement} */
export const svg = (tag, attributes = {}, children = []) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

/** @type {(children: Children, action: () => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (children, action, attributes = {}) =>
  Object.assign(html("button", { type: "button", ...attributes }, children), { onclick: action });

/** @type {(text: string) => HTMLElement} */
export const heading = (text) => html("h3", {}, [text]);

/** @type {(text: string, kind?: string) => HTMLElement} */
export const paragraph = (text, kind) => html("p", { class: kind }, [text]);

/**
 * Centres a rectangle of a box's content if any of it is out of sight. Unlike `scrollIntoView`, this
 * leaves the page alone.
 * @param {HTMLElement} box @param {{x: number, y: number, width: number, height: number}} area
 * @param {number} inset what sticks to the box's top and left edges
 */
export function reveal(box, { x, y, width, height }, inset = 0) {
  /** @type {(scroll: number, room: number, start: number, length: number) => number} */
  const along = (scroll, room, start, length) =>
    start >= scroll + inset && start + length <= scroll + room
      ? scroll
      : start - Math.max(inset, (room + inset - length) / 2);
  box.scrollTo(
    along(box.scrollLeft, box.clientWidth, x, width),
    along(box.scrollTop, box.clientHeight, y, height),
  );
}

/**
 * Rebuilds part of the page. An element's `data-key` names the one that takes over its focus and scrolling.
 * @param {HTMLElement} root @param {() => void} rebuild
 */
export function rebuilding(root, rebuild) {
  const keyed = () => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-key]"))];
  const before = new Map(
    keyed().map((old) => [old.dataset.key, { left: old.scrollLeft, top: old.scrollTop }]),
  );
  const focused = keyed().find((old) => old.contains(document.activeElement))?.dataset.key;
  rebuild();
  for (const element of keyed()) {
    element.scrollTo(before.get(element.dataset.key));
    if (element.dataset.key !== focused) continue;
    /** @type {HTMLElement} */ (element.querySelector("[tabindex='0']") ?? element).focus({
      preventScroll: true,
    });
  }
}
