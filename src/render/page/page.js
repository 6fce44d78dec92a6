// Shows the proofs that page.rs has worked out. People and shapes count from 0; the background is -1.

/**
 * @typedef {{beats: string, chance: number, odds: string, duels: [number, number][] | null,
 *   rivals: number[], reason: string}} Person
 * @typedef {{verdict: string, circle: boolean, first: number, why: string, people: Person[]}} DuelView
 * @typedef {{label: string, fill: string, extent: [number, number, number, number]}} Shape
 * @typedef {{shows: number, within: number, row: number, column: number, text: string}} Step
 * @typedef {{verdict: string, notes: string[], noun: string, height: number, width: number, hollow: boolean,
 *   shapes: Shape[], runs: [number, number][], order: number[] | null, steps: Step[]}} StackView
 * @typedef {[number, number]} Point
 * @typedef {Record<string, string | number>} Attributes
 */

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ ($("step"));
const picker = /** @type {HTMLSelectElement} */ ($("case"));
/** @type {(DuelView | StackView)[]} */
const cases = JSON.parse($("cases").textContent ?? "");

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function set(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}
/** @type {(tag: string, attributes?: Attributes, children?: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes = {}, children = []) => set(document.createElement(tag), attributes, children);
/** @type {(tag: string, attributes?: Attributes, children?: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes = {}, children = []) =>
  set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Attributes} attributes @param {(Node | string)[]} children @param {() => void} action */
function button(attributes, children, action) {
  return Object.assign(html("button", { type: "button", ...attributes }, children), { onclick: action });
}

// The player: a slider over the steps of a proof.

/** @type {(step: number) => void} */
let show = () => {};
let timer = 0;

/** @param {number} step */
function go(step) {
  slider.valueAsNumber = step;
  set($("back"), { "aria-disabled": String(slider.value === "0") });
  set($("next"), { "aria-disabled": String(slider.value === slider.max) });
  show(slider.valueAsNumber);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  $("play").textContent = "Play";
}

/** @param {number} step */
function jump(step) {
  pause();
  go(step);
}

