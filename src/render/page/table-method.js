// The method for duels: the table fills one entry a step, beside the people and who beats whom.

/** @import { Tournament, Interval, TabContent, TableTrace } from "./model.js" */
/** @import { Entry, Split } from "./splits.js" */
/** @import { Mark } from "./matrix.js" */
import { fillHoles, say, tell } from "./captions.js";
import { choices, revealPicture } from "./choices.js";
import {
  ARROWS,
  button,
  clamp,
  classes,
  fill,
  heading,
  html,
  paragraph,
  rebuilding,
  set,
  upTo,
} from "./dom.js";
import { matrix } from "./matrix.js";
import { METHOD_STEP_MS, arrangePanels, listing, panel, panelAside, panelStage } from "./method.js";
import { members, people } from "./people.js";
import { jump } from "./player.js";
import { ALL_TESTS, fillOrder, splitsOf } from "./splits.js";

/** The most choices of k that get a line each. More are grouped by the test that they fail. */
const FEW_SPLITS = 9;
/** The lines of the pseudo-code that each kind of step carries out. */
const CODE_LINES = { given: [0], holds: [3, 4, 5, 6], fails: [3, 4, 5, 7], end: [8] };
const PART_KINDS = ["first", "second"];

/**
 * An entry at work: all its choices of k, the one in hand, and how to fill a sentence about them.
 * @typedef {{entry: Entry, splits: Split[], split?: Split, variant: number, word(template: string, split?: Split): string}} Working
 */

/** @type {(trace: TableTrace, entry: {i: number, j: number}) => string} */
const entryName = ({ words: { name } }, { i, j }) => say("entry", { name, i: i + 1, j: j + 1 });

/** The first choice that works, or else the first that comes nearest. @param {Split[]} splits */
const bestSplit = (splits) => splits.toSorted((a, b) => b.passed - a.passed).at(0);

/** @type {(tournament: Tournament, trace: TableTrace, entry: Entry, k?: number) => Working} */
function workOn(tournament, trace, entry, k) {
  const splits = splitsOf(tournament, trace, entry);
  const inHand = splits.find((split) => split.k === k) ?? bestSplit(splits);
  /** @type {Working["word"]} */
  const word = (template, split = inHand) =>
    fillHoles(template, {
      i: entry.i + 1,
      j: entry.j + 1,
      d: entry.d,
      entry: entryName(trace, entry),
      ...(split && {
        k: split.k + 1,
        h: split.parts[0].j + 1,
        winner: (split.winner ?? NaN) + 1,
        first: entryName(trace, split.parts[0]),
        second: entryName(trace, split.parts[1]),
      }),
    });
  return { entry, splits, split: inHand, variant: Number(entry.i === entry.j), word };
}

/**
 * Each choice of k with its three tests.
 * @param {TableTrace} trace @param {Working} working
 * @param {(k: number) => void} pick @param {(part: {i: number, j: number}) => void} descend
 */
function splitList(trace, { splits, split: inHand, variant, word }, pick, descend) {
  /** @param {Split} split */
  function line(split) {
    const { k, parts, winner, tests } = split;
    const isInHand = split === inHand;
    const cells = [
      ...parts.map((part, at) =>
        button([tests[at] ? "1" : "0"], () => descend(part), {
          class: classes({ [PART_KINDS[at]]: isInHand }),
          title: entryName(trace, part),
          tabindex: isInHand ? 0 : -1,
        }),
      ),
      winner === undefined ? say("no_winner") : say("beats", { winner: winner + 1, loser: k + 1 }),
    ];
    const choice = button([`${k + 1}`], () => pick(k), { "aria-pressed": isInHand, "data-key": `k ${k}` });
    return html("tr", { class: classes({ works: split.passed === ALL_TESTS }) }, [
      html("th", { scope: "row" }, [choice]),
      ...cells.map((cell, at) => html("td", { class: tests[at] ? "good" : "bad" }, [cell])),
    ]);
  }
  const isFew = splits.length <= FEW_SPLITS;
  const heads = ["k", ...trace.words.tests[variant]].map((test) => html("th", {}, [word(test)]));
  const lines = splits.filter((split) => isFew || split === inHand).map(line);
  const table = html("table", { class: "splits" }, [
    html("thead", {}, [html("tr", {}, heads)]),
    html("tbody", {}, lines),
  ]);
  const groups = trace.words.groups.map((title, passed) => {
    const group = isFew ? [] : splits.filter((split) => split.passed === passed);
    const buttons = group.map((split) =>
      button([`${split.k + 1}`], () => pick(split.k), { "aria-pressed": split === inHand }),
    );
    const { element } = choices(
      "chips small",
      word(title),
      buttons,
      group.findIndex((split) => split === inHand),
    );
    return group.length ? [paragraph(word(title), passed === ALL_TESTS ? "good" : "bad"), element] : [];
  });
  return [heading(trace.words.choices), table, ...groups.reverse().flat()];
}

