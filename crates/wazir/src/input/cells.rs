//! The characters that set cells apart, in a drawn board or a row of numbers.

use std::collections::BTreeSet;

use super::text::is_box_drawing;

/// For each ASCII character, whether it is a gap. A large map asks this of every cell several times.
const IS_ASCII_GAP: [bool; 128] = {
    let gaps = b" \t\n\x0b\x0c\r,;|[](){}\"'";
    let mut table = [false; 128];
    let mut index = 0;
    while index < gaps.len() {
        table[gaps[index] as usize] = true;
        index += 1;
    }
    table
};

/// Whether `c` sets cells apart or wraps them.
#[inline(always)]
pub(super) fn is_gap(c: char) -> bool {
    match IS_ASCII_GAP.get(c as usize) {
        Some(&is_gap) => is_gap,
        None => is_other_gap(c),
    }
}

#[inline(never)]
fn is_other_gap(c: char) -> bool {
    c.is_whitespace() || is_box_drawing(c)
}

/// Whether `row` is ASCII and has no gap, as most rows of a map are.
pub(super) fn is_unbroken(row: &str) -> bool {
    row.bytes().all(|byte| IS_ASCII_GAP.get(usize::from(byte)) == Some(&false))
}

/// The words between the gaps of a row, such as `0 1 0` or `[1, 4, 7]`.
pub(super) fn spaced(row: &str) -> impl Iterator<Item = &str> {
    row.split(is_gap).filter(|cell| !cell.is_empty())
}

/// Each character of `text`, as a slice of it.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()])
}

/// The character of a cell such as `#` or `###`, if the cell has no other.
pub(super) fn sole_character(cell: &str) -> Option<char> {
    let first = cell.chars().next()?;
    cell.chars().all(|c| c == first).then_some(first)
}

/// Whether `cells` have at least `count` different letters.
pub(super) fn has_letters<'a>(cells: impl IntoIterator<Item = &'a str>, count: usize) -> bool {
    let mut seen = BTreeSet::new();
    let mut letters = cells.into_iter().flat_map(str::chars).filter(|c| c.is_alphabetic());
    letters.any(|letter| seen.insert(letter) && seen.len() == count)
}

/// Whether `cell` is what programs write for a missing value.
pub(super) fn is_missing_value(cell: &str) -> bool {
    matches!(cell, "null" | "None" | "NaN" | "nan" | "<NA>" | "NA")
}

/// Whether numbers are set apart in twos, as in `1,2 3,4` or `(1, 2), (3, 4)`.
pub(super) fn is_paired(row: &str) -> bool {
    let row = row.trim_matches(is_gap);
    let gaps = || row.split(|c| !is_gap(c)).filter(|gap| !gap.is_empty());
    let ends_pair = |gap: &str| !gap.contains(',') || gap.contains([')', ']']);
    gaps().any(|gap| gap.contains(',')) && gaps().any(ends_pair)
}