function play() {
  if (timer || $("controls").hidden) return pause();
  go(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
  $("play").textContent = "Pause";
  const tick = () => (slider.value === slider.max ? pause() : go(slider.valueAsNumber + 1));
  timer = setInterval(tick, Number(slider.max) > 24 ? 500 : 1100);
}

/** @param {number} last @param {number} start @param {(step: number) => void} draw */
function load(last, start, draw) {
  slider.max = String(last);
  $("controls").hidden = last === 0;
  show = draw;
  jump(start);
}

// Layout.

/**
 * Places items on a ring if they fit, or else along a winding track.
 * @param {number} count @param {boolean} closed @param {number} width @param {number} least the least distance on a ring
 * @returns {{points: Point[], track: string, pitch: number, height: number}}
 */
function arrange(count, closed, width, least) {
  const places = [...Array(count).keys()];
  const radius = Math.min(width / 2 - 26, Math.max(140, count * 9), 345);
  const pitch = 2 * radius * Math.sin(Math.PI / Math.max(count, 2));
  if (closed && pitch >= least) {
    const [x, y, turn] = [width / 2, radius + 26, (2 * Math.PI) / count];
    const track = `M${x} 26a${radius} ${radius} 0 1 0 0.01 0`;
    /** @type {Point[]} */
    const points = places.map((at) => [x + radius * Math.sin(at * turn), y - radius * Math.cos(at * turn)]);
    return { points, track, pitch, height: 2 * y };
  }
  const step = Math.min(72, Math.max(least + 16, (width - 24) / count));
  const columns = Math.min(count, Math.floor((width - 23) / step));
  const left = (width - (columns - 1) * step) / 2;
  /** @type {Point[]} */
  const points = places.map((at) => {
    const row = Math.floor(at / columns);
    return [left + step * (row % 2 ? columns - 1 - (at % columns) : at % columns), 28 + row * (step + 4)];
  });
  const bottom = points[count - 1][1] + step / 2 + 4;
  const back = closed ? `V${bottom}H${left - step / 2 - 6}V28Z` : "";
  return { points, track: `M${points.join("L")}${back}`, pitch: step, height: bottom + 10 };
}

/** An arrow that stops `gap` short of both points. @param {Point} from @param {Point} to @param {number} gap */
function arrow([x, y], [toX, toY], gap, bend = 0) {
  const [midX, midY] = [(x + toX) / 2 + (toY - y) * bend, (y + toY) / 2 - (toX - x) * bend];
  const [out, into] = [Math.atan2(midY - y, midX - x), Math.atan2(midY - toY, midX - toX)];
  const [tipX, tipY] = [toX + gap * Math.cos(into), toY + gap * Math.sin(into)];
  /** @param {number} turn */
  const barb = (turn) => `${tipX + 8 * Math.cos(into + turn)} ${tipY + 8 * Math.sin(into + turn)}`;
  const shaft = `M${x + gap * Math.cos(out)} ${y + gap * Math.sin(out)}Q${midX} ${midY} ${tipX} ${tipY}`;
  return `${shaft}M${barb(0.5)}L${tipX} ${tipY}L${barb(-0.5)}`;
}

// Duels.

/** @param {DuelView} view */
function showDuels({ people, circle, first, why }) {
  const everyone = [...people.keys()];
  const best = Math.max(...people.map((person) => person.chance));
  const [track, arrows] = [svg("path", { class: "track" }), svg("path", { class: "arrow" })];
  const figures = people.map((person, who) => {
    const name = `${who + 1}, who ${person.duels ? "can" : "cannot"} win`;
    const parts = [svg("circle"), svg("rect"), svg("text", {}, [`${who + 1}`])];
    const figure = svg("g", { role: "button", tabindex: 0, "aria-label": name }, parts);
    figure.onclick = () => choose(who);
    figure.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(who);
    };
    return figure;
  });
  const stage = svg("svg", {}, [track, arrows, ...figures]);
  $("stage").append(stage);

  const buttons = people.map((person, who) => {
    const parts = [html("b", {}, [`${who + 1}`]), person.duels ? "can win" : "cannot", html("span", {}, [person.odds])];
    return button({ style: `--share: ${(100 * person.chance) / best}%` }, parts, () => choose(who));
  });
  $("side").append(html("h3", {}, ["Odds, if the duels are drawn by lot"]), html("div", { class: "list odds" }, buttons));

  const heading = (/** @type {number} */ who) => html("th", {}, [`${who + 1}`]);
  const marks = people.map((person, who) =>
    everyone.map((other) => html("td", {}, [other === who ? "–" : person.beats[other] === "1" ? "●" : ""])),
  );
  const rows = everyone.map((who) => html("tr", {}, [heading(who), ...marks[who]]));
  const table = html("table", {}, [html("tr", {}, [html("th"), ...everyone.map(heading)]), ...rows]);
  $("below").append(html("h3", {}, ["Who beats whom: ● where the row beats the column"]));
  $("below").append(html("div", { class: "table", tabindex: 0 }, [table]));

  /** @param {number} who @param {number} step */
  function draw(who, step) {
    const { duels, rivals, reason } = people[who];
    const gone = new Set(duels?.slice(0, step).map(([, loser]) => loser));
    const standing = everyone.filter((person) => !gone.has(person));
    const duel = duels?.[step];
    const width = $("stage").clientWidth;
    const { points, pitch, ...layout } = arrange(standing.length, circle, width, 20);
    const radius = Math.min(20, pitch / 2 - (pitch < 30 ? 1 : 4));
    set(stage, { width, height: Math.max(layout.height, arrange(people.length, circle, width, 20).height) });
    set(track, { d: layout.track });

    figures.forEach((figure, person) => {
      const states = {
        wins: people[person].duels,
        chosen: person === who,
        rival: rivals.includes(person),
        lit: duel?.includes(person),
        leaves: duel?.[1] === person,
        gone: gone.has(person),
      };
      set(figure, { class: ["person", ...Object.entries(states).flatMap(([name, on]) => (on ? [name] : []))].join(" ") });
      if (states.gone) return;
      const [[x, y], [halo, body, label]] = [points[standing.indexOf(person)], figure.children];
      // On a crowded ring, the chosen one shrinks to make room for the halo.
      const half = states.rival ? 0.85 * radius : radius - (states.chosen && pitch < 30 ? 1.5 : 0);
      figure.style.transform = `translate(${x}px, ${y}px)`;
      set(halo, { r: radius + (pitch < 30 ? 0.5 : 4) });
      set(body, { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: states.rival ? 2 : half });
      set(label, { "font-size": Math.min(16, radius * (person < 99 ? 1.1 : 0.85)) });
    });
    // Arrows would cross other people unless they run through the inside of a ring.
    const pointed = layout.track.includes("a") && rivals.length <= 12 ? rivals : [];
    const inwards = (/** @type {number} */ rival) => ((who - rival + people.length) % people.length) / people.length - 0.5;
    set(arrows, { d: pointed.map((rival) => arrow(points[rival], points[who], radius + 6, inwards(rival) * 1.2)).join("") });

    buttons.forEach((button, person) => set(button, { "aria-pressed": String(person === who) }));
    rows.forEach((row, person) => row.classList.toggle("chosen", person === who));
    table.querySelectorAll(".lit").forEach((mark) => mark.classList.remove("lit"));
    for (const [winner, loser] of duel ? [duel] : rivals.map((rival) => [rival, who])) marks[winner][loser].className = "lit";

    const schedule = duel
      ? `How ${who + 1} wins, duel ${step + 1} of ${people.length - 1}: ${duel[0] + 1} beats ${duel[1] + 1}.`
      : `${who + 1} is the last one standing.`;
    $("status").textContent = duels ? schedule : reason;
    $("key").textContent = duels
      ? "Filled: can win. Ringed: chosen. Lit: the next duel, whose loser is dashed. Choose anyone to see their proof."
      : `Square: the rivals of ${who + 1}. ${why}`;
  }

  /** @param {number} who */
  function choose(who) {
    load(people[who].duels?.length ?? 0, 0, (step) => draw(who, step));
  }
  choose(first);
}

