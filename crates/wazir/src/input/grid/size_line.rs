//! A text that is one board: its titles, and the size line that judges and collections of puzzles put above it.

use super::alphabet::Alphabet;
use super::one::lay_out;
use super::titles;
use super::window::Grid;
use crate::input::text::Text;
use crate::{Error, Result};

/// So many lines of numbers may stand above a board, the size line among them.
const MOST_LINES: usize = 4;

/// A line such as `8`, `4 6`, `4x6` or `5 5 1`, which starts with the board's sides in either order.
#[derive(Clone, Copy)]
pub(in crate::input) struct SizeLine<'a> {
    line: &'a str,
    sides: (usize, usize),
    /// How many numbers it has.
    count: usize,
}

impl<'a> SizeLine<'a> {
    pub(in crate::input) fn parse(line: &'a str) -> Option<Self> {
        let count = count_numbers(line)?;
        let mut sides = numbers(line).map(|side| side.parse().ok().filter(|&side: &usize| side > 0));
        let first = sides.next()??;
        let second = sides.next().unwrap_or(Some(first))?;
        Some(Self { line, sides: (first, second), count })
    }

    pub(in crate::input) fn states(&self, (columns, rows): (usize, usize)) -> bool {
        self.sides == (columns, rows) || self.sides == (rows, columns)
    }

    /// The numbers after the sides.
    pub(in crate::input) fn further_numbers(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        numbers(self.line).skip(2)
    }

    fn misstates(&self, text: &Text, (columns, rows): (usize, usize)) -> Error {
        let (first, second) = self.sides;
        text.error(self.line, &format!("gives the size {first}x{second}, but {rows} rows of {columns} squares follow"))
    }
}

fn numbers(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, 'x' | '×')).filter(|word| !word.is_empty())
}

/// How many numbers `line` has, if it has nothing else.
fn count_numbers(line: &str) -> Option<usize> {
    let has_loose_x = line.trim().starts_with(['x', '×']) || line.trim().ends_with(['x', '×']);
    let are_numbers = !has_loose_x && numbers(line).all(|word| word.parse::<i64>().is_ok());
    are_numbers.then(|| numbers(line).count()).filter(|&count| count > 0)
}

/// What a caller has made of a board, and the lines that were taken for its titles.
pub(in crate::input) struct Titled<'a, T> {
    pub(in crate::input) value: T,
    pub(in crate::input) titles: Vec<&'a str>,
}

/// Reads `lines` as one board of any size. `interpret` gives a meaning to its cells, and to the numbers above it that
/// are not its sides. A first line of numbers may be a size line or a row, so it may be called on both readings.
pub(in crate::input) fn read_one<'a, T>(
    text: &'a Text<'a>,
    lines: &[&'a str],
    alphabet: Alphabet<'a>,
    interpret: impl Fn(&mut Grid<'a>, &[&'a str]) -> Result<T>,
) -> Result<Titled<'a, T>> {
    let (lines, titles) = titles::split_off(lines, alphabet);
    let value = read_below_titles(text, lines, alphabet, interpret)?;
    Ok(Titled { value, titles })
}

fn read_below_titles<'a, T>(
    text: &'a Text<'a>,
    lines: &[&'a str],
    alphabet: Alphabet<'a>,
    interpret: impl Fn(&mut Grid<'a>, &[&'a str]) -> Result<T>,
) -> Result<T> {
    let read_whole = || interpret(&mut lay_out(text, lines, alphabet)?, &[]);
    // The indices of the lines of numbers at the top, any of which may be the last of a header.
    let filled = (0..lines.len()).filter(|&index| !lines[index].trim().is_empty());
    let header: Vec<_> = filled.take(MOST_LINES).take_while(|&index| count_numbers(lines[index]).is_some()).collect();
    let Some(size_line) = header.first().and_then(|&index| SizeLine::parse(lines[index])) else { return read_whole() };

    for &last in &header {
        let (above, below) = lines.split_at(last + 1);
        if !may_have_size(below, size_line) {
            continue;
        }
        let Ok(mut grid) = lay_out(text, below, alphabet) else { continue };
        let further_numbers: Vec<_> =
            above.iter().flat_map(|line| numbers(line)).skip(size_line.count.min(2)).collect();
        let value = interpret(&mut grid, &further_numbers);
        // A later line of numbers that could be a row is one, so that a board with a row too many is refused.
        let is_row = || !is_unlike_rows(&[lines[last]], below) && lay_out(text, &lines[last..], alphabet).is_ok();
        if !size_line.states(grid.size()) || last != header[0] && is_row() {
            continue;
        }
        if is_plainly_header(size_line, above, below, alphabet) {
            return value;
        }
        // A line that could be the size or the top row is taken for the row. wazir writes no size lines, but it may
        // write a puzzle whose top row is `2 3`.
        return read_whole().or(value);
    }

    // Without a board of its size below, the line must be a row. If it cannot be, the size is the likelier slip.
    let error = match lay_out(text, lines, alphabet) {
        Ok(mut whole) => return interpret(&mut whole, &[]),
        Err(error) => error,
    };
    // A longer lone number is rather a row of digits.
    let is_like_size = size_line.count > 1 || size_line.sides.0 < 100;
    Err(match lay_out(text, &lines[header[0] + 1..], alphabet) {
        Ok(below) if is_like_size => size_line.misstates(text, below.size()),
        Err(error_below) if size_line.count == 2 => error_below,
        _ => error,
    })
}

/// Whether `lines` are few enough for the stated size, even with a rule after each row. This spares a large map,
/// whose first row may start with `1 1`, from being read again and again.
fn may_have_size(lines: &[&str], size_line: SizeLine) -> bool {
    let longer_side = size_line.sides.0.max(size_line.sides.1);
    let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
    filled <= longer_side.saturating_mul(4).saturating_add(8)
}

/// Whether the lines `above` cannot be meant as rows of the board whose other rows are `below`.
fn is_plainly_header(size_line: SizeLine, above: &[&str], below: &[&str], alphabet: Alphabet) -> bool {
    // The lines `1` and `1 1` are common rows.
    if size_line.sides == (1, 1) {
        return false;
    }
    if alphabet.has_numbers {
        let has_only_letters = |line: &&str| line.contains(char::is_alphabetic) && !line.contains(char::is_numeric);
        return alphabet.accepts("A") && below.iter().all(has_only_letters);
    }
    let is_size_alone = size_line.count <= 2 && above.iter().filter(|line| !line.trim().is_empty()).count() == 1;
    is_size_alone || is_unlike_rows(above, below)
}

/// Whether the lines of numbers `above` have digits of a kind that the rows `below` lack.
fn is_unlike_rows(above: &[&str], below: &[&str]) -> bool {
    let is_binary = |line: &&str| !line.contains(|c| matches!(c, '2'..='9'));
    let has_digits = below.iter().any(|line| line.contains(|c: char| c.is_ascii_digit()));
    !has_digits || !above.iter().all(is_binary) && below.iter().all(is_binary)
}
