//! The transfer-matrix method for independent and dominating sets, as rules for the sweep.
//!
//! The sweep takes the orbits one at a time, and its state is a word of *flags*. For placements a flag says that
//! a later vertex is attacked, or that a line is taken. For covers it says that a vertex is covered. A flag has
//! a bit of the state from the first step that touches it to the last, and then another flag reuses the bit.

mod stretched;

use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::size::Size;
use crate::engine::choice::{Method, STATE_WORK};
use crate::engine::description::Description;
use crate::engine::sweep::{Rule, best_run, sweep};
use crate::engine::{Shard, order};
use crate::graph::{Graph, Layout, NONE, Orbits, Partition, Relation};
use crate::{Budget, Result};

/// No sweep with more flags than this would fit in memory.
const MOST_FLAGS: u32 = 48;

/// What happens at one orbit. The masks are of bits of the state.
#[derive(Clone, Default)]
struct SweepStep {
    orbit: u32,
    /// The pieces that it takes, or 0 if it may take none.
    weight: usize,
    /// A piece can be placed only if these flags are clear.
    blocked_by: u64,
    /// Placing a piece sets these flags.
    sets: u64,
    /// This is the last step of these flags, so it clears their bits.
    ends: u64,
    /// The flags among `ends` that must be set by now.
    needs: u64,
    /// The most pieces that fit on the later orbits.
    room: usize,
}

/// How a piece on an orbit depends on a flag, or changes it.
#[derive(Clone, Copy)]
struct Touch {
    /// The flag's number, which is not its bit.
    flag: usize,
    /// Whether the piece needs the flag to be clear.
    is_blocked: bool,
    /// Whether the piece sets it.
    sets: bool,
}

impl Touch {
    fn blocked(flag: usize) -> Self {
        Self { flag, is_blocked: true, sets: false }
    }

    fn setting(flag: usize) -> Self {
        Self { flag, is_blocked: false, sets: true }
    }
}

