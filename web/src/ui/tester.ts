/** The card in which a visitor tests a function of their own. Its code stays out of the state, and so of any link. */

import { message } from "../engine";
import type { Playground } from "../playground";
import type { State } from "../state";
import type { Exercise } from "../tester/judge";
import type { Tested } from "../tester/session";
import { forPage } from "../wording";
import { bringIntoView, element, onClick, typed, write } from "./dom";
import { stored } from "./storage";

/** What each tab's box shows while it is empty, and how its function takes a square unless told otherwise. */
const OPENINGS: Partial<Record<State["ask"], { example: string; like: string }>> = {
  moves: { example: "function knightMoves(square) {\n  // c2 gives 6\n}", like: "c2" },
  shift: { example: "function shift(square, rows, columns) {\n  // 2b, 3, 2 gives 5d\n}", like: "2b" },
};

const HEADLINES: Record<string, string> = { ok: "Your function passes", "not-run": "It could not be tested" };

/** The judge's `text`, without the lines that only advise a flag of the command. */
function withoutFlags(text: string): string {
  const lines = text.split("\n").map((line) => (/ --[a-z]{4}/.test(line) ? forPage(line) : line));
  return lines.filter((line) => !/ --(amounts|function|like|matrix|none|timeout|zero-based)\b/.test(line)).join("\n");
}

export class Tester {
  private readonly code = typed("code", HTMLTextAreaElement);
  private readonly returns = typed("returns", HTMLSelectElement);
  private readonly takes = typed("takes", HTMLSelectElement);
  private readonly chosen = typed("tested", HTMLSelectElement);
  private readonly negative = typed("negative", HTMLInputElement);
  private readonly picture = typed("verdict-picture", HTMLImageElement);
  private readonly button = element("test");
  /** Ends the test that is under way, if there is one. */
  private running: AbortController | undefined;
  /** The addresses of the failing case's picture, light and dark. */
  private pictures: string[] = [];
  /** The tab whose code is in the box. */
  private ask: State["ask"] | undefined;
  /** The code of each tab, for where the browser stores nothing. */
  private readonly drafts = new Map<string, string>();
  /** The exercise that the verdict is of, as JSON. */
  private judged = "";

  constructor(private readonly playground: Playground) {}

  connect(): void {
    onClick(this.button, () => (this.running ? this.clear() : this.start()));
    this.code.addEventListener("input", () => {
      this.drafts.set(this.storageKey, this.code.value);
      stored(() => sessionStorage.setItem(this.storageKey, this.code.value));
      this.clear();
    });
    element("tester").addEventListener("change", () => this.follow());
    this.playground.watch(() => this.follow());
  }

  private get storageKey(): string {
    return `wazir-code-${this.ask ?? ""}`;
  }

  private get exercise(): Exercise {
    const { ask, piece, board, hex, wrap, shift_wrap, holes, friends, enemies } = this.playground.state;
    const isShift = ask === "shift";
    const [like = "", ...options] = this.takes.value.split(" ");
    return {
      question: isShift ? "shift" : (this.returns.value as Exercise["question"]),
      piece,
      board,
      hex,
      wrap: (isShift && shift_wrap) || wrap || null,
      holes,
      friends: isShift ? "" : friends,
      enemies: isShift ? "" : enemies,
      like,
      zero_based: options.includes("zero-based"),
      matrix: options.includes("matrix"),
      has_negative_amounts: this.negative.checked,
      function: this.chosen.value || null,
    };
  }

  /** Shows the code of the present tab, and takes away a verdict that is about another exercise. */
  private follow(): void {
    const { ask } = this.playground.state;
    const opening = OPENINGS[ask];
    if (!opening) return;
    if (ask !== this.ask) {
      this.ask = ask;
      this.code.placeholder = opening.example;
      this.code.value = this.drafts.get(this.storageKey) ?? stored(() => sessionStorage.getItem(this.storageKey)) ?? "";
      this.takes.value = opening.like;
      this.offer([]);
    }
    if (this.judged && this.judged !== JSON.stringify(this.exercise)) this.clear();
    this.showPicture();
  }

  private async start(): Promise<void> {
    this.clear();
    const running = new AbortController();
    this.running = running;
    this.judged = JSON.stringify(this.exercise);
    write(this.button, "Cancel");
    write(element("verdict"), "Testing…");
    let tested: Tested;
    try {
      // Only a visitor who tests a function fetches the code for it.
      const { test } = await import("../tester/session");
      tested = await test(this.code.value, this.exercise, running.signal);
    } catch (thrown) {
      tested = { verdict: "not-run", text: message(thrown), pictures: null, names: [] };
    }
    if (running.signal.aborted) return;
    this.clear();
    this.offer(tested.names);
    this.judged = JSON.stringify(this.exercise);
    this.show(tested);
  }

  /** Ends any test, and takes away its verdict. */
  private clear(): void {
    this.running?.abort();
    this.running = undefined;
    this.judged = "";
    for (const address of this.pictures.splice(0)) URL.revokeObjectURL(address);
    write(this.button, "Test");
    write(element("verdict"), "");
    write(element("verdict-text"), "");
    this.showPicture();
  }

  private show({ verdict, text, pictures }: Tested): void {
    const addressOf = (svg: string) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    this.pictures = pictures?.map(addressOf) ?? [];
    write(element("verdict"), HEADLINES[verdict] ?? "Your function fails this case");
    write(element("verdict-text"), withoutFlags(text));
    this.showPicture();
    bringIntoView(element("verdict-text"));
  }

  private showPicture(): void {
    const address = this.pictures[Number(this.playground.view.dark)];
    this.picture.hidden = !address;
    if (address && this.picture.src !== address) this.picture.src = address;
  }

  /** Lets the visitor choose among the functions with these `names`, if there are several. */
  private offer(names: string[]): void {
    const before = this.chosen.value;
    this.chosen.replaceChildren(new Option("the one that fits", ""), ...names.map((name) => new Option(name)));
    this.chosen.value = names.includes(before) ? before : "";
    element("tested-field").hidden = names.length < 2;
  }
}
