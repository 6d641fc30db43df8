/** From the screen to the picture's squares and back, by the layout that the library reports. */

import type { Grid, Line } from "../engine";

/** A square of the picture, as indices into its columns and rows. */
export type Cell = readonly [number, number];

type Point = Pick<PointerEvent, "clientX" | "clientY">;

function inPicture(grid: Grid, frame: DOMRect, point: Point): [number, number] {
  const scale = grid.width / frame.width;
  return [(point.clientX - frame.left) * scale, (point.clientY - frame.top) * scale];
}

/** The middle of a cell in the picture, if the picture has that cell. */
function centreOf(grid: Grid, [x, y]: Cell): [number, number] | undefined {
  const column = grid.columns[x];
  const row = grid.rows[y];
  if (!column || !row || y < column.span[0] || y > column.span[1]) return undefined;
  return [column.centre, row.centre + grid.slope * column.centre];
}

/** The rectangle that the cells take in the picture. */
export function extentOf(grid: Grid): Record<"left" | "top" | "width" | "height", number> {
  const ends = grid.columns.flatMap(({ span }, x) => span.map((y) => centreOf(grid, [x, y]) ?? [0, 0]));
  const along = (axis: 0 | 1): [number, number] => {
    const places = ends.map((centre) => centre[axis] ?? 0);
    const start = Math.min(...places) - grid.side / 2;
    // Rounded, so that the same board has the same length whatever its margins.
    return [start, Math.round(Math.max(...places) + grid.side / 2 - start)];
  };
  const [left, width] = along(0);
  const [top, height] = along(1);
  return { left, top, width, height };
}

/** The cell under a point. The corners of a hexagon reach into the next column, so there it is the nearer of two. */
export function cellAt(grid: Grid, frame: DOMRect, point: Point): Cell | undefined {
  const [x, y] = inPicture(grid, frame, point);
  const reach = grid.side * Math.max(0.5, grid.slope);
  let nearest: { cell: Cell; distance: number } | undefined;
  for (const [index, column] of grid.columns.entries()) {
    if (Math.abs(column.centre - x) > reach) continue;
    const atEdge = y - grid.slope * column.centre;
    const cell: Cell = [index, grid.rows.findIndex((row) => Math.abs(row.centre - atEdge) <= grid.side / 2)];
    const centre = centreOf(grid, cell);
    const distance = centre ? Math.hypot(centre[0] - x, centre[1] - y) : Infinity;
    if (distance < (nearest?.distance ?? Infinity)) nearest = { cell, distance };
  }
  return nearest?.cell;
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
  const clamp = (index: number, [first, last]: [number, number]) => Math.max(first, Math.min(index, last));
  const column = grid.columns[clamp(x, [0, grid.columns.length - 1])];
  return [column?.number, column && grid.rows[clamp(y, column.span)]?.number].join();
}

/** The columns and rows that are in view, as text to compare. */
export function windowOf(grid: Grid): string {
  return [...grid.columns, ...grid.rows].map((line) => line.number).join();
}

/** Where a point lies in a picture of the whole board. Past an edge, the cells are counted on. */
export function placeAt(grid: Grid, frame: DOMRect, point: Point): Cell {
  const [x, y] = inPicture(grid, frame, point);
  const left = grid.columns[0]?.centre ?? 0;
  const pitch = grid.side / Math.hypot(1, grid.slope);
  const column = Math.round((x - left) / pitch);
  const top = (grid.rows[0]?.centre ?? 0) + grid.slope * (left + column * pitch);
  return [column, Math.round((y - top) / grid.side)];
}

/** The squares that a pointer has crossed since `from`, so that a quick stroke leaves no gaps. */
export function squaresBetween(grid: Grid, from: Cell, to: Cell): string[] {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: 0 | 1, step: number) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length);
  return Array.from({ length }, (_, step): Cell => [along(0, step + 1), along(1, step + 1)])
    .filter((crossed) => centreOf(grid, crossed))
    .map((crossed) => squareOf(grid, crossed));
}

/** Lays `overlay` on a cell, or hides it. */
export function cover(overlay: HTMLElement, grid: Grid, cell: Cell | undefined): void {
  const centre = cell && centreOf(grid, cell);
  overlay.hidden = !centre;
  if (!centre) return;
  overlay.classList.toggle("round", grid.slope > 0);
  overlay.style.left = `${(100 * (centre[0] - grid.side / 2)) / grid.width}%`;
  overlay.style.top = `${(100 * (centre[1] - grid.side / 2)) / grid.height}%`;
  overlay.style.width = `${(100 * grid.side) / grid.width}%`;
  overlay.style.height = `${(100 * grid.side) / grid.height}%`;
}
