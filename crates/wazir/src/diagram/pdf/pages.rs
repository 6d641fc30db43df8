//! Lays pictures out on pages, with boards of equal size.

use std::str::FromStr;

use super::document::Document;
use crate::diagram::svg::words::Paragraph;
use crate::diagram::view::ViewLimits;
use crate::diagram::{Diagram, SvgLayout, Theme, svg};
use crate::error::quote;
use crate::{Error, Result};

// Lengths on paper are in points, 72 to the inch.
pub(super) const MARGIN: f64 = 40.0;
/// Between one picture's cell and the next.
pub(super) const GUTTER: f64 = 12.0;
/// SVG has 96 pixels to the inch.
const POINTS_PER_PIXEL: f32 = 0.75;
/// The sizes of font that captions try, until they leave the boards enough room.
const CAPTION_SIZES: [f64; 6] = [11.0, 9.0, 7.5, 6.0, 4.0, 2.0];
/// The share of a cell's height that a caption may take.
const CAPTION_SHARE: f64 = 0.3;
const MOST_PER_PAGE: usize = 48;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(super) fn size(self) -> (f64, f64) {
        match self {
            Paper::A4 => (595.276, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Paper> {
        match name.to_ascii_lowercase().as_str() {
            "a4" => Ok(Paper::A4),
            "letter" => Ok(Paper::Letter),
            _ => Err(Error::input(format!("{} is not a size of paper: choose a4 or letter", quote(name)))),
        }
    }
}

/// How a PDF holds many pictures: by default, six to a page of A4.
///
/// ```
/// use wazir::diagram::{Diagram, Pages, Paper, Theme};
/// use wazir::{Board, Mover, Notation, Piece};
///
/// let knight = Mover::new(Piece::knight(), Board::default())?;
/// let mut questions = Vec::new();
/// for name in ["a1", "c2", "d5"] {
///     let from = name.parse()?;
///     let diagram = Diagram::moves(&knight, from, &knight.moves(from)?, &Notation::default());
///     questions.push(diagram.hide_answer().theme(Theme::Print).caption(&format!("Springer auf {name}")));
/// }
/// assert!(Pages::new().paper(Paper::Letter).per_page(4)?.pdf(&questions)?.starts_with(b"%PDF"));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Pages {
    pub(super) paper: Paper,
    pub(super) per_page: usize,
}

impl Default for Pages {
    fn default() -> Pages {
        Pages { paper: Paper::A4, per_page: 6 }
    }
}

/// A picture without its caption, which is set apart so that it keeps its size however small the board.
struct Picture<'a> {
    bare: Diagram,
    layout: SvgLayout,
    caption: &'a str,
}

/// How far pictures extend from the top left corner of their boards. The unit is a board's longer side.
#[derive(Clone, Copy, Default)]
struct Extent {
    left: f64,
    right: f64,
    up: f64,
    down: f64,
}

impl Extent {
    fn including(self, picture: &Picture) -> Extent {
        let (left, top) = picture.layout.board_corner();
        let side = picture.layout.board_side();
        Extent {
            left: self.left.max(left / side),
            right: self.right.max((picture.layout.width() - left) / side),
            up: self.up.max(top / side),
            down: self.down.max((picture.layout.height() - top) / side),
        }
    }
}

/// The cells of a page, one for each picture. Lengths are in points.
struct PageGrid {
    columns: usize,
    cell_width: f64,
    cell_height: f64,
    /// The longer side of each board.
    side: f64,
    /// From a cell's left edge to its board.
    board_left: f64,
    /// From a cell's top edge to its board.
    board_top: f64,
    font_size: f64,
    /// The height of the tallest caption.
    caption_height: f64,
}

impl PageGrid {
    fn caption(&self, picture: &Picture) -> Paragraph {
        Paragraph::new(picture.caption, self.font_size, self.cell_width - self.board_left)
    }

    /// The SVG of `picture` and its caption in the cell `number`, counted in rows from 0.
    fn markup(&self, number: usize, picture: &Picture) -> String {
        let left = MARGIN + (number % self.columns) as f64 * (self.cell_width + GUTTER) + self.board_left;
        let top = MARGIN + (number / self.columns) as f64 * (self.cell_height + GUTTER);
        let (corner_x, corner_y) = picture.layout.board_corner();
        let scale = self.side / picture.layout.board_side();
        let x = left - corner_x * scale;
        let y = top + self.board_top - corner_y * scale;
        let caption = self.caption(picture);
        let caption = caption.markup((left, top + self.caption_height - caption.height()), Theme::Print.palette().ink);
        let board = svg::paint(&picture.bare, &picture.layout, false);
        format!(r#"{caption}<g transform="translate({x} {y})scale({scale})">{board}</g>"#)
    }
}

impl Pages {
    /// Six pictures to a page of A4.
    pub fn new() -> Pages {
        Pages::default()
    }

