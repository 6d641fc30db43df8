//! A puzzle: plain ruled squares, with regions by colour and by border, and clues as large numbers.

use super::glyphs;
use super::painter::Painter;
use super::path::PathData;
use crate::Square;
use crate::diagram::Theme;
use crate::diagram::theme::region_colour;
use crate::diagram::tiling::Across;

impl Painter<'_> {
    /// Covers the chequered board, whose shades would blur the regions and a pencil's numbers.
    pub(super) fn puzzle_ground(&mut self) {
        let diagram = self.diagram;
        let layout = self.layout;
        let palette = self.palette;
        if !diagram.is_puzzle() {
            return;
        }
        self.open_fills("regions");
        self.fill_cells(layout.view.squares(), palette.faint_squares[0]);
        if let Some(regions) = &diagram.regions
            && diagram.theme != Theme::Print
        {
            let shade = if diagram.theme == Theme::Dark { 0.55 } else { 0.0 };
            for (index, (name, squares)) in regions.iter().enumerate() {
                let colour = region_colour(index, name).mix(palette.paper, shade);
                self.fill_cells(squares.iter().copied(), colour);
            }
        }
        self.canvas.close();
    }

    /// A thin line between any two squares, and a thick one where a region or the board ends.
    pub(super) fn puzzle_lines(&mut self) {
        let diagram = self.diagram;
        let layout = self.layout;
        if !diagram.is_puzzle() {
            return;
        }
        let bordered = diagram.regions.as_ref().filter(|_| !diagram.is_colouring);
        let region = |square| bordered.and_then(|regions| regions.index(square));
        // `None` off the board and on a hole, and otherwise the square's region, if it has one.
        let part = |square| diagram.board.contains(square).then(|| region(square));
        let mut thin = PathData::default();
        let mut thick = PathData::default();
        for square in layout.view.squares().filter(|&square| diagram.board.contains(square)) {
            let Some(centre) = layout.centre(square) else { continue };
            for &step in diagram.steps() {
                let next_part = match diagram.across(square, step) {
                    Across::Seam { .. } => continue,
                    // A side that two squares share is drawn by the lower or the left one.
                    Across::Cell(next) if next < square && part(next).is_some() => continue,
                    Across::Cell(next) => part(next),
                    Across::Wall => None,
                };
                let [from, to] = self.side(centre, step, layout.size);
                let lines = if next_part == part(square) { &mut thin } else { &mut thick };
                lines.line(from, to);
            }
        }
        self.canvas.open("borders");
        self.canvas.path(&thin, format_args!(r#"stroke="{}" stroke-opacity=".35""#, self.palette.ink));
        // In print, only their borders tell the regions apart.
        let share = if bordered.is_some() { 0.11 } else { 0.06 };
        self.canvas.stroke(&thick, self.palette.ink, (layout.size * share).max(2.0));
        self.canvas.close();
    }

    /// Every number of a key, as large as fits.
    fn key(&mut self, squares: &[Square]) {
        let size = self.layout.size;
        let height = (size * 0.42).min(size * 0.7 / glyphs::width(&squares.len().to_string(), 1.0));
        self.canvas.open("numbers");
        for (number, &square) in (1_usize..).zip(squares) {
            if let Some(centre) = self.layout.centre(square) {
                self.canvas.write(&number.to_string(), centre, height, self.palette.ink);
            }
        }
        self.canvas.close();
    }

    /// The clues that no route has put its own number on, or all the numbers of a key.
    pub(super) fn clues(&mut self) {
        let diagram = self.diagram;
        let layout = self.layout;
        if let Some(trail) = diagram.trail.as_ref().filter(|_| diagram.is_key()) {
            return self.key(&trail.squares);
        }
        let Some(highest) = diagram.clues.values().max() else { return };
        let height = (layout.size * 0.36).min(layout.size * 0.78 / glyphs::width(&highest.to_string(), 1.0));
        self.canvas.open("clues");
        for (square, number) in &diagram.clues {
            let is_passed = diagram.trail.as_ref().is_some_and(|trail| trail.squares.contains(square));
            if let Some(centre) = layout.centre(*square)
                && !is_passed
                && !diagram.has_piece(*square)
            {
                self.canvas.write(&number.to_string(), centre, height, self.palette.ink);
            }
        }
        self.canvas.close();
    }
}
