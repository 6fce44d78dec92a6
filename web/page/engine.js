// Starts the wasm module, and asks it about the reader's work.

/** @import { About, Questions, Work } from "./replies.js" */
import { place } from "../../src/render/page/address.js";
import { byId } from "../../src/render/page/dom.js";

const binary = atob(byId("engine").textContent ?? "");
const packed = new Blob([new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))]);
const module = await new Response(
  packed.stream().pipeThrough(new DecompressionStream("deflate")),
).arrayBuffer();
await wasm_bindgen({ module_or_path: module });

/** @type {About[]} */
export const PROBLEMS = JSON.parse(wasm_bindgen.ask("null", ""));

/** @type {(name?: string) => About} */
export const about = (name = work.problem) =>
  /** @type {About} */ (PROBLEMS.find((problem) => problem.name === name));

/** @type {(problem: string) => Work} */
export const sampleOf = (problem) => ({ problem, input: about(problem).sample, output: "", guess: "" });

/** Whether it holds nothing of the reader's own. @param {Work | undefined} some */
export const isSample = (some) =>
  !some || (some.input === about(some.problem).sample && !some.output && !some.guess);

export const work = sampleOf(PROBLEMS[0].name);

export const shownOutput = () => (place.hidden ? work.guess : work.output);

/**
 * Throws a sentence if there is no reply.
 * @template {keyof Questions} Q
 * @param {Q} question @param {Questions[Q][0]} details @returns {Questions[Q][1]}
 */
export function ask(question, details, problem = work.problem) {
  const request = { ask: question, problem, case: place.case, hidden: place.hidden, ...details };
  // Half of a surrogate pair is no character, and the engine takes no such JSON.
  const text = JSON.stringify(request, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  return JSON.parse(wasm_bindgen.ask(text, work.input));
}

/** The result, or else the engine's sentence on why there is none. @template T @param {() => T} asking */
export function orRefusal(asking) {
  try {
    return asking();
  } catch (refusal) {
    if (typeof refusal === "string") return refusal;
    throw refusal;
  }
}

/**
 * Calls `make` again only when what it depends on has changed.
 * @template R @param {() => unknown[]} causes @param {() => R} make
 */
export function cached(causes, make) {
  /** @type {{causes: unknown[], result: R} | undefined} */
  let last;
  return () => {
    const present = causes();
    if (!last?.causes.every((cause, at) => cause === present[at])) last = { causes: present, result: make() };
    return last.result;
  };
}

export const answer = cached(
  () => [work.problem, work.input],
  () => ask("answer", {}),
);

/** The verdict on the output, if there is one. */
export const verdict = cached(
  () => [answer(), place.hidden, shownOutput()],
  () => {
    const reply = shownOutput().trim()
      ? orRefusal(() => ask("verdict", { output: shownOutput() }))
      : undefined;
    return typeof reply === "string"
      ? { right: null, headline: reply, reasons: [], case: null, who: null }
      : reply;
  },
);
