//! Symmetric answers, and answers up to symmetry.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::engine::Shard;
use crate::error::quote;
use crate::graph::{Action, Isometry, Layout, Relation, Subgroup};
use crate::questions::options::Word;
use crate::{Budget, Error, Mover, Result, Square};

/// A turn or a flip of the board that an answer may be asked to keep.
///
/// ```
/// assert_eq!("half-turn".parse(), Ok(wazir::Symmetry::HalfTurn));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// A rotation by 180 degrees.
    HalfTurn,
    /// A rotation by 90 degrees.
    QuarterTurn,
    /// The reflection that swaps left and right.
    Mirror,
    /// The reflection that swaps top and bottom.
    Flip,
    /// The reflection in the diagonal through `a1`.
    Diagonal,
}

const SYMMETRIES: [Symmetry; 5] =
    [Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Mirror, Symmetry::Flip, Symmetry::Diagonal];

impl Symmetry {
    fn name(self) -> &'static str {
        match self {
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
        }
    }

    fn isometry(self) -> Isometry {
        match self {
            Self::HalfTurn => Isometry::HALF_TURN,
            Self::QuarterTurn => Isometry::QUARTER_TURN,
            Self::Mirror => Isometry::MIRROR,
            Self::Flip => Isometry::FLIP,
            Self::Diagonal => Isometry::DIAGONAL,
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        SYMMETRIES.into_iter().find(|known| known.name() == name).ok_or_else(|| {
            let names = "half-turn, quarter-turn, mirror (left and right), flip (top and bottom) or diagonal";
            Error::input(format!("{} is not a symmetry: write {names}", quote(text)))
        })
    }
}

impl Word for Symmetry {}

/// The options that speak of symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SymmetryOptions {
    /// Answers that a symmetry turns into each other count as one.
    pub distinct: bool,
    /// Only the answers that have this symmetry are wanted.
    pub symmetric: Option<Symmetry>,
}

impl SymmetryOptions {
    /// Whether neither is asked.
    pub fn is_plain(self) -> bool {
        self == Self::default()
    }

    /// The words that follow the name of an answer, such as " with mirror symmetry".
    pub fn wording(self) -> String {
        self.symmetric.map_or_else(String::new, |symmetry| format!(" with {symmetry} symmetry"))
    }

    /// Refuses these options for a `question` that cannot take them.
    pub fn refuse(self, question: &str) -> Result<()> {
        if self.is_plain() {
            Ok(())
        } else {
            Err(Error::input(format!("{question} cannot be asked to be symmetric or distinct")))
        }
    }

    /// The options for finding one answer, where it is all the same which are distinct.
    pub fn for_one(self) -> Self {
        Self { distinct: false, ..self }
    }

    /// The classes of answers on the empty squares, which have this `layout` and these `moves`. Two
    /// vertices are `alike` if nothing that is given tells them apart.
    pub fn classes(
        self,
        mover: &Mover,
        layout: &Layout,
        moves: &Relation,
        alike: impl Fn(u32, u32) -> bool,
        budget: &Budget,
    ) -> Result<AnswerClasses> {
        let kept = Subgroup::from_iter(self.symmetric.map(Symmetry::isometry));
        let is_wanted = |isometry| (self.distinct || kept.has(isometry)) && keeps_pieces(isometry, mover, layout);
        let action = Action::new(layout, moves, is_wanted, budget)?;
        if let Some(symmetry) = self.symmetric
            && !action.group(|_, _| true).has(symmetry.isometry())
        {
            let cause = why_not_symmetric(symmetry.isometry(), mover, layout);
            return Err(Error::input(format!("there is no {symmetry} symmetry here, since {cause}")));
        }
        let group = if self.distinct { action.group(alike) } else { Subgroup::TRIVIAL };
        Ok(AnswerClasses { group, action, kept })
    }

    /// The symmetries of the empty squares, which have this `layout` and these `moves`, as permutations of them: all
    /// but the identity, and the one that answers must keep.
    pub fn permutations(
        self,
        mover: &Mover,
        layout: &Layout,
        moves: &Relation,
        budget: &Budget,
    ) -> Result<(Vec<Vec<u32>>, Option<Vec<u32>>)> {
        let classes = Self { distinct: true, ..self }.classes(mover, layout, moves, |_, _| true, budget)?;
        let permutation =
            |isometry| (0..moves.len() as u32).map(|vertex| classes.action.image(isometry, vertex)).collect();
        let kept = self.symmetric.map(|symmetry| permutation(symmetry.isometry()));
        Ok((classes.group.members().skip(1).map(permutation).collect(), kept))
    }

