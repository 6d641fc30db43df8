//! A person's deductions about a Star Battle, where each region, row and column takes the same number of stars.
//!
//! A *unit* is a region, a row or a column. It has *room* if the stars that it lacks can all be put on its open
//! vertices, with no two in conflict and no unit overfull.

use std::ops::Range;

use super::marks::{Choice, Elimination, Need, PencilMarks};
use crate::graph::{Partition, Relation};

/// The indices of the families of units.
const REGIONS: usize = 0;
const ROWS: usize = 1;
const COLUMNS: usize = 2;
/// The most rows or columns of a band, which is compared with the regions that cross it.
const WIDEST_BAND: usize = 4;
/// A unit is taken to have room if so many trial stars do not settle that. It then gives no deduction.
const MOST_TRIALS: u32 = 200;

/// A region, row or column: the index of its family, and of its class in that family.
type Unit = (usize, u32);

/// Where to look for a medium deduction.
enum Spot {
    /// Around a star that was given.
    Star(u32),
    /// In a unit that may have all its stars.
    Full(Unit),
    /// Wherever a star might leave this unit without room.
    Room(Unit),
    /// In these neighbouring lines of a family, which some regions may fill.
    RegionsInBand(usize, Range<u32>),
    /// In the regions that cross these neighbouring lines of a family, which the lines may fill.
    BandInRegions(usize, Range<u32>),
}

/// A Star Battle in the solver's terms.
pub(crate) struct StarPuzzle<'a> {
    conflicts: &'a Relation,
    /// The regions, the rows and the columns.
    families: &'a [Partition; 3],
    /// How many stars each unit takes.
    quota: usize,
    /// The simplest rules come first.
    spots: Vec<Spot>,
    /// What is known of each vertex before any deduction.
    start: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Open,
    Star,
    RuledOut,
}

impl<'a> StarPuzzle<'a> {
    /// The `given` vertices have stars, and only those that are `allowed` may take another.
    pub fn new(
        conflicts: &'a Relation,
        families: &'a [Partition; 3],
        quota: usize,
        given: &[u32],
        allowed: &[bool],
    ) -> Self {
        let mut start = vec![Cell::RuledOut; allowed.len()];
        for (cell, &is_allowed) in start.iter_mut().zip(allowed) {
            if is_allowed {
                *cell = Cell::Open;
            }
        }
        let mut spots = Vec::new();
        for &star in given {
            start[star as usize] = Cell::Star;
            spots.push(Spot::Star(star));
        }
        for spot in [Spot::Full, Spot::Room] {
            for unit in units(families) {
                spots.push(spot(unit));
            }
        }
        for width in 1..=WIDEST_BAND as u32 {
            for family in [ROWS, COLUMNS] {
                for last in width..=families[family].len() as u32 {
                    spots.push(Spot::RegionsInBand(family, last - width..last));
                    spots.push(Spot::BandInRegions(family, last - width..last));
                }
            }
        }
        Self { conflicts, families, quota, spots, start }
    }

    /// The pencil marks before any deduction. What the given stars rule out is still open, so that a step can say it.
    pub fn marks(&self) -> StarMarks<'_> {
        StarMarks { puzzle: self, cells: self.start.clone() }
    }

    fn vertices(&self, (family, class): Unit) -> &'a [u32] {
        self.families[family].classes.targets(class)
    }

    fn unit_of(&self, family: usize, vertex: u32) -> Unit {
        (family, self.families[family].class_of[vertex as usize])
    }

    fn need(&self, unit: Unit) -> Need {
        match unit {
            (REGIONS, class) => Need::Class(class),
            (family, _) => Need::Line { family: family as u32, through: self.vertices(unit)[0] },
        }
    }
}

fn units(families: &[Partition; 3]) -> Vec<Unit> {
    let mut units = Vec::new();
    for (family, partition) in families.iter().enumerate() {
        for class in 0..partition.len() as u32 {
            units.push((family, class));
        }
    }
    units
}

/// The pencil marks of a Star Battle. A unit's only choice is a vertex without which it has no room.
#[derive(Clone)]
pub(crate) struct StarMarks<'a> {
    puzzle: &'a StarPuzzle<'a>,
    cells: Vec<Cell>,
}

