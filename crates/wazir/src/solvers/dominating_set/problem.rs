//! The methods for a dominating set.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::branch_and_bound::BranchAndBound;
use super::instance::{Instance, Variant};
use super::lines::{self, Twins};
use super::relaxation::{self, Relaxation};
use super::tree::CoverTree;
use super::{bounds, local_search};
use crate::engine::backtrack::Search;
use crate::engine::choice::{Method, Searches};
use crate::graph::bits::{NARROW, Narrow, Wide};
use crate::graph::{Graph, Isometry, Layout, Orbits, Symmetries, congruence};
use crate::solvers::vertex_set::{
    self, ConstraintMatrix, FerrersBoard, Lagrangian, Orders, Parts, Problem, Program, Size, Status, SweepPlan,
};
use crate::{Budget, Result};

/// The most vertices for which a search keeps two bits for every pair.
const MOST_VERTICES: usize = 1 << 13;
/// Up to this many vertices, the simplex method solves the relaxation sooner than the gradient method does.
const MOST_FOR_SIMPLEX: usize = 256;
/// Local search lists every attack, and gains little where they are more than this.
const MOST_PAIRS: u64 = 50_000_000;
/// A best cover is often symmetric, and then far easier to find. From this effort on, local search looks for one.
const SYMMETRIC_EFFORT: f64 = 1e7;

/// If local search among symmetric covers ends within this many pieces of the best cover, a complete search
/// among them follows, provided that it is quick.
const NEAR: usize = 4;

/// An [`Instance`], with the work that its methods keep between rounds.
pub(crate) struct DominatingSet {
    instance: Instance,
    /// The linear relaxation by the simplex method, once it has been needed.
    relaxation: OnceCell<Arc<Relaxation>>,
    /// The linear relaxation by the gradient method, as far as it has come.
    lagrangian: RefCell<Lagrangian>,
}

impl DominatingSet {
    pub fn new(instance: Instance) -> Self {
        Self { instance, relaxation: OnceCell::new(), lagrangian: RefCell::default() }
    }

    /// The parts that can be solved apart, unless there is no cover.
    pub fn split(&self, budget: &Budget) -> Result<Option<Parts<Self>>> {
        let Instance { attacks, layout, allowed, open, variant, .. } = &self.instance;
        let colours = self.colours_of_total_cover();
        let components = variant.orbits.components(attacks).classes;
        // With colours, each component makes two parts in a row: one for the pieces on each colour.
        let copies = if colours.is_some() { 2 } else { 1 };
        let members = components.lists().flat_map(|component| std::iter::repeat_n(component, copies));
        let members: Graph = members.map(|component| component.iter().copied()).collect();
        Parts::new(attacks, layout, &members, budget, |attacks, layout, part| {
            let own = members.targets(part);
            let on_colour = |flags: &[bool], colour: bool| {
                let has_colour = |vertex: usize| colours.as_ref().is_none_or(|colours| colours[vertex] == colour);
                own.iter().map(|&vertex| flags[vertex as usize] && has_colour(vertex as usize)).collect()
            };
            let colour = part.is_multiple_of(2);
            let allowed = on_colour(allowed, colour);
            let open = on_colour(open, !colour);
            let variant = Variant { orbits: variant.orbits.among(own), ..*variant };
            Ok(Self::new(Instance::new(attacks, layout, allowed, open, variant)))
        })
    }

    /// A two-colouring, if this is a total cover of a bipartite graph. Each colour then covers the other by itself.
    fn colours_of_total_cover(&self) -> Option<Vec<bool>> {
        let Instance { attacks, attackers, variant, .. } = &self.instance;
        if !variant.total || !variant.orbits.is_trivial() || !attacks.families.is_empty() {
            return None;
        }
        let graph = attacks.others.union(&attackers.others);
        graph.two_colouring(&graph.forest(&[]).1)
    }

