//! Finding, counting and listing answers, which go the same way for placements and for covers.

use num_bigint::BigUint;

use super::answer::{Decoder, Placement, PlacementCount, Placements, Unfinished};
use super::attacks::AttackGraph;
use super::options::{Constraints, Pieces};
use crate::budget::Reservation;
use crate::engine::Shard;
use crate::graph::Orbits;
use crate::limits::MAX_SQUARES;
use crate::questions::lattice::Lattice;
use crate::questions::symmetry::{AnswerClasses, SymmetryOptions};
use crate::questions::tables::ShortStrip;
use crate::solvers::vertex_set::{self, Need, Orders, Parts, Problem, Size};
use crate::{Budget, Mover, Outcome, Reason, Result};

/// What sets a question about placements apart from one about covers. Their options implement it.
pub(super) trait SetQuestion {
    type Graph: SetGraph;

    /// What an answer is called in a message, such as "a cover".
    const NAME: &str;

    /// The number of pieces that is asked. [`Pieces::Most`] stands for the best number, which for a cover is the
    /// fewest.
    fn asked_pieces(&self) -> Pieces;

    fn asked_constraints(&self) -> Constraints;

    fn asked_symmetry(&self) -> SymmetryOptions;

    /// The same question with other `constraints`.
    fn constrained_by(&self, constraints: Constraints) -> Self;

    /// What is left to decide once the given pieces stand, unless it is plain that there is no answer. Answers
    /// are unions of `orbits`, and have `size` pieces in all, or with `None` the best number.
    fn remainder(
        &self,
        mover: &Mover,
        orbits: Orbits,
        size: Option<Size>,
        budget: &Budget,
    ) -> Result<Outcome<Remainder<Self::Graph>>>;

    /// One answer or the reason that there is none, if that takes no search.
    fn by_formula(&self, _mover: &Mover) -> Result<Option<Outcome<Placement>>> {
        Ok(None)
    }

    /// Why there is no answer of `pieces` pieces, where none has a better number than `bound`.
    fn past_bound(&self, pieces: u64, bound: usize) -> Reason;

    /// Why there is no answer, where a complete search found none.
    fn none_found(&self) -> Reason;
}

/// The graph in which the pieces that are not given are chosen.
pub(super) trait SetGraph {
    type Problem: Problem;

    /// Its connected parts, unless there is no answer of any size.
    fn parts(&self, budget: &Budget) -> Result<Option<Parts<Self::Problem>>>;

    /// The problem on the whole graph.
    fn into_problem(self, budget: &Budget) -> Result<Self::Problem>;

    /// A reason that there is no answer of `pieces` pieces, if one can be seen at once.
    fn rule_out(&self, _pieces: usize) -> Option<Reason> {
        None
    }

    /// An answer of exactly `pieces` pieces, if that can be made from a better `answer` without a search.
    fn resized(&self, answer: impl Iterator<Item = u32>, pieces: usize) -> Option<Vec<u32>>;
}

/// What is left to decide once the given pieces stand.
pub(super) struct Remainder<G> {
    pub graph: G,
    pub decoder: Decoder,
    /// How many more pieces are asked for, or `None` for the best number.
    pub more: Option<Size>,
    pub _memory: [Reservation; 2],
}

