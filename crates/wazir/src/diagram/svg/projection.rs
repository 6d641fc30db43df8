//! Where hexagons and the layers of a box lie in an SVG. Points here are in pixels from the board's top left.

use super::glyphs;
use super::labels::GAP;
use super::path::Point;
use crate::diagram::Diagram;
use crate::diagram::layers::Layers;
use crate::diagram::tiling::{DOWN, EdgeLabel};
use crate::diagram::view::View;
use crate::{Offset, Square};

/// How far apart two files of hexagons are, where neighbouring centres are 1 apart: sin 60°.
pub(super) const FILE_PITCH: f64 = 0.866_025_403_784_438_6;
/// The paper between two layers.
const LAYER_GAP: f64 = 18.0;

/// How the frame's columns and rows are laid on the paper.
#[derive(Clone, Copy, Debug)]
pub(super) enum Projection {
    /// As they are.
    Grid,
    /// Each column is narrower, and half a cell lower than the one before. The frame's bottom left is at `origin`.
    Hexagons { origin: Point },
    /// In layers, whose top left corners are at `origin` and multiples of `pitch` from it.
    Layers { origin: Point, pitch: Point },
}

/// A projection, with the room that it takes and the labels that lie within that room.
pub(super) struct Projected {
    pub projection: Projection,
    pub width: f64,
    pub height: f64,
    /// Each label with its middle.
    pub labels: Vec<(String, Point)>,
}

/// What going so far along the `columns` and `rows` of hexagons comes to on the paper.
pub(super) fn sheared(columns: f64, rows: f64) -> Point {
    (columns * FILE_PITCH, columns / 2.0 - rows)
}

/// The way to the neighbour of a hexagon that is `step` away, with length 1.
pub(super) fn heading(step: Offset) -> Point {
    sheared(step.columns as f64, step.rows as f64)
}

/// The top left corner of the layer that is shown at `index`.
pub(super) fn layer_corner(layers: &Layers, index: usize, origin: Point, pitch: Point) -> Point {
    (origin.0 + (index % layers.across) as f64 * pitch.0, origin.1 + (index / layers.across) as f64 * pitch.1)
}

/// A rectangle, by its middle and half its width and height.
#[derive(Clone, Copy)]
struct Extent {
    middle: Point,
    half: Point,
}

impl Extent {
    fn is_near(self, other: Extent) -> bool {
        let across = (self.middle.0 - other.middle.0).abs() - self.half.0 - other.half.0;
        let down = (self.middle.1 - other.middle.1).abs() - self.half.1 - other.half.1;
        across < 5.0 && down < 4.0
    }
}

impl Projected {
    /// The hexagons in `view`, whose centres are `size` apart, with labels `text` high and `border` to spare.
    /// `along` gives how far a square lies along the columns and the rows.
    pub fn hexagons(
        diagram: &Diagram,
        view: &View,
        along: impl Fn(Square) -> Option<Point>,
        size: f64,
        text: f64,
        border: f64,
    ) -> Projected {
        let centre = |square| along(square).map(|(columns, rows)| sheared(columns, rows));
        let mut labels: Vec<(String, Extent)> = Vec::new();
        for EdgeLabel { beside, step, text: words } in diagram.edge_labels(view) {
            let Some((x, y)) = centre(beside) else { continue };
            let half = (glyphs::width(&words, text) / 2.0, text / 2.0);
            let (right, down) = heading(step);
            let away = size / 2.0 + GAP * 0.75 + border;
            // A long name of a file keeps clear of the next file, which reaches lower.
            let aside = if step == DOWN { (size * 0.4 - half.0).min(0.0) } else { right.signum() * (half.0 + 2.0) };
            let below = if step == DOWN { away + text / 2.0 } else { down * away };
            let extent = Extent { middle: (x + right * away + aside, y + below), half };
            if !labels.iter().any(|&(_, earlier)| earlier.is_near(extent)) {
                labels.push((words, extent));
            }
        }
        let half = (size / 2.0 / FILE_PITCH + border, size / 2.0 + border);
        let cells = view.squares().filter_map(centre).map(|middle| Extent { middle, half });
        let mut low = (f64::MAX, f64::MAX);
        let mut high = (f64::MIN, f64::MIN);
        for Extent { middle, half } in cells.chain(labels.iter().map(|&(_, extent)| extent)) {
            low = (low.0.min(middle.0 - half.0), low.1.min(middle.1 - half.1));
            high = (high.0.max(middle.0 + half.0), high.1.max(middle.1 + half.1));
        }
        let moved = |(words, Extent { middle, .. })| (words, (middle.0 - low.0, middle.1 - low.1));
        Projected {
            projection: Projection::Hexagons { origin: (-low.0, -low.1) },
            width: (high.0 - low.0).ceil().max(0.0),
            height: (high.1 - low.1).ceil().max(0.0),
            labels: labels.into_iter().map(moved).collect(),
        }
    }

    /// The `layers` of a box, with squares of side `size` and labels `text` high. Each has its title above it and
    /// its columns' numbers below, and the first of a row has the rows' numbers.
    pub fn layers(diagram: &Diagram, layers: &Layers, size: f64, text: f64) -> Projected {
        let titles: Vec<String> = (0..layers.shown.len()).map(|index| diagram.layer_title(layers, index)).collect();
        let widest_title = titles.iter().map(|title| glyphs::width(title, text)).fold(0.0, f64::max);
        let width = layers.columns as f64 * size;
        let height = layers.rows as f64 * size;
        let line = text + GAP + 2.0;
        let widest_row = glyphs::width(&layers.rows.to_string(), text);
        let origin = ((widest_row + GAP).ceil(), line);
        let pitch = (width.max(widest_title.ceil()) + LAYER_GAP, height + 2.0 * line + LAYER_GAP / 2.0);
        let stride = |room: f64| ((room + 6.0) / size).ceil() as usize;
        let column_stride = stride(glyphs::width(&layers.columns.to_string(), text));
        let mut labels = Vec::new();
        for (index, title) in titles.into_iter().enumerate() {
            let (left, top) = layer_corner(layers, index, origin, pitch);
            let middle = left + glyphs::width(&title, text) / 2.0;
            labels.push((title, (middle, top - GAP - text / 2.0)));
            for column in (1..=layers.columns).step_by(column_stride) {
                let middle = (left + (column as f64 - 0.5) * size, top + height + GAP + text / 2.0);
                labels.push((diagram.column_label(column), middle));
            }
            for row in (1..=layers.rows).step_by(stride(text)).filter(|_| index % layers.across == 0) {
                let label = diagram.row_label(row);
                let middle = (left - GAP - glyphs::width(&label, text) / 2.0, top + height - (row as f64 - 0.5) * size);
                labels.push((label, middle));
            }
        }
        Projected {
            projection: Projection::Layers { origin, pitch },
            width: origin.0 + layers.across as f64 * pitch.0 - LAYER_GAP,
            height: layers.down() as f64 * pitch.1 - LAYER_GAP / 2.0,
            labels,
        }
    }
}
