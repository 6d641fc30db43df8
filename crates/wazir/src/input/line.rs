//! A line of free text, taken apart: `label: data # comment`.

use super::cells::{is_missing_value, spaced};
use super::header::{COLUMN, ROW};
use super::number::number;
use super::text::{all_lines, is_rule, offset_in, starts_comment};
use super::words::{Word, WordKind, words};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) whole: &'a str,
    /// The line without its comment.
    pub(super) text: &'a str,
    /// Words that end in `:` or `=`, such as `Tour from a1:`.
    pub(super) label: &'a str,
    /// Whether it starts with a move number, such as `12:` or `Step 12.`.
    pub(super) is_numbered: bool,
    /// What follows the label or the move number.
    pub(super) data: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn new(whole: &'a str) -> Self {
        let text = without_comment(whole);
        if let Some(rest) = after_move_number(text) {
            return Self { whole, text, label: "", is_numbered: true, data: without_wrapping(rest) };
        }
        let (label, rest) = text.split_at(label_length(text));
        Self { whole, text, label, is_numbered: false, data: without_wrapping(rest) }
    }

    /// A line in which any `#` starts a comment.
    pub(super) fn with_any_comment(whole: &'a str) -> Self {
        let end = whole.find('#').filter(|&hash| starts_comment(&whole[hash..])).unwrap_or(whole.len());
        Self { whole, ..Self::new(&whole[..end]) }
    }

    /// All that follows the label, a comment too.
    pub(super) fn after_label(&self) -> &'a str {
        &self.whole[self.label.len()..]
    }

    pub(super) fn is_comment(&self) -> bool {
        self.text.trim().is_empty() && !self.whole.trim().is_empty()
    }

    /// Whether it has nothing but rules, brackets and separators, and perhaps a comment.
    pub(super) fn is_empty(&self) -> bool {
        self.words().next().is_none() || is_rule(self.text)
    }

    /// All its words, those of the label too.
    pub(super) fn words(&self) -> impl Iterator<Item = Word<'a>> + use<'a> {
        words(self.text).filter(|word| word.kind != WordKind::Close)
    }

    /// Its number, if that is all that it holds.
    pub(super) fn lone_number(&self) -> Option<i64> {
        number(self.text.trim())
    }
}

/// What follows the first `count` lines of `text`.
pub(super) fn after_lines(text: &str, count: usize) -> &str {
    let start = all_lines(text).nth(count).map_or(text.len(), |line| offset_in(text, line));
    &text[start..]
}

/// In a grid `#` is a hole, so it starts a comment only where words follow.
fn without_comment(line: &str) -> &str {
    let Some(first) = line.find('#') else { return line };
    let is_quoted = line[..first].ends_with(['"', '\'']);
    if is_quoted || !starts_comment(&line[first..]) {
        return line;
    }
    let last_letter = line.rfind(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    // A word of another alphabet may be nothing but bytes that could not be decoded.
    let last_letter = last_letter.max(line.rfind("\u{fffd}\u{fffd}"));
    let Some(last) = last_letter.and_then(|letter| line[..letter].rfind('#')) else { return line };
    if is_row_of_values(line) {
        return line;
    }
    // In a row such as `1 # 2 # a comment`, only the last `#` before the words starts the comment.
    let before = &line[..last];
    let is_row = !before.contains(char::is_alphabetic) && before.contains(|c: char| c != '#' && !c.is_whitespace());
    if is_row { before } else { &line[..first] }
}

/// Whether `line` has three or more cells, and letters only in values such as `NaN` and `5E+00`.
fn is_row_of_values(line: &str) -> bool {
    let is_value = |cell: &str| !cell.contains(char::is_alphabetic) || is_missing_value(cell) || number(cell).is_some();
    !line.contains(char::REPLACEMENT_CHARACTER) && spaced(line).nth(2).is_some() && spaced(line).all(is_value)
}

/// What follows `12:`, `12)`, `12.` before a pair, or the same after `Step` or `Move`.
fn after_move_number(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let word = line.get(..4).filter(|word| word.eq_ignore_ascii_case("step") || word.eq_ignore_ascii_case("move"));
    let number = line[word.map_or(0, str::len)..].trim_start();
    let (mark, rest) = number.trim_start_matches(|c: char| c.is_ascii_digit()).split_at_checked(1)?;
    let is_label = match mark {
        ":" => true,
        "." => word.is_some() || rest.trim_start().starts_with(['(', '[']),
        ")" => rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || "([".contains(c)),
        _ => false,
    };
    (is_label && number.starts_with(|c: char| c.is_ascii_digit())).then_some(rest)
}

/// The length of the label with its `:` or `=`, or 0 if the line has none.
fn label_length(line: &str) -> usize {
    let Some(end) = line.find([':', '=']) else { return 0 };
    if line[end..].starts_with("=>") || line.trim_start().starts_with(['{', '[']) {
        return 0;
    }
    // A name may start with a letter that could not be decoded. As a label it is refused, and not lost as a remark.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let is_word = |word: Word| word.kind == WordKind::Other && word.text.starts_with(is_letter);
    // In `x=3 y=2`, `x=` is part of a square.
    let names_coordinate = |word: Word| [COLUMN, ROW].concat().contains(&word.text.to_lowercase().as_str());
    let is_label =
        words(&line[..=end]).next().is_some_and(is_word) && !words(&line[..end]).last().is_some_and(names_coordinate);
    if is_label { end + 1 } else { 0 }
}

/// Drops NumPy's `array(` and `dtype=int32)`, and a full stop after the last square.
fn without_wrapping(data: &str) -> &str {
    let is_call = |name: &str| ["array", "np.array", "numpy.array", "matrix", "tensor"].contains(&name.trim());
    let start = data.find("([").filter(|&open| is_call(&data[..open])).unwrap_or(0);
    let data = &data[start..];
    if let Some((list, dtype)) = data.split_once("dtype=")
        && words(dtype).filter(|word| word.kind != WordKind::Close).count() == 1
    {
        return list;
    }
    data.trim_end().strip_suffix('.').filter(|rest| rest.ends_with([')', ']'])).unwrap_or(data)
}