/// One answer: of the size that is asked, or else a best one.
pub(super) fn find<Q: SetQuestion>(
    mover: &Mover,
    question: &Q,
    budget: &Budget,
) -> Result<Outcome<Placement>, Unfinished> {
    if let Some(outcome) = question.by_formula(mover)? {
        return Ok(outcome);
    }
    let classes = classes(mover, question, question.asked_symmetry().for_one(), budget)?;
    let orbits = classes.action.orbits(&classes.kept);
    let Remainder { graph, decoder, more, _memory } =
        match question.remainder(mover, orbits, asked_size(question), budget)? {
            Outcome::Found(remainder) => remainder,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
    let Some(mut parts) = graph.parts(budget)? else { return Ok(Outcome::Impossible(question.none_found())) };
    let (Pieces::Exactly(pieces), Some(Size::Exactly(more))) = (question.asked_pieces(), more) else {
        optimise(&mut parts, Need::Answer, &decoder, budget)?;
        return Ok(Outcome::Found(decoder.placement(parts.incumbent())));
    };
    if let Some(reason) = graph.rule_out(more) {
        return Ok(Outcome::Impossible(reason));
    }
    optimise(&mut parts, Need::Between { worst: more, enough: more }, &decoder, budget)?;
    if parts.rules_out(more) {
        return Ok(Outcome::Impossible(question.past_bound(pieces, parts.bound() + decoder.given_count())));
    }
    let mut chosen = graph.resized(parts.incumbent(), more);
    if chosen.is_none() {
        chosen = vertex_set::find(&graph.into_problem(budget)?, Size::Exactly(more), budget)?;
    }
    Ok(match chosen {
        Some(chosen) => Outcome::Found(decoder.placement(chosen)),
        None => Outcome::Impossible(question.none_found()),
    })
}

/// Every answer of the size that is asked.
pub(super) fn list<Q: SetQuestion>(mover: &Mover, question: &Q, budget: &Budget) -> Result<Outcome<Placements>> {
    let classes = classes(mover, question, question.asked_symmetry(), budget)?;
    // A list is never empty, so first make sure that there is an answer.
    if let Pieces::Exactly(_) = question.asked_pieces()
        && let Outcome::Impossible(reason) = find(mover, question, budget)?
    {
        return Ok(Outcome::Impossible(reason));
    }
    let orbits = classes.action.orbits(&classes.kept);
    let Remainder { graph, decoder, more, _memory } =
        match question.remainder(mover, orbits, asked_size(question), budget)? {
            Outcome::Found(remainder) => remainder,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
    let more = match more {
        Some(more @ Size::Exactly(_)) => more,
        // Where pieces must only keep the peace, no more pieces at all are an answer.
        Some(any) if <Q::Graph as SetGraph>::Problem::MAXIMISES => any,
        _ => {
            let Some(mut parts) = graph.parts(budget)? else { return Ok(Outcome::Impossible(question.none_found())) };
            match more {
                Some(any) => any,
                None => parts.best_size(budget)?,
            }
        }
    };
    let solutions = vertex_set::all(&graph.into_problem(budget)?, more, budget)?;
    Ok(Outcome::Found(Placements::of_classes(solutions, decoder, classes)))
}

/// The number of answers of the size that is asked, or one shard of it.
pub(super) fn count(
    mover: &Mover,
    question: &impl SetQuestion,
    shard: Shard,
    budget: &Budget,
) -> Result<PlacementCount> {
    let Count { count, size } = match count_stretched(mover, question, shard, budget)? {
        Some(count) => count,
        None => count_classes(mover, question, asked_size(question), shard, budget)?,
    };
    let pieces = match question.asked_pieces() {
        Pieces::Exactly(pieces) => Some(pieces),
        _ => size.and_then(Size::pieces).map(|pieces| pieces as u64),
    };
    Ok(PlacementCount::new(count, pieces))
}

/// Each size with its number of answers, from the least to the greatest that has any.
pub(super) fn count_by_size<Q: SetQuestion>(
    mover: &Mover,
    question: &Q,
    budget: &Budget,
) -> Result<Vec<(usize, BigUint)>> {
    let each = Size::each(mover.empty_squares(Lattice::new(mover.board(), Q::NAME)?));
    let packed = count_classes(mover, question, Some(each), Shard::WHOLE, budget)?;
    Ok(each.unpack(&packed.count))
}

/// The size that is asked, or `None` for the best one, which is yet to be found.
fn asked_size(question: &impl SetQuestion) -> Option<Size> {
    match question.asked_pieces() {
        Pieces::Most => None,
        // One more than the squares is as impossible as any larger number.
        Pieces::Exactly(pieces) => Some(Size::Exactly(pieces.min(MAX_SQUARES + 1) as usize)),
        Pieces::Any => Some(Size::ANY),
    }
}

/// The classes of answers that `symmetry` asks for.
fn classes<Q: SetQuestion>(
    mover: &Mover,
    question: &Q,
    symmetry: SymmetryOptions,
    budget: &Budget,
) -> Result<AnswerClasses> {
    AttackGraph::classes(mover, &question.asked_constraints(), |_| None, symmetry, Q::NAME, budget)
}

/// Works until `need` is met. If it cannot, the error has the best answer so far and the bound.
fn optimise(parts: &mut Parts<impl Problem>, need: Need, decoder: &Decoder, budget: &Budget) -> Result<(), Unfinished> {
    parts.optimise(need, budget).map_err(|error| {
        let best = decoder.placement(parts.incumbent());
        let bound = parts.bound() + decoder.given_count();
        Unfinished { error, known: Some((best, bound as u64)) }
    })
}

/// A number of answers.
#[derive(Default)]
struct Count {
    count: BigUint,
    /// The size that was counted, the given pieces included. `None` if it was plain that there is no answer.
    size: Option<Size>,
}

/// Counts the answers of the size that is asked, if the board is a long strip of a table.
fn count_stretched<Q: SetQuestion>(
    mover: &Mover,
    question: &Q,
    shard: Shard,
    budget: &Budget,
) -> Result<Option<Count>> {
    if !question.asked_symmetry().is_plain() {
        return Ok(None);
    }
    // Bad input is refused on the long board, so that the message has its squares.
    let constraints = question.asked_constraints();
    Lattice::new(mover.board(), Q::NAME)?;
    constraints.validate(mover)?;
    let Constraints { given, forbidden } = &constraints;
    let Some(short) = ShortStrip::new(mover, given.iter().chain(forbidden), shard, budget)? else { return Ok(None) };

    let question =
        question.constrained_by(Constraints { given: short.squares(given), forbidden: short.squares(forbidden) });
    let Outcome::Found(Remainder { graph, decoder, more, _memory }) =
        question.remainder(&short.mover, Orbits::default(), asked_size(&question), budget)?
    else {
        return Ok(None);
    };
    let problem = graph.into_problem(budget)?;
    let stretch = short.stretch(problem.layout());
    let counted = match problem.sweep_plan_in(Orders::Only(&stretch.order), budget)? {
        Some(plan) => plan.count_stretched(more, &stretch, budget)?,
        None => stretch.decline(budget)?,
    };
    let given = decoder.given_count();
    Ok(counted.map(|(count, more)| Count { count, size: Some(more.map(|more| more + given)) }))
}

/// Counts the classes of the answers of a `size`, or with `None` of the best size, by Burnside's lemma.
fn count_classes(
    mover: &Mover,
    question: &impl SetQuestion,
    mut size: Option<Size>,
    shard: Shard,
    budget: &Budget,
) -> Result<Count> {
    let symmetry = question.asked_symmetry();
    symmetry.check(shard)?;
    let classes = classes(mover, question, symmetry, budget)?;
    let count = classes.count(budget, |subgroup| {
        let fixed = count_unions(mover, question, classes.action.orbits(subgroup), size, shard, budget)?;
        // The first count finds the best size, and the more symmetric answers are counted at that size too.
        size = size.or(fixed.size);
        Ok(fixed.count)
    })?;
    Ok(Count { count, size })
}

/// Counts the answers of a `size`, or with `None` of the best size, that are unions of `orbits`.
fn count_unions(
    mover: &Mover,
    question: &impl SetQuestion,
    orbits: Orbits,
    size: Option<Size>,
    shard: Shard,
    budget: &Budget,
) -> Result<Count> {
    let Outcome::Found(Remainder { graph, decoder, more, _memory }) =
        question.remainder(mover, orbits, size, budget)?
    else {
        return Ok(Count::default());
    };
    let (count, more) = match more {
        Some(more) => (graph.into_problem(budget)?.count(more, shard, budget)?, more),
        None => {
            let Some(mut parts) = graph.parts(budget)? else { return Ok(Count::default()) };
            let best = parts.best_size(budget)?;
            (parts.count(shard, budget)?, best)
        }
    };
    let given = decoder.given_count();
    Ok(Count { count: count << more.shift(given), size: Some(more.map(|more| more + given)) })
}
