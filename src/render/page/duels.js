// The proof for one person: their duels replayed, or the row that stops them.

/** @import { Tournament, PersonResult, Host, TabContent, Interval } from "./model.js" */
import { place, visit } from "./address.js";
import { say, tell } from "./captions.js";
import { choices, popup } from "./choices.js";
import { digits } from "./digits.js";
import { button, heading, html, paragraph, set, upTo } from "./dom.js";
import { members, people } from "./people.js";

/** The most rivals who get a button each. The list beside them has the rest. */
const RIVAL_BUTTONS = 3;
/** More people get small buttons. */
const ROOMY_PEOPLE = 40;

/** Going into a row or out of one is a step that Back undoes. @param {number[]} path */
const follow = (path) => visit({ path, step: undefined }, path.length > 1 || place.path.length > 1);

/** @param {Tournament} tournament @param {Host["flip"]} [flip] */
export function duelTable({ people: everyone, headline }, flip) {
  const rows = everyone.map(({ beats }) => beats);
  const { element, show } = digits({
    label: say("who_beats_whom"),
    rows,
    describe(a, b) {
      const [winner, loser] = rows[a][b] === "1" ? [a + 1, b + 1] : [b + 1, a + 1];
      return a === b ? undefined : say("beats", { winner, loser });
    },
    tap: flip && ((a, b) => a !== b && flip(a, b)),
  });
  return {
    elements: [
      heading(say("who_beats_whom")),
      paragraph(say(flip ? "key_flip" : "key_table"), "faint"),
      flip
        ? html("div", { class: "flippable" }, [
            element,
            html("p", { class: "flipped", "data-headline": headline }),
          ])
        : element,
    ],
    show,
  };
}

/**
 * The people and their table, which give nothing away and cannot be changed.
 * @type {(tournament: Tournament) => TabContent}
 */
export function plainDuels(tournament) {
  const [drawing, table] = [people(tournament), duelTable(tournament)];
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
 * @param {Tournament} tournament @param {Host} host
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
  const asking = () => [
    heading(say("ask_row")),
    ...(known.length < row.length ? [paragraph(say("ask_playground"), "faint")] : []),
    choices(
      "asks",
      say("ask_row"),
      known.map((person) =>
        button([say(rivals.includes(person) ? "ask_how" : "ask_why", { who: person + 1 })], () =>
          follow([...path, person]),
        ),
      ),
    ).element,
  ];
  return [
    ...buttons.map((rival) =>
      button([say("replay", { who: rival + 1 })], () => follow([...path, rival]), { class: "rival" }),
    ),
    ...popup("ask", say("ask"), asking),
  ];
}

/**
 * Kept while the people stay as many, since changing its words costs less than making its buttons.
 * @type {ReturnType<typeof choices> | undefined}
 */
let keptList;

/** @param {Tournament} tournament */
function personList({ people: everyone }) {
  const kind = everyone.length > ROOMY_PEOPLE ? "chips people small" : "chips people";
  if (keptList?.element.children.length !== everyone.length)
    keptList = choices(
      kind,
      say("people"),
      upTo(everyone.length).map((who) => button([`${who + 1}`], () => follow([who]))),
    );
  for (const [who, { wins }] of everyone.entries())
    set(keptList.element.children[who], {
      class: wins ? "wins" : undefined,
      "aria-label": say(wins ? "can_win" : "cannot_win", { who: who + 1 }),
    });
  return keptList;
}

/** @param {Tournament} tournament */
function oddsList({ people: everyone }) {
  const best = Math.max(...everyone.map(({ chance }) => chance));
  const lines = everyone.map(({ chance, odds }, who) =>
    html("li", { style: `--share: ${(100 * chance) / best}%` }, [
      html("b", {}, [`${who + 1}`]),
      html("span", {}, [odds]),
    ]),
  );
  return [paragraph(say("key_odds")), html("ul", { class: "odds" }, lines)];
}

/** @type {(tournament: Tournament, host: Host) => TabContent} */
export function duelProof(tournament, host) {
  const count = tournament.people.length;
  const { path, results } = trace(tournament, host);
  const [who, result] = [path[path.length - 1], results[results.length - 1]];
  const { duels, rivals, row, within } = result;
  // No duel of a winner's crosses the gap just before them, so a circle may be opened there.
  const first = within?.[0] ?? (tournament.circle ? who : 0);
  const playing = members(within ?? [first, (first + count - 1) % count], count);
  const [drawing, list, table] = [
    people(tournament, (person) => follow([person])),
    personList(tournament),
    duelTable(tournament, host.flip),
  ];
  const why = popup("why", say("ask_enough"), () => [paragraph(tournament.why[within ? 1 : 0])], "link");
  const odds = popup("odds", say("odds"), () => oddsList(tournament), "link");

  /** @param {number} step */
  function show(step) {
    const duel = duels?.[step];
    const gone = new Set(duels?.slice(0, step).map(([, loser]) => loser));
    /** @type {[number, number][]} */
    const lit = duel ? [duel] : rivals.map((rival) => [rival, who]);
    drawing.show({
      states: (person) => ({
        wins: duels && !within ? tournament.people[person].wins : duels && person === who,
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
        .map(({ title }) =>
          button([say("up", { title })], () => follow(path.slice(0, -1)), { class: "link" }),
        ),
      html("b", {}, [result.title]),
    ],
    controls: row ? questions(path, result, members(row, count), host) : [],
    side: [
      heading(say("choose_person")),
      html("div", { class: "faint" }, [say("key_people"), " ", ...odds]),
      list.element,
      ...table.elements,
    ],
    last: duels?.length,
    show,
  };
}
