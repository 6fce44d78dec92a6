// What model.rs gives the viewer, and how the viewer's parts meet. People count from 0. A shape
// goes by its place in `shapes`, and the background by -1.

/** The first and the last person. In a circle it may go past the last person to 0. */
export type Interval = [number, number];
/** Top, left, height and width, in cells. */
export type Rect = [number, number, number, number];

export interface Tournament {
  headline: string;
  question: string;
  circle: boolean;
  featured: number;
  /** Why rivals are a proof: in the whole tournament, and within a row. */
  why: [string, string];
  people: { beats: string; wins: boolean; chance: number; odds: string }[];
}

/** What becomes of one person, in the whole tournament or `within` a row. */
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
  /** What the problem calls a shape, and the grid. */
  noun: string;
  surface: string;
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
  conflict: ConflictCell[];
  /** If the judge asks who can have been first: for each shape, and for the hidden ones. */
  reasons: Reason[];
  hidden: Reason | null;
}

export interface Reason {
  first: boolean;
  /** The shape whose extent makes the point, and the row and the column that do. */
  within: number | null;
  cell: [number, number] | null;
  text: string;
}

export interface ConflictCell {
  shows: number;
  /** The shape whose extent makes the point. */
  within: number;
  cell: [number, number];
  point: string;
}

export type View = Tournament | Stacking;

export interface TableTrace {
  /** The finished table, a string of 0 and 1 a row. */
  rows: string[];
  /** `table_words.rs` says what each is. */
  words: Record<
    "title" | "name" | "meaning" | "legend" | "idea" | "variables" | "holds" | "fails" | "choices",
    string
  > &
    Record<"code" | "given" | "asks" | "groups", string[]> &
    Record<"tests" | "outcomes", string[][]>;
  conclusion: string;
}

export interface GraphTrace {
  title: string;
  code: string[];
  /** Each node's place, from 0 to 1, unless there are too many to draw at once. */
  points: [number, number][] | null;
  /** From the lower shape to the upper, in the order in which they are found. */
  edges: [number, number][];
  /** What the sort takes, if the answer needs one. */
  order: number[] | null;
  steps: GraphStep[];
}

export interface GraphStep {
  text: string;
  lines: number[];
  /** How many edges have been found and, once the in-degrees are counted, how many shapes are down. */
  edges: number;
  turns: number | null;
  /** What it speaks of. The shape in hand comes first. */
  nodes: number[];
  arrows: [number, number][];
  cells: [number, number][];
}

/** Or why there is none. */
export type Trace = TableTrace | GraphTrace | string;

/** Where the reader is. */
export interface Place {
  /** From 1. A number that the host does not have stands for its first. */
  case: number;
  tab: string;
  hidden: boolean;
  /** Whose result is shown: one person, then one of the row that stops them, and so on. */
  path: number[];
  step: number | undefined;
  /** The step at which each other tab was left. The address does not hold these. */
  left: Record<string, number | undefined>;
  /** The reader's own attempt. */
  moves: number[];
}

/** What a tab puts on the screen. `show` is called once that is there, and at each step and change of size. */
export interface TabContent {
  stage: HTMLElement;
  side: HTMLElement[];
  /** Above the picture, and beside the player. */
  trail?: HTMLElement[];
  controls?: HTMLElement[];
  last?: number;
  start?: number;
  /** The time of a step while it plays. */
  stepMs?: number;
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
  method(): Trace;
  flip?(a: number, b: number): void;
  tabs?: Record<string, Tab>;
}

export interface Tab {
  label: string;
  /** Its label while the answer is hidden, if it can be shown then. */
  exercise?: string;
  content(view: View, host: Host): TabContent;
}
