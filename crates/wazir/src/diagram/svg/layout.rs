//! Where everything lies in an SVG, in pixels.

use crate::Square;
use crate::diagram::axis::{Axis, Band};
use crate::diagram::legs::{DrawnLeg, Endpoint, Tip};
use crate::diagram::view::View;
use crate::diagram::{Diagram, RouteStyle};

use super::labels::Labels;
use super::legend::Legend;
use super::path::{PathData, Point};
use super::projection::{FILE_PITCH, Projected, Projection, layer_corner, sheared};
use super::words::Paragraph;

/// Blank paper around everything.
pub(super) const PADDING: f64 = 12.0;
/// Room beside a joined edge, for its bar and for the arrows that cross it.
const SEAM_ROOM: f64 = 16.0;
/// The size of a caption's font.
const CAPTION: f64 = 18.0;
/// The caption of a small board may be this wide.
const NARROWEST_CAPTION: f64 = 320.0;
/// The most squares that carry their numbers in a heat map. More would be
/// too small to read, and too slow for a browser to redraw at once.
const MOST_NUMBERS: i64 = 1024;

/// Where the squares lie in [`Diagram::svg`], in the units of its `viewBox`.
#[derive(Clone, Debug)]
pub struct SvgLayout {
    pub(super) view: View,
    projection: Projection,
    /// The side of a square, or the distance between the centres of two hexagons. It is even, so that centres are whole numbers.
    pub(super) size: f64,
    /// How many pixels show of the squares just outside a band, to hint that the board goes on.
    pub(super) sliver: f64,
    /// The board's edges.
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
    /// Room between the board and its row labels.
    pub(super) border_x: f64,
    /// Room between the board and its column labels.
    pub(super) border_y: f64,
    /// Whether a heat map carries its numbers.
    pub(super) numbered: bool,
    pub(super) labels: Labels,
    pub(super) caption: Paragraph,
    pub(super) legend: Legend,
    pub(super) legend_top: f64,
    width: f64,
    height: f64,
}

/// The visible part of a leg, in pixels: a straight line or a parabola.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub from: Point,
    pub to: Point,
    pub from_tip: Tip,
    pub to_tip: Tip,
    /// How far its middle lies from the straight line.
    pub bow: f64,
}

impl Curve {
    pub fn straight(from: Point, to: Point, from_tip: Tip, to_tip: Tip) -> Curve {
        Curve { from, to, from_tip, to_tip, bow: 0.0 }
    }

    /// Its control point as a quadratic Bézier curve.
    pub fn control(&self) -> Point {
        self.point(self.length() / 2.0, 2.0 * self.bow)
    }

    pub fn add_to(&self, path: &mut PathData) {
        if self.bow == 0.0 {
            path.line(self.from, self.to);
        } else {
            path.curve(self.from, self.control(), self.to);
        }
    }

    pub fn length(&self) -> f64 {
        let across = self.to.0 - self.from.0;
        let down = self.to.1 - self.from.1;
        (across * across + down * down).sqrt()
    }

    /// The point that is `distance` from the start, and `aside` from the line.
    pub fn point(&self, distance: f64, aside: f64) -> Point {
        let length = self.length().max(1e-9);
        let x = (self.to.0 - self.from.0) / length;
        let y = (self.to.1 - self.from.1) / length;
        (self.from.0 + x * distance - y * aside, self.from.1 + y * distance + x * aside)
    }
}

impl SvgLayout {
    pub(in crate::diagram) fn new(diagram: &Diagram, view: View) -> SvgLayout {
        let numbered = diagram.heat.is_some() && view.area() <= MOST_NUMBERS;
        let size = square_side(diagram, &view, numbered);
        let sliver = (size / 4.0).round().max(4.0);
        let border = |joined: bool, axis: &Axis| {
            let seam = if joined || diagram.hits_a_wall() { SEAM_ROOM } else { 0.0 };
            if axis.open_low || axis.open_high { sliver.max(seam) } else { seam }
        };
        let mut border_x = border(diagram.surface.sides_joined, &view.columns);
        let mut border_y = border(diagram.surface.ends_joined, &view.rows);
        let extent = |axis: &Axis| axis.len() as f64 * size + (axis.bands.len() - 1) as f64 * gap(sliver);
        let mut across = extent(&view.columns);
        let mut down = extent(&view.rows);
        let mut projection = Projection::Grid;
        let labels = match project(diagram, &view, size, sliver) {
            Some(projected) => {
                // The borders and the labels lie within the room that it takes.
                border_x = 0.0;
                border_y = 0.0;
                across = projected.width;
                down = projected.height;
                projection = projected.projection;
                Labels::placed(projected.labels, Labels::size(diagram, size))
            }
            None => Labels::new(diagram, &view, size),
        };

        let legend = Legend::new(diagram, &view, across);
        let left = PADDING + labels.width + border_x;
        let caption = Paragraph::new(&diagram.caption, CAPTION, across.max(NARROWEST_CAPTION));
        let top = PADDING + caption.height() + border_y + if labels.on_top { labels.height } else { 0.0 };
        let legend_top = top + down + border_y + if labels.on_top { 0.0 } else { labels.height };
        SvgLayout {
            width: (left + (across + border_x).max(legend.width).max(caption.width) + PADDING + 4.0).ceil(),
            height: (legend_top + legend.height + PADDING).ceil(),
            right: left + across,
            bottom: top + down,
            view,
            projection,
            size,
            sliver,
            left,
            top,
            border_x,
            border_y,
            numbered,
            labels,
            caption,
            legend,
            legend_top,
        }
    }

