//! The names of the columns and rows.

use crate::diagram::Diagram;
use crate::diagram::axis::Axis;
use crate::diagram::view::View;

use super::glyphs;
use super::path::Point;

/// Between the board and its labels.
pub(super) const GAP: f64 = 8.0;

#[derive(Clone, Debug)]
pub(super) struct Labels {
    pub columns: Vec<(i64, String)>,
    pub rows: Vec<(i64, String)>,
    /// The labels of hexagons or layers, in place of `columns` and `rows`. Each has its middle, from the board's top
    /// left.
    pub placed: Vec<(String, Point)>,
    /// The height of a digit.
    pub size: f64,
    /// Column labels are too long to stand side by side, and run upward.
    pub upward: bool,
    /// Column labels stand above the board, as those of a matrix do.
    pub on_top: bool,
    /// The room that the row labels take.
    pub width: f64,
    /// The room that the column labels take.
    pub height: f64,
}

impl Labels {
    /// The height of a digit beside squares of side `square`.
    pub fn size(diagram: &Diagram, square: f64) -> f64 {
        let usual_size: f64 = if square >= 40.0 { 12.0 } else { 11.0 };
        let is_large = cfg!(feature = "pdf") && diagram.has_large_labels;
        if is_large { usual_size.max(0.4 * square) } else { usual_size }
    }

    /// Labels that have their places within the board's own room.
    pub fn placed(placed: Vec<(String, Point)>, size: f64) -> Labels {
        Labels {
            columns: Vec::new(),
            rows: Vec::new(),
            placed,
            size,
            upward: false,
            on_top: false,
            width: 0.0,
            height: 0.0,
        }
    }

    pub fn new(diagram: &Diagram, view: &View, square: f64) -> Labels {
        let size = Labels::size(diagram, square);
        let all = |axis: &Axis, label: &dyn Fn(i64) -> String| -> Vec<(i64, String)> {
            axis.lines().map(|line| (line, label(line))).collect()
        };
        let mut columns = all(&view.columns, &|column| diagram.column_label(column));
        let mut rows = all(&view.rows, &|row| diagram.row_label(row));
        let widest =
            |labels: &[(i64, String)]| labels.iter().map(|(_, label)| glyphs::width(label, size)).fold(0.0, f64::max);
        let column_width = widest(&columns);
        let row_width = widest(&rows);
        let upward = column_width + 6.0 > square.max(44.0);
        let label_width = if upward { size } else { column_width };
        let label_height = if upward { column_width } else { size + 2.0 };
        thin(&mut columns, (label_width + 6.0) / square);
        thin(&mut rows, (size + 6.0) / square);
        Labels {
            columns,
            rows,
            placed: Vec::new(),
            size,
            upward,
            on_top: diagram.is_matrix(),
            width: (row_width + GAP).ceil(),
            height: (label_height + GAP).ceil(),
        }
    }
}

/// Keeps every 1st, 2nd, 5th or 10th label, so that those kept are at least `squares` apart.
fn thin(labels: &mut Vec<(i64, String)>, squares: f64) {
    let stride = [1, 2, 5].into_iter().find(|&stride| stride as f64 >= squares).unwrap_or(10);
    if labels.len() as i64 > stride {
        labels.retain(|(line, label)| label.parse().unwrap_or(line - 1) % stride == 0);
    } else {
        labels.truncate(1);
    }
}
