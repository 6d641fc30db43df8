//! Writing the numbers and letters within a name. The small ones come from tables, since a batch writes millions.

/// The tables hold the numbers from 1 to this. The browser has none, to keep its download small.
const LAST_IN_TABLES: usize = if cfg!(target_family = "wasm") { 0 } else { 9999 };

static DIGITS: Table = Table::new(Numerals::Digits);
static LETTERS: Table = Table::new(Numerals::Letters);

#[derive(Clone, Copy)]
enum Numerals {
    /// `1` to `9`, then `10`.
    Digits,
    /// As the columns of a spreadsheet: `a` to `z`, then `aa`.
    Letters,
}

impl Numerals {
    /// The last character of a positive `number`, and the number that the characters before it spell.
    const fn split_last(self, number: u64) -> (u8, u64) {
        match self {
            Self::Digits => (b'0' + (number % 10) as u8, number / 10),
            Self::Letters => (b'a' + ((number - 1) % 26) as u8, (number - 1) / 26),
        }
    }
}

/// The text of each small number, with its first character in the lowest byte.
struct Table([u32; LAST_IN_TABLES]);

impl Table {
    const fn new(numerals: Numerals) -> Self {
        let mut texts = [0; LAST_IN_TABLES];
        let mut index = 0;
        while index < texts.len() {
            let mut number = index as u64 + 1;
            while number > 0 {
                let (character, before) = numerals.split_last(number);
                texts[index] = texts[index] << 8 | character as u32;
                number = before;
            }
            index += 1;
        }
        Self(texts)
    }

    #[inline(always)]
    fn get(&self, number: i64) -> Option<ShortText> {
        let index = usize::try_from(number.wrapping_sub(1)).ok()?;
        let &bytes = self.0.get(index)?;
        Some(ShortText { bytes: bytes.into(), length: 4 - bytes.leading_zeros() / 8 })
    }
}

/// Up to eight characters in one word, so that nothing branches on their number. The first is the lowest byte.
#[derive(Clone, Copy)]
pub(super) struct ShortText {
    bytes: u64,
    length: u32,
}

impl ShortText {
    /// The digits of `number`, if it is small and positive. There are at most four.
    #[inline(always)]
    pub fn digits(number: i64) -> Option<Self> {
        DIGITS.get(number)
    }

    /// The letters of `column`, if it is small and positive. There are at most three.
    #[inline(always)]
    pub fn letters(column: i64) -> Option<Self> {
        LETTERS.get(column)
    }

    #[inline(always)]
    pub fn followed_by(self, next: Self) -> Self {
        Self { bytes: self.bytes | next.bytes << (8 * self.length), length: self.length + next.length }
    }

    /// Appends it to `text`. To append all eight bytes and cut them is quicker than a copy of any length.
    #[inline(always)]
    pub fn push_to(self, text: &mut Vec<u8>) {
        let end = text.len() + self.length as usize;
        text.extend_from_slice(&self.bytes.to_le_bytes());
        text.truncate(end);
    }
}

#[inline(always)]
pub(super) fn push_number(number: i64, text: &mut Vec<u8>) {
    match ShortText::digits(number) {
        Some(digits) => digits.push_to(text),
        None => push_any_number(number, text),
    }
}

#[inline(never)]
fn push_any_number(number: i64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the letters of a positive `column`.
pub(super) fn push_letters(column: i64, text: &mut Vec<u8>) {
    let start = text.len();
    let mut number = column.unsigned_abs();
    while number > 0 {
        let (letter, before) = Numerals::Letters.split_last(number);
        text.push(letter);
        number = before;
    }
    text[start..].reverse();
}

#[cfg(test)]
mod tests {
    use crate::{Notation, Square};

    #[test]
    fn names_are_written_alike_within_the_tables_and_past_them() {
        for column in 1..20_000 {
            for row in [column, 7, 9999, 10_000] {
                let square = Square::new(column, row);
                let name = Notation::default().write(square);
                let letters = name.strip_suffix(&row.to_string()).unwrap();
                assert!(letters.bytes().all(|letter| letter.is_ascii_lowercase()), "{name}");
                assert_eq!(letters.bytes().fold(0, |sum, letter| 26 * sum + i64::from(letter - b'a' + 1)), column);
                assert_eq!(Notation::default().like("2c").write(square), format!("{row}{letters}"));
            }
            let pair = Notation::default().like("3,2").write(Square::new(column - 5, 1));
            assert_eq!(pair, format!("{},1", column - 5));
        }
    }
}
