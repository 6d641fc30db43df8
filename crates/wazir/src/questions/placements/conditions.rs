//! Placements under conditions that no graph of conflicts can state, as a problem for the SAT solver.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::answer::Placement;
use super::arrangement::{Arrangement, PieceKind};
use super::attacks::AttackGraph;
use super::options::{AttackRange, Constraints, CoverOptions, Pieces, PlaceOptions};
use crate::budget::{Meter, Reservation};
use crate::graph::{Graph, Partition, Ray, Relation};
use crate::piece::Rule;
use crate::questions::lattice::Lattice;
use crate::questions::symmetry::SymmetryOptions;
use crate::solvers::clauses::{Model, Permutation, Solution};
use crate::solvers::conditions::{Attacks, Cover, Problem, Quota};
use crate::sorting::StableSort;
use crate::{Budget, Error, Geometry, Mover, Result, Square};

/// The most empty squares of a board.
const MOST_SQUARES: usize = 16_384;
/// The most armies.
const MOST_ARMIES: u64 = 64;
/// The bytes for each square that a ray names: in the ray, in a copy of it, and in the graph of its landings.
const RAY_BYTES: u64 = 112;

/// What is asked of the pieces.
pub(crate) struct Conditions {
    pub constraints: Constraints,
    /// How many pieces an army has. [`Pieces::Most`] stands for the best number.
    pub pieces: Pieces,
    pub symmetry: SymmetryOptions,
    pub armies: Option<u64>,
    /// How many pieces each attacks, if that matters.
    pub attacks: Option<AttackRange>,
    pub blockers: Option<u64>,
    pub cover: Option<Cover>,
    /// Sets of squares, each with its number of pieces. If there are any, some of them are a partition of the board.
    pub quotas: Vec<(Vec<Square>, u64)>,
}

impl PlaceOptions {
    /// Whether they ask for more than peace among pieces of one kind.
    pub(crate) fn has_conditions(&self) -> bool {
        self.has_kinds() || self.attacks.is_some_and(|attacks| attacks != AttackRange::NONE)
    }

    /// Whether an answer has pieces of several kinds.
    pub(crate) fn has_kinds(&self) -> bool {
        self.armies.is_some() || self.blockers.is_some()
    }

    pub(crate) fn conditions(&self) -> Result<Conditions> {
        require_armies(self.armies, self.attacks)?;
        Ok(Conditions {
            constraints: self.constraints(),
            pieces: self.pieces,
            symmetry: self.symmetry(),
            armies: self.armies,
            attacks: self.armies.is_none().then(|| self.attacks.unwrap_or(AttackRange::NONE)),
            blockers: self.blockers,
            cover: None,
            quotas: Vec::new(),
        })
    }
}

impl CoverOptions {
    pub(super) fn conditions(&self) -> Conditions {
        Conditions {
            constraints: self.constraints(),
            pieces: self.pieces.unwrap_or(Pieces::Most),
            symmetry: self.symmetry(),
            armies: None,
            attacks: self.peaceful.then_some(AttackRange::NONE),
            blockers: None,
            cover: Some(if self.total { Cover::All } else { Cover::Empty }),
            quotas: Vec::new(),
        }
    }
}

/// Refuses too few or too many `armies`, and armies with a number of `attacks`.
pub(crate) fn require_armies(armies: Option<u64>, attacks: Option<AttackRange>) -> Result<()> {
    match armies {
        Some(armies) if !(2..=MOST_ARMIES).contains(&armies) => {
            Err(Error::input(format!("{armies} is not a number of armies: write one from 2 to {MOST_ARMIES}")))
        }
        Some(_) if attacks.is_some() => Err(Error::input(
            "armies may attack their own pieces at will, so they have no number of attacks: choose armies or attacks",
        )),
        _ => Ok(()),
    }
}

/// Refuses `blockers` on a graph.
pub(crate) fn require_lines_to_block(mover: &Mover, blockers: Option<u64>) -> Result<()> {
    if blockers.is_some() && matches!(mover.board().geometry(), Geometry::Graph(_)) {
        return Err(Error::input("an attack on a graph is one edge, which nothing can block: leave out blockers"));
    }
    Ok(())
}

/// The kinds of piece in an answer with so many `armies` and `blockers`.
pub(crate) fn kinds(mover: &Mover, armies: Option<u64>, blockers: Option<u64>) -> Vec<PieceKind> {
    let piece = mover.piece();
    let mut kinds = match armies {
        None => vec![PieceKind::Piece(piece.clone())],
        Some(armies) => (1..=armies as u32).map(|number| PieceKind::Army(piece.clone(), number)).collect(),
    };
    kinds.extend(blockers.map(|_| PieceKind::Blocker));
    kinds
}

/// Some conditions on one board, in the solver's terms.
pub(crate) struct Modelled {
    pub problem: Problem,
    /// The square of each vertex.
    pub squares: Vec<Square>,
    kinds: Vec<PieceKind>,
    constraints: Arc<Constraints>,
    _memory: ([Reservation; 2], Meter),
}

