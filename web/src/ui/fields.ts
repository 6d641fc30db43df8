/** The fields. One that is refused shows why, and keeps its text while the board stays as it was. */

import type { Change, Playground } from "../playground";
import { alike, forStars, isPuzzle, listsOf, unmade, unplayed, type State } from "../state";
import { all, element, onClick, reveal, typed, write } from "./dom";

interface Field {
  id: string;
  /** `input` follows every key. `change` waits for Enter. */
  event: "input" | "change";
  value: () => string;
  /** Returns the reason if the text is refused. */
  apply: (text: string, change: Change) => string | undefined;
}

function connectField(playground: Playground, { id, event, value, apply }: Field): void {
  const input = element(id) as HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
  const isMenu = input instanceof HTMLSelectElement;
  let refusal: string | undefined;
  const showRefusal = () => {
    write(element(`${id}-error`), refusal ?? "");
    input.setAttribute("aria-invalid", String(refusal !== undefined));
  };
  const refuse = (reason: string | undefined) => {
    refusal = reason;
    input.dataset.draft = String(reason !== undefined && !isMenu);
    playground.watchers.whenFree(showRefusal);
  };
  /** All that is typed at one go is one step of the history. */
  let run = {};
  /** The last text that was taken. */
  let taken = "";
  let applying = false;
  const attempt = (change: Change) => {
    applying = true;
    const reason = apply(input.value, change);
    if (reason === undefined) taken = input.value.trim();
    // A first letter may mean something alone, as K does in Knigth. More than that is the visitor's work, and stays.
    else if (change.typing && taken.length === 1) playground.retract(change);
    applying = false;
    refuse(reason);
    if (isMenu || (event === "change" && reason === undefined)) input.value = value();
  };
  input.addEventListener("input", () => (input.dataset.draft = "true"));
  input.addEventListener(event, () => {
    // A press elsewhere has the value taken before the browser reports its change.
    if (isMenu || input.dataset.draft === "true") attempt({ run, typing: event === "input" });
  });
  for (const end of ["change", "blur"]) input.addEventListener(end, () => (run = {}));

  // The text is replaced only when its value is changed from elsewhere, never under the visitor's fingers.
  let shown: { value: string; state: State; jumps: number } | undefined;
  playground.watch(() => {
    const before = shown;
    const { state, jumps } = playground;
    shown = { value: value(), state, jumps };
    if (applying) return;
    const isNew = shown.value !== before?.value || jumps !== before.jumps || state.ask !== before.state.ask;
    if (isNew || (isMenu && state !== before.state)) {
      input.value = shown.value;
      refuse(undefined);
    } else if (refusal !== undefined && state !== before.state) {
      // The cause may have gone.
      queueMicrotask(() => {
        if (refusal !== undefined) attempt({ amends: true });
      });
    }
  });
}

/** The cells of a drawn board, whatever spaces and empty lines lie around them. */
function cellsOf(text: string): string {
  return text
    .trim()
    .replace(/\s*\n\s*/g, "\n")
    .replace(/ +/g, " ");
}

/** Whether a pasted puzzle is still waiting for its piece or its stars: it has no answer, and is not begun. */
function awaitsRules({ state, view }: Playground): boolean {
  return state.text !== "" && view.words.tone === "none" && alike(state, { ...state, ...unplayed(state.ask) });
}

/** The changes that choose `piece`. A puzzle was made for its piece, so another piece takes another puzzle. */
function withPiece(playground: Playground, piece: string): Partial<State> {
  const { state, facts } = playground;
  const isOutdated = isPuzzle(state.ask) && !awaitsRules(playground) && piece.trim() !== state.piece;
  return { piece, ...(isOutdated && unmade(state.ask, facts.size)) };
}

/** The board that each choice of the menu of shapes begins with. */
const SHAPES: Record<string, Partial<State>> = {
  squares: { board: "8x8", hex: false },
  hexagon: { board: "hexagon:6", wrap: "" },
  triangle: { board: "triangle:8", wrap: "" },
  rhombus: { board: "8x8", hex: true, wrap: "" },
};

