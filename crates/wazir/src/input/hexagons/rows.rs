//! A hexagon or a triangle that is drawn as its rows, which differ in length.
//!
//! - Each row is a line, or all are a list of lists on one line.
//! - The cells are set apart as in any grid, or are one character each with nothing between them.
//! - Lines without a cell may lie between the rows.

use super::frame::Frame;
use crate::Notation;
use crate::input::cells::{characters, has_letters, is_gap, is_missing_value, spaced};

/// The cells of a row, from the left.
type Row<'a> = Vec<&'a str>;

/// Adds the frame's corners to each drawing in `lines`. Returns whether there is one.
pub(super) fn replace(frame: &Frame, lines: &mut [String], notation: &Notation) -> bool {
    // A board of one cell has no corners. A text with fewer bytes than the board has cells cannot draw it.
    let bytes: usize = lines.iter().map(String::len).sum();
    if frame.board.outline().is_none() || frame.rows == 1 || (bytes as u64) < frame.board.square_count() {
        return false;
    }
    let lengths = (1..=frame.rows).rev().map(|row| frame.row(row).count()).collect();
    let finder = Finder { frame, notation, lengths };
    let replacements = finder.replacements(lines);
    let is_found = !replacements.is_empty();
    for (index, line) in replacements {
        lines[index] = line;
    }
    is_found
}

struct Finder<'a> {
    frame: &'a Frame<'a>,
    notation: &'a Notation,
    /// How many cells each row has, from the top.
    lengths: Vec<usize>,
}

impl Finder<'_> {
    /// The index and the new text of each of the `lines` that is part of a drawing.
    fn replacements(&self, lines: &[String]) -> Vec<(usize, String)> {
        let filled = lines.iter().enumerate().filter(|(_, line)| spaced(line).next().is_some());
        let (indices, rows): (Vec<usize>, Vec<Row>) = filled.map(|(index, line)| (index, self.words(line))).unzip();
        let mut replacements = Vec::new();
        let mut start = 0;
        while start < rows.len() {
            if let Some(framed) = self.framed(&rows[start..]) {
                replacements.extend(indices[start..].iter().copied().zip(framed.iter().map(|row| row.join(" "))));
                start += framed.len();
            } else {
                let index = indices[start];
                replacements.extend(self.framed_list(&lines[index]).map(|list| (index, list)));
                start += 1;
            }
        }
        replacements
    }

    /// The words of `line`, or none if it cannot be a row without corners.
    fn words<'l>(&self, line: &'l str) -> Row<'l> {
        // Every larger board has a row of three cells, which no list of pairs has.
        let may_be_pair = self.frame.rows == 2 && line.contains(',');
        let is_row = spaced(line).all(|word| !is_prose(word) && !self.notation.is_square(word));
        if is_row && !may_be_pair && !may_be_framed(line) { spaced(line).collect() } else { Row::new() }
    }

    /// The rows of the frame, if the first of `rows` have the lengths of the board's rows.
    fn framed<'l>(&self, rows: &[Row<'l>]) -> Option<Vec<Row<'l>>> {
        let (rows, later) = rows.split_at_checked(self.lengths.len())?;
        // Before a further row of the frame's whole width, they are the start of something else.
        if later.first().is_some_and(|row| row.len() as i64 == self.frame.columns) {
            return None;
        }
        let as_words = |row: &Row<'l>| row.clone();
        let as_characters = |row: &Row<'l>| if let [word] = row[..] { characters(word).collect() } else { Row::new() };
        self.framed_by(rows, &as_words).or_else(|| self.framed_by(rows, &as_characters))
    }

    /// As [`framed`](Self::framed), where `cut` gives the cells of a row from its words.
    fn framed_by<'l>(&self, rows: &[Row<'l>], cut: &dyn Fn(&Row<'l>) -> Row<'l>) -> Option<Vec<Row<'l>>> {
        let fits = rows.iter().zip(&self.lengths).all(|(row, &length)| cut(row).len() == length);
        let numbers = (1..=self.frame.rows).rev();
        fits.then(|| numbers.zip(rows).map(|(number, row)| self.frame.with_corners(number, cut(row))).collect())
    }

    /// `line` with the frame's corners, if it is a list of all the rows, such as `[[3, 4], [2, 7, 5], [1, 6]]`.
    fn framed_list(&self, line: &str) -> Option<String> {
        let (label, list) = line.split_at(line.find('[')?);
        // The rows are lists, tuples, or else strings such as "..K".
        let row_ends: &[char] = if list[1..].contains(['[', '(']) { &[']', ')'] } else { &[','] };
        let parts = list.split(row_ends).filter(|part| spaced(part).next().is_some());
        let rows: Vec<Row> = parts.map(|part| self.words(part.trim_matches(is_gap))).collect();
        let framed = self.framed(&rows).filter(|framed| framed.len() == rows.len())?;
        let lists: Vec<String> = framed.iter().map(|row| format!("[{}]", row.join(", "))).collect();
        Some(format!("{label}[{}]", lists.join(", ")))
    }
}

/// Whether `word` is one of a title, such as `Tour`. A row of marks such as `KoK` has too few different letters.
fn is_prose(word: &str) -> bool {
    let is_value = is_missing_value(word) || ["true", "false"].iter().any(|value| word.eq_ignore_ascii_case(value));
    has_letters([word], 3) && !is_value
}

/// Whether `line` has a `#` and an empty field before a filled one, as a row of the whole frame such as `,K,#` has.
fn may_be_framed(line: &str) -> bool {
    line.contains('#') && line.trim_end_matches(is_gap).split([',', ';', '\t']).any(|field| field.trim().is_empty())
}
