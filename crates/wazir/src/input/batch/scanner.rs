//! The fast reader of a valid record of any layout. It reads each value where it stands, without splitting the record
//! first.
//!
//! Each method takes the text from some point on, and returns the text after what it has read. `None` only means that
//! the scanner does not recognise the record, which it leaves to the layout. It reads up to eight bytes ahead, so it
//! leaves the last line of a text too.

use super::case::{Case, Columns, Role};
use super::digits::{EACH_BYTE, TOP_BITS, number, short_number};
use crate::input::fields::NO_SEPARATOR;
use crate::{Board, Notation, Square};

/// In place of a closing quote or bracket, for a field that has none.
const UNQUOTED: u8 = 0;

/// With `BARE` it takes no quotes, brackets and padding, and spends no time on looking for them.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a, const BARE: bool> {
    board: &'a Board,
    /// The board's columns and rows if it has every square of that rectangle, and else zeros.
    rectangle: (u64, u64),
    /// Whether all rows have one digit. On a taller board, a test for that would often be mispredicted.
    has_short_rows: bool,
    /// Whether the start is given as a column and a row under a header.
    has_coordinate_columns: bool,
    separator: u8,
    /// The separator, or no byte at all in a file that has none.
    separator_or_none: u16,
    /// The notation of `c2`.
    letter_first: Notation,
    /// The notation of `2c`.
    number_first: Notation,
    /// The notation of `3,2`.
    pairs: Notation,
}

impl<'a, const BARE: bool> Scanner<'a, BARE> {
    pub(super) fn new(columns: &Columns<'a>, separator: u8) -> Self {
        let board = columns.board;
        let (width, height) = board.size().unwrap_or_default();
        let is_whole = board.hole_count() == 0;
        Self {
            board,
            rectangle: if is_whole { (width as u64, height as u64) } else { (0, 0) },
            has_short_rows: (1..=9).contains(&height),
            has_coordinate_columns: !columns.roles.contains(&Role::Start),
            separator,
            separator_or_none: if separator == NO_SEPARATOR { u16::MAX } else { separator.into() },
            letter_first: columns.notation.like("c2"),
            number_first: columns.notation.like("2c"),
            pairs: columns.notation.like("3,2"),
        }
    }

