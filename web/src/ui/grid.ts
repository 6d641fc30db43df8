/** From the screen to the picture's squares and back, by the layout that the library reports. */

import type { Grid, Line } from "../engine";

/** A square of the picture, as indices into its columns and rows. */
export type Cell = readonly [number, number];

type Point = Pick<PointerEvent, "clientX" | "clientY">;

function inPicture(grid: Grid, frame: DOMRect, point: Point): [number, number] {
  const scale = grid.width / frame.width;
  return [(point.clientX - frame.left) * scale, (point.clientY - frame.top) * scale];
}

/** The rectangle that the squares take in the picture. */
export function extentOf({ columns, rows, side }: Grid): Record<"left" | "top" | "width" | "height", number> {
  const start = (lines: Line[]) => (lines[0]?.centre ?? 0) - side / 2;
  const length = (lines: Line[]) => (lines.at(-1)?.centre ?? 0) + side / 2 - start(lines);
  return { left: start(columns), top: start(rows), width: length(columns), height: length(rows) };
}

export function cellAt(grid: Grid, frame: DOMRect, point: Point): Cell | undefined {
  const [x, y] = inPicture(grid, frame, point);
  const index = (lines: Line[], at: number) => lines.findIndex((line) => Math.abs(line.centre - at) <= grid.side / 2);
  return cell(index(grid.columns, x), index(grid.rows, y));
}

/** The cell of a square that is written as `column,row`, if it is in view. */
export function cellOf(grid: Grid, square: string): Cell | undefined {
  const [column, row] = square.split(",");
  const index = (lines: Line[], number?: string) => lines.findIndex((line) => line.number === number);
  return cell(index(grid.columns, column), index(grid.rows, row));
}

function cell(x: number, y: number): Cell | undefined {
  return x < 0 || y < 0 ? undefined : [x, y];
}

/** The square of a cell, as `column,row`. A cell past the picture's edge is taken to be on it. */
export function squareOf(grid: Grid, [x, y]: Cell): string {
  const number = (lines: Line[], index: number) => lines[Math.max(0, Math.min(index, lines.length - 1))]?.number;
  return [number(grid.columns, x), number(grid.rows, y)].join();
}

/** The columns and rows that are in view, as text to compare. */
export function windowOf(grid: Grid): string {
  return [...grid.columns, ...grid.rows].map((line) => line.number).join();
}

/** Where a point lies in a picture of the whole board. Past an edge, the cells are counted on. */
export function placeAt(grid: Grid, frame: DOMRect, point: Point): Cell {
  const [x, y] = inPicture(grid, frame, point);
  const index = (lines: Line[], at: number) => Math.round((at - (lines[0]?.centre ?? 0)) / grid.side);
  return [index(grid.columns, x), index(grid.rows, y)];
}

/** The squares that a pointer has crossed since `from`, so that a quick stroke leaves no gaps. */
export function squaresBetween(grid: Grid, from: Cell, to: Cell): string[] {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: 0 | 1, step: number) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length);
  return Array.from({ length }, (_, step): Cell => [along(0, step + 1), along(1, step + 1)])
    .filter(([x, y]) => grid.columns[x] && grid.rows[y])
    .map((crossed) => squareOf(grid, crossed));
}

/** Lays `overlay` on a cell, or hides it. */
export function cover(overlay: HTMLElement, grid: Grid, cell: Cell | undefined): void {
  const column = cell && grid.columns[cell[0]];
  const row = cell && grid.rows[cell[1]];
  overlay.hidden = !column || !row;
  if (!column || !row) return;
  overlay.style.left = `${(100 * (column.centre - grid.side / 2)) / grid.width}%`;
  overlay.style.top = `${(100 * (row.centre - grid.side / 2)) / grid.height}%`;
  overlay.style.width = `${(100 * grid.side) / grid.width}%`;
  overlay.style.height = `${(100 * grid.side) / grid.height}%`;
}