impl Modelled {
    pub fn new(mover: &Mover, conditions: &Conditions, budget: &Budget) -> Result<Self> {
        let noun = if conditions.cover.is_some() { "a cover" } else { "a placement" };
        let len = mover.empty_squares(Lattice::new(mover.board(), noun)?);
        if len > MOST_SQUARES {
            return Err(Error::limit(format!(
                "{len} squares are past the limit of {MOST_SQUARES} for armies, attacks, blockers and pieces that \
                 others can block"
            )));
        }
        require_lines_to_block(mover, conditions.blockers)?;
        let rules = mover.attack_rules()?;
        let armies = conditions.armies.unwrap_or(1) as usize;
        let blockers = conditions.blockers.unwrap_or(0);
        // Where attacks must only be absent, it is all the same what blocks a plain ride: a piece in its way
        // attacks what is beyond. That fails if a ride starts only from some squares, or a twist mirrors it.
        let is_plain = |rule: &Rule| rule.is_direct() && (rule.range == 1 || armies == 1 || !rule.initial);
        let are_pairs = rules.iter().all(is_plain)
            && conditions.attacks.is_none_or(|attacks| attacks == AttackRange::NONE)
            && blockers == 0
            && conditions.cover.is_none()
            && (armies == 1 || !mover.board().wrap().is_twisted());
        let straight = rules.iter().filter(|rule| rule.is_direct()).cloned().collect();
        let AttackGraph { squares, layout, relation, given, mut allowed, memory } =
            AttackGraph::of_rules(mover, straight, &conditions.constraints, false, noun, budget)?;
        for &vertex in &given {
            allowed[vertex as usize] = true;
        }
        let vertex_of: FxHashMap<Square, u32> = squares.iter().copied().zip(0..).collect();

        let mut meter = Meter::new(budget)?;
        let (attacks, reach) = if are_pairs {
            (Attacks::Pairs(relation.clone().mutual()), relation)
        } else {
            let rays = list_rays(mover, &rules, &squares, &vertex_of, &mut meter, budget)?;
            let reach = landings(&rays);
            (Attacks::Rays { rays, lines: relation.families }, reach)
        };
        // No number past that of the squares can be met, so all such numbers are alike.
        let clamp = |number: u64| number.min(len as u64 + 1) as usize;
        let quota = |(members, pieces): &(Vec<Square>, u64)| Quota {
            vertices: members.iter().filter_map(|square| vertex_of.get(square).copied()).collect(),
            pieces: clamp(*pieces),
        };
        let mut problem = Problem {
            allowed,
            given,
            groups: Partition::new(layout.points.iter().map(|&[_, row]| row).collect()),
            attacks,
            armies,
            victims: conditions.attacks.map(|attacks| clamp(attacks.least())..=clamp(attacks.most())),
            blockers: clamp(blockers),
            quotas: conditions.quotas.iter().map(quota).collect(),
            cover: conditions.cover,
            symmetries: Vec::new(),
            kept: None,
        };
        let (symmetries, kept) = conditions.symmetry.permutations(mover, &layout, &reach, budget)?;
        if let Some(symmetry) = conditions.symmetry.symmetric
            && !kept.iter().all(|kept| problem.attacks.are_kept_by(kept))
        {
            let piece = mover.piece();
            return Err(Error::input(format!(
                "there is no {symmetry} symmetry here, since it would change how the {piece} moves on this board"
            )));
        }
        let is_symmetry = |permutation: &Permutation| problem.is_kept_by(permutation);
        problem.symmetries = symmetries.into_iter().filter(is_symmetry).collect();
        problem.kept = kept;
        Ok(Self {
            problem,
            squares,
            kinds: kinds(mover, conditions.armies, conditions.blockers),
            constraints: Arc::new(conditions.constraints.clone()),
            _memory: (memory, meter),
        })
    }

    /// The answer of a `solution` that has one kind of piece.
    pub fn placement(&self, solution: &Solution) -> Placement {
        Placement::new(solution.iter().map(|&vertex| self.squares[vertex as usize]), &self.constraints)
    }

    pub fn arrangement(&self, solution: &Solution) -> Arrangement {
        let len = self.squares.len();
        let pieces = solution.iter().map(|&choice| (self.squares[choice as usize % len], choice as usize / len));
        Arrangement::of(&self.kinds, pieces, &self.constraints)
    }
}

/// The rays of `rules` from each of the `squares`, sorted and each once.
fn list_rays(
    mover: &Mover,
    rules: &[Rule],
    squares: &[Square],
    vertex_of: &FxHashMap<Square, u32>,
    meter: &mut Meter,
    budget: &Budget,
) -> Result<Vec<Vec<Ray>>> {
    let mut all = Vec::new();
    let mut size = 0;
    for &from in squares {
        let on_squares = mover.rays(rules, from)?;
        let on_vertices = on_squares.iter().map(|ray| ray.map(|square| vertex_of.get(&square).copied()));
        let mut rays: Vec<Ray> = on_vertices.filter(|ray| !ray.steps.is_empty()).collect();
        rays.sort_ascending();
        rays.dedup();
        let own_size = rays.iter().map(Ray::size).sum::<usize>() as u64;
        size += own_size;
        Model::require_room(size)?;
        meter.step(1 + own_size, size * RAY_BYTES, budget)?;
        all.push(rays);
    }
    Ok(all)
}

/// The relation of each vertex to those on which its `rays` can land.
fn landings(rays: &[Vec<Ray>]) -> Relation {
    let mut others = Graph::with_capacity(rays.len(), 0);
    for rays in rays {
        others.push_set(rays.iter().flat_map(|ray| &ray.steps).map(|step| step.to));
    }
    Relation { families: Vec::new(), others }
}
