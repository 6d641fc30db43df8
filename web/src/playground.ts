/** The state, its answer and the searches under way. The parts of the page change it and watch it. */

import { Count, COUNTABLE } from "./count";
import {
  crashed,
  message,
  STARTING,
  unknown,
  type Edit,
  type Edited,
  type Engine,
  type Progress,
  type View,
  type Words,
} from "./engine";
import { Searcher } from "./searcher";
import { alike, ASKS, DEFAULT, turnTo, type State } from "./state";
import { Timeline, type Entry } from "./timeline";
import { Watchers } from "./watchers";
import type { Report } from "./worker";

/** How long the last picture stays up for a search, so that quick ones do not flicker. */
const HOLD_MILLISECONDS = 120;
/** The same, when only the step or the target has changed. */
const LONG_HOLD_MILLISECONDS = 600;

/** How a change enters the history. By default it is a step for Undo, and a view for Back. */
export interface Change {
  /** Changes in a row with the same run, such as those of one drag, are one step. */
  run?: unknown;
  /** Steps in a row with the same view, such as the moves of a tour by hand, are one view. */
  view?: string;
  /** It is a part of the step before it. */
  amends?: boolean;
  /** It comes from text that is still being typed. */
  typing?: boolean;
}

export class Playground {
  readonly timeline = new Timeline();
  readonly watchers = new Watchers();
  readonly count: Count;
  /** All that the visitor has entered, of which some may not fit for now. */
  kept: State = DEFAULT;
  /** The valid part of `kept`, which is shown. The library has always checked it. */
  state: State = DEFAULT;
  /** What the last change has set aside, in words. */
  aside = "";
  /** How often the state has been replaced whole, as by Undo or a link. */
  jumps = 0;
  /** Hears each change that the visitor makes on the page. */
  onChange: ((change: Change) => void) | undefined;
  view: View;
  /** Whether the view has yet to catch up with the state. */
  waiting = false;
  /** The progress of a search that takes long enough to show it. */
  search: Progress | undefined;
  /** Whether the search ended without an answer, and can be run again. */
  stopped = false;

  /** The state of the view, which differs from `state` during a preview. */
  private asked: State = DEFAULT;
  /** What is known of `asked` without a search. */
  private placeholder: View;
  /** What `state` leaves out of `kept`, in words. Unlike `aside`, it stays until that changes. */
  private leftOut = "";
  /** The timer that replaces the last picture with the placeholder, if a search is not done by then. */
  private hold: number | undefined;
  private readonly finder: Searcher;

  constructor(
    readonly engine: Engine,
    module: WebAssembly.Module,
    private dark: boolean,
  ) {
    this.finder = new Searcher(module, (report) => this.hearFinder(report));
    this.count = new Count(module, () => this.watchers.notify());
    this.placeholder = engine.ask(DEFAULT, dark, "instant");
    this.view = this.placeholder;
    this.finder.prepare();
  }

  /** The parts of the view that are known without a search. */
  get facts(): Pick<View, "piece" | "size" | "wrap" | "next"> {
    return this.placeholder;
  }

  get command(): string {
    return (this.waiting || this.stopped ? this.placeholder : this.view).command;
  }

  /** Whether the view has an answer to the state's question, if only the best so far. */
  get isAnswered(): boolean {
    const { tone, squares } = this.view.words;
    if (this.waiting || this.stopped) return this.view.twin !== null;
    return tone !== "unknown" || squares !== "";
  }

  /** The SVG of the question without its answer. */
  get unanswered(): string {
    return this.engine.unanswered(this.state, this.dark);
  }

  /** Calls `watcher` now and after every change. */
  watch(watcher: () => void): void {
    this.watchers.add(watcher);
  }

  /** Takes on the state of a link. Throws, and changes nothing, if any part of it is wrong. */
  load(link: State): void {
    const state = this.engine.check(link);
    // This throws if what the link holds for another question is wrong.
    const shelved = ASKS.filter((ask) => state.shelf.includes(ask === "moves" ? ".piece" : `${ask}.`));
    for (const ask of shelved) this.settle(turnTo(state, ask));
    this.timeline.record(state);
    this.jump({ kept: state, state, aside: "" });
  }

  /** Goes to an entry of the history, unless the library refuses it. */
  visit(entry: Entry): boolean {
    let edited: Edited;
    try {
      edited = this.settle(entry.state);
    } catch {
      return false;
    }
    this.timeline.visit(entry);
    this.jump(edited);
    return true;
  }

  travel(way: "undo" | "redo"): void {
    this.timeline[way]();
    this.jump(this.settle(this.timeline.present?.state ?? DEFAULT));
    this.onChange?.({ view: "travel" });
  }

  /** Takes back the run of `change` without a trace, if it was the last. */
  retract(change: Change): void {
    if (!this.timeline.retract(change.run)) return;
    this.commit(this.settle(this.timeline.present?.state ?? DEFAULT));
    this.onChange?.(change);
  }

  /** Changes some fields, or returns the reason why not. */
  set(changes: Partial<State>, change: Change = {}): string | undefined {
    return this.edit("settle", change, changes);
  }

  /** Makes an edit, or returns the reason why not. */
  edit(edit: Edit, change: Change = {}, changes: Partial<State> = {}): string | undefined {
    let edited: Edited;
    try {
      edited = this.engine.edit({ ...this.kept, ...changes }, this.state, edit);
    } catch (thrown) {
      return message(thrown);
    }
    // A step, a hint, a puzzle's answer and a count each belong to the question that they were asked of.
    const isNewQuestion = (...ignored: (keyof State)[]) =>
      !alike(edited.state, this.state, "step", "count", "distinct", "notation", ...ignored);
    const resets = {
      ...(isNewQuestion("hint", "answer") && { step: "", hint: false, answer: false }),
      ...(isNewQuestion("square", "seed") && { count: this.count.isOf(edited.kept) }),
    };
    const kept = { ...edited.kept, ...resets };
    const state = { ...edited.state, ...resets };
    if (alike(state, this.state) && edited.aside === this.leftOut) {
      this.preview({});
      return undefined;
    }
    if (change.amends) this.timeline.amend(kept);
    else this.timeline.record(kept, change.run);
    this.commit({ kept, state, aside: edited.aside });
    this.onChange?.(change);
    return undefined;
  }

