//! Colourings of the squares in which none attacks its own colour.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::engine::Shard;
use crate::graph::{Layout, NONE, Orbits, Relation};
use crate::placements::{Arrangement, AttackGraph, PieceKind, PlaceOptions, Unfinished};
use crate::questions::options::options;
use crate::questions::symmetry::{AnswerClasses, SymmetryOptions};
use crate::questions::work_dir::Identity;
use crate::solvers::kinds::Colouring;
use crate::{Budget, Error, Mover, Outcome, Result, SquareSet, Symmetry};

/// What a message calls an answer.
const NAME: &str = "a colouring";

/// The most colours of a count.
const MOST_COUNTED: u64 = 1024;

/// The most colours of a list.
const MOST_LISTED: u64 = 64;

options! {
    /// Options for [`Mover::colour`], [`Mover::count_colourings`] and [`Mover::all_colourings`]. By default there are
    /// as few colours as will do.
    pub struct ColourOptions {
        /// So many colours, of which some may go unused.
        colours: Option<u64>,
        /// Squares that take no colour. Unlike holes, they stop no ride.
        forbid: SquareSet,
        /// Counts and lists as one those that a turn or flip makes equal, if that leaves the board, the piece's attacks
        /// and the forbidden squares as they are. The colours are still told apart.
        distinct: bool,
        /// Only those that this symmetry leaves as they are.
        symmetric: Option<Symmetry>,
    }
}

/// How many colourings there are, and with how many colours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ColouringCount {
    count: BigUint,
    colours: Option<u64>,
}

impl ColouringCount {
    /// The exact number. Colourings that differ only in the names of their colours count apart.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// The number of colours. `None` if the fewest were asked for and no number will do.
    pub fn colours(&self) -> Option<u64> {
        self.colours
    }
}

impl Mover {
    /// A colouring of the empty squares in which none attacks its own colour: one with the fewest colours, or with no
    /// more than are asked. It lists only the colours that it uses.
    ///
    /// # Errors
    /// If the piece's attacks depend on where others stand, the board is infinite or too large, or it lacks the
    /// symmetry of `options`. A search for the fewest colours that gives up returns the best colouring that it found,
    /// and the bound that it proved.
    #[doc(alias("color", "chromatic number"))]
    pub fn colour(
        &self,
        options: &ColourOptions,
        budget: &Budget,
    ) -> Result<Outcome<Arrangement>, Unfinished<Arrangement>> {
        ColourBoard::new(self, options, false, budget)?.find(options.colours, budget)
    }

    /// How many [colourings](Self::colour) there are, or one shard of them.
    ///
    /// # Errors
    /// As for [`colour`](Self::colour), for more than 1,024 colours, and for a shard of a distinct count.
    #[doc(alias = "chromatic polynomial")]
    pub fn count_colourings(&self, options: &ColourOptions, shard: Shard, budget: &Budget) -> Result<ColouringCount> {
        let budget = &self.asking(|| Identity::new("colour PIECE --count").options(options).shard(shard), budget)?;
        let board = ColourBoard::new(self, options, options.distinct, budget)?;
        board.options.symmetry().check(shard)?;
        let colours = match options.colours {
            Some(colours) => colours,
            None => match board.find(None, budget)? {
                Outcome::Found(colouring) => colouring.iter().len() as u64,
                Outcome::Impossible(_) => return Ok(ColouringCount { count: BigUint::ZERO, colours: None }),
            },
        };
        require_at_most(colours, MOST_COUNTED, "a count")?;
        let count = board.classes.count(budget, |subgroup| {
            let problem = board.problem(&board.classes.action.orbits(subgroup).among(&board.free), budget)?;
            problem.map_or(Ok(BigUint::ZERO), |problem| problem.count(colours as usize, shard, budget))
        })?;
        Ok(ColouringCount { count, colours: Some(colours) })
    }