    /// The width of the picture.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The height of the picture.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The top left corner of the board.
    #[cfg(feature = "pdf")]
    pub(in crate::diagram) fn board_corner(&self) -> Point {
        (self.left, self.top)
    }

    /// The longer side of the board.
    #[cfg(feature = "pdf")]
    pub(in crate::diagram) fn board_side(&self) -> f64 {
        (self.right - self.left).max(self.bottom - self.top)
    }

    /// The side of one square, or the height of one hexagon.
    pub fn square_size(&self) -> f64 {
        self.size
    }

    /// The middle of `square` as `(x, y)` from the top left, if the picture shows it.
    pub fn centre(&self, square: Square) -> Option<(f64, f64)> {
        if !self.view.contains(square) {
            return None;
        }
        let (x, y) = match (self.projection, &self.view.layers) {
            (Projection::Layers { origin, pitch }, Some(layers)) => {
                let (index, column) = layers.locate(square)?;
                let (left, top) = layer_corner(layers, index, origin, pitch);
                (left + (column as f64 - 0.5) * self.size, top + ((layers.rows - square.row) as f64 + 0.5) * self.size)
            }
            (Projection::Hexagons { origin }, _) => {
                let (right, down) = sheared(
                    self.distance(&self.view.columns, square.column)?,
                    self.distance(&self.view.rows, square.row)?,
                );
                (origin.0 + right, origin.1 + down)
            }
            _ => return Some((self.x(square.column())?, self.y(square.row())?)),
        };
        Some((self.left + x, self.top + y))
    }

    /// Every square or hole that the picture shows, row by row from the bottom of the frame.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.view.squares()
    }

    /// Whether the columns and rows are drawn as they are, and not as hexagons or in layers.
    pub(super) fn is_grid(&self) -> bool {
        matches!(self.projection, Projection::Grid)
    }

    /// The square or hole under a point, if there is one.
    pub fn square_at(&self, x: f64, y: f64) -> Option<Square> {
        match (self.projection, &self.view.layers) {
            (Projection::Layers { origin, pitch }, Some(layers)) => (0..layers.shown.len()).find_map(|index| {
                let (left, top) = layer_corner(layers, index, origin, pitch);
                let column = (x - self.left - left) / self.size;
                let row = layers.rows as f64 - (y - self.top - top) / self.size;
                let is_inside =
                    (0.0..layers.columns as f64).contains(&column) && (0.0..layers.rows as f64).contains(&row);
                is_inside.then(|| layers.square(index, column as i64 + 1, row as i64 + 1))
            }),
            (Projection::Hexagons { origin }, _) => {
                let columns = (x - self.left - origin.0) / FILE_PITCH;
                let rows = columns / 2.0 - (y - self.top - origin.1);
                // A hexagon reaches a little beyond its own square of the frame.
                let nudges = [0.0, -0.5, 0.5].map(|share| share * self.size);
                let points = nudges.into_iter().flat_map(|right| nudges.map(|up| (columns + right, rows + up)));
                let mut near = points.filter_map(|(columns, rows)| self.square_along(columns, rows));
                near.find(|&square| self.centre(square).is_some_and(|centre| self.is_in_hexagon((x, y), centre)))
            }
            _ => self.square_along(x - self.left, self.bottom - y),
        }
    }

    fn is_in_hexagon(&self, point: Point, centre: Point) -> bool {
        let across = (point.0 - centre.0).abs();
        let down = (point.1 - centre.1).abs();
        down.max(across * FILE_PITCH + down / 2.0) <= self.size / 2.0
    }

    /// The square of the frame that lies so many pixels along the `columns` and the `rows`.
    fn square_along(&self, columns: f64, rows: f64) -> Option<Square> {
        let line = |axis: &Axis, distance: f64| {
            axis.bands.iter().enumerate().find_map(|(number, band)| {
                let inside = (distance - self.start(*band, number)) / self.size;
                (inside >= 0.0 && inside < band.len() as f64).then(|| band.first + inside as i64)
            })
        };
        Some(Square::new(line(&self.view.columns, columns)?, line(&self.view.rows, rows)?))
    }

    pub(super) fn x(&self, column: i64) -> Option<f64> {
        Some(self.left + self.distance(&self.view.columns, column)?)
    }

    pub(super) fn y(&self, row: i64) -> Option<f64> {
        Some(self.bottom - self.distance(&self.view.rows, row)?)
    }

    /// How far a band starts from the left or bottom edge.
    pub(super) fn start(&self, band: Band, number: usize) -> f64 {
        band.before as f64 * self.size + number as f64 * gap(self.sliver)
    }

    fn distance(&self, axis: &Axis, line: i64) -> Option<f64> {
        distance(axis, line, self.size, self.sliver)
    }

    /// `point` moved by so many pixels along the columns and the rows.
    fn moved(&self, point: Point, columns: f64, rows: f64) -> Point {
        let is_sheared = matches!(self.projection, Projection::Hexagons { .. });
        let (right, down) = if is_sheared { sheared(columns, rows) } else { (columns, -rows) };
        (point.0 + right, point.1 + down)
    }

    fn place(&self, spot: Endpoint) -> Option<Point> {
        Some(self.moved(self.centre(spot.square)?, spot.right * self.size, spot.up * self.size))
    }

    /// What shows of `leg`. One with a hidden end stops at the border of the window.
    pub(super) fn curve(&self, leg: DrawnLeg) -> Option<Curve> {
        let from_tip = leg.from.tip;
        let to_tip = leg.to.tip;
        Some(match (self.place(leg.from), self.place(leg.to)) {
            (Some(from), Some(to)) => Curve::straight(from, to, from_tip, to_tip),
            (Some(from), None) => Curve::straight(from, self.towards(leg.from, leg.to)?, from_tip, Tip::Plain),
            (None, Some(to)) => Curve::straight(self.towards(leg.to, leg.from)?, to, Tip::Plain, to_tip),
            (None, None) => return None,
        })
    }

    /// Where the line from `shown` to `hidden` leaves the bands of `shown`.
    fn towards(&self, shown: Endpoint, hidden: Endpoint) -> Option<Point> {
        // Along one axis: the line's length in squares, and the share of it that lies within the band.
        let along = |axis: &Axis, from: i64, inside: f64, to: i64, beyond: f64| {
            let band = axis.bands[axis.band_of(from)?];
            let length = (i128::from(to) - i128::from(from)) as f64 + beyond - inside;
            let room = if length > 0.0 {
                (band.last - from) as f64 + 0.5 - inside
            } else {
                (from - band.first) as f64 + 0.5 + inside
            };
            let share = if length == 0.0 { 1.0 } else { room / length.abs() };
            Some((length, share))
        };
        let from = shown.square;
        let to = hidden.square;
        let (right, share_across) = along(&self.view.columns, from.column(), shown.right, to.column(), hidden.right)?;
        let (up, share_up) = along(&self.view.rows, from.row(), shown.up, to.row(), hidden.up)?;
        let scale = share_across.min(share_up) * self.size;
        Some(self.moved(self.place(shown)?, right * scale, up * scale))
    }
}