    /// Sets the size of the pages.
    pub fn paper(self, paper: Paper) -> Pages {
        Pages { paper, ..self }
    }

    /// Sets how many pictures a page holds.
    ///
    /// # Errors
    /// Unless that is from 1 to 48.
    pub fn per_page(self, per_page: usize) -> Result<Pages> {
        if !(1..=MOST_PER_PAGE).contains(&per_page) {
            return Err(Error::input(format!("a page holds 1 to {MOST_PER_PAGE} pictures, not {per_page}")));
        }
        Ok(Pages { per_page, ..self })
    }

    /// The bytes of a PDF that holds `diagrams` in rows, with the longer sides of their boards equal.
    ///
    /// # Errors
    /// If there are none, or one is too large for [`Diagram::svg`].
    pub fn pdf(self, diagrams: &[Diagram]) -> Result<Vec<u8>> {
        if diagrams.is_empty() {
            return Err(Error::input("a PDF needs at least one picture"));
        }
        let mut document = Document::new();
        for sheet in self.sheets(diagrams)? {
            document.add_page(&sheet, 1.0)?;
        }
        document.finish(None)
    }

    /// Each page as an SVG in points.
    pub(in crate::diagram) fn sheets(self, diagrams: &[Diagram]) -> Result<impl Iterator<Item = String>> {
        let mut pictures = Vec::new();
        for diagram in diagrams {
            let bare = diagram.clone().caption("");
            pictures.push(Picture { layout: layout(&bare)?, bare, caption: &diagram.caption });
        }
        let extent = pictures.iter().fold(Extent::default(), Extent::including);
        let mut grid = self.grid(1, extent, &pictures);
        for columns in 2..=self.per_page {
            let other = self.grid(columns, extent, &pictures);
            if other.side > grid.side {
                grid = other;
            }
        }

        let (width, height) = self.paper.size();
        Ok((0..pictures.len()).step_by(self.per_page).map(move |first| {
            let page = pictures[first..].iter().take(self.per_page).enumerate();
            let cells: String = page.map(|(number, picture)| grid.markup(number, picture)).collect();
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{cells}</svg>"#)
        }))
    }

    /// The grid of `columns` columns that has the largest boards.
    fn grid(self, columns: usize, extent: Extent, pictures: &[Picture]) -> PageGrid {
        let share = |length: f64, parts: usize| (length - 2.0 * MARGIN + GUTTER) / parts as f64 - GUTTER;
        let (width, height) = self.paper.size();
        let cell_width = share(width, columns);
        let cell_height = share(height, self.per_page.div_ceil(columns));
        let side = cell_width / (extent.left + extent.right);
        let board_left = side * extent.left;
        let mut grid = PageGrid {
            columns,
            cell_width,
            cell_height,
            side,
            board_left,
            board_top: 0.0,
            font_size: 0.0,
            caption_height: 0.0,
        };
        for font_size in CAPTION_SIZES {
            grid.font_size = font_size;
            grid.caption_height = pictures.iter().map(|picture| grid.caption(picture).height()).fold(0.0, f64::max);
            if grid.caption_height <= cell_height * CAPTION_SHARE {
                break;
            }
        }
        let height_left = (cell_height - grid.caption_height).max(cell_height / 10.0);
        grid.side = side.min(height_left / (extent.up + extent.down));
        grid.board_top = grid.caption_height + grid.side * extent.up;
        grid
    }
}

pub(super) fn layout(diagram: &Diagram) -> Result<SvgLayout> {
    Ok(SvgLayout::new(diagram, diagram.view(ViewLimits::PAGE)?.small_enough("PDF")?))
}

impl Diagram {
    /// The bytes of a vector PDF whose one page has the picture's size, for use as a figure.
    /// [`Pages`] puts pictures on paper.
    ///
    /// # Errors
    /// If the picture is too large for [`Diagram::svg`].
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let mut document = Document::new();
        document.add_page(&svg::paint(self, &layout(self)?, false), POINTS_PER_PIXEL)?;
        document.finish(Some(&self.title()))
    }
}
