//! A box on a terminal: its layers side by side, each with its title above and its columns' numbers below.

use super::cells::TextCells;
use super::layout::{LABEL, TextLayout};
use super::sheet::Sheet;
use super::style::StyledLine;
use crate::diagram::layers::Layers;

impl TextLayout<'_> {
    pub(super) fn layer_lines(&self, layers: &Layers, cells: &TextCells) -> Vec<StyledLine> {
        let diagram = self.diagram;
        let titles: Vec<String> = (0..layers.shown.len()).map(|index| diagram.layer_title(layers, index)).collect();
        let widest_title = titles.iter().map(String::len).max().unwrap_or(0) as i64;
        let cell_width = self.cell as i64;
        let pitch = (layers.columns * cell_width).max(widest_title + 1) + 3;
        let mut sheet = Sheet::default();
        for (index, title) in titles.iter().enumerate() {
            let left = (index % layers.across) as i64 * pitch;
            let top = (index / layers.across) as i64 * (layers.rows + 3);
            sheet.put(top, left + 1, title, LABEL);
            for row in 1..=layers.rows {
                let line = top + 1 + layers.rows - row;
                if index % layers.across == 0 {
                    let label = diagram.row_label(row);
                    sheet.put(line, -1 - label.len() as i64, &label, LABEL);
                }
                for column in 1..=layers.columns {
                    let Some(cell) = cells.get(layers.square(index, column, row)) else { continue };
                    sheet.put(line, left + (column - 1) * cell_width, &cell.text(self.cell, self.colour), cell.style);
                }
            }
            for column in 1..=layers.columns {
                let label = diagram.column_label(column);
                sheet.put(top + 1 + layers.rows, left + column * cell_width - 1 - label.len() as i64, &label, LABEL);
            }
        }
        sheet.lines()
    }
}
