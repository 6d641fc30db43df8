//! The move graph: a vertex for each square that exists, and an edge for each move.
//!
//! An occupied square is a vertex that no edge leaves; a capture is an edge into it.

mod csv_field;
mod diameter;
mod dimacs;
mod export;
mod summary;

pub(crate) use csv_field::csv_field;
pub use export::GraphFormat;
pub use summary::GraphSummary;

use crate::budget::Meter;
use crate::questions::lattice::Lattice;
use crate::{Budget, Error, Mover, Result, Square};

const QUESTION: &str = "the move graph";

/// The move graph of a finite board, from [`Mover::graph`]. It lists its moves as they are read,
/// so it takes no memory.
#[derive(Clone, Debug)]
pub struct MoveGraph {
    pub(crate) mover: Mover,
    lattice: Lattice,
}

impl Mover {
    /// The move graph, to read, summarise or export.
    ///
    /// # Errors
    ///
    /// The board is infinite or past 2^30 squares, or the budget has run out.
    pub fn graph(&self, budget: &Budget) -> Result<MoveGraph> {
        budget.check()?;
        self.avoided()?;
        Ok(MoveGraph { mover: self.clone(), lattice: Lattice::new(self.board(), QUESTION)? })
    }
}

impl MoveGraph {
    /// The squares that exist, by column and then row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Send + use<> {
        let board = self.mover.board().clone();
        let Lattice { columns, rows } = self.lattice;
        let all = (1..=i64::from(columns))
            .flat_map(move |column| (1..=i64::from(rows)).map(move |row| Square::new(column, row)));
        all.filter(move |&square| board.contains(square))
    }

    /// The moves, sorted by first square and then by second. A square whose moves are past the
    /// limit of a list gives an error.
    pub fn moves(&self) -> impl Iterator<Item = Result<(Square, Square)>> + Send + use<> {
        let mover = self.mover.clone();
        self.squares().flat_map(move |from| {
            let mut targets = Vec::new();
            let listed = if mover.position().is_empty(from) { mover.moves_into(from, &mut targets) } else { Ok(()) };
            let failure = listed.err().map(Err);
            failure.into_iter().chain(targets.into_iter().map(move |to| Ok((from, to))))
        })
    }

    /// Gives `visit` each empty square with its moves.
    fn for_each_list<E: From<Error>>(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(Square, &[Square]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut meter = Meter::new(budget)?;
        let mut targets = Vec::new();
        budget.begin("listing the moves", Some(self.mover.board().square_count()));
        for from in self.squares().filter(|&from| self.mover.position().is_empty(from)) {
            self.mover.moves_into(from, &mut targets)?;
            visit(from, &targets)?;
            meter.done(1);
            meter.step(targets.len() as u64 + 8, 0, budget)?;
        }
        Ok(())
    }
}
