//! Characters that are put anywhere on a sheet, in any order, and then read off as lines.

use std::collections::BTreeMap;

use super::style::{Style, StyledLine};

/// The characters by their line, counted downward, and their column. Both may be negative.
#[derive(Default)]
pub(super) struct Sheet(BTreeMap<(i64, i64), (char, Style)>);

impl Sheet {
    /// Writes `text` from `column` on, over whatever is there.
    pub fn put(&mut self, line: i64, column: i64, text: &str, style: Style) {
        for (column, character) in (column..).zip(text.chars()) {
            self.0.insert((line, column), (character, style));
        }
    }

    /// Whether `width` characters from `column` on are free.
    pub fn is_free(&self, line: i64, column: i64, width: i64) -> bool {
        self.0.range((line, column)..(line, column + width)).next().is_none()
    }

    /// The lines, without blank columns on their left. Several blank lines in a row become one.
    pub fn lines(&self) -> Vec<StyledLine> {
        let left = self.0.keys().map(|&(_, column)| column).min().unwrap_or(0);
        let mut lines: Vec<StyledLine> = Vec::new();
        let mut previous = None;
        for (&(line, column), &(character, style)) in &self.0 {
            let advance = previous.map_or(1, |previous: i64| (line - previous).min(2));
            lines.resize_with(lines.len() + advance as usize, StyledLine::default);
            previous = Some(line);
            if let Some(last) = lines.last_mut() {
                if last.width < (column - left) as usize {
                    last.pad((column - left) as usize);
                }
                last.push(character.encode_utf8(&mut [0; 4]), style);
            }
        }
        lines
    }
}
