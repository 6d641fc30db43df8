//! The move graph in DIMACS, which numbers the squares from 1. A comment gives the name of each.
//!
//! Where every move can be retraced, each pair is one edge `e 1 2`. Else each move is an arc `a 1 2 1` of length 1,
//! as in DIMACS's format for shortest paths.

use super::MoveGraph;
use crate::{Budget, Error, Notation, Result};

impl MoveGraph {
    /// Hands `write` each line.
    pub(super) fn write_dimacs<E: From<Error>>(
        &self,
        notation: &Notation,
        budget: &Budget,
        mut write: impl FnMut(String) -> Result<(), E>,
    ) -> Result<(), E> {
        let (moves, is_undirected) = self.count_and_retrace(budget)?;
        let _memory = budget.reserve(4 * self.lattice.len() as u64)?;
        let mut numbers = vec![0u32; self.lattice.len()];
        for (number, square) in (1..).zip(self.squares()) {
            numbers[self.lattice.index(square) as usize] = number;
            write(format!("c {number} {}\n", notation.write(square)))?;
        }
        let squares = self.mover.board().square_count();
        write(if is_undirected {
            format!("p edge {squares} {}\n", moves / 2)
        } else {
            format!("p sp {squares} {moves}\n")
        })?;
        self.for_each_list(budget, |from, targets| {
            let from = numbers[self.lattice.index(from) as usize];
            for &to in targets {
                let to = numbers[self.lattice.index(to) as usize];
                if !is_undirected {
                    write(format!("a {from} {to} 1\n"))?;
                } else if from < to {
                    write(format!("e {from} {to}\n"))?;
                }
            }
            Ok(())
        })
    }

    /// The number of moves, and whether each can be retraced.
    fn count_and_retrace(&self, budget: &Budget) -> Result<(u64, bool)> {
        let mover = &self.mover;
        let is_symmetric = mover.shape().is_symmetric();
        let mut moves = 0;
        let mut can_retrace = true;
        self.for_each_list(budget, |from, targets| -> Result<()> {
            moves += targets.len() as u64;
            let leads_back = |&to| mover.position().is_empty(to) && (is_symmetric || mover.can_move(to, from));
            can_retrace = can_retrace && targets.iter().all(leads_back);
            Ok(())
        })?;
        Ok((moves, can_retrace))
    }
}