function shapeOf({ board, hex }: State): string {
  return /^(\w+):/.exec(board)?.[1] ?? (hex ? "rhombus" : "squares");
}

export function connectFields(playground: Playground): void {
  for (const input of all<HTMLInputElement>(".field input, .field textarea")) {
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.setAttribute("autocorrect", "off");
  }
  const plain = (id: string, name: "rows" | "columns" | "pieces" | "text", event: Field["event"]): Field => ({
    id,
    event,
    value: () => playground.state[name],
    apply: (text, change) => playground.set({ [name]: text }, change),
  });
  const puzzle = (text: string) => {
    const { state } = playground;
    return { text, ...(cellsOf(text) !== cellsOf(state.text) && unplayed(state.ask)) };
  };
  const fields: Field[] = [
    plain("rows", "rows", "input"),
    plain("columns", "columns", "input"),
    plain("pieces", "pieces", "change"),
    plain("pasted", "text", "input"),
    {
      ...plain("puzzle", "text", "input"),
      apply: (text, change) =>
        text.trim() ? playground.set(puzzle(text), change) : "paste a puzzle here, or press New puzzle",
    },
    {
      id: "next",
      event: "change",
      value: () => String(playground.facts.next ?? ""),
      apply: (next, change) => playground.set({ next }, change),
    },
    {
      id: "size",
      event: "change",
      value: () => playground.facts.size,
      // A puzzle has its size, so another size is another puzzle.
      apply: (board, change) => {
        const { ask } = playground.state;
        return playground.set(isPuzzle(ask) ? unmade(ask, board) : { board }, change);
      },
    },
    {
      id: "piece",
      event: "input",
      value: () => playground.facts.piece.notation,
      apply: (piece, change) => playground.set(withPiece(playground, piece), change),
    },
    {
      id: "named",
      event: "change",
      value: () => playground.facts.piece.name ?? "",
      apply: (piece, change) => playground.set(withPiece(playground, piece), change),
    },
    {
      id: "stars",
      event: "change",
      value: () => playground.state.stars || "1",
      apply: (stars, change) => {
        const { board, ...rules } = forStars(stars, playground.facts.size);
        return playground.set({ ...rules, ...(!awaitsRules(playground) && unmade("regions", board)) }, change);
      },
    },
    {
      id: "shape",
      event: "change",
      value: () => shapeOf(playground.state),
      apply: (shape, change) => playground.set(SHAPES[shape] ?? {}, change),
    },
    {
      id: "wrap",
      event: "change",
      value: () => playground.facts.wrap,
      apply: (wrap, change) => playground.edit({ wrap }, change),
    },
    {
      id: "square",
      event: "change",
      value: () => playground.state.square,
      apply: (put, change) => playground.edit({ put }, change),
    },
    {
      id: "to",
      event: "change",
      value: () => playground.state.to,
      apply: (aim, change) => playground.edit({ aim }, change),
    },
  ];
  const named = typed("named", HTMLSelectElement);
  for (const { name } of playground.engine.pieces()) if (name) named.add(new Option(name));
  for (const field of fields) connectField(playground, field);

  const flags = all<HTMLInputElement>("[data-flag]").map((box) => [box, box.dataset.flag as keyof State] as const);
  for (const [box, flag] of flags) {
    box.addEventListener("change", () => playground.set({ [flag]: box.checked }));
    // A box is set only when its flag changes, or the thaw at the start of a click would take that click back.
    let shown: boolean | undefined;
    playground.watch(() => {
      if (playground.state[flag] === shown) return;
      shown = playground.state[flag] === true;
      box.checked = shown;
    });
  }

  const clear = element("clear");
  onClick(clear, () => playground.set(Object.fromEntries(listsOf(playground.state.ask).map((list) => [list, ""]))));
  playground.watch(() => {
    const { state, facts } = playground;
    write(element("description"), facts.piece.description);
    reveal(
      clear,
      listsOf(state.ask).some((list) => state[list]),
      element("board"),
    );
  });
}
