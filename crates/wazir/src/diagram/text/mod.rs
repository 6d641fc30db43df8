//! Draws a scene for a terminal: plain ASCII, or coloured squares and chess symbols.

mod cells;
mod hexagons;
mod layers;
mod layout;
mod legend;
mod sheet;
mod style;

use crate::Result;

use super::Diagram;
use super::view::ViewLimits;
use layout::TextLayout;

impl Diagram {
    /// The picture as lines of text, each ending in a line break.
    ///
    /// With `colour` it has ANSI escapes and chess symbols. Without, the board is plain ASCII.
    ///
    /// # Errors
    /// If the picture needs more than 65,536 squares, or 2,048 a side, or is of a graph.
    pub fn text(&self, colour: bool) -> Result<String> {
        let view = self.view(ViewLimits::TERMINAL)?.small_enough("text")?;
        let mut text = String::new();
        for line in TextLayout::new(self, &view, colour).lines() {
            line.write(colour, &mut text);
        }
        Ok(text)
    }

    /// Whether [`Diagram::text`] fits a terminal of this size, with colour and without.
    pub fn fits(&self, columns: usize, rows: usize) -> bool {
        let Ok(view) = self.view(ViewLimits::TERMINAL) else { return false };
        let (across, down) = view.size();
        if view.is_large() || across as usize > columns || down as usize > rows {
            return false;
        }
        [false, true].into_iter().all(|colour| {
            let lines = TextLayout::new(self, &view, colour).lines();
            lines.len() <= rows && lines.iter().all(|line| line.width <= columns)
        })
    }
}
