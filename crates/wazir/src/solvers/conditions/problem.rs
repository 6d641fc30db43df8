//! The conditions on the pieces.

use std::ops::RangeInclusive;

use crate::graph::{Partition, Ray, Relation};
use crate::solvers::clauses::Permutation;
use crate::sorting::StableSort;

/// Where pieces may stand on the vertices below `allowed.len()`.
///
/// The *kinds* of piece are the armies and then any blockers. In a solution, the choice `kind * len + vertex` says
/// that a piece of that kind stands on that vertex. Its *size* is the number of pieces in one army.
#[derive(Clone)]
pub(crate) struct Problem {
    /// Whether each vertex may hold anything.
    pub allowed: Vec<bool>,
    /// The vertices that hold a piece of some army.
    pub given: Vec<u32>,
    /// Groups of vertices that lie close together, such as the rows. They only shape the sum of the pieces.
    pub groups: Partition,
    pub attacks: Attacks,
    /// How many equal armies there are. Where there are several, no piece attacks one of another army.
    pub armies: usize,
    /// How many pieces each one attacks, if that matters.
    pub victims: Option<RangeInclusive<usize>>,
    /// How many further pieces there are, which attack nothing and may be attacked.
    pub blockers: usize,
    /// Some of them, if there are any, must be a partition of the vertices. So they fix the size.
    pub quotas: Vec<Quota>,
    /// If the pieces must cover the vertices, the best size is the smallest and not the largest.
    pub cover: Option<Cover>,
    /// Permutations of the vertices that keep all these conditions. With the identity they are a group.
    pub symmetries: Vec<Permutation>,
    /// A permutation of the vertices that must leave a solution as it is.
    pub kept: Option<Permutation>,
}

/// Which pieces attack each other.
#[derive(Clone)]
pub(crate) enum Attacks {
    /// The related pairs, whichever way they point and whatever stands between them. That is enough to say that
    /// there is no attack, within one army or between several.
    Pairs(Relation),
    Rays {
        /// The rays of a piece on each vertex.
        rays: Vec<Vec<Ray>>,
        /// Families of lines along which a piece attacks the next one either way. They only bound the size.
        lines: Vec<Partition>,
    },
}

impl Attacks {
    /// Whether `permutation`, which keeps who can attack whom, also keeps what an attack depends on.
    pub fn are_kept_by(&self, permutation: &Permutation) -> bool {
        let Self::Rays { rays, .. } = self else { return true };
        let has_images = |(own, &image): (&Vec<Ray>, &u32)| {
            let has_image = |ray: &Ray| rays[image as usize].contains(&ray.map(|to| Some(permutation[to as usize])));
            own.iter().all(has_image)
        };
        rays.iter().zip(permutation).all(has_images)
    }
}

/// Some vertices, of which exactly so many hold a piece.
#[derive(Clone)]
pub(crate) struct Quota {
    pub vertices: Vec<u32>,
    pub pieces: usize,
}

/// Which vertices must be attacked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cover {
    Empty,
    All,
}

