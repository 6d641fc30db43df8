//! Pictures of boards and answers, as SVG, PNG, PDF or text, and for a graph as DOT.
//! The answer to any [query](crate::query) can be drawn.
//!
//! ```
//! use wazir::diagram::Diagram;
//! use wazir::{Board, Mover, Notation, Piece};
//!
//! let knight = Mover::new(Piece::knight(), Board::new(4, 3)?)?;
//! let from = "a1".parse()?;
//! let diagram = Diagram::moves(&knight, from, &knight.moves(from)?, &Notation::default());
//! assert!(diagram.svg()?.starts_with("<svg"));
//! assert_eq!(
//!     diagram.text(false)?,
//!     "  +------------+
//! 3 | .  *  .  . |
//! 2 | .  .  *  . |
//! 1 | N  .  .  . |
//!   +------------+
//!     a  b  c  d
//! "
//! );
//! # Ok::<(), wazir::Error>(())
//! ```

// The constructors in `answers` fill a `Diagram` through the methods of `scene`. Then `view` picks the
// part of the board to show, and `svg`, `png`, `pdf` and `text` each draw that part.
mod answers;
mod axis;
mod caption;
mod dot;
mod elements;
mod heat;
mod layers;
mod legend;
mod legs;
#[cfg(feature = "pdf")]
mod pdf;
mod play;
#[cfg(feature = "png")]
mod png;
mod scene;
mod shift;
mod showcase;
mod sketch;
mod surface;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod tiling;
#[cfg(any(feature = "png", feature = "pdf"))]
mod tree;
mod view;

use std::collections::BTreeMap;

use crate::puzzles::Regions;
use crate::{Board, Geometry, Notation, Position, Square};

use elements::{DrawnRoute, RouteStyle, ShiftStage, Showcase};
pub(crate) use elements::{Figure, Mark};
use heat::Heat;
use legs::DrawnMove;
#[cfg(feature = "pdf")]
pub use pdf::{Pages, Paper};
use surface::Surface;
pub use svg::SvgLayout;
pub use theme::Theme;
#[cfg(all(feature = "pdf", feature = "maps"))]
pub(crate) use {
    caption::shortened,
    pdf::{Handout, Item},
};

/// A board with an answer on it, ready to be drawn. It owns its data.
///
/// A large or infinite board is drawn as a window on the part that matters.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    board: Board,
    surface: Surface,
    notation: Notation,
    /// The pieces that stand still.
    occupants: BTreeMap<Square, Figure>,
    /// The pieces of the answer, sorted.
    pieces: Vec<(Square, Figure)>,
    /// The faded piece on the square that a shift starts from.
    ghost: Option<(Square, Figure)>,
    /// The sorted squares of each mark. No list is empty.
    marks: BTreeMap<Mark, Vec<Square>>,
    /// What the legend calls a mark in place of its usual word.
    mark_words: BTreeMap<Mark, &'static str>,
    /// The marked squares that lie off the board. The picture has a margin for them.
    beyond: Vec<Square>,
    arrows: Vec<DrawnMove>,
    /// Red arrows, for illegal moves and clashes.
    fault_arrows: Vec<DrawnMove>,
    /// Moves drawn as thin lines.
    links: Vec<DrawnMove>,
    /// The links of a graph that the piece cannot retrace.
    one_way: Vec<DrawnMove>,
    /// The component of each link, where a graph has several.
    components: Vec<u32>,
    /// The vertical and the horizontal stage of a shift, without one that has no length.
    stages: Vec<ShiftStage>,
    /// The path or tour.
    trail: Option<DrawnRoute>,
    heat: Option<Heat>,
    /// Set if the picture shows how a piece moves, on the open plane.
    showcase: Option<Showcase>,
    /// The corners of the only part of the board for which the answer is known.
    excerpt: Option<(Square, Square)>,
    /// Squares that the window on a large board must show, though nothing is on them.
    focus: Vec<Square>,
    /// The user's words on squares.
    labels: BTreeMap<Square, String>,
    /// The numbers that a puzzle gives.
    clues: BTreeMap<Square, u64>,
    regions: Option<Regions>,
    /// The regions are the colours of a colouring, which have no borders, and the clues are their numbers.
    is_colouring: bool,
    /// What the picture shows, in a sentence.
    title: Option<String>,
    /// The picture before the answer was put on it, which is what `hide_answer` gives.
    question: Option<Box<Diagram>>,
    /// The user's words above the board.
    caption: String,
    has_legend: bool,
    /// The names of the columns and rows are larger, so that they can be read on a board that is printed small.
    has_large_labels: bool,
    /// Remarks for the legend.
    notes: Vec<String>,
    theme: Theme,
    /// The squares marked as faults are those that a proof names.
    is_proof: bool,
    animated: bool,
    /// Show every square rather than a window.
    whole: bool,
}

