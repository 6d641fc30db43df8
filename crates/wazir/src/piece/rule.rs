//! One way of moving in one direction, as a list of straight legs. A piece is a list of these rules.
//!
//! A rook's move has one leg. A bent move has a first leg that ends on an empty square, a hop one that ends
//! on its hurdle, and a checker's jump one that ends on its victim.

use std::sync::Arc;

use crate::Offset;

/// A leg that another follows: a leap in one direction, how often it may be repeated, and where it may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Leg {
    pub(crate) leap: Offset,
    /// The most leaps in a line, as in [`Rule::range`].
    pub(crate) range: u64,
    /// It may end on an empty square.
    pub(crate) quiet: bool,
    /// It may end on an enemy, which is captured.
    pub(crate) capture: bool,
    /// It may end on any piece, which stays.
    pub(crate) hop: bool,
}

impl Leg {
    /// One leap onto an empty square.
    pub(crate) fn step(leap: Offset) -> Self {
        Self { leap, range: 1, quiet: true, capture: false, hop: false }
    }

    pub(crate) fn is_step(&self) -> bool {
        *self == Self::step(self.leap)
    }

    /// A ride that ends on the first piece in its way, which stays.
    pub(crate) fn to_hurdle(leap: Offset, range: u64) -> Self {
        Self { leap, range, quiet: false, capture: false, hop: true }
    }

    /// Whether it can end on several squares of one position, so that the next leg starts from each.
    pub(crate) fn branches(&self) -> bool {
        self.quiet && self.range > 1
    }
}

/// The squares that must be empty within each leap of a last leg. They would be legs of their own, but a leap
/// may be 10^9 squares long and a ride endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Way {
    /// None.
    Plain,
    /// Every square, straight first and then diagonally. Only a move of one leg is lame.
    Lame,
    /// The square at this offset from where the leap starts: the leap is a zig and a zag.
    Zigzag(Offset),
    /// None, and the leap is a [step through a box](crate::BoxShape::offset_of), which means nothing in the plane.
    InBox,
    /// None, and there is no leap: the move is any edge of a graph.
    AlongAnEdge,
}

/// A move: its earlier legs, if any, and then its last leg, which the other fields describe.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rule {
    /// `None` instead of an empty list, so that a plain leap is quick to tell.
    pub(crate) earlier: Option<Arc<[Leg]>>,
    pub(crate) leap: Offset,
    /// The most leaps in a line: 1 for a leaper, up to 10^9, or [`Self::UNLIMITED`].
    pub(crate) range: u64,
    /// The leaps of the leg before count towards a limited `range`, as in `pR4`.
    pub(crate) shares_range: bool,
    pub(crate) way: Way,
    /// It may land on an empty square.
    pub(crate) quiet: bool,
    /// It may land on an enemy.
    pub(crate) capture: bool,
    /// It may land on the en-passant square.
    pub(crate) en_passant: bool,
    /// It starts only from the side's second row.
    pub(crate) initial: bool,
}

/// The offsets `corner + n * leap`, for `n` from 1 to `range`.
#[derive(Clone, Copy)]
pub(crate) struct LandingLine {
    pub(crate) corner: Offset,
    pub(crate) leap: Offset,
    pub(crate) range: u64,
}

impl Rule {
    pub(crate) const UNLIMITED: u64 = u64::MAX;

    /// The one rule of a graph.
    pub(crate) const ALONG_AN_EDGE: Self = Self {
        earlier: None,
        leap: Offset::ZERO,
        range: 1,
        shares_range: false,
        way: Way::AlongAnEdge,
        quiet: true,
        capture: true,
        en_passant: false,
        initial: false,
    };

    /// Whether it is a move of a box or a graph, which only the tracer can follow. It is never
    /// [straight](Self::is_straight), so that no method for the plane takes it.
    #[inline]
    pub(crate) fn is_listed(&self) -> bool {
        matches!(self.way, Way::InBox | Way::AlongAnEdge)
    }

    /// Whether it has one leg, and nothing between its landings can stop it.
    pub(crate) fn is_direct(&self) -> bool {
        self.is_straight() || self.is_listed()
    }

    /// The legs before the last.
    #[inline]
    pub(crate) fn earlier_legs(&self) -> &[Leg] {
        self.earlier.as_deref().unwrap_or_default()
    }

    /// The same last leg after other `legs`.
    pub(crate) fn after(&self, legs: impl IntoIterator<Item = Leg>) -> Self {
        let legs: Vec<Leg> = legs.into_iter().collect();
        Self { earlier: (!legs.is_empty()).then(|| legs.into()), ..*self }
    }

