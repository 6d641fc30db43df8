/** The picture, and what the pointer and the keyboard do on it. */

import type { Edit, Grid, Inspection } from "../engine";
import type { Playground } from "../playground";
import type { List, State } from "../state";
import { element, write } from "./dom";
import { cellAt, cellOf, cover, placeAt, squareOf, squaresBetween, windowOf, type Cell } from "./grid";
import { Room } from "./room";
import { connectTools, isList, type Tool } from "./tools";

/** How many cells each key moves the cursor. */
const KEYS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};

/** Paints the squares that it crosses, or rubs them out. It passes over those that hold something else. */
interface Stroke {
  list: List;
  on: boolean;
  /** Its first square, if that holds something else. It is replaced only if the pointer lifts without leaving it. */
  replaces?: string;
}

/** What a pointer that is held down does. A finger taps when it lifts, since until then it may yet scroll. */
type Gesture = "drag" | "tap" | Stroke;

const OFF_BOARD = "off the board";

export class Board {
  private readonly frame = element("board");
  private tool: Tool = "put";
  private gesture: Gesture | undefined;
  /** The square under the pointer or the keyboard, as `column,row`. */
  private cursor: string | undefined;
  /** Where a stroke has got to, which may be past an edge. */
  private brush: Cell = [0, 0];
  /** Names the present gesture, which is one step of the history. */
  private run = {};
  /** The part of the board that was in view when the gesture began, from `windowOf`. */
  private window = "";
  /** The SVG that is on screen. */
  private drawn = "";
  /** The layout of that SVG. While the page is frozen, it is behind the playground's view. */
  private grid: Grid;
  private readonly room = new Room(this.frame);
  /** The state in which an edit was last tried. Its refusal is shown until that changes. */
  private refusedIn: State | undefined;
  /** The state that was last drawn. */
  private state: State | undefined;

  constructor(private readonly playground: Playground) {
    this.grid = playground.view.grid;
  }

  connect(): void {
    const { frame } = this;
    frame.addEventListener("pointerdown", (event) => this.press(event));
    frame.addEventListener("pointermove", (event) => this.move(event));
    frame.addEventListener("pointerup", (event) => this.release(event));
    frame.addEventListener("lostpointercapture", () => this.begin(undefined));
    frame.addEventListener("pointerleave", () => this.point(undefined));
    frame.addEventListener("keydown", (event) => this.key(event));
    frame.addEventListener("blur", () => this.point(undefined));
    frame.addEventListener("focus", () => {
      if (frame.matches(":focus-visible")) this.visit(squareOf(this.grid, this.cursorCell()));
    });
    connectTools(this.playground, (tool, picked) => {
      this.tool = tool;
      // A swipe scrolls the page, unless the visitor has picked a tool that paints.
      frame.classList.toggle("painting", picked && isList(tool) && tool !== "with");
      this.refuse(undefined);
      write(element("aside"), "");
      this.drawOverlays();
    });
    this.playground.watch(() => this.draw());
  }

  private get canDrag(): boolean {
    return this.tool === "put" || this.tool === "aim";
  }

  private draw(): void {
    const { view, state } = this.playground;
    if (state !== this.state) write(element("aside"), this.playground.aside);
    if (state !== this.refusedIn) this.refuse(undefined);
    this.state = state;
    this.grid = view.grid;
    if (view.svg !== this.drawn) {
      this.drawn = view.svg;
      // The library's own markup, in which any text is escaped.
      element("picture").innerHTML = view.svg;
      this.room.fit(state.ask, view);
    }
    this.drawOverlays();
  }

  private drawOverlays(): void {
    const { grid } = this;
    cover(element("grip"), grid, this.canDrag ? cellOf(grid, grid.piece.join()) : undefined);
    cover(element("cursor"), grid, this.cursor === undefined ? undefined : cellOf(grid, this.cursor));
  }

  /** Shows why an edit was refused, or with `undefined` clears the message. */
  private refuse(reason: string | undefined): void {
    this.refusedIn = this.playground.state;
    write(element("board-error"), reason ?? "");
  }

  /** Where the picture is on the screen. */
  private get bounds(): DOMRect {
    return element("sheet").getBoundingClientRect();
  }

  private squareAt(event: PointerEvent): string | undefined {
    const cell = cellAt(this.grid, this.bounds, event);
    return cell && squareOf(this.grid, cell);
  }

  private cursorCell(): Cell {
    return cellOf(this.grid, this.cursor ?? "") ?? cellOf(this.grid, this.grid.piece.join()) ?? [0, 0];
  }

  /** The square's name and content. A picture that is about to be replaced may show squares that are gone. */
  private inspect(square: string): Inspection {
    try {
      return this.playground.engine.inspect(this.playground.state, square);
    } catch {
      return { name: square, content: OFF_BOARD, list: null };
    }
  }

