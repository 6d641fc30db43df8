//! The text of the small numbers and squares in a batch's lines, kept once it has been written.

use wazir::Square;

/// Numbers are kept from the negative of this up to it, exclusive.
const NUMBER_LIMIT: i64 = 1024;
/// Squares are kept up to this column and this row.
const SIDE: u64 = 32;

/// The entries for squares, in each of the three styles. Those for numbers come after them.
const SQUARE_ENTRIES: usize = 3 * (SIDE * SIDE) as usize;
const ENTRIES: usize = SQUARE_ENTRIES + 2 * NUMBER_LIMIT as usize;

/// A text, padding, and in the last byte the text's length. The length is 0 if no text is kept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry([u8; 32]);

pub(super) struct Memo {
    entries: Box<[Entry; ENTRIES]>,
}

impl Memo {
    pub(super) fn new() -> Self {
        Self { entries: vec![Entry::default(); ENTRIES].try_into().expect("the length is ENTRIES") }
    }

    /// Appends to `line` what `write` appends for `number`.
    #[inline(always)]
    pub(super) fn number(&mut self, number: i64, line: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        if (-NUMBER_LIMIT..NUMBER_LIMIT).contains(&number) {
            self.entries[SQUARE_ENTRIES + (number + NUMBER_LIMIT) as usize].append(line, write);
        } else {
            write(line);
        }
    }

    /// Appends to `line` what `write` appends for `square`. `style` is the [`wazir::input::Case::style_index`].
    #[inline(always)]
    pub(super) fn square(
        &mut self,
        square: Square,
        style: usize,
        line: &mut Vec<u8>,
        write: impl FnOnce(&mut Vec<u8>),
    ) {
        match self.entry_of_square(square, style) {
            Some(entry) => entry.append(line, write),
            None => write(line),
        }
    }

    /// Where the text for `square` in a `style` is kept, if it is small enough.
    #[inline(always)]
    pub(super) fn entry_of_square(&mut self, square: Square, style: usize) -> Option<&mut Entry> {
        let column = square.column().wrapping_sub(1) as u64;
        let row = square.row().wrapping_sub(1) as u64;
        let is_kept = column < SIDE && row < SIDE;
        is_kept.then(|| &mut self.entries[((style as u64 * SIDE + column) * SIDE + row) as usize])
    }
}

impl Entry {
    /// Appends the kept text to `line`, or else lets `write` do so and keeps that.
    #[inline(always)]
    pub(super) fn append(&mut self, line: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        let [.., length] = self.0;
        if length == 0 {
            return self.write_and_keep(line, write);
        }
        // To append a block of fixed size and cut it is several times quicker than a copy of any length.
        let end = line.len() + usize::from(length);
        line.extend_from_slice(&self.0);
        line.truncate(end);
    }

    #[cold]
    #[inline(never)]
    fn write_and_keep(&mut self, line: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        let start = line.len();
        write(line);
        let text = &line[start..];
        let [bytes @ .., length] = &mut self.0;
        if text.len() <= bytes.len() {
            bytes[..text.len()].copy_from_slice(text);
            *length = text.len() as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use wazir::Notation;

    use super::*;

    #[test]
    fn a_memo_appends_what_would_be_written() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut memo = Memo::new();
        let mut line = Vec::new();
        let mut expected = String::new();
        for _ in 0..20_000 {
            let number = [random.i64(-1100..1100), i64::MIN, i64::MAX][random.usize(..50).saturating_sub(47)];
            // Some of these texts are too long for an entry.
            let padded = format!("{number:width$}", width = number.rem_euclid(40) as usize);
            memo.number(number, &mut line, |line| line.extend(padded.bytes()));
            let square = Square::new(random.i64(-1..35), random.i64(-1..35));
            let style = random.usize(..3);
            let notation = Notation::default().like(["c2", "2c", "3,2"][style]);
            memo.square(square, style, &mut line, |line| notation.write_to(square, line));
            expected += &(padded + &notation.write(square));
        }
        assert!(line == expected.as_bytes());
    }
}
