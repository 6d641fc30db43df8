//! A placement as the pieces of a FEN, one to a line.

use super::reader::{Reader, Reading};
use crate::input::line::Line;
use crate::{Position, Result, Square};

impl<'a> Reader<'a> {
    /// `None` unless every line is a FEN of the board's size.
    pub(super) fn read_fens(&self, lines: &[Line<'a>]) -> Result<Option<Reading<'a>>> {
        // The ranks are the first field of a line. A later field with a slash is the ranks of another FEN.
        let fields = lines.iter().flat_map(|line| line.text.split_whitespace().enumerate());
        let fens: Vec<_> =
            fields.filter(|(index, field)| *index == 0 || field.contains('/')).map(|(_, ranks)| ranks).collect();
        if fens.is_empty() || !fens.iter().all(|ranks| self.is_fen(ranks)) {
            return Ok(None);
        }
        let answers: Vec<_> = fens.iter().map(|&ranks| self.pieces_of(ranks)).collect::<Result<_>>()?;
        let labels = lines.iter().flat_map(|line| self.remarks_beside_fens(line)).collect();
        Ok(Some(Reading { labels, ..Reading::of(answers) }))
    }

    /// The text after each FEN's ranks on `line`, unless it is the FEN's other fields, which start with the side to move.
    fn remarks_beside_fens(&self, line: &Line<'a>) -> Vec<&'a str> {
        let fields: Vec<_> = line.text.split_whitespace().skip(1).collect();
        let runs = fields.split(|field| field.contains('/')).filter(|run| !matches!(run, [] | ["w" | "b", ..]));
        runs.map(|run| self.text.span(run[0], run[run.len() - 1])).collect()
    }

    fn is_fen(&self, ranks: &str) -> bool {
        // The one rank of a two-dimensional board has no slash to tell it from a square.
        let is_one_rank = || self.notation.read(ranks, self.board).is_err() && ranks.contains(char::is_uppercase);
        (ranks.contains('/') || is_one_rank())
            && ranks.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/*".contains(&byte))
            && Position::from_fen(ranks).is_ok_and(|fen| fen.board().size() == self.board.size())
    }

    fn pieces_of(&self, ranks: &'a str) -> Result<Vec<Square>> {
        let fen = Position::from_fen(ranks)?;
        let mut letters = ranks.chars().filter(char::is_ascii_alphabetic);
        if let Some(first) = letters.next() {
            if letters.any(|letter| !letter.eq_ignore_ascii_case(&first)) {
                return Err(self.text.error(ranks, "has several kinds of piece, but a placement has one"));
            }
            self.require_own_piece(first, ranks)?;
        }
        let mut squares: Vec<_> = fen.unsorted_occupants().map(|(square, _)| square).collect();
        squares.sort_unstable();
        Ok(squares)
    }
}
