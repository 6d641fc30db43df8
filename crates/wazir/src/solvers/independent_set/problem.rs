//! The methods for an independent set.

use std::cell::RefCell;

use super::rows::RowTree;
use super::tree::PlacementTree;
use super::{bounds, local_search, matching, rook_polynomial, series};
use crate::budget::Meter;
use crate::engine::backtrack::Search;
use crate::engine::choice::{Method, Searches};
use crate::graph::bits::{NARROW, Narrow, Wide};
use crate::graph::{Graph, Layout, NONE, Orbits, Partition, Relation, Symmetries, congruence};
use crate::solvers::vertex_set::{
    ConstraintMatrix, FerrersBoard, Lagrangian, Orders, Problem, Program, Size, Status, SweepPlan,
};
use crate::{Budget, Result};

/// The most vertices for which a search keeps a bit for every pair.
const MOST_VERTICES: usize = 1 << 15;

/// Up to this many vertices, the theorems on toroidal queens are not used: the search proves the same in a moment.
const SEARCHED_QUEENS: usize = 144;

/// Choose vertices of which no two conflict.
pub(crate) struct IndependentSet {
    conflicts: Relation,
    layout: Layout,
    /// A partition into cliques. Each holds one piece at most.
    cliques: Partition,
    /// A placement to start from, found by matching or greedily.
    first: Vec<u32>,
    /// The relaxation in which each line holds one piece at most.
    relaxation: RefCell<Lagrangian>,
    orbits: Orbits,
    /// The same problem with a vertex for each orbit, all of weight 1. `None` if the orbits are single vertices.
    quotient: Option<Box<Self>>,
}

impl IndependentSet {
    /// No orbit may hold a conflict.
    pub fn new(conflicts: Relation, layout: Layout, orbits: Orbits, budget: &Budget) -> Result<Self> {
        let proof = match conflicts.as_grid() {
            Some((rows, columns)) => Some(matching::of_lines(rows, columns, budget)?),
            None => matching::of_colours(&conflicts, budget)?,
        };
        let (first, cliques) = match proof {
            Some(matching::Proof { placement, cliques }) => (placement, Partition::new(cliques)),
            None => (greedy_placement(&conflicts, &layout), fewest_cliques(&conflicts, budget)?),
        };
        let quotient = if orbits.is_trivial() {
            None
        } else {
            drop(budget.reserve(4 * conflicts.pairs())?);
            let layout = layout.among(&orbits.leaders(conflicts.len()));
            let conflicts = orbits.quotient(&conflicts, budget)?;
            Some(Box::new(Self::new(conflicts, layout, Orbits::default(), budget)?))
        };
        let first = quotient.as_ref().map_or(first, |quotient| orbits.expand(quotient.first.clone()));
        Ok(Self { conflicts, layout, cliques, first, relaxation: RefCell::default(), orbits, quotient })
    }

    /// The problem whose vertices are the orbits.
    fn on_orbits(&self) -> &Self {
        self.quotient.as_deref().unwrap_or(self)
    }

    /// The search for placements of a `size`, if each has a piece in every clique and these are few.
    pub fn rows(&self, size: Size, budget: &Budget) -> Result<Option<RowTree>> {
        if self.quotient.is_some() || size.pieces() != Some(self.cliques.len()) {
            return Ok(None);
        }
        RowTree::new(&self.conflicts, &self.layout, &self.cliques, budget)
    }

    /// No placement has more pieces.
    fn bound(&self) -> usize {
        let mut bound = self.cliques.len();
        if self.first.len() == bound {
            return bound;
        }
        if self.len() > SEARCHED_QUEENS
            && let Some(queens) = bounds::toroidal_queens(&self.conflicts, &self.layout)
        {
            bound = bound.min(queens);
        }
        if let Some(by_cycles) = bounds::odd_cycles(&self.conflicts, &self.layout) {
            bound = bound.min(by_cycles);
        }
        if let Some(quotient) = &self.quotient {
            let heaviest = |clique: &[u32]| clique.iter().map(|&orbit| self.orbits.weight(orbit)).max();
            let by_cliques: usize = quotient.cliques.classes.lists().filter_map(heaviest).sum();
            bound = bound.min(by_cliques).min(quotient.bound() * self.orbits.heaviest());
        }
        bound
    }
}

impl Problem for IndependentSet {
    const MAXIMISES: bool = true;

