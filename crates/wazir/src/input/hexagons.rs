//! Drawn boards of hexagons, rewritten as the rows of their frame, which the grid reader knows.
//!
//! - A hexagon or a triangle may be drawn as its rows, without the corners of the frame. They gain a `#` for each.
//! - wazir's own picture for a terminal, with an outline round each cell, becomes a row for each row of the frame.
//!
//! Every line keeps its number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::text::Text;
use crate::sorting::CollectSorted;
use crate::{Board, Notation, Square};

impl Text<'_> {
    /// The same text, in which any drawing of the hexagons of `board` is a rectangle.
    pub(crate) fn with_framed_hexagons(self, board: &Board, notation: &Notation) -> Self {
        let Some(size) = board.size().filter(|_| board.has_hexagons()) else { return self };
        let frame = Frame { board, columns: size.0, rows: size.1 };
        let mut lines: Vec<String> = self.all().lines().map(str::to_owned).collect();
        let has_picture = frame.replace_picture(&mut lines).is_some();
        if has_picture || frame.replace_rows(&mut lines, notation) { self.replaced(lines.join("\n")) } else { self }
    }
}

/// A finite board of hexagons.
struct Frame<'a> {
    board: &'a Board,
    columns: i64,
    rows: i64,
}

impl Frame<'_> {
    /// The cells and holes of `row`, from the left.
    fn row(&self, row: i64) -> impl Iterator<Item = Square> {
        (1..=self.columns).map(move |column| Square::new(column, row)).filter(|&square| self.board.encloses(square))
    }

    /// The line for `row`, which has the `words` of its cells in their order.
    fn line<'w>(&self, row: i64, mut words: impl Iterator<Item = &'w str>) -> String {
        let word = |column| if self.board.encloses(Square::new(column, row)) { words.next() } else { Some("#") };
        (1..=self.columns).filter_map(word).collect::<Vec<_>>().join(" ")
    }

    /// Frames each run of lines that have as many words as the rows of the outline have cells, and name no square.
    /// Returns whether there is one.
    fn replace_rows(&self, lines: &mut [String], notation: &Notation) -> bool {
        if self.board.outline().is_none() || (lines.len() as i64) < self.rows {
            return false;
        }
        let lengths: Vec<usize> = (1..=self.rows).rev().map(|row| self.row(row).count()).collect();
        let is_cell = |word: &str| !word.contains(',') && !notation.is_square(word);
        let cell_count = |line: &String| line.split_whitespace().all(is_cell).then(|| line.split_whitespace().count());
        let counts: Vec<usize> = lines.iter().map(|line| cell_count(line).unwrap_or(0)).collect();
        let mut is_found = false;
        let mut start = 0;
        while start < lines.len() {
            if !counts[start..].starts_with(&lengths) {
                start += 1;
                continue;
            }
            for (line, row) in lines[start..].iter_mut().zip((1..=self.rows).rev()) {
                *line = self.line(row, line.split_whitespace());
            }
            is_found = true;
            start += lengths.len();
        }
        is_found
    }

    /// Replaces a picture that has an outline for every cell, with the labels of its files. `None` if there is none.
    fn replace_picture(&self, lines: &mut [String]) -> Option<()> {
        let first = lines.iter().position(|line| line.contains("___"))?;
        let last = lines.iter().rposition(|line| line.contains("___/"))?;
        let width = lines[first].chars().skip_while(|&c| c != '_').take_while(|&c| c == '_').count();
        let characters: Vec<Vec<char>> = lines.get(first..=last)?.iter().map(|line| line.chars().collect()).collect();
        // What each outline holds, by its column and then upward, which is the order of the squares.
        let mut contents = BTreeMap::new();
        for (number, pair) in characters.windows(2).enumerate() {
            for (column, (upper, lower)) in pair[0].windows(width + 2).zip(pair[1].windows(width + 2)).enumerate() {
                if let (['/', inside @ .., '\\'], ['\\', '_', .., '/']) = (upper, lower) {
                    let word: String = inside.iter().filter(|c| !c.is_whitespace()).collect();
                    contents.insert((column, Reverse(number)), if word.is_empty() { ".".to_owned() } else { word });
                }
            }
        }
        let cell_count = self.board.square_count() + self.board.inner_holes().count() as u64;
        if contents.len() as u64 != cell_count {
            return None;
        }
        let mut squares: Vec<Square> = (1..=self.rows).flat_map(|row| self.row(row)).collect();
        squares.sort_unstable();
        let words: BTreeMap<Square, String> = squares.into_iter().zip(contents.into_values()).collect_sorted();
        let is_file_label = |line: &String| line.starts_with(' ') && line.trim().chars().all(char::is_alphanumeric);
        let end = last + 1 + usize::from(lines.get(last + 1).is_some_and(is_file_label));
        lines[first..end].fill(String::new());
        for (line, row) in lines[first..end].iter_mut().rev().zip(1..=self.rows) {
            *line = self.line(row, self.row(row).map(|square| words[&square].as_str()));
        }
        Some(())
    }
}
