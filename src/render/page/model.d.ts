// What page/model.rs gives the viewer, and how the viewer's parts meet. People count from 0. A shape
// goes by its place in `shapes`, and the background by -1.

/** The first and the last person. In a circle it may go past the last person to 0. */
export type Interval = [number, number];
/** Top, left, height and width, in cells. */
export type Rect = [number, number, number, number];

export interface Contest {
  headline: string;
  question: string;
  circle: boolean;
  featured: number;
  why: string;
  people: { beats: string; wins: boolean; chance: number; odds: string }[];
}

/** What becomes of one person, in the whole contest or `within` a row. */
export interface PersonResult {
  title: string;
  /** A loser's reason, or the end of a winner's duels. */
  text: string;
  within: Interval | null;
  /** Each winner and loser. */
  duels: [number, number][] | null;
  /** The row that a loser cannot clear. */
  row: Interval | null;
  rivals: number[];
}

export interface Stacking {
  headline: string;
  question: string;
  answer: string | null;
  note: string;
  noun: string;
  height: number;
  width: number;
  hollow: boolean;
  /** `name` is what the engine calls a shape. */
  shapes: { name: number; label: string; fill: string; extent: Rect }[];
  /** What each run of a row shows, and its length, in reading order. */
  runs: [number, number][];
  /** Each piece's shape, and the place of its label. */
  pieces: [number, Rect][];
  /** From one corner of a cell to another, each as a row and a column. */
  borders: [number, number, number, number][];
  /** The rows, and the columns, that get their number. */
  ticks: [number[], number[]];
  order: number[] | null;
  evidence: ConflictCell[];
}

export interface ConflictCell {
  shows: number;
  /** The shape whose extent makes the point. */
  within: number;
  row: number;
  column: number;
  point: string;
}

export type View = Contest | Stacking;

export type Block =
  | { paragraph: string }
  | { rule: string }
  | { digits: { corner: string; rows: string[] } }
  | { table: { head: string[]; rows: string[][] } };

export interface Section {
  title: string;
  blocks: Block[];
}

/** Where the reader is. */
export interface Place {
  /** From 1. A number that the host does not have stands for its first. */
  case: number;
  tab: string;
  hidden: boolean;
  /** Whose result is shown: one person, then one of the row that stops them, and so on. */
  path: number[];
  step: number | undefined;
  /** The reader's own attempt. */
  moves: number[];
}

/** What a tab puts on the screen. `show` is called once that is there, and at each step and change of size. */
export interface Screen {
  stage: HTMLElement;
  side: HTMLElement[];
  /** Above the picture, and beside the player. */
  trail?: HTMLElement[];
  controls?: HTMLElement[];
  last?: number;
  start?: number;
  show(step: number): void;
}

/**
 * Where the cases come from: a page that `draw` wrote, or the playground's engine. All but `numbers` is
 * about the place's case.
 */
export interface Host {
  numbers(): number[];
  /** How many cases the input has. */
  total(): number;
  /** Or why there is none. */
  view(): View | string;
  /** Whether `result` knows a path that leads into a row. */
  knows(path: number[]): boolean;
  result(path: number[]): PersonResult;
  /** With the splits of one person, if the host has them. */
  method(who?: number): Section[];
  flip?(a: number, b: number): void;
  tabs?: Record<string, Tab>;
}

export interface Tab {
  label: string;
  /** Its label while the answer is hidden, if it can be shown then. */
  exercise?: string;
  screen(view: View, host: Host): Screen;
}
