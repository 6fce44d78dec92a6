// The reader's work in the address. docs/playground.md has the format.

/** @import { Work } from "./replies.js" */
import { addressFields, place } from "../../src/render/page/address.js";
import { PROBLEMS, about, cached, sampleOf, work } from "./engine.js";

/** Changes only when old links could no longer be read as they were meant. */
const VERSION = "1";
/** Stands for a text that is too large. No packed text is so short. */
export const LEFT_OUT = "-";

const [packInput, packOutput] = /** @type {const} */ (["input", "output"]).map((text) =>
  cached(
    () => [work[text]],
    () => wasm_bindgen.pack(work[text]) ?? LEFT_OUT,
  ),
);

/** What goes into the address. An output could give a hidden answer away. */
export const linkFields = () => ({
  v: VERSION,
  problem: work.problem,
  input: work.input === about().sample ? "" : packInput(),
  output: place.hidden ? "" : work.output && packOutput(),
});

/** The work, if the address does not hold all of it, for the browser to keep beside the address. */
export function unlinkedWork() {
  const hasHiddenOutput = place.hidden && (work.output || work.guess);
  return hasHiddenOutput || Object.values(linkFields()).includes(LEFT_OUT) ? { ...work } : null;
}

/**
 * The work that the address holds, and the caption that says what is wrong with it.
 * @returns {{found: Work, warning?: string}}
 */
export function readLink() {
  const fields = addressFields();
  const named = PROBLEMS.find(({ name }) => name === (fields.get("problem") ?? PROBLEMS[0].name));
  const sample = sampleOf((named ?? PROBLEMS[0]).name);
  if (history.state?.kept) return { found: { ...history.state.kept } };
  if ((fields.get("v") ?? VERSION) !== VERSION) return { found: sample, warning: "link_version" };
  if (!named) return { found: sample, warning: "link_problem" };

  const [packedInput, packedOutput] = [fields.get("input"), fields.get("output")];
  if (packedInput === LEFT_OUT) return { found: sample, warning: "link_too_large" };
  // No field is written without its value, so the link was cut within this one's name.
  const isCut = [...fields.values()].includes("");
  const input = packedInput === null ? sample.input : wasm_bindgen.unpack(packedInput);
  if (input === undefined || (isCut && packedInput === null))
    return { found: sample, warning: "link_damaged" };
  const output = packedOutput === null || packedOutput === LEFT_OUT ? "" : wasm_bindgen.unpack(packedOutput);
  const warning = isCut || output === undefined ? "link_end_damaged" : undefined;
  return { found: { ...sample, input, output: output ?? "" }, warning };
}
