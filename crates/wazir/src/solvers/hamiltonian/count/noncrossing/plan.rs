//! The steps of the sweep in some order, if that order keeps the paths from crossing.
//!
//! A step takes one vertex and chooses its edges to later vertices. Those that are new to the frontier take its place
//! in the line. Any other must stand right beside it, so that no edge passes over an end. This is tested on the graph:
//! the layout only suggests where a vertex goes in the line.

use std::cmp::Reverse;

use super::words::{Enclosed, estimated_count};
use crate::graph::Layout;
use crate::solvers::hamiltonian::problem::Hamiltonian;

/// The most vertices in the frontier. A pattern has two bits for each.
pub(super) const WIDEST: usize = 31;

/// Which vertices a route visits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visits {
    /// It is a tour.
    All,
    /// It may skip any vertex but its given ends.
    Any,
}

/// The turn of one vertex. Before it, the frontier holds in this order: the `untouched_left` vertices, perhaps a left
/// neighbour, perhaps the vertex itself, perhaps a right neighbour, and the `untouched_right` vertices.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub untouched_left: usize,
    pub has_left_neighbour: bool,
    pub is_in_frontier: bool,
    pub has_right_neighbour: bool,
    pub untouched_right: usize,
    /// The later neighbours that are new to the frontier.
    pub newcomers: usize,
    /// Whether a route may skip the vertex.
    pub is_optional: bool,
    /// Whether the vertex is a given end of the route.
    pub is_given_end: bool,
    /// The most terminals that may lie behind the frontier after this step. The others are given, and come later.
    pub most_terminals: usize,
}

impl Step {
    /// The number of the vertex's later neighbours.
    pub fn neighbours(&self) -> usize {
        usize::from(self.has_left_neighbour) + self.newcomers + usize::from(self.has_right_neighbour)
    }

    /// The number of vertices in the frontier after the step.
    pub fn width_after(&self) -> usize {
        self.untouched_left + self.neighbours() + self.untouched_right
    }

    /// Whether the vertex is at either end of the line.
    fn is_on_rim(&self) -> bool {
        let is_first = self.untouched_left == 0 && !self.has_left_neighbour;
        let is_last = self.untouched_right == 0 && !self.has_right_neighbour;
        is_first || is_last
    }
}

/// The size of one layer, or of all the layers together, if every pattern turns up.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub patterns: f64,
    pub states: f64,
}

/// The steps of a sweep, and how large it may get.
pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// The terminals of a whole route: 2, or 0 for a loop.
    pub terminals: usize,
    pub enclosed: Enclosed,
    /// The most vertices in the frontier.
    pub width: usize,
    /// The layer with the most states.
    pub largest: Size,
    /// All the layers.
    pub total: Size,
    /// For each number of tails, whether a word can have so many.
    tails: [bool; 3],
}

