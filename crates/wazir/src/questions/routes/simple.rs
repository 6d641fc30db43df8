//! Counting the routes that repeat no square: self-avoiding walks and loops.
//!
//! This lists the squares that a walk can visit, and `solvers::simple_paths` counts by the cheapest of three methods:
//!
//! - The sweep that counts tours may also skip squares, and keeps the number of moves in its states if that is
//!   given. Without one, it sweeps only half of a symmetric board where it can.
//! - On a small board with many moves, such as a queen's, a state is the squares visited and the last of them.
//! - Short walks on a wide board are followed one by one. Of those that a symmetry turns into each other, one
//!   counts for all.

use crate::budget::Meter;
use crate::engine::Shard;
use crate::graph::{Graph, Layout};
use crate::limits::MAX_SQUARES;
use crate::questions::arena::Exploration;
use crate::questions::lattice::Lattice;
use crate::questions::options::options;
use crate::questions::routes::bfs::extent::check_extent;
use crate::questions::routes::walks::WalkOptions;
use crate::questions::tours::{self, TourOptions};
use crate::questions::work_dir::Identity;
use crate::solvers::hamiltonian::Hamiltonian;
use crate::solvers::simple_paths;
use crate::{BigUint, Budget, Error, Mover, Result, Square};

/// The bytes of a square of the graph, with its entry in the index.
const SQUARE_BYTES: u64 = 128;
/// The bytes of a move of the graph, with room for its reverse.
const MOVE_BYTES: u64 = 16;

/// Up to this many squares, a count of loops lists the moves of the whole board, to see whether all can be retraced.
/// On a larger board, only the moves within a loop's reach decide that.
const SURVEYED: u64 = 1 << 16;

options! {
    /// Which routes [`Mover::simple_walks`] counts. By default they go from any square to any square.
    #[derive(Copy)]
    pub struct SimpleWalkOptions {
        /// Only the walks that start on this square, or the loops that pass through it.
        from: Option<Square>,
        /// Only the walks that end on this square. A loop has no end to choose.
        to: Option<Square>,
        /// Loops of at least three squares, wherever they start. The move back to the start counts.
        closed: bool,
        /// The remainder of the count after division by this number.
        modulo: Option<u64>,
    }
}

impl Mover {
    /// The number of routes that repeat no square, or one `shard` of it. They have exactly `moves`
    /// moves, or with `None` any number, none included.
    ///
    /// A route and its reverse are two. A loop and its reverse are one if the piece can retrace every
    /// move on this board.
    ///
    /// ```
    /// use wazir::counts::Shard;
    /// use wazir::routes::SimpleWalkOptions;
    /// use wazir::{Board, Budget, Mover, Piece};
    ///
    /// let wazir = Mover::new("wazir".parse::<Piece>()?, Board::new(3, 3)?)?;
    /// let corners = SimpleWalkOptions::new().from("a1".parse()?).to("c3".parse()?);
    /// assert_eq!(wazir.simple_walks(None, &corners, Shard::WHOLE, &Budget::default())?, 12u8.into());
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`walks`](Self::walks), if a loop is given a last square, and on the infinite board
    /// without `moves`. It gives up early if no method can finish.
    #[doc(alias("self-avoiding walks", "self-avoiding polygons", "simple paths", "simple cycles"))]
    pub fn simple_walks(
        &self,
        moves: Option<u64>,
        options: &SimpleWalkOptions,
        shard: Shard,
        budget: &Budget,
    ) -> Result<BigUint> {
        if options.closed && options.to.is_some() {
            return Err(Error::input("a loop ends beside its start: ask for a last square or for loops, not both"));
        }
        let mover = WalkOptions { from: options.from, to: options.to, modulo: options.modulo }.validate(self)?;
        mover.avoided()?;
        let identity = || Identity::new("walks PIECE --simple").option("moves", moves).options(options).shard(shard);
        let budget = &self.asking(identity, budget)?;
        let count = match moves {
            // So few moves cannot repeat a square.
            Some(moves @ 0..=1) if !options.closed => {
                let walks = WalkOptions { from: options.from, to: options.to, modulo: None };
                shard.share(self.walks(moves, &walks, budget)?)
            }
            Some(moves) if self.board().size().is_some() && moves > self.board().square_count() => BigUint::ZERO,
            _ => count(&mover, moves, options, shard, budget)?,
        };
        Ok(if let Some(modulus) = options.modulo { count % modulus } else { count })
    }
}

