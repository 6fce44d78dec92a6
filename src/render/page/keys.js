// The keys that work anywhere on the page, but for where a control has a use of its own for them.

import { ARROWS } from "./dom.js";
import { player } from "./player.js";

/** How far an arrow key pans, in pixels. */
const PAN = 84;
/** These keep every key, but the list of cases needs no ← and →. */
const TYPED_IN = "textarea, select, input:not([type=range])";
/** These keep the arrows, Home and End: the slider, boxes of text that scroll, tables, and what pops up. */
const MOVED_IN = "input, section, [role=grid], [popover]";
/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  ArrowLeft: player.back,
  ArrowRight: player.next,
  Home: player.first,
  End: player.last,
  b: player.back,
  n: player.next,
  p: player.play,
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const isLetter = key.length === 1;
  const [zoomed, by] = [document.querySelector(".zoomed"), ARROWS[key]];
  if (!(target instanceof Element) || (!isLetter && target.closest(MOVED_IN))) return;
  if (target.closest(TYPED_IN) && !(target.id === "case" && by?.[1])) return;
  const action =
    zoomed && by ? () => zoomed.scrollBy(PAN * by[1], PAN * by[0]) : KEYS[isLetter ? key.toLowerCase() : key];
  if (!action) return;
  event.preventDefault();
  action();
});
