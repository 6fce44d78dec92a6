// Where people stand in a box of pixels, and the track that joins neighbours.

import { upTo } from "./dom.js";

/** @typedef {[number, number]} Point */
/**
 * `links[k]` is the path from seat `k` to the next. `pitch` is the distance between neighbours.
 * @typedef {{points: Point[], links: string[], pitch: number, centre?: Point}} Seating
 */

/** With less between neighbours, two digits do not fit and a ring gives way to a winding track. */
const LEAST_PITCH = 22;
/** With less, people are hard to tap. */
const EASY_PITCH = 42;
const MOST_PITCH = 84;
/** The room that a tag takes beside a person, in pixels. */
const TAG_ROOM = 14;

/**
 * People who are `tagged` leave room round a ring for their tags, and stand closer in a row to stay on one line.
 * @type {(count: number, isClosed: boolean, width: number, height: number, tagged: boolean) => Seating}
 */
export function seat(count, isClosed, width, height, tagged) {
  const ring = isClosed ? onRing(count, width, height, tagged ? TAG_ROOM : 0) : undefined;
  if (ring && ring.pitch >= LEAST_PITCH) return ring;
  return inLines(count, isClosed, width, height, isClosed ? MOST_PITCH : tagged ? LEAST_PITCH : EASY_PITCH);
}

/** @type {(count: number, width: number, height: number, spare: number) => Seating} */
function onRing(count, width, height, spare) {
  const [x, y, turn] = [width / 2, height / 2, (2 * Math.PI) / count];
  const room = Math.min(x, y);
  const radius = Math.min(
    room - Math.min(36, 4 + spare + (0.6 * turn * room) / (1 + turn / 2)),
    130 + 10 * count,
  );
  /** @type {(at: number) => Point} */
  const point = (at) => [x + radius * Math.sin(at * turn), y - radius * Math.cos(at * turn)];
  // Two arcs, since one cannot go all the way round a lone seat.
  const arc = `A${radius} ${radius} 0 0 1`;
  const links = upTo(count).map((at) => `M${point(at)}${arc} ${point(at + 0.5)}${arc} ${point(at + 1)}`);
  const pitch = Math.min(MOST_PITCH, 2 * radius * Math.sin(Math.PI / Math.max(count, 2)));
  return { points: upTo(count).map(point), links, pitch, centre: [x, y] };
}

/**
 * A row wraps like text, so that it always reads from left to right. A circle winds to and fro, and
 * returns round the outside.
 * @type {(count: number, isClosed: boolean, width: number, height: number, enough: number) => Seating}
 */
function inLines(count, isClosed, width, height, enough) {
  // In pitches: the way back or the stubs at the ends of a line, and the leading of a row's lines.
  const [margin, leading] = isClosed ? [0.7, 1] : [0.5, 1.15];
  /** @param {number} columns */
  const pitchOf = (columns) =>
    Math.min(
      MOST_PITCH,
      width / (columns + margin),
      height / (leading * Math.ceil(count / columns) + margin),
    );
  const widest = Math.max(...upTo(count).map((at) => pitchOf(at + 1)));
  // For a row, fewer lines are worth some size, down to the pitch that is `enough`.
  const columns = 1 + upTo(count).findLastIndex((at) => pitchOf(at + 1) >= Math.min(widest, enough));
  const [pitch, lines] = [pitchOf(columns), Math.ceil(count / columns)];
  const [left, top] = [(width - (columns - 1) * pitch) / 2, (height - (lines - 1) * leading * pitch) / 2];

  /** @type {Point[]} */
  const points = upTo(count).map((at) => {
    const line = Math.floor(at / columns);
    const column = isClosed && line % 2 ? columns - 1 - (at % columns) : at % columns;
    return [left + column * pitch, top + line * leading * pitch];
  });
  const stub = 0.7 * pitch;
  const links = points.map((from, at) => {
    const to = points[at + 1];
    if (!to) return isClosed ? `M${from}v${stub}H${left - stub}V${top}H${left}` : "";
    return isClosed || to[1] === from[1] ? `M${from}L${to}` : `M${from}h${stub}M${to}h${-stub}`;
  });
  return { points, links, pitch };
}

/**
 * An arrow that bends towards `pull` and stops `gap` short of both points. Its head has the length `head`.
 * @type {(from: Point, to: Point, pull: Point, gap: number, head?: number) => string}
 */
export function arrow(from, to, pull, gap, head = 9) {
  /** @type {(point: Point, length: number, turn?: number) => Point} */
  const towards = ([x, y], length, turn = 0) => {
    const angle = Math.atan2(pull[1] - y, pull[0] - x) + turn;
    return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  };
  const tip = towards(to, gap);
  return `M${towards(from, gap)}Q${pull} ${tip}M${towards(tip, head, 0.5)}L${tip}L${towards(tip, head, -0.5)}`;
}
