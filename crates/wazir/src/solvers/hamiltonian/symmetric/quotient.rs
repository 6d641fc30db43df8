//! The Hamiltonian problem on the orbits, whose tours lift to the symmetric ones.

use rustc_hash::FxHashMap;

use super::group::{Labels, PermutationGroup};
use super::problem::Symmetric;
use crate::budget::Reservation;
use crate::graph::{Graph, Layout, Partition, UnionFind};
use crate::solvers::hamiltonian::cycle::Pair;
use crate::solvers::hamiltonian::problem::Hamiltonian;
use crate::{Budget, Result};

/// Which vertex stands for each orbit, as its *leader*. The leaders are a fundamental domain, whose shape
/// decides how narrow the quotient's frontier is.
#[derive(Clone, Copy)]
pub(super) enum Domain {
    Lowest,
    Leftmost,
    NearestToCorner,
}

impl Domain {
    pub const ALL: [Self; 3] = [Self::Lowest, Self::Leftmost, Self::NearestToCorner];

    /// The leader of an orbit is its vertex whose point has the least key.
    fn key(self, [x, y]: [u32; 2]) -> u32 {
        match self {
            Self::Lowest => y,
            Self::Leftmost => x,
            Self::NearestToCorner => x + y,
        }
    }
}

/// What the group does to a tour, seen as a polygon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// Every isometry keeps the tour's direction.
    Turns,
    /// Some isometry reverses the tour's direction.
    Reverses,
}

impl Effect {
    pub const BOTH: [Self; 2] = [Self::Turns, Self::Reverses];
}

/// An orbit of moves.
#[derive(Clone, Copy)]
pub(super) struct Lift {
    /// One move of the orbit.
    pub step: Pair,
    /// As much of its voltage as decides whether a lift is a single tour.
    pub label: u8,
}

/// For each move of a quotient, the orbits of moves over it. Unless the quotient's moves are one-way, a
/// key has the lower vertex first.
type Lifts = FxHashMap<Pair, Vec<Lift>>;

/// A Hamiltonian problem on the orbits, and what it takes to lift its tours.
pub(super) struct Quotient {
    /// Its vertices are the orbits, and perhaps a last one that stands for the middles of moves.
    pub problem: Hamiltonian,
    pub layout: Layout,
    lifts: Lifts,
    pub labels: Labels,
    /// The image of each vertex under each isometry.
    pub images: Vec<Vec<u32>>,
    /// The start and the end of the lifted tours, where they are given.
    pub ends: [Option<u32>; 2],
    /// Whether the lifted tours are closed.
    pub closed: bool,
    /// Whether a lifted tour counts again in reverse.
    pub doubled: bool,
    _memory: Reservation,
}

impl Quotient {
    /// The quotient for the tours on which the group has this `effect`, unless there are plainly none.
    pub fn new(whole: &Symmetric, effect: Effect, domain: Domain, budget: &Budget) -> Result<Option<Self>> {
        let Symmetric { problem, layout, group, .. } = whole;
        let order = group.order();
        let turns = effect == Effect::Turns;
        // The turns of a polygon are a cyclic group, and an open tour has one symmetry at most.
        let is_possible = match effect {
            Effect::Turns => group.is_cyclic() && problem.closed,
            Effect::Reverses => order == 2 || (group.is_dihedral() && problem.closed),
        };
        if !is_possible {
            return Ok(None);
        }
        let memory = budget.reserve(64 * problem.len() as u64 + 128 * (problem.moves.edge_count() / order) as u64)?;
        let covering = Covering::new(whole, turns, domain);

        // A vertex that some isometry leaves in place must be on an axis of the tour, which has two at most.
        let axes: Vec<u32> = (0..covering.middle()).filter(|&orbit| !covering.is_free(orbit)).collect();
        let Some(splits) = covering.label_of_axes(&axes) else { return Ok(None) };
        let Some([from, to]) = covering.ends(&axes) else { return Ok(None) };
        let has_middle = !turns && axes.len() < 1 + usize::from(problem.closed);

        let lifts = covering.lifts(has_middle, budget)?;
        let len = covering.leaders.len() + usize::from(has_middle);
        if turns && order.is_multiple_of(2) && is_never_odd(&lifts, len) {
            return Ok(None);
        }
        // Turning the lists round sorts them, so the order of the hash table leaves no trace.
        let forward = Graph::from_edges(len, lifts.keys().map(|&[from, to]| (to, from))).reversed();
        let backward = forward.reversed();
        let free = if covering.is_directed() {
            Hamiltonian { reversed: Some(backward), ..Hamiltonian::symmetric(forward) }
        } else {
            Hamiltonian::symmetric(forward.union(&backward))
        };

        // The middle is drawn just beyond the far corner.
        let mut points: Vec<[u32; 2]> = covering.leaders.iter().map(|&leader| layout.points[leader as usize]).collect();
        if has_middle {
            points.push(layout.size);
        }
        let size = layout.size.map(|side| side + 1);
        let period = if layout.is_plane() { size } else { Layout::NO_PERIOD };
        let doubled =
            if problem.closed { !turns && problem.reversed.is_some() } else { problem.fixed_ends().next().is_none() };
        let labels = match effect {
            Effect::Turns => group.turning_labels(problem.reversed.is_some()),
            Effect::Reverses if order > 2 => Labels::exclusive_or_other_than(splits),
            Effect::Reverses => Labels::IGNORED,
        };
        Ok(Some(Self {
            problem: Hamiltonian { from, to, closed: from.is_none(), ..free },
            layout: Layout { size, period, points },
            lifts,
            labels,
            images: covering.images.iter().map(|images| images.to_vec()).collect(),
            ends: [problem.from, problem.to],
            closed: problem.closed,
            doubled,
            _memory: memory,
        }))
    }

