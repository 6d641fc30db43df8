//! A hint for a puzzle: the visitor's own mistake, or else the next deduction.

use wazir::query::Value;
use wazir::{Budget, Result, Square};

use super::answer::{Answer, Tone, Words, empty_picture};
use super::solving::{Deduction, Entry, Mark, Puzzle};
use crate::scene::Scene;

/// The most deductions in the words of a hint. A longer chain goes into its working.
const MOST_STEPS_SAID: usize = 2;

/// Points at the first of `entries` with which the puzzle has no answer. It has one with none, and none with all.
pub fn mistake(scene: &Scene, puzzle: Puzzle, entries: &[Entry], budget: &Budget) -> Result<Answer> {
    // A binary search: the first `sound` entries leave an answer, and the first `unsound` do not.
    let mut sound = 0;
    let mut unsound = entries.len();
    while sound + 1 < unsound {
        let middle = sound.midpoint(unsound);
        if puzzle.solve(scene, &entries[..middle], budget)?.found().is_some() {
            sound = middle;
        } else {
            unsound = middle;
        }
    }
    let Entry { square, mark } = entries[sound];
    let cause = match mark {
        Mark::Number(number) => format!("your {number} there"),
        Mark::Piece => "a piece there".to_owned(),
        Mark::Cross => "that square ruled out".to_owned(),
    };
    let detail = format!("The puzzle cannot be finished with {cause}.");
    let words = Words::new(Tone::None, format!("A mistake on {}", scene.name(square)), detail);
    Ok(words.drawn(empty_picture(scene).with_faults(&[square])))
}

/// The next square to fill and why, in a puzzle that has this `solution` with `entries`. `None` if none is left.
pub fn next_step(
    scene: &Scene,
    puzzle: Puzzle,
    entries: &[Entry],
    solution: &Value,
    budget: &Budget,
) -> Result<Option<Answer>> {
    let Deduction { filled, steps } = puzzle.deduce(scene, entries, budget)?;
    let Some(square) = filled.or_else(|| guess(scene, solution)) else { return Ok(None) };
    let number = match solution {
        Value::Tour(tour) => tour.squares().position(|other| other == square).map(|index| index + 1),
        _ => None,
    };
    let headline = match number {
        Some(number) => format!("Try {number} on {}", scene.name(square)),
        None => format!("Try {}", scene.name(square)),
    };
    let steps: Vec<_> = steps.iter().map(|step| with_regions_located(scene, step)).collect();
    let words = match steps.last().filter(|_| filled.is_some()) {
        Some(last) => reasons(headline, &steps, last),
        None => from_the_answer(headline, &steps),
    };
    let answer = words.drawn(empty_picture(scene).with_hint(square));
    // A click on the hint's square must write the hint's number.
    let settled = number.map(|number| ("next", number.to_string()));
    Ok(Some(Answer { settled, ..answer }))
}

/// A square of `solution` that the visitor has yet to fill.
fn guess(scene: &Scene, solution: &Value) -> Option<Square> {
    match solution {
        Value::Tour(tour) => tour.get(scene.sheet.as_ref()?.next? - 1),
        Value::Placement(placement) => placement.squares().iter().find(|square| !scene.with.contains(square)),
        _ => None,
    }
}

/// `step` with each region called by its first square, since the picture does not show their names.
fn with_regions_located(scene: &Scene, step: &str) -> String {
    let Some(regions) = &scene.regions else { return step.to_owned() };
    let mut parts = step.split("region ");
    let mut words = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_at(part.find([' ', ',', '.']).unwrap_or(part.len()));
        words += &match regions.iter().find(|(other, _)| *other == name) {
            Some((_, squares)) => format!("the region of {}{rest}", scene.name(squares[0])),
            None => format!("region {part}"),
        };
    }
    words
}

/// The words for a square that no deduction fills. The `steps`, if there are any, only rule squares out.
fn from_the_answer(headline: String, steps: &[String]) -> Words {
    let mut detail = "The page can deduce no square here, so this one is taken from an answer.".to_owned();
    if !steps.is_empty() {
        detail += " The steps below only rule squares out.";
    }
    Words { working: steps.join("\n"), ..Words::found(headline, detail) }
}

/// The words for `steps`, of which the `last` fills a square. A "what if" has a line for each consequence.
fn reasons(headline: String, steps: &[String], last: &str) -> Words {
    let detail = match last.split_once('\n') {
        Some((what_if, _)) => format!("{what_if} That leads to a contradiction, as the steps below show."),
        None if steps.len() > MOST_STEPS_SAID => format!("{last} The steps below rule out the rest."),
        None => return Words::found(headline, steps.join(" ")),
    };
    Words { working: steps.join("\n"), ..Words::found(headline, detail) }
}
