//! The squares, the holes and the edges.

use std::ops::RangeInclusive;

use crate::Square;
use crate::diagram::axis::{Axis, Band};
use crate::diagram::legs::Tip;
use crate::diagram::theme::Colour;
use crate::sorting::StableSort;

use super::canvas::ID;
use super::layout::Curve;
use super::painter::Painter;
use super::path::{PathData, Point, Px};

/// How far the bar of a joined edge stands from the board.
const SEAM_DISTANCE: f64 = 2.0;

/// A band in pixels, measured from the left or bottom edge.
#[derive(Clone, Copy)]
struct PixelBand {
    band: Band,
    start: f64,
    /// The part to paint, which may take in slivers of the lines on either side.
    low: f64,
    high: f64,
}

impl PixelBand {
    /// The painted part of each line with an even number.
    fn even_lines(self, size: f64) -> impl Iterator<Item = (f64, f64)> {
        (-1..=self.band.len())
            .filter(move |index| (self.band.first + index) % 2 == 0)
            .map(move |index| self.start + index as f64 * size)
            .map(move |start| (start.max(self.low), (start + size).min(self.high)))
            .filter(|(low, high)| low < high)
    }
}

impl Painter<'_> {
    pub(super) fn square_colours(&self) -> [Colour; 2] {
        if self.diagram.wants_faint_squares() || self.layout.size < 16.0 {
            self.palette.faint_squares
        } else {
            self.palette.squares
        }
    }

    pub(super) fn board(&mut self) {
        if !self.layout.is_grid() {
            return self.shaded_cells();
        }
        let view = &self.layout.view;
        let colours = self.square_colours();
        self.canvas.open("board");
        if !view.is_whole() {
            self.chequer(self.layout.sliver, colours.map(|colour| colour.mix(self.palette.paper, 0.6)));
        }
        self.chequer(0.0, colours);
        self.canvas.close();
    }

    /// The bands of `axis` without any margin beyond the board's `lines`.
    fn pixel_bands(&self, axis: &Axis, lines: RangeInclusive<i64>, sliver: f64) -> Vec<PixelBand> {
        let pixel_band = |(number, &band): (usize, &Band)| {
            let first = band.first.max(*lines.start());
            let last = band.last.min(*lines.end());
            let start = self.layout.start(band, number) + (first - band.first) as f64 * self.layout.size;
            let band = Band { first, last, ..band };
            let before = if number > 0 || axis.open_low { sliver } else { 0.0 };
            let after = if number + 1 < axis.bands.len() || axis.open_high { sliver } else { 0.0 };
            let high = start + band.len() as f64 * self.layout.size + after;
            PixelBand { band, start, low: start - before, high }
        };
        axis.bands.iter().enumerate().map(pixel_band).collect()
    }

    /// A square is light when just one of its column and row is even. So the
    /// even columns and rows, filled even-odd, paint them all in a short path.
    fn chequer(&mut self, sliver: f64, [light, dark]: [Colour; 2]) {
        let layout = self.layout;
        let surface = self.diagram.surface;
        let mut ground = PathData::default();
        let mut stripes = PathData::default();
        let add = |path: &mut PathData, (left, right): (f64, f64), (low, high): (f64, f64)| {
            path.rectangle((layout.left + left, layout.bottom - high), right - left, high - low);
        };
        for columns in self.pixel_bands(&layout.view.columns, surface.columns(), sliver) {
            for rows in self.pixel_bands(&layout.view.rows, surface.rows(), sliver) {
                let across = (columns.low, columns.high);
                let up = (rows.low, rows.high);
                add(&mut ground, across, up);
                for column in columns.even_lines(layout.size) {
                    add(&mut stripes, column, up);
                }
                for row in rows.even_lines(layout.size) {
                    add(&mut stripes, across, row);
                }
            }
        }
        self.canvas.fill(&ground, dark);
        self.canvas.path(&stripes, format_args!(r#"fill="{light}" fill-rule="evenodd""#));
    }

    /// The area of `squares`, with neighbours in a row as one rectangle.
    pub(super) fn area(&self, squares: impl IntoIterator<Item = Square>) -> PathData {
        let size = self.layout.size;
        let mut centres: Vec<Point> = squares.into_iter().filter_map(|square| self.layout.centre(square)).collect();
        let mut path = PathData::default();
        if self.diagram.board.has_hexagons() {
            for centre in centres {
                self.add_cell(&mut path, centre, size);
            }
            return path;
        }
        // Row by row from the bottom, and each row from the left.
        centres.stable_sort_by(|(x, y), (other_x, other_y)| other_y.total_cmp(y).then(x.total_cmp(other_x)));
        for neighbours in centres.chunk_by(|&(x, y), &(next_x, next_y)| y == next_y && x + size == next_x) {
            let (x, y) = neighbours[0];
            path.rectangle((x - size / 2.0, y - size / 2.0), neighbours.len() as f64 * size, size);
        }
        path
    }

    pub(super) fn holes(&mut self) {
        if !self.diagram.has_holes() {
            return;
        }
        let holes = self.area(self.layout.view.squares().filter(|&square| self.diagram.is_hole(square)));
        if !holes.data.is_empty() {
            self.canvas.open("hole");
            self.hatch(&holes);
            self.canvas.close();
        }
    }

    pub(super) fn hatch(&mut self, area: &PathData) {
        let lines = self.palette.hatching;
        let paper = self.palette.paper;
        // On small squares hatching would be a blur.
        if self.layout.size < 16.0 {
            return self.canvas.fill(area, lines);
        }
        let ground = paper.mix(lines, 0.2);
        self.canvas.define("hatch", || {
            format!(
                r#"<pattern id="{ID}hatch" width="8" height="8" patternUnits="userSpaceOnUse"><path d="M0 0h8v8H0z" fill="{ground}"/><path d="M-1 1l2-2M-1 9L9-1M7 9l2-2" stroke="{lines}" stroke-width="1.3"/></pattern>"#
            )
        });
        self.canvas.path(area, format_args!(r#"fill="url(#{ID}hatch)""#));
    }

    /// A line along each real edge in view. Joined edges carry arrowheads, which
    /// point the same way unless the join has a twist.
    pub(super) fn edges(&mut self) {
        if !self.layout.is_grid() {
            return self.edges_of_cells();
        }
        let mut walls = PathData::default();
        self.canvas.open("edges");
        self.left_and_right_edges(&mut walls);
        self.top_and_bottom_edges(&mut walls);
        self.canvas.stroke(&walls, self.palette.labels, 1.5);
        self.canvas.close();
    }

    /// Paints these edges if they are joined, and otherwise adds them to `walls`.
    fn left_and_right_edges(&mut self, walls: &mut PathData) {
        let layout = self.layout;
        let surface = self.diagram.surface;
        let columns = &layout.view.columns;
        let rows = &layout.view.rows;
        let [left, right] = self.margins(columns, surface.columns());
        let sides = [(columns.open_low, layout.left + left, -1.0), (columns.open_high, layout.right - right, 1.0)];
        for (board_goes_on, x, outward) in sides {
            if board_goes_on {
                continue;
            }
            for pixel_band in self.pixel_bands(rows, surface.rows(), layout.sliver) {
                let mut from = layout.bottom - pixel_band.low;
                let mut to = layout.bottom - pixel_band.high;
                if !surface.sides_joined {
                    walls.line((x, from), (x, to));
                    continue;
                }
                if surface.twisted && outward > 0.0 {
                    std::mem::swap(&mut from, &mut to);
                }
                let x = x + outward * SEAM_DISTANCE;
                self.seam((x, from), (x, to), false, 1.0);
            }
        }
    }

    /// Paints these edges if they are joined, and otherwise adds them to `walls`.
    fn top_and_bottom_edges(&mut self, walls: &mut PathData) {
        let layout = self.layout;
        let surface = self.diagram.surface;
        let columns = &layout.view.columns;
        let rows = &layout.view.rows;
        let [bottom, top] = self.margins(rows, surface.rows());
        let ends = [(rows.open_low, layout.bottom - bottom, 1.0), (rows.open_high, layout.top + top, -1.0)];
        for (board_goes_on, y, outward) in ends {
            if board_goes_on {
                continue;
            }
            for pixel_band in self.pixel_bands(columns, surface.columns(), layout.sliver) {
                let from = layout.left + pixel_band.low;
                let to = layout.left + pixel_band.high;
                if surface.ends_joined {
                    let y = y + outward * SEAM_DISTANCE;
                    self.seam((from, y), (to, y), true, 1.0);
                } else {
                    walls.line((from, y), (to, y));
                }
            }
        }
    }

    /// How many pixels `axis` goes on before and after the board's `lines`.
    fn margins(&self, axis: &Axis, lines: RangeInclusive<i64>) -> [f64; 2] {
        [lines.start() - axis.first(), axis.last() - lines.end()].map(|beyond| beyond.max(0) as f64 * self.layout.size)
    }

    /// The bar of a joined edge: one arrowhead on the sides, two on the `ends`.
    pub(super) fn seam(&mut self, from: Point, to: Point, ends: bool, scale: f64) {
        let colour = self.palette.seams[usize::from(ends)];
        let bar = Curve::straight(from, to, Tip::Plain, Tip::Plain);
        let width = Px(4.0 * scale);
        self.canvas.path(
            PathData::default().line(from, to),
            format_args!(r#"stroke="{colour}" stroke-width="{width}" stroke-linecap="butt""#),
        );
        let mut heads = PathData::default();
        let starts: &[f64] = if ends { &[-11.0, 1.0] } else { &[-5.0] };
        for start in starts {
            let base = bar.length() / 2.0 + start * scale;
            let wing = 7.5 * scale;
            let tip = base + 14.0 * scale;
            heads.polygon(&[bar.point(base, wing), bar.point(tip, 0.0), bar.point(base, -wing)]);
        }
        self.canvas.fill(&heads, colour);
    }
}
