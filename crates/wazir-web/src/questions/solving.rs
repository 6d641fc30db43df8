//! Solving and explaining a puzzle of either kind, with some of what the visitor has put on it.

use wazir::placements::PlaceOptions;
use wazir::puzzles::{Clues, Explanation, Regions};
use wazir::query::Value;
use wazir::tours::TourOptions;
use wazir::{Budget, Outcome, Result, Square};

use crate::scene::Scene;

/// A puzzle as it was set.
#[derive(Clone, Copy)]
pub enum Puzzle<'a> {
    Clues(&'a Clues),
    Regions(&'a Regions),
}

/// Something that the visitor has put on a square of a puzzle.
#[derive(Clone, Copy)]
pub struct Entry {
    pub square: Square,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Number(u64),
    Piece,
    /// The square is ruled out.
    Cross,
}

/// Some steps in words, and the square that the last of them fills. Without that square, they only rule others out.
#[derive(Default)]
pub struct Deduction {
    pub filled: Option<Square>,
    pub steps: Vec<String>,
}

/// All that the visitor has put on the puzzle.
pub fn entries(scene: &Scene) -> Vec<Entry> {
    if let Some(sheet) = &scene.sheet {
        return sheet.written().map(|(number, square)| Entry { square, mark: Mark::Number(number) }).collect();
    }
    let pieces = scene.with.iter().map(|&square| Entry { square, mark: Mark::Piece });
    let crosses = scene.forbid.iter().map(|&square| Entry { square, mark: Mark::Cross });
    pieces.chain(crosses).collect()
}

impl Puzzle<'_> {
    /// An answer that agrees with `entries`: a tour or a placement.
    pub fn solve(self, scene: &Scene, entries: &[Entry], budget: &Budget) -> Result<Outcome<Value>> {
        let mover = &scene.mover;
        Ok(match self {
            Self::Clues(clues) => {
                mover.tour_by_clues(&with_numbers(clues, entries), &TourOptions::new(), budget)?.map(Value::Tour)
            }
            Self::Regions(regions) => {
                mover.place_by_regions(regions, &place_options(entries), budget)?.map(Value::Placement)
            }
        })
    }

    /// The deductions that go on from `entries` to the end. A Star Battle has none: see [`Self::deduce`].
    pub fn explain(self, scene: &Scene, entries: &[Entry], budget: &Budget) -> Result<Option<Explanation>> {
        let Scene { mover, notation, .. } = scene;
        let explanation = match self {
            Self::Clues(clues) => {
                mover.explain_clues(&with_numbers(clues, entries), &TourOptions::new(), notation, budget)?
            }
            Self::Regions(regions) if regions.stars().is_some() => return Ok(None),
            Self::Regions(regions) => mover.explain_regions(regions, &place_options(entries), notation, budget)?,
        };
        Ok(explanation.found())
    }

    /// The deductions that go on from `entries` until they fill a square.
    pub fn deduce(self, scene: &Scene, entries: &[Entry], budget: &Budget) -> Result<Deduction> {
        if let Self::Regions(regions) = self
            && regions.stars().is_some()
        {
            let hint = scene.mover.star_hint(regions, &place_options(entries), &scene.notation, budget)?;
            return Ok(Deduction { filled: hint.star(), steps: hint.steps().to_vec() });
        }
        let explanation = self.explain(scene, entries, budget)?;
        Ok(explanation.and_then(|explanation| first_deduction(&explanation, &scene.with)).unwrap_or_default())
    }
}

/// The first square that `explanation` fills, other than those `placed` already, and the steps that lead to it.
fn first_deduction(explanation: &Explanation, placed: &[Square]) -> Option<Deduction> {
    let mut steps = Vec::new();
    for (step, &filled) in explanation.steps().iter().zip(explanation.filled()) {
        if filled.is_some_and(|square| placed.contains(&square)) {
            continue;
        }
        steps.push(step.clone());
        if filled.is_some() {
            return Some(Deduction { filled, steps });
        }
    }
    None
}

fn with_numbers(clues: &Clues, entries: &[Entry]) -> Clues {
    clues.with_numbers(entries.iter().filter_map(|entry| match entry.mark {
        Mark::Number(number) => Some((number, entry.square)),
        _ => None,
    }))
}

fn place_options(entries: &[Entry]) -> PlaceOptions {
    let squares = |mark| Vec::from_iter(entries.iter().filter(|entry| entry.mark == mark).map(|entry| entry.square));
    PlaceOptions::new().with(squares(Mark::Piece)).forbid(squares(Mark::Cross))
}
