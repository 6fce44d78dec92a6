// The playground as the viewer's host: every case comes from the engine, and from the text as it is now.

import { hooks, place, readAddress } from "../../src/render/page/address.js";
import { byId, upTo } from "../../src/render/page/dom.js";
import { startViewer } from "../../src/render/page/viewer.js";
import { attemptScreen } from "./attempt.js";
import { edit, remember } from "./changes.js";
import { answer, showDesk } from "./desk.js";
import { editScreen } from "./edit.js";
import { ask, orRefusal, remembering, work } from "./engine.js";
import { linkFields, readLink } from "./link.js";

/** The picker lists no more cases than the answer has lines. */
const MOST_LISTED = 10_000;

const showCase = startViewer({
  numbers: () => upTo(Math.min(answer().cases, MOST_LISTED)).map((index) => index + 1),
  total: () => answer().cases,
  view: remembering(
    () => [answer(), place.case],
    () => orRefusal(() => ask("view", {})),
  ),
  knows: () => true,
  result: (path) => ask("result", { path }),
  method: () => ask("method", {}),
  flip: (a, b) => edit({ kind: "flip", a, b }),
  tabs: {
    try: { label: "Try it", exercise: "Try it", screen: attemptScreen },
    edit: { label: "Edit", screen: editScreen },
  },
});

hooks.fields = () => linkFields().fields;
hooks.kept = () => linkFields().kept;
hooks.draw = () => {
  showDesk();
  showCase();
};

/** @param {boolean} mayLose whether there is work that the address could replace */
function arrive(mayLose) {
  const { found, complaint } = readLink();
  if (mayLose && found.input !== work.input) remember();
  Object.assign(work, found);
  byId("notice").textContent = complaint;
  readAddress();
  hooks.draw();
}
addEventListener("popstate", () => arrive(true));
byId("starting").remove();
arrive(false);
