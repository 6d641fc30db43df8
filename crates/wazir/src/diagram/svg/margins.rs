//! Paints what lies around the board: its labels and its legend.

use crate::diagram::legend::LegendKey;
use crate::diagram::legs::Tip;

use super::arrows::Pen;
use super::glyphs;
use super::labels::GAP;
use super::layout::Curve;
use super::legend::{ABOVE, Bar, SWATCH, TEXT, indent};
use super::painter::Painter;
use super::path::{PathData, Point};

impl Painter<'_> {
    pub(super) fn labels(&mut self) {
        let layout = self.layout;
        let labels = &self.layout.labels;
        let colour = self.palette.labels;
        if !layout.is_grid() {
            self.canvas.open("names");
            for (label, (x, y)) in &labels.placed {
                self.canvas.write(label, (layout.left + x, layout.top + y), labels.size, colour);
            }
            return self.canvas.close();
        }
        self.canvas.open("columns");
        for (column, label) in &labels.columns {
            let Some(x) = layout.x(*column) else { continue };
            let depth = if labels.upward { glyphs::width(label, labels.size) } else { labels.size };
            let away = layout.border_y + GAP + depth / 2.0;
            let y = if labels.on_top { layout.top - away } else { layout.bottom + away };
            if labels.upward {
                self.canvas.write_upward(label, (x, y), labels.size, colour);
            } else {
                self.canvas.write(label, (x, y), labels.size, colour);
            }
        }
        self.canvas.close();
        self.canvas.open("rows");
        for (row, label) in &labels.rows {
            let Some(y) = layout.y(*row) else { continue };
            let x = layout.left - layout.border_x - GAP - glyphs::width(label, labels.size) / 2.0;
            self.canvas.write(label, (x, y), labels.size, colour);
        }
        self.canvas.close();
    }

    pub(super) fn legend(&mut self) {
        let layout = self.layout;
        self.canvas.open("legend");
        if let Some(bar) = &layout.legend.bar {
            self.bar(bar, (layout.left, layout.legend_top + ABOVE));
        }
        for (key, words, (left, middle)) in &layout.legend.entries {
            let left = layout.left + left;
            let y = layout.legend_top + middle;
            self.swatch(*key, (left + SWATCH / 2.0, y));
            let x = left + indent(*key) + glyphs::width(words, TEXT) / 2.0;
            self.canvas.write(words, (x, y), TEXT, self.palette.labels);
        }
        self.canvas.close();
    }

    fn bar(&mut self, bar: &Bar, (left, top): Point) {
        let ink = self.palette.labels;
        let middle = left + glyphs::width(&bar.title, TEXT) / 2.0;
        self.canvas.write(&bar.title, (middle, top + 9.0), TEXT, ink);
        // Each shade goes on under the later ones, so that no paper shows between them.
        for step in 0..bar.steps {
            let start = (bar.width * step as f64 / bar.steps as f64).round();
            let mut shade = PathData::default();
            shade.rectangle((left + start, top + 22.0), bar.width - start, 12.0);
            self.canvas.fill(&shade, bar.scale.at(step, bar.steps));
        }
        for (number, distance) in bar.ticks() {
            self.canvas.write(&number, (left + distance, top + 45.0), TEXT, ink);
        }
    }

    fn swatch(&mut self, key: LegendKey, (x, y): Point) {
        let mut square = PathData::default();
        self.add_cell(&mut square, (x, y), SWATCH);
        match key {
            LegendKey::Mark(mark) => {
                self.canvas.fill(&square, self.square_colours()[0]);
                self.tint(mark, &square);
                self.symbols(mark, &[(x, y)], SWATCH);
            }
            LegendKey::Counter(figure) => self.counter(figure.black, (x, y), 7.5),
            LegendKey::Hole => self.hatch(&square),
            LegendKey::Blank => {
                self.canvas.fill(&square, self.square_colours()[1]);
                self.canvas.write("-", (x, y), TEXT, self.palette.labels);
            }
            LegendKey::Sides => self.seam((x, y + 9.0), (x, y - 9.0), false, 0.7),
            LegendKey::Ends => self.seam((x - 9.0, y), (x + 9.0, y), true, 0.7),
            LegendKey::Stage { vertical, forward } => {
                let reach = if forward { 8.0 } else { -8.0 };
                let across = if vertical { 0.0 } else { reach };
                let down = if vertical { -reach } else { 0.0 };
                let from = (x - across, y - down);
                let to = (x + across, y + down);
                let pen = Pen { colour: self.palette.accent, width: 2.4, start_gap: 0.0, end_gap: 0.0 };
                self.arrow(&[Curve::straight(from, to, Tip::Plain, Tip::Square)], pen);
            }
            LegendKey::Note => {}
        }
    }
}
