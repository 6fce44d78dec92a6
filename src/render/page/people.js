// Draws people in their seats. Nobody ever moves: those who have left stay as shadows.

/** @import { Tournament, Interval } from "./model.js" */
import { say } from "./captions.js";
import { clamp, classes, fill, html, set, svg, upTo } from "./dom.js";
import { arrow, seat } from "./seating.js";

/**
 * What to show. `row` and the two `parts` are shaded, `between` joins the two people of a duel, `arrows` lead from
 * winners to losers, and a `tag` is written beside a person.
 * @typedef {{states(person: number): Record<string, unknown>, row?: Interval, parts?: Interval[], between?: Interval,
 *   arrows?: [number, number][], tag?(person: number): string}} Scene
 */

/** More arrows than this hide each other. */
const MOST_ARROWS = 12;

/** @type {(interval: Interval, people: number) => number[]} */
export const members = ([first, last], people) =>
  upTo(((last - first + people) % people) + 1).map((step) => (first + step) % people);

/**
 * Kept while the people stay as many, since laying it out anew is most of the cost of an edit.
 * @type {ReturnType<typeof blank> | undefined}
 */
let keptDrawing;

/** @param {number} count */
function blank(count) {
  const paths = ["band", "band first", "band second", "track", "duel", "arrow"].map((kind) =>
    svg("path", { class: kind }),
  );
  const figures = upTo(count).map((person) =>
    svg("g", {}, [svg("circle"), svg("rect"), svg("text", {}, [`${person + 1}`])]),
  );
  const tags = svg("g");
  const drawing = svg("svg", { role: "img", "aria-label": say("seats") }, [...paths, ...figures, tags]);
  return { paths, figures, tags, drawing, element: html("div", {}, [drawing]) };
}

/**
 * @param {Tournament} tournament @param {(person: number) => void} [choose] for a tap; lists serve the keyboard
 * @returns {{element: HTMLElement, show(scene: Scene): void}}
 */
export function people({ people: everyone, circle }, choose) {
  const count = everyone.length;
  if (keptDrawing?.figures.length !== count) keptDrawing = blank(count);
  const { paths, figures, tags, drawing, element } = keptDrawing;
  const [bands, [track, duel, arrows]] = [paths.slice(0, 3), paths.slice(3)];
  set(element, { class: classes({ drawing: true, tappable: choose }) });
  figures.forEach((figure, person) => (figure.onclick = () => choose?.(person)));

  /** @param {Scene} scene */
  function show({ states, row, parts = [], between, arrows: pairs = [], tag }) {
    const { clientWidth: width, clientHeight: height } = element;
    const { points, links, pitch, centre } = seat(count, circle, width, height, Boolean(tag));
    const most = tag && centre ? clamp(Math.min(width, height) / 16, 12, 24) : 24;
    const radius = clamp(Math.min(pitch / 2 - 1.5, 0.3 * pitch + 4), 0, most);
    const halo = Math.min(radius + 5, pitch / 2 + 1.5);
    /** @param {Interval} [interval] */
    const along = (interval) =>
      interval
        ? `M${points[interval[0]]}h0${members(interval, count)
            .slice(0, -1)
            .map((at) => links[at])
            .join("")}`
        : "";
    set(drawing, { width, height });
    set(track, { d: links.join("") });
    bands.forEach((band, at) =>
      set(band, { d: along([row, ...parts][at]), "stroke-width": Math.min(2 * halo + 6, 0.95 * pitch) }),
    );
    set(duel, { d: along(between), "stroke-width": Math.min(10, radius * 0.7) });

    figures.forEach((figure, person) => {
      const [state, [ring, body, label]] = [states(person), figure.children];
      const half = state.rival ? 0.9 * radius : radius;
      set(figure, { class: classes({ person: true, ...state }), transform: `translate(${points[person]})` });
      set(ring, { r: halo });
      set(body, { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: state.rival ? 3 : half });
      set(label, { "font-size": Math.min(18, radius * (person < 99 ? 1.15 : 0.95)) });
    });

    const isWrapped = !centre && points.some(([, y]) => y !== points[0][1]);
    const written = points.flatMap(([x, y], person) => {
      const text = tag?.(person);
      if (!text) return [];
      const angle = centre ? Math.atan2(y - centre[1], x - centre[0]) : -Math.PI / 2;
      // Between lines of people, only a person's corner has room.
      const [across, down] = isWrapped
        ? [-0.8 * radius, -radius]
        : [Math.cos(angle) * (halo + 3 + 4 * text.length), Math.sin(angle) * (halo + 9)];
      return [svg("text", { class: "tag", x: x + across, y: y + down }, [text])];
    });
    fill(tags, written);

    // Arrows would cross other people unless they ran through the inside of a ring.
    if (!centre || pairs.length > MOST_ARROWS) return void set(arrows, { d: "" });
    const curves = pairs.map(([from, to]) => {
      const [x, y] = [0, 1].map(
        (axis) => 0.25 * (points[from][axis] + points[to][axis]) + 0.5 * centre[axis],
      );
      return arrow(points[from], points[to], [x, y], halo + 2, Math.min(9, 0.6 * radius + 2));
    });
    set(arrows, { d: curves.join("") });
  }
  return { element, show };
}
