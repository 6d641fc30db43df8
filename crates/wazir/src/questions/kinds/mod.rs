//! Mixed sets of pieces, and colourings. In both only pairs of squares clash, and an answer is an
//! [`Arrangement`](crate::placements::Arrangement).
//!
//! ```
//! use wazir::counts::Shard;
//! use wazir::kinds::{ColourOptions, MixedOptions, PieceList};
//! use wazir::{Board, Budget, Mover};
//!
//! let board = Board::new(3, 3)?;
//! let budget = Budget::default();
//! let list: PieceList = "2 kings, 1 rook".parse()?;
//! let ways = list.count_placements(&board.clone().into(), &MixedOptions::new(), Shard::WHOLE, &budget)?;
//! assert_eq!(ways, 4_u32.into());
//!
//! let queen = Mover::new("queen".parse()?, board)?;
//! let colouring = queen.colour(&ColourOptions::new(), &budget)?.found();
//! assert_eq!(colouring.map(|colouring| colouring.iter().len()), Some(5));
//! # Ok::<(), wazir::Error>(())
//! ```

mod colouring;
mod list;
mod mixed;

pub use colouring::{ColourOptions, ColouringCount};
pub use list::PieceList;
pub use mixed::MixedOptions;
