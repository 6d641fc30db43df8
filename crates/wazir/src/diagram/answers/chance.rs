//! The picture of a random walk.

use num_traits::ToPrimitive;

use crate::chance::{Distribution, Fraction};
use crate::diagram::{Diagram, Mark};
use crate::plural::counted;
use crate::{BigUint, Error, Mover, Notation, Result, Square, SquareMap};

/// A board of up to this many squares is shown whole.
const SMALL: i64 = 1 << 10;

/// The most squares of the rectangle round a walk.
const MOST_SQUARES: i128 = 1 << 24;

impl Diagram {
    /// The [distribution](Mover::distribution) after `moves` moves from `from` as a heat map, in which
    /// the greatest chance has two or three digits. It marks the square `to`.
    ///
    /// # Errors
    /// If the squares lie too far apart.
    pub(crate) fn distribution(
        mover: &Mover,
        (from, to): (Square, Option<Square>),
        moves: u64,
        distribution: &Distribution,
        notation: &Notation,
    ) -> Result<Self> {
        let small = mover.board().size().filter(|(columns, rows)| columns * rows <= SMALL);
        let corners = small.into_iter().flat_map(|(columns, rows)| [Square::new(1, 1), Square::new(columns, rows)]);
        let mut low = from;
        let mut high = from;
        for square in distribution.keys().copied().chain(to).chain(corners) {
            low = Square::new(low.column.min(square.column), low.row.min(square.row));
            high = Square::new(high.column.max(square.column), high.row.max(square.row));
        }
        let columns = high.column - low.column + 1;
        let rows = high.row - low.row + 1;
        if i128::from(columns) * i128::from(rows) > MOST_SQUARES {
            return Err(Error::limit(format!("this heat map is past the limit of {MOST_SQUARES} squares")));
        }

        // Chances are shown in units of 10^-power. The power comes from the lengths of numerator and
        // denominator in bits, since a chance may be too small for a float.
        let minus_log2 = |chance: &Fraction| chance.denom().bits() - chance.numer().bits();
        let digits = distribution.values().map(minus_log2).min().unwrap_or(0) as f64 * std::f64::consts::LOG10_2;
        let power = (digits + 1.6).ceil() as u32;
        let scale = BigUint::from(10u8).pow(power) * 2u8;
        let mut numbers = vec![SquareMap::UNREACHED; (columns * rows) as usize];
        for (square, chance) in distribution {
            // Counting in half units lets the next line round to the nearest unit.
            let halves = (chance.numer() * &scale / chance.denom()).to_u32().unwrap_or(0);
            numbers[((square.row - low.row) * columns + square.column - low.column) as usize] = halves.div_ceil(2);
        }

        let piece = mover.piece();
        let start = notation.write(from);
        let after = format!("after {}", counted(moves, "random move"));
        let unit = if power <= 6 { 10u32.pow(power).to_string() } else { format!("1e{power}") };
        let question = Self::new(mover.position(), notation).piece(mover, from).marks(Mark::End, to);
        let mut diagram = Self::new(mover.position(), notation)
            .marks(Mark::End, to)
            .heat(&SquareMap::new(low, columns as usize, numbers), format!("chances in {unit} {after} from {start}"))
            .answers(question.titled(format!("Find where the {piece} on {start} may be {after}")))
            .titled(format!("Where the {piece} from {start} may be {after}"));
        diagram.occupants.remove(&from);
        // The piece would hide a number.
        Ok(if distribution.contains_key(&from) { diagram } else { diagram.piece(mover, from) })
    }
}
