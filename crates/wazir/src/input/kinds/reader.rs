//! What the readers of all forms share: the text, and how a word of it is read as a square or a label.

use std::borrow::Cow;

use super::vocabulary::Vocabulary;
use crate::input::fields::unquoted;
use crate::input::text::Text;
use crate::{Board, Budget, Notation, Position, Result, Square};

/// The squares of one answer as they were written, each with what its label stands for.
pub(crate) type Labelled = Vec<(Square, u32)>;

pub(crate) struct KindsReader<'a> {
    pub text: &'a Text<'a>,
    pub position: &'a Position,
    pub notation: Notation,
    pub vocabulary: &'a Vocabulary,
    /// Each line of lists is an answer, even if it has only one kind.
    pub each_line: bool,
    pub budget: &'a Budget,
}

impl KindsReader<'_> {
    pub(super) fn board(&self) -> &Board {
        self.position.board()
    }

    /// The square that the slice `word` names.
    pub(super) fn square(&self, word: &str) -> Result<Square> {
        self.notation.read(&name_in(word), self.board()).map_err(|error| self.text.locate(error, word))
    }

    pub(super) fn is_square(&self, word: &str) -> bool {
        self.notation.is_square(&name_in(word))
    }

    /// What the slice `word` stands for.
    pub(super) fn label(&self, word: &str) -> Result<u32> {
        self.vocabulary.find(word).ok_or_else(|| self.text.error(word, &self.vocabulary.refusal()))
    }
}

/// The name that `word` stands for. One with a space is written in quotes, and its own quotes are then doubled.
pub(super) fn name_in(word: &str) -> Cow<'_, str> {
    // A field of CSV comes without its outer quotes, but with the doubled ones.
    let name = unquoted(word.trim());
    if name.contains('"') { name.replace("\"\"", "\"").into() } else { name.into() }
}

/// The words of `line`. A space within brackets or quotes, as in `(3, 2)` or `"New York"`, ends none.
pub(super) fn words_with_pairs(line: &str) -> impl Iterator<Item = &str> {
    let mut is_in_brackets = false;
    let mut is_in_quotes = false;
    let ends_word = move |c: char| {
        is_in_quotes ^= c == '"';
        is_in_brackets = !is_in_quotes && (c == '(' || is_in_brackets && c != ')');
        c.is_whitespace() && !is_in_brackets && !is_in_quotes
    };
    line.split(ends_word).filter(|word| !word.is_empty())
}