/// The orders that a sweep may take the vertices in.
#[derive(Clone, Copy)]
pub(crate) enum Orders<'a> {
    /// Those that the layout suggests.
    Of(&'a Layout),
    Only(&'a [u32]),
}

/// The steps of a sweep, in the narrowest order found.
pub(crate) struct SweepPlan {
    steps: Vec<SweepStep>,
    /// The bits of a state: the most flags that are in use at once.
    flags: u32,
    /// Whether the sweep is for covers, and not for placements.
    covers: bool,
}

impl SweepPlan {
    /// The sweep for placements, unless it needs too many flags. The `cliques` are a partition of the orbits.
    pub fn of_placements(
        conflicts: &Relation,
        orders: Orders,
        orbits: &Orbits,
        cliques: &Partition,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        // An orbit's flag has its number. Those of the lines come after the last vertex.
        let mut flags = conflicts.len();
        let mut flag_by_orbits = FxHashMap::default();
        let mut flag_of_line = |line: &[u32]| {
            let new_flag = flags;
            flags += 1;
            if orbits.is_trivial() {
                return new_flag;
            }
            // Lines through the same orbits share a flag.
            let mut through: Vec<u32> = line.iter().map(|&vertex| orbits.of(vertex)).collect();
            through.sort_unstable();
            *flag_by_orbits.entry(through).or_insert(new_flag)
        };
        let lines: Vec<Vec<usize>> =
            conflicts.families.iter().map(|family| family.classes.lists().map(&mut flag_of_line).collect()).collect();
        let narrowest = narrowest(conflicts, orders, orbits, 0..flags, budget, |orbit, rank, touched| {
            for vertex in orbits.members(orbit) {
                for (family, flags) in conflicts.families.iter().zip(&lines) {
                    let flag = flags[family.class_of[vertex as usize] as usize];
                    touched.push(Touch { flag, is_blocked: true, sets: true });
                }
            }
            touched.push(Touch::blocked(orbit as usize));
            let others = orbits.members(orbit).flat_map(|vertex| conflicts.others.targets(vertex));
            let others = others.map(|&other| orbits.of(other) as usize);
            touched.extend(others.filter(|&other| rank[other] > rank[orbit as usize]).map(Touch::setting));
            true
        })?;
        Ok(narrowest.map(|plan| plan.with_room(|orbit| cliques.class_of[orbit as usize])))
    }

    /// Whether a sweep for covers could be narrow enough to be worth listing these `attacks`.
    pub fn suits(attacks: &Relation) -> bool {
        attacks.pairs() <= u64::from(2 * MOST_FLAGS) * attacks.len() as u64
    }

    /// The sweep for covers, unless it needs too many flags. `covers` lists what a piece on each orbit covers, and
    /// every orbit in one of those lists must be covered. Only the `allowed` orbits may take a piece. If there are
    /// `conflicts`, the pieces must be at peace.
    pub fn of_covers(
        attacks: &Relation,
        orders: Orders,
        orbits: &Orbits,
        covers: &Graph,
        conflicts: Option<&Graph>,
        allowed: impl Fn(u32) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        // Flag `orbit` says that it is covered, which for a peaceful cover also bars a piece from it. Flag
        // `count + orbit` bars a piece that would attack an earlier one which does not attack it back.
        let count = covers.len();
        let is_one_way = |piece: u32, other: u32| allowed(piece) && allowed(other) && !covers.has_edge(piece, other);
        let any_one_way =
            conflicts.is_some_and(|conflicts| conflicts.edges().any(|(piece, other)| is_one_way(piece, other)));
        let narrowest = narrowest(attacks, orders, orbits, count..2 * count, budget, |orbit, rank, touched| {
            touched.extend(covers.targets(orbit).iter().map(|&other| Touch::setting(other as usize)));
            if let Some(conflicts) = conflicts
                && allowed(orbit)
            {
                touched.push(Touch::blocked(orbit as usize));
                if any_one_way {
                    touched.push(Touch::blocked(count + orbit as usize));
                }
                for &other in conflicts.targets(orbit) {
                    let is_later = rank[other as usize] > rank[orbit as usize];
                    if is_later && is_one_way(orbit, other) {
                        touched.push(Touch::setting(count + other as usize));
                    }
                }
            }
            allowed(orbit)
        })?;
        Ok(narrowest.map(|plan| Self { covers: true, ..plan }.with_room(|orbit| orbit)))
    }

    /// Works out each step's `room`. `clique` gives the clique of an orbit, and at most one orbit of a clique has
    /// pieces.
    fn with_room(mut self, clique: impl Fn(u32) -> u32) -> Self {
        let mut heaviest = vec![0; self.steps.len()];
        let mut room = 0;
        for step in self.steps.iter_mut().rev() {
            step.room = room;
            let heaviest = &mut heaviest[clique(step.orbit) as usize];
            room += step.weight.saturating_sub(*heaviest);
            *heaviest = step.weight.max(*heaviest);
        }
        self
    }

    /// A guess at the work. Flags depend on each other, so the states are fewer than 2^flags.
    pub fn work(&self) -> f64 {
        let bits_per_flag = if self.covers { 0.64 } else { 0.75 };
        self.steps.len() as f64 * (STATE_WORK * (bits_per_flag * f64::from(self.flags)).exp2() + 1000.0)
    }

    /// A guess at the work that weighs each step by its own flags, and not by the most that are in use.
    fn work_by_steps(&self) -> f64 {
        let mut live = 0;
        let mut states = 0.0;
        for step in &self.steps {
            live = (live | step.blocked_by | step.sets) & !step.ends;
            // About 2^(3/4) states for each flag, by square roots, which round alike on every machine.
            let most = (1_u64 << live.count_ones()) as f64;
            states += (most * most.sqrt()).sqrt();
        }
        STATE_WORK * states
    }

    /// The sweep that counts a shard of the answers of a `size`. `None` if the flags and the number of pieces do not
    /// fit in one word.
    pub fn counter<'a>(&'a self, size: Size, shard: Shard, budget: &'a Budget) -> Option<Method<'a>> {
        if let Size::Best(pieces) = size {
            let count = move || Ok(self.best(pieces, shard, budget)?.unwrap_or_default().1);
            return Some(Method::new(self.work(), count));
        }
        let rule = CountRule::new(self, size);
        // Each state comes in several sizes.
        let work = self.work() * (rule.most.max(1) as f64).sqrt();
        (rule.bits() < u64::BITS).then(|| Method::new(work, move || Ok(sweep(&rule, shard, budget)?.count)))
    }

    /// The best size in a shard and its number of answers, if any answer there is as good as `known` pieces.
    pub fn best(&self, known: usize, shard: Shard, budget: &Budget) -> Result<Option<(usize, BigUint)>> {
        let rule = BestRule { plan: self, known };
        let total = sweep(&rule, shard, budget)?;
        Ok(total.score.map(|score| (score.unsigned_abs() as usize, total.count)))
    }

    /// The orbits of an answer of a `size`, if there is one.
    pub fn solution(&self, size: Size, budget: &Budget) -> Result<Option<Vec<u32>>> {
        // The number of pieces after each step.
        let so_far: Option<Vec<u64>> = if let Size::Exactly(_) = size {
            let run = best_run(&CountRule::new(self, size), budget)?;
            run.map(|run| run.into_iter().map(|(state, _)| state >> self.flags).collect())
        } else {
            let known = size.pieces().unwrap_or(if self.covers { usize::MAX } else { 0 });
            let run = best_run(&BestRule { plan: self, known }, budget)?;
            run.map(|run| run.into_iter().map(|(_, score)| score.unsigned_abs().into()).collect())
        };
        let Some(so_far) = so_far else { return Ok(None) };
        let mut orbits = Vec::new();
        let mut before = 0;
        for (step, after) in self.steps.iter().zip(so_far) {
            if after != before {
                orbits.push(step.orbit);
            }
            before = after;
        }
        Ok(Some(orbits))
    }
}

impl SweepStep {
    /// Calls `next` with the flags after each legal choice, and the pieces that it places.
    #[inline]
    fn choices(&self, flags: u64, mut next: impl FnMut(u64, usize)) {
        let meets_needs = |flags: u64| flags & self.needs == self.needs;
        if meets_needs(flags) {
            next(flags & !self.ends, 0);
        }
        let can_place = self.weight > 0 && flags & self.blocked_by == 0;
        if can_place && meets_needs(flags | self.sets) {
            next((flags | self.sets) & !self.ends, self.weight);
        }
    }
}

/// The sweep in the vertex order that needs the fewest bits.
///
/// The flags below `free.start` must end up set, and those in `free` need not. `touches(orbit, rank, touched)`
/// appends the orbit's flags to `touched`, and tells whether it may take pieces. `rank` is each orbit's place
/// in the order.
fn narrowest(
    relation: &Relation,
    orders: Orders,
    orbits: &Orbits,
    free: Range<usize>,
    budget: &Budget,
    touches: impl Fn(u32, &[u32], &mut Vec<Touch>) -> bool,
) -> Result<Option<SweepPlan>> {
    let plan_for = |order: &[u32]| {
        // Each orbit comes where its first vertex does.
        let mut is_new = vec![true; orbits.count(order.len())];
        let order = order.iter().map(|&vertex| orbits.of(vertex));
        let order: Vec<u32> = order.filter(|&orbit| std::mem::take(&mut is_new[orbit as usize])).collect();
        let (steps, flags) = lay_out(&order, orbits, &free, &touches)?;
        Some(SweepPlan { steps, flags, covers: false })
    };
    match orders {
        Orders::Only(order) => Ok(plan_for(order)),
        Orders::Of(layout) => order::best(relation, layout, budget, |order| {
            let plan = plan_for(order)?;
            // Stored work folders depend on how the orders of a plane board are compared.
            Some((if layout.is_plane() { plan.flags.into() } else { plan.work_by_steps() }, plan))
        }),
    }
}

/// The steps for the orbits in `order`, and the bits that they need. `None` if those are more than [`MOST_FLAGS`].
/// The other parameters are those of [`narrowest`].
fn lay_out(
    order: &[u32],
    orbits: &Orbits,
    free: &Range<usize>,
    touches: &impl Fn(u32, &[u32], &mut Vec<Touch>) -> bool,
) -> Option<(Vec<SweepStep>, u32)> {
    const NO_BIT: u8 = u8::MAX;
    let mut rank = vec![0; order.len()];
    for (place, &orbit) in (0..).zip(order) {
        rank[orbit as usize] = place;
    }
    // The last orbit that touches each flag.
    let mut last = vec![NONE; free.end];
    let mut touched = Vec::new();
    for &orbit in order {
        touches(orbit, &rank, &mut touched);
        for touch in touched.drain(..) {
            last[touch.flag] = orbit;
        }
    }
    // The bit of each flag, and the bits that are in use.
    let mut bits = vec![NO_BIT; free.end];
    let mut live = 0_u64;
    let mut width = 0;
    let mut steps = Vec::new();
    for &orbit in order {
        let weight = if touches(orbit, &rank, &mut touched) { orbits.weight(orbit) } else { 0 };
        let mut step = SweepStep { orbit, weight, ..SweepStep::default() };
        for Touch { flag, is_blocked, sets } in touched.drain(..) {
            if bits[flag] == NO_BIT {
                bits[flag] = live.trailing_ones() as u8;
                width = width.max(live.trailing_ones() + 1);
                if width > MOST_FLAGS {
                    return None;
                }
            }
            let bit = 1 << bits[flag];
            live |= bit;
            if is_blocked {
                step.blocked_by |= bit;
            }
            if sets {
                step.sets |= bit;
            }
            if last[flag] == orbit {
                step.ends |= bit;
                if flag < free.start {
                    step.needs |= bit;
                }
            }
        }
        live &= !step.ends;
        steps.push(step);
    }
    Some((steps, width))
}

/// The rule that counts the answers of a size. Where sizes matter, the bits of a state above the flags hold the
/// number of pieces so far.
struct CountRule<'a> {
    plan: &'a SweepPlan,
    size: Size,
    /// The fewest pieces in an answer.
    least: usize,
    /// The most pieces in an answer, or 0 if they are not kept in the state.
    most: usize,
}

