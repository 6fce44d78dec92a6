// The sentences of explain/captions.rs, whose holes are filled here.

import { byId, fill, set } from "./dom.js";

/** @type {Record<string, string>} */
const captions = JSON.parse(byId("captions").textContent ?? "");

/** @type {(template: string, holes: Record<string, string | number>) => string} */
export const fillHoles = (template, holes) =>
  template.replace(/\{(\w+)\}/g, (_, hole) => String(holes[hole]));

/** @type {(name: string, holes?: Record<string, string | number>) => string} */
export const say = (name, holes = {}) => fillHoles(captions[name], holes);

/**
 * Sets what stands under the picture.
 * @param {string} status @param {string | (Node | string)[]} key @param {"good" | "bad"} [tone]
 */
export function tell(status, key, tone) {
  set(byId("status"), { class: tone }).textContent = status;
  fill(byId("key"), [key].flat());
}
