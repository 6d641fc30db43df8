//! The terms whose moves turn: those with several legs (`a`), and crooked (`z`) and circular (`q`) riders.

use super::tiling::Tiling;
use super::turns::{Turn, turned};
use super::{Leg, Rule, Way};
use crate::Offset;

/// A term that stands for a rule for each first leap and each choice of turns.
pub(super) struct PathTerm {
    pub tiling: Tiling,
    pub first_leaps: Vec<Offset>,
    /// Whether the directions of the first leg leave out some of the atom's leaps.
    pub is_restricted: bool,
    pub path: Path,
    /// Where the move may land and start. Its leap and range are not used.
    pub landing: Rule,
}

/// How a move goes on after its first leap.
pub(super) enum Path {
    /// By these legs, the first included.
    Legs(Vec<LegPattern>),
    /// By up to `range` leaps in all, turning left and right alternately.
    Crooked { turn: Turn, range: u64 },
    /// By up to `range` leaps in all, always turning the same way.
    Circular { turn: Turn, range: u64 },
}

/// A leg in all its directions.
pub(super) struct LegPattern {
    /// The turns from the leg before. The first leg has only the turn 0, from the first leap.
    pub turns: Vec<Turn>,
    /// Its range and where it may end. Its leap is not used.
    pub leg: Leg,
}

impl PathTerm {
    /// An upper bound on the number of its rules, which is quick to find.
    pub fn rule_count(&self) -> usize {
        let for_each_leap = match &self.path {
            Path::Legs(patterns) => patterns.iter().map(|pattern| pattern.turns.len()).product(),
            Path::Crooked { .. } => 5,
            Path::Circular { .. } => 2 * self.tiling.symmetries() - 3,
        };
        self.first_leaps.len() * for_each_leap
    }

    /// Its rules, without those that can only end where they started.
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for &first in &self.first_leaps {
            match self.path {
                Path::Legs(ref patterns) => self.add_legs(patterns, first, &mut Vec::new(), &mut rules),
                Path::Crooked { turn, range } => {
                    rules.push(self.rule(&[], first, 1));
                    self.add_crooked(first, turned(self.tiling, first, turn), range, &mut rules);
                    self.add_crooked(
                        first,
                        turned(self.tiling, first, self.tiling.symmetries() - turn),
                        range,
                        &mut rules,
                    );
                }
                Path::Circular { turn, range } => {
                    self.add_circular(first, turn, range, &mut rules);
                    self.add_circular(first, self.tiling.symmetries() - turn, range, &mut rules);
                }
            }
        }
        rules.retain(|rule| rule.longest_ride() > 1 || rule.shortest_move() != Offset::ZERO);
        rules
    }

    fn rule(&self, earlier: &[Leg], leap: Offset, range: u64) -> Rule {
        Rule { leap, range, ..self.landing.after(earlier.iter().copied()) }
    }

    /// Adds the rules that begin with `earlier` and go on by `patterns`, whose first turns from `heading`.
    fn add_legs(&self, patterns: &[LegPattern], heading: Offset, earlier: &mut Vec<Leg>, rules: &mut Vec<Rule>) {
        let Some((pattern, rest)) = patterns.split_first() else { return };
        for &turn in &pattern.turns {
            let leap = turned(self.tiling, heading, turn);
            if rest.is_empty() {
                let rule = self.rule(earlier, leap, pattern.leg.range);
                let lame_leap = if self.tiling == Tiling::Squares { as_lame_leap(&rule) } else { None };
                rules.push(lame_leap.unwrap_or(rule));
            } else {
                earlier.push(Leg { leap, ..pattern.leg });
                self.add_legs(rest, leap, earlier, rules);
                earlier.pop();
            }
        }
    }

    /// Adds the moves of 2 to `range` leaps by `zig` and `zag` in turn. Those of an even number of leaps land on
    /// one straight line, and those of an odd number on another.
    fn add_crooked(&self, zig: Offset, zag: Offset, range: u64, rules: &mut Vec<Rule>) {
        let pairs_within = |leaps: u64| if range == Rule::UNLIMITED { range } else { leaps / 2 };
        let even = Rule { way: Way::Zigzag(zig), ..self.rule(&[], zig + zag, pairs_within(range)) };
        let odd = Rule { way: Way::Zigzag(zag), ..self.rule(&[Leg::step(zig)], zig + zag, pairs_within(range - 1)) };
        rules.extend([even, odd].into_iter().filter(|rule| rule.range > 0));
    }

    /// Adds the moves of up to `range` leaps round the circle that begins with `first`.
    fn add_circular(&self, first: Offset, turn: Turn, range: u64, rules: &mut Vec<Rule>) {
        let mut earlier = Vec::new();
        let mut leap = first;
        // The leap after which the first would come again closes the circle.
        while (earlier.len() as u64) < range && turned(self.tiling, leap, turn) != first {
            rules.push(self.rule(&earlier, leap, 1));
            earlier.push(Leg::step(leap));
            leap = turned(self.tiling, leap, turn);
        }
    }
}

/// `rule` as one lame leap on squares, if its legs are that leap's steps. So `afsW` is the same piece as `nN`.
fn as_lame_leap(rule: &Rule) -> Option<Rule> {
    if rule.range > 1 || !rule.earlier_legs().iter().all(Leg::is_step) {
        return None;
    }
    let whole = rule.shortest_move();
    let mut rest = whole;
    for (leap, _) in rule.rides() {
        let across = rest.columns.abs();
        let up = rest.rows.abs();
        let columns = if across >= up { rest.columns.signum() } else { 0 };
        let rows = if up >= across { rest.rows.signum() } else { 0 };
        if leap != Offset::new(columns, rows) {
            return None;
        }
        rest = rest - leap;
    }
    Some(Rule { earlier: None, leap: whole, way: Way::Lame, ..*rule })
}