/// How far the middle of `line` lies along `axis`, if it is shown.
fn distance(axis: &Axis, line: i64, size: f64, sliver: f64) -> Option<f64> {
    Some((axis.index(line)? as f64 + 0.5) * size + axis.band_of(line)? as f64 * gap(sliver))
}

/// Where the cells of `view` lie, unless they are a plain grid.
fn project(diagram: &Diagram, view: &View, size: f64, sliver: f64) -> Option<Projected> {
    let text = Labels::size(diagram, size);
    if let Some(layers) = &view.layers {
        return Some(Projected::layers(diagram, layers, size, text));
    }
    let along = |square: Square| {
        Some((distance(&view.columns, square.column, size, sliver)?, distance(&view.rows, square.row, size, sliver)?))
    };
    let border = if diagram.surface.is_wrapped() { SEAM_ROOM / 2.0 } else { 0.0 };
    diagram.board.has_hexagons().then(|| Projected::hexagons(diagram, view, along, size, text, border))
}

/// The side of a square: an even number of pixels up to 56, that makes the board about 720 pixels wide
/// if the squares' contents allow. `numbered` says that a heat map carries its numbers.
fn square_side(diagram: &Diagram, view: &View, numbered: bool) -> f64 {
    let smallest = match &diagram.heat {
        Some(heat) if numbered => 8 + 8 * heat.most.to_string().len().max(2) as i64,
        None if diagram.is_puzzle() => 40,
        // The moves of a path need room for their numbers.
        None if !diagram.whole && diagram.trail.as_ref().is_some_and(|trail| trail.kind == RouteStyle::Path) => 18,
        _ => 8,
    };
    // The layers of a box make a wider picture.
    let by_side = if view.layers.is_some() { 1000 } else { 720 } / view.longest_side();
    // A long, narrow strip may be up to 1600 pixels wide, within the area of a square board.
    let by_area = (720 * 720 / view.area()).isqrt().min(1600 / view.longest_side());
    let side = by_side.max(by_area).clamp(smallest.min(56), 56);
    (side / 2 * 2) as f64
}

/// The room between two bands: a sliver of each, and paper between those.
fn gap(sliver: f64) -> f64 {
    2.0 * sliver + 6.0
}
