//! What to ask of an answer.

use crate::error::Message;
use crate::input::InputFormat;
use crate::placements::{AttackRange, PEACEFUL_OR_TOTAL};
use crate::questions::options::{OptionValue, Word, options};
use crate::questions::parameter::{Argument, ParameterKind};
use crate::{Board, Error, Result, Square, SquareSet};

options! {
    /// What an answer must be. By default it is a route of legal moves, which may repeat squares.
    pub struct CheckOptions {
        /// A route must start on this square.
        from: Option<Square>,
        /// A route must end on this square. A tour may return to its start after that.
        to: Option<Square>,
        /// It must be a shortest route between its ends.
        shortest: bool,
        /// It must visit every empty square once. It may then return to its start.
        tour: bool,
        /// It must be a tour that ends one move from its start, or makes that move too.
        closed: bool,
        /// The squares are pieces, none of which may attack another.
        peaceful: bool,
        /// The squares are pieces that must occupy or attack every square. Fewer might do.
        cover: bool,
        /// The squares are a cover in which each piece is attacked too.
        total: bool,
        /// The squares are pieces, each of which must attack so many others.
        attacks: Option<AttackRange>,
        /// An [arrangement](crate::Mover::check_arrangement) must have so many equal armies, with no attack between two.
        armies: Option<u64>,
        /// An arrangement must have so many blockers.
        blockers: Option<u64>,
        /// A placement, or each of its armies, must have exactly so many pieces.
        pieces: Option<u64>,
        /// Squares that must be among the pieces.
        with: SquareSet,
        /// Squares that must not be among the pieces.
        forbid: SquareSet,
        /// In a text, each line of squares is an answer of its own.
        each_line: bool,
        /// So many lines at the start of a text are ignored.
        skip: u64,
        /// A text is in this format, and no other is tried.
        input_format: Option<InputFormat>,
        /// The heading of the column that holds the answers, or the name of that member of an object.
        column: Option<String>,
        /// In a [report](crate::Mover::report), the headings of the columns whose cells are joined into a name.
        name_column: Vec<String>,
    }
}

impl CheckOptions {
    pub(crate) fn is_tour(&self) -> bool {
        self.tour || self.closed
    }

    pub(crate) fn is_placement(&self) -> bool {
        self.peaceful || self.cover || self.total || self.attacks.is_some()
    }

    /// Refuses to ask for peace and for attacks at once.
    pub(crate) fn refuse_peace_with_attacks(&self) -> Result<()> {
        if self.peaceful && self.attacks.is_some_and(|attacks| attacks != AttackRange::NONE) {
            return Err(Error::input(
                "the pieces of a peaceful placement or of regions attack none: leave out attacks",
            ));
        }
        Ok(())
    }

    /// Refuses options that contradict each other, or name a square that `board` lacks.
    pub(crate) fn validate(&self, board: &Board) -> Result<()> {
        if let Some(message) = self.contradiction() {
            return Err(Error::input(message));
        }
        for square in self.from.into_iter().chain(self.to).chain(self.with.iter()).chain(self.forbid.iter()) {
            board.require(square)?;
        }
        match self.with.iter().find(|&square| self.forbid.contains(square)) {
            Some(square) => {
                let words = "square {} is both given and forbidden: leave it out of with or of forbid";
                Err(Error::input(Message::with_squares(words, &[square])))
            }
            None => Ok(()),
        }
    }

    fn contradiction(&self) -> Option<&'static str> {
        let contradictions = if self.is_placement() {
            [
                (self.is_tour(), "tour and closed check a route, but peaceful and cover a placement: choose one kind"),
                (self.peaceful && self.total, PEACEFUL_OR_TOTAL),
                (self.from.or(self.to).is_some(), "from and to are the ends of a route, but a placement has none"),
                (self.shortest, "shortest checks a route, but peaceful and cover a placement: choose one kind"),
            ]
        } else {
            let has_squares = !self.with.is_empty() || !self.forbid.is_empty();
            let is_permutation = self.input_format == Some(InputFormat::Permutation);
            [
                (self.pieces.is_some(), "only a placement has a number of pieces: add peaceful or cover"),
                (has_squares, "with and forbid are for the pieces of a placement: add peaceful or cover"),
                (is_permutation, "only a placement can be a permutation: add peaceful or cover"),
                (self.shortest && self.is_tour(), "all tours are equally long, so none is shortest: choose one check"),
            ]
        };
        contradictions.into_iter().find(|&(applies, _)| applies).map(|(_, message)| message)
    }
}

impl Word for InputFormat {}

impl OptionValue for String {
    const KIND: ParameterKind = ParameterKind::Text;

    fn from_argument(argument: &Argument) -> Result<Self> {
        match argument {
            Argument::Text(text) => Ok(text.clone()),
            _ => Err(Error::input("an option that takes text was given another kind of argument")),
        }
    }

    fn to_argument(&self) -> Option<Argument> {
        Some(Argument::Text(self.clone()))
    }
}

/// Several texts are given as one, with a line for each.
impl OptionValue for Vec<String> {
    const KIND: ParameterKind = ParameterKind::Text;

    fn from_argument(argument: &Argument) -> Result<Self> {
        Ok(String::from_argument(argument)?.lines().map(str::to_owned).collect())
    }

    fn to_argument(&self) -> Option<Argument> {
        Some(Argument::Text(self.join("\n")))
    }
}
