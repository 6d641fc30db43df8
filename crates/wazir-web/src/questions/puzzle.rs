//! Playing a numbered puzzle or one of regions.

use std::time::Duration;

use wazir::checks::{CheckOptions, FaultKind};
use wazir::diagram::Diagram;
use wazir::placements::PlaceOptions;
use wazir::puzzles::Regions;
use wazir::query::Value;
use wazir::tours::TourOptions;
use wazir::{Budget, Outcome, Reason, Result, Square, Wrap};

use super::answer::{Answer, Tone, Words, empty_picture};
use super::hint;
use super::solving::{Entry, Puzzle, entries};
use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::state::Ask;
use crate::words::{counted, sentence};

/// How long a puzzle is graded for. One that takes longer is left without a difficulty.
const GRADING_TIME: Duration = Duration::from_secs(2);

pub fn play(scene: &Scene, budget: &Budget) -> Result<Answer> {
    let (mut answer, note) = match (&scene.sheet, &scene.regions) {
        (Some(sheet), _) => (play_clues(scene, sheet, budget)?, sheet.clues.note()),
        (_, Some(regions)) => (play_regions(scene, regions, budget)?, regions.note()),
        _ => return make(scene, budget),
    };
    if let Some(note) = note {
        answer.words.detail += &format!(" {}", sentence(note));
    }
    Ok(answer)
}

/// Whether the puzzle has to be solved. That is also done before it is begun, so that nobody labours at one without
/// an answer.
pub fn needs_search(scene: &Scene) -> bool {
    let has_misfit = scene.sheet.as_ref().is_some_and(|sheet| sheet.has_misfit(&scene.mover));
    scene.state.hint || scene.state.answer || has_misfit || entries(scene).is_empty()
}

/// A new puzzle, for the state to take on.
fn make(scene: &Scene, budget: &Budget) -> Result<Answer> {
    let Scene { mover, difficulty, seed, .. } = scene;
    let made = if scene.state.ask == Ask::Clues {
        mover.graded_tour_puzzle(&TourOptions::new().seed(*seed), *difficulty, budget)?.map(|clues| clues.to_string())
    } else {
        let regions = match scene.stars {
            Some(stars) => mover.star_puzzle(stars, &PlaceOptions::new(), *seed, budget)?,
            None => mover.graded_place_puzzle(&PlaceOptions::new(), *difficulty, *seed, budget)?,
        };
        regions.map(|regions| regions.to_string())
    };
    let picture = empty_picture(scene);
    Ok(match made {
        Outcome::Found(text) => Answer { settled: Some(("text", text)), ..Words::found("A puzzle", "").drawn(picture) },
        Outcome::Impossible(reason) => Words::none("No puzzle", &reason, scene).drawn(picture),
    })
}

fn play_clues(scene: &Scene, sheet: &Sheet, budget: &Budget) -> Result<Answer> {
    let mover = &scene.mover;
    let puzzle = Puzzle::Clues(&sheet.clues);
    let Some(next) = sheet.next else {
        return Ok(match puzzle.solve(scene, &entries(scene), budget)? {
            Outcome::Found(tour) => {
                solved(scene, puzzle, &tour, Words::found("Solved", "The numbers make a tour that fits every clue."))
            }
            Outcome::Impossible(_) => mistake_or_none(scene, puzzle, &entries(scene), budget)?,
        });
    };
    let choices = sheet.choices(mover);
    let task = match choices.as_deref() {
        Some([]) => format!("No blank can take {next}. Click a number of yours to rub it out."),
        _ => format!("Each number is one move of the {} from the last. A click writes {next}.", mover.piece()),
    };
    let picture = empty_picture(scene).with_choices(mover, choices.as_deref().unwrap_or_default(), None);
    let under_way = Words::found(format!("{} to fill", counted(sheet.blanks(), "blank")), task).drawn(picture);
    helped(scene, puzzle, under_way, budget)
}

fn play_regions(scene: &Scene, regions: &Regions, budget: &Budget) -> Result<Answer> {
    let Scene { mover, notation, .. } = scene;
    let Some(fault) = mover.check_by_regions(&scene.with, regions, &CheckOptions::new(), budget)? else {
        let pieces = scene.with.iter().copied().collect();
        let picture = Diagram::regions(mover, regions, &PlaceOptions::new(), Some(&pieces), notation);
        let words = Words::found("Solved", "Each region has its share, and no piece attacks another.");
        return Ok(words.listing(scene, pieces.iter()).drawn(picture));
    };
    let under_way = if let Some((noun, pieces)) = &crowded_line(scene) {
        let detail = format!("The {noun} of {} has too many stars.", scene.name(pieces[0]));
        Words::new(Tone::None, "A clash", detail).drawn(empty_picture(scene).with_faults(pieces))
    } else if fault.kind() == FaultKind::EmptyRegion {
        let total = regions.iter().len() * scene.stars.unwrap_or(1) as usize;
        let left = counted(total - scene.with.len(), "piece");
        Words::found(format!("{left} to place"), rule(scene, regions)).drawn(empty_picture(scene))
    } else {
        Words::none("A clash", &fault.reason(), scene).drawn(empty_picture(scene).with_faults(fault.squares()))
    };
    helped(scene, Puzzle::Regions(regions), under_way, budget)
}

