//! Squares as text.

mod digits;
mod glinski;
mod names;
mod read;
mod spelling;
mod vertex_names;
mod write;

use std::num::NonZeroU32;

pub(crate) use names::{Names, NamesId};
pub(crate) use vertex_names::VertexNames;

use crate::Square;

/// A way to read and write squares.
///
/// Any notation reads `c2`, `2c` and `3,2`. It decides what a pair of numbers means, and which of
/// the three forms it writes. The notation of a box or a graph reads and writes that board's own names instead.
///
/// ```
/// use wazir::{Board, Notation, Square};
///
/// let board = Board::default();
/// let matrix = Notation::for_board(&board).matrix(&board)?.zero_based();
/// assert_eq!(matrix.read("6,2", &board)?, Square::new(3, 2));
/// assert_eq!(matrix.write(Square::new(1, 8)), "0,0");
/// assert_eq!(matrix.like("2B").write(Square::new(1, 8)), "8a");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// A batch copies it for each line, so it is kept to one word.
#[repr(align(8))]
pub struct Notation {
    pub(crate) style: Style,
    zero_based: bool,
    scheme: Scheme,
    /// The number that the scheme needs, if it needs one.
    parameter: Option<NonZeroU32>,
    /// Squares are always written as pairs, as on the infinite board, where columns below 1 have no letter.
    only_pairs: bool,
}

/// How squares are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Scheme {
    /// By column and row, from the bottom left.
    #[default]
    Columns,
    /// The same, but pairs are `row,column` from the top left. The parameter is the board's number of rows.
    Matrix,
    /// By the board's own [`Names`]. The parameter is their [`NamesId`].
    Own,
    /// As in Gliński's chess, but pairs are the frame's column and row. The parameter is the hexagon's side.
    Glinski,
}

/// The form in which a square is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    /// `c2`
    #[default]
    ColumnFirst,
    /// `2c`
    RowFirst,
    /// `3,2`
    Pair,
}

impl Notation {
    /// The notation of a board without edges, where letters would run out.
    pub(crate) fn only_pairs() -> Self {
        Self { style: Style::Pair, only_pairs: true, ..Self::default() }
    }

    /// Counts pairs of numbers from 0, and writes pairs.
    #[must_use]
    pub fn zero_based(self) -> Self {
        Self { zero_based: true, ..self.pairs() }
    }

    /// Takes pairs as `row,column` from the top left of a board that has `rows` rows.
    pub(crate) fn with_matrix_rows(self, rows: i64) -> Self {
        Self { scheme: Scheme::Matrix, parameter: NonZeroU32::new(rows as u32), ..self.pairs() }
    }

    /// Reads and writes a board's own `names`.
    pub(crate) fn with_names(self, names: NamesId) -> Self {
        Self { scheme: Scheme::Own, parameter: Some(names.0), ..self }
    }

    /// The notation of Gliński's chess, on a hexagon of `side` cells a side.
    pub fn for_hexagon(side: u32) -> Self {
        Self { scheme: Scheme::Glinski, parameter: NonZeroU32::new(side), ..Self::default() }
    }

    /// The side of the hexagon, if this is [its notation](Self::for_hexagon).
    pub fn hexagon_side(&self) -> Option<u32> {
        self.glinski().map(|names| names.side as u32)
    }

    /// Whether `c2` is column 3 and row 2.
    #[inline(always)]
    pub(crate) fn has_usual_names(&self) -> bool {
        matches!(self.scheme, Scheme::Columns | Scheme::Matrix)
    }

    /// Whether squares have the board's own names, and not those of their columns and rows.
    #[inline(always)]
    pub(crate) fn has_own_names(&self) -> bool {
        self.scheme == Scheme::Own
    }

    /// The board's own names, if squares have them.
    pub(crate) fn own_names(&self) -> Option<&'static Names> {
        self.parameter.filter(|_| self.has_own_names()).map(|id| NamesId(id).get())
    }

    /// Whether the names come from a file, and so may hold spaces, quotes or the start of a spreadsheet's formula.
    /// All other names have only letters, digits, commas and minus signs.
    #[inline]
    pub fn has_free_names(&self) -> bool {
        self.has_own_names() && matches!(self.own_names(), Some(Names::Vertices(VertexNames::Listed(_))))
    }

    /// The notation in which `square` is called `name`, and which knows no other square. It is for keeping one cell
    /// of a box or a graph apart from its board.
    pub fn of_one_cell(square: Square, name: &str) -> Self {
        Self::only_pairs().with_names(Names::One(square, name.to_owned()).store())
    }

    /// Whether it names the cells of a box or a graph, whose columns and rows mean nothing to a reader.
    pub fn hides_frame(&self) -> bool {
        self.has_own_names()
    }

    /// `square` as a word of a list: see [`write_word_to`](Self::write_word_to).
    pub fn write_word(&self, square: Square) -> String {
        let mut word = Vec::new();
        self.write_word_to(square, &mut word);
        String::from_utf8_lossy(&word).into_owned()
    }

    /// Writes pairs of numbers.
    #[must_use]
    pub fn pairs(self) -> Self {
        Self { style: Style::Pair, ..self }
    }

    /// Writes squares in the form of the square `example`. A map's mark, such as `S`, changes nothing.
    #[must_use]
    #[inline]
    pub fn like(self, example: &str) -> Self {
        let example = example.trim();
        let is_mark = example.parse::<char>().is_ok_and(|mark| !mark.is_ascii_digit());
        if self.only_pairs || is_mark { self } else { Self { style: style_of(example.as_bytes()), ..self } }
    }

    #[inline]
    pub(crate) fn matrix_rows(&self) -> Option<i64> {
        self.parameter.filter(|_| self.puts_row_first()).map(|rows| rows.get().into())
    }

    /// Whether pairs are `row,column`.
    #[inline]
    pub(crate) fn puts_row_first(&self) -> bool {
        self.scheme == Scheme::Matrix
    }

    /// What to add to a number of a pair to count it from 1: 1 if pairs are zero-based, and otherwise 0.
    #[inline]
    pub(crate) fn base(&self) -> i64 {
        i64::from(self.zero_based)
    }
}

#[inline]
pub(crate) fn style_of(text: &[u8]) -> Style {
    match text {
        [first, ..] if first.is_ascii_alphabetic() => Style::ColumnFirst,
        [.., last] if last.is_ascii_alphabetic() => Style::RowFirst,
        _ => Style::Pair,
    }
}
