//! Distances and routes that are worked out, not searched for: on boards too large to visit.

use std::collections::BTreeSet;

use super::images::{Candidates, candidates};
use super::order;
use super::proofs::{is_plainly_apart, least_moves};
use crate::limits::MAX_LIST;
use crate::questions::routes::bfs::extent::is_searchable;
use crate::questions::routes::knight;
use crate::questions::routes::plane::{LONGEST_LEAP, Plane, RepeatedLeap};
use crate::sorting::{CollectSorted, StableSort};
use crate::{Board, Budget, Error, Mover, Offset, Result, Square, Wrap};

/// On a board of up to this many squares, a search takes a few milliseconds at the most.
const SMALL: u64 = 1 << 20;
/// With at most this many leaps, each at most [`SHORT_LEAP`] long, a [`Plane`] is made in less time than that.
const FEW_LEAPS: usize = 64;
/// The longest leap for which a [`Plane`] is used on a board that could be searched.
const SHORT_LEAP: u64 = 8;
/// Among more obstacles than this, a search is likelier to pay than looking for a way past each.
const FEW_OBSTACLES: u64 = 64;

/// The way, if any, to find distances without a search of the board.
pub(crate) enum Shortcut {
    /// The knight's formula, on an empty flat board.
    Knight,
    /// A leaper's distances on the plane, for a large board with few obstacles.
    Leaper(Plane),
    /// Any other piece on a board too large to search. The plane of its single steps, if there is one, shows what is
    /// out of its reach.
    Other(Option<Plane>),
    /// None is needed, since the board can be searched.
    Needless,
}

/// What [`Shortcut`] knows of two squares.
pub(crate) enum Finding {
    /// The distance, and how to list a route of that length.
    Moves(u64, RouteRecipe),
    OutOfReach,
    /// It takes a search, of at least so many moves.
    AtLeast(u64),
}

/// How to list a route of known length.
pub(crate) enum RouteRecipe {
    /// Each move is the first that lowers the distance by the knight's formula.
    Downhill,
    /// These leaps in any order.
    Mixed(Vec<RepeatedLeap>),
    /// These leaps in this order.
    Ordered(Vec<RepeatedLeap>),
}

impl Shortcut {
    pub fn of(mover: &Mover) -> Self {
        let is_flat = mover.board().wrap() == Wrap::None;
        let shape = mover.shape();
        if is_flat && shape.is_alone() && shape.leaps().is_some_and(|leaps| leaps == knight::LEAPS) {
            return Self::Knight;
        }
        match open_leaps(mover).and_then(|leaps| Plane::new(&leaps)) {
            Some(plane) => Self::Leaper(plane),
            None if is_searchable(mover.board()) => Self::Needless,
            None if is_flat => Self::Other(Plane::new(&Vec::from_iter(shape.steps().collect_sorted::<BTreeSet<_>>()))),
            None => Self::Other(None),
        }
    }

    /// What is known of the distance without a search. `mover` is the one that this was made for, and has left `from`.
    pub fn examine(&self, mover: &Mover, from: Square, to: Square, budget: &Budget) -> Result<Finding> {
        if from == to {
            return Ok(Finding::Moves(0, RouteRecipe::Ordered(Vec::new())));
        }
        if is_plainly_apart(mover, from, to) {
            return Ok(Finding::OutOfReach);
        }
        let target = from.to(to);
        Ok(match self {
            Self::Knight => knight_distance(mover.board(), from, to)
                .map_or(Finding::OutOfReach, |moves| Finding::Moves(moves, RouteRecipe::Downhill)),
            Self::Leaper(plane) => examine_leaper(plane, mover, from, to, budget)?,
            Self::Other(Some(plane)) if plane.at_least(target).is_none() => Finding::OutOfReach,
            Self::Other(_) if mover.board().wrap() == Wrap::None => {
                in_two_moves(mover, from, to).unwrap_or_else(|| Finding::AtLeast(least_moves(mover, from, to).max(2)))
            }
            Self::Other(_) | Self::Needless => Finding::AtLeast(least_moves(mover, from, to)),
        })
    }

