/** The room that the picture lies in. It keeps the squares in place while the margins around them come and go. */

import type { View } from "../engine";
import type { Ask } from "../state";
import { extentOf } from "./grid";

// These lengths are in the picture's units.
/** Room above the squares and under them, for labels and a line or two of the legend. */
const MARGINS = 116;
/** The margin that a shift gains all round when it runs into an edge. */
const WALL = 16;
/** The most that a legend takes under a narrow board, with the margin after it. */
const LEGEND = 256;

export class Room {
  /** What the margins were measured for. While it stays the same, they only grow. */
  private setting = "";
  private margins = { left: 0, top: 0, right: 0, bottom: 0 };

  constructor(private readonly frame: HTMLElement) {}

  /** Makes room for the picture of `view`. The style sheet lays it out by the lengths that this sets. */
  fit(ask: Ask, { grid, wrap }: View): void {
    const { left, top, width, height } = extentOf(grid);
    const own = { left, top, right: grid.width - left - width, bottom: grid.height - top - height };
    const setting = [ask, wrap, width, height].join();
    if (setting !== this.setting) {
      const wall = ask === "shift" && wrap !== "torus" ? WALL : 0;
      const beside = (margin: number) => Math.max(margin + wall, LEGEND - width);
      this.setting = setting;
      this.margins = { left: beside(left), top: top + wall, right: beside(Math.min(own.right, 2 * WALL)), bottom: 0 };
    }
    const { margins } = this;
    for (const side of ["left", "top", "right", "bottom"] as const) margins[side] = Math.max(margins[side], own[side]);

    const lengths = {
      "--wide": margins.left + width + margins.right,
      "--high": margins.top + height + margins.bottom,
      "--tall": height + MARGINS,
      "--picture-left": margins.left - left,
      "--picture-top": margins.top - top,
      "--picture-wide": grid.width,
    };
    for (const [name, length] of Object.entries(lengths)) this.frame.style.setProperty(name, String(length));
  }
}
