//! Where the squares or hexagons lie in a picture, for the pointer and the keyboard.

use serde::Serialize;
use wazir::diagram::SvgLayout;

use crate::scene::Scene;
use crate::state::Ask;

/// How much lower a row of hexagons lies for each unit to the right: tan 30°.
const HEXAGON_SLOPE: f64 = 0.577_350_269_189_625_8;

/// The columns and rows of a picture, from its top left.
#[derive(Serialize)]
pub struct Grid {
    width: f64,
    height: f64,
    /// The height of a cell.
    side: f64,
    /// How much lower a row lies for each unit to the right.
    slope: f64,
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// It shows every square, so it stays in place when the piece moves.
    whole: bool,
    /// The column and row of the piece.
    piece: (String, String),
}

/// Numbers are text, since the infinite board has some that JavaScript would round.
#[derive(Serialize)]
struct Column {
    number: String,
    centre: f64,
    /// The indices of the first and the last row that it has. A hexagon or a triangle cuts its columns short.
    span: (usize, usize),
}

#[derive(Serialize)]
struct Row {
    number: String,
    /// Where its middle line meets the left edge of the picture.
    centre: f64,
}

impl Grid {
    pub fn new(scene: &Scene, layout: &SvgLayout) -> Self {
        let slope = if scene.board().has_hexagons() { HEXAGON_SLOPE } else { 0.0 };
        let mut columns: Vec<(i64, Column)> = Vec::new();
        let mut rows: Vec<(i64, Row)> = Vec::new();
        // From the top row down.
        for square in Vec::from_iter(layout.squares()).into_iter().rev() {
            let Some((x, y)) = layout.centre(square) else { continue };
            if rows.last().is_none_or(|(number, _)| *number != square.row()) {
                rows.push((square.row(), Row { number: square.row().to_string(), centre: y - slope * x }));
            }
            let row_index = rows.len() - 1;
            match columns.binary_search_by_key(&square.column(), |(number, _)| *number) {
                Ok(index) => columns[index].1.span.1 = row_index,
                Err(index) => {
                    let number = square.column();
                    let column = Column { number: number.to_string(), centre: x, span: (row_index, row_index) };
                    columns.insert(index, (number, column));
                }
            }
        }
        let by_hand = scene.route.last().filter(|_| scene.state.ask == Ask::Hand);
        let piece = by_hand.unwrap_or(&scene.square);
        Self {
            width: layout.width(),
            height: layout.height(),
            side: layout.square_size(),
            slope,
            whole: scene.board().size() == Some((columns.len() as i64, rows.len() as i64)),
            columns: columns.into_iter().map(|(_, column)| column).collect(),
            rows: rows.into_iter().map(|(_, row)| row).collect(),
            piece: (piece.column().to_string(), piece.row().to_string()),
        }
    }
}
