//! What a board's cells are: squares, hexagons, the cells of a box or the vertices of a graph.

use std::sync::Arc;

use super::named_graph::NamedGraph;
use crate::geometry::BoxShape;

/// What the cells of a [`Board`](crate::Board) are. Whatever they are, each is a [`Square`](crate::Square) of a
/// rectangle, the board's *frame*, and [`Notation::for_board`](crate::Notation::for_board) gives it its name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Geometry {
    /// Squares in columns and rows.
    #[default]
    Squares,
    /// Hexagons. A cell touches the four beside it in the frame, and those up to the right and down to the left.
    Hexagons,
    /// The cells of a box of three or more dimensions.
    Box(BoxShape),
    /// The vertices of a graph, whose edges are the moves.
    Graph(Arc<NamedGraph>),
}

impl Geometry {
    /// Whether the cells lie in a plane, so that a move is a step in the frame. In a box or a graph, the cells that
    /// are neighbours in the frame need have nothing to do with each other.
    #[inline]
    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Squares | Self::Hexagons)
    }

    /// What a message calls a board of this kind.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::Squares => "a board of squares",
            Self::Hexagons => "a board of hexagons",
            Self::Box(_) => "a box",
            Self::Graph(_) => "a graph",
        }
    }
}
