//! The names of a board's squares: what a notation makes of them once it knows the board.

use std::str::FromStr;

use crate::error::quote;
use crate::notation::{Names, Style, style_of};
use crate::{Board, Error, Geometry, Notation, Outline, Result, Square};

impl Notation {
    /// The notation that writes `c2` on a finite board, and always `3,2` on the infinite one. On a box it writes
    /// `3,3,3`, on a graph the names of the vertices, and on a hexagon those of Gliński's chess.
    pub fn for_board(board: &Board) -> Self {
        if let Some(Outline::Hexagon(side)) = board.outline() {
            return Self::for_hexagon(side as u32);
        }
        match board.geometry() {
            Geometry::Box(shape) => Self::only_pairs().with_names(Names::Box(*shape).store()),
            Geometry::Graph(graph) => Self::only_pairs().with_names(graph.names()),
            _ if board.size().is_some() => Self::default(),
            _ => Self::only_pairs(),
        }
    }

    /// Takes pairs as `row,column` from the top left of `board`, and writes pairs.
    ///
    /// # Errors
    /// If the board is infinite, a hexagon, a box or a graph.
    pub fn matrix(self, board: &Board) -> Result<Self> {
        board.require_flat("--matrix")?;
        if let Some(Outline::Hexagon(_)) = board.outline() {
            return Err(Error::input("matrix coordinates count from the top left corner, which a hexagon lacks"));
        }
        let (_, rows) = board.size().ok_or_else(|| {
            Error::input("matrix coordinates count from the top left corner, so they need a finite board")
        })?;
        Ok(self.with_matrix_rows(rows))
    }

    /// Reads a square of `board`. A character that the board's [map](Board::from_map) has only once
    /// names its square too.
    ///
    /// # Errors
    /// If `text` names no square of the board.
    #[inline]
    pub fn read(&self, text: &str, board: &Board) -> Result<Square> {
        let square = self.read_within(text, board)?;
        if board.is_hole(square) {
            return Err(Error::input(format!("square {} is a hole: no piece can stand there", quote(text))).off_board());
        }
        Ok(square)
    }

    /// Reads a square that lies within the edges of `board`, hole or not.
    #[inline]
    pub(crate) fn read_within(&self, text: &str, board: &Board) -> Result<Square> {
        match self.parse(text) {
            Some(square) if board.encloses(square) => Ok(square),
            _ if !board.is_flat() => Err(self.no_such_cell(text, board)),
            Some(square) if board.outline().is_some() => Err(self.off_the_outline(text, square, board)),
            Some(_) => Err(self.off_the_board(text, board)),
            None => self.read_mark(text, board),
        }
    }

    /// The error for a `text` that names no cell of a box and no vertex of a graph.
    #[cold]
    fn no_such_cell(&self, text: &str, board: &Board) -> Error {
        let first = self.write(board.low);
        let last = self.write(board.high);
        let name = quote(text);
        match board.geometry() {
            Geometry::Box(_) if self.is_square(text) => {
                let slip = self.likely_slip(text.trim());
                Error::input(format!("cell {name} is off the board, which runs from {first} to {last}{slip}"))
                    .off_board()
            }
            Geometry::Box(shape) => Error::input(format!(
                "{name} is not a cell of this box: write its {} coordinates, as in {last}",
                shape.dimensions()
            )),
            _ => Error::input(format!(
                "{name} is not a vertex of the graph, whose names run from {} to {}",
                quote(&first),
                quote(&last)
            )),
        }
    }

    #[cold]
    fn read_mark(&self, text: &str, board: &Board) -> Result<Square> {
        let character = text.trim().parse().ok();
        if let Some(&(_, square)) = board.marks().iter().find(|(mark, _)| Some(*mark) == character) {
            return Ok(square);
        }
        let pair = if self.puts_row_first() { "row,column" } else { "column,row" };
        let or_mark = match board.marks().first() {
            Some((mark, _)) => format!(", or as a character that the map has only once, such as {mark:?}"),
            None => String::new(),
        };
        Err(Error::input(format!("{} is not a square: write it like c2, 2c or 3,2 ({pair}){or_mark}", quote(text))))
    }

    #[cold]
    fn off_the_board(&self, text: &str, board: &Board) -> Error {
        let Some((columns, rows)) = board.size() else {
            return Error::limit(format!("square {} is past the limit: {INFINITE_RANGE}", quote(text)));
        };
        let ranges = if style_of(text.trim().as_bytes()) == Style::Pair {
            let range = |last: i64| format!("from {} to {}", 1 - self.base(), last - self.base());
            match self.matrix_rows() {
                Some(_) => format!("rows run {}, columns {}", range(rows), range(columns)),
                None => format!("columns run {}, rows {}", range(columns), range(rows)),
            }
        } else {
            let last = Notation::default().column_label(columns);
            format!("columns run from a to {last}, rows from 1 to {rows}")
        };
        Error::input(format!("square {} is off the board: {ranges}{}", quote(text), self.likely_slip(text.trim())))
            .off_board()
    }

    /// The error for a `square` that a hexagon or a triangle lacks. It names the ends of its file, or of the board.
    #[cold]
    fn off_the_outline(&self, text: &str, square: Square, board: &Board) -> Error {
        let notation = self.like(text);
        let (columns, rows) = board.size().unwrap_or_default();
        let mut file = (1..=rows).map(|row| Square::new(square.column, row)).filter(|&cell| board.encloses(cell));
        let ranges = match file.next() {
            Some(first) => {
                let last = file.next_back().unwrap_or(first);
                format!("its file runs from {} to {}", notation.write(first), notation.write(last))
            }
            None => {
                let skips_j = notation.glinski().is_some() && notation.style != Style::Pair && columns >= 10;
                let without = if skips_j { ", without j" } else { "" };
                format!("files run from {} to {}{without}", notation.column_label(1), notation.column_label(columns))
            }
        };
        Error::input(format!("square {} is off the board: {ranges}{}", quote(text), self.likely_slip(text.trim())))
            .off_board()
    }

    /// Advice for an off-board square that looks like a chess move (`Nf3`) or a zero-based pair, and otherwise "".
    fn likely_slip(&self, text: &str) -> &'static str {
        let has_zero = || text.split(|c: char| !c.is_ascii_digit()).any(|number| number == "0");
        match text.as_bytes() {
            [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'z', b'1'..=b'9', ..] => "; leave out the piece's letter",
            bytes if style_of(bytes) == Style::Pair && self.base() == 0 && has_zero() => {
                "; to count from 0, give --zero-based"
            }
            _ => "",
        }
    }
}

const INFINITE_RANGE: &str = "coordinates run from -10^18 to 10^18";

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Notation::default().read_within(text, &Board::infinite())
    }
}
