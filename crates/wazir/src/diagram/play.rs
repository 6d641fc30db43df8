//! Pictures of questions that are still being put or played.
//!
//! They serve the playground, and are no part of the library's stable interface.

use crate::{Mover, Notation, Square};

use super::{Diagram, Mark, RouteStyle};

#[doc(hidden)]
impl Diagram {
    /// The beginning of a tour, with the piece on its last square.
    pub fn route_so_far(mover: &Mover, route: &[Square], notation: &Notation) -> Diagram {
        let diagram = Diagram::new(mover.position(), notation);
        let Some(&last) = route.last() else { return diagram };
        let mut diagram = diagram.route(mover, route.iter().copied(), RouteStyle::Tour).unfinished();
        // One square has no order to explain.
        if route.len() == 1 {
            diagram.trail = None;
        }
        diagram.pieces.clear();
        let title = format!("The {} on {}", mover.piece(), diagram.name(last));
        diagram.piece(mover, last).titled(title)
    }

    /// Marks where the piece may go next, and points at the `hint`.
    pub fn with_choices(self, mover: &Mover, choices: &[Square], hint: Option<Square>) -> Diagram {
        let from = self.pieces.first().map(|&(square, _)| square);
        let diagram = self.marks(Mark::Move, choices.iter().copied());
        match from.zip(hint) {
            Some((from, to)) => diagram.arrow(mover, from, to),
            None => diagram.marks(Mark::Start, hint),
        }
    }

    /// Frames `squares`, which the legend calls by `word`.
    pub fn with_frames(mut self, squares: &[Square], word: &'static str) -> Diagram {
        self.mark_words.insert(Mark::Given, word);
        self.marks(Mark::Given, squares.iter().copied())
    }

    /// Rings the squares that are at fault.
    pub fn with_faults(self, squares: &[Square]) -> Diagram {
        self.marks(Mark::Fault, squares.iter().copied())
    }

    /// Puts a dot on the square of a hint. A tint would pass for a region.
    pub fn with_hint(mut self, square: Square) -> Diagram {
        self.mark_words.insert(Mark::Move, "hint");
        self.marks(Mark::Move, [square])
    }

    /// Lays a route over the picture.
    pub fn with_path(self, mover: &Mover, path: &[Square]) -> Diagram {
        self.route(mover, path.iter().copied(), RouteStyle::Path)
    }

    /// The pieces that a placement must have, and the squares that it may not use.
    pub fn constraints(mover: &Mover, with: &[Square], forbid: &[Square], notation: &Notation) -> Diagram {
        Diagram::new(mover.position(), notation)
            .pieces(mover, with.iter().copied())
            .marks(Mark::Given, with.iter().copied())
            .marks(Mark::Forbidden, forbid.iter().copied())
    }
}