    /// Every [colouring](Self::colour), in an order that depends on the question alone. It ends after an error.
    ///
    /// # Errors
    /// As for [`colour`](Self::colour), and for more than 64 colours.
    pub fn all_colourings(
        &self,
        options: &ColourOptions,
        budget: &Budget,
    ) -> Result<Outcome<impl Iterator<Item = Result<Arrangement>> + Send + use<>>> {
        let board = ColourBoard::new(self, options, options.distinct, budget)?;
        // A list is never empty, so first make sure that there is an answer.
        let colours = match board.find(options.colours, budget)? {
            Outcome::Found(colouring) => options.colours.unwrap_or(colouring.iter().len() as u64),
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        require_at_most(colours, MOST_LISTED, "a list")?;
        let Some(problem) = board.problem(&board.kept_orbits, budget)? else { return Ok(board.lacks_symmetry()) };
        let listed = move |colouring: Result<Vec<u32>>| match colouring {
            Ok(colouring) => {
                let coloured = board.coloured(&colouring);
                board.classes.admits_kinds(&coloured).then(|| Ok(board.arrangement(&coloured, colours as usize)))
            }
            Err(error) => Some(Err(error)),
        };
        Ok(Outcome::Found(problem.all(colours as usize, budget)?.filter_map(listed)))
    }
}

/// Refuses more than `most` colours for a `question`.
fn require_at_most(colours: u64, most: u64, question: &str) -> Result<()> {
    if colours <= most {
        return Ok(());
    }
    Err(Error::limit(format!("{colours} colours are past the limit of {most} for {question} of colourings")))
}

/// The squares to colour, and their conflicts.
struct ColourBoard {
    /// The attacks on the whole board.
    graph: AttackGraph,
    /// The vertices of `graph` that take a colour. The next three fields number them from 0.
    free: Vec<u32>,
    conflicts: Relation,
    layout: Layout,
    /// The orbits of the symmetry that answers must keep.
    kept_orbits: Orbits,
    classes: AnswerClasses,
    options: PlaceOptions,
    /// The symmetry that answers must keep takes a square to one that has no colour.
    is_lopsided: bool,
}

impl ColourBoard {
    fn new(mover: &Mover, options: &ColourOptions, distinct: bool, budget: &Budget) -> Result<Self> {
        mover.require_fixed_attacks(NAME)?;
        let symmetry = SymmetryOptions { distinct, symmetric: options.symmetric };
        let options =
            PlaceOptions { distinct, symmetric: options.symmetric, ..PlaceOptions::new().forbid(&options.forbid) };
        let constraints = options.constraints();
        let graph = AttackGraph::new(mover, &constraints, true, NAME, budget)?;
        let classes = AttackGraph::classes(mover, &constraints, |_| None, symmetry, NAME, budget)?;
        let is_free = |vertex: &u32| graph.allowed[*vertex as usize];
        let free: Vec<u32> = (0..graph.squares.len() as u32).filter(is_free).collect();
        let orbits = classes.action.orbits(&classes.kept);
        let is_lopsided = free.iter().any(|&vertex| !orbits.members(orbits.of(vertex)).all(|image| is_free(&image)));
        let conflicts = graph.relation.among(&free, &mut vec![NONE; graph.squares.len()]);
        let layout = graph.layout.among(&free);
        Ok(Self { kept_orbits: orbits.among(&free), graph, free, conflicts, layout, classes, options, is_lopsided })
    }

    /// The problem whose colours are unions of `orbits`, unless it plainly has no answer.
    fn problem(&self, orbits: &Orbits, budget: &Budget) -> Result<Option<Colouring>> {
        if self.is_lopsided { Ok(None) } else { Colouring::new(&self.conflicts, &self.layout, orbits, budget) }
    }

    /// A colouring with at most so many `colours`, or with `None` the fewest.
    fn find(&self, colours: Option<u64>, budget: &Budget) -> Result<Outcome<Arrangement>, Unfinished<Arrangement>> {
        let Some(problem) = self.problem(&self.kept_orbits, budget)? else { return Ok(self.lacks_symmetry()) };
        let enough = colours.map(|colours| colours.min(problem.len() as u64) as usize);
        let mut known = problem.start(budget)?;
        let searched = problem.narrow(&mut known, enough, budget);
        let best = self.arrangement(&self.coloured(&known.best), known.used);
        match (searched, enough) {
            (Err(error), None) => Err(Unfinished { error, known: Some((best, known.bound as u64)) }),
            (Err(error), Some(_)) => Err(error.into()),
            (Ok(()), Some(enough)) if known.used > enough => {
                let symmetric = self.options.symmetry().wording();
                Ok(Outcome::impossible(format!("a colouring{symmetric} needs at least {} colours", known.bound)))
            }
            (Ok(()), _) => Ok(Outcome::Found(best)),
        }
    }

    fn lacks_symmetry<T>(&self) -> Outcome<T> {
        let cause = if self.is_lopsided { "one that takes no colour" } else { "one that it attacks" };
        let symmetric = self.options.symmetry().wording();
        Outcome::impossible(format!("there is no colouring{symmetric}, which takes a square to {cause}"))
    }

    /// Each vertex of the whole board that has a colour, with that colour, from the `colouring` of the kept orbits.
    fn coloured(&self, colouring: &[u32]) -> Vec<(u32, u32)> {
        (0..).zip(&self.free).map(|(index, &vertex)| (vertex, colouring[self.kept_orbits.of(index) as usize])).collect()
    }

    fn arrangement(&self, coloured: &[(u32, u32)], colours: usize) -> Arrangement {
        let kinds: Vec<PieceKind> = (1..=colours as u32).map(PieceKind::Colour).collect();
        let squares = coloured.iter().map(|&(vertex, colour)| (self.graph.squares[vertex as usize], colour as usize));
        Arrangement::of(&kinds, squares, &Arc::new(self.options.constraints()))
    }
}
