// The proof for one person: their duels replayed, or the row that stops them.

/** @import { Contest, PersonResult, Host, Screen, Interval } from "./model.js" */
import { place, visit } from "./address.js";
import { say, tell } from "./captions.js";
import { choices } from "./choices.js";
import { digits } from "./digits.js";
import { button, heading, html, paragraph, reword, set, upTo } from "./dom.js";
import { members, people } from "./people.js";

/** So many rivals get a button each. The list beside them has the rest. */
const RIVAL_BUTTONS = 3;

/** @param {number[]} path */
const follow = (path) => visit({ path, step: undefined });

/** @param {Contest} contest @param {Host["flip"]} [flip] */
export function duelTable({ people: everyone }, flip) {
  const rows = everyone.map(({ beats }) => beats);
  const { element, show } = digits({
    label: "Who beats whom",
    rows,
    describe(a, b) {
      const [winner, loser] = rows[a][b] === "1" ? [a + 1, b + 1] : [b + 1, a + 1];
      return a === b ? undefined : say("beats", { winner, loser });
    },
    tap: flip && ((a, b) => a !== b && flip(a, b)),
  });
  return {
    elements: [heading("Who beats whom"), paragraph(say(flip ? "key_flip" : "key_table"), "faint"), element],
    show,
  };
}

/**
 * The people and their table, which give nothing away and cannot be changed.
 * @type {(contest: Contest) => Screen}
 */
export function plainDuels(contest) {
  const [drawing, table] = [people(contest), duelTable(contest)];
  return {
    stage: drawing.element,
    side: table.elements,
    show() {
      drawing.show({ states: () => ({}) });
      table.show();
    },
  };
}

/**
 * Each result along the place's path, as far as that leads anywhere.
 * @param {Contest} contest @param {Host} host
 */
function trace({ people: everyone, featured }, host) {
  const path = [place.path[0] < everyone.length ? place.path[0] : featured];
  const results = [host.result(path)];
  for (const next of place.path.slice(1)) {
    const { row } = results[results.length - 1];
    if (!row || !members(row, everyone.length).includes(next) || !host.knows([...path, next])) break;
    path.push(next);
    results.push(host.result(path));
  }
  return { path, results };
}

/**
 * The ways into a loser's row.
 * @param {number[]} path @param {PersonResult} result @param {number[]} row @param {Host} host
 */
function questions(path, { rivals }, row, host) {
  const known = row.filter((person) => host.knows([...path, person]));
  const buttons = known.filter((person) => rivals.includes(person)).slice(0, RIVAL_BUTTONS);
  const options = known.map((person) =>
    html("option", { value: person }, [
      say(rivals.includes(person) ? "ask_how" : "ask_why", { who: person + 1 }),
    ]),
  );
  const list = html("select", { "aria-label": "Ask about the row" }, [
    html("option", { hidden: "" }, ["Ask about…"]),
    ...options,
  ]);
  list.onchange = () => follow([...path, Number(list.value)]);
  return [
    ...buttons.map((rival) =>
      button([say("replay", { who: rival + 1 })], () => follow([...path, rival]), { class: "rival" }),
    ),
    ...(known.length > buttons.length ? [list] : []),
  ];
}

/**
 * Kept while the people stay as many, since changing its words costs less than making its buttons.
 * @type {ReturnType<typeof choices> | undefined}
 */
let keptList;

/** @param {number} who */
const oddsButton = (who) => button([html("b", {}, [`${who + 1}`]), "", html("span")], () => follow([who]));

/** @param {Contest} contest */
function oddsList({ people: everyone }) {
  if (keptList?.element.children.length !== everyone.length)
    keptList = choices("odds", "People", upTo(everyone.length).map(oddsButton));
  const best = Math.max(...everyone.map(({ chance }) => chance));
  for (const [who, { wins, chance, odds }] of everyone.entries()) {
    const choice = keptList.element.children[who];
    const [, verdict, figure] = choice.childNodes;
    set(choice, { class: wins ? "wins" : undefined, style: `--share: ${(100 * chance) / best}%` });
    reword(verdict, ` ${say(wins ? "can_win" : "cannot_win")} `);
    reword(figure, odds);
  }
  return keptList;
}

/** @type {(contest: Contest, host: Host) => Screen} */
export function duelProof(contest, host) {
  const count = contest.people.length;
  const { path, results } = trace(contest, host);
  const [who, result] = [path[path.length - 1], results[results.length - 1]];
  const { duels, rivals, row, within } = result;
  // No duel of a winner's crosses the gap just before them, so a circle may be opened there.
  const first = within?.[0] ?? (contest.circle ? who : 0);
  const playing = members(within ?? [first, (first + count - 1) % count], count);
  const [drawing, list, table] = [
    people(contest, (person) => follow([person])),
    oddsList(contest),
    duelTable(contest, host.flip),
  ];
  const why = [
    html("button", { type: "button", class: "link", popovertarget: "why" }, [say("ask_enough")]),
    html("span", { id: "why", popover: "" }, [contest.why]),
  ];

  /** @param {number} step */
  function show(step) {
    const duel = duels?.[step];
    const gone = new Set(duels?.slice(0, step).map(([, loser]) => loser));
    /** @type {[number, number][]} */
    const lit = duel ? [duel] : rivals.map((rival) => [rival, who]);
    drawing.show({
      states: (person) => ({
        wins: duels && !within ? contest.people[person].wins : duels && person === who,
        chosen: person === who,
        stopped: !duels && person === who,
        rival: rivals.includes(person),
        lit: duel?.includes(person),
        leaves: duel?.[1] === person,
        gone: gone.has(person),
        aside: !playing.includes(person),
      }),
      row: row ?? within ?? undefined,
      between: duel && /** @type {Interval} */ (playing.filter((person) => duel.includes(person))),
      arrows: lit,
    });
    list.mark(path[0]);
    table.show(who, lit);
    if (!duels) return tell(result.text, [say("key_loser"), " ", ...why]);
    const text = duel
      ? say("duel", { step: step + 1, steps: duels.length, winner: duel[0] + 1, loser: duel[1] + 1 })
      : result.text;
    tell(text, say(within ? "key_row" : "key_winner"));
  }

  return {
    stage: drawing.element,
    trail: [
      ...results
        .slice(-2, -1)
        .map(({ title }) => button([`‹ ${title}`], () => follow(path.slice(0, -1)), { class: "link" })),
      html("b", {}, [result.title]),
    ],
    controls: row ? questions(path, result, members(row, count), host) : [],
    side: [heading("Choose a person"), paragraph(say("key_odds"), "faint"), list.element, ...table.elements],
    last: duels?.length,
    show,
  };
}