impl Problem {
    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.allowed.len()
    }

    pub fn kinds(&self) -> usize {
        self.armies + usize::from(self.blockers > 0)
    }

    /// No solution is larger than this.
    pub fn size_bound(&self) -> usize {
        let room = self.allowed.iter().filter(|&&allowed| allowed).count().saturating_sub(self.blockers);
        let Some(victims) = &self.victims else { return (room / self.armies).min(self.army_bound()) };
        let (Attacks::Rays { lines, .. } | Attacks::Pairs(Relation { families: lines, .. })) = &self.attacks;
        let mut lines: Vec<&Partition> = lines.iter().collect();
        lines.stable_sort_by_key(|family| family.len());
        // The blockers cut the lines of a family into stretches. Each piece is the first of its stretch, or it and
        // the piece before it attack each other. So for F families with S stretches in all, N pieces make at least
        // 2 (F N - S) attacks, if no two pieces share two lines. They may make at most K N.
        let mut bound = room;
        let mut stretches = 0;
        let mut families: Vec<&Partition> = Vec::new();
        for family in lines {
            if families.iter().any(|other| other.meet(family).len() < self.len()) {
                continue;
            }
            families.push(family);
            stretches += family.len() + self.blockers;
            if 2 * families.len() > *victims.end() {
                bound = bound.min(2 * stretches / (2 * families.len() - victims.end()));
            }
        }
        bound
    }

    /// No army is larger than this, since it stands where its own rows cross its own columns. Of K armies on R rows
    /// and C columns, one has at most R C / K² crossings, by the inequality of Cauchy and Schwarz.
    fn army_bound(&self) -> usize {
        let Attacks::Pairs(Relation { families, .. }) = &self.attacks else { return usize::MAX };
        let mut bound = usize::MAX;
        for (index, rows) in families.iter().enumerate() {
            for columns in families[..index].iter().filter(|columns| columns.meet(rows).len() == self.len()) {
                bound = bound.min(rows.len() * columns.len() / self.armies.pow(2));
            }
        }
        bound
    }

    /// Whether `permutation`, which keeps who can attack whom, keeps all the conditions. It must take the last
    /// quota of each vertex, such as its region, onto itself.
    pub fn is_kept_by(&self, permutation: &Permutation) -> bool {
        // Whether each vertex is allowed and given, and its last quota.
        let mut roles: Vec<_> = self.allowed.iter().map(|&is_allowed| (is_allowed, false, None)).collect();
        for &vertex in &self.given {
            roles[vertex as usize].1 = true;
        }
        for (index, quota) in self.quotas.iter().enumerate() {
            for &vertex in &quota.vertices {
                roles[vertex as usize].2 = Some(index);
            }
        }
        let has_image = |quota: &Quota| {
            let is_image = |other: &Quota| {
                let is_inside = |&vertex: &u32| other.vertices.contains(&permutation[vertex as usize]);
                other.pieces == quota.pieces
                    && other.vertices.len() == quota.vertices.len()
                    && quota.vertices.iter().all(is_inside)
            };
            self.quotas.iter().any(is_image)
        };
        roles.iter().zip(permutation).all(|(role, &image)| *role == roles[image as usize])
            && self.quotas.iter().all(has_image)
            && self.attacks.are_kept_by(permutation)
    }

    /// The order of the group that the `symmetries` and the exchanges of armies make, or `usize::MAX`.
    pub fn group_order(&self) -> usize {
        (1..=self.armies).fold(self.symmetries.len() + 1, usize::saturating_mul)
    }

    /// The permutations of the choices that the `symmetries` and the exchanges of armies make, but for the identity.
    /// Those that only exchange armies come first.
    pub fn symmetries_of_choices(&self) -> Vec<Permutation> {
        let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
        for army in 0..self.armies {
            let inserted = |order: &[usize], at: usize| [&order[..at], &[army], &order[at..]].concat();
            orders = orders.iter().flat_map(|order| (0..=army).rev().map(|at| inserted(order, at))).collect();
        }
        let identity: Permutation = (0..self.len() as u32).collect();
        let mut permutations = Vec::new();
        for symmetry in [&identity].into_iter().chain(&self.symmetries) {
            for order in &orders {
                permutations.push(self.on_choices(symmetry, order));
            }
        }
        permutations.remove(0);
        permutations
    }

    /// What `symmetry` does to the choices, if army `i` becomes army `order[i]`. Kinds past `order` stay.
    pub fn on_choices(&self, symmetry: &Permutation, order: &[usize]) -> Permutation {
        let starts = (0..self.kinds()).map(|kind| (order.get(kind).unwrap_or(&kind) * self.len()) as u32);
        starts.flat_map(|start| symmetry.iter().map(move |image| start + image)).collect()
    }
}
