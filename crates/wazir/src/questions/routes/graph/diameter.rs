//! The diameter, by bounding eccentricities (Takes and Kosters, 2011).
//!
//! A square's eccentricity is its longest distance to another. A search from `w` bounds that of
//! every `v` by `distance(v, w) + eccentricity(w)`, and a square whose bound is no more than the
//! longest distance known needs no search of its own. Nor does the image of another under a symmetry.

use std::cmp::Reverse;

use crate::budget::Reservation;
use crate::graph::{Graph, NONE};
use crate::mover::sets::count;
use crate::questions::arena::Arena;
use crate::questions::lattice::Lattice;
use crate::questions::routes::bfs::{Bfs, Direction};
use crate::{Budget, Mover, Offset, Result, Square, Wrap};

/// A square that may still be an end of the longest route, with the bounds of its eccentricity.
struct Candidate {
    /// Its lattice index.
    index: u32,
    /// A lower bound of its eccentricity.
    least: u32,
    /// An upper bound of its eccentricity.
    most: u32,
}

/// Searches the board again and again, along the moves or against them.
struct Eccentricities<'a> {
    mover: &'a Mover,
    lattice: Lattice,
    search: Bfs,
    /// The graph of the reversed moves, if the search cannot go backwards. It is made on first use.
    origins: Option<(Arena, Graph, Reservation)>,
    /// The result of the last search, by lattice index.
    distances: Vec<u32>,
}

impl Eccentricities<'_> {
    /// The longest distance from or to `start`, or `None` if some square has none.
    fn eccentricity(&mut self, start: Square, direction: Direction, budget: &Budget) -> Result<Option<u32>> {
        if direction == Direction::Backward && !self.search.is_reversible() {
            return self.back_through_lists(start, budget);
        }
        let search = &mut self.search;
        let lattice = self.lattice;
        let distances = &mut self.distances[..];
        let mut reached = 0;
        let mut longest = 0;
        search.clear();
        search.direction = direction;
        search.start(start);
        search.run(u64::MAX, budget, |search| {
            reached += count(search.front());
            longest = search.moves as u32;
            search.record(lattice, distances);
            Ok(())
        })?;
        Ok((reached == self.mover.board().square_count()).then_some(longest))
    }

    /// The longest distance to `start`, by a search of the reversed graph.
    fn back_through_lists(&mut self, start: Square, budget: &Budget) -> Result<Option<u32>> {
        let (arena, graph, _) = match &mut self.origins {
            Some(known) => known,
            unknown => {
                let arena = Arena::new(self.mover, self.lattice, &[], budget)?;
                let (graph, memory) = arena.graph(12, budget, |from, moves| self.mover.moves_into(from, moves))?;
                unknown.insert((arena, graph.reversed(), memory))
            }
        };
        budget.check()?;
        let mut depths = vec![NONE; arena.len()];
        graph.breadth_first(arena.vertex(start).unwrap_or_default(), &mut depths, &mut Vec::new());
        for (&cell, &depth) in arena.cells.iter().zip(&depths) {
            self.distances[cell as usize] = depth;
        }
        Ok(depths.into_iter().max().filter(|&longest| longest != NONE))
    }
}

/// The diameter of a board without other pieces, by a `search` of the whole of it.
pub(super) fn diameter(mover: &Mover, lattice: Lattice, search: Bfs, budget: &Budget) -> Result<Option<u64>> {
    let corner = representative_corner(mover, lattice);
    let shape = mover.shape();
    let _memory = budget.reserve(4 * lattice.len() as u64 + 12 * corner.len() as u64)?;
    let mut candidates = candidates(mover, lattice, corner);
    let mut eccentricities =
        Eccentricities { mover, lattice, search, origins: None, distances: vec![0; lattice.len()] };
    let mut diameter = 0;
    let mut central = false;
    budget.begin("finding the diameter", None);
    while let Some(start) = next_start(&candidates, central) {
        let start = lattice.square(start.index);
        let Some(eccentricity) = eccentricities.eccentricity(start, Direction::Forward, budget)? else {
            return Ok(None);
        };
        diameter = diameter.max(eccentricity);
        for candidate in &mut candidates {
            let away = eccentricities.distances[candidate.index as usize];
            candidate.least = candidate.least.max(eccentricity.saturating_sub(away));
        }
        if !shape.is_symmetric() && eccentricities.eccentricity(start, Direction::Backward, budget)?.is_none() {
            return Ok(None);
        }
        candidates.retain_mut(|candidate| {
            let away = eccentricities.distances[candidate.index as usize];
            candidate.least = candidate.least.max(away);
            candidate.most = candidate.most.min(away + eccentricity);
            candidate.most > diameter
        });
        central = !central;
    }
    Ok(Some(diameter.into()))
}

/// The square to search from. The searches take turns: one from a square that may be far out, to raise the
/// diameter, and one from a `central` square, to lower the upper bounds.
fn next_start(candidates: &[Candidate], central: bool) -> Option<&Candidate> {
    if central {
        candidates.iter().min_by_key(|candidate| (candidate.least, candidate.most))
    } else {
        candidates.iter().min_by_key(|candidate| Reverse(candidate.most))
    }
}

/// The squares of `corner`. Where exchanging columns and rows is a symmetry, only those on or below the diagonal.
fn candidates(mover: &Mover, lattice: Lattice, corner: Lattice) -> Vec<Candidate> {
    let shape = mover.shape();
    // On an empty board, a rook's moves reach any square in two.
    let is_rook = shape.is_alone() && shape.slides(Offset::new(1, 0)) && shape.slides(Offset::new(0, 1));
    let most = if is_rook { 2 } else { u32::MAX };
    let can_transpose = shape.is_alone()
        && shape.is_homogeneous()
        && shape.is_unchanged_by(Offset::transposed)
        && mover.board().wrap() == Wrap::None
        && corner.columns == corner.rows
        && lattice.columns == lattice.rows;
    let squares = corner.squares().filter(|&square| mover.board().contains(square));
    let squares = squares.filter(|square| !can_transpose || square.row <= square.column);
    squares.map(|square| Candidate { index: lattice.index(square), least: 0, most }).collect()
}

/// A bottom left corner in which each square has an image under some symmetry.
fn representative_corner(mover: &Mover, lattice: Lattice) -> Lattice {
    let shape = mover.shape();
    let wrap = mover.board().wrap();
    if !shape.is_alone() || !shape.is_homogeneous() {
        return lattice;
    }
    // Along an axis that goes round, all squares are alike. Along one with a mirror, half are enough.
    let part = |side: u32, goes_round: bool, mirror: fn(Offset) -> Offset| {
        if goes_round {
            1
        } else if shape.is_unchanged_by(mirror) {
            side.div_ceil(2)
        } else {
            side
        }
    };
    Lattice {
        columns: part(lattice.columns, wrap.joins_columns(), |leap| -leap.mirrored_if(true)),
        rows: part(lattice.rows, wrap.joins_rows() && !wrap.is_twisted(), |leap| leap.mirrored_if(true)),
    }
}
