//! Making puzzles of a given difficulty.

use fastrand::Rng;

use super::make::{RegionMaker, drawn};
use super::regions::RegionPuzzle;
use crate::graph::bits::Wide;
use crate::input::puzzle::{Clues, Regions};
use crate::questions::placements::PlaceOptions;
use crate::questions::tours::TourOptions;
use crate::solvers::deduction::{Difficulty, grade, solves};
use crate::solvers::numbered_path::PathDeductions;
use crate::solvers::transversal::{ClassMarks, Conflicts};
use crate::{Board, Budget, Error, Mover, Outcome, Result};

impl Mover {
    /// Clues that need the deductions of `difficulty` and no harder ones, or the reason that there is no tour. Those
    /// deductions can spare none of the clues. The rest is as for [`tour_puzzle`](Self::tour_puzzle).
    ///
    /// ```
    /// use wazir::puzzles::Difficulty;
    /// use wazir::tours::TourOptions;
    /// use wazir::{Board, Budget, Mover, Notation};
    ///
    /// let king = Mover::new("king".parse()?, Board::new(5, 5)?)?;
    /// let options = TourOptions::new();
    /// let budget = Budget::default();
    /// let clues = king.graded_tour_puzzle(&options, Difficulty::Medium, &budget)?.found().expect("5x5 has a tour");
    /// let explanation = king.explain_clues(&clues, &options, &Notation::default(), &budget)?.found();
    /// assert_eq!(explanation.and_then(|explanation| explanation.difficulty()), Some(Difficulty::Medium));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`tour_puzzle`](Self::tour_puzzle). It gives up if every puzzle that it tries is easier.
    pub fn graded_tour_puzzle(
        &self,
        options: &TourOptions,
        difficulty: Difficulty,
        budget: &Budget,
    ) -> Result<Outcome<Clues>> {
        let board = drawn(self.board())?;
        let (blank, mut path) = match self.blank_puzzle(options, budget)? {
            Outcome::Found(found) => found,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        // Whoever solves it is not told that the tour is closed.
        let deductions = PathDeductions::new(&blank.moves, false);
        // Only the clue 1 can say that a piece leaves its square.
        let keeps_start = self.position().occupant(blank.arena.square(path[0])).is_some();
        let mut random = generator(options.seed, difficulty);
        let attempts = attempts(&board);
        for _ in 0..attempts {
            blank.shuffle(&mut path, options, &mut random, budget)?;
            let clues = deductions.clues_for(&path, difficulty, keeps_start, &mut random, budget)?;
            if deductions.grade(&clues, budget)? == Some(difficulty) {
                return Ok(Outcome::Found(blank.written(board, &clues)));
            }
        }
        Err(Error::gave_up(format!(
            "gave up after {attempts} puzzles: all were easier than {difficulty}, so try a larger board or a lower \
             difficulty"
        )))
    }

    /// Regions that need the deductions of `difficulty` and no harder ones. Above easy, none is a single square. The
    /// rest is as for [`place_puzzle`](Self::place_puzzle).
    ///
    /// # Errors
    /// As for [`place_puzzle`](Self::place_puzzle). It gives up if it finds no regions of that difficulty.
    pub fn graded_place_puzzle(
        &self,
        options: &PlaceOptions,
        difficulty: Difficulty,
        seed: u64,
        budget: &Budget,
    ) -> Result<Outcome<Regions>> {
        let maker = match RegionMaker::new(self, options, budget)? {
            Outcome::Found(maker) => maker,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let is_fair = |classes: &[Wide]| solves(ClassMarks::new(&maker.conflicts, classes), difficulty, budget);
        let mut random = generator(seed, difficulty);
        let attempts = attempts(self.board());
        for _ in 0..attempts {
            let Some(regions) = maker.attempt(&is_fair, &mut random, budget)? else { continue };
            let gives_away = difficulty > Difficulty::Easy && regions.iter().any(|(_, squares)| squares.len() == 1);
            if !gives_away && self.grade_regions(&regions, budget)? == Some(difficulty) {
                return Ok(Outcome::Found(regions));
            }
        }
        Err(Error::gave_up(format!(
            "gave up after {attempts} placements: none led to connected regions that make the puzzle {difficulty}, and \
             there may be no such regions for this piece and board"
        )))
    }

    /// The difficulty of `regions` for someone who knows none of the options that they were made with.
    fn grade_regions(&self, regions: &Regions, budget: &Budget) -> Result<Option<Difficulty>> {
        let Outcome::Found(puzzle) = RegionPuzzle::new(self, regions, &PlaceOptions::new(), budget)? else {
            return Ok(None);
        };
        grade(ClassMarks::new(&Conflicts::new(&puzzle.relation), &puzzle.classes), budget)
    }
}

/// Other random numbers for each difficulty, so that the key of an easy puzzle is not that of a hard one too.
fn generator(seed: u64, difficulty: Difficulty) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ difficulty as u64)
}

/// How many puzzles to try. Few regions turn out hard, and a whole book fails if one of its puzzles does.
fn attempts(board: &Board) -> u64 {
    (40_000 / board.square_count().max(1)).min(1000)
}
