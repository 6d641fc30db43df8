//! The moves in a box or on a graph. Their cells lie in no line of the frame, so each landing is listed alone.

use super::tracer::{Landing, Tracer};
use crate::limits::MAX_LIST;
use crate::piece::Rule;
use crate::{Error, Geometry, Result, Square};

impl Tracer<'_> {
    /// Gives `land` each square where a [listed](Rule::is_listed) `rule` lands.
    pub(super) fn list_landings(&self, rule: &Rule, mut land: impl FnMut(Square)) -> Result<()> {
        let board = self.position.board();
        if let Geometry::Graph(graph) = board.geometry() {
            graph.targets(self.from).filter(|&to| self.may_land(rule, to)).for_each(land);
            return Ok(());
        }
        let mut at = self.from;
        for leaps in 1..=rule.range {
            // A ride round a torus ends when it is back at its start.
            let Some((to, _)) = board.fold(at, rule.leap).filter(|&(to, _)| to != self.from) else { break };
            if leaps > MAX_LIST {
                return Err(Error::limit(format!("a ride in a box is past the limit of {MAX_LIST} cells")));
            }
            if self.may_land(rule, to) {
                land(to);
            }
            if !self.position.is_empty(to) {
                break;
            }
            at = to;
        }
        Ok(())
    }

    /// Whether what is on `to` lets `rule` end there.
    fn may_land(&self, rule: &Rule, to: Square) -> bool {
        match self.position.occupant(to) {
            _ if self.position.board().is_hole(to) => false,
            _ if self.landing == Landing::Attack => rule.capture,
            Some(occupant) => rule.capture && self.position.is_enemy(occupant),
            None => rule.quiet,
        }
    }
}