    /// Fills `case` from a record whose columns have these `roles`, and returns the text from its line break on.
    #[inline(always)]
    pub(super) fn scan<'t>(&self, roles: &[Role], mut text: &'t [u8], case: &mut Case) -> Option<&'t [u8]> {
        let mut pair = [0; 2];
        for (index, &role) in roles.iter().enumerate() {
            if index > 0 {
                text = self.after_separator(text)?;
            }
            // These tests are predicted better than the jump through a table that one `match` would become.
            if role == Role::Other {
                text = self.after_ignored_field(text, index == 0)?;
            } else if role == Role::Start {
                text = self.square(text, &mut case.start, &mut case.notation)?;
            } else if role == Role::To {
                text = self.square(text, &mut case.to, &mut Notation::default())?;
            } else {
                let number;
                (number, text) = Self::number_field(text)?;
                match role {
                    Role::Rows => case.rows = number,
                    Role::Coordinate { is_first } => pair[usize::from(!is_first)] = number,
                    _ => case.columns = number,
                }
            }
        }
        // Spaces and empty fields may pad the record.
        while !matches!(text.first()?, b'\n' | b'\r') {
            text = text.strip_prefix(b" ").or_else(|| text.strip_prefix(&[self.separator]))?;
        }
        if self.has_coordinate_columns {
            case.start = self.pairs.square_of_pair(pair[0], pair[1]);
            case.notation = self.pairs;
            return self.is_on_board(case.start).then_some(text);
        }
        Some(text)
    }

    /// As [`scan`](Self::scan), without its loop, for a square alone or with `SHIFT` a square, rows and columns. The
    /// caller must test that a line break follows.
    #[inline(always)]
    pub(super) fn scan_everyday<'t, const SHIFT: bool>(&self, text: &'t [u8], case: &mut Case) -> Option<&'t [u8]> {
        let mut text = self.square(text, &mut case.start, &mut case.notation)?;
        if SHIFT {
            (case.rows, text) = Self::number_field(self.after_separator(text)?)?;
            (case.columns, text) = Self::number_field(self.after_separator(text)?)?;
        }
        Some(text)
    }

    /// Reads a square of the board into `square`, and the way that it is written into `notation`.
    #[inline(always)]
    fn square<'t>(&self, text: &'t [u8], square: &mut Square, notation: &mut Notation) -> Option<&'t [u8]> {
        let (text, close) = Self::after_opening(text, true)?;
        if self.has_short_rows
            && let Some(rest) = self.short_square(text, square, notation)
        {
            return if self.is_on_board(*square) { after_closing(rest, close) } else { None };
        }
        let rest = match *text.first_chunk::<1>()? {
            [b'A'..=b'z'] => {
                let (column, text) = letters(text)?;
                let (row, text) = coordinate(text).filter(|(row, _)| *row > 0)?;
                *square = Square::new(column, row);
                *notation = self.letter_first;
                text
            }
            [first_byte] => {
                let (first, text) = coordinate(text)?;
                let is_pair = !text.first()?.is_ascii_alphabetic() || first_byte == b'-';
                if is_pair {
                    let (second, text) = self.second_number(text, close)?;
                    *square = self.pairs.square_of_pair(first, second);
                    *notation = self.pairs;
                    return self.is_on_board(*square).then_some(text);
                }
                let (column, text) = letters(text)?;
                *square = Square::new(column, first);
                *notation = self.number_first;
                text
            }
        };
        if self.is_on_board(*square) { after_closing(rest, close) } else { None }
    }

    /// Reads a name such as `2c`, `c2` or `3,2`, with one character for each coordinate.
    #[inline(always)]
    fn short_square<'t>(&self, text: &'t [u8], square: &mut Square, notation: &mut Notation) -> Option<&'t [u8]> {
        // In ASCII, the low bits of a letter are its place in the alphabet, and those of a digit its value.
        let named = |letter: u8, digit: u8| Square::new((letter & 31).into(), (digit & 15).into());
        // A name ends where no more of its last part follows.
        match *text.first_chunk()? {
            [digit @ b'0'..=b'9', letter, 0..b'A', _] if letter.is_ascii_alphabetic() => {
                *square = named(letter, digit);
                *notation = self.number_first;
                Some(&text[2..])
            }
            [letter, digit @ b'0'..=b'9', next, _] if letter.is_ascii_alphabetic() && !next.is_ascii_digit() => {
                *square = named(letter, digit);
                *notation = self.letter_first;
                Some(&text[2..])
            }
            [first @ b'0'..=b'9', b',', second @ b'0'..=b'9', b','] if BARE && self.separator == b',' => {
                *square = self.pairs.square_of_pair((first & 15).into(), (second & 15).into());
                *notation = self.pairs;
                Some(&text[3..])
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn is_on_board(&self, square: Square) -> bool {
        let (width, height) = self.rectangle;
        let is_within = |number: i64, side: u64| (number.wrapping_sub(1) as u64) < side;
        (is_within(square.column, width) && is_within(square.row, height)) || is_on(self.board, square)
    }

    /// The second number of a pair, which is in the same field as the first or in the next. `close` ends the first's.
    #[inline(always)]
    fn second_number<'t>(&self, text: &'t [u8], close: u8) -> Option<(i64, &'t [u8])> {
        let is_enclosed = close != UNQUOTED;
        let rest = match text {
            [b',', b' ', rest @ ..] if is_enclosed || !matches!(self.separator, b',' | b' ') => rest,
            [b',', rest @ ..] if is_enclosed || self.separator != b',' => rest,
            _ if close == b')' => return None,
            _ => return Self::number_field(self.after_separator(after_closing(text, close)?)?),
        };
        let (number, text) = number(rest)?;
        Some((number, after_closing(text, close)?))
    }

    /// A field that holds a whole number, which a spreadsheet may write as `3.0`.
    #[inline(always)]
    fn number_field(text: &[u8]) -> Option<(i64, &[u8])> {
        let (text, close) = Self::after_opening(text, false)?;
        let (number, text) = number(text)?;
        let text = if BARE { text } else { text.strip_prefix(b".0").unwrap_or(text) };
        Some((number, after_closing(text, close)?))
    }

    /// The text after the spaces and the quote or bracket that open a field, and the byte that must close it.
    #[inline(always)]
    fn after_opening(mut text: &[u8], may_be_pair: bool) -> Option<(&[u8], u8)> {
        if BARE {
            return Some((text, UNQUOTED));
        }
        match text {
            [b'"', rest @ ..] => return Some((rest, b'"')),
            [b')'..=u8::MAX, ..] => return Some((text, UNQUOTED)),
            _ => text = after_spaces(text),
        }
        match text {
            [b'"', rest @ ..] => Some((rest, b'"')),
            [b'(', rest @ ..] if may_be_pair => {
                let (_, after_number) = number(rest)?;
                after_number.starts_with(b",").then_some((rest, b')'))
            }
            _ => Some((text, UNQUOTED)),
        }
    }

    #[inline(always)]
    fn after_separator<'t>(&self, mut text: &'t [u8]) -> Option<&'t [u8]> {
        let is_separator = |byte: &u8| u16::from(*byte) == self.separator_or_none;
        if is_separator(text.first()?) {
            return Some(&text[1..]);
        }
        if BARE {
            return None;
        }
        text = after_spaces(text);
        is_separator(text.first()?).then(|| &text[1..])
    }

    /// Skips a field that is no part of the question, unless it may make the line a comment or runs over lines.
    #[inline(always)]
    fn after_ignored_field<'t>(&self, text: &'t [u8], is_first: bool) -> Option<&'t [u8]> {
        let (mut text, close) = Self::after_opening(text, false)?;
        match *text {
            [b'#', next, ..] if is_first && !next.is_ascii_digit() => return None,
            // A field that opens with a bracket, a quote or padding may hold separators.
            [first @ (b'(' | b'[' | b'\t' | b' ' | b'"'), ..]
                if close == UNQUOTED && (first != self.separator || first == b' ') =>
            {
                return None;
            }
            _ => {}
        }
        let end_byte = if close == UNQUOTED { self.separator } else { close };
        loop {
            let word = u64::from_le_bytes(*text.first_chunk()?);
            // The field ends at its end byte, or at a control character such as a tab or a line break.
            let ends = bytes_below(word ^ (EACH_BYTE * u64::from(end_byte)), 1) | bytes_below(word, b'\r' + 1);
            text = &text[ends.trailing_zeros() as usize / 8..];
            match text {
                _ if ends == 0 => {}
                // Two quotes stand for one inside the field.
                [b'"', b'"', rest @ ..] => text = rest,
                _ => return after_closing(text, close),
            }
        }
    }
}