    /// The leap and the range of each leg, the last included.
    pub(crate) fn rides(&self) -> impl Iterator<Item = (Offset, u64)> {
        self.earlier_legs().iter().map(|leg| (leg.leap, leg.range)).chain([(self.leap, self.range)])
    }

    /// The most leaps of any leg.
    pub(crate) fn longest_ride(&self) -> u64 {
        self.rides().fold(0, |longest, (_, range)| longest.max(range))
    }

    /// Whether it is a single leap that nothing on the way can stop.
    pub(crate) fn is_leap(&self) -> bool {
        self.range == 1 && self.is_straight()
    }

    /// Whether it is the commonest rule: a leap from any square that moves or captures.
    #[inline]
    pub(crate) fn is_plain_leap(&self) -> bool {
        self.is_leap() && self.quiet && self.capture && !self.initial
    }

    /// Whether it is a plain leap or ride: one leg, over anything between its landings.
    pub(crate) fn is_straight(&self) -> bool {
        self.earlier.is_none() && matches!(self.way, Way::Plain)
    }

    /// Whether it is straight, and none of a pawn's special moves.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.is_straight() && !self.initial && !self.en_passant
    }

    /// Whether a leg before the last may capture.
    pub(crate) fn captures_on_the_way(&self) -> bool {
        self.earlier_legs().iter().any(|leg| leg.capture)
    }

    /// What is left of the move if it may not capture on the way.
    pub(crate) fn without_captures_on_the_way(&self) -> Option<Self> {
        let legs = self.earlier_legs();
        let is_possible = legs.iter().all(|leg| leg.quiet || leg.hop);
        is_possible.then(|| self.after(legs.iter().map(|&leg| Leg { capture: false, ..leg })))
    }

    /// The leg to the hurdle, if the move is a hop in a straight line, as a cannon's or a grasshopper's is.
    pub(crate) fn hurdle_leg(&self) -> Option<Leg> {
        match *self.earlier_legs() {
            [leg] if leg == Leg::to_hurdle(self.leap, leg.range) => Some(leg),
            _ => None,
        }
    }

    /// A line that has all its landings on the endless plane, if there is one on which it reaches none twice.
    pub(crate) fn landing_line(&self) -> Option<LandingLine> {
        if self.is_listed() {
            return None;
        }
        let leap = self.leap;
        if let Some(leg) = self.hurdle_leg() {
            let range = if self.shares_range { self.range } else { self.range.saturating_add(leg.range) };
            return Some(LandingLine { corner: Offset::ZERO, leap, range });
        }
        let legs = self.earlier_legs();
        let corner = legs.iter().fold(Offset::ZERO, |corner, leg| corner + leg.leap);
        legs.iter().all(|leg| leg.range == 1).then_some(LandingLine { corner, leap, range: self.range })
    }

    /// The offset at which it lands if each leg is one leap.
    pub(crate) fn shortest_move(&self) -> Offset {
        self.rides().fold(Offset::ZERO, |sum, (leap, _)| sum + leap)
    }

    /// How far from its start the move can look at most, where `size` measures an offset: by its columns, say.
    pub(crate) fn extent(&self, size: impl Fn(Offset) -> i64) -> u64 {
        let length = |(leap, range): (Offset, u64)| size(leap).unsigned_abs().saturating_mul(range);
        if self.shares_range && self.hurdle_leg().is_some() {
            return length((self.leap, self.range));
        }
        let aside = match self.way {
            Way::Zigzag(zig) => size(zig).unsigned_abs(),
            Way::Plain | Way::Lame => 0,
            Way::InBox | Way::AlongAnEdge => return u64::MAX,
        };
        self.rides().map(length).fold(aside, u64::saturating_add)
    }

    /// Its image under `isometry`, a rotation or reflection.
    pub(crate) fn transformed(&self, isometry: impl Fn(Offset) -> Offset) -> Self {
        let way = match self.way {
            Way::Zigzag(zig) => Way::Zigzag(isometry(zig)),
            other => other,
        };
        let legs = self.earlier_legs().iter().map(|&leg| Leg { leap: isometry(leg.leap), ..leg });
        Self { leap: isometry(self.leap), way, ..self.after(legs) }
    }

    /// The same move for black.
    pub(crate) fn turned(&self) -> Self {
        self.transformed(|leap| -leap)
    }

    /// The same move with another range for its last leg.
    pub(crate) fn with_range(&self, range: u64) -> Self {
        Self { range, ..self.clone() }
    }
}
