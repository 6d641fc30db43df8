//! Whether an answer fits its puzzle.

use super::{CheckOptions, Fault, FaultKind};
use crate::input::puzzle::{Clues, Regions};
use crate::plural::counted;
use crate::{Budget, Mover, Result, Square};

impl Mover {
    /// As [`check`](Self::check) of a tour, which must also have the numbers of `clues` on their squares.
    ///
    /// # Errors
    /// As `check`, and as [`tour_by_clues`](Self::tour_by_clues) if the clues are not for this position.
    pub fn check_by_clues(
        &self,
        route: &[Square],
        clues: &Clues,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        self.require_clues(clues)?;
        self.check_with(route, &options.clone().tour(true), &|route| clues.fault(route), budget)
    }

    /// As [`check`](Self::check) of a peaceful placement, which must also have exactly one piece in each of the `regions`,
    /// or as many as their [stars](Regions::stars) ask.
    ///
    /// # Errors
    /// As `check`, and if the board is not that of `regions`.
    pub fn check_by_regions(
        &self,
        pieces: &[Square],
        regions: &Regions,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        self.require_regions(regions)?;
        self.check_with(pieces, &options.clone().peaceful(true), &|pieces| regions.fault(self, pieces), budget)
    }

    /// Refuses `regions` that are not for this board.
    pub(crate) fn require_regions(&self, regions: &Regions) -> Result<()> {
        self.board().require_drawn_as(regions.board())?;
        if regions.stars().is_some() {
            self.board().rows_and_columns()?;
        }
        Ok(())
    }
}

impl Clues {
    /// The lowest clue that a whole `tour` misses.
    pub(crate) fn fault(&self, tour: &[Square]) -> Option<Fault> {
        self.iter().find_map(|(number, square)| {
            let found = *tour.get(number as usize - 1).filter(|&&found| found != square)?;
            let words = format!("the clue {number} is on {{}}, but the tour has that number on {{}}");
            Some(Fault::new(FaultKind::MissedClue, None, &[square, found], &words))
        })
    }
}

impl Regions {
    /// The first region with too many of the `pieces`, or else with too few, or else such a row or column of the
    /// board of `mover`.
    pub(crate) fn fault(&self, mover: &Mover, pieces: &[Square]) -> Option<Fault> {
        self.crowded(pieces).or_else(|| self.unfilled(pieces)).or_else(|| {
            let stars = self.stars()?;
            let families = mover.board().rows_and_columns().ok()?;
            let mut families = families.iter().zip(["row", "column"]);
            families.find_map(|(lines, noun)| {
                let line = lines.iter().find(|line| among(line, pieces).len() as u64 != stars)?;
                let found = pieces_in_words(among(line, pieces).len());
                let words = format!("the {noun} of {{}} has {found}, but takes {stars}");
                Some(Fault::new(FaultKind::WrongSize, None, &line[..1], &words))
            })
        })
    }

    /// The first region with too many of the `pieces`.
    pub(crate) fn crowded(&self, pieces: &[Square]) -> Option<Fault> {
        let share = self.stars().unwrap_or(1) as usize;
        self.iter().find_map(|(name, squares)| {
            let inside = among(squares, pieces);
            let too_many = inside.get(..=share)?;
            let words = match share {
                1 => format!("the pieces on {{}} and {{}} are both in the region {name}, which takes one"),
                _ => {
                    let places = vec!["{}"; share].join(", ");
                    format!("the pieces on {places} and {{}} are all in the region {name}, which takes {share}")
                }
            };
            Some(Fault::new(FaultKind::CrowdedRegion, None, too_many, &words))
        })
    }

    /// The first region with too few of the `pieces`.
    fn unfilled(&self, pieces: &[Square]) -> Option<Fault> {
        let share = self.stars().unwrap_or(1) as usize;
        let (name, squares) = self.iter().find(|(_, squares)| among(squares, pieces).len() < share)?;
        let words = match among(squares, pieces).len() {
            0 => format!("the region {name} at {{}} has no piece"),
            found => format!("the region {name} at {{}} has {}, but takes {share}", pieces_in_words(found)),
        };
        Some(Fault::new(FaultKind::EmptyRegion, None, &squares[..1], &words))
    }
}

/// Those of the `pieces` that are on the `squares`.
fn among(squares: &[Square], pieces: &[Square]) -> Vec<Square> {
    pieces.iter().copied().filter(|piece| squares.contains(piece)).collect()
}

/// A number of pieces in words.
pub(super) fn pieces_in_words(pieces: usize) -> String {
    if pieces == 0 { "no piece".to_owned() } else { counted(pieces, "piece") }
}
