//! A placement as a board with a mark for each piece.
//!
//! Each kind of mark needs a role. One is the piece. The rest are one mark for empty squares, or one for the light
//! squares and one for the dark, or the names of regions. Marks on the board's holes and marks that a legend explains
//! have their roles already. Where the roles are not plain, `--piece-mark` must name the piece.

use std::collections::BTreeMap;

use super::boards::Drawing;
use super::reader::{Ambiguity, Goal, Reader, Reading};
use super::rows::mark_over_regions;
use crate::error::quote;
use crate::input::number::number;
use crate::{Error, Result, Square};

/// The marks that are never taken for a piece.
const EMPTY: &str = " ._0-·";
/// The light and the dark squares of a board that is drawn in emoji.
const COLOURS: [char; 2] = ['⬜', '⬛'];
/// The marks that are a hole where the board has one.
const HOLES: &str = " #X*@";
/// The marks that plainly stand for a piece of chess. `P` and `b` are missing, since they also stand for piece and blank.
const CHESS_MARKS: &str = "KQRBNkqrn♔♕♖♗♘♙♚♛♜♝♞♟";
/// A queen's marks, which people also use for any fairy piece.
const QUEEN_MARKS: &str = "Qq♕♛";
/// Fewer different names than this are not taken for regions.
const FEWEST_REGIONS: usize = 3;

/// A cell of a drawn board.
struct Marked<'a> {
    mark: char,
    square: Square,
    cell: &'a str,
}

/// How often each mark comes.
type Counts = BTreeMap<char, usize>;

