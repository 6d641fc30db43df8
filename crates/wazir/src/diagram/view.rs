//! Chooses the part of the board that a picture shows.

use crate::{BoxShape, Error, Geometry, Offset, Outline, Result, Square};

use super::axis::Axis;
use super::layers::Layers;
use super::{Diagram, Mark, RouteStyle};

/// The most squares, and the longest side, of a picture that draws each square.
const MOST_SQUARES: i64 = 1 << 16;
const LONGEST_SIDE: i64 = 2048;
/// The most squares of a picture that has a pixel for each.
pub(super) const MOST_PIXELS: i64 = 1 << 30;
/// The most bands on an axis: more breaks than these confuse.
const MOST_BANDS: usize = 16;
/// A cropped picture is built around at most this many [anchors](Diagram::anchors).
const MOST_ANCHORS: usize = 4;

/// How many columns or rows a page or a terminal shows comfortably.
#[derive(Clone, Copy)]
pub(super) struct ViewLimits {
    /// A board up to this size is shown whole, whatever is on it.
    pub whole: i64,
    /// A window may grow to this size to hold all of a thinly spread answer.
    pub window: i64,
    /// Whether the picture may grow as wide as it is high.
    pub may_widen: bool,
}

impl ViewLimits {
    pub const PAGE: ViewLimits = ViewLimits { whole: 32, window: 100, may_widen: true };
    pub const TERMINAL: ViewLimits = ViewLimits { whole: 20, window: 40, may_widen: false };
}

/// The columns and rows that a picture shows.
#[derive(Clone, Debug)]
pub(super) struct View {
    pub columns: Axis,
    pub rows: Axis,
    /// Some of the answer is not shown.
    pub cropped: bool,
    /// What cuts the corners from the frame, which are not shown.
    outline: Option<Outline>,
    /// For a box, how the columns lie in layers.
    pub layers: Option<Layers>,
}

impl View {
    pub fn contains(&self, square: Square) -> bool {
        let is_in_bands = self.columns.band_of(square.column()).is_some() && self.rows.band_of(square.row()).is_some();
        is_in_bands && !self.is_cut_off(square)
    }

    fn is_cut_off(&self, square: Square) -> bool {
        self.outline.is_some_and(|outline| outline.cuts(square))
    }

    /// How many squares lie side by side, and how many one above the other.
    pub fn size(&self) -> (i64, i64) {
        match &self.layers {
            Some(layers) => (layers.across as i64 * layers.columns, layers.down() as i64 * layers.rows),
            None => (self.columns.len(), self.rows.len()),
        }
    }

    /// Whether it shows all of the board.
    pub fn is_whole(&self) -> bool {
        self.columns.is_whole() && self.rows.is_whole()
    }

    pub fn area(&self) -> i64 {
        self.columns.len().saturating_mul(self.rows.len())
    }

    pub fn longest_side(&self) -> i64 {
        let (across, down) = self.size();
        across.max(down)
    }

    /// Whether it is so narrow that a few lines of moves would fill it.
    fn is_strip(&self) -> bool {
        self.columns.len().min(self.rows.len()) < 16
    }

    /// The squares shown, a row at a time from the bottom left.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let row = move |row| self.columns.lines().map(move |column| Square::new(column, row));
        self.rows.lines().flat_map(row).filter(|&square| !self.is_cut_off(square))
    }

    /// Whether there are too many squares to draw each one.
    pub fn is_large(&self) -> bool {
        self.area() > MOST_SQUARES || self.longest_side() > LONGEST_SIDE
    }

    /// This view, if it is small enough to draw each square in `medium`.
    pub fn small_enough(self, medium: &str) -> Result<View> {
        if !self.is_large() {
            return Ok(self);
        }
        let (across, down) = self.size();
        Err(Error::limit(format!(
            "a picture of {across}x{down} squares is too large for {medium}, which takes up to \
             {MOST_SQUARES} squares and {LONGEST_SIDE} a side: draw it as PNG"
        )))
    }
}