impl Plan {
    /// The plan for taking the vertices in `order`, unless the paths could cross or the frontier passes `widest`.
    /// Every move of `problem` can be retraced.
    pub fn new(problem: &Hamiltonian, visits: Visits, order: &[u32], layout: &Layout, widest: usize) -> Option<Self> {
        let mut turns = vec![0; order.len()];
        for (turn, &vertex) in order.iter().enumerate() {
            turns[vertex as usize] = turn;
        }
        // The line may run along either axis, in either direction.
        [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().find_map(|[dx, dy]: [i64; 2]| {
            let across = |vertex: u32| {
                let [x, y] = layout.points[vertex as usize];
                dx * i64::from(x) + dy * i64::from(y)
            };
            let frontier = Line { problem, turns: &turns, across: &across, members: Vec::new() };
            Self::along(frontier, visits, order, widest.min(WIDEST))
        })
    }

    /// The same, for one direction of the `frontier`.
    fn along(mut frontier: Line, visits: Visits, order: &[u32], widest: usize) -> Option<Self> {
        let problem = frontier.problem;
        let terminals = if problem.closed { 0 } else { 2 };
        let mut plan = Self {
            steps: Vec::with_capacity(order.len()),
            terminals,
            enclosed: [0, 0, 2],
            width: 0,
            largest: Size::default(),
            total: Size::default(),
            tails: [false; 3],
        };
        let free_terminals = terminals - problem.fixed_ends().count();
        let mut given_behind = 0;
        for &vertex in order {
            let is_given_end = problem.fixed_ends().any(|(_, end)| end == vertex);
            let may_be_first_terminal = given_behind == 0 && (is_given_end || free_terminals > 0);
            given_behind += usize::from(is_given_end);
            let step = Step {
                is_optional: visits == Visits::Any && !is_given_end && problem.from != Some(vertex),
                is_given_end,
                most_terminals: given_behind + free_terminals,
                ..frontier.take(vertex)?
            };
            if step.width_after() > widest {
                return None;
            }
            if may_be_first_terminal && !step.is_on_rim() {
                plan.enclosed[1] = 1;
            }
            if is_given_end && step.is_on_rim() {
                plan.enclosed[2] -= 1;
            }
            plan.record(step, &frontier.members, given_behind);
        }
        Some(plan)
    }

    /// Adds a `step` that leaves these `members` in the frontier, and at least `fewest_tails` tails.
    fn record(&mut self, step: Step, members: &[Member], fewest_tails: usize) {
        // `with_ends[k]` is the number of ways to give the members so far their degrees, such that k are ends.
        let mut with_ends = [0.0; WIDEST + 1];
        with_ends[0] = 1.0;
        for (index, member) in members.iter().enumerate() {
            let other_degrees = if member.earlier_neighbours >= 2 { 2.0 } else { 1.0 };
            for ends in (0..=index).rev() {
                with_ends[ends + 1] += with_ends[ends];
                with_ends[ends] *= other_degrees;
            }
        }
        let mut layer = Size::default();
        for tails in fewest_tails..=step.most_terminals {
            self.tails[tails] = true;
            for ends in (tails..=members.len()).step_by(2) {
                layer.patterns += with_ends[ends];
                layer.states += with_ends[ends] * estimated_count(ends, tails, self.enclosed[tails]);
            }
        }
        self.total.patterns += layer.patterns;
        self.total.states += layer.states;
        if layer.states > self.largest.states {
            self.largest = layer;
        }
        self.width = self.width.max(members.len());
        self.steps.push(step);
    }

    /// At least the number of different words that the sweep comes upon.
    pub fn words(&self) -> f64 {
        let with_tails = |tails| (0..=self.width).map(move |len| estimated_count(len, tails, self.enclosed[tails]));
        (0..=2).filter(|&tails| self.tails[tails]).flat_map(with_tails).sum()
    }
}

/// A vertex of the frontier.
struct Member {
    vertex: u32,
    earlier_neighbours: usize,
}

/// The frontier: the vertices that have not had their turn, but are next to one that has.
struct Line<'a> {
    problem: &'a Hamiltonian,
    /// The index of each vertex in the order of the sweep.
    turns: &'a [usize],
    /// The coordinate of a vertex along the line.
    across: &'a dyn Fn(u32) -> i64,
    /// From left to right.
    members: Vec<Member>,
}

impl Line<'_> {
    /// What suggests the place of `vertex` in the line. Where the line bends, the part that is ahead is on the left.
    fn sort_key(&self, vertex: u32) -> (i64, Reverse<usize>) {
        ((self.across)(vertex), Reverse(self.turns[vertex as usize]))
    }

    fn position(&self, vertex: u32) -> Option<usize> {
        self.members.iter().position(|member| member.vertex == vertex)
    }

    /// Takes `vertex`, unless one of its edges would pass over another member. The step says nothing yet of what a
    /// route may do at the vertex.
    fn take(&mut self, vertex: u32) -> Option<Step> {
        let position = self.position(vertex);
        let gap = match position {
            Some(position) => position,
            None => {
                self.members.iter().take_while(|member| self.sort_key(member.vertex) < self.sort_key(vertex)).count()
            }
        };
        if position.is_some() {
            self.members.remove(gap);
        }

        let mut has_left_neighbour = false;
        let mut has_right_neighbour = false;
        let mut newcomers = Vec::new();
        for &neighbour in self.problem.moves.targets(vertex) {
            if self.turns[neighbour as usize] <= self.turns[vertex as usize] {
                continue;
            }
            let Some(position) = self.position(neighbour) else {
                newcomers.push(Member { vertex: neighbour, earlier_neighbours: 1 });
                continue;
            };
            self.members[position].earlier_neighbours += 1;
            if position + 1 == gap {
                has_left_neighbour = true;
            } else if position == gap {
                has_right_neighbour = true;
            } else {
                return None;
            }
        }

        let step = Step {
            untouched_left: gap - usize::from(has_left_neighbour),
            has_left_neighbour,
            is_in_frontier: position.is_some(),
            has_right_neighbour,
            untouched_right: self.members.len() - gap - usize::from(has_right_neighbour),
            newcomers: newcomers.len(),
            is_optional: false,
            is_given_end: false,
            most_terminals: 0,
        };
        newcomers.sort_by_key(|member| self.sort_key(member.vertex));
        self.members.splice(gap..gap, newcomers);
        Some(step)
    }
}
