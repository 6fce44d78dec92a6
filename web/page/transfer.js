// How texts come in and go out: pastes, files and links.

import { hashOf, place } from "../../src/render/page/address.js";
import { say } from "../../src/render/page/captions.js";
import { byId, html, set } from "../../src/render/page/dom.js";
import { changeOutput, replaceInput } from "./changes.js";
import { inputBox, outputBox } from "./desk.js";
import { work } from "./engine.js";
import { LEFT_OUT, linkFields } from "./link.js";

/** A larger text would stall the tab for long. This holds the largest input of any of the judges. */
const MOST_MEGABYTES = 10;

const fileBox = /** @type {HTMLInputElement} */ (byId("file"));

/** Says under a box why it took nothing. @param {HTMLElement} box @param {string} caption */
function refuseText(box, caption, name = "") {
  const notice = byId(`${box.id}-notice`);
  notice.textContent = say(caption, { name, most: MOST_MEGABYTES });
  notice.scrollIntoView({ block: "nearest" });
}

for (const box of [inputBox, outputBox]) {
  box.onbeforeinput = (event) => {
    const { selectionStart: start, selectionEnd: end } = box;
    if (event.data && box.textLength - (end - start) + event.data.length > MOST_MEGABYTES * 1e6) {
      event.preventDefault();
      refuseText(box, "paste_too_large");
    } else if (event.inputType === "insertText" && event.data?.includes("\n")) {
      // Chromium takes a text that is inserted whole, as by an input method, a line at a time: in quadratic time.
      event.preventDefault();
      box.setRangeText(event.data, start, end, "end");
      box.dispatchEvent(new Event("input"));
    }
  };
}

/** @param {File[]} files @param {HTMLElement} box */
function openFile([file, ...others], box) {
  if (!file) return;
  if (others.length) return refuseText(box, "several_files");
  if (file.size > MOST_MEGABYTES * 1e6) return refuseText(box, "file_too_large", file.name);
  // Unlike `file.text()`, this heeds the mark of UTF-16.
  const reader = new FileReader();
  reader.onload = () =>
    box === outputBox ? changeOutput(String(reader.result), "file") : replaceInput(String(reader.result));
  reader.onerror = () => refuseText(box, "file_unreadable", file.name);
  reader.readAsText(file);
}

/** @param {HTMLElement} box */
function chooseFile(box) {
  fileBox.onchange = () => {
    openFile([...(fileBox.files ?? [])], box);
    fileBox.value = "";
  };
  fileBox.click();
}
byId("open").onclick = () => chooseFile(inputBox);
byId("open-output").onclick = () => chooseFile(outputBox);
// Left to itself, the browser would leave the page for a dropped file.
document.ondragover = document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const isOutput = event.target instanceof Element && event.target.closest(".of-output");
  if (event.type === "drop") openFile([...event.dataTransfer.files], isOutput ? outputBox : inputBox);
};

/** The last saved input. It must outlive its download, whose end the page is not told. */
let savedUrl = "";
byId("save").onclick = () => {
  URL.revokeObjectURL(savedUrl);
  savedUrl = URL.createObjectURL(new Blob([work.input]));
  html("a", { href: savedUrl, download: `${work.problem}.in` }).click();
};

/** @returns {Promise<[caption: string, tone: "good" | "bad"]>} */
async function copyLink() {
  const { input, output } = linkFields();
  if (input === LEFT_OUT) return ["input_too_large", "bad"];
  try {
    await navigator.clipboard.writeText(new URL(hashOf(place), location.href).href);
  } catch {
    return ["not_copied", "bad"];
  }
  return [place.hidden ? "copied_hidden" : output === LEFT_OUT ? "copied_without_output" : "copied", "good"];
}
byId("copy").onclick = async () => {
  const [caption, tone] = await copyLink();
  set(byId("copy-notice"), { class: tone }).textContent = say(caption);
  if (tone === "good" && location.protocol === "file:")
    byId("copy-notice").append(" ", html("span", { class: "bad" }, [say("link_is_local")]));
  byId("copy-notice").scrollIntoView({ block: "nearest" });
};
