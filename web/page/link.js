// The reader's work in the address. docs/playground.md has the format.

/** @import { Work } from "./replies.js" */
import { addressFields } from "../../src/render/page/address.js";
import { PROBLEMS, about, remembering, work } from "./engine.js";

/** Changes only when old links could no longer be read as they were meant. */
const VERSION = "1";
/** Stands for a text that is too large. No packed text is so short. */
const LEFT_OUT = "-";

const packInput = remembering(
  () => [work.input],
  () => wasm_bindgen.pack(work.input) ?? LEFT_OUT,
);
const packOutput = remembering(
  () => [work.output],
  () => wasm_bindgen.pack(work.output) ?? LEFT_OUT,
);

/** What goes into the address, and what the browser must keep beside it since it does not fit. */
export function linkFields() {
  const input = work.input === about().sample ? "" : packInput();
  const output = work.output && packOutput();
  const kept = [input, output].includes(LEFT_OUT) ? { ...work } : null;
  return { fields: { v: VERSION, problem: work.problem, input, output }, kept };
}

/** What the reader should know before they share the address. */
export function linkWarning() {
  const { input, output } = linkFields().fields;
  if (input === LEFT_OUT) return "This case is too large for a link. Share it as a file.";
  return output === LEFT_OUT ? "Your output is too large for a link, which holds only the case." : "";
}

/** The work that the address holds, and what was amiss with it. @returns {{found: Work, complaint: string}} */
export function readLink() {
  const fields = addressFields();
  const named = PROBLEMS.find(({ name }) => name === (fields.get("problem") ?? PROBLEMS[0].name));
  const { name, sample } = named ?? PROBLEMS[0];
  /** @param {string} complaint */
  const refuse = (complaint) => ({
    found: { problem: name, input: sample, output: "" },
    complaint: `${complaint} Here is the sample instead.`,
  });

  if (history.state) return { found: history.state, complaint: "" };
  if ((fields.get("v") ?? VERSION) !== VERSION)
    return refuse("This link was made by another version of the playground.");
  if (!named) return refuse("This link names a problem that is not here.");
  const [packedInput, packedOutput] = [fields.get("input"), fields.get("output")];
  if (packedInput === LEFT_OUT) return refuse("The case was too large for this link.");
  const input = packedInput === null ? sample : wasm_bindgen.unpack(packedInput);
  const output = packedOutput === null || packedOutput === LEFT_OUT ? "" : wasm_bindgen.unpack(packedOutput);
  if (input === undefined || output === undefined) return refuse("This link is damaged, perhaps cut short.");
  return { found: { problem: name, input, output }, complaint: "" };
}
