// The controls that step through a proof or a method.

import { place, writeAddress } from "./address.js";
import { say } from "./captions.js";
import { byId, set } from "./dom.js";

/** The time of a step. A proof of many steps plays faster. */
const [SLOW_MS, FAST_MS, MANY_STEPS] = [1100, 500, 24];

const slider = /** @type {HTMLInputElement} */ (byId("step"));
/** @type {(step: number) => void} */
let showStep = () => {};
let [timer, stepMs] = [0, SLOW_MS];

/** Shows the present step again, as after a change of size. */
export function redraw() {
  set(byId("back"), { "aria-disabled": slider.value === "0" });
  set(byId("next"), { "aria-disabled": slider.value === slider.max });
  showStep(slider.valueAsNumber);
}

/** @param {number} step @param {boolean} [isNew] */
function go(step, isNew) {
  if (slider.max === "0") return;
  slider.valueAsNumber = step;
  place.step = slider.valueAsNumber;
  redraw();
  writeAddress(isNew);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = say("play");
}

/** @param {number} step @param {boolean} [isNew] whether Back should return to the present step */
export function jump(step, isNew) {
  pause();
  go(step, isNew);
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
    byId("play").textContent = say("pause");
    timer = setInterval(tick, stepMs);
    tick();
  },
  /** @param {{show(step: number): void, last?: number, start?: number, stepMs?: number}} content */
  load({ show, last = 0, start = 0, stepMs: time = last > MANY_STEPS ? FAST_MS : SLOW_MS }) {
    pause();
    stepMs = time;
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
