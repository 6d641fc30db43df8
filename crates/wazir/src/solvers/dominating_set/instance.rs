//! A covering problem, with a first answer and first bounds that cost little on any graph.

use crate::budget::Meter;
use crate::graph::bits::Bits;
use crate::graph::{Action, Graph, Isometry, Layout, Orbits, Partition, Relation, Subgroup};
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// The further conditions on a cover.
#[derive(Clone, Default)]
pub(crate) struct Variant {
    /// A piece does not cover its own vertex: total domination.
    pub total: bool,
    /// No piece attacks another: independent domination. Every allowed vertex must be open.
    pub peaceful: bool,
    /// The cover must be a union of these orbits. So are the sets of allowed and of open vertices.
    pub orbits: Orbits,
}

impl Variant {
    pub(super) fn is_plain(&self) -> bool {
        !self.total && !self.peaceful && self.orbits.is_trivial()
    }
}

/// Choose among the `allowed` vertices so that each `open` one is occupied or attacked. Each variant
/// only rules some of these covers out, so the bounds hold for all.
pub(crate) struct Instance {
    /// For each vertex, those that a piece on it attacks.
    pub(super) attacks: Relation,
    /// The reverse of `attacks`.
    pub(super) attackers: Relation,
    pub(super) layout: Layout,
    /// Whether each vertex may take a piece.
    pub(super) allowed: Vec<bool>,
    /// Whether each vertex must be covered.
    pub(super) open: Vec<bool>,
    pub(super) variant: Variant,
}

/// What an instance says of one vertex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Role {
    pub is_allowed: bool,
    pub is_open: bool,
}

/// An instance as adjacency lists without repeats. Its vertices are the orbits.
pub(super) struct Lists {
    /// For each piece, the open vertices that it covers.
    pub covers: Graph,
    /// The reverse of `covers`.
    pub coverers: Graph,
    /// For each piece, those that may not stand with it. `None` unless the cover must be peaceful.
    pub conflicts: Option<Graph>,
    /// The number of pieces that each orbit stands for.
    pub weights: Vec<usize>,
}

impl Lists {
    pub fn conflicts(&self, piece: u32) -> &[u32] {
        self.conflicts.as_ref().map_or(&[], |conflicts| conflicts.targets(piece))
    }
}

impl Instance {
    pub fn new(attacks: Relation, layout: Layout, allowed: Vec<bool>, open: Vec<bool>, variant: Variant) -> Self {
        Self { attackers: attacks.reversed(), attacks, layout, allowed, open, variant }
    }

    pub(super) fn len(&self) -> usize {
        self.attacks.len()
    }

    /// This instance, with only the covers that `isometry` maps to themselves. `None` if it is no symmetry of it.
    pub(super) fn symmetric(&self, isometry: Isometry, budget: &Budget) -> Result<Option<Self>> {
        let size = self.layout.size;
        if isometry.axes(size) != size {
            return Ok(None);
        }
        let subgroup = Subgroup::from_iter([isometry]);
        let _frame = budget.reserve(4 * self.layout.area() as u64)?;
        let permutation = |isometry: Isometry| self.layout.permutation(|point| Some(isometry.apply(point, size)));
        let action = Action::new(subgroup.members(), permutation, &self.attacks, budget)?;
        if action.group(|one, other| self.role(one) == self.role(other)) != subgroup {
            return Ok(None);
        }
        let variant = Variant { orbits: action.orbits(&subgroup), ..self.variant };
        let keeps_peace = |vertex| !variant.peaceful || variant.orbits.is_independent(&self.attacks, vertex);
        let allowed = (0..).zip(&self.allowed).map(|(vertex, &allowed)| allowed && keeps_peace(vertex)).collect();
        Ok(Some(Self::new(self.attacks.clone(), self.layout.clone(), allowed, self.open.clone(), variant)))
    }

    pub(super) fn role(&self, vertex: u32) -> Role {
        Role { is_allowed: self.allowed[vertex as usize], is_open: self.open[vertex as usize] }
    }

    /// An open vertex that no piece can cover. The caller must check that there is none before it solves the instance.
    pub fn out_of_reach(&self) -> Option<u32> {
        self.open_vertices().find(|&vertex| self.coverers(vertex).next().is_none())
    }

