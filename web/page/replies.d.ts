// What src/playground replies, by what is asked.

import type { PersonResult, Trace, View } from "../../src/render/page/model.js";

export interface About {
  name: string;
  title: string;
  judge: string;
  sample: string;
  rules: string;
  input: string;
  output: string;
  limits: string;
  sizes: [number, number];
  /** Each one's name, and what it is. */
  shapes: [string, string][];
}

export type Touch =
  | { kind: "flip"; a: number; b: number }
  | { kind: "add" }
  | { kind: "remove"; who: number }
  | { kind: "paint"; row: number; column: number; name: number | null };

export interface Move {
  id: number;
  against: number | null;
  label: string;
}

export interface Attempt {
  made: Move[];
  open: Move[];
  losing_move: number | null;
  gone: number[];
  cell: [number, number] | null;
  progress: "going" | "lost" | "reached";
  text: string;
  reason: string;
}

/** What each question carries, and its reply. */
export interface Questions {
  generate: [{ size: number; shape?: string; seed: number }, string];
  answer: [
    object,
    { text: string; cut: string | null; error: string | null; warning: string | null; cases: number },
  ];
  verdict: [
    { output: string },
    { right: boolean | null; headline: string; reasons: string[]; case: number | null; who: number | null },
  ];
  view: [object, View];
  result: [{ path: number[] }, PersonResult];
  method: [object, Trace];
  attempt: [{ who?: number; moves: number[] }, Attempt];
  brushes: [object, { name: number | null; label: string }[]];
  touch: [{ touch: Touch }, string];
  without: [object, string];
}

/** What the reader is working on. */
export interface Work {
  problem: string;
  input: string;
  output: string;
  /** What stands in the place of the output while the answer is hidden. */
  guess: string;
}

declare global {
  /** The functions of web/src/lib.rs. */
  const wasm_bindgen: {
    (source: { module_or_path: ArrayBuffer }): Promise<unknown>;
    ask(request: string, input: string): string;
    pack(text: string): string | undefined;
    unpack(packed: string): string | undefined;
  };
}