impl Diagram {
    /// Fails for a graph.
    pub(super) fn view(&self, limits: ViewLimits) -> Result<View> {
        self.require_places()?;
        if let Geometry::Box(shape) = self.board.geometry() {
            return self.view_of_box(shape, limits);
        }
        let view = self.view_of_board(limits);
        Ok(View {
            columns: view.columns.widened(self.beyond.iter().map(|square| square.column())),
            rows: view.rows.widened(self.beyond.iter().map(|square| square.row())),
            ..view
        })
    }

    /// All the layers of a small box, and of a large one those that hold a part of the answer.
    fn view_of_box(&self, shape: &BoxShape, limits: ViewLimits) -> Result<View> {
        let (columns, rows) = shape.layer_size();
        let (frame_columns, _) = shape.frame_size();
        let layer_of = |square: Square| (square.column - 1) / columns;
        let is_small = frame_columns * rows <= if self.whole { MOST_SQUARES } else { limits.whole * limits.whole };
        let mut shown: Vec<i64> = match &self.heat {
            _ if is_small => (0..frame_columns / columns).collect(),
            Some(heat) => {
                let (low, high) = heat.corners();
                if layer_of(high) - layer_of(low) >= MOST_SQUARES {
                    return Err(Error::limit(format!("this picture is past the limit of {MOST_SQUARES} layers")));
                }
                (layer_of(low)..=layer_of(high)).collect()
            }
            None => self.wanted().into_iter().filter(|&square| self.board.spans(square)).map(layer_of).collect(),
        };
        shown.sort_unstable();
        shown.dedup();
        if shown.is_empty() {
            shown.push(0);
        }
        let square_across = if limits.may_widen { (shown.len() as i64 * rows / columns).isqrt() } else { 1 };
        let most_across = (limits.whole / (columns + 1)).max(square_across).max(1);
        Ok(View {
            columns: Axis::blocks(&shown, columns, &self.surface.columns()),
            rows: Axis::span(1, rows, &self.surface.rows()),
            cropped: false,
            outline: None,
            layers: Some(Layers::new(shape, shown, most_across as usize)),
        })
    }

    fn view_of_board(&self, limits: ViewLimits) -> View {
        if let Some(radius) = self.showcase.and_then(|showcase| showcase.radius) {
            let corner = Offset::new(radius, radius);
            return self.rectangle(self.origin().plus(-corner), self.origin().plus(corner));
        }
        if let Some((low, high)) = self.excerpt {
            return View { cropped: true, ..self.rectangle(low, high) };
        }
        if let Some(heat) = &self.heat {
            let (low, high) = heat.corners();
            return self.rectangle(low, high);
        }
        let is_faulty = !self.faults().is_empty();
        self.whole_view(limits, is_faulty).unwrap_or_else(|| self.window(limits, is_faulty))
    }

    /// The number of marks, pieces, lines and squares of a route that the answer has.
    fn answer_size(&self) -> usize {
        let marks: usize = self.marks.values().map(Vec::len).sum();
        let route = self.trail.as_ref().map_or(0, |trail| trail.squares.len());
        marks + self.pieces.len() + self.links.len() + route
    }

    /// The whole board, if it is small, or was asked for, or the answer fills much of it.
    fn whole_view(&self, limits: ViewLimits, is_faulty: bool) -> Option<View> {
        let (columns, rows) = self.surface.size?;
        let whole = self.rectangle(Square::new(1, 1), Square::new(columns, rows));
        // Holes and other pieces explain an answer, even those far from it.
        let has_obstacles = !self.occupants.is_empty() || self.has_holes();
        let is_small = whole.longest_side() <= if has_obstacles { limits.window } else { limits.whole };
        let is_asked_for = self.whole && !whole.is_large();
        let size = self.answer_size() as i64;
        let is_tour = self.trail.as_ref().is_some_and(|trail| trail.kind != RouteStyle::Path);
        let is_full = if is_tour { size >= whole.area() / 64 } else { size >= whole.area() / 4 && !whole.is_strip() };
        let is_worth_showing = is_full && !is_faulty && whole.area() <= MOST_PIXELS;
        (is_small || is_asked_for || is_worth_showing).then_some(whole)
    }