impl StarMarks<'_> {
    fn is_open(&self, vertex: u32) -> bool {
        self.cells[vertex as usize] == Cell::Open
    }

    /// How many more stars `unit` takes.
    fn lacking(&self, unit: Unit) -> usize {
        let stars = self.puzzle.vertices(unit).iter().filter(|&&vertex| self.cells[vertex as usize] == Cell::Star);
        self.puzzle.quota.saturating_sub(stars.count())
    }

    /// The open vertices that pass `test`.
    fn open_where(&self, test: &dyn Fn(u32) -> bool) -> Vec<u32> {
        (0..self.cells.len() as u32).filter(|&vertex| self.is_open(vertex) && test(vertex)).collect()
    }

    fn rule_out(&mut self, vertex: u32) {
        if self.is_open(vertex) {
            self.cells[vertex as usize] = Cell::RuledOut;
        }
    }

    /// These marks with a star on `vertex`, and without the vertices in conflict with it or in a unit that it fills.
    fn with_star(&self, vertex: u32) -> Self {
        let puzzle = self.puzzle;
        let mut marks = self.clone();
        marks.cells[vertex as usize] = Cell::Star;
        for other in puzzle.conflicts.of(vertex) {
            marks.rule_out(other);
        }
        for family in [REGIONS, ROWS, COLUMNS] {
            let unit = puzzle.unit_of(family, vertex);
            if marks.lacking(unit) == 0 {
                for &other in puzzle.vertices(unit) {
                    marks.rule_out(other);
                }
            }
        }
        marks
    }

    /// False only if `unit` is proven to have no room.
    fn has_room(self, unit: Unit) -> bool {
        let mut trials = MOST_TRIALS;
        self.can_fill(unit, &mut trials)
    }

    /// Backtracks through the ways to fill `unit`. It says yes once it has used up its `trials`.
    fn can_fill(mut self, unit: Unit, trials: &mut u32) -> bool {
        if self.lacking(unit) == 0 || *trials == 0 {
            return true;
        }
        *trials -= 1;
        for &vertex in self.puzzle.vertices(unit) {
            if self.is_open(vertex) && self.with_star(vertex).can_fill(unit, trials) {
                return true;
            }
            self.rule_out(vertex);
        }
        false
    }

    /// The first open vertex without which `unit` has no room.
    fn forced(&self, unit: Unit) -> Option<u32> {
        let is_forced = |&vertex: &u32| {
            let mut without = self.clone();
            without.rule_out(vertex);
            self.is_open(vertex) && !without.has_room(unit)
        };
        self.puzzle.vertices(unit).iter().copied().find(is_forced)
    }

    /// The units of `family` that hold any of `vertices`.
    fn units_holding(&self, family: usize, vertices: &[u32]) -> Vec<Unit> {
        let mut holding = units(self.puzzle.families);
        holding.retain(|&unit| vertices.iter().any(|&vertex| self.puzzle.unit_of(family, vertex) == unit));
        holding
    }

    /// If the `inner` units lack as many stars as the `outer` ones, in which all their open vertices lie, then the
    /// other vertices of those take none. Each list is of one family.
    fn group(&self, inner: &[Unit], outer: &[Unit]) -> Option<Elimination> {
        let lacking = |units: &[Unit]| units.iter().map(|&unit| self.lacking(unit)).sum::<usize>();
        if inner.is_empty() || lacking(inner) != lacking(outer) {
            return None;
        }
        let is_in = |units: &[Unit], vertex| units.iter().any(|&unit| self.puzzle.unit_of(unit.0, vertex) == unit);
        let needs = |units: &[Unit]| units.iter().map(|&unit| self.puzzle.need(unit)).collect();
        let lost = self.open_where(&|vertex| is_in(outer, vertex) && !is_in(inner, vertex));
        Some(Elimination::Group { inner: needs(inner), outer: needs(outer), lost })
    }

    /// The deduction at `spot`, which may rule out nothing.
    fn deduction(&self, spot: &Spot) -> Option<Elimination> {
        let puzzle = self.puzzle;
        match *spot {
            Spot::Star(star) => {
                let lost = self.open_where(&|vertex| puzzle.conflicts.holds(star, vertex));
                Some(Elimination::Conflict { chosen: star, lost })
            }
            Spot::Full(unit) if self.lacking(unit) == 0 => {
                let lost = self.open_where(&|vertex| puzzle.unit_of(unit.0, vertex) == unit);
                Some(Elimination::Full { need: puzzle.need(unit), lost })
            }
            Spot::Full(_) => None,
            Spot::Room(unit) => {
                let lost = self.open_where(&|vertex| !self.with_star(vertex).has_room(unit));
                Some(Elimination::Blocking { need: puzzle.need(unit), lost })
            }
            Spot::RegionsInBand(family, ref lines) | Spot::BandInRegions(family, ref lines) => {
                let is_in_band = |vertex| lines.contains(&puzzle.unit_of(family, vertex).1);
                let inside = self.open_where(&is_in_band);
                let band = self.units_holding(family, &inside);
                let mut regions = self.units_holding(REGIONS, &inside);
                if matches!(spot, Spot::BandInRegions(..)) {
                    return self.group(&band, &regions);
                }
                let leaving = self.units_holding(REGIONS, &self.open_where(&|vertex| !is_in_band(vertex)));
                regions.retain(|region| !leaving.contains(region));
                self.group(&regions, &band)
            }
        }
    }
}

impl PencilMarks for StarMarks<'_> {
    /// Only a unit with a forced star is scarce, whatever `most` is, so there is no "what if".
    fn scarce(&self, _most: u32) -> Vec<Need> {
        let mut needs = Vec::new();
        for unit in units(self.puzzle.families) {
            if self.forced(unit).is_some() {
                needs.push(self.puzzle.need(unit));
            }
        }
        needs
    }

    fn choices(&self, need: Need) -> Vec<Choice> {
        let unit = match need {
            Need::Class(class) => (REGIONS, class),
            Need::Line { family, through } => self.puzzle.unit_of(family as usize, through),
            Need::Place(_) | Need::Vertex(_) => return Vec::new(),
        };
        Vec::from_iter(self.forced(unit).map(|vertex| (vertex, self.puzzle.unit_of(REGIONS, vertex).1)))
    }

    fn take(&mut self, (vertex, _): Choice) {
        *self = self.with_star(vertex);
    }

    fn left(&self) -> usize {
        (0..self.puzzle.families[REGIONS].len() as u32).map(|class| self.lacking((REGIONS, class))).sum()
    }

    fn spots(&self) -> usize {
        self.puzzle.spots.len()
    }

    fn eliminate(&mut self, spot: usize) -> Option<Elimination> {
        let elimination = self.deduction(&self.puzzle.spots[spot])?;
        for &vertex in elimination.lost() {
            self.rule_out(vertex);
        }
        (!elimination.lost().is_empty()).then_some(elimination)
    }
}