// Stacks.

/** For each shape, the last cell and the side of the largest square that shows only it. @param {Int32Array} cells @param {number} width */
function largestSquares(cells, width) {
  const sides = new Int32Array(cells.length);
  /** @type {Map<number, [number, number]>} */
  const best = new Map();
  cells.forEach((shape, at) => {
    const around = at % width ? [at - 1, at - width, at - width - 1] : [-1];
    sides[at] = 1 + Math.min(...around.map((other) => (cells[other] === shape ? sides[other] : 0)));
    if (sides[at] > (best.get(shape)?.[1] ?? 0)) best.set(shape, [at, sides[at]]);
  });
  return [...best.values()];
}

/**
 * Draws cells, the extent of one shape, and the cells of the conflict.
 * @param {StackView} view @param {Int32Array} cells @param {number} size of a cell @param {Shape} [outlined] @param {number} [now]
 */
function picture({ height, width, shapes, steps, hollow }, cells, size, outlined, now) {
  // A very thin picture is stretched, or it would vanish.
  const [w, h] = [Math.max(size, 20 / width), Math.max(size, 20 / height)];
  const [left, top] = [10 + 7 * String(height).length, 20];
  /** @type {(row: number, column: number, rows: number, columns: number) => string} */
  const box = (row, column, rows, columns) => `M${left + column * w} ${top + row * h}h${columns * w}v${rows * h}h${-columns * w}z`;
  const areas = shapes.map(() => "");
  let [borders, start] = ["", 0];
  cells.forEach((shape, at) => {
    const [row, column] = [Math.floor(at / width), at % width];
    if (column + 1 < width && cells[at + 1] !== shape) borders += `M${left + (column + 1) * w} ${top + row * h}v${h}`;
    if (row + 1 < height && cells[at + width] !== shape) borders += `M${left + column * w} ${top + (row + 1) * h}h${w}`;
    if (column + 1 < width && cells[at + 1] === shape) return;
    if (shape >= 0) areas[shape] += box(row, start % width, 1, at + 1 - start);
    start = at + 1;
  });
  const parts = [svg("path", { class: "canvas", d: box(0, 0, height, width) })];
  shapes.forEach(({ label, fill }, shape) => {
    if (areas[shape]) parts.push(svg("path", { d: areas[shape], fill }, [svg("title", {}, [label])]));
  });
  parts.push(svg("path", { class: "border", d: borders + box(0, 0, height, width) }));

  const everyCell = size >= (hollow ? 10 : 20) && cells.length <= 10000;
  for (const [at, side] of everyCell ? [...cells.keys()].map((at) => [at, 1]) : largestSquares(cells, width)) {
    const label = shapes[cells[at]]?.label ?? "";
    const font = Math.min(side * size * 0.8, (side * size * 1.45) / label.length, 10 + size / 6, 20);
    const [x, y] = [left + ((at % width) + 1 - side / 2) * w, top + (Math.floor(at / width) + 1 - side / 2) * h];
    if (label && font >= 7.9) parts.push(svg("text", { class: "label", x, y, "font-size": font }, [label]));
  }
  /** @type {(count: number, cell: number) => number[]} */
  const ticks = (count, cell) => {
    const every = [1, 5, 10, 50, 100, 1e3, 1e4].find((every) => every * cell >= 8 * String(count).length + 4) ?? 1e5;
    return Array.from({ length: Math.floor(count / every) }, (_, at) => (at + 1) * every);
  };
  for (const at of ticks(width, w)) parts.push(svg("text", { class: "axis", x: left + (at - 0.5) * w, y: 9 }, [`${at}`]));
  for (const at of ticks(height, h)) parts.push(svg("text", { class: "axis row", x: left - 7, y: top + (at - 0.5) * h }, [`${at}`]));

  if (outlined) parts.push(...["halo", "extent"].map((kind) => svg("path", { class: kind, d: box(...outlined.extent) })));
  steps.forEach(({ row, column }, index) => {
    const inset = Math.min(5 / size, 0.5 - 6 / size, size < 30 ? 0 : 1);
    const d = box(row + inset, column + inset, 1 - 2 * inset, 1 - 2 * inset);
    parts.push(svg("path", { class: index === now ? "mark now" : "mark", d }));
    if (size >= 56 && steps.length > 1) parts.push(...badge([left + (column + 1) * w - 15, top + row * h + 15], index));
  });
  return svg("svg", { width: left + width * w + 10, height: top + height * h + 8, role: "img", "aria-label": "The picture" }, parts);
}