    /// The `cover` with more pieces, so that it has `pieces`, if that takes no search.
    pub fn padded(&self, cover: Vec<u32>, pieces: usize) -> Option<Vec<u32>> {
        // No piece can join a peaceful cover.
        let mut is_spare =
            if self.instance.variant.peaceful { vec![false; self.len()] } else { self.instance.allowed.clone() };
        for &piece in &cover {
            is_spare[piece as usize] = false;
        }
        let spare = (0..self.len() as u32).filter(|&vertex| is_spare[vertex as usize]);
        let more = self.orbits().fit(spare, pieces.checked_sub(cover.len())?)?;
        Some([cover, more].concat())
    }

    /// Replaces `best` with a smaller cover of this problem, if it finds one. `best` may be a cover of a problem
    /// with less symmetry.
    fn try_to_beat(&self, best: &mut Vec<u32>, goal: usize, effort: f64, budget: &Budget) -> Result<()> {
        let Some(mut cover) = self.instance.greedy_cover(budget)? else { return Ok(()) };
        local_search::improve(&self.instance, &mut cover, goal, effort, budget)?;
        let is_near = cover.len() <= best.len() + NEAR && self.orbits().count(self.len()) <= NARROW;
        if cover.len() < best.len() {
            *best = cover;
        }
        if !is_near {
            return Ok(());
        }
        let work_limit = 16.0 * effort;
        for pieces in (goal..best.len()).rev().filter(|&pieces| self.adds_up(pieces)) {
            let search =
                CoverTree::<Narrow>::new(&self.instance, Size::Exactly(pieces), Symmetries::default(), budget)?;
            if search.estimate(work_limit, budget)? > work_limit {
                break;
            }
            let Some(cover) = search.first(budget)? else { break };
            *best = self.orbits().expand(cover);
        }
        Ok(())
    }

    /// The fractional cover rounded up, or 0 if the graph is too large for the simplex method.
    pub fn simplex_bound(&self, budget: &Budget) -> Result<usize> {
        Ok(self.relaxation(budget)?.map_or(0, |relaxation| relaxation.bound()))
    }

    /// The fractional cover, solved on first use.
    fn relaxation(&self, budget: &Budget) -> Result<Option<&Arc<Relaxation>>> {
        if self.relaxation.get().is_none() && self.orbits().count(self.len()) <= relaxation::MOST_VERTICES {
            let relaxation = Arc::new(Relaxation::new(&self.instance, budget)?);
            return Ok(Some(self.relaxation.get_or_init(|| relaxation)));
        }
        Ok(self.relaxation.get())
    }
}

impl Problem for DominatingSet {
    const MAXIMISES: bool = false;

    fn len(&self) -> usize {
        self.instance.len()
    }

    fn layout(&self) -> &Layout {
        &self.instance.layout
    }

    fn orbits(&self) -> &Orbits {
        &self.instance.variant.orbits
    }

    fn adds_up(&self, pieces: usize) -> bool {
        self.orbits().fit(self.instance.allowed_vertices(), pieces).is_some()
    }

    fn start(&self, budget: &Budget) -> Result<Option<Status>> {
        let mut first = self.instance.greedy_cover(budget)?;
        if first.is_none() {
            first = vertex_set::find(self, Size::ANY, budget)?;
        }
        let Some(first) = first else { return Ok(None) };
        let bound = self.instance.bound(first.len(), budget)?;
        Ok(Some(Status::new(first, bound.max(bounds::by_theorems(&self.instance)))))
    }

    fn congruence(&self, other: &Self) -> Option<Vec<u32>> {
        if !self.orbits().is_trivial() || !other.orbits().is_trivial() {
            return None;
        }
        let own = (&self.instance.layout, &self.instance.attacks);
        let theirs = (&other.instance.layout, &other.instance.attacks);
        congruence(own, theirs, |a, b| self.instance.role(a) == other.instance.role(b))
    }

