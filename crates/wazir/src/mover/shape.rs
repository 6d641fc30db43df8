//! A piece's rules simplified for one position, for the methods that reason about all its moves at once.

use std::collections::BTreeSet;

use crate::piece::{LandingLine, Leg, Rule, Way};
use crate::sorting::{CollectSorted, StableSort};
use crate::{Geometry, Offset, Position};

/// The rules that can land somewhere, each in its simplest form: on an empty board a cannon is a
/// rook and a horse a knight.
#[derive(Debug)]
pub(crate) struct Shape {
    /// Sorted, and no two differ in range alone.
    rules: Vec<Rule>,
    /// Its plain leaps of up to seven squares onto empty squares: bit `columns + 7` of `short_leaps[rows + 7]`.
    short_leaps: [u16; 15],
    /// The most columns or rows that one move crosses.
    stride: u64,
    avoids_attacked: bool,
    /// The board has no hole and no other piece.
    is_alone: bool,
    /// The board is a Möbius strip or a Klein bottle.
    is_twisted: bool,
    /// The board is no box or graph. Nothing that follows from leaps in the plane holds for those.
    is_flat: bool,
    /// The board is a directed graph.
    is_directed: bool,
}

impl Shape {
    pub(super) fn new(position: &Position, rules: &[Rule]) -> Self {
        let has_enemies = position.unsorted_occupants().any(|(_, occupant)| position.is_enemy(occupant));
        let has_pieces = position.occupant_count() > 0;
        let is_alone = position.obstacle_count() == 0;
        let simplest = |rule: &Rule| {
            let en_passant = rule.en_passant && position.en_passant().is_some();
            let lands = rule.quiet || en_passant || (rule.capture && has_enemies);
            let can_end = |leg: &Leg| leg.quiet || (leg.capture && has_enemies) || (leg.hop && has_pieces);
            let is_possible = lands && rule.earlier_legs().iter().all(can_end);
            let way = if rule.way == Way::Lame && is_alone { Way::Plain } else { rule.way };
            is_possible.then(|| Rule { way, en_passant, capture: rule.capture || !has_enemies, ..rule.clone() })
        };
        let mut rules: Vec<Rule> = rules.iter().filter_map(simplest).collect();
        // Of the rules that differ in range alone, keep the longest.
        rules.stable_sort_by_key(|rule| (rule.with_range(0), u64::MAX - rule.range));
        rules.dedup_by_key(|rule| rule.with_range(0));
        rules.sort_ascending();
        let mut short_leaps = [0; 15];
        let avoids_attacked = position.avoids_attacked();
        for rule in &rules {
            let is_short_leap = rule.is_ordinary() && rule.quiet && rule.leap.length() <= 7;
            if is_short_leap && !avoids_attacked {
                short_leaps[(rule.leap.rows + 7) as usize] |= 1 << (rule.leap.columns + 7);
            }
        }
        let stride = rules.iter().map(|rule| rule.extent(Offset::length)).max().unwrap_or(0);
        let board = position.board();
        let is_twisted = board.wrap().is_twisted();
        let is_directed = matches!(board.geometry(), Geometry::Graph(graph) if graph.is_directed());
        Self {
            rules,
            short_leaps,
            stride,
            avoids_attacked,
            is_alone,
            is_twisted,
            is_flat: board.is_flat(),
            is_directed,
        }
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether the board has no hole and no other piece.
    pub fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// Whether `turn`, a rotation or reflection, makes each rule into another.
    pub fn is_unchanged_by(&self, turn: impl Fn(Offset) -> Offset) -> bool {
        self.is_flat && self.rules.iter().all(|rule| self.rules.binary_search(&rule.transformed(&turn)).is_ok())
    }

    /// Whether the piece has the same leaps from every square, and on both sides of a twisted seam.
    pub fn is_homogeneous(&self) -> bool {
        self.is_flat
            && self.rules.iter().all(|rule| !rule.initial && !rule.en_passant)
            && (!self.is_twisted || self.is_unchanged_by(|leap| leap.mirrored_if(true)))
    }

    /// Whether a move needs only a free line of leaps, and a square at its end that holds no friend.
    pub fn is_plain(&self) -> bool {
        let is_plain = |rule: &Rule| rule.is_straight() && rule.quiet && rule.capture;
        !self.avoids_attacked && self.rules.iter().all(is_plain) && self.is_homogeneous()
    }

    /// Whether every move between empty squares can be retraced.
    pub fn is_symmetric(&self) -> bool {
        if !self.is_flat {
            return !self.is_directed && self.rules.iter().all(|rule| rule.quiet && rule.capture);
        }
        self.is_plain() && self.is_unchanged_by(|leap| -leap)
    }

    /// The sorted leaps of a plain piece that has no ride.
    pub fn leaps(&self) -> Option<Vec<Offset>> {
        let is_leaper = self.is_plain() && self.rules.iter().all(Rule::is_leap);
        is_leaper.then(|| self.rules.iter().map(|rule| rule.leap).collect())
    }

    /// The sorted offsets of all its moves, if each is possible wherever the rectangle between its two
    /// ends has no edge, hole or piece. `None` otherwise, or if a ride is longer than `most` leaps.
    pub fn open_leaps(&self, most: u64) -> Option<Vec<Offset>> {
        let is_open = |rule: &Rule| rule.quiet && !rule.initial && rule.range <= most && keeps_to_rectangle(rule);
        if !self.is_flat || self.avoids_attacked || !self.rules.iter().all(is_open) {
            return None;
        }
        let ends =
            |LandingLine { corner, leap, range }| (1..=range as i64).map(move |times| corner + leap.times(times));
        let lines = self.rules.iter().filter_map(Rule::landing_line);
        Some(lines.flat_map(ends).collect_sorted::<BTreeSet<_>>().into_iter().collect())
    }

    /// The sorted leaps onto empty squares, if it moves onto them in no other way.
    pub(super) fn quiet_leaps(&self) -> Option<Vec<Offset>> {
        if self.avoids_attacked {
            return None;
        }
        let mut leaps = Vec::new();
        for rule in self.rules.iter().filter(|rule| rule.quiet || rule.en_passant) {
            if !rule.is_ordinary() || rule.range != 1 {
                return None;
            }
            leaps.push(rule.leap);
        }
        leaps.dedup();
        Some(leaps)
    }

    /// Whether `step` is a short leap that nothing can stop on its way to an empty square.
    #[inline]
    pub(super) fn always_leaps(&self, step: Offset) -> bool {
        step.length() <= 7 && self.short_leaps[(step.rows + 7) as usize] >> (step.columns + 7) & 1 == 1
    }

    /// Whether it rides both ways by `leap`, over empty squares, as far as they go.
    pub fn slides(&self, leap: Offset) -> bool {
        let is_slide = |rule: &&Rule| rule.is_ordinary() && rule.quiet && rule.range == Rule::UNLIMITED;
        [leap, -leap].iter().all(|&leap| self.rules.iter().filter(is_slide).any(|rule| rule.leap == leap))
    }

    /// The most leaps in a line.
    pub fn longest_ride(&self) -> u64 {
        self.rules.iter().map(Rule::longest_ride).max().unwrap_or(0)
    }

    /// The most columns or rows that one move crosses.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    /// Offsets that generate the moves: each rule's shortest move, and each ride's leap. In a box or on a graph a
    /// move may go anywhere in the frame.
    pub fn steps(&self) -> impl Iterator<Item = Offset> {
        let anywhere = [Offset::new(1, 0), Offset::new(0, 1)].into_iter().filter(|_| !self.is_flat);
        let steps = self.rules.iter().filter(|_| self.is_flat).flat_map(|rule| {
            let further = rule.rides().filter(|&(_, range)| range > 1).map(|(leap, _)| leap);
            std::iter::once(rule.shortest_move()).chain(further)
        });
        steps.filter(|&step| step != Offset::ZERO).chain(anywhere)
    }
}

/// Whether `rule` needs only empty squares, all within the rectangle between its two ends: its earlier legs are
/// single leaps, and no two legs go opposite ways along an axis.
fn keeps_to_rectangle(rule: &Rule) -> bool {
    let goes_one_way = |along: fn(Offset) -> i64| {
        rule.rides().all(|(leap, _)| along(leap) >= 0) || rule.rides().all(|(leap, _)| along(leap) <= 0)
    };
    rule.earlier_legs().iter().all(|leg| leg.quiet && leg.range == 1)
        && !matches!(rule.way, Way::Zigzag(_))
        && goes_one_way(|leap| leap.columns)
        && goes_one_way(|leap| leap.rows)
}