/** @type {(at: Point, index: number) => SVGElement[]} */
const badge = ([x, y], index) => [svg("circle", { class: "badge", cx: x, cy: y, r: 9 }), svg("text", { x, y }, [`${index + 1}`])];

/** The shapes of a cycle, each with an arrow to the one that it must be above. @param {StackView} view @param {number} now @param {number} width */
function cycle({ shapes, steps }, now, width) {
  const half = Math.max(14, ...steps.map((step) => 4 * shapes[step.shows].label.length + 4));
  const { points, height, track } = arrange(steps.length, true, Math.min(width, 140 + 22 * steps.length), 2 * half + 22);
  const parts = steps.flatMap((step, index) => {
    const [[x, y], { label, fill }] = [points[index], shapes[step.shows]];
    // On a winding track, the way back goes round the outside.
    const roundabout = index + 1 === steps.length && track.endsWith("Z");
    const [firstX, firstY] = points[0];
    const d = roundabout
      ? `M${x} ${y + half}${track.slice(track.indexOf("V"), -1)}${arrow([firstX - 2 * half - 16, firstY], points[0], half + 2)}`
      : arrow(points[index], points[(index + 1) % steps.length], half + 3, steps.length === 2 ? 0.3 : 0);
    return [
      svg("path", { class: index === now ? "arrow now" : "arrow idle", d }),
      svg("circle", { class: "node", cx: x, cy: y, r: half, fill }),
      svg("text", { class: "label", x, y, "font-size": 13, "font-weight": 700 }, [label]),
    ];
  });
  return svg("svg", { width: Math.min(width, 140 + 22 * steps.length), height, role: "img", "aria-label": "The cycle" }, parts);
}

/** The cells after laying down some shapes. @param {StackView} view @param {number[]} order */
function paint({ height, width, shapes, hollow }, order) {
  const cells = new Int32Array(height * width).fill(-1);
  for (const shape of order) {
    const [top, left, rows, columns] = shapes[shape].extent;
    for (let row = top; row < top + rows; row++) {
      const [from, to] = [row * width + left, row * width + left + columns];
      if (hollow && row > top && row < top + rows - 1) cells[from] = cells[to - 1] = shape;
      else cells.fill(shape, from, to);
    }
  }
  return cells;
}