    fn tighten(&self, bound: &mut usize, effort: f64, budget: &Budget) -> Result<()> {
        if let Some(twins) = Twins::new(&self.instance).filter(|twins| twins.work() <= 16.0 * effort) {
            *bound = twins.fewest(*bound, budget)?;
            return Ok(());
        }
        if self.orbits().count(self.len()) <= MOST_FOR_SIMPLEX {
            *bound = self.simplex_bound(budget)?.max(*bound);
            return Ok(());
        }
        let Instance { attacks, attackers, allowed, open, .. } = &self.instance;
        // Sets the values to 0 that are not `kept`.
        let only = |kept: &[bool], mut values: Vec<f64>| {
            for (value, &kept) in values.iter_mut().zip(kept) {
                *value *= f64::from(u8::from(kept));
            }
            values
        };
        let matrix = ConstraintMatrix {
            by_rows: &|fractions| only(open, attackers.sums(&only(allowed, fractions.to_vec()))),
            by_columns: &|prices| only(allowed, attacks.sums(&only(open, prices.to_vec()))),
            columns: self.len(),
            work: (2 * attacks.others.edge_count() + (12 + 6 * attacks.families.len()) * self.len()) as f64,
        };
        self.lagrangian.borrow_mut().tighten(&matrix, Program::Covering, bound, effort, budget)
    }

    fn formula<'a>(&'a self, size: Size, budget: &'a Budget) -> Option<Method<'a>> {
        let Instance { attacks, allowed, open, variant, .. } = &self.instance;
        if !variant.is_plain() {
            return None;
        }
        let is_unconstrained = !allowed.contains(&false) && !open.contains(&false);
        if is_unconstrained
            && let Some(boards) = FerrersBoard::parts(attacks)
            && size.pieces() == Some(boards.iter().map(lines::durfee).sum())
        {
            let count = move || boards.iter().map(|board| lines::count_smallest_covers(board, budget)).product();
            return Some(Method::new(0.0, count));
        }
        let twins = Twins::new(&self.instance)?;
        Some(Method::new(twins.work(), move || twins.count(size, budget)))
    }

    fn improve(&self, best: &mut Vec<u32>, goal: usize, effort: f64, budget: &Budget) -> Result<()> {
        if self.instance.attacks.pairs() > MOST_PAIRS {
            return Ok(());
        }
        local_search::improve(&self.instance, best, goal, effort, budget)?;
        if effort < SYMMETRIC_EFFORT || !self.orbits().is_trivial() {
            return Ok(());
        }
        for isometry in [Isometry::HALF_TURN, Isometry::QUARTER_TURN, Isometry::DIAGONAL, Isometry::MIRROR] {
            if best.len() > goal
                && let Some(instance) = self.instance.symmetric(isometry, budget)?
            {
                Self::new(instance).try_to_beat(best, goal, effort / 8.0, budget)?;
            }
        }
        Ok(())
    }

    fn symmetries(&self) -> Symmetries {
        let alike = |one, other| self.orbits().is_trivial() && self.instance.role(one) == self.instance.role(other);
        Symmetries::affordable(&self.instance.layout, &self.instance.attacks, alike)
    }

    fn searches(&self, size: Size, symmetries: &Symmetries, budget: &Budget) -> Result<Searches> {
        let mut searches: Searches = match self.orbits().count(self.len()) {
            ..=NARROW => vec![Box::new(CoverTree::<Narrow>::new(&self.instance, size, symmetries.clone(), budget)?)],
            vertices if vertices > MOST_VERTICES => return Ok(Vec::new()),
            _ => vec![Box::new(CoverTree::<Wide>::new(&self.instance, size, symmetries.clone(), budget)?)],
        };
        if let Size::Best(pieces) = size
            && let Some(relaxation) = self.relaxation(budget)?.cloned()
        {
            searches.push(Box::new(BranchAndBound::new(relaxation, &self.instance.layout, symmetries, pieces)));
        }
        Ok(searches)
    }

    fn sweep_plan_in(&self, orders: Orders, budget: &Budget) -> Result<Option<SweepPlan>> {
        let Instance { attacks, allowed, .. } = &self.instance;
        let orbits = self.orbits();
        if !SweepPlan::suits(attacks) {
            return Ok(None);
        }
        let _memory = budget.reserve(self.instance.list_bytes())?;
        let lists = self.instance.lists(budget)?;
        let allowed = |orbit| allowed[orbits.leader(orbit) as usize];
        SweepPlan::of_covers(attacks, orders, orbits, &lists.covers, lists.conflicts.as_ref(), allowed, budget)
    }
}
