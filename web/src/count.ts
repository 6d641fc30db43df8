/** The one count: what it is of, how far it has come, and its total. It goes on while another tab is in view. */

import { crashed, STARTING, unknown, type Progress, type Total } from "./engine";
import { Searcher } from "./searcher";
import { turnTo, type Ask, type State } from "./state";
import type { Report } from "./worker";

export const COUNTABLE: readonly Ask[] = ["tour", "place", "cover"];

/** The fields that a count depends on. */
const COUNTED: (keyof State)[] = [
  "ask",
  "piece",
  "board",
  "hex",
  "wrap",
  "holes",
  "friends",
  "enemies",
  "closed",
  "pieces",
  "with",
  "forbid",
  "peaceful",
  "distinct",
];

export class Count {
  /** How far it has come, while it runs. */
  progress: Progress | undefined;
  /** All that the visitor had entered when it began. */
  private question: State | undefined;
  /** Its total, or why it has none. */
  private outcome: Total | undefined;
  /** The question under which `outcome` is shown. */
  private shownUnder: Ask | undefined;
  private readonly counter: Searcher;

  constructor(module: WebAssembly.Module, onReport: () => void) {
    this.counter = new Searcher(module, (report) => {
      this.hear(report);
      onReport();
    });
  }

  /** The question that is counted, if one is. */
  get ask(): Ask | undefined {
    return this.question?.ask;
  }

  totalUnder(ask: Ask): Total | undefined {
    return ask === this.shownUnder ? this.outcome : undefined;
  }

  isOf(kept: State): boolean {
    return COUNTED.every((field) => kept[field] === this.question?.[field]);
  }

  /** Counts `state`, which is the valid part of `kept`. A `trial` has little memory. */
  start(kept: State, state: State, trial: boolean): void {
    this.question = kept;
    this.outcome = undefined;
    this.shownUnder = kept.ask;
    this.progress = STARTING;
    this.counter.run({ count: state, trial });
  }

  /** Starts, keeps or ends the count, as a new state requires. */
  follow(kept: State, state: State): void {
    const { ask } = this;
    if (state.count) {
      if (!this.isOf(kept)) this.start(kept, state, true);
    } else if (ask === undefined) {
      if (state.ask !== this.shownUnder) this.outcome = undefined;
    } else if (ask === state.ask || !this.isOf(turnTo(kept, ask))) {
      this.end(state.ask, "Count stopped", "Its question changed before it had finished.");
    }
  }

  /** Forgets the count. If it was running, that is said under `ask`. */
  end(ask: Ask, headline: string, detail: string): void {
    this.outcome = this.progress && { words: unknown(headline, detail), large: false };
    this.shownUnder = ask;
    this.question = undefined;
    this.progress = undefined;
    this.counter.drop();
  }

  private hear(report: Report): void {
    this.progress = "progress" in report ? report.progress : undefined;
    if ("total" in report) this.outcome = report.total;
    if ("crash" in report) this.outcome = { words: crashed(report.crash), large: false };
  }
}
