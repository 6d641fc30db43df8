//! Following a rule from a square, leg by leg, to where it can land.

use super::ride::{Ride, RideEnd, winds_too_far};
use super::segment::Segment;
use super::tracer::{Landing, Tracer};
use crate::limits::MAX_LIST;
use crate::piece::{Leg, Rule, Way};
use crate::{Occupant, Offset, Result, Side, Square};

/// Where a leg starts, with the corners before it.
#[derive(Clone, Copy)]
pub(super) struct Corner<'a> {
    pub at: Square,
    /// Whether the move has crossed an odd number of twisted seams, so that its leaps are upside down.
    pub flipped: bool,
    /// The way here from the start square, on the endless plane.
    pub offset: Offset,
    /// The leaps of the leg that ends here.
    leaps: u64,
    /// Whether that leg captures here.
    captures: bool,
    /// `None` on the start square.
    previous: Option<&'a Corner<'a>>,
}

impl Corner<'_> {
    /// This corner and those before it, back to the start square.
    pub fn backwards(&self) -> impl Iterator<Item = &Corner<'_>> {
        std::iter::successors(Some(self), |corner| corner.previous)
    }

    /// The squares of the pieces that the move has captured so far. They are empty for its later legs.
    pub fn captured(&self) -> impl Iterator<Item = Square> {
        self.backwards().filter(|corner| corner.captures).map(|corner| corner.at)
    }

    fn has_captured(&self, square: Square) -> bool {
        self.captured().any(|captured| captured == square)
    }

    /// The corner on `at`, which `leaps` leaps of `leg` reach from this one.
    fn next(&self, leg: &Leg, leaps: u64, at: Square, flipped: bool) -> Corner<'_> {
        let offset = self.offset + leg.leap.times(leaps as i64);
        Corner { at, flipped, offset, leaps, captures: false, previous: Some(self) }
    }

    #[inline]
    fn ride(&self, leap: Offset, range: u64) -> Ride {
        let mut ride = Ride::new(self.at, self.flipped, leap, range);
        ride.heads_back = self.previous.is_some() && self.offset.is_opposite_to(leap);
        ride
    }
}