    /// Refuses a shard of a count of classes, which is a sum of counts divided by their number.
    pub fn check(self, shard: Shard) -> Result<()> {
        if self.distinct && !shard.is_whole() {
            return Err(Error::input(format!(
                "shard {shard} of a distinct count would not be a whole number: count it whole, in a work folder if it is long"
            )));
        }
        Ok(())
    }
}

/// Where `isometry` takes a `square` of the board that has this `layout`.
fn image(isometry: Isometry, square: Square, layout: &Layout) -> Square {
    let [x, y] = isometry.apply([square.column as u32 - 1, square.row as u32 - 1], layout.size);
    Square::new(i64::from(x) + 1, i64::from(y) + 1)
}

/// Whether `isometry` takes each of the other pieces to a square with the same piece.
fn keeps_pieces(isometry: Isometry, mover: &Mover, layout: &Layout) -> bool {
    let position = mover.position();
    position
        .unsorted_occupants()
        .all(|(square, piece)| position.occupant(image(isometry, square, layout)) == Some(piece))
}

/// Why `isometry`, which is no symmetry of the question, is none.
fn why_not_symmetric(isometry: Isometry, mover: &Mover, layout: &Layout) -> String {
    let board = mover.board();
    let [columns, rows] = layout.size;
    if isometry.axes(layout.size) != layout.size {
        format!("the board is {columns}x{rows}: it needs a square one")
    } else if board.holes().any(|hole| board.contains(image(isometry, hole, layout))) {
        "it would move a hole onto a square".to_owned()
    } else if !keeps_pieces(isometry, mover, layout) {
        "it would change where the other pieces stand".to_owned()
    } else {
        format!("it would change how the {} moves on this board", mover.piece())
    }
}

/// Which answers are wanted, and which of them are one. By default all are wanted and differ.
#[derive(Default)]
pub(crate) struct AnswerClasses {
    /// What each isometry does to the vertices.
    pub action: Action,
    /// Answers that these isometries turn into each other are one.
    group: Subgroup,
    /// Only answers that these isometries leave as they are are wanted.
    pub kept: Subgroup,
}

impl AnswerClasses {
    /// The number of classes, by Burnside's lemma. See [`Subgroup::count_classes`] for `fixed`.
    pub fn count(&self, fixed: impl FnMut(Subgroup) -> Result<BigUint>) -> Result<BigUint> {
        self.group.count_classes(self.kept, fixed)
    }

    /// Whether an answer, as a set of [`pairs`](Action::image_of), is wanted and stands for its class. The least
    /// of the wanted answers in a class stands for it.
    pub fn admits(&self, pairs: impl Iterator<Item = [u32; 2]> + Clone) -> bool {
        self.admits_by(|isometry| self.action.image_of(isometry, pairs.clone()))
    }

    /// The same for an answer whose `pieces` are each a vertex and a kind.
    pub fn admits_kinds(&self, pieces: &[(u32, u32)]) -> bool {
        self.admits_by(|isometry| {
            let key =
                |&(vertex, kind): &(u32, u32)| u64::from(self.action.image(isometry, vertex)) << 32 | u64::from(kind);
            let mut keys: Vec<u64> = pieces.iter().map(key).collect();
            keys.sort_unstable();
            keys
        })
    }

    /// The classes under only those symmetries that `other`, which is on the same vertices, has too.
    pub fn shared_with(self, other: &Self) -> Self {
        Self { group: self.group.members().filter(|&isometry| other.group.has(isometry)).collect(), ..self }
    }

    /// Whether an answer is admitted, of which `image` gives each image as sorted keys.
    fn admits_by(&self, image: impl Fn(Isometry) -> Vec<u64>) -> bool {
        if self.group.order() * self.kept.order() == 1 {
            return true;
        }
        let is_wanted = |isometry: Isometry, moved: &Vec<_>| {
            self.kept.members().skip(1).all(|kept| image(isometry.then(kept)) == *moved)
        };
        let own = image(Isometry::IDENTITY);
        let comes_first = |isometry| {
            let moved = image(isometry);
            moved < own && is_wanted(isometry, &moved)
        };
        is_wanted(Isometry::IDENTITY, &own) && !self.group.members().skip(1).any(comes_first)
    }
}
