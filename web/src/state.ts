/** Everything that a link holds. Values are text, as on the command line, and only the library reads them. */

/** The questions under each tab. */
export const TABS = {
  moves: ["moves"],
  shift: ["shift"],
  mobility: ["mobility"],
  distance: ["distance"],
  tour: ["tour", "hand", "check-tour", "clues"],
  place: ["place", "check-place", "regions"],
  cover: ["cover", "check-cover"],
} as const;
export type Tab = keyof typeof TABS;
export type Ask = (typeof TABS)[Tab][number];
export const ASKS: readonly Ask[] = Object.values(TABS).flat();

export function tabOf(ask: Ask): Tab {
  return (Object.keys(TABS) as Tab[]).find((tab) => TABS[tab].some((other) => other === ask)) ?? "moves";
}

export function isPuzzle(ask: Ask): boolean {
  return ask === "clues" || ask === "regions";
}

/** A link leaves out what has its default value, so to change one needs a new version of the link. */
export const DEFAULT = {
  ask: "moves" as Ask,
  piece: "knight",
  square: "c2",
  notation: "c2",
  board: "8x8",
  hex: false,
  wrap: "",
  shift_wrap: "",
  holes: "",
  friends: "",
  enemies: "",
  rows: "3",
  columns: "2",
  explain: false,
  to: "",
  closed: false,
  seed: "0",
  step: "",
  route: "",
  hint: false,
  pieces: "",
  with: "",
  forbid: "",
  peaceful: false,
  text: "",
  zero_based: false,
  matrix: false,
  numbers: "",
  next: "",
  difficulty: "",
  stars: "",
  answer: false,
  count: false,
  distinct: false,
  /** The piece and the `OWN` fields of the questions that are not shown, as pairs such as `cover.with=a1`. */
  shelf: "",
};

export type State = Readonly<typeof DEFAULT>;

export const FIELDS = Object.keys(DEFAULT) as (keyof State)[];

/** The fields that questions do not share. Each question keeps its own values of them. */
export const OWN = ["with", "forbid", "text", "difficulty", "stars"] as const;

/** What each puzzle opens with. RF gives the usual rules: one in each row and column, and no two touching. */
const OPENINGS: Partial<Record<Ask, Partial<State>>> = {
  clues: { piece: "king", difficulty: "easy" },
  regions: { piece: "RF", difficulty: "easy" },
};

/** The name on the shelf of the piece of `ask`. Each puzzle has its own, and the other questions share one. */
export function pieceOnShelf(ask: Ask): string {
  return `${isPuzzle(ask) ? ask : "others"}.piece`;
}

/** The fields that are painted on the board. */
export const LISTS = ["holes", "friends", "enemies", "with", "forbid"] as const;
export type List = (typeof LISTS)[number];

/** Whether two states differ in nothing but the `ignored` fields. */
export function alike(first: State, second: State, ...ignored: (keyof State)[]): boolean {
  return FIELDS.every((field) => ignored.includes(field) || first[field] === second[field]);
}

/** The state with another question, which takes its own fields from the shelf. */
export function turnTo(state: State, ask: Ask): State {
  const shelf = new URLSearchParams(state.shelf);
  const turned = { ...state, ask };
  for (const field of OWN) {
    if (state[field]) shelf.set(`${state.ask}.${field}`, state[field]);
    turned[field] = shelf.get(`${ask}.${field}`) ?? "";
    shelf.delete(`${ask}.${field}`);
  }
  if (pieceOnShelf(ask) !== pieceOnShelf(state.ask)) {
    const piece = shelf.get(pieceOnShelf(ask));
    if (piece !== null) turned.piece = piece;
    else if (!turned.text) Object.assign(turned, OPENINGS[ask]);
    shelf.delete(pieceOnShelf(ask));
    shelf.set(pieceOnShelf(state.ask), state.piece);
  }
  shelf.sort();
  return { ...turned, shelf: shelf.toString() };
}

/** The changes that rub out all that the visitor has put on the puzzle. */
export function unplayed(ask: Ask): Partial<State> {
  return ask === "clues" ? { numbers: "", next: "" } : { with: "", forbid: "" };
}

/** The changes that have a new puzzle made, on a board of this `size`. */
export function unmade(ask: Ask, size: string): Partial<State> {
  return { ...unplayed(ask), text: "", board: size };
}

/** The least side of a board on which a Star Battle is made, by its number of stars. */
const STAR_SIDES: Record<string, number> = { 2: 9, 3: 13 };

/** The piece and board of a puzzle of regions with so many `stars`, where the board had this `size`. */
export function forStars(stars: string, size: string): Partial<State> & Pick<State, "board"> {
  const least = STAR_SIDES[stars];
  if (least === undefined) return { ...OPENINGS.regions, stars: "", board: size };
  const side = Math.max(least, parseInt(size) || 0);
  return { piece: "king", difficulty: "", stars, board: `${side}x${side}` };
}

/** The lists that `ask` shows and lets the visitor clear. */
export function listsOf(ask: Ask): readonly List[] {
  if (isPuzzle(ask)) return [];
  return ask === "shift" ? ["holes"] : LISTS;
}
