// Lays out the textbook method beside the case.

/** @import { Block, Host, Screen, View } from "./model.js" */
import { place, visit } from "./address.js";
import { say, tell } from "./captions.js";
import { digits } from "./digits.js";
import { heading, html, paragraph } from "./dom.js";
import { people } from "./people.js";
import { plainStack } from "./stacks.js";

/** @type {(head: string[], rows: string[][]) => HTMLElement} */
function lines(head, rows) {
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const line = (tag, texts) =>
    html(
      "tr",
      {},
      texts.map((text) => html(text ? tag : "td", {}, [text])),
    );
  const parts = [
    html("thead", {}, [line("th", head)]),
    html(
      "tbody",
      {},
      rows.map((row) => line("td", row)),
    ),
  ];
  return html("div", { class: "lines", tabindex: 0 }, [html("table", {}, parts)]);
}

/** @type {(view: View, host: Host) => Screen} */
export function methodScreen(view, host) {
  /** @type {ReturnType<typeof digits>[]} */
  const tables = [];
  /** @type {(block: Block, title: string) => HTMLElement} */
  function lay(block, title) {
    if ("paragraph" in block) return paragraph(block.paragraph);
    if ("code" in block) return html("pre", {}, [block.code.join("\n")]);
    if ("columns" in block) return lines(block.columns[0], block.columns.slice(1));
    tables.push(digits({ label: title, rows: block.digits }));
    return tables[tables.length - 1].element;
  }
  // Only the playground can work the method again for someone else.
  const canChoose = Boolean(host.flip);
  const who =
    "people" in view
      ? canChoose && place.path[0] < view.people.length
        ? place.path[0]
        : view.featured
      : undefined;
  const parts = host
    .method(who)
    .flatMap(({ title, contents }) => [heading(title), ...contents.map((block) => lay(block, title))]);
  const side = [html("div", { class: "method", tabindex: 0, "data-key": "method" }, parts)];

  if (!("people" in view)) {
    const plain = plainStack(view);
    return { ...plain, side, show: (step) => (plain.show(step), tell("", say("key_method"))) };
  }
  const drawing = people(
    view,
    canChoose ? (person) => visit({ path: [person], step: undefined }) : undefined,
  );
  return {
    stage: drawing.element,
    side,
    show() {
      drawing.show({ states: (person) => ({ wins: view.people[person].wins, chosen: person === who }) });
      tables.forEach((table) => table.show(who));
      tell("", say(canChoose ? "key_method_choose" : "key_method"));
    },
  };
}
