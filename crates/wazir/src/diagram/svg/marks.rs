//! Marked squares: a tint under everything, and a symbol that needs no colour vision.

use crate::diagram::{Mark, Theme};

use super::painter::Painter;
use super::path::{PathData, Point};

/// The point that lies `share` of the way from `from` to `to`.
fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

impl Painter<'_> {
    pub(super) fn marks(&mut self) {
        let layout = self.layout;
        for (&mark, squares) in &self.diagram.marks {
            self.canvas.open(mark.word());
            // A tint would falsify the colour of a heat map.
            if self.diagram.heat.is_none() {
                self.tint(mark, &self.area(squares.iter().copied()));
            }
            // On small squares, a field of symbols is only noise.
            if layout.size >= 14.0 || !matches!(mark, Mark::Covered | Mark::Attacked | Mark::Safe) {
                let centres: Vec<_> = squares.iter().filter_map(|&square| layout.centre(square)).collect();
                self.symbols(mark, &centres, layout.size);
            }
            self.canvas.close();
        }
    }

    /// Repeats a move's dot in the corner of its square, where the piece that can return there hides it.
    pub(super) fn return_dots(&mut self) {
        let diagram = self.diagram;
        let size = self.layout.size;
        let homes =
            diagram.pieces.iter().filter(|(square, _)| diagram.marked(Mark::Move).binary_search(square).is_ok());
        let centres = homes.filter_map(|&(square, _)| self.layout.centre(square));
        let corners: Vec<_> = centres.map(|(x, y)| (x + 0.35 * size, y - 0.35 * size)).collect();
        self.symbols(Mark::Move, &corners, 0.7 * size);
    }

    pub(super) fn tint(&mut self, mark: Mark, area: &PathData) {
        let opacity = match mark {
            Mark::Move => return,
            // A grey would pass for a dark square, so it serves only where a symbol would be too small.
            _ if self.diagram.theme == Theme::Print && self.layout.size >= 14.0 => return,
            Mark::Covered if self.layout.size >= 14.0 => return,
            Mark::Start | Mark::Chosen => ".55",
            Mark::Fault => ".4",
            Mark::End | Mark::Given | Mark::Safe => ".3",
            Mark::Capture | Mark::Forbidden | Mark::Covered => ".2",
            Mark::Attacked => ".14",
        };
        let colour = if mark == Mark::Chosen { self.palette.start } else { self.palette.mark(mark) };
        self.canvas.path(area, format_args!(r#"fill="{colour}" fill-opacity="{opacity}""#));
    }

    /// The symbol of `mark` on squares of side `size`.
    pub(super) fn symbols(&mut self, mark: Mark, centres: &[Point], size: f64) {
        let share = match mark {
            Mark::Move if size < 20.0 => 0.5,
            Mark::Move => 0.32,
            Mark::Covered => 0.1,
            Mark::Fault | Mark::Start => 0.08,
            _ => 0.05,
        };
        let width = (size * share).max(1.4);
        let mut path = PathData::default();
        for &(x, y) in centres {
            let at = |right: f64, down: f64| (x + right * size, y + down * size);
            let sides =
                |size| -> Vec<_> { self.diagram.steps().iter().map(|&step| self.side((x, y), step, size)).collect() };
            let is_hexagon = self.diagram.board.has_hexagons();
            match mark {
                // With no yellow to show it, the start has a dotted frame.
                Mark::Start if self.diagram.theme == Theme::Print && is_hexagon => {
                    for [from, to] in sides(0.9 * size) {
                        path.dot(from).dot(between(from, to, 1.0 / 3.0)).dot(between(from, to, 2.0 / 3.0));
                    }
                }
                Mark::Start if self.diagram.theme == Theme::Print => {
                    for along in [-0.45, -0.3, -0.15, 0.0, 0.15, 0.3] {
                        path.dot(at(along, -0.45)).dot(at(0.45, along)).dot(at(-along, 0.45)).dot(at(-0.45, -along));
                    }
                }
                Mark::Start => {}
                Mark::Move | Mark::Covered => _ = path.dot((x, y)),
                Mark::Given if self.diagram.is_key() => {}
                Mark::End | Mark::Given | Mark::Chosen => self.add_cell(&mut path, (x, y), size - width),
                Mark::Attacked => {
                    path.line(at(-0.1, -0.1), at(0.1, 0.1)).line(at(-0.1, 0.1), at(0.1, -0.1));
                }
                Mark::Safe => {
                    path.line(at(-0.15, 0.0), at(-0.04, 0.12)).line(at(-0.04, 0.12), at(0.16, -0.13));
                }
                Mark::Forbidden => {
                    path.circle((x, y), 0.22 * size).line(at(-0.15, 0.15), at(0.15, -0.15));
                }
                Mark::Capture if is_hexagon => {
                    for [from, to] in sides(size) {
                        for (corner, other) in [(from, to), (to, from)] {
                            path.polygon(&[corner, between(corner, other, 0.35), between(corner, (x, y), 0.24)]);
                        }
                    }
                }
                Mark::Capture => {
                    for (right, down) in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)] {
                        path.polygon(&[at(right, down), at(right * 0.46, down), at(right, down * 0.46)]);
                    }
                }
                Mark::Fault => _ = path.circle((x, y), (size - width) / 2.0),
            }
        }
        let colour = self.palette.mark(mark);
        if mark == Mark::Capture {
            self.canvas.fill(&path, colour);
        } else {
            self.canvas.stroke(&path, colour, width);
        }
    }
}
