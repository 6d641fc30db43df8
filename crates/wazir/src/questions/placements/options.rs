//! What to ask of a placement or a cover.

use std::fmt;
use std::str::FromStr;

use crate::error::{Message, quote};
use crate::questions::options::{Word, options};
use crate::questions::symmetry::SymmetryOptions;
use crate::questions::work_dir::Identity;
use crate::{Error, Mover, Result, SquareSet, Symmetry};

/// Why the two cannot be asked together.
pub(crate) const PEACEFUL_OR_TOTAL: &str =
    "no piece of a peaceful cover is attacked, but every piece of a total cover is: choose one of the two";

/// How many pieces a placement or a cover has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pieces {
    /// The most that fit. It is not for covers.
    #[default]
    Most,
    /// So many, the given ones included.
    Exactly(u64),
    /// Any number, none included. Asked for one answer, this gives a best one.
    Any,
}

impl FromStr for Pieces {
    type Err = Error;

    /// Reads a number, `any` or `most`.
    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "most" => Ok(Self::Most),
            "any" => Ok(Self::Any),
            number => number.parse().map(Self::Exactly).map_err(|_| {
                Error::input(format!("{} is not a number of pieces: write one from 0 to 10^19, or any", quote(text)))
            }),
        }
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Most => f.write_str("most"),
            Self::Exactly(number) => write!(f, "{number}"),
            Self::Any => f.write_str("any"),
        }
    }
}

impl Word for Pieces {}

/// How many other pieces a piece may attack.
///
/// ```
/// use wazir::placements::AttackRange;
///
/// assert_eq!("0..2".parse(), Ok(AttackRange::at_most(2)));
/// assert_eq!("1".parse(), Ok(AttackRange::exactly(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttackRange {
    least: u64,
    most: u64,
}

impl AttackRange {
    pub(crate) const NONE: Self = Self::exactly(0);

    /// Exactly so many `pieces`.
    pub const fn exactly(pieces: u64) -> Self {
        Self { least: pieces, most: pieces }
    }

    /// So many `pieces` or fewer.
    pub const fn at_most(pieces: u64) -> Self {
        Self { least: 0, most: pieces }
    }

    /// The lowest number that it allows.
    pub const fn least(self) -> u64 {
        self.least
    }

    /// The highest number that it allows.
    pub const fn most(self) -> u64 {
        self.most
    }
}

impl FromStr for AttackRange {
    type Err = Error;

    /// Reads a number, or a range such as `0..2` that includes both its ends.
    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => Err(Error::input(format!(
                "{} is not a number of attacks: write one such as 1, or a range from low to high such as 0..2",
                quote(text)
            ))),
        }
    }
}

impl fmt::Display for AttackRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most { write!(f, "{}", self.most) } else { write!(f, "{}..{}", self.least, self.most) }
    }
}

impl Word for AttackRange {}

/// The squares that must and must not take a piece.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Constraints {
    pub given: SquareSet,
    pub forbidden: SquareSet,
}

impl Constraints {
    /// Refuses a square that is off the board, and a given one that can take no piece.
    pub fn validate(&self, mover: &Mover) -> Result<()> {
        self.forbidden.iter().try_for_each(|square| mover.board().require(square))?;
        self.given.iter().try_for_each(|square| mover.require_room(square))?;
        let avoided = mover.avoided()?;
        let refuse = |words, square| Err(Error::input(Message::with_squares(words, &[square])));
        for square in &self.given {
            if self.forbidden.contains(square) {
                return refuse("square {} is both given a piece and forbidden one: take it off one list", square);
            }
            if avoided.is_some_and(|avoided| avoided.contains(square)) {
                return refuse(
                    "square {} is given a piece, but an enemy attacks it and such squares are avoided",
                    square,
                );
            }
        }
        Ok(())
    }
}

options! {
    /// Options for [`Mover::place`], [`Mover::count_placements`] and [`Mover::all_placements`]. By default there are
    /// as many pieces as fit, anywhere.
    pub struct PlaceOptions {
        /// Squares that must be among the pieces.
        with: SquareSet,
        /// Squares that take no piece. Unlike holes, they stop no ride.
        forbid: SquareSet,
        /// How many pieces to place.
        pieces: Pieces,
        /// Counts and lists as one those that a turn or flip makes equal, if that leaves the board, the
        /// piece's attacks and the squares of these options as they are.
        distinct: bool,
        /// Only those that this symmetry leaves as they are.
        symmetric: Option<Symmetry>,
        /// So many equal armies, with no attack between two of them. The number of pieces is that of one army, and a
        /// given square may go to any. Distinct answers differ by more than an exchange of armies.
        armies: Option<u64>,
        /// Each piece attacks so many others, in place of none.
        attacks: Option<AttackRange>,
        /// So many further pieces, which attack nothing and only stand in the way.
        blockers: Option<u64>,
    }
}

impl PlaceOptions {
    pub(crate) fn constraints(&self) -> Constraints {
        Constraints { given: self.with.clone(), forbidden: self.forbid.clone() }
    }

    pub(crate) fn symmetry(&self) -> SymmetryOptions {
        SymmetryOptions { distinct: self.distinct, symmetric: self.symmetric }
    }

    /// The question that has this `spelling`, for a work folder. Stored folders name the default number of pieces too.
    pub(super) fn identity(&self, spelling: &str) -> Identity {
        let default_pieces = (self.pieces == Pieces::Most).then_some(Pieces::Most);
        Identity::new(spelling).option("pieces", default_pieces).options(self)
    }
}

options! {
    /// Options for [`Mover::cover`], [`Mover::count_covers`] and [`Mover::all_covers`]. By default there are as few
    /// pieces as cover, anywhere.
    pub struct CoverOptions {
        /// Squares that must be among the pieces.
        with: SquareSet,
        /// Squares that take no piece. Unlike holes, they stop no ride and must still be covered.
        forbid: SquareSet,
        /// How many pieces to cover with, in place of the fewest.
        pieces: Option<Pieces>,
        /// No piece may attack another: independent domination.
        peaceful: bool,
        /// The pieces' own squares must be attacked too: total domination.
        total: bool,
        /// Counts and lists as one those that a turn or flip makes equal, if that leaves the board, the
        /// piece's attacks and the squares of these options as they are.
        distinct: bool,
        /// Only those that this symmetry leaves as they are.
        symmetric: Option<Symmetry>,
    }
}

impl CoverOptions {
    pub(crate) fn constraints(&self) -> Constraints {
        Constraints { given: self.with.clone(), forbidden: self.forbid.clone() }
    }

    pub(crate) fn symmetry(&self) -> SymmetryOptions {
        SymmetryOptions { distinct: self.distinct, symmetric: self.symmetric }
    }
}
