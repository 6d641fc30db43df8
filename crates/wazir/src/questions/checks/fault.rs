//! What a check finds wrong.

use crate::error::Message;
use crate::{Error, Reason, Square};

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The piece cannot make one of the moves.
    IllegalMove,
    /// A tour comes to a square for the second time, or two pieces stand on one.
    RepeatedSquare,
    /// A tour leaves squares out.
    MissedSquare,
    /// A tour that should be closed cannot return to its start.
    NotClosed,
    /// One piece attacks another.
    Clash,
    /// A square is neither occupied nor attacked.
    UncoveredSquare,
    /// A grid or a table has a move number twice.
    RepeatedNumber,
    /// A grid or a table leaves a move number out.
    SkippedNumber,
    /// A route does not start where it should.
    WrongStart,
    /// A route does not end where it should.
    WrongEnd,
    /// A placement, an army, or a row or column of stars has more or fewer pieces than it should.
    WrongSize,
    /// A route has more moves than its ends need.
    NotShortest,
    /// A square that must have a piece has none.
    MissingPiece,
    /// A piece stands on a forbidden square.
    ForbiddenSquare,
    /// A tour does not have a clue's number on its square.
    MissedClue,
    /// A region has too many pieces.
    CrowdedRegion,
    /// A region has too few pieces.
    EmptyRegion,
    /// A piece attacks more or fewer of the others than it should.
    WrongAttacks,
}

impl FaultKind {
    /// Its name for programs, such as `illegal-move`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal-move",
            Self::RepeatedSquare => "repeated-square",
            Self::MissedSquare => "missed-square",
            Self::NotClosed => "not-closed",
            Self::Clash => "clash",
            Self::UncoveredSquare => "uncovered-square",
            Self::RepeatedNumber => "repeated-number",
            Self::SkippedNumber => "skipped-number",
            Self::WrongStart => "wrong-start",
            Self::WrongEnd => "wrong-end",
            Self::WrongSize => "wrong-size",
            Self::NotShortest => "not-shortest",
            Self::MissingPiece => "missing-piece",
            Self::ForbiddenSquare => "forbidden-square",
            Self::MissedClue => "missed-clue",
            Self::CrowdedRegion => "crowded-region",
            Self::EmptyRegion => "empty-region",
            Self::WrongAttacks => "wrong-attacks",
        }
    }
}

/// The first thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    move_number: Option<usize>,
    message: Message,
}

impl Fault {
    /// Each `{}` of `words` stands for the next of `squares`.
    pub(super) fn new(kind: FaultKind, move_number: Option<usize>, squares: &[Square], words: &str) -> Self {
        Self { kind, move_number, message: Message::with_squares(words, squares) }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// In a route, the number of the move at fault, which is also how many squares come before it.
    pub fn move_number(&self) -> Option<usize> {
        self.move_number
    }

    /// The two squares of the move or the clash, or the one square at fault.
    pub fn squares(&self) -> &[Square] {
        &self.message.squares
    }

    /// The fault in words.
    pub fn reason(&self) -> Reason {
        Reason::new(self.message.clone())
    }

    pub(crate) fn into_error(self, place: &str) -> Error {
        Error::input(self.message).at(place)
    }
}
