//! Symmetric answers, and answers up to symmetry.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::engine::Shard;
use crate::engine::fingerprint::Fingerprint;
use crate::error::quote;
use crate::graph::{Action, Isometry, Layout, Relation, Subgroup};
use crate::questions::arena::BoundingBox;
use crate::questions::lattice::Lattice;
use crate::questions::options::Word;
use crate::solvers::clauses::Permutation;
use crate::{Board, Budget, Error, Geometry, Mover, Result, Square};

/// The most turns and flips for which distinct answers are counted: those of a box with six equal sides.
const MOST_ISOMETRIES: u64 = 46_080;
/// The most for distinct answers that must also be symmetric: those of a box with five equal sides.
const MOST_ISOMETRIES_IF_SYMMETRIC: u64 = 3_840;

/// A turn or a flip of the board that an answer may be asked to keep. In a box it moves each layer alike.
///
/// ```
/// assert_eq!("half-turn".parse(), Ok(wazir::Symmetry::HalfTurn));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// A rotation by 180 degrees.
    HalfTurn,
    /// A rotation by 90 degrees, which hexagons do not have.
    QuarterTurn,
    /// The reflection that swaps left and right.
    Mirror,
    /// The reflection that swaps top and bottom.
    Flip,
    /// The reflection in the diagonal through `a1`.
    Diagonal,
    /// A rotation of hexagons by 120 degrees.
    ThirdTurn,
    /// A rotation of hexagons by 60 degrees.
    SixthTurn,
}

const SYMMETRIES: [Symmetry; 7] = [
    Symmetry::HalfTurn,
    Symmetry::QuarterTurn,
    Symmetry::Mirror,
    Symmetry::Flip,
    Symmetry::Diagonal,
    Symmetry::ThirdTurn,
    Symmetry::SixthTurn,
];

