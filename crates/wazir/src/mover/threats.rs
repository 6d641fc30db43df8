//! The squares that the pieces of a FEN could capture on.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::list::sort_within_limit;
use super::rules::rules_for;
use super::tracer::{Landing, Tracer};
use crate::limits::MAX_LIST;
use crate::{Occupant, Position, Result, Side, SquareSet};

impl Position {
    /// The squares, empty or not, on which the FEN's pieces of `side` could capture.
    pub(crate) fn threatened(&self, side: Option<Side>) -> Result<SquareSet> {
        let mut rules_of_letters = FxHashMap::default();
        let mut all = Vec::new();
        let mut own = Vec::new();
        for (from, occupant) in self.occupants() {
            let Occupant::Letter(letter) = occupant else { continue };
            let owner = occupant.side(self.side());
            if side.is_some_and(|side| side != owner) {
                continue;
            }
            let position = self.for_side(owner).without(from);
            let rules = match rules_of_letters.entry((letter, self.is_promoted(from))) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(rules_for(&self.piece_on(from)?, &position)?),
            };
            own.clear();
            Tracer { position: &position, from, landing: Landing::Attack }.list(rules, &mut own)?;
            all.extend_from_slice(&own);
            if all.len() as u64 > 2 * MAX_LIST {
                sort_within_limit(&mut all, "attacked squares")?;
            }
        }
        sort_within_limit(&mut all, "attacked squares")?;
        Ok(all.into())
    }
}
