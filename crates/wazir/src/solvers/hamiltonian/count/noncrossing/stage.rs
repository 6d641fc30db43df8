//! Stages: the steps that a group of patterns takes in one go.
//!
//! The choices depend only on the part of a pattern in the window, so they are worked out once for all the groups.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{Degrees, Effect, Pattern, choices};
use super::plan::Step;

/// Consecutive steps, which leave `left` vertices untouched at one end of the frontier and `right` at the other.
pub(super) struct Stage<'a> {
    pub steps: &'a [Step],
    left: usize,
    /// The number of vertices in the window before the first step.
    window_before: usize,
    /// The same after the last step.
    window_after: usize,
}

/// The part of a pattern that is outside the window, which all the patterns of a group share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Outside {
    pub left: Degrees,
    pub right: Degrees,
}

/// Cuts `steps` into stages whose windows hold at most `widest_window` vertices, unless one step needs more.
pub(super) fn stages(mut steps: &[Step], widest_window: usize) -> Vec<Stage<'_>> {
    let mut stages = Vec::new();
    let mut width_before = 0;
    while let Some(first) = steps.first() {
        let mut left = first.untouched_left;
        let mut right = first.untouched_right;
        let mut widest = first.width_after().max(width_before);
        let mut len = 1;
        // The counts are widened only between stages, so a stage must also be short.
        for step in steps.iter().take(widest_window).skip(1) {
            widest = widest.max(step.width_after());
            if widest - left.min(step.untouched_left) - right.min(step.untouched_right) > widest_window {
                break;
            }
            left = left.min(step.untouched_left);
            right = right.min(step.untouched_right);
            len += 1;
        }
        let width_after = steps[len - 1].width_after();
        stages.push(Stage {
            steps: &steps[..len],
            left,
            window_before: width_before - left - right,
            window_after: width_after - left - right,
        });
        steps = &steps[len..];
        width_before = width_after;
    }
    stages
}

impl Stage<'_> {
    /// The parts of a `pattern` before the stage: outside the window, and in it.
    pub fn split(&self, pattern: Pattern) -> (Outside, Pattern) {
        let (left, rest) = pattern.degrees.split(self.left);
        let (degrees, right) = rest.split(self.window_before);
        (Outside { left, right }, Pattern { degrees, ..pattern })
    }

    /// The pattern after the stage that has these two parts.
    pub fn combine(&self, outside: Outside, window: Pattern) -> Pattern {
        let rest = window.degrees.followed_by(self.window_after, outside.right);
        Pattern { degrees: outside.left.followed_by(self.left, rest), ..window }
    }

    /// The tables for groups that begin with some of these patterns in their `windows`. A whole route has so many
    /// `terminals`.
    pub fn tables(&self, windows: FxHashSet<Pattern>, terminals: usize) -> Tables {
        let mut patterns = Numbering::new(windows);
        let first = patterns.numbers.clone();
        let mut steps = Vec::new();
        let mut growth_bits = 0.0;
        for step in self.steps {
            let choices = Vec::from_iter(patterns.list.iter().map(|&from| choices(step, from, self.left, terminals)));
            let children = Numbering::new(choices.iter().flatten().map(|choice| choice.child).collect());
            growth_bits += (choices.iter().map(Vec::len).fold(1, usize::max) as f64).log2();
            let mut parents = Vec::new();
            let mut transitions = Vec::new();
            for (&pattern, choices) in patterns.list.iter().zip(choices) {
                let first = transitions.len();
                transitions.extend(choices.into_iter().map(|choice| Transition {
                    child: children.numbers[&choice.child],
                    ends: choice.child.degrees.ends(),
                    tails: choice.child.tails.into(),
                    effect: choice.effect,
                }));
                let transitions = first..transitions.len();
                parents.push(Parent { ends: pattern.degrees.ends(), tails: pattern.tails.into(), transitions });
            }
            steps.push(StepTable { parents, transitions, children: children.list.len() });
            patterns = children;
        }
        Tables { first, steps, last: patterns.list, growth_bits: growth_bits.ceil() as usize }
    }
}

/// Numbers for the patterns of a window.
struct Numbering {
    /// Those with the most ends come first. Their blocks are the longest, and the first block to reach a child is
    /// handed on to it without being read.
    list: Vec<Pattern>,
    numbers: FxHashMap<Pattern, usize>,
}

impl Numbering {
    fn new(patterns: FxHashSet<Pattern>) -> Self {
        let mut list = Vec::from_iter(patterns);
        list.sort_unstable_by_key(|&pattern| (Reverse(pattern.degrees.ends()), pattern));
        Self { numbers: list.iter().copied().zip(0..).collect(), list }
    }
}

/// What the steps of a stage do to the patterns of its window, which are numbered anew after each step.
pub(super) struct Tables {
    /// The number of each pattern before the first step.
    pub first: FxHashMap<Pattern, usize>,
    pub steps: Vec<StepTable>,
    /// The patterns after the last step, by their numbers.
    pub last: Vec<Pattern>,
    /// The stage multiplies the sum of all the counts by at most 2 to this power.
    pub growth_bits: usize,
}

pub(super) struct StepTable {
    /// The patterns before the step, by their numbers.
    pub parents: Vec<Parent>,
    /// Those of all the parents, side by side so that they stay in the cache.
    pub transitions: Vec<Transition>,
    /// How many patterns there are after the step.
    pub children: usize,
}

/// A pattern of the window before a step.
pub(super) struct Parent {
    pub ends: usize,
    pub tails: usize,
    /// Its part of the step's transitions.
    pub transitions: Range<usize>,
}

/// A choice from a [`Parent`].
pub(super) struct Transition {
    /// The number of the pattern that it leads to.
    pub child: usize,
    /// The ends that the child has in the window.
    pub ends: usize,
    /// The child's tails.
    pub tails: usize,
    pub effect: Effect,
}
