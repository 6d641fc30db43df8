//! Patterns, and the choices that a step has in each.

use super::plan::Step;
use super::words::Edit;

/// The degrees of a line of vertices, in two bits each. The leftmost vertex has the lowest bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Degrees(pub u64);

impl Degrees {
    /// The degrees of the first `vertices`, and those of the rest.
    pub fn split(self, vertices: usize) -> (Self, Self) {
        let first = self.0 & ((1 << (2 * vertices)) - 1);
        (Self(first), Self(self.0 >> (2 * vertices)))
    }

    /// These degrees, which are of so many `vertices`, and then the `rest`.
    pub fn followed_by(self, vertices: usize, rest: Self) -> Self {
        Self(self.0 | rest.0 << (2 * vertices))
    }

    /// The number of vertices with degree 1.
    pub fn ends(self) -> usize {
        (self.0 & 0x5555_5555_5555_5555).count_ones() as usize
    }

    fn of(self, index: usize) -> u64 {
        self.0 >> (2 * index) & 3
    }

    /// The degrees after the vertex at `index` has got one more edge.
    fn raised(self, index: usize) -> Self {
        Self(self.0 + (1 << (2 * index)))
    }
}

/// All of a state but its word, for the whole frontier or for a window.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pattern {
    pub degrees: Degrees,
    /// The number of paths that lead from an end to a terminal.
    pub tails: u8,
    /// Whether the route is complete. It then has no ends and no tails, and takes no more edges.
    pub is_complete: bool,
}

/// What a choice does to the word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Keep,
    /// An edit, whose position is counted from the first end in the window.
    Edit(Edit, usize),
    /// It completes the route, if there is no end outside the window. The word is then the only one of its block.
    Complete,
}

/// One way to take a step from some pattern.
pub(super) struct Choice {
    pub child: Pattern,
    pub effect: Effect,
}

/// The choices at `step` from the `pattern` of a window, which leaves out the first `hidden` vertices of the frontier.
/// A whole route has so many `terminals`.
pub(super) fn choices(step: &Step, pattern: Pattern, hidden: usize, terminals: usize) -> Vec<Choice> {
    // The step's vertex leaves the line, and the newcomers enter it with no edge.
    let first_neighbour = step.untouched_left - hidden;
    let gap = first_neighbour + usize::from(step.has_left_neighbour);
    let (left, rest) = pattern.degrees.split(gap);
    let (own, right) = rest.split(usize::from(step.is_in_frontier));
    let line = left.followed_by(gap + step.newcomers, right);
    let turn = Turn { step, pattern, terminals, line, gap, own_degree: own.of(0) as usize };

    let mut choices = Vec::new();
    turn.choose(&[], &mut choices);
    if pattern.is_complete {
        return choices;
    }
    let neighbours = first_neighbour..first_neighbour + step.neighbours();
    let open: Vec<usize> = neighbours.filter(|&index| line.of(index) < 2).collect();
    for (earlier, &one) in open.iter().enumerate() {
        turn.choose(&[one], &mut choices);
        for &other in &open[..earlier] {
            turn.choose(&[other, one], &mut choices);
        }
    }
    choices
}

/// A step from one pattern, before its edges are chosen.
struct Turn<'a> {
    step: &'a Step,
    pattern: Pattern,
    terminals: usize,
    /// The degrees in the window without the step's vertex, and with the newcomers.
    line: Degrees,
    /// The index in `line` at which the step's vertex was.
    gap: usize,
    own_degree: usize,
}

impl Turn<'_> {
    /// Appends the `choices`, if any, that give the step's vertex edges to the `neighbours`. These are ascending
    /// indices in the line.
    fn choose(&self, neighbours: &[usize], choices: &mut Vec<Choice>) {
        let degree = self.own_degree + neighbours.len();
        let is_terminal = degree == 1;
        let tails = usize::from(self.pattern.tails) + usize::from(is_terminal);
        let is_allowed = match degree {
            0 => self.step.is_optional,
            1 => tails <= self.step.most_terminals,
            2 => !self.step.is_given_end,
            _ => false,
        };
        if !is_allowed {
            return;
        }

        let degrees = neighbours.iter().fold(self.line, |line, &index| line.raised(index));
        let child = Pattern { degrees, tails: tails as u8, ..self.pattern };
        let new_ends = neighbours.iter().filter(|&&index| self.line.of(index) == 0).count();
        let used_ends = usize::from(self.own_degree == 1) + neighbours.len() - new_ends;
        let edit = match (used_ends, new_ends) {
            (0, 1) => Edit::InsertTail,
            (0, 2) => Edit::InsertPair,
            (1, 0) => Edit::Terminate,
            (2, 0) => Edit::Join,
            _ => return choices.push(Choice { child, effect: Effect::Keep }),
        };
        let first_changed = neighbours.first().map_or(self.gap, |&index| index.min(self.gap));
        let (unchanged, _) = self.line.split(first_changed);
        choices.push(Choice { child, effect: Effect::Edit(edit, unchanged.ends()) });
        if degrees.ends() == 0 && tails == self.terminals {
            let child = Pattern { degrees, tails: 0, is_complete: true };
            choices.push(Choice { child, effect: Effect::Complete });
        }
    }
}