/// The exact number of routes, or a shard of it. The piece has left its start.
fn count(
    mover: &Mover,
    moves: Option<u64>,
    options: &SimpleWalkOptions,
    shard: Shard,
    budget: &Budget,
) -> Result<BigUint> {
    if moves.is_none()
        && let Some(count) = count_stretched(mover, options, shard, budget)?
    {
        return Ok(count);
    }
    let &SimpleWalkOptions { from, to, closed, .. } = options;
    let mut meter = Meter::new(budget)?;
    let starts = starts(mover, moves, options, budget)?;
    let (reached, mut graph) = move_graph(mover, starts, moves, closed, &mut meter, budget)?;
    let squares = reached.places();
    let vertex = |square| reached.vertex(square);
    if to.is_some_and(|to| vertex(to).is_none()) {
        return Ok(BigUint::ZERO);
    }
    // The moves from the furthest squares are not listed, but a sweep is far quicker on moves that go both ways.
    if mover.shape().is_symmetric() && squares.iter().all(|&square| mover.position().is_empty(square)) {
        graph = graph.union(&graph.reversed());
    }
    let problem =
        Hamiltonian { from: from.and_then(vertex), to: to.and_then(vertex), closed, ..Hamiltonian::new(graph) };
    let moves = moves.map(|moves| moves.min(squares.len() as u64 + 1) as u32);
    simple_paths::count(&problem, moves, &layout(squares, mover.board().is_flat()), shard, budget)
}

/// The number of routes of any length, if the board is a long strip of a table.
fn count_stretched(
    mover: &Mover,
    options: &SimpleWalkOptions,
    shard: Shard,
    budget: &Budget,
) -> Result<Option<BigUint>> {
    // With no piece to capture or to start from, the walks keep to the empty squares, as tours do.
    let is_like_a_tour = mover.position().occupant_count() == 0 && mover.board().square_count() <= MAX_SQUARES;
    if !is_like_a_tour {
        return Ok(None);
    }
    let mut ends = TourOptions::new().closed(options.closed);
    ends.from = options.from;
    ends.to = options.to;
    let Some(short) = tours::on_short_strip(mover, &ends, shard, budget)? else { return Ok(None) };
    simple_paths::count_stretched(&short.problem, &short.stretch, budget)
}

/// The squares to list the moves from.
fn starts(mover: &Mover, moves: Option<u64>, options: &SimpleWalkOptions, budget: &Budget) -> Result<Vec<Square>> {
    let board = mover.board();
    let endless = |what| Err(Error::input(format!("the infinite board has no end of {what}")));
    match (board.size(), options.from) {
        (None, _) if moves.is_none() => endless("walks of any length: give the number of moves"),
        (None, None) => endless("squares to start a walk on: give the first square"),
        (size, Some(from)) if size.is_none() || !options.closed || board.square_count() > SURVEYED => {
            check_extent(mover, moves, "counting these walks")?;
            Ok(vec![from])
        }
        _ => {
            let lattice = Lattice::new(board, "counting the walks from every start")?;
            drop(budget.reserve(SQUARE_BYTES * lattice.len() as u64)?);
            let is_start =
                |&square: &Square| board.contains(square) && (!options.closed || mover.position().is_empty(square));
            Ok(lattice.squares().filter(is_start).collect())
        }
    }
}

/// The squares that a route of so many `moves` can visit from `starts`, and the moves that it can make.
fn move_graph(
    mover: &Mover,
    starts: Vec<Square>,
    moves: Option<u64>,
    closed: bool,
    meter: &mut Meter,
    budget: &Budget,
) -> Result<(Exploration<Square>, Graph)> {
    let mut reached = Exploration::new(starts);
    let mut graph = Graph::default();
    let mut onward = Vec::new();
    let mut left = moves.unwrap_or(u64::MAX);
    budget.begin("listing the moves", None);
    while let Some(layer) = reached.next_layer() {
        for vertex in layer {
            let square = reached.places()[vertex];
            onward.clear();
            if left > 0 && mover.position().is_empty(square) {
                mover.moves_into(square, &mut onward)?;
            }
            if closed {
                // A loop cannot capture, and its last move finds no new square.
                onward.retain(|&next| mover.position().is_empty(next) && (left > 1 || reached.vertex(next).is_some()));
            }
            let vertices = reached.len() + onward.len();
            let edges = graph.edge_count() + onward.len();
            if edges + 4 * vertices >= 1 << 31 {
                return Err(Error::limit("these walks need a list of every move, and are past the limit of 2^31"));
            }
            meter.step(1 + onward.len() as u64, SQUARE_BYTES * vertices as u64 + MOVE_BYTES * edges as u64, budget)?;
            graph.push_set(onward.iter().map(|&next| reached.reach(next)));
        }
        left = left.saturating_sub(1);
    }
    Ok((reached, graph))
}

/// The squares, with the rows and columns that have none closed up.
fn layout(squares: &[Square], is_plane: bool) -> Layout {
    let sorted = |coordinate: fn(&Square) -> i64| {
        let mut values: Vec<i64> = squares.iter().map(coordinate).collect();
        values.sort_unstable();
        values.dedup();
        values
    };
    let columns = sorted(|square| square.column);
    let rows = sorted(|square| square.row);
    let rank = |values: &[i64], value: i64| values.partition_point(|&other| other < value) as u32;
    let point = |square: &Square| [rank(&columns, square.column), rank(&rows, square.row)];
    let size = [columns.len().max(1) as u32, rows.len().max(1) as u32];
    let period = if is_plane { size } else { Layout::NO_PERIOD };
    Layout { size, period, points: squares.iter().map(point).collect() }
}
