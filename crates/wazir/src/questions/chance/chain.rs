//! The squares that a random walk can visit, as a Markov chain.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::budget::Meter;
use crate::graph::{Graph, Partition};
use crate::limits::MAX_SQUARES;
use crate::piece::Rule;
use crate::questions::arena::{Exploration, lines};
use crate::solvers::markov_chain::Chances;
use crate::{BoxShape, Budget, Error, Geometry, Mover, Offset, Result, Square};

/// The bytes of a square, with its entry in the index.
const SQUARE_BYTES: u64 = 112;
/// The bytes of a move, with room for the list to grow.
const MOVE_BYTES: u64 = 8;

/// How a piece picks its move.
pub(super) struct MovePicker {
    /// The mover, once its piece has left the start.
    pub mover: Mover,
    /// If the piece is blind, the leaps that it picks among, whether or not they are moves.
    leaps: Option<Vec<Offset>>,
}

impl MovePicker {
    pub fn new(mover: &Mover, from: Square, blind: bool) -> Result<Self> {
        let mover = mover.leaving(from)?.into_owned();
        if blind && mover.piece().is_on_graph() {
            return Err(Error::input("no edge leads off a graph, so nothing can move blind there"));
        }
        if blind && !mover.rules().iter().all(|rule: &Rule| rule.is_direct() && rule.range == 1) {
            return Err(Error::input(format!(
                "only a leaper can move blind, such as a knight or a king: \
                 the {} rides, hops or can be blocked on its way",
                mover.piece()
            )));
        }
        let mut leaps: Vec<_> = mover.rules().iter().map(|rule| rule.leap).collect();
        leaps.sort_unstable();
        leaps.dedup();
        mover.avoided()?;
        Ok(Self { mover, leaps: blind.then_some(leaps) })
    }

    /// Whether the board has anything for it to fall off or into.
    pub fn may_fall(&self) -> bool {
        let board = self.mover.board();
        self.leaps.is_some() && (board.size().is_some() || board.hole_count() > 0)
    }

    /// Appends to `ends` where each of its choices on `from` leaves it, with `None` for a fall. `moves` is scratch
    /// space.
    fn choices(&self, from: Square, moves: &mut Vec<Square>, ends: &mut Vec<Option<Square>>) -> Result<()> {
        if !self.mover.position().is_empty(from) {
            return Ok(());
        }
        self.mover.moves_into(from, moves)?;
        let board = self.mover.board();
        let end = |&leap| {
            let (to, _) = board.fold(from, leap).filter(|&(to, _)| !board.is_hole(to))?;
            Some(if moves.binary_search(&to).is_ok() { to } else { from })
        };
        match &self.leaps {
            Some(leaps) => ends.extend(leaps.iter().map(end)),
            None => ends.extend(moves.iter().copied().map(Some)),
        }
        Ok(())
    }
}

/// A vertex for each place that the piece can be, the start first, and an edge for each choice.
pub(super) struct Chain {
    pub graph: Graph,
    places: Exploration<Option<Square>>,
    _memory: Meter,
}

impl Chain {
    /// The places that the walk can reach from `from` in `moves` moves, or with `None` in any number.
    pub fn new(picker: &MovePicker, from: Square, moves: Option<u64>, budget: &Budget) -> Result<Self> {
        require_few_squares(&picker.mover, moves)?;
        let mut graph = Graph::default();
        let mut meter = Meter::new(budget)?;
        let mut places = Exploration::new(vec![Some(from)]);
        let mut scratch = Vec::new();
        let mut ends = Vec::new();
        let mut depth = 0;
        budget.begin("listing the moves", None);
        while let Some(layer) = places.next_layer() {
            for vertex in layer {
                let place = places.places()[vertex];
                if let Some(square) = place
                    && Some(depth) != moves
                {
                    picker.choices(square, &mut scratch, &mut ends)?;
                }
                // A piece with no choice stays where it is.
                if ends.is_empty() {
                    ends.push(place);
                }
                let bytes = SQUARE_BYTES * (places.len() + ends.len()) as u64
                    + MOVE_BYTES * (graph.edge_count() + ends.len()) as u64;
                meter.done(1);
                meter.step(ends.len() as u64, bytes, budget)?;
                graph.push(ends.drain(..).map(|end| places.reach(end)));
                if places.len() as u64 > MAX_SQUARES + 1 {
                    return Err(too_many_squares());
                }
            }
            depth += 1;
        }
        Ok(Self { graph, places, _memory: meter })
    }