impl<'a> Reader<'a> {
    /// `None` if the cells are rather the numbers of pairs.
    pub(super) fn read_marked(&self, drawings: &[Drawing<'a>]) -> Result<Option<Reading<'a>>> {
        self.text.require_decoded(drawings.iter().flat_map(|drawing| drawing.cells.iter().copied()))?;
        let boards: Vec<_> = drawings.iter().map(|drawing| self.marked_cells(drawing)).collect();
        let counts = count_marks(&boards);
        let named = self.named_mark(&counts);
        if named.is_none() && !self.may_be_over_regions(drawings) && may_be_squares(&drawings[0], &counts) {
            return Ok(None);
        }
        let pieces = match named {
            Some(mark) => vec![mark],
            None => self.piece_marks(&boards, &counts, &drawings[0])?,
        };

        let placement = |board: &Vec<Marked<'a>>| -> Result<Vec<_>> {
            board.iter().filter(|cell| pieces.contains(&cell.mark)).map(|cell| self.square_of_piece(cell)).collect()
        };
        let mut reading = Reading::of(boards.iter().map(placement).collect::<Result<Vec<_>>>()?);
        if let Some(index) = reading.answers.iter().position(|answer| answer.squares.is_empty()) {
            let message = "starts a board without a piece: if the empty placement is meant, give --pieces 0";
            reading.answers[index].ambiguity = Ambiguity::Blank(self.text.error(drawings[index].cells[0], message));
        }
        let empties: String = counts.keys().filter(|&&mark| !pieces.contains(&mark) && !EMPTY.contains(mark)).collect();
        if !empties.is_empty() {
            let pieces = String::from_iter(pieces);
            reading.notes.push(format!("read {} as a piece, and {} as empty", quote(&pieces), quote(&empties)));
        }
        Ok(Some(reading))
    }

    /// Whether `drawings` may be the names of regions with a mark in place of each piece.
    pub(super) fn may_be_over_regions(&self, drawings: &[Drawing<'a>]) -> bool {
        let boards: Vec<_> = drawings.iter().map(|drawing| self.marked_cells(drawing)).collect();
        let counts = count_marks(&boards);
        let has_named_mark = self.board.piece_mark().is_some_and(|mark| counts.contains_key(&mark));
        has_named_mark || !self.pieces_over_regions(&counts).is_empty()
    }

    /// Refuses the `mark` of a piece in `cell`, if it plainly stands for another piece than the one that is checked.
    pub(super) fn require_own_piece(&self, mark: char, cell: &str) -> Result<()> {
        let is_own = self.letters.contains(mark) || self.is_fairy() && QUEEN_MARKS.contains(mark);
        if self.goal == Goal::Set || is_own || !CHESS_MARKS.contains(mark) || self.board.piece_mark() == Some(mark) {
            return Ok(());
        }
        let message =
            format!("shows another piece: check that piece, or give --piece-mark {mark} if it means this one");
        Err(self.text.error(cell, &message))
    }

    /// Whether the piece is a fairy piece. The marks of a chess piece include a symbol such as ♘, which is not ASCII.
    fn is_fairy(&self) -> bool {
        self.letters.is_ascii()
    }

    /// The cells of `drawing` whose marks have no role yet.
    fn marked_cells(&self, drawing: &Drawing<'a>) -> Vec<Marked<'a>> {
        let has_role = |cell: &Marked| {
            let is_hole = HOLES.contains(cell.mark) && self.board.is_hole(cell.square);
            let is_explained = drawing.explained.contains(&cell.mark) && !self.letters.contains(cell.mark);
            is_hole || is_explained
        };
        let marked = |(square, cell)| Some(Marked { mark: mark_over_regions(cell)?, square, cell });
        drawing.squares().filter_map(marked).filter(|cell| !has_role(cell)).collect()
    }

    /// The mark that the user has named. One option serves all drawn lists, so a list without that mark is read as usual.
    fn named_mark(&self, counts: &Counts) -> Option<char> {
        self.board.piece_mark().filter(|mark| self.goal != Goal::Set || counts.contains_key(mark))
    }

    /// The marks that are pieces, where the user has named none.
    fn piece_marks(&self, boards: &[Vec<Marked<'a>>], counts: &Counts, first: &Drawing<'a>) -> Result<Vec<char>> {
        let cells = || boards.iter().flatten();
        let unclear = || self.unclear_marks(counts, first);
        let require_own = |mark: char| match cells().find(|cell| cell.mark == mark) {
            Some(cell) => self.require_own_piece(mark, cell.cell),
            None => Ok(()),
        };
        match self.pieces_over_regions(counts)[..] {
            [] => {}
            [mark] => return require_own(mark).map(|()| vec![mark]),
            _ => return Err(unclear()),
        }

        let mut pieces: Vec<_> = counts.keys().copied().filter(|&mark| self.letters.contains(mark)).collect();
        if pieces.is_empty() {
            let has_both_colours = counts.len() == 3 && COLOURS.iter().all(|colour| counts.contains_key(colour));
            let is_empty = |mark: char| EMPTY.contains(mark) || has_both_colours && COLOURS.contains(&mark);
            pieces = counts.keys().copied().filter(|&mark| !is_empty(mark)).collect();
            if pieces.len() <= 2 {
                pieces.iter().try_for_each(|&mark| require_own(mark))?;
            }
            match pieces[..] {
                [] => {}
                // Some programs write `#` for an empty square, so a board of nothing else may have no piece.
                ['#'] if counts.len() == 1 && self.goal != Goal::Set => return Err(unclear()),
                [_] => {}
                [a, b] if counts.len() == 2 && counts[&a] != counts[&b] => {
                    pieces = vec![if counts[&a] < counts[&b] { a } else { b }];
                }
                _ => return Err(unclear()),
            }
        }
        let empties = || cells().filter(|cell| !pieces.contains(&cell.mark));
        if counts.len() - pieces.len() > 1 && !is_chequered(empties()) {
            return Err(unclear());
        }
        Ok(pieces)
    }

    /// The marks that may be the piece, if all the others are names of regions.
    fn pieces_over_regions(&self, counts: &Counts) -> Vec<char> {
        let all: usize = counts.values().sum();
        let regions = counts.len().saturating_sub(1);
        // A fairy piece's initial, such as the R of RF, is more likely a region's name.
        let own_marks = if self.is_fairy() { QUEEN_MARKS } else { self.letters };
        if regions < FEWEST_REGIONS {
            return Vec::new();
        }
        let mut marks_of_kind: BTreeMap<_, usize> = BTreeMap::new();
        for &mark in counts.keys() {
            *marks_of_kind.entry(name_kind(mark)).or_default() += 1;
        }
        let Some((&kind, _)) = marks_of_kind.iter().find(|&(kind, &marks)| kind.is_some() && marks >= regions) else {
            return Vec::new();
        };
        // Where all the marks are of one kind, only the piece's own letter stands out, or an X that follows no W.
        let is_cross = |mark| matches!(mark, 'X' | 'x') && !counts.contains_key(&'W') && !counts.contains_key(&'w');
        let are_all_alike = marks_of_kind.len() == 1;
        let stands_out = |mark: char| {
            if are_all_alike { own_marks.contains(mark) || is_cross(mark) } else { name_kind(mark) != kind }
        };
        let may_be_piece = |&mark: &char| stands_out(mark) && !EMPTY.contains(mark) && 2 * counts[&mark] < all;
        let mut marks: Vec<_> = counts.keys().copied().filter(may_be_piece).collect();
        // A stray sign does not turn the piece's own letter into a region, unless it is there for most regions.
        if let [sign] = marks[..]
            && 2 * counts[&sign] < regions
        {
            marks.extend(counts.keys().filter(|&&mark| mark != sign && own_marks.contains(mark)));
        }
        marks
    }

    fn unclear_marks(&self, counts: &Counts, first: &Drawing<'a>) -> Error {
        let marks: String = counts.keys().collect();
        let message = format!(
            "starts a board whose marks {} do not show which is a piece: give --piece-mark, or write . for each \
             empty square",
            quote(&marks)
        );
        self.text.error(first.first_cell(), &message)
    }

    fn square_of_piece(&self, piece: &Marked<'a>) -> Result<Square> {
        if !self.board.encloses(piece.square) {
            return Err(self.text.error(piece.cell, "stands outside the board's edges: write # there").off_board());
        }
        if self.goal != Goal::Set && !self.board.contains(piece.square) {
            return Err(self.text.error(piece.cell, "stands on a hole: write # there").off_board());
        }
        Ok(piece.square)
    }
}

fn count_marks(boards: &[Vec<Marked>]) -> Counts {
    let mut counts = Counts::new();
    for cell in boards.iter().flatten() {
        *counts.entry(cell.mark).or_default() += 1;
    }
    counts
}

/// Whether the cells may spell squares instead. Ones and zeros in a single row, or two to a row, may be pairs, and a 1
/// beside a letter is a square's row.
fn may_be_squares(first: &Drawing, counts: &Counts) -> bool {
    let is_narrow = first.columns < 3 || first.cells.len() == first.columns;
    let has_digits = first.cells.iter().any(|cell| number(cell).is_some());
    let has_only_ones = counts.keys().all(|&mark| mark == '1' || EMPTY.contains(mark));
    let has_one_and_letter = counts.contains_key(&'1') && counts.keys().any(char::is_ascii_alphabetic);
    is_narrow && has_digits && has_only_ones || has_one_and_letter
}

/// Whether the light squares among `cells` all have one mark, and the dark ones too.
fn is_chequered<'c>(cells: impl Iterator<Item = &'c Marked<'c>>) -> bool {
    let mut marks = [None; 2];
    for cell in cells {
        let colour = ((cell.square.column + cell.square.row) % 2) as usize;
        if *marks[colour].get_or_insert(cell.mark) != cell.mark {
            return false;
        }
    }
    true
}

/// The regions of one board all have names of one kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameKind {
    Capital,
    LowerCase,
    Digit,
    ColouredSquare,
}

/// `None` for a mark that names no region.
fn name_kind(mark: char) -> Option<NameKind> {
    match mark {
        '0'..='9' => Some(NameKind::Digit),
        '⬛' | '⬜' | '🟥'..='🟫' => Some(NameKind::ColouredSquare),
        _ if mark.is_uppercase() => Some(NameKind::Capital),
        _ if mark.is_lowercase() => Some(NameKind::LowerCase),
        _ => None,
    }
}
