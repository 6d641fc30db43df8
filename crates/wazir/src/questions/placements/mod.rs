//! Peaceful placements and covers: the most pieces that leave each other alone, and the fewest
//! that occupy or attack every square. These are the maximum independent sets and the minimum
//! dominating sets of the graph of attacks.
//!
//! A piece attacks where it could capture if no other placed piece stood in the way. An attack one
//! way breaks the peace. The position's own pieces stay where they are, and act as holes.
//!
//! Placed pieces do block each other where the options have armies, attacks or blockers, and where the piece captures
//! by a lame, hopping or bent move. A SAT solver answers those questions.
//!
//! ```
//! use wazir::counts::Shard;
//! use wazir::placements::{CoverOptions, PlaceOptions};
//! use wazir::{Board, Budget, Mover};
//!
//! let queen = Mover::new("queen".parse()?, Board::default())?;
//! let budget = Budget::default();
//! let ways = queen.count_placements(&PlaceOptions::new(), Shard::WHOLE, &budget)?;
//! assert_eq!((ways.pieces(), ways.count().to_string().as_str()), (Some(8), "92"));
//!
//! let cover = queen.cover(&CoverOptions::new(), &budget)?.found();
//! assert_eq!(cover.map(|cover| cover.len()), Some(5));
//! # Ok::<(), wazir::Error>(())
//! ```

mod answer;
mod arrangement;
mod attacks;
mod conditions;
mod cover;
mod formula;
mod modelled;
mod options;
mod place;
mod question;
#[cfg(test)]
mod tests;

pub use answer::{Placement, PlacementCount, Placements, Unfinished};
pub use arrangement::{Arrangement, PieceKind};
pub(crate) use attacks::AttackGraph;
pub(crate) use conditions::{Conditions, Modelled, kinds, require_armies, require_lines_to_block};
pub(crate) use options::PEACEFUL_OR_TOTAL;
pub use options::{AttackRange, CoverOptions, Pieces, PlaceOptions};