    /// The chance of each vertex after `moves` moves of `mover`.
    pub fn chances(&self, mover: &Mover, moves: u64, budget: &Budget) -> Result<Chances> {
        let leaps = line_leaps(mover);
        let _memory = budget.reserve(24 * (leaps.len() * self.places.len()) as u64)?;
        // These lines stop at a joined edge, so that no two share two squares.
        let leap_from = |vertex: u32, leap| {
            let from = self.places()[vertex as usize]?;
            let to = match mover.board().geometry() {
                Geometry::Box(shape) => shape.step_from(from, leap, false)?,
                _ => from.plus(leap),
            };
            self.vertex(Some(to))
        };
        let family = |&leap: &Offset| lines::family(self.places.len(), [leap, -leap], leap_from, budget);
        let families: Vec<Partition> = leaps.iter().map(family).collect::<Result<_>>()?;
        Chances::after(moves, &self.graph, &families, budget)
    }

    /// The square of each vertex, or `None` for having fallen off the board.
    pub fn places(&self) -> &[Option<Square>] {
        self.places.places()
    }

    /// The vertex of a place, if the walk can get there.
    pub fn vertex(&self, place: Option<Square>) -> Option<u32> {
        self.places.vertex(place)
    }
}

/// The leaps of the piece's straight rides, along which squares may share their sums. No two are parallel.
fn line_leaps(mover: &Mover) -> Vec<Offset> {
    let rides = mover.shape().rules().iter().filter(|rule| rule.is_direct() && rule.range > 1);
    let along_axes = |leap: Offset| match mover.board().geometry() {
        Geometry::Box(_) => BoxShape::step_of(leap).to_vec(),
        _ => vec![leap.columns, leap.rows],
    };
    // Of parallel leaps the shortest is kept. They have one direction: the leap divided by its common factor.
    let mut shortest = BTreeMap::<Vec<i64>, (i64, Offset)>::new();
    for leap in rides.map(|rule| rule.leap.max(-rule.leap)) {
        let step = along_axes(leap);
        let factor = step.iter().fold(0, |factor, along| along.gcd(&factor)).max(1);
        let direction = step.iter().map(|along| along / factor).collect();
        let kept = shortest.entry(direction).or_insert((factor, leap));
        *kept = (factor, leap).min(*kept);
    }
    shortest.into_values().map(|(_, leap)| leap).collect()
}

/// Refuses at once a walk that would spread over too many squares.
fn require_few_squares(mover: &Mover, moves: Option<u64>) -> Result<()> {
    let size = mover.board().size();
    let ride = mover.shape().longest_ride();
    if size.is_none() && ride == Rule::UNLIMITED && moves != Some(0) {
        return Err(Error::limit(
            "a ride on the infinite board never ends, so no move of it can be picked evenly: \
             give the board a size, or limit the ride, as in R7",
        ));
    }
    // The side of the square that the walk stays within, in leaps.
    let side = moves.unwrap_or(u64::MAX).saturating_mul(ride).saturating_mul(2).saturating_add(1);
    let squares = match size {
        Some((columns, rows)) => side.min(columns as u64).saturating_mul(side.min(rows as u64)),
        None => side.saturating_mul(side),
    };
    // One move is limited as any list of moves is.
    if squares > MAX_SQUARES && moves != Some(1) { Err(too_many_squares()) } else { Ok(()) }
}

fn too_many_squares() -> Error {
    Error::limit(format!("this walk may visit more than the limit of 2^30 ({MAX_SQUARES}) squares"))
}