    /// The orbits of moves that lie over a move of the quotient.
    pub fn lifts(&self, [from, to]: Pair) -> &[Lift] {
        let pair = if self.problem.reversed.is_some() { [from, to] } else { [from.min(to), from.max(to)] };
        self.lifts.get(&pair).map_or(&[], Vec::as_slice)
    }
}

/// How the whole graph lies over its quotient. An isometry is known by its index in the group.
struct Covering<'a> {
    problem: &'a Hamiltonian,
    group: &'a PermutationGroup,
    /// Whether the effect is [`Effect::Turns`].
    turns: bool,
    /// The image of each vertex under each isometry.
    images: Vec<&'a [u32]>,
    orbits: Partition,
    /// The vertex that stands for each orbit.
    leaders: Vec<u32>,
}

impl<'a> Covering<'a> {
    fn new(whole: &'a Symmetric, turns: bool, domain: Domain) -> Self {
        let Symmetric { problem, layout, group, .. } = whole;
        let images = whole.permutations();
        let key = |&vertex: &u32| (domain.key(layout.points[vertex as usize]), vertex);
        let leader = |vertex: u32| images.iter().map(|image| image[vertex as usize]).min_by_key(key).unwrap_or(vertex);
        let orbits = Partition::new(problem.moves.vertices().map(leader).collect());
        let leaders = orbits.classes.lists().map(|members| leader(members[0])).collect();
        Self { problem, group, turns, images, orbits, leaders }
    }

    /// The quotient's vertex after the orbits, which stands for the middles of the moves that cross an axis.
    fn middle(&self) -> u32 {
        self.leaders.len() as u32
    }

    /// Whether the quotient's moves are one-way. A tour that an isometry reverses can retrace each of its moves.
    /// Unless the group's order is a power of two, a move and its reverse have different labels.
    fn is_directed(&self) -> bool {
        self.turns && (self.problem.reversed.is_some() || !self.group.order().is_power_of_two())
    }

    /// Whether only the identity leaves a vertex of `orbit` in place.
    fn is_free(&self, orbit: u32) -> bool {
        self.orbits.classes.targets(orbit).len() == self.group.order()
    }

    /// The isometries other than the identity that take `from` to `to`.
    fn isometries_between(&self, from: u32, to: u32) -> impl Iterator<Item = usize> {
        (1..self.group.order()).filter(move |&index| self.images[index][from as usize] == to)
    }

    /// The label of the isometry with this `index`, unless it can play no part in a tour.
    fn label(&self, index: usize) -> Option<u8> {
        if self.turns { self.group.turning_label(index) } else { self.group.reversing_label(index) }
    }

