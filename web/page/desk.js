// The texts beside the viewer: the input, the answer, and the verdict on an output.

import { place, visit } from "../../src/render/page/address.js";
import { say } from "../../src/render/page/captions.js";
import { button, byId, fill, html, paragraph, set } from "../../src/render/page/dom.js";
import { changeOutput, replaceInput, retrace, steps, typeInput, wrongCaseOr } from "./changes.js";
import { about, answer, ask, cached, shownOutput, verdict, work } from "./engine.js";
import { showProblem } from "./problems.js";

const KEYSTROKES = ["insertText", "insertLineBreak", "deleteContentBackward", "deleteContentForward"];

export const [inputBox, outputBox] = /** @type {HTMLTextAreaElement[]} */ (["input", "output"].map(byId));

/**
 * An error as the command line prints it. The lines that point at a column do not wrap, but scroll to it.
 * @param {string} error
 */
function showError(error) {
  const [, message, before = "", mark = "", help = ""] = error.match(
    /^(.*\n)([^]*\n *\|[ \t]*)(\^+\n?)([^]*)$/,
  ) ?? ["", error];
  const caret = html("b", {}, [mark]);
  const parts = [
    html("pre", { class: "bad wrapped" }, [message]),
    html("pre", { class: "bad excerpt", tabindex: 0 }, [before, caret]),
    html("pre", { class: "bad wrapped" }, [help]),
  ];
  const box = byId("answer");
  box.append(...parts.filter((part) => part.textContent));
  parts[1].scrollLeft = caret.offsetLeft - parts[1].clientWidth / 2;
  // The mark comes first if the box has no room for all.
  box.scrollTop = Math.max(parts[0].offsetTop, parts[1].offsetTop + parts[1].offsetHeight - box.clientHeight);
}

function showAnswer() {
  const { text, cut, error, warning } = answer();
  const shown = [html("pre", {}, [text]), ...(cut ? [paragraph(cut, "faint")] : [])];
  fill(byId("answer"), !place.hidden ? shown : error ? [] : [paragraph(say("answer_hidden"), "faint")]);
  if (error) showError(error);
  byId("warning").textContent = warning;
}

function showVerdict() {
  const judged = verdict();
  if (!judged) {
    const caption = place.hidden && work.output ? "output_hidden" : "no_output";
    return fill(byId("verdict"), [paragraph(say(caption), "faint")]);
  }
  const { right, headline, reasons, case: number } = judged;
  const tone = right === null ? undefined : right ? "good" : "bad";
  const toCase =
    number && number !== place.case
      ? [
          button([say("show_case", { number })], () => visit(wrongCaseOr(number), true), {
            class: "link",
          }),
        ]
      : [];
  fill(byId("verdict"), [
    html("p", {}, [html("b", { class: tone }, [headline])]),
    ...toCase,
    ...reasons.map((reason) => paragraph(reason)),
  ]);
}

/** Setting a box to what it holds would move its caret. @param {HTMLTextAreaElement} box @param {() => string} text */
const textShower = (box, text) =>
  cached(
    () => [text()],
    () => box.value === text() || (box.value = text()),
  );

const PARTS = [
  cached(() => [work.problem], showProblem),
  textShower(inputBox, () => work.input),
  textShower(outputBox, shownOutput),
  cached(() => [answer(), place.hidden], showAnswer),
  cached(() => [verdict(), place.hidden, work.output, place.case], showVerdict),
];

export function showDesk() {
  PARTS.forEach((showPart) => showPart());
  set(byId("undo"), { "aria-disabled": !steps.undo.length });
  set(byId("redo"), { "aria-disabled": !steps.redo.length });
  byId("copy-notice").textContent = "";
}

/** @param {Event} event */
const isKey = (event) =>
  event instanceof InputEvent && (event.data?.length ?? 0) <= 1 && KEYSTROKES.includes(event.inputType);
inputBox.addEventListener("input", (event) => typeInput(inputBox.value, isKey(event)));
outputBox.addEventListener("input", (event) => changeOutput(outputBox.value, isKey(event) ? "key" : "paste"));

byId("sample").onclick = () => replaceInput(about().sample);
byId("maker").onsubmit = (event) => {
  event.preventDefault();
  const [size, shape] = ["size", "shape"].map((id) => /** @type {HTMLInputElement} */ (byId(id)).value);
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  replaceInput(ask("generate", { size: Number(size), shape: shape || undefined, seed }));
};

byId("undo").onclick = () => retrace("undo");
byId("redo").onclick = () => retrace("redo");
// The input's own undo knows nothing of edits by touch, so it is replaced. The other boxes keep theirs.
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isUndoKey = (event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key);
  const box = event.target instanceof Element && event.target.closest("textarea, input[type=number]");
  if (!isUndoKey || (box && box !== inputBox)) return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
});

byId("to-rules").onclick = () => byId("title").scrollIntoView();
byId("to-input").onclick = () => {
  byId("desk").scrollIntoView();
  // The box itself would bring up a phone's keyboard.
  byId("open").focus({ preventScroll: true });
};