  /** Shows the answer as it would be with `changes`, until the next change or preview. */
  preview(changes: Partial<State>): void {
    let state: State;
    try {
      state = this.engine.check({ ...this.state, ...changes });
    } catch {
      state = this.state;
    }
    if (!alike(state, this.asked)) this.ask(state);
  }

  setDark(dark: boolean): void {
    this.dark = dark;
    if (!this.waiting && !this.stopped) {
      this.ask(this.asked);
      return;
    }
    // A search goes on as it is, and one that was cancelled stays so.
    const { words, pending } = this.placeholder;
    this.placeholder = { ...this.engine.ask(this.asked, dark, "instant"), words, pending };
    if (this.view.pending || this.stopped) this.view = this.recoloured(this.view);
    this.watchers.notify();
  }

  searchAgain(): void {
    this.ask(this.state);
  }

  cancelSearch(): void {
    this.finder.drop();
    // The best that a search had found stays in view.
    this.stop(this.view.twin ? this.view.words : unknown("Cancelled", "The search had not finished."));
  }

  /** Counts the answers, or tries again with all the memory that the page has. */
  startCount(): void {
    if (!this.state.count) {
      this.set({ count: true }, { amends: true });
      return;
    }
    this.count.start(this.kept, this.state, false);
    this.watchers.notify();
  }

  cancelCount(): void {
    this.count.end(this.state.ask, "Cancelled", "The count had not finished.");
    this.set({ count: false }, { amends: true });
    this.watchers.notify();
  }

  /** `kept` with its valid part. Throws if the library refuses it. */
  private settle(kept: State): Edited {
    return this.engine.edit(kept, kept, "settle");
  }

  private jump(edited: Edited): void {
    this.jumps++;
    this.commit(edited);
  }

  /** `view`, whose search has not finished, in the present theme. */
  private recoloured(view: View): View {
    const { dark } = this;
    if (view.dark === dark) return view;
    return view.twin ? { ...view, dark, svg: view.twin, twin: view.svg } : { ...this.placeholder, words: view.words };
  }

  /** Takes on an edited state, starts or stops its count, and asks its question. */
  private commit({ kept, state, aside }: Edited): void {
    const count = state.count && COUNTABLE.includes(state.ask);
    this.kept = kept;
    this.state = { ...state, count };
    this.aside = aside === this.leftOut ? "" : aside;
    this.leftOut = aside;
    this.count.follow(kept, this.state);
    this.ask(this.state);
  }

  /** Shows the answer for `state` if it is instant, and else starts a search for it. */
  private ask(state: State): void {
    const before = this.asked;
    const view = this.engine.ask(state, this.dark, "instant");
    this.asked = state;
    this.placeholder = view;
    if (!view.pending) {
      this.finder.drop();
      this.show(view);
      return;
    }
    // Only the count has come or gone, so the search for the picture goes on as it is.
    if (!alike(state, before) && alike(state, before, "count", "distinct") && (this.waiting || this.stopped)) {
      this.watchers.notify();
      return;
    }
    const isSameSearch = !this.view.pending && alike(state, before, "step", "count", "distinct");
    this.finder.run({ ask: state, dark: this.dark }, isSameSearch);
    this.waiting = true;
    this.stopped = false;
    clearTimeout(this.hold);
    const hold = alike(state, before, "step", "count", "distinct", "to") ? LONG_HOLD_MILLISECONDS : HOLD_MILLISECONDS;
    this.hold = window.setTimeout(() => this.show(this.placeholder), this.view.pending ? 0 : hold);
    // Before the page is connected, there is no last picture to keep up.
    if (this.watchers.isEmpty) this.show(view);
    else this.watchers.notify();
  }

  private show(view: View): void {
    clearTimeout(this.hold);
    this.view = view;
    this.waiting = view.pending;
    this.search = view.pending ? (this.search ?? STARTING) : undefined;
    this.stopped = false;
    this.watchers.notify();
  }

  /** Ends the wait for a search that has no answer, and shows `words` in its place. */
  private stop(words: Words): void {
    clearTimeout(this.hold);
    this.view = { ...(this.view.pending ? this.view : this.placeholder), words };
    this.waiting = false;
    this.search = undefined;
    this.stopped = true;
    this.watchers.notify();
  }

  /** Takes on what a search has settled, as a part of the step that asked for it. */
  private adopt(changes: Partial<State>): void {
    const edited = this.settle({ ...this.kept, ...changes });
    this.timeline.amend(edited.kept);
    this.commit(edited);
    this.onChange?.({ amends: true });
  }

  private hearView(view: View): void {
    const [field, value] = view.settled ?? [];
    if (field && this.state[field] !== value) this.adopt({ [field]: value });
    else if (view.pending) this.show(this.recoloured(view));
    // The worker remembers its answer, so another theme takes no other search.
    else if (view.dark !== this.dark) this.ask(this.asked);
    else this.show(view);
  }

  private hearFinder(report: Report): void {
    if ("view" in report) this.hearView(report.view);
    if ("crash" in report) this.stop(crashed(report.crash));
    if ("progress" in report && this.search) {
      this.search = report.progress;
      this.watchers.notify();
    }
  }
}
