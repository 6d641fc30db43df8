//! Draws a scene as PNG: the SVG rendered, or a pixel per square if that is too large.

mod encode;
mod pixels;

use resvg::tiny_skia;

use crate::Result;

use super::view::ViewLimits;
use super::{Diagram, SvgLayout, svg, tree};
use encode::{encode, failure};

/// A picture up to this many pixels is rendered at twice its size, for print and dense screens.
const MOST_DOUBLED: f64 = 1_500_000.0;

impl Diagram {
    /// The picture as the bytes of a PNG file, whose resolution makes it as large on paper as the SVG.
    ///
    /// One that is too large for [`Diagram::svg`] has a pixel per square, and no labels.
    ///
    /// # Errors
    /// If there is no memory for the image, or the picture is of a graph.
    pub fn png(&self) -> Result<Vec<u8>> {
        let view = self.view(ViewLimits::PAGE)?;
        if view.is_large() {
            return pixels::draw(self, &view);
        }
        let layout = SvgLayout::new(self, view);
        let document = svg::paint(self, &layout, false);
        let tree = tree::parse(&document).map_err(failure)?;
        let scale = if layout.width() * layout.height() <= MOST_DOUBLED { 2 } else { 1 };
        let width = layout.width() as u32 * scale;
        let height = layout.height() as u32 * scale;
        let mut image = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failure("it is too large"))?;
        let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
        resvg::render(&tree, transform, &mut image.as_mut());
        // The paper is opaque, so the alpha channel says nothing.
        let mut colours = Vec::with_capacity(image.data().len() / 4 * 3);
        for pixel in image.data().chunks_exact(4) {
            colours.extend_from_slice(&pixel[..3]);
        }
        encode(width, height, scale, None, &colours)
    }
}
