//! What the files of clues and of regions share: their limits, their holes, and how they are written.

use std::fmt;

use crate::error::{Message, quote};
use crate::input::cells::sole_character;
use crate::input::grid::{Alphabet, Grid, Titled, read_one};
use crate::input::text::{Text, lines};
use crate::{Board, Error, Result, Square};

/// The most cells of a puzzle, holes included.
const MOST_CELLS: usize = 1024;
const MOST_BYTES: usize = 1 << 20;

/// The marks of holes, unless others are named. A puzzle may use any one of them.
const HOLES: &str = "#*@";

/// Refuses a board that no puzzle can have.
pub(crate) fn require_puzzle_size(board: &Board) -> Result<()> {
    board.require_squares("a puzzle")?;
    let (columns, rows) = board.size().ok_or_else(|| Error::input("a puzzle needs a finite board"))?;
    require_cells(columns as u64, rows as u64)
}

pub(super) fn require_cells(columns: u64, rows: u64) -> Result<()> {
    if columns * rows > MOST_CELLS as u64 {
        let message = format!("a puzzle of {columns}x{rows} is past the limit of {MOST_CELLS} squares, which is 32x32");
        return Err(Error::limit(message));
    }
    Ok(())
}

impl Board {
    /// Refuses a board that lacks the size or a hole of the one that a puzzle is `drawn` on.
    pub(crate) fn require_drawn_as(&self, drawn: &Board) -> Result<()> {
        self.require_squares("a puzzle")?;
        self.require_size_of(drawn, "the puzzle")?;
        let Some(square) = drawn.holes().find(|&hole| !self.is_hole(hole)) else { return Ok(()) };
        let words = "the puzzle has a hole on {}, but the board has a square there";
        Err(Error::input(Message::with_squares(words, &[square])))
    }
}

/// The text of a puzzle, and what its cells may hold.
pub(super) struct PuzzleFile<'a> {
    pub(super) text: &'a Text<'a>,
    pub(super) alphabet: Alphabet<'a>,
    are_holes_named: bool,
    /// Whether a line is no part of the grid, since the caller reads it.
    pub(super) is_read_apart: fn(&str) -> bool,
}

/// The cells of a puzzle that are no holes, with their squares, from the top left.
pub(super) type SquareCells<'a> = Vec<(Square, &'a str)>;

impl<'a> PuzzleFile<'a> {
    /// `is_square` says what a cell may hold, and `holes` are the marks of holes if the user has named them.
    pub(super) fn new(text: &'a Text<'a>, is_square: fn(&str) -> bool, holes: Option<&'a str>) -> Self {
        let alphabet = Alphabet::new(is_square, holes.unwrap_or(HOLES));
        Self { text, alphabet, are_holes_named: holes.is_some(), is_read_apart: |_| false }
    }

    /// Reads the grid. `interpret` takes it, and the numbers that follow the sides on any size line.
    pub(super) fn read<T>(&self, interpret: impl Fn(&mut Grid<'a>, &[&'a str]) -> Result<T>) -> Result<Titled<'a, T>> {
        if self.text.all().len() > MOST_BYTES {
            return Err(Error::limit("the puzzle's text is past the limit of 1 MiB"));
        }
        let lines: Vec<_> = lines(self.text.all()).filter(|line| !(self.is_read_apart)(line)).collect();
        read_one(self.text, &lines, self.alphabet, interpret)
    }

    /// The board that `grid` draws, and the cells of its squares.
    pub(super) fn squares(&self, grid: &Grid<'a>) -> Result<(Board, SquareCells<'a>)> {
        let (columns, rows) = grid.size();
        require_cells(columns as u64, rows as u64)?;
        let cells = squares_from_top_left(columns as i64, rows as i64).zip(grid.cells());
        let (holes, squares): (Vec<_>, Vec<_>) = cells.partition(|(_, cell)| self.alphabet.is_hole(cell));
        if squares.is_empty() {
            return Err(Error::input("the puzzle is all holes: it needs at least one square"));
        }
        if !self.are_holes_named {
            self.require_one_hole_mark(&holes)?;
        }
        let holes = holes.into_iter().map(|(hole, _)| hole);
        let board = Board::builder(columns as i64, rows as i64).holes(holes).build()?;
        Ok((board, squares))
    }

    /// Refuses two marks for holes, since one of them may stand for something else.
    fn require_one_hole_mark(&self, holes: &[(Square, &str)]) -> Result<()> {
        let Some(&(_, first)) = holes.first() else { return Ok(()) };
        let Some(&(_, other)) = holes.iter().find(|(_, cell)| sole_character(cell) != sole_character(first)) else {
            return Ok(());
        };
        let message = format!("and {} may not both be holes: name the holes with --map-holes", quote(first));
        Err(self.text.error(other, &message))
    }

    /// The note that names the lines that were taken for titles.
    pub(super) fn note_on(&self, titles: &[&str]) -> Option<String> {
        const MOST_NAMED: usize = 4;
        let place = |title: &&str| format!("line {} of the puzzle, {}", self.text.line_of(title), quote(title.trim()));
        let places: Vec<_> = titles.iter().take(MOST_NAMED).map(place).collect();
        let more = if titles.len() > MOST_NAMED { ", and more" } else { "" };
        (!titles.is_empty()).then(|| format!("ignored {}{more}", places.join(", and ")))
    }
}

fn squares_from_top_left(columns: i64, rows: i64) -> impl Iterator<Item = Square> {
    (1..=rows).rev().flat_map(move |row| (1..=columns).map(move |column| Square::new(column, row)))
}

/// Writes the rows of `board` from the top, with `#` for a hole and no last line break.
pub(super) fn write(f: &mut fmt::Formatter<'_>, board: &Board, cell: impl Fn(Square) -> String) -> fmt::Result {
    let (columns, rows) = board.size().unwrap_or_default();
    let cell_or_hole = |square| if board.is_hole(square) { "#".to_owned() } else { cell(square) };
    let cells: Vec<_> = squares_from_top_left(columns, rows).map(cell_or_hole).collect();
    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let padded: Vec<_> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
    let lines: Vec<_> = padded.chunks(columns as usize).map(|row| row.join(" ")).collect();
    f.write_str(&lines.join("\n"))
}
