//! A text and its lines. Readers keep slices of it, and ask it for their place only in a message.

use std::borrow::Cow;

use crate::error::quote;
use crate::{Error, Result};

/// A byte-order mark, the end of a DOS file, and the mark that draws a character as an emoji.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{1a}', '\u{fe0f}'];

/// What follows `#` where a spreadsheet's formula has failed, which must not pass for a comment.
const FAILED_CELLS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];

/// A text without colour codes and invisible marks.
pub(crate) struct Text<'a> {
    all: Cow<'a, str>,
    /// Whether it is an answer to check. Then a message names the line and the column. In a list of squares, which may
    /// be an argument, it names only the line, and only if there are several.
    is_answer: bool,
    /// Whether its lines are as they were written, so that a column in it is one in the user's file.
    has_own_columns: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut text = Cow::Borrowed(text);
        if text.contains('\u{1b}') {
            text = anstream::adapter::strip_str(&text).to_string().into();
        }
        if INVISIBLE.iter().any(|&mark| text.contains(mark)) {
            text = text.replace(INVISIBLE, "").into();
        }
        Self { all: text, is_answer: true, has_own_columns: true }
    }

    /// The text of a list of squares.
    pub(super) fn list(text: &'a str) -> Self {
        Self { is_answer: false, ..Self::new(text) }
    }

    /// The same kind of text with these `lines`, each of which stands for the line of its number.
    pub(super) fn with_rewritten_lines(self, lines: &[String]) -> Self {
        Self { all: lines.join("\n").into(), has_own_columns: false, ..self }
    }

    pub(crate) fn all(&self) -> &str {
        &self.all
    }

    /// The byte at which `part`, a slice of this text, starts.
    pub(super) fn offset(&self, part: &str) -> usize {
        offset_in(&self.all, part)
    }

    /// From the start of `first` to the end of `last`, or the other way round if `last` lies wholly before `first`.
    /// That is so for the column and the row of `row 3, column 2`.
    pub(super) fn span(&self, first: &str, last: &str) -> &str {
        let is_reversed = self.offset(last) + last.len() < self.offset(first);
        let (first, last) = if is_reversed { (last, first) } else { (first, last) };
        &self.all[self.offset(first)..self.offset(last) + last.len()]
    }

    /// What stands between two slices, if they are in that order on one line.
    pub(super) fn between(&self, first: &str, second: &str) -> Option<&str> {
        self.all.get(self.offset(first) + first.len()..self.offset(second)).filter(|gap| !gap.contains(['\n', '\r']))
    }

    /// The number of the line on which `part` starts, from 1.
    pub(crate) fn line_of(&self, part: &str) -> usize {
        let before = &self.all[..self.offset(part)];
        let starts_a_line = before.is_empty() || before.ends_with(['\n', '\r']);
        all_lines(before).count() + usize::from(starts_a_line)
    }

    /// The line and the column at which `part` starts, in words. Rewritten lines have no column worth naming.
    pub(crate) fn place(&self, part: &str) -> String {
        if !self.has_own_columns {
            return format!("line {}", self.line_of(part));
        }
        let before = self.all[..self.offset(part)].chars().rev().take_while(|c| !matches!(c, '\n' | '\r'));
        format!("line {}, column {}", self.line_of(part), before.count() + 1)
    }

    /// An error that gives the place of `part`, quotes it, and goes on with `message`.
    pub(super) fn error(&self, part: &str, message: &str) -> Error {
        self.locate(Error::input(format!("{} {message}", quote(part))), part)
    }

    /// Refuses the first of a drawn board's `cells` that has bytes which could not be decoded.
    ///
    /// All such bytes look alike, so even where any character will do, they cannot be told from a hole or a piece.
    pub(super) fn require_decoded<'c>(&self, mut cells: impl Iterator<Item = &'c str>) -> Result<()> {
        let is_undecoded = |text: &&str| text.contains(char::REPLACEMENT_CHARACTER);
        if !is_undecoded(&self.all()) {
            return Ok(());
        }
        cells.find(is_undecoded).map_or(Ok(()), |cell| Err(self.error(cell, "cannot be a cell")))
    }

    /// `error` with the place of `part` before it.
    pub(crate) fn locate(&self, error: Error, part: &str) -> Error {
        if self.is_answer {
            return error.at(self.place(part));
        }
        let has_several_lines = all_lines(&self.all).nth(1).is_some();
        if has_several_lines { error.at(format_args!("line {}", self.line_of(part))) } else { error }
    }
}

/// Where the slice `part` starts in `whole`.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The lines of `text`, whatever ends them.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The lines of `text`, without code fences and a `sep=` line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    all_lines(text).filter(|line| !is_wrapping(line))
}

/// Whether a line is a code fence, or the `sep=;` that tells a spreadsheet the separator.
pub(super) fn is_wrapping(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    line.starts_with("```") || line.starts_with("sep=") && line.len() <= "sep=;\"".len()
}

/// Whether `text` starts with a `#` that opens a comment.
pub(super) fn starts_comment(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| !FAILED_CELLS.iter().any(|failure| rest.starts_with(failure)))
}

/// Whether a line such as `+---+---+`, `=====` or `├─┼─┤` is only a horizontal rule.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let mut strokes = line.chars().filter(|&c| !c.is_whitespace() && !"+:".contains(c) && !is_bar(c));
    let Some(stroke) = strokes.next() else { return false };
    if is_box_drawing(stroke) {
        return strokes.all(is_box_drawing);
    }
    // Strokes with spaces between them are cells, unless they are long.
    let run = String::from(stroke).repeat(if line.contains(' ') { 3 } else { 2 });
    "-=_*#~".contains(stroke) && strokes.all(|c| c == stroke) && (line.contains(&run) || line.contains("-+-"))
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

pub(super) fn is_box_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}')
}
