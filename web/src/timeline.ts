/** The one history: each state that the visitor has made, in order, and which of them is shown. */

import { alike, type State } from "./state";

const MOST_ENTRIES = 2000;

export interface Entry {
  /** How the browser's own history names it. */
  id: number;
  state: State;
}

export class Timeline {
  /** The entries up to the present one, which is the last. */
  private past: Entry[] = [];
  /** The entries that Redo brings back, with the next one last. */
  private future: Entry[] = [];
  /** The run of changes that made the present entry, and the `future` that it discarded, which `retract` restores. */
  private run: { name: unknown; future: Entry[] } | undefined;

  get present(): Entry | undefined {
    return this.past.at(-1);
  }

  get canUndo(): boolean {
    return this.past.length > 1;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Adds a state. Those that follow one another in the same `run`, such as a drag, make one entry. */
  record(state: State, run?: unknown): void {
    if (run !== undefined && run === this.run?.name) {
      // A run that comes back to where it began is no step.
      const start = this.past.at(-2);
      if (start && alike(start.state, state)) this.retract(run);
      else this.amend(state);
      return;
    }
    this.run = { name: run, future: this.future };
    this.past = [...this.past.slice(1 - MOST_ENTRIES), { id: Math.random(), state }];
    this.future = [];
  }

  /** Changes the present without a step of its own. */
  amend(state: State): void {
    if (this.present) this.present.state = state;
  }

  /** Takes back `run` if it made the present entry, and says whether it did. */
  retract(run: unknown): boolean {
    if (!this.run || run !== this.run.name) return false;
    this.past.pop();
    this.future = this.run.future;
    this.run = undefined;
    return true;
  }

  undo(): void {
    if (this.canUndo) this.future.push(...this.past.splice(-1));
    this.run = undefined;
  }

  redo(): void {
    this.past.push(...this.future.splice(-1));
    this.run = undefined;
  }

  /** Goes to an entry. One that has been dropped since comes back as the newest. */
  visit(entry: Entry): void {
    const all = [...this.past, ...this.future.toReversed()];
    const index = all.findIndex(({ id }) => id === entry.id);
    this.past = [...(index < 0 ? this.past : all.slice(0, index)), entry];
    this.future = index < 0 ? [] : all.slice(index + 1).reverse();
    this.run = undefined;
  }

  /** The past and the future, up to `most` entries of each. */
  save(most: number): [Entry[], Entry[]] {
    return [this.past.slice(-most), this.future.slice(-most)];
  }

  restore(entries: [Entry[], Entry[]]): void {
    [this.past, this.future] = entries;
    this.run = undefined;
  }
}