    pub(super) fn open_vertices(&self) -> impl Iterator<Item = u32> {
        (0..self.len() as u32).filter(|&vertex| self.open[vertex as usize])
    }

    /// The open vertices that a piece covers: none if it is not allowed. Some may come twice.
    pub(super) fn covered_by(&self, piece: u32) -> impl Iterator<Item = u32> {
        let all = (!self.variant.total).then_some(piece).into_iter().chain(self.attacks.of(piece));
        all.filter(move |&vertex| self.open[vertex as usize] && self.allowed[piece as usize])
    }

    /// The allowed pieces that cover a vertex. Some may come twice.
    pub(super) fn coverers(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let all = (!self.variant.total).then_some(vertex).into_iter().chain(self.attackers.of(vertex));
        all.filter(|&piece| self.allowed[piece as usize])
    }

    /// The vertices that may hold no piece beside `piece`. Some may come twice.
    fn conflicts(&self, piece: u32) -> impl Iterator<Item = u32> {
        let most = if self.variant.peaceful { usize::MAX } else { 0 };
        self.attacks.of(piece).chain(self.attackers.of(piece)).take(most)
    }

    /// An upper bound on the bytes of the [`lists`](Self::lists).
    pub(super) fn list_bytes(&self) -> u64 {
        (12 + 8 * u64::from(self.variant.peaceful)) * self.attacks.pairs() + 32 * self.len() as u64
    }

    pub(super) fn lists(&self, budget: &Budget) -> Result<Lists> {
        let Variant { peaceful, orbits, .. } = &self.variant;
        let covers = orbits.lists(self.len(), |piece| self.covered_by(piece), budget)?;
        Ok(Lists {
            conflicts: peaceful.then(|| orbits.lists(self.len(), |piece| self.conflicts(piece), budget)).transpose()?,
            weights: covers.vertices().map(|orbit| orbits.weight(orbit)).collect(),
            coverers: covers.reversed(),
            covers,
        })
    }

    pub(super) fn allowed_vertices(&self) -> impl Iterator<Item = u32> {
        (0..self.len() as u32).filter(|&vertex| self.allowed[vertex as usize])
    }

    /// The allowed orbits and the open ones.
    pub(super) fn sets<B: Bits>(&self) -> (B, B) {
        let orbits = &self.variant.orbits;
        let count = self.variant.orbits.count(self.len());
        (B::of(count, orbits.within(self.allowed_vertices())), B::of(count, orbits.within(self.open_vertices())))
    }

    /// The smallest of some greedy covers, or `None` if each runs into a vertex that no peaceful piece can cover.
    /// Riders often do best in the middle row or column, so those are tried too.
    pub(super) fn greedy_cover(&self, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let mut covers = vec![self.greedy(|_| true, budget)?];
        if !self.attacks.families.is_empty() {
            for axis in [0, 1] {
                let middle = (self.layout.size[axis] - 1) / 2;
                let is_middle = |piece: u32| self.layout.points[piece as usize][axis] == middle;
                covers.push(self.greedy(is_middle, budget)?);
            }
        }
        Ok(covers.into_iter().flatten().min_by_key(Vec::len))
    }

    /// Covers the first open vertex with the piece that covers most, a `favoured` one if it can, and so on.
    fn greedy(&self, favoured: impl Fn(u32) -> bool, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let mut uncovered = Uncovered::new(self);
        let mut barred = vec![false; self.len()];
        let orbits = &self.variant.orbits;
        let mut cover = Vec::new();
        let mut meter = Meter::new(budget)?;
        for vertex in self.open_vertices() {
            if !uncovered.open[vertex as usize] {
                continue;
            }
            meter.step(self.coverers(vertex).count() as u64, 0, budget)?;
            let pieces = self.coverers(vertex).filter(|&piece| !barred[piece as usize]);
            let Some(best) = pieces.max_by_key(|&piece| (favoured(piece), uncovered.gain(piece))) else {
                return Ok(None);
            };
            for piece in orbits.members(orbits.of(best)) {
                self.covered_by(piece).for_each(|vertex| uncovered.close(vertex));
                self.conflicts(piece).for_each(|rival| barred[rival as usize] = true);
                cover.push(piece);
            }
        }
        Ok(Some(cover))
    }

