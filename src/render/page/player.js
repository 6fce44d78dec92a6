// The controls that step through a proof.

import { place, writeAddress } from "./address.js";
import { byId, set } from "./dom.js";

/** Milliseconds a step: a long proof plays faster. */
const [SLOW, FAST, MANY_STEPS] = [1100, 500, 24];

const slider = /** @type {HTMLInputElement} */ (byId("step"));
/** @type {(step: number) => void} */
let showStep = () => {};
let timer = 0;

/** Shows the present step again, as after a change of size. */
export function redraw() {
  set(byId("back"), { "aria-disabled": slider.value === "0" });
  set(byId("next"), { "aria-disabled": slider.value === slider.max });
  showStep(slider.valueAsNumber);
}

/** @param {number} step */
function go(step) {
  if (slider.max === "0") return;
  slider.valueAsNumber = step;
  place.step = slider.valueAsNumber;
  redraw();
  writeAddress();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} step */
export function jump(step) {
  pause();
  go(step);
}

export const player = {
  back: () => jump(slider.valueAsNumber - 1),
  next: () => jump(slider.valueAsNumber + 1),
  first: () => jump(0),
  last: () => jump(Number(slider.max)),
  play() {
    if (timer || slider.max === "0") return pause();
    const tick = () => {
      go(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
      if (slider.value === slider.max) pause();
    };
    byId("play").textContent = "Pause";
    timer = setInterval(tick, Number(slider.max) > MANY_STEPS ? FAST : SLOW);
    tick();
  },
  /** @param {{show(step: number): void, last?: number, start?: number}} proof */
  load({ show, last = 0, start = 0 }) {
    pause();
    showStep = show;
    slider.max = String(last);
    slider.valueAsNumber = place.step ?? start;
    byId("player").hidden = last === 0;
  },
};

byId("back").onclick = player.back;
byId("play").onclick = player.play;
byId("next").onclick = player.next;
slider.oninput = () => jump(slider.valueAsNumber);
