//! The limits that the questions share. The manual lists them all.

/// The longest side of a board, the longest leap and the most leaps that a number may give a rider.
pub(crate) const MAX_SIDE: i64 = 1_000_000_000;

/// The largest coordinate on the infinite board. A limited ride adds at most as much again, so
/// coordinates and their differences fit `i64`.
pub(crate) const MAX_COORDINATE: i64 = MAX_SIDE * MAX_SIDE;

/// The most squares that a question may visit, so that an index fits `u32` with room to spare.
pub(crate) const MAX_SQUARES: u64 = 1 << 30;

/// The longest list of moves or attacked squares.
pub(crate) const MAX_LIST: u64 = 10_000_000;

/// The longest piece notation, in characters.
pub(crate) const MAX_NOTATION: usize = 1_000;

/// The most legs that notation may give a move: as many as go once round a circle.
pub(crate) const MAX_LEGS: usize = 8;

/// The most ways to turn that a piece may have: each is a first leap and a direction for every later leg.
pub(crate) const MAX_PATHS: usize = 10_000;

/// The most vertices of a graph that is given as a board.
pub(crate) const MAX_VERTICES: u64 = 10_000_000;

/// The most edges of a graph that is given as a board.
pub(crate) const MAX_EDGES: u64 = 50_000_000;

/// The longest leap along one axis of a box.
pub(crate) const MAX_BOX_LEAP: i64 = 10_000;

/// The most directions of a piece in a box.
pub(crate) const MAX_BOX_DIRECTIONS: usize = 100_000;