    /// A lower bound on the pieces of a cover. It stops improving the bound once that has reached `goal`.
    pub(super) fn bound(&self, goal: usize, budget: &Budget) -> Result<usize> {
        let uncovered = Uncovered::new(self);
        let own = |piece: u32| usize::from(self.variant.total && self.open[piece as usize]);
        let most = (0..self.len() as u32).map(|piece| uncovered.gain(piece) - own(piece)).max().unwrap_or(0);
        let by_area = self.open_vertices().count().div_ceil(most.max(1));
        let bound = by_area.max(self.crossing_bound(budget)?);
        Ok(if bound >= goal { bound } else { bound.max(self.packing_bound(budget)?) })
    }

    /// The size of a set of open vertices of which no piece covers two.
    fn packing_bound(&self, budget: &Budget) -> Result<usize> {
        let mut used = vec![false; self.len()];
        let mut packed = 0;
        let mut meter = Meter::new(budget)?;
        for vertex in self.open_vertices() {
            let mut work = 0;
            let shares_coverer = self.coverers(vertex).inspect(|_| work += 1).any(|piece| used[piece as usize]);
            if !shares_coverer {
                self.coverers(vertex).for_each(|piece| used[piece as usize] = true);
                packed += 1;
            }
            meter.step(work, 0, budget)?;
        }
        Ok(packed)
    }

    /// A lower bound for a piece that has two families of lines and nothing else, such as the rook or the bishop:
    /// if `k` rows and `k` columns all cross on open vertices, then fewer than `k` pieces miss one of each.
    fn crossing_bound(&self, budget: &Budget) -> Result<usize> {
        let Some((rows, columns)) = self.attacks.as_grid() else {
            return Ok(0);
        };
        let mut longest: Vec<&[u32]> = rows.classes.lists().collect();
        longest.stable_sort_by_key(|line| {
            std::cmp::Reverse(line.iter().filter(|&&vertex| self.open[vertex as usize]).count())
        });
        // For each column, how many of the rows so far cross it on an open vertex, up to the first that does not.
        let mut crossed = vec![0; columns.len()];
        for (taken, row) in longest.iter().enumerate() {
            budget.check()?;
            let mut common = 0;
            for &vertex in row.iter().filter(|&&vertex| self.open[vertex as usize]) {
                let crossed = &mut crossed[columns.class_of[vertex as usize] as usize];
                if *crossed == taken {
                    *crossed += 1;
                    common += 1;
                }
            }
            if common <= taken {
                return Ok(taken);
            }
        }
        Ok(longest.len())
    }
}

/// The vertices that are still open, with a tally for each line, so that a gain is known without walking the line.
struct Uncovered<'a> {
    attacks: &'a Relation,
    open: Vec<bool>,
    /// For each family and each of its lines, the number of open vertices.
    in_line: Vec<Vec<usize>>,
}

impl<'a> Uncovered<'a> {
    fn new(instance: &'a Instance) -> Self {
        let open = |line: &[u32]| line.iter().filter(|&&vertex| instance.open[vertex as usize]).count();
        let tally = |family: &Partition| family.classes.lists().map(open).collect();
        let in_line = instance.attacks.families.iter().map(tally).collect();
        Self { attacks: &instance.attacks, open: instance.open.clone(), in_line }
    }

    /// An upper bound on the open vertices that `piece` covers: one that it attacks in two ways counts twice.
    fn gain(&self, piece: u32) -> usize {
        let own = usize::from(self.open[piece as usize]);
        let lines = self.attacks.families.iter().zip(&self.in_line);
        let along = lines.map(|(family, open)| open[family.class_of[piece as usize] as usize] - own);
        let others = self.attacks.others.targets(piece).iter().filter(|&&vertex| self.open[vertex as usize]);
        own + along.sum::<usize>() + others.count()
    }

    /// Marks `vertex` as covered.
    fn close(&mut self, vertex: u32) {
        if std::mem::take(&mut self.open[vertex as usize]) {
            for (family, open) in self.attacks.families.iter().zip(&mut self.in_line) {
                open[family.class_of[vertex as usize] as usize] -= 1;
            }
        }
    }
}