    /// The exclusive or of the labels of the isometries that fix the orbits `axes`. `None` unless each is
    /// fixed by just one isometry, which can reverse a tour.
    fn label_of_axes(&self, axes: &[u32]) -> Option<u8> {
        let mut labels = 0;
        for &orbit in axes {
            let leader = self.leaders[orbit as usize];
            let stabiliser: Vec<usize> = self.isometries_between(leader, leader).collect();
            if self.turns || stabiliser.len() != 1 {
                return None;
            }
            labels ^= self.label(stabiliser[0])?;
        }
        Some(labels)
    }

    /// The start and the end of the quotient's tours, where they are fixed. `None` if no tour can have the
    /// orbits `axes` on its axes, or the ends that are given.
    fn ends(&self, axes: &[u32]) -> Option<[Option<u32>; 2]> {
        let Hamiltonian { from, to, closed, .. } = *self.problem;
        match (axes, closed) {
            ([], true) => Some([None, None]),
            (&[axis], true) => Some([Some(axis), Some(self.middle())]),
            (&[one, other], true) => Some([Some(one), Some(other)]),
            ([] | [_], false) => {
                // The one isometry must swap the tour's ends. The quotient's tour runs from the centre to an end.
                let image = |vertex: u32| self.images[1][vertex as usize];
                let given_end = from.or(to);
                let end_moves = given_end.is_none_or(|end| image(end) != end);
                let ends_match = from.zip(to).is_none_or(|(from, to)| image(from) == to);
                let centre = axes.first().copied().unwrap_or(self.middle());
                let last = given_end.map(|end| self.orbits.class_of[end as usize]);
                (end_moves && ends_match).then_some([Some(centre), last])
            }
            _ => None,
        }
    }

    /// The orbits of the moves that a symmetric tour can make, each once.
    fn lifts(&self, has_middle: bool, budget: &Budget) -> Result<Lifts> {
        let moves = &self.problem.moves;
        let mut lifts = Lifts::default();
        for (orbit, &leader) in (0..).zip(&self.leaders) {
            if !self.is_free(orbit) {
                continue;
            }
            budget.check()?;
            for &next in moves.targets(leader) {
                let is_usable = self.turns || moves.has_edge(next, leader);
                if is_usable && let Some((other, label)) = self.project(orbit, next, has_middle) {
                    let pair = if self.is_directed() { [orbit, other] } else { [orbit.min(other), orbit.max(other)] };
                    lifts.entry(pair).or_default().push(Lift { step: [leader, next], label });
                }
            }
        }
        Ok(lifts)
    }

    /// The quotient's vertex to which the move from the leader of `orbit` to `next` leads, and the move's label.
    /// `None` if no tour can make the move, or if its orbit of moves is listed from its other end.
    fn project(&self, orbit: u32, next: u32, has_middle: bool) -> Option<(u32, u8)> {
        let other = self.orbits.class_of[next as usize];
        let voltage = self.isometries_between(self.leaders[other as usize], next).next().unwrap_or(0);
        if other == orbit {
            let isometry_swaps_ends = self.images[voltage][next as usize] == self.leaders[orbit as usize];
            (has_middle && isometry_swaps_ends).then_some((self.middle(), self.label(voltage)?))
        } else if self.turns {
            (self.is_directed() || orbit < other).then_some((other, self.label(voltage)?))
        } else {
            (orbit < other || !self.is_free(other)).then_some((other, 0))
        }
    }
}

/// Whether a two-colouring of the `len` vertices shows that no Hamiltonian cycle has an odd sum of labels.
/// It does if just the odd moves change colour, or if just the even ones do and `len` is even.
fn is_never_odd(lifts: &Lifts, len: usize) -> bool {
    let has_colouring = |even_moves_change: bool| {
        // Member `2 * vertex + colour` stands for the claim that `vertex` has `colour`.
        let mut claims = UnionFind::new(2 * len);
        for (&[from, to], over_move) in lifts {
            for lift in over_move {
                let change = u32::from(even_moves_change) ^ u32::from(lift.label % 2);
                for colour in 0..2 {
                    claims.join(2 * from + colour, 2 * to + (colour ^ change));
                }
            }
        }
        (0..len as u32).all(|vertex| claims.root(2 * vertex) != claims.root(2 * vertex + 1))
    };
    has_colouring(false) || len.is_multiple_of(2) && has_colouring(true)
}
