//! The shape of a cell, and the ground and edges of a board that is painted cell by cell: hexagons, or a box.

use super::painter::Painter;
use super::path::{PathData, Point};
use super::projection::{FILE_PITCH, heading};
use crate::diagram::theme::Colour;
use crate::diagram::tiling::{Across, Shade};
use crate::{Offset, Square};

impl Painter<'_> {
    /// The two ends of the side that `step` leads across, of a cell at `centre` that is `size` from side to side.
    pub(super) fn side(&self, (x, y): Point, step: Offset, size: f64) -> [Point; 2] {
        let is_hexagon = self.diagram.board.has_hexagons();
        let (right, down) = if is_hexagon { heading(step) } else { (step.columns as f64, -step.rows as f64) };
        let half_length = if is_hexagon { size / 4.0 / FILE_PITCH } else { size / 2.0 };
        let end = |along: f64| (x + right * size / 2.0 - down * along, y + down * size / 2.0 + right * along);
        [end(half_length), end(-half_length)]
    }

    /// Adds the outline of a cell at `centre` that is `size` from side to side.
    pub(super) fn add_cell(&self, path: &mut PathData, centre: Point, size: f64) {
        if self.diagram.board.has_hexagons() {
            let corners: Vec<Point> =
                self.diagram.steps().iter().map(|&step| self.side(centre, step, size)[0]).collect();
            path.polygon(&corners);
        } else {
            path.square(centre, size);
        }
    }

    /// Opens a group of fills that must leave no gap between neighbouring cells.
    pub(super) fn open_fills(&mut self, kind: &str) {
        if self.diagram.board.has_hexagons() {
            self.canvas.open(kind);
        } else {
            self.canvas.add(format_args!(r#"<g data-kind="{kind}" shape-rendering="crispEdges">"#));
        }
    }

    /// Fills `squares`, within [`open_fills`](Self::open_fills). Slanted sides must be smoothed, so hexagons overlap
    /// a little instead.
    pub(super) fn fill_cells(&mut self, squares: impl IntoIterator<Item = Square>, colour: Colour) {
        let area = self.area(squares);
        if self.diagram.board.has_hexagons() {
            self.canvas.path(&area, format_args!(r#"fill="{colour}" stroke="{colour}" stroke-width=".8""#));
        } else {
            self.canvas.fill(&area, colour);
        }
    }

    pub(super) fn shaded_cells(&mut self) {
        let diagram = self.diagram;
        let view = &self.layout.view;
        let [light, dark] = self.square_colours();
        // Three shades need a wider range than two.
        let darkest = if diagram.board.has_hexagons() { light.mix(dark, 1.5) } else { dark };
        self.open_fills("board");
        for (shade, colour) in [(Shade::Light, light), (Shade::Middle, light.mix(darkest, 0.5)), (Shade::Dark, darkest)]
        {
            self.fill_cells(view.squares().filter(|&square| diagram.shade(square) == shade), colour);
        }
        self.canvas.close();
    }

    /// The sides of the cells in view that have something `wanted` across them. One between two cells comes once.
    pub(super) fn sides(&self, wanted: impl Fn(Across) -> bool) -> PathData {
        let mut lines = PathData::default();
        for square in self.layout.view.squares() {
            let Some(centre) = self.layout.centre(square) else { continue };
            for &step in self.diagram.steps() {
                let across = self.diagram.across(square, step);
                if wanted(across) && !matches!(across, Across::Cell(next) if next < square) {
                    let [from, to] = self.side(centre, step, self.layout.size);
                    lines.line(from, to);
                }
            }
        }
        lines
    }

    /// A thin line along each wall, and a thick one in its colour along each joined edge.
    pub(super) fn edges_of_cells(&mut self) {
        self.canvas.open("edges");
        self.canvas.stroke(&self.sides(|across| across == Across::Wall), self.palette.labels, 1.5);
        for ends in [false, true] {
            let seam = self.sides(|across| across == Across::Seam { ends });
            self.canvas.stroke(&seam, self.palette.seams[usize::from(ends)], 4.0);
        }
        self.canvas.close();
    }
}
