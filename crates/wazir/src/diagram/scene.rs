//! The methods by which an answer puts its pieces, marks and lines into a picture.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::sorting::StableSort;
use crate::{Mover, Square, SquareMap};

use super::Diagram;
use super::elements::{DrawnRoute, Figure, Mark, PieceShape, RouteStyle, ShiftStage, occupants, step};
use super::heat::Heat;
use super::legs::DrawnMove;

/// In a graph of more lines than this, arrowheads would be too small to see.
const MOST_DIRECTED: usize = 8192;

impl Diagram {
    /// Puts the mover's piece on its start square. What stood there settles its side.
    pub(crate) fn piece(mut self, mover: &Mover, square: Square) -> Diagram {
        let lifted = mover.leaving(square);
        let lifted = lifted.as_deref().unwrap_or(mover);
        let standing = self.occupants.get(&square).map(|figure| figure.shape);
        if lifted.position().side() != mover.position().side() {
            self.occupants = occupants(lifted.position());
        }
        self = self.pieces(lifted, [square]);
        if let Some(shape @ PieceShape::Lettered(_)) = standing
            && mover.piece().name().is_none()
        {
            // The FEN's own letter says more than an X.
            for (at, figure) in &mut self.pieces {
                if *at == square {
                    figure.shape = shape;
                }
            }
        }
        self
    }

    /// Puts the mover's piece on each of `squares`, in place of what stands there.
    pub(crate) fn pieces(mut self, mover: &Mover, squares: impl IntoIterator<Item = Square>) -> Diagram {
        let figure = Figure::of(mover);
        for square in squares {
            self.occupants.remove(&square);
            self.pieces.push((square, figure));
        }
        self.pieces.sort_ascending();
        self.pieces.dedup_by_key(|&mut (square, _)| square);
        self
    }

    pub(crate) fn marks(mut self, mark: Mark, squares: impl IntoIterator<Item = Square>) -> Diagram {
        let mut marked = self.marks.remove(&mark).unwrap_or_default();
        marked.extend(squares);
        marked.sort_unstable();
        marked.dedup();
        self.marks.insert(mark, marked);
        // A square that is both covered and forbidden shows only as forbidden, or the symbols would overlap.
        if let Some(mut covered) = self.marks.remove(&Mark::Covered) {
            covered.retain(|square| self.marked(Mark::Forbidden).binary_search(square).is_err());
            self.marks.insert(Mark::Covered, covered);
        }
        self.marks.retain(|_, squares| !squares.is_empty());
        self
    }

    /// An arrow for one move, across joined edges if the move goes that way.
    pub(crate) fn arrow(mut self, mover: &Mover, from: Square, to: Square) -> Diagram {
        self.arrows.push(step(mover, self.surface.is_wrapped(), from, to));
        self
    }

    /// A straight red arrow, for an illegal move or a clash.
    pub(crate) fn fault_arrow(mut self, from: Square, to: Square) -> Diagram {
        self.fault_arrows.push(DrawnMove { from, to, offset: None });
        self
    }

    /// A thin line for each move. With no piece on the board, they are drawn as a graph.
    pub(crate) fn links(mut self, mover: &Mover, moves: impl IntoIterator<Item = (Square, Square)>) -> Diagram {
        let wrapped = self.surface.is_wrapped();
        self.links.extend(moves.into_iter().map(|(from, to)| step(mover, wrapped, from, to)));
        if self.is_graph() && self.links.len() <= MOST_DIRECTED {
            self.one_way =
                self.links.iter().copied().filter(|link| mover.offset(link.to, link.from).is_none()).collect();
        }
        self
    }

    /// A route, with the piece on its first square. A closed one does not repeat that square.
    pub(crate) fn route(
        mut self,
        mover: &Mover,
        squares: impl IntoIterator<Item = Square>,
        kind: RouteStyle,
    ) -> Diagram {
        let squares: Vec<_> = squares.into_iter().collect();
        let (Some(&first), Some(&last)) = (squares.first(), squares.last()) else {
            return self;
        };
        let end = (kind != RouteStyle::ClosedTour && squares.len() > 1).then_some(last);
        let lifted = mover.leaving(first).map_or_else(|_| mover.clone(), Cow::into_owned);
        // A path counts its moves, and a tour its squares.
        let first_number = u64::from(kind != RouteStyle::Path);
        let wrapped = self.surface.is_wrapped();
        self.trail = Some(DrawnRoute { mover: lifted, wrapped, squares, kind, first_number });
        self.piece(mover, first).marks(Mark::Start, [first]).marks(Mark::End, end)
    }

