//! A placement as its board: a grid of marks, or the ranks of a FEN.

use std::cmp::Reverse;

use crate::diagram::Figure;
use crate::placements::Arrangement;
use crate::questions::lattice::Lattice;
use crate::{Board, Error, Mover, Notation, Result, Square, SquareSet};

impl Mover {
    /// The board from its top row down, with the piece's letter on each of `pieces`, `#` on each hole
    /// and `.` elsewhere. The position's other pieces are left out.
    ///
    /// # Errors
    /// If the board is infinite, or has more squares than a search takes.
    pub fn placement_grid(&self, pieces: &SquareSet) -> Result<String> {
        grid(self.board(), &[(Figure::of(self).letter().to_string(), pieces)])
    }

    /// The same board as the first field of a FEN, with `*` for a hole.
    ///
    /// # Errors
    /// As [`placement_grid`](Self::placement_grid), and if the board is no [rectangle](Board::is_rectangle).
    pub fn placement_fen(&self, pieces: &SquareSet) -> Result<String> {
        fen(self.board(), &[(Figure::of(self).letter().to_string(), pieces)])
    }
}

impl Arrangement {
    /// As [`Mover::placement_grid`], with a letter for each kind of piece and a number for each colour.
    ///
    /// # Errors
    /// As that method.
    pub fn grid(&self, board: &Board) -> Result<String> {
        grid(board, &self.marked_squares())
    }

    /// As [`Mover::placement_fen`].
    ///
    /// # Errors
    /// As that method, and for colours or more than two armies, which have no letters.
    pub fn fen(&self, board: &Board) -> Result<String> {
        let marked = self.marked_squares();
        if marked.iter().any(|(mark, _)| mark.starts_with(|first: char| first.is_ascii_digit())) {
            return Err(Error::input("a FEN has only white and black pieces: ask for a grid"));
        }
        fen(board, &marked)
    }

    fn marked_squares(&self) -> Vec<(String, &SquareSet)> {
        self.marks().into_iter().zip(self.iter().map(|(_, squares)| squares)).collect()
    }
}

/// The squares of `board` that are in `marked`, each with its mark, and the holes with theirs. They come as they are
/// read, from the top left.
fn in_reading_order<'a>(board: &Board, marked: &'a [(String, &SquareSet)], hole: &'a str) -> Vec<(Square, &'a str)> {
    let mut marks: Vec<(Square, &str)> = board.holes().map(|square| (square, hole)).collect();
    for (mark, squares) in marked {
        marks.extend(squares.iter().filter(|&square| board.contains(square)).map(|square| (square, mark.as_str())));
    }
    marks.sort_unstable_by_key(|(square, _)| (Reverse(square.row), square.column));
    marks.dedup_by_key(|(square, _)| *square);
    marks
}

fn grid(board: &Board, marked: &[(String, &SquareSet)]) -> Result<String> {
    let Lattice { columns, rows } = Lattice::new(board, "a grid")?;
    if !board.is_rectangle() {
        let mark_on =
            |square| marked.iter().find(|(_, squares)| squares.contains(square)).map(|(mark, _)| mark.as_str());
        let text = |square| if board.is_hole(square) { "#" } else { mark_on(square).unwrap_or(".") }.to_owned();
        return Ok(board.cell_grid(&Notation::for_board(board), text));
    }
    let mut marks = in_reading_order(board, marked, "#").into_iter().peekable();
    let mut grid = String::new();
    for row in (1..=i64::from(rows)).rev() {
        for column in 1..=i64::from(columns) {
            let here = marks.next_if(|(square, _)| *square == Square::new(column, row));
            grid += here.map_or(".", |(_, mark)| mark);
            grid.push(if column == i64::from(columns) { '\n' } else { ' ' });
        }
    }
    grid.pop();
    Ok(grid)
}

fn fen(board: &Board, marked: &[(String, &SquareSet)]) -> Result<String> {
    let Lattice { columns, rows } = Lattice::new(board, "a FEN")?;
    if !board.is_rectangle() {
        return Err(Error::input("a FEN has ranks of one length, which this board lacks: ask for a grid or a list"));
    }
    let mut marks = in_reading_order(board, marked, "*").into_iter().peekable();
    let gap = |squares: i64| if squares > 0 { squares.to_string() } else { String::new() };
    let mut fen = String::new();
    for row in (1..=i64::from(rows)).rev() {
        let mut last_column = 0;
        while let Some((square, mark)) = marks.next_if(|(square, _)| square.row == row) {
            fen += &gap(square.column - last_column - 1);
            fen += mark;
            last_column = square.column;
        }
        fen += &gap(i64::from(columns) - last_column);
        fen.push('/');
    }
    fen.pop();
    Ok(fen)
}
