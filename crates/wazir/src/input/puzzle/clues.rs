//! A board with some of a tour's move numbers.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::file::{self, PuzzleFile, require_cells};
use crate::error::quote;
use crate::input::cells::{is_missing_value, sole_character};
use crate::input::grid::Grid;
use crate::input::number::number;
use crate::input::text::Text;
use crate::sorting::CollectSorted;
use crate::{Board, Error, Result, Square};

/// A numbered puzzle, such as Hidato or Numbrix: a board on which some squares have their place in a tour.
///
/// Its text is a drawn board of numbers from 1, with one mark such as `.` or `0` for a blank, and `#` for a hole.
///
/// ```
/// let clues: wazir::puzzles::Clues = "1,0,#\n0,0,5".parse()?;
/// assert_eq!(clues.to_string(), "1 . #\n. . 5");
/// assert_eq!((clues.board().size(), clues.get("c1".parse()?)), (Some((3, 2)), Some(5)));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("Hidato", "Hidoku", "Numbrix"))]
pub struct Clues {
    board: Board,
    squares: BTreeMap<u64, Square>,
    note: Option<String>,
}

impl Clues {
    pub(crate) fn new(board: Board, clues: impl IntoIterator<Item = (u64, Square)>) -> Self {
        Self { board, squares: clues.into_iter().collect_sorted(), note: None }
    }

    /// Reads a puzzle in which the characters of `holes`, if given, mark the holes.
    ///
    /// # Errors
    /// If the text is no drawn board, a cell is no clue, a clue comes twice, or blanks have two different marks.
    pub fn read(text: &str, holes: Option<&str>) -> Result<Self> {
        let text = &Text::new(text);
        let file = PuzzleFile::new(text, |cell| number(cell).is_some() || is_blank(cell), holes);
        let read = file.read(|grid, further_numbers| interpret(&file, grid, further_numbers))?;
        Ok(Self { note: file.note_on(&read.titles), ..read.value })
    }

    /// The puzzle with the `numbers` that a player has written on its blanks, for the playground.
    #[doc(hidden)]
    #[must_use]
    pub fn with_numbers(&self, numbers: impl IntoIterator<Item = (u64, Square)>) -> Self {
        Self::new(self.board.clone(), self.iter().chain(numbers))
    }

    /// The board that it is drawn on, with its holes.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Each number with its square, the lowest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u64, Square)> + '_ {
        self.squares.iter().map(|(&number, &square)| (number, square))
    }

    /// The number on `square`, if it has one.
    pub fn get(&self, square: Square) -> Option<u64> {
        self.iter().find(|&(_, at)| at == square).map(|(number, _)| number)
    }

    /// Which lines of its text were ignored as titles.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}

/// Whether a cell has a mark to show that it holds no clue.
fn is_blank(cell: &str) -> bool {
    let is_sign = sole_character(cell).is_some_and(|mark| "._-?·…".contains(mark));
    is_sign || number(cell) == Some(0) || is_missing_value(cell)
}

fn interpret<'a>(file: &PuzzleFile<'a>, grid: &mut Grid<'a>, further_numbers: &[&str]) -> Result<Clues> {
    let text = file.text;
    if grid.cells().any(|cell| is_blank(cell) && !file.alphabet.is_hole(cell)) {
        grid.drop_empty_rows();
    } else {
        take_blank_edges(file, grid)?;
    }
    if let Some(extra) = further_numbers.first() {
        return Err(text.error(extra, "follows the size, but clues need no other number: leave it out"));
    }
    let (board, cells) = file.squares(grid)?;
    let (blanks, numbered): (Vec<_>, Vec<_>) = cells.iter().partition(|(_, cell)| cell.is_empty() || is_blank(cell));

    require_one_blank_mark(text, blanks.iter().map(|&(_, cell)| cell))?;
    let mut clues = BTreeMap::new();
    for (square, cell) in numbered {
        let Some(clue) = number(cell).and_then(|clue| u64::try_from(clue).ok()) else {
            let message = "is no clue: write a move number from 1 or . for a blank, and name holes with --map-holes";
            return Err(text.error(cell, message));
        };
        if clue > cells.len() as u64 {
            return Err(text.error(cell, &format!("is past the last square: the puzzle has {}", cells.len())));
        }
        if let Some((_, first)) = clues.insert(clue, (square, cell)) {
            return Err(text.error(cell, &format!("is given twice: it is also at {}", text.place(first))));
        }
    }
    Ok(Clues::new(board, clues.into_iter().map(|(clue, (square, _))| (clue, square))))
}

/// Refuses two marks for blanks, since one of them often stands for the holes. `_` and `__` are one mark.
fn require_one_blank_mark<'a>(text: &Text, mut blanks: impl Iterator<Item = &'a str>) -> Result<()> {
    let Some(first) = blanks.next() else { return Ok(()) };
    let mark = |cell: &str| if is_missing_value(cell) { Some('N') } else { cell.chars().next() };
    let Some(other) = blanks.find(|cell| mark(cell) != mark(first)) else { return Ok(()) };
    if let Some(empty) = [first, other].into_iter().find(|cell| cell.is_empty()) {
        let message = "this cell is empty: write the mark of the other blanks, or name the holes with --map-holes";
        return Err(text.locate(Error::input(message), empty));
    }
    let advice = "name the holes with --map-holes, or write all blanks alike";
    Err(text.error(other, &format!("and {} are two marks for a blank, so one may be a hole: {advice}", quote(first))))
}

/// Where empty cells are the blanks, finds which empty rows and columns round the clues are the board's. The highest
/// clue and the holes must add up to its cells.
fn take_blank_edges(file: &PuzzleFile, grid: &mut Grid) -> Result<()> {
    let Some((sheet_columns, sheet_rows)) = grid.padded_size() else { return Ok(()) };
    let (columns, rows) = grid.size();
    require_cells(columns as u64, rows as u64)?;
    let highest = grid.cells().filter_map(number).max().unwrap_or(0).max(0) as usize;
    let wanted = highest + grid.cells().filter(|cell| file.alphabet.is_hole(cell)).count();

    // A sheet may start anywhere, but a board that is not just the used cells starts at its top left.
    let (least_columns, least_rows) = grid.extent();
    let fits =
        |height: &usize| wanted.is_multiple_of(*height) && (least_columns..=sheet_columns).contains(&(wanted / height));
    let heights: Vec<_> = (least_rows..=sheet_rows).filter(fits).collect();
    let has_blanks = grid.cells().any(str::is_empty);
    if wanted == columns * rows && (has_blanks || heights.is_empty()) {
        return Ok(());
    }
    let [height] = heights[..] else {
        return Err(Error::input(
            "the puzzle has empty rows or columns at its edge, which may be blanks or padding: write . in each blank",
        ));
    };
    grid.take_from_top_left(wanted / height, height);
    Ok(())
}

impl FromStr for Clues {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, None)
    }
}

impl fmt::Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        file::write(f, &self.board, |square| self.get(square).map_or_else(|| ".".to_owned(), |clue| clue.to_string()))
    }
}
