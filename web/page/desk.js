// The texts beside the viewer: the input and where it comes from, the answer, and the verdict on an output.

/** @import { Work } from "./replies.js" */
import { hashOf, place, writeAddress } from "../../src/render/page/address.js";
import { byId, clamp, fill, html, paragraph, set } from "../../src/render/page/dom.js";
import { replace, retrace, steps, type } from "./changes.js";
import { PROBLEMS, about, ask, orRefusal, remembering, work } from "./engine.js";
import { linkWarning } from "./link.js";

/** The size of a new case until the reader chooses one. */
const USUAL_SIZE = 8;
/** A larger file would stall the tab for long. It holds the largest input of any of the judges. */
const LARGEST_FILE = 10_000_000;
const KEYSTROKES = ["insertText", "insertLineBreak", "deleteContentBackward", "deleteContentForward"];

const [inputBox, outputBox] = /** @type {HTMLTextAreaElement[]} */ (["input", "output"].map(byId));
const [problemList, shapeList] = /** @type {HTMLSelectElement[]} */ (["problem", "shape"].map(byId));
const [sizeBox, fileBox] = /** @type {HTMLInputElement[]} */ (["size", "file"].map(byId));

/** What the reader left behind in each problem. @type {Map<string, Work>} */
const drafts = new Map();

export const answer = remembering(
  () => [work.problem, work.input],
  () => ask("answer", {}),
);

function showProblem() {
  const { title, judge, rules, input, output, limits, sizes, shapes } = about();
  problemList.value = work.problem;
  Object.entries({ title, judge, rules, format: input, wanted: output, limits }).forEach(
    ([id, text]) => (byId(id).textContent = text),
  );
  document.title = `${title} · pecking playground`;
  set(sizeBox, { min: sizes[0], max: sizes[1] }).valueAsNumber = clamp(USUAL_SIZE, ...sizes);
  const options = shapes.map(([shape, title]) => html("option", { title }, [shape]));
  fill(shapeList, [html("option", { value: "" }, ["any shape"]), ...options]);
}

function showAnswer() {
  const [{ text, cut, error, warning }, { hidden }] = [answer(), place];
  const shown = hidden
    ? [paragraph("Hidden", "faint")]
    : [html("pre", {}, [text]), ...(cut ? [paragraph(cut, "faint")] : [])];
  // Only the message wraps, since the lines under it point at a column.
  const [message, ...pointer] = error?.split("\n") ?? [];
  const fault = error
    ? [
        html("pre", { class: "bad message" }, [`${message}\n`]),
        html("pre", { class: "bad" }, [pointer.join("\n")]),
      ]
    : [];
  const box = fill(byId("answer"), hidden && error ? fault : [...shown, ...fault]);
  if (error) box.scrollTop += fault[0].getBoundingClientRect().top - box.getBoundingClientRect().top - 6;
  byId("warning").textContent = warning;
}

function showVerdict() {
  const { output } = work;
  const verdict = output.trim()
    ? orRefusal(() => ask("verdict", { output }))
    : "Paste an output to be told where it goes wrong, and why.";
  if (typeof verdict === "string") return fill(byId("verdict"), [paragraph(verdict, "faint")]);
  const tone = verdict.right === null ? undefined : verdict.right ? "good" : "bad";
  const headline = html("p", {}, [html("b", { class: tone }, [verdict.headline])]);
  fill(byId("verdict"), [headline, ...verdict.reasons.map((reason) => paragraph(reason))]);
}

/**
 * Setting a box to what it holds would move its caret.
 * @type {(box: HTMLTextAreaElement, text: string) => void}
 */
function showText(box, text) {
  if (box.value !== text) box.value = text;
}

const PARTS = [
  remembering(() => [work.problem], showProblem),
  remembering(
    () => [work.input],
    () => showText(inputBox, work.input),
  ),
  remembering(
    () => [work.output],
    () => showText(outputBox, work.output),
  ),
  remembering(() => [answer(), place.hidden], showAnswer),
  remembering(() => [answer(), place.hidden, work.output], showVerdict),
];

export function showDesk() {
  PARTS.forEach((showPart) => showPart());
  set(byId("undo"), { "aria-disabled": !steps.undo.length });
  set(byId("redo"), { "aria-disabled": !steps.redo.length });
  byId("unlinked").textContent = linkWarning();
  byId("copy").textContent = "Copy link";
}

fill(
  problemList,
  PROBLEMS.map(({ name, title }) => html("option", { value: name }, [`${name} · ${title}`])),
);
problemList.onchange = () => {
  const problem = problemList.value;
  drafts.set(work.problem, { ...work });
  // A text that was pasted before its problem was chosen comes along.
  const belongs = !answer().cases && ask("answer", {}, problem).cases;
  replace(
    belongs ? { problem } : (drafts.get(problem) ?? { problem, input: about(problem).sample, output: "" }),
  );
};

for (const box of [inputBox, outputBox]) {
  // Chromium takes a text that is inserted whole, as by an input method, a line at a time: in quadratic time.
  box.onbeforeinput = (event) => {
    if (event.inputType !== "insertText" || !event.data?.includes("\n")) return;
    event.preventDefault();
    box.setRangeText(event.data, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
  };
}
inputBox.addEventListener("input", (event) => {
  const isKey =
    event instanceof InputEvent && (event.data?.length ?? 0) <= 1 && KEYSTROKES.includes(event.inputType);
  type(inputBox.value, isKey);
});
outputBox.oninput = () => {
  work.output = outputBox.value;
  showDesk();
  writeAddress();
};

byId("sample").onclick = () => replace({ input: about().sample });
byId("maker").onsubmit = (event) => {
  event.preventDefault();
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  replace({
    input: ask("generate", { size: sizeBox.valueAsNumber, shape: shapeList.value || undefined, seed }),
  });
};

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  if (file.size > LARGEST_FILE) {
    byId("notice").textContent =
      `${file.name} is over ${LARGEST_FILE / 1e6} MB. The command-line tool takes any size.`;
    return;
  }
  // Unlike `file.text()`, this heeds the mark of UTF-16.
  const reader = new FileReader();
  reader.onload = () => replace({ input: String(reader.result) });
  reader.onerror = () => (byId("notice").textContent = `${file.name} cannot be read.`);
  reader.readAsText(file);
}
byId("open").onclick = () => fileBox.click();
fileBox.onchange = () => {
  openFile(fileBox.files?.[0]);
  fileBox.value = "";
};
// Left to itself, the browser would leave the page for a dropped file.
document.ondragover = document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
};

byId("undo").onclick = () => retrace("undo");
byId("redo").onclick = () => retrace("redo");
// The input's own undo knows nothing of edits by touch, so it is replaced.
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (
    !(event.ctrlKey || event.metaKey) ||
    event.altKey ||
    !["z", "y"].includes(key) ||
    event.target === outputBox
  )
    return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
});

byId("to-rules").onclick = () => byId("title").scrollIntoView();
byId("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(new URL(hashOf(place), location.href).href);
    byId("copy").textContent = "Copied";
  } catch {
    byId("unlinked").textContent = "This browser would not copy. The link is in its address bar.";
  }
};
