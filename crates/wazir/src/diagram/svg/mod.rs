//! Draws a scene as SVG: a file for each layer, painted in the order of `paint`.
//!
//! The document has no style sheet, script or outside reference, and only the user's
//! own words need a font. So it looks the same everywhere and leaves the page around it alone.

mod arrows;
mod artwork;
mod board;
mod canvas;
mod captions;
mod cells;
mod glyphs;
mod heat;
mod labels;
mod layout;
mod legend;
mod links;
mod margins;
mod marks;
mod painter;
mod path;
mod pieces;
mod projection;
mod puzzle;
mod shift;
mod tour;
pub(super) mod words;

use crate::Result;

use super::Diagram;
use super::view::ViewLimits;
use canvas::{Canvas, Escaped, ID};
pub use layout::SvgLayout;
use painter::Painter;
use path::PathData;

impl Diagram {
    /// The picture as an SVG document, which can also stand inside an HTML page.
    ///
    /// # Errors
    /// If the picture needs more than 65,536 squares, or 2,048 a side, or is of a graph.
    pub fn svg(&self) -> Result<String> {
        Ok(paint(self, &self.layout()?, self.animated))
    }

    /// Where the squares lie in [`Diagram::svg`].
    ///
    /// # Errors
    /// If the picture is too large for SVG.
    pub fn layout(&self) -> Result<SvgLayout> {
        Ok(SvgLayout::new(self, self.view(ViewLimits::PAGE)?.small_enough("SVG")?))
    }
}

pub(super) fn paint(diagram: &Diagram, layout: &SvgLayout, animated: bool) -> String {
    let width = layout.width();
    let height = layout.height();
    let palette = diagram.theme.palette();
    let mut painter = Painter { diagram, layout, palette, animated, canvas: Canvas::default() };
    painter.canvas.fill(PathData::default().rectangle((0.0, 0.0), width, height), palette.paper);
    painter.board();
    painter.heat();
    painter.puzzle_ground();
    painter.holes();
    painter.marks();
    painter.edges();
    painter.puzzle_lines();
    painter.labels();
    painter.links();
    painter.tour();
    painter.numbered_arrows();
    painter.shift();
    painter.pieces();
    painter.amounts();
    painter.return_dots();
    painter.move_numbers();
    painter.arrows();
    painter.clues();
    painter.square_labels();
    painter.caption();
    painter.legend();
    painter.canvas.finish(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-labelledby="{ID}title" aria-describedby="{ID}desc" fill="none" stroke-linecap="round" stroke-linejoin="round">
<title id="{ID}title">{}</title>
<desc id="{ID}desc">{}</desc>
"#,
        Escaped(&diagram.title()),
        Escaped(&diagram.description(&layout.view)),
    ))
}
