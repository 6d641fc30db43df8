//! The number of moves from every square.

use super::arena::RideCliques;
use super::classes::{SquareClasses, sample_moves};
use super::lattice::Lattice;
use crate::budget::Meter;
use crate::graph::bits::{Bits, Wide};
use crate::mover::lines;
use crate::{Budget, Cell, MoveCount, Mover, Result, Square, SquareMap};

impl Mover {
    /// The number of moves from every square of a finite board. An occupied square has none.
    ///
    /// ```
    /// use wazir::{Board, Budget, Cell, Mover, Piece};
    ///
    /// let mobility = Mover::new(Piece::knight(), Board::default())?.mobility(&Budget::default())?;
    /// assert_eq!(mobility.get("c2".parse()?), Some(Cell::Number(6)));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The board is infinite or past 2^30 squares, a square has too many moves to count, or the budget runs out.
    #[doc(alias = "degree")]
    pub fn mobility(&self, budget: &Budget) -> Result<SquareMap> {
        let lattice = Lattice::new(self.board(), "mobility")?;
        budget.check()?;
        let _memory = budget.reserve(4 * lattice.len() as u64)?;
        let mover = self.for_one_move();
        let mut values = match MobilityMethod::choose(mover, lattice) {
            MobilityMethod::Lines => by_lines(mover, lattice, budget)?,
            MobilityMethod::RideCliques => by_cliques(mover, lattice, budget)?,
            MobilityMethod::AnswerClasses(classes) => by_classes(mover, lattice, &classes, budget)?,
        };
        for square in self.position().obstacles() {
            values[lattice.index(square) as usize] = if self.board().is_hole(square) { SquareMap::HOLE } else { 0 };
        }
        Ok(SquareMap::new(Square::new(1, 1), lattice.columns as usize, values))
    }
}

/// The ways to count the moves of every square.
enum MobilityMethod {
    /// One walk along each line of a flat board, for straight rules that never meet.
    Lines,
    /// Inclusion and exclusion over the free stretches of long rides.
    RideCliques,
    /// A count for one square of each class.
    AnswerClasses(SquareClasses),
}

impl MobilityMethod {
    /// The method that promises the least work.
    fn choose(mover: &Mover, lattice: Lattice) -> Self {
        let classes = SquareClasses::new(mover, 1, None);
        let squares = lattice.len() as u64;
        if classes.len() > squares / 8 && lines::can_count_lines(mover) {
            Self::Lines
        } else if classes.len() > 64
            && RideCliques::suit(mover)
            && classes.len().saturating_mul(sample_moves(mover)) > 64 * squares
        {
            Self::RideCliques
        } else {
            Self::AnswerClasses(classes)
        }
    }
}

/// The number of moves from all the squares.
pub(super) fn count_all_moves(mover: &Mover, lattice: Lattice, budget: &Budget) -> Result<u64> {
    let mut total = 0;
    if let MobilityMethod::AnswerClasses(classes) = MobilityMethod::choose(mover, lattice) {
        count_classes(mover, lattice, &classes, budget, |_, squares, count| {
            total += squares * count;
            Ok(())
        })?;
        return Ok(total);
    }
    let number = |cell| if let Cell::Number(moves) = cell { u64::from(moves) } else { 0 };
    Ok(mover.mobility(budget)?.rows().flatten().map(number).sum())
}

/// Calls `visit` for each class with its first square, its number of squares, and the number of moves from each.
fn count_classes(
    mover: &Mover,
    lattice: Lattice,
    classes: &SquareClasses,
    budget: &Budget,
    mut visit: impl FnMut(Square, u64, u64) -> Result<()>,
) -> Result<()> {
    budget.begin("counting moves", Some(lattice.len() as u64));
    let mut meter = Meter::new(budget)?;
    let mut scratch = Vec::new();
    for (square, squares) in classes.iter() {
        let count = if mover.position().is_empty(square)
            && let MoveCount::Finite(count) = mover.count_from_empty(square, &mut scratch)?
        {
            count
        } else {
            0
        };
        visit(square, squares, count)?;
        meter.done(squares);
        meter.step(count + 64, 0, budget)?;
    }
    Ok(())
}

/// The number of moves by lattice index, from one count for each class.
fn by_classes(mover: &Mover, lattice: Lattice, classes: &SquareClasses, budget: &Budget) -> Result<Vec<u32>> {
    let mut values = Vec::with_capacity(lattice.len());
    let columns = lattice.columns as usize;
    let mut meter = Meter::new(budget)?;
    // What lies between the first squares of two classes repeats the square to its left, or the row below.
    let mut fill_to = |values: &mut Vec<u32>, index: usize| -> Result<()> {
        let end_of_row = values.len().next_multiple_of(columns);
        values.resize(index.min(end_of_row), values.last().copied().unwrap_or(0));
        while values.len() < index {
            values.extend_from_within(values.len() - columns..);
            meter.step(columns as u64 / 8, 0, budget)?;
        }
        Ok(())
    };
    count_classes(mover, lattice, classes, budget, |square, _, count| {
        fill_to(&mut values, lattice.index(square) as usize)?;
        values.push(count as u32);
        Ok(())
    })?;
    fill_to(&mut values, lattice.len())?;
    Ok(values)
}

/// The number of moves by lattice index. For each rule it walks each line backwards from its last square.
fn by_lines(mover: &Mover, lattice: Lattice, budget: &Budget) -> Result<Vec<u32>> {
    let rules = mover.shape().rules();
    let mut values = vec![0; lattice.len()];
    let mut meter = Meter::new(budget)?;
    budget.begin("counting moves", Some(lattice.len() as u64 * rules.len() as u64));
    for rule in rules {
        for last in lattice.squares().filter(|square| !mover.board().spans(square.plus(rule.leap))) {
            lines::count_line(mover, rule, last, |from, count| {
                values[lattice.index(from) as usize] += count as u32;
                meter.done(1);
                meter.step(1, 0, budget)
            })?;
        }
    }
    Ok(values)
}

/// The number of moves by lattice index: those outside the cliques, plus the inclusion-exclusion sum over the cliques.
fn by_cliques(mover: &Mover, lattice: Lattice, budget: &Budget) -> Result<Vec<u32>> {
    let ride_cliques = RideCliques::new(mover, lattice, budget)?;
    let mut meter = Meter::new(budget)?;
    let mut values = Vec::with_capacity(lattice.len());
    let mut moves = Vec::new();
    budget.begin("counting moves", None);
    for from in lattice.squares() {
        let work = ride_cliques.other_moves(from, &mut moves)?;
        values.push(moves.len() as u32);
        meter.step(work, 0, budget)?;
    }
    let avoided = Wide::of(lattice.len(), mover.avoided()?.into_iter().flatten().map(|square| lattice.index(square)));
    ride_cliques.cliques.for_each_term(&mut |set, is_added| {
        let open = set.iter().filter(|&&cell| !avoided.has(cell)).count() as u32;
        for &cell in set {
            let value = &mut values[cell as usize];
            let others = open - u32::from(!avoided.has(cell));
            *value = if is_added { value.wrapping_add(others) } else { value.wrapping_sub(others) };
        }
        meter.step(4 * set.len() as u64 + 64, 0, budget)
    })?;
    Ok(values)
}
