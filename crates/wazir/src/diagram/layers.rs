//! How the layers of a box lie side by side in a picture, in rows if they are many.

use crate::{BoxShape, Square};

/// The layers that a picture shows. A layer's number counts from 0 along the frame.
#[derive(Clone, Debug)]
pub(super) struct Layers {
    /// The numbers of the layers that are shown, in rising order.
    pub shown: Vec<i64>,
    /// The columns of one layer.
    pub columns: i64,
    /// The rows of one layer.
    pub rows: i64,
    /// How many layers lie side by side.
    pub across: usize,
}

impl Layers {
    /// The layers `shown` of a box, in rows of at most `most_across`.
    pub fn new(shape: &BoxShape, shown: Vec<i64>, most_across: usize) -> Layers {
        let (columns, rows) = shape.layer_size();
        // A row is best filled by all the layers along the last axes that choose a layer.
        let layer_axes = &shape.sides()[..shape.dimensions() - 2];
        let products =
            (0..layer_axes.len()).map(|first| layer_axes[first..].iter().map(|&side| side as usize).product());
        let products: Vec<usize> = products.collect();
        let is_whole = shown.len() == products[0];
        let natural = products.into_iter().find(|&count| is_whole && (2..=most_across).contains(&count));
        let balanced = shown.len().div_ceil(shown.len().div_ceil(most_across));
        Layers { shown, columns, rows, across: natural.unwrap_or(balanced) }
    }

    /// How many rows of layers there are.
    pub fn down(&self) -> usize {
        self.shown.len().div_ceil(self.across)
    }

    /// The cell in `column` and `row` of the layer that is shown at `index`.
    pub fn square(&self, index: usize, column: i64, row: i64) -> Square {
        Square::new(self.shown[index] * self.columns + column, row)
    }

    /// The index at which the layer of `square` is shown, and the square's column in that layer.
    pub fn locate(&self, square: Square) -> Option<(usize, i64)> {
        let index = self.shown.binary_search(&(square.column - 1).div_euclid(self.columns)).ok()?;
        Some((index, (square.column - 1).rem_euclid(self.columns) + 1))
    }
}