impl<'a> CountRule<'a> {
    fn new(plan: &'a SweepPlan, size: Size) -> Self {
        let room = plan.steps.first().map_or(0, |step| step.weight + step.room);
        let most = size.pieces().unwrap_or(if size == Size::ANY { 0 } else { room });
        Self { plan, size, least: size.pieces().unwrap_or(0), most }
    }
}

impl Rule for CountRule<'_> {
    type State = u64;

    fn steps(&self) -> usize {
        self.plan.steps.len()
    }

    fn start(&self) -> u64 {
        0
    }

    fn bits(&self) -> u32 {
        self.plan.flags + usize::BITS - self.most.leading_zeros()
    }

    #[inline]
    fn advance(&self, step: usize, state: u64, _score: i32, mut next: impl FnMut(u64, i32)) {
        let step = &self.plan.steps[step];
        let shift = self.plan.flags;
        step.choices(state, |state, placed| {
            if self.size == Size::ANY {
                return next(state, 0);
            }
            let so_far = (state >> shift) as usize + placed;
            if so_far <= self.most && so_far + step.room >= self.least {
                next(state + ((placed as u64) << shift), 0);
            }
        });
    }

    fn describe(&self, step: usize, into: &mut Description) -> bool {
        let SweepStep { weight, blocked_by, sets, ends, needs, room, orbit: _ } = self.plan.steps[step];
        // Stored work folders depend on this order.
        into.size(weight);
        for flags in [blocked_by, sets, ends, needs] {
            into.word(flags);
        }
        into.flag(self.size == Size::ANY);
        into.half_word(self.plan.flags);
        into.size(self.least);
        into.size(self.most);
        into.size(room.min(self.least));
        true
    }

    fn worth(&self, end: u64) -> BigUint {
        BigUint::from(1_u8) << self.size.shift((end >> self.plan.flags) as usize)
    }

    #[inline]
    fn family(&self, step: usize, state: u64) -> u64 {
        let step = &self.plan.steps[step];
        state & !(step.sets | step.ends) & ((1 << self.plan.flags) - 1)
    }
}

/// The rule that finds the most peaceful pieces or the fewest that cover. The score is the number of pieces so far,
/// negated for covers.
struct BestRule<'a> {
    plan: &'a SweepPlan,
    /// A size that is known to be possible. Whatever must end up worse is dropped.
    known: usize,
}

impl Rule for BestRule<'_> {
    type State = u64;
    const BEST: bool = true;

    fn steps(&self) -> usize {
        self.plan.steps.len()
    }

    fn start(&self) -> u64 {
        0
    }

    fn bits(&self) -> u32 {
        self.plan.flags
    }

    #[inline]
    fn advance(&self, step: usize, state: u64, score: i32, mut next: impl FnMut(u64, i32)) {
        let step = &self.plan.steps[step];
        let covers = self.plan.covers;
        step.choices(state, |state, placed| {
            let pieces = score.abs() + placed as i32;
            if covers && pieces as usize <= self.known {
                next(state, -pieces);
            } else if !covers && pieces as usize + step.room >= self.known {
                next(state, pieces);
            }
        });
    }

    #[inline]
    fn family(&self, step: usize, state: u64) -> u64 {
        let step = &self.plan.steps[step];
        state & !(step.sets | step.ends)
    }
}
