//! A piece's attacks as rays, which say what must be empty or occupied among pieces that are yet to be placed.
//!
//! The tracer follows a rule whose hops may also end on an empty square, since a piece may be put there. Each way that
//! it finds is read back from its corners.

use std::collections::BTreeMap;

use super::Mover;
use super::obstacles::lame_offset;
use super::trace::Corner;
use super::tracer::{Landing, Tracer};
use crate::graph::{Ray, RayStep};
use crate::piece::{Leg, Rule, Way};
use crate::{Error, Offset, Result, Square};

/// The most squares that the rays from one square may name.
const MOST_SQUARES: u64 = 1 << 20;

impl Mover {
    /// The rays of `rules` from the empty square `from`. None of the rules may capture on the way.
    pub(crate) fn rays(&self, rules: &[Rule], from: Square) -> Result<Vec<Ray<Square>>> {
        let tracer = Tracer { position: self.position(), from, landing: Landing::Attack };
        let mut rays = Vec::new();
        let mut size = 0_u64;
        for rule in rules {
            if rule.is_listed() {
                rays.extend(tracer.listed_rays(rule)?);
                continue;
            }
            let hopeful = rule.after(rule.earlier_legs().iter().map(|leg| Leg { quiet: leg.quiet || leg.hop, ..*leg }));
            let squares_per_leap = if rule.way == Way::Lame { rule.leap.length() as u64 } else { 1 };
            // Each way, by the offsets of its corners from the last, with the landings of its last leg.
            let mut ways: BTreeMap<Vec<Offset>, Vec<(u64, Square)>> = BTreeMap::new();
            tracer.trace(&hopeful, &mut |segment, leaps, corner: &Corner| {
                size = size.saturating_add(segment.len.saturating_mul(squares_per_leap));
                if size <= MOST_SQUARES {
                    let corners = corner.backwards().map(|corner| corner.offset).collect();
                    ways.entry(corners).or_default().extend((leaps..).zip(segment.squares()));
                }
            })?;
            for (corners, landings) in ways {
                let Some(mut ray) = tracer.conditions_of_legs(rule, &corners) else { continue };
                size += ray.size() as u64;
                if size > MOST_SQUARES {
                    break;
                }
                ray.steps = tracer.steps(rule, corners[0], &landings);
                rays.push(ray);
            }
            if size > MOST_SQUARES {
                return Err(Error::limit(format!(
                    "the attacks of the {} from one square pass more than the limit of {MOST_SQUARES} squares",
                    self.piece()
                )));
            }
        }
        Ok(rays)
    }
}

impl Tracer<'_> {
    /// The one ray of a `rule` in a box, or a ray for each edge of a graph.
    fn listed_rays(&self, rule: &Rule) -> Result<Vec<Ray<Square>>> {
        let mut landings = Vec::new();
        self.list_landings(rule, |to| landings.push(to))?;
        Ok(match rule.way {
            Way::AlongAnEdge => landings.into_iter().map(|to| Ray::along([to])).collect(),
            _ => vec![Ray::along(landings)],
        })
    }

    /// A ray without steps, for the earlier legs of `rule` if they have these `corners`, from the last to the start.
    /// `None` if a leg would hop over the square that the piece has left.
    fn conditions_of_legs(&self, rule: &Rule, corners: &[Offset]) -> Option<Ray<Square>> {
        let mut ray = Ray::along([]);
        for (leg, ends) in rule.earlier_legs().iter().zip(corners.windows(2).rev()) {
            let mut passed = ends[1] + leg.leap;
            while passed != ends[0] {
                ray.empty.extend(self.other_square(passed));
                passed = passed + leg.leap;
            }
            let corner = self.other_square(ends[0]);
            if !leg.hop {
                ray.empty.extend(corner);
            } else if !leg.quiet {
                // One of the position's own pieces is a hurdle in any case.
                ray.occupied.extend(Some(corner?).filter(|&hurdle| self.position.is_empty(hurdle)));
            }
        }
        Some(ray)
    }

    /// The steps of the last leg of `rule` from `corner`, given its `landings` with their numbers of leaps.
    fn steps(&self, rule: &Rule, corner: Offset, landings: &[(u64, Square)]) -> Vec<RayStep<Square>> {
        let length = rule.leap.length();
        let mut steps = Vec::new();
        let mut leaps_made = 0;
        for &(leaps, to) in landings {
            let mut via = Vec::new();
            for leap in leaps_made..leaps as i64 {
                let start = corner + rule.leap.times(leap);
                match rule.way {
                    Way::Plain | Way::InBox | Way::AlongAnEdge => {}
                    Way::Lame => {
                        via.extend(
                            (1..length).filter_map(|step| self.other_square(start + lame_offset(rule.leap, step))),
                        );
                    }
                    Way::Zigzag(zig) => via.extend(self.other_square(start + zig)),
                }
            }
            leaps_made = leaps as i64;
            steps.push(RayStep { via, to });
        }
        steps
    }

    /// The square at `offset` from the start on the endless plane, unless it is off the board or the start itself.
    fn other_square(&self, offset: Offset) -> Option<Square> {
        let (square, _) = self.position.board().fold(self.from, offset)?;
        Some(square).filter(|&square| square != self.from)
    }
}