/// A row or column of a Star Battle that has too many stars, and those stars.
fn crowded_line(scene: &Scene) -> Option<(&'static str, Vec<Square>)> {
    let stars = scene.stars? as usize;
    for (noun, line_of) in [("row", Square::row as fn(Square) -> i64), ("column", Square::column)] {
        for &piece in &scene.with {
            let in_line: Vec<_> =
                scene.with.iter().copied().filter(|&other| line_of(other) == line_of(piece)).collect();
            if in_line.len() > stars {
                return Some((noun, in_line));
            }
        }
    }
    None
}

/// What a puzzle of regions asks.
fn rule(scene: &Scene, regions: &Regions) -> String {
    let board = scene.board();
    let side = regions.iter().len() as i64;
    let is_plain = board.size() == Some((side, side)) && board.wrap() == Wrap::None && board.holes().next().is_none();
    let piece = scene.mover.piece();
    let apart = "No two may touch, even diagonally.";
    match (scene.stars, piece.notation()) {
        (Some(stars), "K") => format!("Put {} in each row, column and region. {apart}", counted(stars, "star")),
        (Some(stars), _) => format!("Put {stars} in each row, column and region, so that no {piece} attacks another."),
        (None, "RF") if is_plain => format!("Put one star in each row, column and region. {apart}"),
        (None, _) => format!("Put one {piece} in each region, so that none attacks another."),
    }
}

/// The answer or the hint that is asked for. With neither, the puzzle as it is `under_way`.
fn helped(scene: &Scene, puzzle: Puzzle, under_way: Answer, budget: &Budget) -> Result<Answer> {
    if !needs_search(scene) {
        return Ok(under_way);
    }
    let entries = if scene.state.answer { Vec::new() } else { entries(scene) };
    let Outcome::Found(solution) = puzzle.solve(scene, &entries, budget)? else {
        return mistake_or_none(scene, puzzle, &entries, budget);
    };
    if scene.state.answer {
        return Ok(solved(scene, puzzle, &solution, Words::found("An answer", "Your own work is kept under it.")));
    }
    if scene.state.hint {
        return Ok(hint::next_step(scene, puzzle, &entries, &solution, budget)?.unwrap_or(under_way));
    }
    let explanation = puzzle.explain(scene, &[], &budget.clone().time_limit(GRADING_TIME)).ok().flatten();
    let difficulty = explanation.and_then(|explanation| explanation.difficulty());
    let difficulty = difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default();
    Ok(Answer { settled: Some(("difficulty", difficulty)), ..under_way })
}

/// `words` with the squares and the picture of `solution`.
fn solved(scene: &Scene, puzzle: Puzzle, solution: &Value, words: Words) -> Answer {
    let Scene { mover, notation, .. } = scene;
    match (puzzle, solution) {
        (Puzzle::Clues(clues), Value::Tour(tour)) => {
            words.listing(scene, tour.squares()).drawn(Diagram::clues(mover, clues, Some(tour), notation))
        }
        (Puzzle::Regions(regions), Value::Placement(placement)) => {
            let pieces = placement.squares();
            let picture = Diagram::regions(mover, regions, &PlaceOptions::new(), Some(pieces), notation);
            words.listing(scene, pieces.iter()).drawn(picture)
        }
        _ => unreachable!("clues are solved by a tour, and regions by a placement"),
    }
}

/// Why the puzzle has no answer with `entries`: it has none at all, or one of them is wrong.
fn mistake_or_none(scene: &Scene, puzzle: Puzzle, entries: &[Entry], budget: &Budget) -> Result<Answer> {
    match puzzle.solve(scene, &[], budget)? {
        Outcome::Found(_) => hint::mistake(scene, puzzle, entries, budget),
        Outcome::Impossible(reason) => Ok(unsolvable(scene, &reason)),
    }
}

fn unsolvable(scene: &Scene, reason: &Reason) -> Answer {
    let mut words = Words::none(format!("No answer for the {}", scene.mover.piece()), reason, scene);
    words.detail += " Choose another piece, or a new puzzle.";
    words.drawn(empty_picture(scene).with_faults(reason.squares()))
}
