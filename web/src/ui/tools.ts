/** What a click on the board does. */

import type { Playground } from "../playground";
import { LISTS, type Ask, type List } from "../state";
import { all, element } from "./dom";

export type Tool = "put" | "aim" | "step" | "number" | List;

const HELP: Record<Tool, string> = {
  put: "Click a square, or drag the piece.",
  aim: "Point at a square for a shortest route. Click to keep it.",
  step: "Click the next square, or the piece to take a move back.",
  number: "Click a blank to write, your number to rub it out, or a clue to go on from it.",
  with: "Click squares that must hold a piece.",
  forbid: "Click or drag over squares that may not hold a piece.",
  holes: "Click or drag to remove squares, and again to restore them.",
  friends: "Click or drag to add friends, which block the way.",
  enemies: "Click or drag to add enemies, which can be captured.",
};

const HELP_WITH_REGIONS: Partial<Record<Tool, string>> = {
  with: "Click a square to put a piece there, and again to take it off.",
  forbid: "Click or drag over squares that you have ruled out.",
};

/** The tool that each question starts with, where that is not `put`. */
const FIRST: Partial<Record<Ask, Tool>> = {
  distance: "aim",
  hand: "step",
  clues: "number",
  place: "with",
  regions: "with",
  cover: "with",
  "check-tour": "holes",
  "check-place": "holes",
  "check-cover": "holes",
};

export function isList(tool: Tool): tool is List {
  return LISTS.some((list) => list === tool);
}

/** Calls `onChoice` with the tool now, and whenever it changes. One that a question starts with is not `picked`. */
export function connectTools(playground: Playground, onChoice: (tool: Tool, picked: boolean) => void): void {
  const radios = all<HTMLInputElement>("[name=tool]");
  const choose = (tool: Tool, picked: boolean) => {
    for (const radio of radios) radio.checked = radio.value === tool && !radio.parentElement?.hidden;
    element("help").textContent = (playground.state.ask === "regions" ? HELP_WITH_REGIONS : HELP)[tool] ?? "";
    onChoice(tool, picked);
  };
  // A click also picks the tool that is checked already, and the arrow keys send one too.
  for (const radio of radios) radio.addEventListener("click", () => choose(radio.value as Tool, true));

  let shown: Ask | undefined;
  playground.watch(() => {
    if (playground.state.ask === shown) return;
    shown = playground.state.ask;
    choose(FIRST[shown] ?? "put", false);
  });
}
