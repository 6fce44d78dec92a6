// The playground as the viewer's host: every case comes from the engine, and from the text as it is now.

import { hooks, place, readAddress } from "../../src/render/page/address.js";
import { say } from "../../src/render/page/captions.js";
import { byId, upTo } from "../../src/render/page/dom.js";
import { startViewer } from "../../src/render/page/viewer.js";
import { attemptContent } from "./attempt.js";
import { adoptGuess, clearNotices, edit, record } from "./changes.js";
import { showDesk } from "./desk.js";
import { draftOf, keepDraft } from "./drafts.js";
import { editContent } from "./edit.js";
import { answer, ask, cached, isSample, orRefusal, work } from "./engine.js";
import { linkFields, readLink, unlinkedWork } from "./link.js";

/** The picker lists no more cases than the answer has lines. */
const MOST_LISTED = 10_000;

const showCase = startViewer({
  numbers: () => upTo(Math.min(answer().cases, MOST_LISTED)).map((index) => index + 1),
  total: () => answer().cases,
  view: cached(
    () => [answer(), place.case],
    () => orRefusal(() => ask("view", {})),
  ),
  knows: () => true,
  result: (path) => ask("result", { path }),
  method: () => ask("method", {}),
  flip: (a, b) => edit({ kind: "flip", a, b }),
  tabs: {
    try: { label: say("try"), exercise: say("try"), content: attemptContent },
    edit: { label: say("edit"), content: editContent },
  },
});

hooks.fields = linkFields;
hooks.kept = unlinkedWork;
hooks.draw = () => {
  adoptGuess();
  showDesk();
  showCase();
};

/** @param {boolean} mayLose whether there is work that the address could replace */
function arrive(mayLose) {
  const { found, warning } = readLink();
  if (mayLose && (found.input !== work.input || found.problem !== work.problem)) record(found);
  Object.assign(work, found);
  if (!isSample(work) && isSample(draftOf(work.problem))) keepDraft(work);
  clearNotices();
  if (warning) {
    byId("notice").textContent = say(warning);
    scrollTo(0, 0);
  }
  readAddress();
  hooks.draw();
}
addEventListener("popstate", () => arrive(true));
byId("starting").remove();
arrive(false);