    /// With `from_zero`, numbers the route from 0, here and in the question. A puzzle keeps the numbers of its clues.
    pub(crate) fn counting_from_zero(mut self, from_zero: bool) -> Diagram {
        if from_zero && self.clues.is_empty() {
            let in_question = self.question.as_mut().and_then(|question| question.trail.as_mut());
            for trail in self.trail.iter_mut().chain(in_question) {
                trail.first_number = 0;
            }
        }
        self
    }

    /// Takes the mark off the last square of a route that goes on from there.
    pub(crate) fn unfinished(mut self) -> Diagram {
        self.marks.remove(&Mark::End);
        self
    }

    /// Marks the squares that a proof names, as faults are marked.
    pub(crate) fn proof(mut self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        self.is_proof = true;
        self.marks(Mark::Fault, squares)
    }

    /// Colours each square by its number. `title` says what the numbers are.
    pub(crate) fn heat(mut self, map: &SquareMap, title: impl Into<String>) -> Diagram {
        self.heat = Some(Heat::new(map, title.into()));
        self
    }

    /// Squares that the window of a large board must show, though nothing is on them.
    pub(crate) fn focus(mut self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        self.focus.extend(squares);
        self
    }

    /// States the answer, for screen readers.
    pub(crate) fn titled(mut self, title: impl Into<String>) -> Diagram {
        self.title = Some(title.into());
        self
    }

    /// Saves the picture so far as the question, with the title `words`. What is added later is the answer.
    pub(crate) fn asks(self, words: impl Into<String>) -> Diagram {
        let question = self.clone().titled(words);
        self.answers(question)
    }

    /// Makes `question` the picture that is left when the answer is hidden.
    pub(crate) fn answers(mut self, question: Diagram) -> Diagram {
        self.question = Some(Box::new(question.hide_answer()));
        self
    }

    pub(super) fn marked(&self, mark: Mark) -> &[Square] {
        self.marks.get(&mark).map_or(&[], Vec::as_slice)
    }

    /// The squares of each kind of piece.
    pub(super) fn figures(&self) -> BTreeMap<Figure, Vec<Square>> {
        let mut figures = BTreeMap::<_, Vec<_>>::new();
        let others = self.occupants.iter().map(|(&square, &figure)| (square, figure));
        for (square, figure) in others.chain(self.pieces.iter().copied()) {
            figures.entry(figure).or_default().push(square);
        }
        figures
    }

    pub(super) fn has_piece(&self, square: Square) -> bool {
        self.occupants.contains_key(&square) || self.pieces.binary_search_by_key(&square, |&(square, _)| square).is_ok()
    }

    /// Whether a shift runs into an edge that is not joined.
    pub(super) fn hits_a_wall(&self) -> bool {
        self.stages.iter().any(ShiftStage::hits_a_wall)
    }

    /// Whether the picture is of a move graph: lines, and no piece.
    pub(super) fn is_graph(&self) -> bool {
        self.pieces.is_empty() && !self.links.is_empty()
    }

    /// Whether the picture is the still answer to a numbered puzzle, which is drawn as a plain grid of numbers.
    pub(super) fn is_key(&self) -> bool {
        let Some(trail) = &self.trail else { return false };
        let is_full = (trail.squares.len() + self.occupants.len()) as u64 == self.board.square_count();
        let has_fault = self.marks.contains_key(&Mark::Fault) || !self.fault_arrows.is_empty();
        !self.clues.is_empty() && trail.kind != RouteStyle::Path && is_full && !has_fault && !self.animated
    }

    pub(super) fn wants_faint_squares(&self) -> bool {
        self.heat.is_some()
            || self.is_graph()
            || self.trail.as_ref().is_some_and(|trail| trail.kind != RouteStyle::Path)
    }
}
