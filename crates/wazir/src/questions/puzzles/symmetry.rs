//! The answers to a puzzle that are symmetric or distinct. They are few, so they are gone through.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::solutions::Solutions;
use crate::budget::Meter;
use crate::engine::Shard;
use crate::graph::{Graph, Isometry, Relation};
use crate::input::puzzle::{Clues, Regions};
use crate::questions::arena::Arena;
use crate::questions::placements::{AttackGraph, PlaceOptions};
use crate::questions::symmetry::{AnswerClasses, SymmetryOptions};
use crate::questions::tours::TourOptions;
use crate::solvers::hamiltonian::moves;
use crate::{Budget, Mover, Outcome, Result, Square};

/// Whether an answer, as its vertices, is wanted.
pub(super) type Filter = Box<dyn FnMut(&[u32]) -> Result<bool> + Send + Sync>;

/// The filter of the tours that `options` asks for. A symmetry of the puzzle leaves each clue on its square.
pub(super) fn of_tours(
    mover: &Mover,
    (arena, graph): (&Arena, &Graph),
    clues: &Clues,
    options: &TourOptions,
    budget: &Budget,
) -> Result<Filter> {
    if options.symmetry().is_plain() {
        return Ok(Box::new(|_| Ok(true)));
    }
    let is_given = |square: Square| clues.get(square).is_some() || [options.from, options.to].contains(&Some(square));
    let alike = |one, other| one == other || !is_given(arena.square(one));
    let relation = Relation { families: Vec::new(), others: graph.clone() };
    let classes = options.symmetry().classes(mover, &arena.layout(), &relation, alike, budget)?;
    let closed = options.closed;
    filter(classes, options.symmetry(), move |tour| moves(tour, closed).collect(), budget)
}

/// The filter of the placements that `options` asks for. A symmetry of the puzzle takes each region onto itself.
pub(super) fn of_placements(
    mover: &Mover,
    regions: &Regions,
    options: &PlaceOptions,
    budget: &Budget,
) -> Result<Filter> {
    let region = |square| regions.index(square);
    let classes =
        AttackGraph::classes(mover, &options.constraints(), region, options.symmetry(), "a placement", budget)?;
    filter(classes, options.symmetry(), |pieces| pieces.iter().map(|&piece| [piece; 2]).collect(), budget)
}

/// Accepts the answers that `classes` admits. `parts` gives an answer's moves or pieces, as pairs of vertices.
/// Several numberings of a tour may have the same moves, and only the first of them is distinct.
fn filter(
    classes: AnswerClasses,
    options: SymmetryOptions,
    parts: impl Fn(&[u32]) -> Vec<[u32; 2]> + Send + Sync + 'static,
    budget: &Budget,
) -> Result<Filter> {
    let mut seen = FxHashSet::default();
    let mut meter = Meter::new(budget)?;
    Ok(Box::new(move |answer| {
        let parts = parts(answer).into_iter();
        meter.hold(seen.len() as u64 * (96 + 8 * parts.len() as u64))?;
        if !classes.admits(parts.clone()) {
            return Ok(false);
        }
        Ok(!options.distinct || seen.insert(classes.action.image_of(Isometry::IDENTITY, parts)))
    }))
}

/// The number of `answers`, or a shard's share of it.
pub(super) fn count<T>(answers: Outcome<Solutions<T>>, shard: Shard) -> Result<BigUint> {
    let mut total = BigUint::ZERO;
    for answer in answers.found().into_iter().flatten() {
        answer?;
        total += 1_u8;
    }
    Ok(shard.share(total))
}
