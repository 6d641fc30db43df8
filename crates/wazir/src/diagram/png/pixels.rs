//! A picture with one pixel for each square.

use crate::diagram::heat::Heat;
use crate::diagram::theme::Colour;
use crate::diagram::view::{MOST_PIXELS, View};
use crate::diagram::{Diagram, Mark, RouteStyle};
use crate::{Result, Square};

use super::encode::{encode, failure};

/// The colours of a scale. The rest of the 256 are for the ground, holes, marks and pieces.
const SHADES: usize = 232;

struct Image<'a> {
    view: &'a View,
    /// An index into the palette for each square, top row first.
    pixels: Vec<u8>,
    palette: Vec<Colour>,
}

impl Image<'_> {
    /// Adds a colour to the palette, and returns its index.
    fn ink(&mut self, colour: Colour) -> u8 {
        self.palette.push(colour);
        (self.palette.len() - 1) as u8
    }

    fn set(&mut self, square: Square, ink: u8) {
        let columns = &self.view.columns;
        let rows = &self.view.rows;
        if let (Some(column), Some(row)) = (columns.index(square.column()), rows.index(square.row())) {
            self.pixels[((rows.len() - 1 - row) * columns.len() + column) as usize] = ink;
        }
    }

    /// Paints `squares`, and with `grow` their surroundings too, if they are so
    /// few that lone pixels would be lost.
    fn paint(&mut self, squares: &[Square], colour: Colour, grow: bool) {
        let ink = self.ink(colour);
        let spacing = (self.view.area() / squares.len().max(1) as i64).isqrt();
        let radius = if grow { (spacing / 12).min(self.view.longest_side() / 300).min(16) } else { 0 };
        for square in squares.iter().filter(|&&square| self.view.contains(square)) {
            for up in -radius..=radius {
                for right in -radius..=radius {
                    self.set(Square::new(square.column() + right, square.row() + up), ink);
                }
            }
        }
    }
}

pub(super) fn draw(diagram: &Diagram, view: &View) -> Result<Vec<u8>> {
    if view.area() > MOST_PIXELS {
        return Err(failure(format_args!("it has more than {MOST_PIXELS} squares")));
    }
    let colours = diagram.theme.palette();
    let mut image = Image { view, pixels: Vec::new(), palette: Vec::new() };
    image.pixels.try_reserve_exact(view.area() as usize).map_err(failure)?;

    // The scale comes first, so that a shade is its own index.
    let scale = if diagram.heat.is_some() { colours.heat } else { colours.progress };
    let shades = diagram.heat.as_ref().map_or(SHADES, |heat| heat.levels(SHADES));
    image.palette.extend((0..shades).map(|shade| scale.at(shade, shades)));
    let ground = image.ink(colours.paper);
    let hole = image.ink(colours.hatching);
    let holes = diagram.has_holes();
    for row in view.rows.lines().rev() {
        image.pixels.extend(view.columns.lines().map(|column| {
            let square = Square::new(column, row);
            let shade = |heat: &Heat| Some(heat.level(heat.get(square)?, SHADES) as u8);
            let plain = || if holes && diagram.is_hole(square) { hole } else { ground };
            diagram.heat.as_ref().and_then(shade).unwrap_or_else(plain)
        }));
    }

    match &diagram.trail {
        Some(trail) if trail.kind != RouteStyle::Path && diagram.heat.is_none() => {
            for (&square, index) in trail.squares.iter().zip(0_u64..) {
                image.set(square, (index * SHADES as u64 / trail.squares.len() as u64) as u8);
            }
        }
        Some(trail) => image.paint(&trail.squares, colours.warning, false),
        None => {}
    }
    // On a map or a tour each pixel is an answer, which nothing may cover.
    if diagram.heat.is_none() && diagram.trail.is_none() {
        let linked: Vec<_> = diagram.links.iter().flat_map(|step| [step.from, step.to]).collect();
        image.paint(&linked, colours.accent, false);
        for (&mark, squares) in &diagram.marks {
            let is_background = matches!(mark, Mark::Covered | Mark::Attacked | Mark::Safe | Mark::Forbidden);
            let colour = colours.mark(mark).mix(colours.paper, if is_background { 0.75 } else { 0.0 });
            image.paint(squares, colour, mark == Mark::Fault);
        }
        let pieces: Vec<_> = diagram.figures().into_values().flatten().collect();
        image.paint(&pieces, colours.ink, diagram.marked(Mark::Move).is_empty());
    }

    let palette = image.palette.iter().flat_map(|colour| colour.channels()).collect();
    let width = view.columns.len() as usize;
    let pixels = if diagram.board.has_hexagons() { sheared(&image.pixels, width, ground)? } else { image.pixels };
    encode(width as u32, (pixels.len() / width) as u32, 1, Some(palette), &pixels)
}

/// `pixels` with each column half a pixel lower than the one before, as hexagons lie. Rows of bare `ground` are cut
/// from the top and bottom.
fn sheared(pixels: &[u8], width: usize, ground: u8) -> Result<Vec<u8>> {
    let length = pixels.len() as u64 + width as u64 * (width as u64 / 2);
    if length > MOST_PIXELS as u64 {
        return Err(failure(format_args!("it has more than {MOST_PIXELS} pixels")));
    }
    let mut moved = Vec::new();
    moved.try_reserve_exact(length as usize).map_err(failure)?;
    moved.resize(length as usize, ground);
    for (index, &pixel) in pixels.iter().enumerate() {
        moved[index + index % width / 2 * width] = pixel;
    }
    let first = moved.iter().position(|&pixel| pixel != ground).unwrap_or(0);
    let last = moved.iter().rposition(|&pixel| pixel != ground).unwrap_or(0);
    moved.truncate((last / width + 1) * width);
    moved.drain(..first / width * width);
    Ok(moved)
}
