/** A state as the part of an address after `#`. docs/playground.md describes the format. */

import { ASKS, DEFAULT, FIELDS, isPuzzle, OWN, pieceOnShelf, turnTo, unplayed, type Ask, type State } from "./state";

const VERSION = "3";
const VERSIONS = ["1", "2", VERSION];
const NAMES = FIELDS.filter((field) => field !== "shelf");
const SHELVED = ASKS.flatMap((ask) => [pieceOnShelf(ask), ...OWN.map((field) => `${ask}.${field}`)]);

type Fields = (keyof State)[];

/** The square is here even where it is not drawn, since the default one may be a hole or off the board. */
const BOARD: Fields = ["board", "hex", "holes", "square", "notation"];
const POSITION: Fields = [...BOARD, "wrap", "piece", "friends", "enemies"];
const CHECK: Fields = [...POSITION, "text", "zero_based", "matrix"];
const COUNT: Fields = ["count", "distinct"];
const PUZZLE: Fields = ["wrap", "piece", "text", "difficulty", "seed", "hint", "answer"];

/** The fields that each question shows. */
const SHOWN: Record<Ask, Fields> = {
  moves: POSITION,
  shift: [...BOARD, "wrap", "shift_wrap", "rows", "columns", "explain"],
  mobility: POSITION,
  distance: [...POSITION, "to"],
  tour: [...POSITION, ...COUNT, "closed", "seed", "step"],
  hand: [...POSITION, "closed", "route", "hint"],
  "check-tour": [...CHECK, "closed"],
  clues: [...PUZZLE, "numbers", "next"],
  place: [...POSITION, ...COUNT, "with", "forbid", "pieces"],
  "check-place": CHECK,
  regions: [...PUZZLE, "stars", "with", "forbid"],
  cover: [...POSITION, ...COUNT, "with", "forbid", "peaceful"],
  "check-cover": [...CHECK, "peaceful"],
};

/** The part of `state` that a link for someone else holds: what is in view, and a puzzle unsolved unless `withWork`. */
export function shared(state: State, withWork: boolean): State {
  const { ask } = state;
  // A puzzle brings its own board, once it is made.
  const fields = [...SHOWN[ask], ...(state.text ? [] : BOARD)];
  const inView = { ...DEFAULT, ...Object.fromEntries(fields.map((field) => [field, state[field]])), ask };
  return isPuzzle(ask) && !withWork ? { ...inView, ...unplayed(ask), hint: false, answer: false } : inView;
}

export function writeLink(state: State): string {
  const pairs = new URLSearchParams();
  for (const field of NAMES.filter((field) => state[field] !== DEFAULT[field])) {
    pairs.set(field, state[field] === true ? "1" : String(state[field]));
  }
  // The version comes last, so that a link which is cut short lacks it.
  return [pairs.toString(), state.shelf, `v=${VERSION}`].filter(Boolean).join("&");
}

/** The state of a link, which the library has still to check. Throws if the link is not in the format. */
export function readLink(link: string): State {
  if (link === "") return DEFAULT;
  const pairs = new URLSearchParams(link);
  const version = pairs.get("v");
  if (!version) throw new Error("it has no version, so it may have been cut short");
  if (!VERSIONS.includes(version)) {
    throw new Error(`it has version ${quote(version)}, and this page reads versions 1 to ${VERSION}`);
  }

  const state: Record<string, string | boolean> = { ...DEFAULT };
  const shelf = new URLSearchParams();
  for (const [name, value] of pairs) {
    if (pairs.getAll(name).length > 1) throw new Error(`it gives ${quote(name)} twice`);
    if (name === "v") continue;
    if (SHELVED.includes(name)) {
      shelf.set(name, value);
      continue;
    }
    if (!NAMES.some((field) => field === name)) throw new Error(`${quote(name)} is not a part of a link`);
    const isFlag = typeof state[name] === "boolean";
    if (isFlag && value !== "0" && value !== "1") throw new Error(`${name} is ${quote(value)}, not 0 or 1`);
    if (name === "ask" && !ASKS.some((ask) => ask === value)) throw new Error(`${quote(value)} is not a question`);
    state[name] = isFlag ? value === "1" : value;
  }
  const read = { ...(state as State), shelf: shelf.toString() };
  return version === "1" ? fromVersion1(read) : read;
}

/** In version 1 a shift had no wrap of its own, and all questions shared the given and forbidden squares. */
function fromVersion1(state: State): State {
  const owner = state.ask === "cover" ? "cover" : "place";
  const shift_wrap = state.wrap.trim().toLowerCase() === "none" ? "none" : "";
  return turnTo({ ...state, ask: owner, shift_wrap }, state.ask);
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 60));
}