  private begin(gesture: Gesture | undefined): void {
    this.gesture = gesture;
    this.frame.classList.toggle("dragging", gesture === "drag");
  }

  /** Moves the cursor, and with it the route that is shown. */
  private point(square: string | undefined): void {
    this.cursor = square;
    if (this.playground.state.ask === "distance") {
      // A window on a large board would shift to each route, and so from under the pointer.
      const aims = this.tool === "aim" && this.grid.whole && this.gesture !== "drag";
      const isTarget = aims && square !== undefined && square !== this.grid.piece.join();
      this.playground.preview(isTarget ? { to: square } : {});
    }
    this.drawOverlays();
  }

  /** Uses the tool on a square, and returns what a stroke from there would do. */
  private click(square: string): Gesture | undefined {
    const { tool } = this;
    // An error quotes the square as it is given, so give its name rather than `column,row`.
    const { name, list, content } = this.inspect(square);
    if (content === OFF_BOARD) {
      this.refuse("that square is no longer on the board");
      return undefined;
    }
    if (isList(tool)) {
      const on = list !== tool;
      this.refuse(this.edit({ paint: { list: tool, squares: name, on, replaces: true } }));
      return { list: tool, on };
    }
    const edits = { put: { put: name }, aim: { aim: name }, step: { step: name }, number: { number: name } };
    this.refuse(this.edit(edits[tool]));
    // A window on a large board has now moved to the piece, and so from under the pointer.
    return tool === "put" && this.grid.whole ? "drag" : undefined;
  }

  private edit(edit: Edit): string | undefined {
    return this.playground.edit(edit, { run: this.run, view: this.tool });
  }

  private paint({ list, on }: Stroke, squares: string): void {
    this.edit({ paint: { list, on, squares, replaces: false } });
  }

  private press(event: PointerEvent): void {
    const square = this.squareAt(event);
    if (event.button !== 0 || !event.isPrimary || square === undefined) return;
    this.frame.setPointerCapture(event.pointerId);
    this.run = {};
    this.window = windowOf(this.grid);
    this.cursor = square;
    this.brush = placeAt(this.grid, this.bounds, event);
    const { tool } = this;
    const { list } = this.inspect(square);
    if (this.canDrag && square === this.grid.piece.join()) this.begin("drag");
    else if (event.pointerType === "touch" && !this.frame.classList.contains("painting")) this.begin("tap");
    else if (isList(tool) && list !== null && list !== tool) this.begin({ list: tool, on: true, replaces: square });
    else this.begin(this.click(square));
  }

  private move(event: PointerEvent): void {
    const { gesture, grid } = this;
    if (!event.isPrimary || gesture === "tap") return;
    const square = this.squareAt(event);
    // Squares that a stroke or a drag cannot take are skipped without a message.
    if (typeof gesture === "object" && grid.whole) {
      const from = this.brush;
      this.brush = placeAt(grid, this.bounds, event);
      const squares = squaresBetween(grid, from, this.brush).join(" ");
      if (squares) this.paint(gesture, squares);
    }
    if (square === this.cursor) return;
    if (typeof gesture === "object") gesture.replaces = undefined;
    if (square !== undefined && grid.whole && gesture === "drag") this.edit({ put: this.inspect(square).name });
    if (square !== undefined && !grid.whole && typeof gesture === "object") this.stroke(gesture, square);
    this.point(square);
  }

  /** Paints on a board that is only partly in view, unless the view has moved since the gesture began. */
  private stroke(gesture: Stroke, square: string): void {
    if (this.window === windowOf(this.grid)) this.paint(gesture, square);
  }

  private release(event: PointerEvent): void {
    const { gesture, cursor } = this;
    if (!event.isPrimary || cursor === undefined) return;
    if (gesture === "tap" || (typeof gesture === "object" && gesture.replaces === cursor)) this.click(cursor);
    // A window follows the piece, so there it moves only when it is dropped.
    if (gesture === "drag" && !this.grid.whole) this.refuse(this.edit({ put: this.inspect(cursor).name }));
  }

  /** Puts the keyboard's cursor on a square, and says what is there. */
  private visit(square: string): void {
    this.point(square);
    const { name, content } = this.inspect(square);
    write(element("spoken"), content ? `${name}, ${content}` : name);
  }

  private key(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = KEYS[event.key];
    const clicks = event.key === "Enter" || event.key === " ";
    if (!step && !clicks) return;
    event.preventDefault();
    const [x, y] = this.cursorCell();
    const square = squareOf(this.grid, step ? [x + step[0], y + step[1]] : [x, y]);
    this.run = {};
    if (clicks) this.click(square);
    this.visit(square);
  }
}