/** @param {StackView} view */
function showStack(view) {
  const { height, width, shapes, order, steps, noun } = view;
  const input = Int32Array.from(view.runs.flatMap(([shape, length]) => Array(length).fill(shape)));
  /** @type {(room: number, most: number) => number} */
  const fit = (room, most) => {
    const size = Math.min(most, (room - 20 - 7 * String(height).length) / width, Math.max(room, 400) / height);
    return size > 10 ? Math.floor(size) : size;
  };
  const zoom = button({ "aria-pressed": "false" }, ["Zoom in"], () => {
    set(zoom, { "aria-pressed": String($("stage").classList.toggle("zoomed")) });
    go(slider.valueAsNumber);
  });
  const hint = html("p");
  $("key").append(hint, zoom);
  /** @param {Int32Array} cells @param {Shape | undefined} outlined @param {number} [now] */
  const stage = (cells, outlined, now) => {
    const size = fit($("stage").clientWidth, 96);
    zoom.hidden = size >= 20;
    $("stage").replaceChildren(picture(view, cells, zoom.ariaPressed === "true" ? Math.max(size, 24) : size, outlined, now));
    hint.textContent = outlined ? `Dashed: the whole of ${noun} ${outlined.label}.` : "Press Play to see the picture built.";
  };
  const extra = html("div");
  const notes = view.notes.map((note) => html("p", {}, [note]));

  if (order) {
    const chips = order.map((shape, at) => button({ style: `background: ${shapes[shape].fill}` }, [shapes[shape].label], () => jump(at + 1)));
    $("side").append(html("h3", {}, ["Bottom to top"]), ...notes, html("div", { class: "list chips" }, chips));
    $("side").append(html("h3", {}, ["The input"]), extra);
    return load(order.length, order.length, (step) => {
      const last = shapes[order[step - 1]];
      stage(paint(view, order.slice(0, step)), step < order.length ? last : undefined);
      extra.replaceChildren(picture(view, input, fit(extra.clientWidth, 40)));
      chips.forEach((chip, at) => set(chip, { class: at < step ? "" : "later", "aria-pressed": String(at + 1 === step) }));
      const end = step === order.length ? " That is the input." : "";
      $("status").textContent = last ? `Step ${step} of ${order.length}: ${noun} ${last.label} goes on top.${end}` : "Nothing is laid down yet.";
    });
  }
  const lines = steps.map((step, at) => button({}, [html("b", {}, [`${at + 1}.`]), step.text], () => jump(at)));
  $("side").append(html("h3", {}, ["The conflict"]), ...notes, extra, html("div", { class: "list" }, lines));
  load(steps.length - 1, 0, (now) => {
    stage(input, shapes[steps[now].within], now);
    hint.append(steps.length > 1 ? " Boxed: the cell that forces each step." : " Boxed: the stray cell.");
    if (steps.length > 1) extra.replaceChildren(cycle(view, now, extra.clientWidth));
    lines.forEach((line, at) => set(line, { "aria-pressed": String(at === now) }));
    $("status").textContent = `${steps.length > 1 ? `Step ${now + 1} of ${steps.length}` : "Stray"}: ${steps[now].text}.`;
  });
}

// The page.

function showCase() {
  const view = cases[picker.selectedIndex];
  for (const id of ["stage", "key", "side", "below"]) $(id).replaceChildren();
  $("stage").className = "";
  $("verdict").textContent = view.verdict;
  if ("people" in view) showDuels(view);
  else showStack(view);
}

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: () => jump(slider.valueAsNumber - 1),
  ArrowRight: () => jump(slider.valueAsNumber + 1),
  Home: () => jump(0),
  End: () => jump(Number(slider.max)),
  p: play,
  P: play,
};
document.onkeydown = (event) => {
  const ownKeys = event.target instanceof Element && event.target.matches("select, .table");
  if (ownKeys || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
};
[$("back").onclick, $("next").onclick, $("play").onclick] = [keys.ArrowLeft, keys.ArrowRight, play];
slider.oninput = () => jump(slider.valueAsNumber);
picker.onchange = showCase;
onresize = () => go(slider.valueAsNumber);

const [theme, dark] = [document.documentElement.classList, matchMedia("(prefers-color-scheme: dark)")];
dark.onchange = () => theme.toggle("dark", dark.matches);
theme.toggle("dark", dark.matches);
$("theme").onclick = () => theme.toggle("dark");
showCase();