    /// A lower bound of the distance on a flat board. `None` proves `to` out of reach.
    pub fn at_least(&self, mover: &Mover, from: Square, to: Square) -> Option<u64> {
        match self {
            Self::Knight => knight_distance(mover.board(), from, to),
            Self::Leaper(plane) => plane.at_least(from.to(to)).and_then(|moves| moves.try_into().ok()),
            Self::Other(_) | Self::Needless => Some(least_moves(mover, from, to)),
        }
    }
}

/// The piece's moves on the empty plane, if they decide its distances on this board and are quicker than a search.
fn open_leaps(mover: &Mover) -> Option<Vec<Offset>> {
    let board = mover.board();
    let shape = mover.shape();
    let is_cheap = shape.stride() <= SHORT_LEAP && mover.position().obstacle_count() <= FEW_OBSTACLES;
    if is_searchable(board) && (board.square_count() <= SMALL || !is_cheap) {
        return None;
    }
    // A bent move that goes round a narrow board can be cut short by its own start.
    let is_wide = board.size().is_some_and(|(columns, rows)| columns.min(rows) as u64 > shape.stride());
    let moves_as_on_plane = board.wrap() == Wrap::None || shape.is_plain() || (shape.is_homogeneous() && is_wide);
    if !moves_as_on_plane {
        return None;
    }
    let is_only_way = is_on_open_plane(mover) || (!is_searchable(board) && shape.longest_ride() == 1);
    shape.open_leaps(LONGEST_LEAP).filter(|leaps| is_only_way || leaps.len() <= FEW_LEAPS)
}

/// Finds the nearest image of `to` on the empty plane. Edges and obstacles can only lengthen a
/// route, so if the piece can make one of that length, it is shortest.
fn examine_leaper(plane: &Plane, mover: &Mover, from: Square, to: Square, budget: &Budget) -> Result<Finding> {
    let Candidates { targets, sure_within } = candidates(mover, from, to);
    let mut bounds: Vec<_> = targets.into_iter().filter_map(|target| Some((plane.at_least(target)?, target))).collect();
    bounds.stable_sort_by_key(|&(bound, target)| (bound, target.length(), target));
    // The fewest moves to any image so far, and a route of that length that the piece can make.
    let mut fewest = u128::MAX;
    let mut route = None;
    for (bound, target) in bounds {
        let is_of_use = |moves: u128| moves < fewest || (moves == fewest && route.is_none());
        if !is_of_use(bound) {
            break;
        }
        let Some(mut runs) = plane.solve(target, budget)? else { continue };
        let moves = runs.iter().map(|run| run.times).sum::<u128>();
        if is_of_use(moves) {
            let is_possible = is_on_open_plane(mover) || order::find(mover, from, to, &mut runs);
            route = is_possible.then_some(runs);
            fewest = moves;
        }
    }
    if sure_within < u64::MAX && fewest > sure_within.into() {
        return Ok(Finding::AtLeast(sure_within.max(least_moves(mover, from, to))));
    }
    if fewest == u128::MAX {
        return Ok(Finding::OutOfReach);
    }
    let moves = u64::try_from(fewest).map_err(|_| Error::limit("the distance is past the limit of 2^64 moves"))?;
    Ok(match route {
        Some(runs) if is_on_open_plane(mover) => Finding::Moves(moves, RouteRecipe::Mixed(runs)),
        Some(runs) => Finding::Moves(moves, RouteRecipe::Ordered(runs)),
        None => Finding::AtLeast(moves),
    })
}

fn knight_distance(board: &Board, from: Square, to: Square) -> Option<u64> {
    let point = |square| Square::new(1, 1).to(square);
    match board.size() {
        Some((columns, rows)) => knight::on_board(Offset::new(columns, rows), point(from), point(to)),
        None => Some(knight::on_plane(from.to(to))),
    }
}

