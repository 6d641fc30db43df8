//! A numbered puzzle with the numbers that the visitor has written on it.

use wazir::puzzles::Clues;
use wazir::{Board, Mover, Square};

use crate::state::{given, number, parse};

#[derive(Clone)]
pub struct Sheet {
    pub clues: Clues,
    /// The square of each number from 1, given or written.
    squares: Vec<Option<Square>>,
    /// The number that a click writes. A full sheet has none.
    pub next: Option<usize>,
}

impl Sheet {
    /// `numbers` is like `2:b3 3:d4`. With no `next`, that is the lowest missing number.
    pub fn read(clues: Clues, numbers: &str, next: &str) -> Result<Self, String> {
        let board = clues.board();
        let mut squares = vec![None; rows(board).flatten().filter(|&square| board.contains(square)).count()];
        clues.iter().for_each(|(number, square)| squares[number as usize - 1] = Some(square));
        let mut sheet = Self { clues, squares, next: None };
        for entry in numbers.split_whitespace() {
            let (number, name) = entry.split_once(':').unwrap_or((entry, ""));
            let number = sheet.missing(number)?;
            let square = parse(name)?;
            if !sheet.is_blank(square) {
                return Err(format!("{name} is no blank of the puzzle"));
            }
            sheet.squares[number - 1] = Some(square);
        }
        sheet.next = given(next).map(|next| sheet.missing(next)).transpose()?.or(sheet.missing_after(0));
        Ok(sheet)
    }

    /// Reads `text` as a number that is not on the sheet yet.
    fn missing(&self, text: &str) -> Result<usize, String> {
        let range = format!("from 1 to {}", self.squares.len());
        match number::<usize>(text, "a number of the puzzle", &range)? {
            number if number == 0 || number > self.squares.len() => Err(format!("the numbers run {range}")),
            number => self.square(number).map_or(Ok(number), |square| Err(format!("{number} is on {square} already"))),
        }
    }

    /// The first missing number after `number`, going on from 1 after the last.
    fn missing_after(&self, number: usize) -> Option<usize> {
        (number + 1..=self.squares.len()).chain(1..=number).find(|&number| self.square(number).is_none())
    }

    fn square(&self, number: usize) -> Option<Square> {
        *self.squares.get(number.checked_sub(1)?)?
    }

    pub fn number_on(&self, square: Square) -> Option<usize> {
        self.squares.iter().position(|&other| other == Some(square)).map(|index| index + 1)
    }

    fn is_blank(&self, square: Square) -> bool {
        self.clues.board().contains(square) && self.number_on(square).is_none()
    }

    pub fn blanks(&self) -> usize {
        self.squares.iter().filter(|square| square.is_none()).count()
    }

    /// The visitor's own numbers with their squares, the lowest first.
    pub fn written(&self) -> impl Iterator<Item = (u64, Square)> {
        let all = (1..).zip(&self.squares).filter_map(|(number, square)| Some((number, (*square)?)));
        all.filter(|&(_, square)| self.clues.get(square).is_none())
    }

    /// The visitor's own numbers, as `read` takes them.
    pub fn numbers(&self) -> String {
        self.written().map(|(number, square)| format!("{number}:{square}")).collect::<Vec<_>>().join(" ")
    }

    /// Whether a number of the visitor's is not one move from the number before or after it. Only a link can have one.
    pub fn has_misfit(&self, mover: &Mover) -> bool {
        self.written().any(|(number, square)| self.misfit(mover, number as usize, square).is_some())
    }

    /// What keeps `number` off `square`: the number before or after it that is not one move away, with its square.
    fn misfit(&self, mover: &Mover, number: usize, square: Square) -> Option<(usize, Square)> {
        let is_move = |from, to| mover.moves(from).is_ok_and(|moves| moves.contains(to));
        let before = self.square(number - 1).filter(|&from| !is_move(from, square)).map(|from| (number - 1, from));
        before.or(self.square(number + 1).filter(|&to| !is_move(square, to)).map(|to| (number + 1, to)))
    }

    /// The blanks that the next number may take, if the number before or after it is on the sheet.
    pub fn choices(&self, mover: &Mover) -> Option<Vec<Square>> {
        let next = self.next?;
        self.square(next - 1).or(self.square(next + 1))?;
        let fits = |&square: &Square| self.is_blank(square) && self.misfit(mover, next, square).is_none();
        Some(rows(self.clues.board()).flatten().filter(fits).collect())
    }

    /// Writes the next number on a blank, rubs out a number of the visitor's, or goes on from a clue.
    pub fn click(&mut self, mover: &Mover, square: Square) -> Result<(), String> {
        match (self.number_on(square), self.next) {
            (Some(number), _) if self.clues.get(square).is_some() => self.next = self.missing_after(number),
            (Some(number), _) => {
                self.squares[number - 1] = None;
                self.next = Some(number);
            }
            (None, Some(next)) => {
                if let Some((other, at)) = self.misfit(mover, next, square) {
                    return Err(format!("{next} on {square} would not be one move from {other} on {at}"));
                }
                self.squares[next - 1] = Some(square);
                self.next = self.missing_after(next);
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// The text of the puzzle, with the visitor's numbers as further clues.
    pub fn text(&self) -> String {
        write(self.clues.board(), &|square| self.number_on(square))
    }
}

/// The most squares that a puzzle may have.
pub const MOST_NUMBERED: i64 = 1024;

/// The squares and holes of `board`, top row first.
fn rows(board: &Board) -> impl Iterator<Item = impl Iterator<Item = Square>> {
    let (columns, rows) = board.size().unwrap_or_default();
    (1..=rows).rev().map(move |row| (1..=columns).map(move |column| Square::new(column, row)))
}

/// The text of the puzzle that has these numbers.
pub fn write(board: &Board, number_on: &dyn Fn(Square) -> Option<usize>) -> String {
    let blank = |square| if board.contains(square) { "." } else { "#" }.to_owned();
    let cell = |square| number_on(square).map_or_else(|| blank(square), |number| number.to_string());
    rows(board).map(|row| row.map(cell).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("\n")
}
