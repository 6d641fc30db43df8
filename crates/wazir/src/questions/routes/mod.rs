//! Distances, shortest routes, reach, walks and the move graph.
//!
//! The questions are methods of [`Mover`](crate::Mover); this module holds their options and
//! answers. Other pieces stand still, so a route captures on its last move only.
//!
//! | private module | method |
//! |---|---|
//! | `bfs` | breadth-first search on tiles of bits, for distances, routes and reach |
//! | `knight` | the knight's formula, with the corners and the strips under five squares wide handled apart |
//! | `plane` | any leaper's distance on the empty plane, from the convex hull of its leaps |
//! | `distance` | the choice among those; a large wrapped board as copies of itself that tile the plane |
//! | `paths` | the shortest-path DAG, to count and list shortest routes |
//! | `walks` | a transfer matrix, or a power of a polynomial where no walk can meet an edge or an obstacle |
//! | `simple` | self-avoiding walks, on the graph of the squares that they can visit |
//! | `graph` | components, the diameter by bounding eccentricities, and export |
//!
//! ```
//! use wazir::{Board, Budget, Mover, Outcome, Piece, Square};
//!
//! let budget = Budget::default();
//! let knight = Mover::new(Piece::knight(), Board::default())?;
//! let a1 = "a1".parse()?;
//! let h8 = "h8".parse()?;
//! assert_eq!(knight.distance(a1, h8, &budget)?, Outcome::Found(6));
//! assert_eq!(knight.count_paths(a1, h8, &budget)?, 108u32.into());
//!
//! let zebra = Mover::new("zebra".parse()?, Board::infinite())?;
//! let far = Square::new(1 + 3 * 10i64.pow(17), 1);
//! assert_eq!(zebra.distance(a1, far, &budget)?, Outcome::Found(10u64.pow(17)));
//! # Ok::<(), wazir::Error>(())
//! ```

mod bfs;
mod distance;
mod graph;
mod knight;
mod longest;
mod map_builder;
mod paths;
mod plane;
mod reach;
mod router;
mod simple;
mod walks;

pub use distance::DistanceOptions;
pub(crate) use graph::csv_field;
pub use graph::{GraphFormat, GraphSummary, MoveGraph};
pub use longest::UnfinishedTour;
pub use paths::Paths;
pub use reach::ReachOptions;
pub use router::Router;
pub use simple::SimpleWalkOptions;
pub use walks::WalkOptions;
