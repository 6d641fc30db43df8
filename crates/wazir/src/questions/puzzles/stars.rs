//! Puzzles of regions for the SAT solver: those with stars, those whose piece others can block, and those on which
//! backtracking stalls.

use fastrand::Rng;

use super::bands::crowded_band;
use super::make::{drawn, named, side_by_side};
use super::solutions::Solutions;
use crate::graph::Partition;
use crate::input::puzzle::{Regions, require_stars};
use crate::questions::placements::{Conditions, Modelled, Pieces, PlaceOptions, Placement};
use crate::solvers::conditions::unique_regions;
use crate::{Board, Budget, Error, Geometry, Mover, Outcome, Reason, Result, Square};

/// The most placements to try as the answer of a puzzle.
const ATTEMPTS: usize = 200;

impl Mover {
    /// Connected regions that exactly one placement fits, with so many `stars` in each region, row and column, or the
    /// reason that there is no such placement. With the king it is a Star Battle. The rest is as for
    /// [`place_puzzle`](Self::place_puzzle).
    ///
    /// ```
    /// use wazir::placements::PlaceOptions;
    /// use wazir::{Board, Budget, Mover};
    ///
    /// let king = Mover::new("king".parse()?, Board::new(9, 9)?)?;
    /// let options = PlaceOptions::new();
    /// let regions = king.star_puzzle(2, &options, 0, &Budget::default())?.found().expect("18 stars fit on 9x9");
    /// let answer = king.place_by_regions(&regions, &options, &Budget::default())?.found();
    /// assert_eq!(answer.map(|stars| stars.len()), Some(18));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`place_puzzle`](Self::place_puzzle), and if the board has no rows and columns.
    #[doc(alias = "Star Battle")]
    pub fn star_puzzle(
        &self,
        stars: u64,
        options: &PlaceOptions,
        seed: u64,
        budget: &Budget,
    ) -> Result<Outcome<Regions>> {
        require_stars(stars)?;
        let lines = self.board().rows_and_columns()?;
        let board = drawn(self.board())?;
        let wanted = Modelled::new(self, &options.by_quotas(lines.concat(), stars)?, budget)?;
        if let Some(reason) = miscount(&wanted, lines[0].len(), &lines, stars, options) {
            return Ok(Outcome::Impossible(reason));
        }
        if wanted.problem.solutions(None, false, budget)?.next().transpose()?.is_none() {
            let words = format!("no such placement has {stars} in each row and column: a complete search found none");
            return Ok(Outcome::impossible(words));
        }
        let mut blank = Modelled::new(self, &PlaceOptions::new().by_quotas(lines.concat(), stars)?, budget)?;
        blank.problem.symmetries.clear();
        // An occupied square takes no piece, but it must be in some region.
        let mut squares = blank.squares.clone();
        squares.extend(self.position().occupants().into_iter().map(|(square, _)| square));
        let touching = side_by_side(&squares);
        let mut random = Rng::with_seed(seed);
        for _ in 0..ATTEMPTS {
            let made = unique_regions(&blank.problem, &wanted.problem, stars as usize, &touching, &mut random, budget)?;
            if let Some(region_of) = made {
                return named(board, squares.into_iter().zip(region_of).collect())
                    .with_stars(stars)
                    .map(Outcome::Found);
            }
        }
        Err(Error::gave_up(format!(
            "gave up after {ATTEMPTS} placements: none led to connected regions with only one answer, and there may be \
             no such regions for this piece and board"
        )))
    }

    /// Whether only the SAT solver can place this piece in the `regions`.
    pub(super) fn needs_model_for(&self, regions: &Regions) -> bool {
        regions.stars().is_some() || !self.has_plain_attacks()
    }