/** The interval, its two parts and its duel, among the people. @param {Tournament} tournament @param {Working} working */
function seatsAtWork({ circle, people: { length: count } }, { entry, split }) {
  /** @type {(part: {i: number, j: number}) => Interval} */
  const span = ({ i, j }) => (circle || i < j ? [i, j] : [j, i]);
  const within = members(circle && entry.i === entry.j ? [0, count - 1] : span(entry), count);
  const names = { i: entry.i, j: entry.j, k: split?.k, h: circle ? undefined : split?.parts[0].j };
  /** @type {[number, number][]} */
  const arrows = !split
    ? []
    : split.winner === undefined
      ? split.opponents.map((opponent) => [split.k, opponent])
      : [[split.winner, split.k]];
  return {
    /** @param {number} person */
    states: (person) => ({
      lit: person === entry.i || (circle && person === entry.j),
      stopped: person === split?.k,
      aside: !within.includes(person),
    }),
    /** @param {number} person */
    tag: (person) =>
      Object.entries(names)
        .flatMap(([name, at]) => (at === person ? [name] : []))
        .join("="),
    row: split ? undefined : span(entry),
    parts: split?.parts.map(span),
    arrows,
  };
}

/** Two boxes that name the entry in hand. @param {TableTrace} trace @param {(i: number, j: number) => void} go */
function entryBoxes({ rows }, go) {
  const boxes = ["row_i", "column_j"].map(() =>
    html("input", { type: "number", min: 1, max: rows.length, required: "" }),
  );
  for (const box of boxes)
    box.onchange = () =>
      boxes.every(({ validity }) => validity.valid) &&
      go(boxes[0].valueAsNumber - 1, boxes[1].valueAsNumber - 1);
  return {
    elements: ["row_i", "column_j"].map((name, at) => html("label", {}, [say(name), boxes[at]])),
    /** @param {Entry} entry */
    show: ({ i, j }) => [i, j].forEach((at, axis) => (boxes[axis].valueAsNumber = at + 1)),
  };
}

/** Step 0 says what the table means, each later step is an entry, and the last reads off the winners.
 * @type {(tournament: Tournament, trace: TableTrace) => TabContent} */