    /// The first of these that suits: bands around the squares of the answer, narrower bands, the
    /// answer's bounding box, and the surroundings of the anchors alone.
    fn window(&self, limits: ViewLimits, is_faulty: bool) -> View {
        let size = self.answer_size();
        let wanted = self.wanted();
        let view = self.around(&wanted, 2);
        let fits = |view: &View| {
            view.longest_side() <= limits.window && view.columns.bands.len().max(view.rows.bands.len()) <= MOST_BANDS
        };
        if fits(&view) {
            return view;
        }
        if size <= 4 * MOST_BANDS {
            let tight = self.around(&wanted, 1);
            if fits(&tight) {
                return tight;
            }
        }
        let bounding_box = self.rectangle(
            Square::new(view.columns.first(), view.rows.first()),
            Square::new(view.columns.last(), view.rows.last()),
        );
        let mut anchors = self.anchors();
        let is_sparse = (size as i64) < bounding_box.area() / 16 || self.trail.is_some() || bounding_box.is_strip();
        let prefers_close_up = is_faulty || (is_sparse && !anchors.is_empty());
        if bounding_box.longest_side() <= limits.window || (!prefers_close_up && bounding_box.area() <= MOST_PIXELS) {
            return bounding_box;
        }
        if anchors.is_empty() {
            anchors.extend(wanted.first());
        }
        anchors.truncate(MOST_ANCHORS);
        let margin = if anchors.len() == 1 { 7 } else { 5 };
        let view = self.around(&anchors, margin);
        let cropped = !wanted.iter().all(|&square| view.contains(square));
        View { cropped, ..view }
    }

    fn rectangle(&self, low: Square, high: Square) -> View {
        View {
            columns: Axis::span(low.column(), high.column(), &self.surface.columns()),
            rows: Axis::span(low.row(), high.row(), &self.surface.rows()),
            cropped: false,
            outline: self.board.outline(),
            layers: None,
        }
    }

    fn around(&self, squares: &[Square], margin: i64) -> View {
        let columns = squares.iter().map(|square| square.column()).collect();
        let rows = squares.iter().map(|square| square.row()).collect();
        View {
            columns: Axis::around(columns, margin, &self.surface.columns()),
            rows: Axis::around(rows, margin, &self.surface.rows()),
            cropped: false,
            outline: self.board.outline(),
            layers: None,
        }
    }

    /// Every square that holds a part of the answer.
    fn wanted(&self) -> Vec<Square> {
        let mut squares = self.focus.clone();
        squares.extend(self.pieces.iter().map(|&(square, _)| square));
        squares.extend(self.marks.values().flatten());
        squares.extend(self.labels.keys());
        let mut steps: Vec<_> =
            [&self.arrows, &self.fault_arrows, &self.links].into_iter().flatten().copied().collect();
        match &self.trail {
            Some(trail) if trail.kind == RouteStyle::Path => steps.extend(trail.steps()),
            Some(trail) => squares.extend(&trail.squares),
            None => {}
        }
        let legs = steps.into_iter().flat_map(|step| step.legs(&self.surface));
        let legs = legs.chain(self.stages.iter().flat_map(|stage| stage.legs.iter().copied()));
        squares.extend(legs.flat_map(|leg| [leg.from.square, leg.to.square]));
        if squares.is_empty() {
            squares.extend(self.occupants.keys());
        }
        squares
    }

    fn faults(&self) -> Vec<Square> {
        let ends = self.fault_arrows.iter().flat_map(|step| [step.from, step.to]);
        ends.chain(self.marked(Mark::Fault).iter().copied()).take(MOST_ANCHORS).collect()
    }

    /// The few squares that matter most: the faults, or else the piece, start and end.
    pub(super) fn anchors(&self) -> Vec<Square> {
        let mut anchors = self.faults();
        if anchors.is_empty() {
            anchors.extend(self.marked(Mark::Start).iter().take(MOST_ANCHORS));
            anchors.extend(self.marked(Mark::End).iter().take(MOST_ANCHORS));
            if let [(square, _)] = self.pieces[..] {
                anchors.push(square);
            }
        }
        anchors.sort_unstable();
        anchors.dedup();
        anchors
    }
}