#[inline(always)]
fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    text
}

/// The text after the byte `close`, which must come next unless it is [`UNQUOTED`].
#[inline(always)]
fn after_closing(text: &[u8], close: u8) -> Option<&[u8]> {
    if close == UNQUOTED { Some(text) } else { text.strip_prefix(&[close]) }
}

/// The top bit of the lowest byte of `word` that is less than `limit`, and perhaps those of higher bytes.
#[inline(always)]
fn bytes_below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(EACH_BYTE * u64::from(limit)) & !word & TOP_BITS
}

/// [`Board::contains`], kept out of the scanner's loop.
#[inline(never)]
fn is_on(board: &Board, square: Square) -> bool {
    board.contains(square)
}

/// A number in a square's name, which is nearly always short, and what follows it.
#[inline(always)]
fn coordinate(text: &[u8]) -> Option<(i64, &[u8])> {
    match short_number(text) {
        None => number(text),
        short => short,
    }
}

/// The column that the letters at the start of `text` name, and what follows them. The widest board needs seven.
#[inline(always)]
fn letters(text: &[u8]) -> Option<(i64, &[u8])> {
    let bytes = text.first_chunk::<8>()?;
    let place = |letter: u8| i64::from(letter & 31);
    if !bytes[0].is_ascii_alphabetic() {
        return None;
    }
    if !bytes[1].is_ascii_alphabetic() {
        return Some((place(bytes[0]), &text[1..]));
    }
    let mut column = 26 * place(bytes[0]) + place(bytes[1]);
    // Names of two and of three letters are both common on a board of 1000 columns, so a branch would be mispredicted.
    let has_third = bytes[2].is_ascii_alphabetic();
    column = std::hint::select_unpredictable(has_third, 26 * column + place(bytes[2]), column);
    let mut length = 2 + usize::from(has_third);
    while length < bytes.len() && bytes[length].is_ascii_alphabetic() {
        column = 26 * column + place(bytes[length]);
        length += 1;
    }
    Some((column, &text[length..]))
}