export function tableMethod(tournament, trace) {
  const { rows, words } = trace;
  const [count, order] = [rows.length, fillOrder(tournament)];
  const stepOf = new Int32Array(count * count);
  order.forEach(({ i, j }, at) => (stepOf[i * count + j] = at + 1));
  /** The step that is shown, and the k that the reader chose in it. @type {{step: number, k?: number}} */
  let now = { step: -1 };
  /** The steps that were left to follow a shorter entry, and the step that this led to. @type {number[]} */
  let descent = [];

  /** @type {(i: number, j: number) => void} */
  const open = (i, j) => jump(stepOf[i * count + j]);
  /** @param {number} k */
  const pick = (k) => ((now.k = k), show(now.step), revealPicture());
  /** @param {number[]} steps */
  const travel = (steps) => (
    (descent = steps),
    jump(steps[steps.length - 1], true),
    sheet.focus({ preventScroll: true }),
    revealPicture()
  );
  /** @param {{i: number, j: number}} part */
  const descend = ({ i, j }) => travel([...descent, stepOf[i * count + j]]);

  const tableTitle = say("the_table", { name: words.name });
  const table = matrix({ label: tableTitle, name: words.name, count, choose: open });
  const beats = matrix({ label: say("who_beats_whom"), count });
  const [drawing, code, boxes] = [people(tournament, pick), listing(words.code), entryBoxes(trace, open)];
  const [variables, sheet] = [paragraph("", "variables"), html("div", { class: "working", tabindex: -1 })];
  const way = html("span");
  const panels = [
    panel(tableTitle, table.element, paragraph(words.legend, "faint")),
    panel(say(tournament.circle ? "the_circle" : "the_row"), drawing.element),
    panel(say("who_beats_whom"), beats.element, paragraph(say("key_beats"), "faint")),
  ];
  arrangePanels(panels);
  const entryInHand = () => order[clamp(now.step - 1, 0, order.length - 1)];
  set(table.element, { role: "application", "aria-label": tableTitle, tabindex: 0, "data-key": "table" });
  table.element.onkeydown = (event) => {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    open(clamp(entryInHand().i + by[0], 0, count - 1), clamp(entryInHand().j + by[1], 0, count - 1));
  };

  /** @param {Mark[]} marks */
  function showTable(marks) {
    const next = order.slice(now.step, now.step + 1).map((entry) => ({ ...entry, kind: "next" }));
    /** @type {(i: number, j: number) => string} */
    const digit = (i, j) =>
      stepOf[i * count + j] <= now.step ? rows[i][j] : stepOf[i * count + j] === now.step + 1 ? "?" : "";
    table.show(digit, [...next, ...marks]);
  }
  /** @param {Mark[]} marks */
  const showBeats = (marks) => beats.show((i, j) => tournament.people[i].beats[j], marks);

  /** @param {boolean} isEnd */
  function showOverview(isEnd) {
    const winners = isEnd ? upTo(count).filter((who) => tournament.people[who].wins) : [];
    showTable(
      winners.flatMap((i) => (tournament.circle ? [i] : [0, count - 1]).map((j) => ({ i, j, kind: "now" }))),
    );
    showBeats([]);
    drawing.show({ states: (person) => ({ wins: winners.includes(person) }), tag: () => "" });
    code.show(isEnd ? CODE_LINES.end : []);
    variables.textContent = "";
    fill(sheet, [paragraph(words.idea)]);
    tell(isEnd ? trace.conclusion : words.meaning, say(isEnd ? "key_end" : "key_start"));
  }

  /** @param {Working} working */
  function showEntry(working) {
    const { entry, splits, split, variant, word } = working;
    const outcome = rows[entry.i][entry.j] === "1" ? "holds" : "fails";
    const parts = split?.parts.map((part, at) => ({ ...part, kind: PART_KINDS[at] })) ?? [];
    showTable([...parts, { ...entry, kind: "now" }]);
    showBeats(split?.opponents.map((i) => ({ i, j: split.k, kind: "duel" })) ?? []);
    drawing.show(seatsAtWork(tournament, working));
    code.show(CODE_LINES[split ? outcome : "given"]);
    variables.textContent = split ? word(words.variables) : "";
    if (!split) {
      fill(sheet, [paragraph(words.idea)]);
      return tell(word(words.given[variant]), say("key_given"));
    }
    const hint = splits.length > FEW_SPLITS ? [] : [paragraph(say("key_follow"), "faint")];
    fill(sheet, [...splitList(trace, working, pick, descend), ...hint]);
    const [question, answer] = [word(words.asks[variant]), word(words[outcome], bestSplit(splits))];
    tell(say("worked", { question, answer }), word(words.outcomes[variant][split.passed]));
  }

  /** @param {number} step */
  function show(step) {
    if (step !== now.step) now = { step };
    if (step !== descent.at(-1)) descent = [step];
    arrangePanels(panels);
    boxes.show(entryInHand());
    const up = descent.slice(-2, -1).map((step) => say("up", { title: entryName(trace, order[step - 1]) }));
    fill(
      way,
      up.map((label) => button([label], () => travel(descent.slice(0, -1)), { class: "link" })),
    );
    const entry = order[step - 1];
    rebuilding(sheet, () =>
      entry ? showEntry(workOn(tournament, trace, entry, now.k)) : showOverview(step > 0),
    );
  }

  return {
    stage: panelStage,
    side: [
      heading(words.title),
      code.element,
      html("div", { class: "entry-boxes" }, [...boxes.elements, variables, way]),
      sheet,
      panelAside,
    ],
    last: order.length + 1,
    stepMs: METHOD_STEP_MS,
    show,
  };
}
