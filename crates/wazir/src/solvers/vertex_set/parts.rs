//! A graph as its connected parts, which are solved apart: sizes add up and counts multiply.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::optimum::{Need, Optimiser, Round};
use super::problem::{Problem, Status};
use super::size::Size;
use crate::budget::{Meter, Reservation};
use crate::engine::Shard;
use crate::engine::choice::{HOPELESS, too_wide};
use crate::graph::{Graph, Layout, NONE, Relation};
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// The bytes of a part's own bookkeeping, however few its vertices.
const PART_BYTES: u64 = 1024;

/// The effort of the first round. Each round has four times that of the one before.
const FIRST_EFFORT: f64 = 4e7;
/// A round of at least this effort is the last, unless a time limit leaves room for more.
const LAST_EFFORT: f64 = 6e8;

/// A part is compared with at most this many earlier ones of its size, to see if they are congruent.
const MOST_COMPARED: usize = 8;

/// A connected part, and those that are turns or flips of it. They are solved once.
struct Part<P> {
    problem: P,
    status: Status,
    /// A list for each of these parts: the vertex of the whole graph that each vertex of `problem` stands for.
    copies: Graph,
}

/// A problem that has been split into parts.
pub(crate) struct Parts<P> {
    parts: Vec<Part<P>>,
    /// The sum of the incumbents' sizes over all parts.
    size: usize,
    /// The sum of the bounds over all parts.
    bound: usize,
    _memory: Reservation,
}

impl<P: Problem> Parts<P> {
    /// A part for each list of vertices in `members`. `None` if one of them has no answer.
    /// `make(relation, layout, number)` makes the problem of a part.
    pub fn new(
        relation: &Relation,
        layout: &Layout,
        members: &Graph,
        budget: &Budget,
        make: impl Fn(Relation, Layout, u32) -> Result<P>,
    ) -> Result<Option<Self>> {
        let memory = budget.reserve(members.len() as u64 * (PART_BYTES + 128 * relation.families.len() as u64))?;
        let mut parts = Vec::<Part<P>>::new();
        let mut scratch = vec![NONE; relation.len()];
        let mut parts_by_len = FxHashMap::<usize, Vec<usize>>::default();
        let mut meter = Meter::new(budget)?;
        for (number, vertices) in (0..).zip(members.lists()) {
            meter.step(64 + vertices.len() as u64, 0, budget)?;
            let problem = make(relation.among(vertices, &mut scratch), layout.among(vertices), number)?;
            let peers = parts_by_len.entry(vertices.len()).or_default();
            let congruent = |&peer: &usize| Some((peer, parts[peer].problem.congruence(&problem)?));
            match peers.iter().take(MOST_COMPARED).find_map(congruent) {
                Some((peer, images)) => parts[peer].copies.push(images.iter().map(|&image| vertices[image as usize])),
                None => {
                    peers.push(parts.len());
                    let Some(status) = problem.start(budget)? else { return Ok(None) };
                    parts.push(Part { status, problem, copies: Graph::from_iter([vertices.to_vec()]) });
                }
            }
        }
        let size = parts.iter().map(|part| part.copies.len() * part.status.incumbent.len()).sum();
        let bound = parts.iter().map(|part| part.copies.len() * part.status.bound).sum();
        Ok(Some(Self { parts, size, bound, _memory: memory }))
    }

    /// No answer is better than this. Once optimised, it is the best size.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// Whether the bound proves that no answer has `pieces` pieces.
    pub fn rules_out(&self, pieces: usize) -> bool {
        if P::MAXIMISES { pieces > self.bound } else { pieces < self.bound }
    }

    /// The best answer so far.
    pub fn incumbent(&self) -> impl Iterator<Item = u32> {
        let copies =
            self.parts.iter().flat_map(|part| part.copies.lists().map(move |vertices| (vertices, &part.status)));
        copies.flat_map(|(vertices, status)| status.incumbent.iter().map(|&vertex| vertices[vertex as usize]))
    }