    fn len(&self) -> usize {
        self.conflicts.len()
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn orbits(&self) -> &Orbits {
        &self.orbits
    }

    fn adds_up(&self, pieces: usize) -> bool {
        self.orbits.is_trivial() || self.orbits.fit(self.conflicts.others.vertices(), pieces).is_some()
    }

    fn start(&self, _budget: &Budget) -> Result<Option<Status>> {
        let bound = (0..=self.bound()).rev().find(|&pieces| self.adds_up(pieces)).unwrap_or(0);
        Ok(Some(Status::new(self.first.clone(), bound)))
    }

    fn congruence(&self, other: &Self) -> Option<Vec<u32>> {
        if self.quotient.is_some() || other.quotient.is_some() {
            return None;
        }
        congruence((&self.layout, &self.conflicts), (&other.layout, &other.conflicts), |_, _| true)
    }

    fn tighten(&self, bound: &mut usize, effort: f64, budget: &Budget) -> Result<()> {
        let families = &self.conflicts.families;
        if families.len() < 2 {
            return Ok(());
        }
        let _memory = budget.reserve((8 + 8 * families.len() as u64) * self.len() as u64)?;
        let lines: Graph =
            families.iter().flat_map(|family| family.classes.lists()).map(|line| line.iter().copied()).collect();
        let through = Graph::from_edges(self.len(), lines.edges().map(|(line, vertex)| (vertex, line)));
        let matrix = ConstraintMatrix {
            by_rows: &|fractions| lines.sums(fractions),
            by_columns: &|prices| through.sums(prices),
            columns: self.len(),
            work: 1e4 + 4.0 * lines.edge_count() as f64,
        };
        self.relaxation.borrow_mut().tighten(&matrix, Program::Packing, bound, effort, budget)
    }

    /// Once the linear relaxation has left some vertices out, half of the effort goes to a search among the others.
    fn improve(&self, best: &mut Vec<u32>, goal: usize, mut effort: f64, budget: &Budget) -> Result<()> {
        if let Some(quotient) = &self.quotient {
            let mut orbits = self.orbits.within(best.iter().copied());
            let goal = orbits.len() + (goal - best.len()).div_ceil(self.orbits.heaviest());
            let outcome = quotient.improve(&mut orbits, goal, effort, budget);
            let found = self.orbits.expand(orbits);
            if found.len() > best.len() {
                *best = found;
            }
            return outcome;
        }
        let unused: Vec<bool> = self.relaxation.borrow().fractions.iter().map(|&fraction| fraction < 1e-3).collect();
        if unused.contains(&true) {
            effort /= 2.0;
            let mut among_used = Vec::new();
            let outcome =
                local_search::improve(&self.conflicts, &self.cliques, &unused, &mut among_used, goal, effort, budget);
            if among_used.len() > best.len() {
                *best = among_used;
            }
            outcome?;
        }
        local_search::improve(&self.conflicts, &self.cliques, &[], best, goal, effort, budget)
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::affordable(&self.layout, &self.conflicts, |_, _| self.orbits.is_trivial())
    }

    fn searches(&self, size: Size, symmetries: &Symmetries, budget: &Budget) -> Result<Searches> {
        let Self { conflicts, cliques, .. } = self.on_orbits();
        let cliques = &cliques.classes;
        let orbits = &self.orbits;
        let search: Box<dyn Search> = match conflicts.len() {
            ..=NARROW => Box::new(PlacementTree::<Narrow>::new(conflicts, cliques, orbits, size, symmetries, budget)?),
            vertices if vertices > MOST_VERTICES => return Ok(Vec::new()),
            _ => Box::new(PlacementTree::<Wide>::new(conflicts, cliques, orbits, size, symmetries, budget)?),
        };
        Ok(vec![search])
    }

    fn counter(&self, size: Size, budget: &Budget) -> Result<Option<Box<dyn Search>>> {
        Ok(self.rows(size, budget)?.map(|rows| Box::new(rows) as _))
    }

    fn formula<'a>(&'a self, size: Size, budget: &'a Budget) -> Option<Method<'a>> {
        let most = self.cliques.len();
        let known = |count: usize| Some(Method::new(0.0, move || Ok(count.into())));
        match size.pieces() {
            Some(pieces) if pieces > most => known(0),
            Some(0) => known(1),
            _ if self.quotient.is_some() => None,
            Some(1) => known(self.len()),
            pieces => match FerrersBoard::parts(&self.conflicts) {
                Some(parts) => Some(Method::new(0.0, move || {
                    let _memory = budget.reserve(size.shift(most + 1) as u64 / 2)?;
                    Ok(size.pack(rook_polynomial::counts(&parts, pieces.unwrap_or(most), budget)?))
                })),
                None => series::method(&self.conflicts, pieces?, budget),
            },
        }
    }

    fn sweep_plan_in(&self, orders: Orders, budget: &Budget) -> Result<Option<SweepPlan>> {
        SweepPlan::of_placements(&self.conflicts, orders, &self.orbits, &self.on_orbits().cliques, budget)
    }
}

/// The better of two greedy placements: row by row, and starting from a staircase with steps of
/// three columns, which suits queens on a torus whose side has no factor 2 or 3.
fn greedy_placement(conflicts: &Relation, layout: &Layout) -> Vec<u32> {
    let all = conflicts.others.vertices();
    let on_stairs = |&vertex: &u32| {
        let [x, y] = layout.points[vertex as usize].map(i64::from);
        (x - 3 * y - 2) % i64::from(layout.size[0]) == 0
    };
    let from_stairs = local_search::greedy(conflicts, all.clone().filter(on_stairs).chain(all.clone()));
    let by_rows = local_search::greedy(conflicts, all);
    if from_stairs.len() > by_rows.len() { from_stairs } else { by_rows }
}

/// A partition into few cliques: a family of lines, or cliques that are grown greedily from the other conflicts.
fn fewest_cliques(conflicts: &Relation, budget: &Budget) -> Result<Partition> {
    let mut labels = vec![NONE; conflicts.len()];
    let mut clique = Vec::new();
    let mut meter = Meter::new(budget)?;
    for vertex in 0..conflicts.len() as u32 {
        meter.step(1 + conflicts.others.targets(vertex).len() as u64, 0, budget)?;
        if labels[vertex as usize] != NONE {
            continue;
        }
        labels[vertex as usize] = vertex;
        for &other in conflicts.others.targets(vertex) {
            if labels[other as usize] == NONE && clique.iter().all(|&member| conflicts.holds(member, other)) {
                labels[other as usize] = vertex;
                clique.push(other);
            }
        }
        clique.clear();
    }
    let grown = Partition::new(labels);
    let lines = conflicts.families.iter().min_by_key(|family| family.len());
    Ok(lines.filter(|lines| lines.len() <= grown.len()).cloned().unwrap_or(grown))
}
