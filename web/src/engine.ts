/** The library, typed. crates/wazir-web has the same shapes in Rust. Refused input throws its message. */

import * as wasm from "../pkg/wazir_web";
import { json } from "./json";
import type { List, State } from "./state";
import { forPage } from "./wording";

export interface Words {
  tone: "found" | "none" | "unknown";
  headline: string;
  detail: string;
  squares: string;
  /** The whole of a list that `squares` cuts short. */
  all: string;
  /** How the answer is worked out, a step on each line. */
  working: string;
  /** The answer is too large for the picture. */
  undrawn: boolean;
}

/** Words for an outcome that proves nothing. */
export function unknown(headline: string, detail: string): Words {
  return { tone: "unknown", headline, detail, squares: "", all: "", working: "", undrawn: false };
}

export function crashed(reason: string): Words {
  return unknown("Failed", `The search broke off: ${reason}.`);
}

export interface Total {
  words: Words;
  /** A trial ran out of memory, so the count may succeed with all that the page has. */
  large: boolean;
}

export interface Edited {
  /** All that the visitor has entered. */
  kept: State;
  /** The part of `kept` that is valid on this board for this piece, which is what the page shows. */
  state: State;
  /** What `state` leaves out, in words. */
  aside: string;
}

export interface Inspection {
  name: string;
  content: string;
  /** The list that the square is painted on. */
  list: List | null;
}

export interface Piece {
  name: string | null;
  notation: string;
  description: string;
}

/** A column or row of a picture. A row's centre is where its middle line meets the picture's left edge. */
export interface Line {
  number: string;
  centre: number;
}

export interface Column extends Line {
  /** The indices of the first and the last row that it has. A hexagon or a triangle cuts its columns short. */
  span: [number, number];
}

/** Where the squares lie in a picture, from its top left. */
export interface Grid {
  width: number;
  height: number;
  /** The height of a cell. */
  side: number;
  /** How much lower a row lies for each unit to the right. Only rows of hexagons slope. */
  slope: number;
  columns: Column[];
  rows: Line[];
  /** It shows every square, so it stays in place when the piece moves. */
  whole: boolean;
  /** The column and row of the piece. */
  piece: [string, string];
}

export interface View {
  words: Words;
  /** The search has not finished: ask again with more effort. */
  pending: boolean;
  /** How many moves the tour has, if there is one to step through. */
  moves: number | null;
  /** A field that the search has settled, and its value, for the state to take on. */
  settled: ["text" | "difficulty" | "next", string] | null;
  /** The number that a click writes on a numbered puzzle. */
  next: number | null;
  dark: boolean;
  svg: string;
  /** The SVG of the best answer so far, in the other theme. */
  twin: string | null;
  grid: Grid;
  piece: Piece;
  size: string;
  wrap: string;
  command: string;
}

export interface Progress {
  stage: string;
  done: number;
  total?: number;
  secondsLeft?: number;
}

/** Where a search stands before it has reported. */
export const STARTING: Progress = { stage: "", done: 0 };

export type Edit =
  | "settle"
  | { put: string }
  | { aim: string }
  | { step: string }
  | { number: string }
  | { wrap: string }
  | { paint: { list: List; squares: string; on: boolean; replaces: boolean } };

export type Effort = "instant" | "brief" | "full";

/** The words of whatever was thrown. */
export function message(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : forPage(String(thrown));
}

export class Engine {
  private constructor(private readonly session: wasm.Session) {}

  static start(module: WebAssembly.Module): Engine {
    wasm.initSync({ module });
    return new Engine(new wasm.Session());
  }

  listen(listener: (progress: Progress) => void): void {
    wasm.listen({
      progress: (stage: string, done: number, total?: number, secondsLeft?: number) =>
        listener({ stage, done, total, secondsLeft }),
    });
  }

  pieces(): Piece[] {
    return JSON.parse(wasm.pieces()) as Piece[];
  }

  check(state: State): State {
    return JSON.parse(wasm.check(json(state))) as State;
  }

  edit(kept: State, shown: State, edit: Edit): Edited {
    return JSON.parse(wasm.edit(json(kept), json(shown), json(edit))) as Edited;
  }

  inspect(state: State, square: string): Inspection {
    return JSON.parse(wasm.inspect(json(state), square)) as Inspection;
  }

  ask(state: State, dark: boolean, effort: Effort): View {
    const view = JSON.parse(this.session.ask(json(state), dark, json(effort))) as View;
    view.words.detail = forPage(view.words.detail, state.ask.startsWith("check"));
    return view;
  }

  /** The SVG of the question without its answer. */
  unanswered(state: State, dark: boolean): string {
    return wasm.unanswered(json(state), dark);
  }

  count(state: State, trial: boolean): Total {
    const total = JSON.parse(wasm.count(json(state), trial)) as Total;
    total.words.detail = forPage(total.words.detail);
    return total;
  }
}