    /// Works until `need` is met for the whole.
    ///
    /// The parts take turns, in rounds of growing effort, so that the incumbent and the bound are
    /// good ones whenever time runs out. A time limit is used up, unless only the proof is of use.
    pub fn optimise(&mut self, need: Need, budget: &Budget) -> Result<()> {
        self.for_each_unfinished(need, budget, |part| part.search_briefly())?;
        let mut effort = FIRST_EFFORT;
        while !self.meets(need) {
            let is_long = effort >= LAST_EFFORT;
            let can_use_more_time = !matches!(need, Need::Size) && effort < HOPELESS;
            let time_left = if can_use_more_time { budget.time_left() } else { None };
            let work_limit = match time_left {
                _ if !is_long => 16.0 * effort,
                // Estimates are rough, and a search for one answer often ends early.
                Some(left) => (16.0 * effort).max(16e9 * left.as_secs_f64()).min(HOPELESS),
                None => HOPELESS,
            };
            let round = Round { effort, work_limit, is_long };
            self.for_each_unfinished(need, budget, |part| part.tighten(round))?;
            self.for_each_unfinished(need, budget, |part| part.close_gap(round))?;
            if is_long && time_left.is_none() && !self.meets(need) {
                return Err(too_wide());
            }
            effort *= 4.0;
        }
        Ok(())
    }

    /// Works until the best size is known.
    pub fn best_size(&mut self, budget: &Budget) -> Result<Size> {
        self.optimise(Need::Size, budget)?;
        Ok(Size::Best(self.bound))
    }

    fn meets(&self, need: Need) -> bool {
        match need {
            Need::Between { .. } => self.size == self.bound || need.is_settled::<P>(self.size, self.bound),
            Need::Size => self
                .parts
                .iter()
                .all(|part| part.status.ways.is_some() || part.status.incumbent.len() == part.status.bound),
            Need::Answer => self.size == self.bound,
        }
    }

    /// Applies `stage` to each part that does not yet meet its share of the `need`.
    fn for_each_unfinished(
        &mut self,
        need: Need,
        budget: &Budget,
        stage: impl Fn(&mut Optimiser<P>) -> Result<()>,
    ) -> Result<()> {
        let mut failure = None;
        for Part { problem, status, copies } in &mut self.parts {
            let copies = copies.len();
            // What the other parts have reached. The copies of this one share the rest equally.
            let size = self.size - copies * status.incumbent.len();
            let bound = self.bound - copies * status.bound;
            let share = |total: usize| if P::MAXIMISES { total.div_ceil(copies) } else { total / copies };
            let own_need = match need {
                Need::Between { worst, enough } => Need::Between {
                    worst: share(worst.saturating_sub(bound)),
                    enough: share(enough.saturating_sub(size)),
                },
                whole => whole,
            };
            let mut part = Optimiser { problem: &*problem, status, need: own_need, budget };
            let outcome = if part.is_done() { Ok(()) } else { stage(&mut part) };
            self.size = size + copies * status.incumbent.len();
            self.bound = bound + copies * status.bound;
            // A part that lacks memory need not stop the others from improving, unless only the exact size is of use.
            match outcome {
                Err(error) if matches!(need, Need::Size) || error.shortage().is_none() => return Err(error),
                Err(error) => failure = Some(error),
                Ok(()) => {}
            }
        }
        match failure {
            Some(error) if !self.meets(need) => Err(error),
            _ => Ok(()),
        }
    }

    /// The number of best answers in a shard, once optimised. The shards divide the largest part.
    pub fn count(&self, mut shard: Shard, budget: &Budget) -> Result<BigUint> {
        // A lone vertex has one best answer.
        let mut parts: Vec<_> = self.parts.iter().filter(|part| part.problem.len() > 1).collect();
        parts.stable_sort_by_key(|part| part.problem.len());
        // With no part to divide, the first shard has the one answer.
        let mut total = BigUint::from(u8::from(!parts.is_empty() || shard.index() == 1));
        for Part { problem, status, copies } in parts.into_iter().rev() {
            let count = |shard: Shard| match &status.ways {
                Some(ways) if shard.is_whole() => Ok(ways.clone()),
                _ => problem.count(Size::Best(status.bound), shard, budget),
            };
            let mut undivided_copies = copies.len() as u32;
            if !shard.is_whole() {
                total *= count(shard)?;
                shard = Shard::WHOLE;
                undivided_copies -= 1;
            }
            if undivided_copies > 0 {
                total *= count(Shard::WHOLE)?.pow(undivided_copies);
            }
        }
        Ok(total)
    }
}