impl Tracer<'_> {
    /// Reports where `rule` lands. Segments may overlap. Each comes with the number of leaps of the last leg that
    /// reach its first square, and with the corner where that leg starts.
    pub(super) fn trace(&self, rule: &Rule, emit: &mut impl FnMut(Segment, u64, &Corner)) -> Result<()> {
        // Each type of `emit` compiles to a copy of all the tracing, and a browser should download only one.
        #[cfg(target_family = "wasm")]
        let emit = &mut (emit as &mut dyn FnMut(Segment, u64, &Corner));
        if rule.initial && !self.is_on_second_row() {
            return Ok(());
        }
        let start =
            Corner { at: self.from, flipped: false, offset: Offset::ZERO, leaps: 0, captures: false, previous: None };
        if rule.is_listed() {
            // No leap of the plane leads there, so the whole way is the corner's offset.
            let land = |to| emit(Segment::single(to), 0, &Corner { offset: self.from.to(to), ..start });
            return self.list_landings(rule, land);
        }
        match &rule.earlier {
            None => self.land(rule, &start, emit),
            Some(legs) => self.follow(rule, legs, &start, emit),
        }
    }

    /// The shortest move by which `rule` lands on `to`, on the endless plane, if it does.
    pub(super) fn way_to(&self, rule: &Rule, to: Square) -> Option<Offset> {
        let taxicab_length = |offset: Offset| offset.columns.unsigned_abs() + offset.rows.unsigned_abs();
        let mut shortest: Option<Offset> = None;
        let traced = self.trace(rule, &mut |segment, leaps, corner| {
            let Some(index) = segment.index_of(to) else { return };
            let offset = corner.offset + rule.leap.times((leaps + index) as i64);
            if shortest.is_none_or(|known| taxicab_length(offset) < taxicab_length(known)) {
                shortest = Some(offset);
            }
        });
        traced.ok()?;
        shortest
    }

    fn is_on_second_row(&self) -> bool {
        match self.position.side() {
            Side::White => self.from.row == 2,
            Side::Black => self.position.board().size().is_some_and(|(_, rows)| self.from.row == rows - 1),
        }
    }

    /// Makes `legs` from `corner` in every way, and then the last leg of `rule`.
    fn follow<E>(&self, rule: &Rule, legs: &[Leg], corner: &Corner, emit: &mut E) -> Result<()>
    where
        E: FnMut(Segment, u64, &Corner) + ?Sized,
    {
        let position = self.position;
        let Some(leg) = legs.first() else { return self.land(rule, corner, emit) };
        let may_end_on_empty = leg.quiet || (leg.capture && self.landing == Landing::Attack);
        if !may_end_on_empty && position.occupant_count() == 0 {
            return Ok(());
        }
        if leg.range == 1 {
            // Unlike a ride, a single leap may go round the board onto the start square.
            let step = leg.leap.mirrored_if(corner.flipped);
            let Some((at, flips)) = position.board().fold(corner.at, step) else { return Ok(()) };
            if position.board().is_hole(at) {
                return Ok(());
            }
            let occupant = position.occupant(at).filter(|_| at != self.from && !corner.has_captured(at));
            return self.end_leg(rule, legs, &corner.next(leg, 1, at, corner.flipped ^ flips), occupant, emit);
        }
        let mut ride = corner.ride(leg.leap, leg.range);
        let mut passed = Vec::new();
        let end = self.ride_leg(&mut ride, corner, leg.leap, &mut |segment, leaps, flipped| {
            if may_end_on_empty {
                passed.push((segment, leaps, flipped));
            }
        })?;
        for (segment, first_leaps, flipped) in passed {
            for (leaps, at) in (first_leaps..).zip(segment.squares()) {
                self.end_leg(rule, legs, &corner.next(leg, leaps, at, flipped), None, emit)?;
            }
        }
        if let RideEnd::Piece(occupant) = end {
            self.end_leg(rule, legs, &corner.next(leg, ride.leaps_made, ride.at, ride.flipped), Some(occupant), emit)?;
        }
        Ok(())
    }

    /// Ends the first of `legs` on `corner`, if its `occupant` allows that, and follows the others.
    fn end_leg<E>(
        &self,
        rule: &Rule,
        legs: &[Leg],
        corner: &Corner,
        occupant: Option<Occupant>,
        emit: &mut E,
    ) -> Result<()>
    where
        E: FnMut(Segment, u64, &Corner) + ?Sized,
    {
        let leg = &legs[0];
        let rest = &legs[1..];
        let may_pass = if occupant.is_some() { leg.hop } else { leg.quiet };
        if may_pass {
            self.follow(rule, rest, corner, emit)?;
        }
        if !leg.capture {
            return Ok(());
        }
        let after_capture = Corner { captures: true, ..*corner };
        if occupant.is_some_and(|occupant| self.position.is_enemy(occupant)) {
            self.follow(rule, rest, &after_capture, emit)?;
        }
        // The square is attacked if the move could be finished after a capture there.
        if self.landing == Landing::Attack && corner.at != self.from && !corner.has_captured(corner.at) {
            let mut can_finish = false;
            let finish: &mut dyn FnMut(Segment, u64, &Corner) = &mut |_, _, _| can_finish = true;
            Tracer { landing: Landing::Move, ..*self }.follow(rule, rest, &after_capture, finish)?;
            if can_finish {
                emit(Segment::single(corner.at), 0, corner);
            }
        }
        Ok(())
    }

    /// Makes the last leg of `rule` from `corner`.
    #[inline]
    fn land<E>(&self, rule: &Rule, corner: &Corner, emit: &mut E) -> Result<()>
    where
        E: FnMut(Segment, u64, &Corner) + ?Sized,
    {
        let position = self.position;
        let quiet = match self.landing {
            Landing::Move => rule.quiet,
            Landing::Attack => rule.capture,
        };
        let en_passant = if rule.en_passant && !quiet { position.en_passant() } else { None };
        let can_land = quiet || en_passant.is_some() || (rule.capture && position.occupant_count() > 0);
        if !can_land {
            return Ok(());
        }
        let mut ride = corner.ride(rule.leap, self.open_range(rule, corner)?);
        let end = self.ride_leg(&mut ride, corner, rule.leap, &mut |segment, leaps, _| {
            if segment.first == self.from {
                return;
            }
            if quiet {
                emit(segment, leaps, corner);
            } else if let Some(index) = en_passant.and_then(|square| segment.index_of(square)) {
                emit(Segment::single(segment.square(index)), leaps + index, corner);
            }
        })?;
        if let RideEnd::Piece(occupant) = end
            && rule.capture
            && (self.landing == Landing::Attack || position.is_enemy(occupant))
        {
            emit(Segment::single(ride.at), ride.leaps_made, corner);
        }
        Ok(())
    }

    /// As [`ride`](Self::ride), for a leg from `corner`. It passes the squares that the move has emptied, each as a
    /// segment of its own: those of its captures, and its start, unless it has gone round the board to get there.
    #[inline]
    fn ride_leg(
        &self,
        ride: &mut Ride,
        corner: &Corner,
        leap: Offset,
        emit: &mut impl FnMut(Segment, u64, bool),
    ) -> Result<RideEnd> {
        loop {
            let end = self.ride(ride, emit)?;
            let is_emptied = match end {
                RideEnd::Start => ride.heads_back && corner.offset == -leap.times(ride.leaps_made as i64),
                RideEnd::Piece(_) => corner.has_captured(ride.at),
                RideEnd::Circle | RideEnd::Other => false,
            };
            if !is_emptied {
                return Ok(end);
            }
            emit(Segment::single(ride.at), ride.leaps_made, ride.flipped);
        }
    }

    /// How many leaps the last leg of `rule` may make from `corner`, as far as its range and its way allow.
    #[inline]
    fn open_range(&self, rule: &Rule, corner: &Corner) -> Result<u64> {
        match rule.way {
            Way::Lame if self.position.obstacle_count() > 0 => self.clear_lame_leaps(rule),
            Way::Zigzag(zig) => self.clear_zigzags(rule, zig, corner),
            _ if rule.shares_range => Ok(rule.range.saturating_sub(corner.leaps)),
            _ => Ok(rule.range),
        }
    }

    fn clear_lame_leaps(&self, rule: &Rule) -> Result<u64> {
        let mut unhindered = Ride::new(self.from, false, rule.leap, rule.range);
        self.ride(&mut unhindered, &mut |_, _, _| {})?;
        self.position.clear_leaps(self.from, rule.leap, unhindered.leaps_made, MAX_LIST).ok_or_else(winds_too_far)
    }

    /// The squares between a zig and a zag lie on a line of their own, so this rides along it.
    fn clear_zigzags(&self, rule: &Rule, zig: Offset, corner: &Corner) -> Result<u64> {
        let step = zig.mirrored_if(corner.flipped);
        let Some((first, flips)) = self.position.board().fold(corner.at, step) else { return Ok(0) };
        let is_back_at_start = first == self.from || (corner.previous.is_some() && corner.at == self.from);
        if is_back_at_start || self.position.is_obstacle(first) {
            return Ok(0);
        }
        let mut ride = Ride::new(first, corner.flipped ^ flips, rule.leap, rule.range);
        let mut clear = 1u64;
        let end = self.ride(&mut ride, &mut |segment, _, _| clear = clear.saturating_add(segment.len))?;
        Ok(if matches!(end, RideEnd::Circle) { rule.range } else { clear.min(rule.range) })
    }
}
