/** The buttons of a tour by hand and of the puzzles. */

import type { Playground } from "../playground";
import { alike, isPuzzle, unmade, unplayed, type State } from "../state";
import { bringIntoView, element, enable, onClick, typed, write } from "./dom";

export function connectPlay(playground: Playground): void {
  const hint = element("hint");
  const reveal = element("reveal");
  const restart = element("restart");
  const difficulty = typed("difficulty", HTMLSelectElement);
  const fresh = () => (playground.state.ask === "hand" ? { route: "" } : unplayed(playground.state.ask));
  const seed = () => String(BigInt.asUintN(64, BigInt(playground.state.seed) + 1n));
  const makePuzzle = (changes: Partial<State>) =>
    playground.set({ ...unmade(playground.state.ask, playground.facts.size), seed: seed(), ...changes });

  // Help is no step of its own, so that Undo after it takes back a move.
  onClick(hint, () => playground.set({ hint: true, answer: false }, { amends: true }));
  onClick(reveal, () => playground.set({ hint: false, answer: !playground.state.answer }, { amends: true }));
  onClick(restart, () => playground.set(fresh()));
  onClick(element("another"), () => playground.set({ seed: seed() }));
  onClick(element("new"), () =>
    makePuzzle({ difficulty: playground.state.stars ? "" : playground.state.difficulty || "easy" }),
  );
  difficulty.addEventListener("change", () => makePuzzle({ difficulty: difficulty.value }));
  playground.watch(() => {
    const { state, kept, view } = playground;
    enable(hint, !isPuzzle(state.ask) || state.text !== "");
    enable(reveal, state.text !== "");
    write(reveal, state.answer ? "Hide the answer" : "Show the answer");
    enable(restart, !alike(kept, { ...kept, ...fresh() }));
    enable(element("another"), view.moves !== null);
    difficulty.value = state.difficulty;
    // A Star Battle has no grades.
    difficulty.disabled = state.stars !== "";
  });

  let shown = playground.view;
  playground.watch(() => {
    const { state, view } = playground;
    if (state.hint && view !== shown && !view.pending) bringIntoView(element("answer"));
    shown = view;
  });
}