    /// As [`all_placements_by_regions`](Self::all_placements_by_regions), by the SAT solver.
    pub(super) fn modelled_placements_by_regions(
        &self,
        regions: &Regions,
        options: &PlaceOptions,
        budget: &Budget,
    ) -> Result<Outcome<Solutions<Placement>>> {
        self.board().require_drawn_as(regions.board())?;
        let stars = regions.stars().unwrap_or(1);
        let lines = match regions.stars() {
            Some(_) => self.board().rows_and_columns()?.to_vec(),
            None => Vec::new(),
        };
        // A symmetry of the puzzle keeps each square in its last set, which is its region.
        let mut sets = lines.concat();
        sets.extend(regions.iter().map(|(_, squares)| squares.to_vec()));
        let modelled = Modelled::new(self, &options.by_quotas(sets, stars)?, budget)?;
        let reason = miscount(&modelled, regions.iter().len(), &lines, stars, options);
        if let Some(reason) = reason {
            return Ok(Outcome::Impossible(reason));
        }
        let squares = &modelled.squares;
        if regions.stars().is_some() {
            let is_open = |vertex: u32| modelled.problem.allowed[vertex as usize];
            if let Some(reason) = crowded_band(regions, squares, is_open, &lines_of(squares), budget)? {
                return Ok(Outcome::Impossible(reason));
            }
        }
        let given = Vec::from_iter(&options.with);
        if self.has_plain_attacks()
            && let Some(fault) = self.check_peaceful(&given, budget)?.or_else(|| regions.crowded(&given))
        {
            return Ok(Outcome::Impossible(fault.reason()));
        }
        let solutions = modelled.problem.solutions(None, options.distinct, budget)?;
        Ok(match Solutions::new(solutions, |_| Ok(true), move |solution| modelled.placement(&solution))? {
            Some(placements) => Outcome::Found(placements),
            None => Outcome::impossible("no such placement fits the regions: a complete search found none"),
        })
    }
}

impl PlaceOptions {
    /// Refuses the conditions that a puzzle of regions cannot have.
    pub(super) fn require_peace(&self) -> Result<()> {
        if self.has_conditions() {
            return Err(Error::input(
                "the pieces of a puzzle of regions are alike and at peace: leave out armies, attacks and blockers",
            ));
        }
        Ok(())
    }

    /// These options, and so many `pieces` in each of the `sets`.
    fn by_quotas(&self, sets: Vec<Vec<Square>>, pieces: u64) -> Result<Conditions> {
        self.require_peace()?;
        let quotas = sets.into_iter().map(|squares| (squares, pieces)).collect();
        Ok(Conditions { quotas, ..self.conditions()? })
    }
}

impl Board {
    /// The squares of each row and of each column. One that is all holes is left out.
    pub(crate) fn rows_and_columns(&self) -> Result<[Vec<Vec<Square>>; 2]> {
        if *self.geometry() != Geometry::Squares {
            let noun = self.geometry().noun();
            return Err(Error::input(format!("stars are counted in rows and columns, which {noun} lacks")));
        }
        drawn(self)?;
        let (columns, rows) = self.size().unwrap_or_default();
        let row = |row| (1..=columns).map(|column| Square::new(column, row)).collect();
        let column = |column| (1..=rows).map(|row| Square::new(column, row)).collect();
        let mut families: [Vec<Vec<Square>>; 2] = [(1..=rows).map(row).collect(), (1..=columns).map(column).collect()];
        for family in &mut families {
            family.iter_mut().for_each(|line| line.retain(|&square| !self.is_hole(square)));
            family.retain(|line| !line.is_empty());
        }
        Ok(families)
    }
}

/// The rows and the columns of the vertices that stand for `squares`.
pub(super) fn lines_of(squares: &[Square]) -> [Partition; 2] {
    let rows = Partition::new(squares.iter().map(|square| square.row as u32).collect());
    let columns = Partition::new(squares.iter().map(|square| square.column as u32).collect());
    [rows, columns]
}

/// Why so many `regions` cannot take so many `stars` each, if the totals alone show that. `lines` are the rows and
/// the columns, if they take as many.
fn miscount(
    modelled: &Modelled,
    regions: usize,
    lines: &[Vec<Vec<Square>>],
    stars: u64,
    options: &PlaceOptions,
) -> Option<Reason> {
    let total = regions as u64 * stars;
    let taken = format!("the regions take {total} in all");
    for (family, noun) in lines.iter().zip(["rows", "columns"]) {
        if family.len() != regions {
            return Some(Reason::new(format!("{taken}, but the {noun} take {}", family.len() as u64 * stars)));
        }
    }
    let bound = modelled.problem.size_bound();
    match options.pieces {
        Pieces::Exactly(pieces) if pieces != total => Some(Reason::new(format!("{taken}, not {pieces}"))),
        _ if total > bound as u64 && stars > 1 => Some(Reason::new(format!(
            "{taken}, but no more than {bound} fit: the piece of a Star Battle is the king, which attacks along no line"
        ))),
        _ => None,
    }
}