impl Diagram {
    /// The board with its holes, joined edges and pieces, labelled in `notation`.
    pub fn new(position: &Position, notation: &Notation) -> Diagram {
        Diagram {
            board: position.board().clone(),
            surface: Surface::of(position.board(), position.board().wrap()),
            notation: *notation,
            occupants: elements::occupants(position),
            pieces: Vec::new(),
            ghost: None,
            marks: BTreeMap::new(),
            mark_words: BTreeMap::new(),
            beyond: Vec::new(),
            arrows: Vec::new(),
            fault_arrows: Vec::new(),
            links: Vec::new(),
            one_way: Vec::new(),
            components: Vec::new(),
            stages: Vec::new(),
            trail: None,
            heat: None,
            showcase: None,
            excerpt: None,
            focus: Vec::new(),
            labels: BTreeMap::new(),
            clues: BTreeMap::new(),
            regions: None,
            is_colouring: false,
            title: None,
            question: None,
            caption: String::new(),
            has_legend: true,
            has_large_labels: false,
            notes: Vec::new(),
            theme: Theme::default(),
            is_proof: false,
            animated: false,
            whole: false,
        }
    }

    /// Sets the colours of the SVG, the PNG and the PDF. The default is light.
    pub fn theme(self, theme: Theme) -> Diagram {
        Diagram { theme, ..self }
    }

    /// Makes the SVG of a tour draw itself move by move, over and over. Other pictures stay still.
    pub fn animate(self, animate: bool) -> Diagram {
        Diagram { animated: animate, ..self }
    }

    /// Shows every square rather than a window, on any board that is not too large for SVG.
    pub fn whole_board(self, whole: bool) -> Diagram {
        Diagram { whole, ..self }
    }

    /// Whether the legend stands under the board, as it does by default.
    pub fn legend(self, legend: bool) -> Diagram {
        Diagram { has_legend: legend, ..self }
    }

    /// The question alone: the board and what was given. Not even the SVG's description holds the answer.
    pub fn hide_answer(self) -> Diagram {
        let Some(question) = self.question else { return self };
        Diagram {
            theme: self.theme,
            whole: self.whole,
            caption: self.caption,
            has_legend: self.has_legend,
            ..*question
        }
    }

    /// Gives its question the title `words`.
    #[cfg(feature = "pdf")]
    pub(crate) fn reworded(mut self, words: String) -> Diagram {
        if let Some(question) = &mut self.question {
            question.title = Some(words);
        }
        self
    }

    fn is_hole(&self, square: Square) -> bool {
        self.board.is_hole(square) && !self.board.is_cut_off(square)
    }

    /// Whether it has clues or regions.
    fn is_puzzle(&self) -> bool {
        !self.clues.is_empty() || self.regions.is_some()
    }

    /// Whether its frame has holes, which may be only the corners that an outline cuts off.
    fn has_holes(&self) -> bool {
        self.board.hole_count() > 0
    }

    /// Whether rows are numbered from the top.
    fn is_matrix(&self) -> bool {
        self.notation.puts_row_first() && self.notation.style == crate::notation::Style::Pair
    }

    /// The square that labels call 0,0: in a showcase, the piece's own.
    fn origin(&self) -> Square {
        if self.showcase.is_some() { elements::HOME } else { Square::new(0, 0) }
    }

    fn name(&self, square: Square) -> String {
        self.notation.write(Square::new(square.column - self.origin().column, square.row - self.origin().row))
    }

    fn column_label(&self, column: i64) -> String {
        if let Geometry::Box(shape) = self.board.geometry() {
            let (columns, _) = shape.layer_size();
            self.notation.column_label((column - 1).rem_euclid(columns) + 1)
        } else if self.surface.columns().contains(&column) {
            self.notation.column_label(column - self.origin().column)
        } else {
            String::new()
        }
    }

    fn row_label(&self, row: i64) -> String {
        if self.surface.rows().contains(&row) {
            self.notation.row_label(row - self.origin().row)
        } else {
            String::new()
        }
    }
}