/// Refuses a route that is too long to list.
pub(crate) fn require_listable(moves: u64) -> Result<()> {
    if moves < MAX_LIST {
        return Ok(());
    }
    Err(Error::limit(format!("a route of {moves} moves is past the limit of {MAX_LIST} squares: ask for the distance")))
}

impl RouteRecipe {
    /// The squares of the route of `moves` moves that [`Shortcut::examine`] found.
    pub fn list(&self, board: &Board, from: Square, to: Square, moves: u64, budget: &Budget) -> Result<Vec<Square>> {
        require_listable(moves)?;
        let _memory = budget.reserve((moves + 1) * size_of::<Square>() as u64)?;
        let mut route = Vec::with_capacity(moves as usize + 1);
        let runs = if let Self::Mixed(runs) | Self::Ordered(runs) = self { &runs[..] } else { &[] };
        // The route is made on the plane, and folded onto the board.
        let mut travelled = Offset::ZERO;
        let mut made = vec![0; runs.len()];
        let square = |travelled: Offset| Some(board.fold(from, travelled)?.0).filter(|&square| board.spans(square));
        route.push(from);
        for step in 1..=moves {
            if step % 4096 == 0 {
                budget.check()?;
            }
            let leap = if let Self::Downhill = self {
                let is_downhill = |next| knight_distance(board, next, to) == Some(moves - step);
                knight::LEAPS.into_iter().find(|&leap| square(travelled + leap).is_some_and(is_downhill))
            } else {
                let is_possible =
                    |&run: &usize| made[run] < runs[run].times && square(travelled + runs[run].leap).is_some();
                let mut possible = (0..runs.len()).filter(is_possible);
                let run = match self {
                    // The leap that is furthest behind its share keeps the route near the straight line.
                    Self::Mixed(_) => {
                        possible.min_by_key(|&run| (2 * made[run] as u64 + 1) * moves / runs[run].times as u64)
                    }
                    _ => possible.next(),
                };
                if let Some(run) = run {
                    made[run] += 1;
                }
                run.map(|run| runs[run].leap)
            };
            travelled = travelled + leap.ok_or_else(|| Board::past_the_limit("a square of the route"))?;
            route.extend(square(travelled));
        }
        Ok(route)
    }
}

/// Whether the board is infinite, and has no holes or other pieces.
fn is_on_open_plane(mover: &Mover) -> bool {
    mover.board().size().is_none() && mover.shape().is_alone()
}

/// A route of one move, or else one of two straight moves in different directions.
fn in_two_moves(mover: &Mover, from: Square, to: Square) -> Option<Finding> {
    let through = |squares: &[Square]| {
        let runs: Vec<RepeatedLeap> =
            squares.windows(2).map(|pair| RepeatedLeap { leap: pair[0].to(pair[1]), times: 1 }).collect();
        Finding::Moves(runs.len() as u64, RouteRecipe::Ordered(runs))
    };
    if mover.can_move(from, to) {
        return Some(through(&[from, to]));
    }
    let target = from.to(to);
    let leaps = || mover.rules().iter().map(|rule| rule.leap);
    let turns = leaps().flat_map(|first| leaps().map(move |second| (first, second))).filter_map(|(first, second)| {
        // Cramer's rule solves target = times * first + other * second.
        let times = i64::try_from(target.cross(second).checked_div(first.cross(second))?).ok()?;
        let offset = Offset::new(first.columns.checked_mul(times)?, first.rows.checked_mul(times)?);
        Some(mover.board().fold(from, offset)?.0)
    });
    let is_route =
        |&turn: &Square| mover.position().is_empty(turn) && mover.can_move(from, turn) && mover.can_move(turn, to);
    turns.filter(is_route).min().map(|turn| through(&[from, turn, to]))
}