#[cfg(test)]
mod tests {
    use super::super::case::Fields;
    use super::super::layout::Layout;
    use super::*;

    #[test]
    fn it_agrees_with_the_layout() {
        let squares = "c2|2C|H8|b10|10b|z9|c0|0c|2c5|Ab7|7abc|abcd2|b12345|a1|3,2|3, 2|3|+4|-1|-1a|0|(3,2)|(3, 2)|(3)|(3b)|(10b)|3.0|c2x|c 2|c-2|c-0|é|";
        let numbers = "0|-7|+25|1234567|-12345678|123456789012|9223372036854775808|1.5|3.0|3.000|--1|-0|007|-|x";
        let others = "Ann|Bartholomew||#1|# x|a\"b|a\"\"b|(1,2)|a,b|a;b|a b|a\tb|Zoë";
        let [squares, numbers, others] = [squares, numbers, others].map(|all| all.split('|').collect::<Vec<_>>());
        let holed = Board::builder(8, 12).holes([Square::new(1, 1)]).build().unwrap();
        let boards = [holed, Board::default(), Board::builder(100_000, 100_000).build().unwrap(), Board::infinite()];
        let mut random = fastrand::Rng::with_seed(1);
        let mut recognised = 0;
        for round in 0..240 {
            let (fields, header) = [
                (Fields::Start, "start"),
                (Fields::Start, "y name x"),
                (Fields::StartAndTo, "from to"),
                (Fields::StartAndTo, "to name from"),
                (Fields::Shift, "start rows columns"),
                (Fields::Shift, "name columns start rows note"),
            ][round % 6];
            let board = &boards[random.usize(..boards.len())];
            let notation =
                [Notation::default(), Notation::default().matrix(board).unwrap_or_default()][random.usize(..2)];
            let separator = *random.choice(&[",", ";", "\t", " ", "|"]).unwrap();
            let mut layout = Layout::new(Columns::new(board, notation, fields));
            if header.contains("name") || random.bool() {
                layout.accept(1, &header.replace(' ', separator)).unwrap();
            }
            let first = header.split(' ').map(|name| if "start from to".contains(name) { "b2" } else { "2" });
            layout.accept(2, &first.collect::<Vec<_>>().join(separator)).unwrap();
            while layout.next_case().is_some() {}
            if !layout.is_settled() {
                continue;
            }
            for _ in 0..300 {
                let mut field = |name| {
                    let choices = match name {
                        "start" | "from" | "to" => &squares,
                        "name" | "note" => &others,
                        _ => &numbers,
                    };
                    let choice = choices[random.usize(..choices.len()).min(random.usize(..2 * choices.len()))];
                    ["{}", "{}", "{}", "\"{}\"", " {}", "{} ", " \"{}\""][random.usize(..7)].replace("{}", choice)
                };
                let line = header.split(' ').map(&mut field).collect::<Vec<_>>().join(separator);
                let file = format!("{line}\r\n# more lines");
                let text = file.as_bytes();
                let bare = Scanner::<true>::new(&layout.columns, layout.splitter.separator());
                let any = Scanner::<false>::new(&layout.columns, layout.splitter.separator());
                let roles = layout.columns.roles.clone();
                for way in 0..3 {
                    let mut case = Case::new(notation);
                    let rest = match (way, round % 6) {
                        (0, 0) => bare.scan_everyday::<false>(text, &mut case),
                        (0, 4) => bare.scan_everyday::<true>(text, &mut case),
                        (1, _) => bare.scan(&roles, text, &mut case),
                        _ => any.scan(&roles, text, &mut case),
                    };
                    let Some(rest) = rest.filter(|rest| way > 0 || rest.starts_with(b"\r")) else { continue };
                    layout.accept(3, &line).unwrap();
                    assert_eq!(layout.next_case().map(|(_, case)| case), Some(Ok(case)), "{line:?} under {header}");
                    assert!(rest.starts_with(b"\r\n#"), "{line:?}");
                    recognised += 1;
                }
            }
        }
        assert!(recognised > 5000, "{recognised}");
    }
}
