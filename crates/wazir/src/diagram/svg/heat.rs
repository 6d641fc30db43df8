//! A heat map and its numbers.

use std::collections::BTreeMap;

use crate::diagram::Mark;
use crate::diagram::tiling::Across;

use super::glyphs;
use super::painter::Painter;
use super::path::PathData;
use crate::diagram::theme::SHADES;

impl Painter<'_> {
    pub(super) fn heat(&mut self) {
        let Some(heat) = &self.diagram.heat else { return };
        let mut levels = vec![Vec::new(); heat.levels(SHADES)];
        for square in self.layout.view.squares() {
            if let Some(value) = heat.get(square) {
                levels[heat.level(value, SHADES)].push(square);
            }
        }
        self.open_fills("heat");
        let count = levels.len();
        for (level, squares) in levels.into_iter().enumerate() {
            self.fill_cells(squares, self.palette.heat.at(level, count));
        }
        self.canvas.close();
        if self.layout.numbered {
            self.grid();
            self.numbers();
        }
    }

    /// Thin lines that keep squares of one colour apart.
    fn grid(&mut self) {
        let is_inner = |across| matches!(across, Across::Cell(_));
        let lines = if self.layout.is_grid() { self.rulings() } else { self.sides(is_inner) };
        self.canvas.path(&lines, format_args!(r#"stroke="{}" stroke-opacity=".45""#, self.palette.paper));
    }

    /// A line between each two columns, and each two rows.
    fn rulings(&self) -> PathData {
        let layout = self.layout;
        let mut lines = PathData::default();
        for column in 1..layout.view.columns.len() {
            let x = layout.left + column as f64 * layout.size;
            lines.line((x, layout.top), (x, layout.bottom));
        }
        for row in 1..layout.view.rows.len() {
            let y = layout.top + row as f64 * layout.size;
            lines.line((layout.left, y), (layout.right, y));
        }
        lines
    }

    fn numbers(&mut self) {
        let diagram = self.diagram;
        let layout = self.layout;
        let palette = self.palette;
        let Some(heat) = &diagram.heat else { return };
        let widest = glyphs::width(&heat.most.to_string(), 1.0);
        let height = (layout.size * 0.3).max(9.0).min(layout.size * 0.76 / widest);
        let scale = (height / glyphs::HEIGHT * 1000.0).round() / 1000.0;
        let mut covered: Vec<_> = diagram.figures().into_values().flatten().collect();
        covered.extend(diagram.marked(Mark::Move));
        covered.sort_unstable();
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for square in layout.view.squares() {
            if covered.binary_search(&square).is_err() && !diagram.is_hole(square) {
                places.entry(heat.get(square)).or_default().extend(layout.centre(square));
            }
        }
        // One path for each number: a browser takes far longer over an element for each square.
        self.canvas.add(format_args!(r#"<g data-kind="numbers" transform="scale({scale})" stroke-width="3.6">"#));
        for (value, centres) in places {
            let text = value.map_or("-".to_owned(), |value| value.to_string());
            let shade = |value| palette.heat.at(heat.level(value, SHADES), heat.levels(SHADES));
            let ink = value.map_or(palette.labels, |value| palette.ink_on(shade(value)));
            let data: String = centres.iter().map(|(x, y)| glyphs::path(&text, (x / scale, y / scale))).collect();
            self.canvas.add(format_args!(r#"<path data-number="{text}" stroke="{ink}" d="{data}"/>"#));
        }
        self.canvas.close();
    }
}