impl Symmetry {
    fn name(self) -> &'static str {
        match self {
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::ThirdTurn => "third-turn",
            Self::SixthTurn => "sixth-turn",
        }
    }

    /// What it does to the [`BoundingBox`] of a board with this `geometry`, unless it has no meaning there.
    fn isometry(self, geometry: &Geometry) -> Result<Isometry> {
        let on_hexagons = *geometry == Geometry::Hexagons;
        Ok(match (self, on_hexagons) {
            (Self::HalfTurn, false) => Isometry::HALF_TURN,
            (Self::QuarterTurn, false) => Isometry::QUARTER_TURN,
            (Self::Mirror, false) => Isometry::MIRROR,
            (Self::Flip, false) => Isometry::FLIP,
            (Self::Diagonal, false) => Isometry::DIAGONAL,
            (Self::ThirdTurn | Self::SixthTurn, false) => {
                return Err(self.lacking(&format!("that is a turn of hexagons, and this is {}", geometry.noun())));
            }
            (Self::HalfTurn, true) => Isometry::new(&[0, 1, 2], 0b111),
            (Self::ThirdTurn, true) => Isometry::new(&[1, 2, 0], 0),
            (Self::SixthTurn, true) => Isometry::new(&[1, 2, 0], 0b111),
            (Self::Mirror, true) => Isometry::new(&[0, 2, 1], 0b111),
            (Self::Flip, true) => Isometry::new(&[0, 2, 1], 0),
            (Self::Diagonal, true) => Isometry::new(&[1, 0, 2], 0b111),
            (Self::QuarterTurn, true) => {
                return Err(self.lacking("hexagons turn by 60 degrees: write half-turn, third-turn or sixth-turn"));
            }
        })
    }

    /// The refusal of a board that lacks this symmetry, for a `cause`.
    fn lacking(self, cause: &str) -> Error {
        Error::input(format!("there is no {self} symmetry here, since {cause}"))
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
            let names = "half-turn, quarter-turn, mirror (left and right), flip (top and bottom) or diagonal, \
                         or on hexagons third-turn or sixth-turn";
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

    /// Refuses these options on a graph.
    pub fn require_shape(self, board: &Board) -> Result<()> {
        if matches!(board.geometry(), Geometry::Graph(_)) && !self.is_plain() {
            let word = if self.distinct { "distinct" } else { "symmetric" };
            return Err(Error::input(format!("a graph has no turns or flips, so it has no {word} answers to ask for")));
        }
        Ok(())
    }

    /// The classes of answers in an arena that has this `layout` and these `moves`. Two vertices are `alike` if
    /// nothing that is given tells them apart.
    pub fn classes(
        self,
        mover: &Mover,
        layout: &Layout,
        moves: &Relation,
        alike: impl Fn(u32, u32) -> bool,
        budget: &Budget,
    ) -> Result<AnswerClasses> {
        let board = mover.board();
        self.require_shape(board)?;
        let _frame = budget.reserve(4 * layout.area() as u64)?;
        let bounds = BoundingBox::new(board, frame(layout));
        let asked = self.symmetric.map(|symmetry| symmetry.isometry(board.geometry())).transpose()?;
        let kept = Subgroup::from_iter(asked);
        let candidates = if self.distinct { self.all_isometries(&bounds)? } else { kept.members().collect() };
        let permutation = |isometry| {
            if !bounds.is_kept_by(isometry) || !keeps_pieces(isometry, mover, &bounds) {
                return None;
            }
            layout.permutation(|[x, y]| {
                let image = bounds.image(isometry, Square::new(i64::from(x) + 1, i64::from(y) + 1))?;
                Some([image.column as u32 - 1, image.row as u32 - 1])
            })
        };
        let action = Action::new(candidates, permutation, moves, budget)?;
        if let Some((symmetry, isometry)) = self.symmetric.zip(asked)
            && !action.has(isometry)
        {
            return Err(symmetry.lacking(&why_not_symmetric(isometry, mover, layout, &bounds)));
        }
        let group = if self.distinct { action.group(alike) } else { Subgroup::default() };
        if self.distinct {
            budget.record_symmetries(group.order());
        }
        Ok(AnswerClasses { group, action, kept })
    }

    /// All the turns and flips of a shape, unless they are too many.
    fn all_isometries(self, bounds: &BoundingBox) -> Result<Vec<Isometry>> {
        let (most, answers) = match self.symmetric {
            None => (MOST_ISOMETRIES, "distinct answers"),
            Some(_) => (MOST_ISOMETRIES_IF_SYMMETRIC, "answers that are both distinct and symmetric"),
        };
        let count = bounds.isometry_count();
        if count > most {
            return Err(Error::limit(format!(
                "this box has {count} turns and flips, which is past the limit of {most} for {answers}"
            )));
        }
        Ok(bounds.isometries())
    }

    /// The symmetries of the empty squares, which have this `layout` and these `moves`, as permutations of them: all
    /// but the identity, and the one that answers must keep.
    pub fn permutations(
        self,
        mover: &Mover,
        layout: &Layout,
        moves: &Relation,
        budget: &Budget,
    ) -> Result<(Vec<Permutation>, Option<Permutation>)> {
        let board = mover.board();
        self.require_shape(board)?;
        if matches!(board.geometry(), Geometry::Graph(_)) {
            return Ok((Vec::new(), None));
        }
        // Unless distinct answers are asked for, the symmetries only speed up a search, and too many would not.
        let are_few = BoundingBox::new(board, frame(layout)).isometry_count() <= MOST_ISOMETRIES_IF_SYMMETRIC;
        let options = Self { distinct: self.distinct || are_few, ..self };
        let classes = options.classes(mover, layout, moves, |_, _| true, budget)?;
        let permutation = |isometry| classes.action.permutation(isometry).to_vec();
        let kept = self.symmetric.map(|symmetry| symmetry.isometry(board.geometry())).transpose()?;
        Ok((classes.group.members().skip(1).map(permutation).collect(), kept.map(permutation)))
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

/// The frame of the board whose arena has this `layout`.
fn frame(layout: &Layout) -> Lattice {
    Lattice { columns: layout.size[0], rows: layout.size[1] }
}

/// Whether `isometry` takes each of the other pieces to a square with the same piece.
fn keeps_pieces(isometry: Isometry, mover: &Mover, bounds: &BoundingBox) -> bool {
    let position = mover.position();
    let occupant_of_image = |square| position.occupant(bounds.image(isometry, square)?);
    position.unsorted_occupants().all(|(square, piece)| occupant_of_image(square) == Some(piece))
}

/// Why `isometry`, which is no symmetry of the question, is none.
fn why_not_symmetric(isometry: Isometry, mover: &Mover, layout: &Layout, bounds: &BoundingBox) -> String {
    let board = mover.board();
    let has_no_image = |square: Square| board.contains(square) && bounds.image(isometry, square).is_none();
    let keeps_box = bounds.is_kept_by(isometry);
    if !keeps_box || frame(layout).squares().any(has_no_image) {
        let size = format!("{}x{}", bounds.sides()[0], bounds.sides()[1]);
        match board.geometry() {
            Geometry::Hexagons => "it would move a cell off the board".to_owned(),
            _ if keeps_box => "it would move a hole onto a square".to_owned(),
            Geometry::Box(_) => format!("the layers are {size}: it needs square ones"),
            _ => format!("the board is {size}: it needs a square one"),
        }
    } else if !keeps_pieces(isometry, mover, bounds) {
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
    pub fn count(&self, budget: &Budget, fixed: impl FnMut(&Subgroup) -> Result<BigUint>) -> Result<BigUint> {
        self.group.count_classes(&self.kept, budget, fixed)
    }

    /// Whether an answer, as a set of [`pairs`](Action::image_of), is wanted and stands for its class.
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

    /// The number of symmetries under which answers are one.
    pub fn symmetries(&self) -> usize {
        self.group.order()
    }

    /// Whether an answer is admitted, of which `image` gives each image as sorted keys.
    ///
    /// Of the wanted answers in a class, the one with the least hash stands for it. So a list admits a steady share of
    /// its answers. By the keys themselves, a search could spend hours among answers that all have a lesser image.
    fn admits_by(&self, image: impl Fn(Isometry) -> Vec<u64>) -> bool {
        if self.group.order() * self.kept.order() == 1 {
            return true;
        }
        let is_wanted = |isometry: Isometry, moved: &Vec<_>| {
            self.kept.members().skip(1).all(|kept| image(isometry.then(kept)) == *moved)
        };
        let own = image(Isometry::IDENTITY);
        let hash = |keys: &[u64]| {
            let mut fingerprint = Fingerprint::default();
            fingerprint.add(keys.iter().copied());
            fingerprint.value()
        };
        let own_hash = hash(&own);
        let comes_first = |isometry| {
            let moved = image(isometry);
            (hash(&moved), &moved) < (own_hash, &own) && is_wanted(isometry, &moved)
        };
        is_wanted(Isometry::IDENTITY, &own) && !self.group.members().skip(1).any(comes_first)
    }
}
