// The keys that work anywhere on the page.

import { ARROWS } from "./dom.js";
import { player } from "./player.js";

/** How far an arrow key pans, in pixels. */
const PAN = 84;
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
  if (
    event.defaultPrevented ||
    event.altKey ||
    event.ctrlKey ||
    event.metaKey ||
    !(target instanceof Element)
  )
    return;
  if (target.matches("textarea, input[type=number]")) return;
  const [zoomed, by] = [document.querySelector(".zoomed"), ARROWS[key]];
  // A list keeps up and down, the slider its arrows, and whatever scrolls keeps all of them.
  const keepsArrows =
    target.matches(by?.[0] ? "select, input" : "input") || target.matches(".lines, .method, pre");
  if (by && keepsArrows) return;
  const action =
    zoomed && by
      ? () => zoomed.scrollBy(PAN * by[1], PAN * by[0])
      : KEYS[key.length === 1 ? key.toLowerCase() : key];
  if (!action) return;
  event.preventDefault();
  action();
});
