//! What the cells of a picture are like in any medium: their shades, their neighbours, and their labels.

use std::collections::BTreeMap;

use super::Diagram;
use super::layers::Layers;
use super::view::View;
use crate::notation::Style;
use crate::{Geometry, Offset, Square};

/// The steps across the sides of a square.
const SQUARE_STEPS: [Offset; 4] = [Offset::new(1, 0), Offset::new(0, 1), Offset::new(-1, 0), Offset::new(0, -1)];

/// A hexagon has flat sides at the top and bottom, and these steps lead across its sides.
pub(super) const UP: Offset = Offset::new(0, 1);
pub(super) const UP_RIGHT: Offset = Offset::new(1, 1);
pub(super) const DOWN_RIGHT: Offset = Offset::new(1, 0);
pub(super) const DOWN: Offset = Offset::new(0, -1);
pub(super) const DOWN_LEFT: Offset = Offset::new(-1, -1);
pub(super) const UP_LEFT: Offset = Offset::new(-1, 0);
const HEXAGON_STEPS: [Offset; 6] = [UP, UP_RIGHT, DOWN_RIGHT, DOWN, DOWN_LEFT, UP_LEFT];

/// The shade of a cell. No two that touch have the same, and only hexagons need the middle one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shade {
    Light,
    Middle,
    Dark,
}

/// What lies across a side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Across {
    /// This cell or hole.
    Cell(Square),
    /// A joined edge: the top or the bottom if `ends`, and otherwise the left or the right.
    Seam { ends: bool },
    /// An edge of the board or of a layer.
    Wall,
}

/// The name of a file or a rank of hexagons, which stands one `step` from the cell `beside`.
pub(super) struct EdgeLabel {
    pub beside: Square,
    pub step: Offset,
    pub text: String,
}

impl Diagram {
    pub(super) fn shade(&self, square: Square) -> Shade {
        let sum = match self.board.geometry() {
            Geometry::Hexagons => {
                let shades = [Shade::Middle, Shade::Light, Shade::Dark];
                return shades[(square.column + square.row).rem_euclid(3) as usize];
            }
            Geometry::Box(shape) => shape.point_of(square).iter().sum(),
            _ => square.column + square.row,
        };
        if sum % 2 == 0 { Shade::Dark } else { Shade::Light }
    }

    /// The step across each side of a cell.
    pub(super) fn steps(&self) -> &'static [Offset] {
        if self.board.has_hexagons() { &HEXAGON_STEPS } else { &SQUARE_STEPS }
    }

    /// What lies one of the [`steps`](Self::steps) from `square`.
    pub(super) fn across(&self, square: Square, step: Offset) -> Across {
        let next = square.plus(step);
        let leaves_sideways = match self.board.geometry() {
            Geometry::Box(shape) => {
                let (columns, _) = shape.layer_size();
                (square.column - 1).div_euclid(columns) != (next.column - 1).div_euclid(columns)
            }
            _ => !self.surface.columns().contains(&next.column),
        };
        let leaves_vertically = !self.surface.rows().contains(&next.row);
        let meets_wall =
            (leaves_sideways && !self.surface.sides_joined) || (leaves_vertically && !self.surface.ends_joined);
        if meets_wall || self.board.is_cut_off(next) {
            Across::Wall
        } else if leaves_sideways || leaves_vertically {
            Across::Seam { ends: !leaves_sideways }
        } else {
            Across::Cell(next)
        }
    }

    /// The labels round the hexagons in `view`: each file's under its lowest cell, and each rank's before its first.
    /// Gliński's ranks turn upward at the middle file, so they are named after their last cell too.
    pub(super) fn edge_labels(&self, view: &View) -> Vec<EdgeLabel> {
        let glinski = self.notation.glinski().filter(|_| self.notation.style != Style::Pair);
        let mut lowest = BTreeMap::new();
        let mut first = BTreeMap::new();
        let mut last = BTreeMap::new();
        for square in view.squares() {
            lowest.entry(square.column).or_insert(square);
            if glinski.is_none_or(|names| square.column <= names.side) {
                first.entry(square.row).or_insert(square);
            }
            if let Some(names) = glinski.filter(|names| square.column >= names.side) {
                last.insert(names.rank(square), square);
            }
        }
        let files = lowest.into_iter().map(|(column, beside)| (beside, DOWN, self.column_label(column)));
        let rank_starts = first.into_iter().map(|(row, beside)| (beside, UP_LEFT, self.row_label(row)));
        let rank_ends = last.into_iter().map(|(rank, beside)| (beside, UP_RIGHT, rank.to_string()));
        files.chain(rank_starts).chain(rank_ends).map(|(beside, step, text)| EdgeLabel { beside, step, text }).collect()
    }

    /// What stands above the layer that is shown at `index`: its cells' name without the column and row.
    pub(super) fn layer_title(&self, layers: &Layers, index: usize) -> String {
        let name = self.name(layers.square(index, 1, 1));
        format!("layer {}", name.rsplitn(3, ',').last().unwrap_or_default())
    }
}
