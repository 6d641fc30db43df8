//! Whole boards with a mark for each kind: drawn, as nested lists or as a FEN.

use super::reader::{KindsReader, Labelled};
use super::vocabulary::{SYMBOLS, Vocabulary};
use crate::input::cells::is_gap;
use crate::input::grid::{Alphabet, Grid, Layout, List, find_all};
use crate::input::number::number;
use crate::input::text::is_rule;
use crate::{Geometry, Occupant, Position, Result, Square};

/// What may stand on an empty square of a drawn board. Pictures have `/` on a forbidden one.
const EMPTY_MARKS: [&str; 6] = ["", ".", "·", "-", "_", "/"];

impl<'a> KindsReader<'a> {
    /// `None` unless every row is a FEN of the board's size.
    pub(super) fn read_fens(&self, rows: &[&'a str]) -> Result<Option<Vec<Labelled>>> {
        let mut answers = Vec::new();
        for row in rows {
            self.budget.check()?;
            let ranks = row.trim();
            let has_letters = matches!(self.vocabulary, Vocabulary::Kinds(_)) && !ranks.contains(char::is_whitespace);
            let fen = has_letters.then(|| Position::from_fen(ranks).ok()).flatten();
            let Some(fen) = fen.filter(|fen| fen.board().size() == self.board().size()) else { return Ok(None) };
            let mut answer = Vec::new();
            for (square, occupant) in fen.occupants() {
                let Occupant::Letter(letter) = occupant else { continue };
                let at = ranks.find(letter).unwrap_or(0);
                answer.push((square, self.mark(&ranks[at..at + letter.len_utf8()])?));
            }
            if fen.board().holes().any(|hole| self.board().contains(hole)) {
                return Err(self.text.error(ranks, "has a hole where the board has a square"));
            }
            answers.push(answer);
        }
        Ok(Some(answers))
    }

    /// What the slice `cell` of a drawn board stands for.
    fn mark(&self, cell: &str) -> Result<u32> {
        self.vocabulary.find_mark(cell).ok_or_else(|| self.text.error(cell, &self.vocabulary.refusal()))
    }

    /// `None` unless the rows are those of whole boards, and of the rules between them.
    pub(super) fn read_boards(&self, rows: &[&'a str]) -> Result<Option<Vec<Labelled>>> {
        let is_graph = matches!(self.board().geometry(), Geometry::Graph(_));
        let Some((columns, height)) = self.board().size().filter(|_| !is_graph) else { return Ok(None) };
        let alphabet = match self.vocabulary {
            Vocabulary::Kinds(_) => Alphabet::new(is_one_mark, "#"),
            Vocabulary::Numbers => Alphabet::new(|cell| is_one_mark(cell) || number(cell).is_some(), "#"),
        };
        let takes_all_rows = |layout: Layout<'a>| (marks_in(&layout.rows) == marks_in(rows)).then_some(layout.grids);
        let size = (columns as usize, height as usize);
        let in_brackets = || {
            let list = List::find(self.text, rows, alphabet).filter(|list| marks_in(&list.rows) == marks_in(rows))?;
            find_all(self.text, &list.rows, size, alphabet, takes_all_rows)
        };
        let grids = find_all(self.text, rows, size, alphabet, takes_all_rows).or_else(in_brackets);
        grids.map(|grids| grids.iter().map(|grid| self.read_board(grid)).collect()).transpose()
    }

    fn read_board(&self, grid: &Grid<'a>) -> Result<Labelled> {
        self.budget.check()?;
        let (_, height) = grid.size();
        let mut answer = Vec::new();
        for (row, cells) in (1..=height as i64).rev().zip(grid.rows()) {
            for (column, cell) in (1..).zip(cells) {
                let square = Square::new(column, row);
                if !self.is_vacant(square, cell) {
                    answer.push((square, self.mark(cell)?));
                }
            }
        }
        Ok(answer)
    }

    /// Whether `cell` shows `square` as it is before the answer is put on the board.
    pub(super) fn is_vacant(&self, square: Square, cell: &str) -> bool {
        let shows_position = match self.position.occupant(square) {
            Some(Occupant::Letter(letter)) => cell.parse() == Ok(letter),
            Some(_) => ["O", "@"].contains(&cell),
            None => cell == "#" && !self.board().contains(square),
        };
        let is_zero = cell == "0" && matches!(self.vocabulary, Vocabulary::Kinds(_));
        shows_position || is_zero || EMPTY_MARKS.contains(&cell)
    }
}

/// How many characters of `rows` are neither rules nor what sets cells apart.
fn marks_in(rows: &[&str]) -> usize {
    rows.iter().filter(|row| !is_rule(row)).flat_map(|row| row.chars()).filter(|&c| !is_gap(c)).count()
}

fn is_one_mark(cell: &str) -> bool {
    cell.parse().is_ok_and(|mark: char| mark.is_alphanumeric() || SYMBOLS.contains(mark) || mark == '@')
        || EMPTY_MARKS.contains(&cell)
}
