//! The questions about a random walk.

use std::collections::BTreeMap;

use num_traits::Zero;

use super::chain::{Chain, MovePicker};
use super::fraction::Fraction;
use crate::questions::options::options;
use crate::solvers::markov_chain::hitting_time;
use crate::{Budget, Error, Mover, Result, Square};

options! {
    /// How a random walk moves, and where it is looked for. By default the piece picks among its moves, and is
    /// looked for on the whole board.
    #[derive(Copy)]
    pub struct ChanceOptions {
        /// Looks for it on this square.
        to: Option<Square>,
        /// A leaper picks among all its leaps. One that ends off the board or on a hole is its last, and
        /// any other that is no move, such as one onto a friend, leaves it where it is.
        blind: bool,
    }
}

/// The chance of each square that a piece may be on. Squares whose chance is 0 are left out.
pub type Distribution = BTreeMap<Square, Fraction>;

impl Mover {
    /// The chance of being on the board, or on the options' square, after `moves` random moves from `from`.
    ///
    /// # Errors
    /// If a square is off the board, a piece that is no leaper is to move blind, the walk or its
    /// fraction is past a limit, or the budget runs out.
    #[doc(alias("probability", "random walk", "Markov chain"))]
    pub fn chance(&self, from: Square, moves: u64, options: &ChanceOptions, budget: &Budget) -> Result<Fraction> {
        let picker = self.picker(from, options, budget)?;
        // Without a square to look on, this is the chance of having fallen off.
        let mut chance = Fraction::zero();
        if options.to.is_some() || picker.may_fall() {
            let chain = Chain::new(&picker, from, Some(moves), budget)?;
            if let Some(vertex) = chain.vertex(options.to) {
                chance = chain.chances(self, moves, budget)?.of(vertex, budget)?;
            }
        }
        if options.to.is_some() {
            return Ok(chance);
        }
        // 1 less a fraction in lowest terms is in lowest terms too.
        Ok(Fraction::new_raw(chance.denom() - chance.numer(), chance.denom().clone()))
    }

    /// The [`chance`](Self::chance) of each square. The options' own square is not used.
    ///
    /// # Errors
    /// As for [`chance`](Self::chance).
    pub fn distribution(
        &self,
        from: Square,
        moves: u64,
        options: &ChanceOptions,
        budget: &Budget,
    ) -> Result<Distribution> {
        let chain = Chain::new(&self.picker(from, options, budget)?, from, Some(moves), budget)?;
        let chances = chain.chances(self, moves, budget)?;
        let _memory = budget.reserve(chances.fraction_bytes() * chain.places().len() as u64)?;
        let mut distribution = Distribution::new();
        for (vertex, &place) in (0..).zip(chain.places()) {
            let Some(square) = place else { continue };
            let chance = chances.of(vertex, budget)?;
            if !chance.is_zero() {
                distribution.insert(square, chance);
            }
        }
        Ok(distribution)
    }

    /// The mean number of random moves from `from` until the piece first arrives on the options'
    /// square, or else until it falls off. From a square to itself that is the time to return.
    /// `None` is a mean that is infinite.
    ///
    /// # Errors
    /// As for [`chance`](Self::chance). The infinite board is refused if it has holes or other pieces,
    /// or if the piece cannot retrace its moves.
    #[doc(alias("hitting time", "mean first passage time", "return time"))]
    pub fn expected_moves(&self, from: Square, options: &ChanceOptions, budget: &Budget) -> Result<Option<Fraction>> {
        let picker = self.picker(from, options, budget)?;
        if options.to.is_none() && !picker.may_fall() {
            return Ok(None);
        }
        if self.board().size().is_none() {
            let shape = picker.mover.shape();
            // A walk without drift is a martingale, and is null recurrent at best.
            if shape.is_alone()
                && shape.is_symmetric()
                && shape.open_leaps(1 << 10).is_some_and(|leaps| !leaps.is_empty())
            {
                return Ok(None);
            }
            return Err(Error::input(
                "a mean time on the infinite board is known only for a piece that is alone there, has no long \
                 ride and can retrace its moves: give the board a size",
            ));
        }
        let chain = Chain::new(&picker, from, None, budget)?;
        match chain.vertex(options.to) {
            Some(target) => hitting_time(&chain.graph, target, budget),
            None => Ok(None),
        }
    }

    /// Checks the question, and gives the way that the piece picks its moves.
    fn picker(&self, from: Square, options: &ChanceOptions, budget: &Budget) -> Result<MovePicker> {
        let picker = MovePicker::new(self, from, options.blind)?;
        if let Some(to) = options.to {
            self.board().require(to)?;
        }
        budget.check()?;
        Ok(picker)
    }
}
