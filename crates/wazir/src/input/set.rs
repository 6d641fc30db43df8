//! The squares of an option, such as `--holes`.

use super::answers::{Goal, Reader};
use super::text::Text;
use crate::{Board, Budget, Notation, Result, Square};

impl Notation {
    /// Reads squares that lie within the edges of `board`, in the order given.
    ///
    /// Spaces, semicolons, brackets or line breaks separate them, and so do commas where they have
    /// letters. Two lone numbers on a line are a pair, and `#` starts a comment. With the feature `maps` they may also be a
    /// table, JSON, or the marks on a drawing of the board: see [`input`](crate::input). A form feed
    /// joins two such texts.
    ///
    /// # Errors
    /// If anything in `text` is neither a square of the board nor a remark.
    pub fn read_list(&self, text: &str, board: &Board) -> Result<Vec<Square>> {
        self.read_list_like(text, board).map(|(squares, _)| squares)
    }

    /// As [`read_list`](Self::read_list), with the notation of the first square, unless they are drawn.
    ///
    /// # Errors
    /// As [`read_list`](Self::read_list).
    pub fn read_list_like(&self, text: &str, board: &Board) -> Result<(Vec<Square>, Option<Self>)> {
        let mut squares = Vec::new();
        let mut notation = None;
        let budget = &Budget::default();
        for part in text.split('\u{c}').filter(|part| !part.is_empty()) {
            let text = &Text::list(part).with_framed_hexagons(board, self);
            let reader = Reader {
                text,
                board,
                notation: *self,
                goal: Goal::Set,
                letters: "",
                each_line: false,
                format: None,
                budget,
            };
            let reading = if cfg!(feature = "maps") { reader.read(0, None)? } else { reader.read_bare_list()? };
            notation = notation.or(reading.notation);
            squares.extend(reading.answers.into_iter().flat_map(|answer| answer.squares));
        }
        Ok((squares, notation))
    }
}
