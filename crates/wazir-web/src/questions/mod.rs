//! Each question of the page: a query of the library, and its answer in words and as a picture.

mod answer;
mod check;
mod count;
mod distance;
mod hint;
mod moves;
mod placement;
mod puzzle;
mod solving;
mod tour;

use std::time::Duration;

use wazir::diagram::Diagram;
use wazir::placements::PlaceOptions;
use wazir::query::{Question, Value};
use wazir::{Budget, ErrorKind, MoveCount, Piece};

use crate::scene::Scene;
use crate::state::{Ask, State, given};
pub use answer::{Answer, Effort, Memory, Words, empty_picture};
use answer::{Tone, searched};
pub use count::count;

/// The most squares of an answer that is tried on the page's own thread.
const MOST_INSTANT: i64 = 4096;

/// The answer to the scene's question, or a pending one if that needs more `effort`.
pub fn answer(scene: &Scene, effort: Effort, budget: Budget, memory: &mut Memory) -> Answer {
    let pending =
        || Answer { pending: true, ..Words::new(Tone::Unknown, "Searching…", "").drawn(empty_picture(scene)) };
    let budget = match effort {
        Effort::Instant if !is_quick(scene) => return pending(),
        Effort::Instant => budget.time_limit(Duration::from_millis(25)),
        _ => budget,
    };
    let state = State { step: scene.state.step.clone(), ..searched(scene) };
    if let Some((_, answer)) = memory.answer.as_ref().filter(|known| known.0 == state) {
        return answer.clone();
    }
    let answer = match scene.state.ask {
        Ask::Moves => moves::moves(scene, &budget),
        Ask::Shift => moves::shift(scene, &budget),
        Ask::Mobility => moves::mobility(scene, &budget),
        Ask::Distance => distance::distance(scene, &budget),
        Ask::Tour => tour::tour(scene, &budget, memory),
        Ask::Hand => tour::by_hand(scene, &budget),
        Ask::Place | Ask::Cover => placement::best(scene, effort, budget),
        Ask::CheckTour | Ask::CheckPlace | Ask::CheckCover => check::check(scene, &budget),
        Ask::Clues | Ask::Regions => puzzle::play(scene, &budget),
    };
    let is_trial =
        effort == Effort::Instant || (effort == Effort::Brief && matches!(scene.state.ask, Ask::Place | Ask::Cover));
    let answer = answer.unwrap_or_else(|error| match error.kind() {
        ErrorKind::GaveUp if is_trial => pending(),
        _ => Words::failed(&error, scene).drawn(empty_picture(scene)),
    });
    if effort != Effort::Instant && !answer.pending {
        memory.answer = Some((state, answer.clone()));
    }
    answer
}

/// Whether the question is worth trying on the page's own thread.
fn is_quick(scene: &Scene) -> bool {
    match scene.state.ask {
        Ask::Shift => true,
        Ask::Moves => match scene.mover.count_moves(scene.square) {
            Ok(MoveCount::Finite(count)) => count <= MOST_INSTANT as u64,
            _ => true,
        },
        Ask::Mobility | Ask::Distance | Ask::CheckTour | Ask::CheckPlace | Ask::CheckCover => {
            scene.is_within(MOST_INSTANT)
        }
        Ask::Hand => !scene.state.hint,
        // A knight's tour of a bare board is built, not searched for.
        Ask::Tour => {
            let State { holes, friends, enemies, .. } = &scene.state;
            let bare = [holes, friends, enemies].iter().all(|list| list.is_empty());
            bare && *scene.mover.piece() == Piece::knight() && scene.is_within(MOST_INSTANT)
        }
        Ask::Place | Ask::Cover => false,
        Ask::Clues | Ask::Regions => given(&scene.state.text).is_some() && !puzzle::needs_search(scene),
    }
}

/// The picture that `--hide-answer` gives. It needs no search.
pub fn unanswered(scene: &Scene) -> Diagram {
    let Scene { mover, notation, .. } = scene;
    let budget = &Budget::default().time_limit(Duration::from_secs(2));
    // A route by hand is an answer too.
    let question = if scene.state.ask == Ask::Hand { Question::TOUR } else { scene.question(false) };
    let diagram = match (&scene.sheet, &scene.regions) {
        (Some(sheet), _) => Ok(Diagram::clues(mover, &sheet.clues, None, notation)),
        (_, Some(regions)) => Ok(Diagram::regions(mover, regions, &PlaceOptions::new(), None, notation)),
        _ if question == Question::CHECK_TEXT => {
            scene.query(question).and_then(|query| query.run(budget)?.diagram(budget))
        }
        _ => scene.query(question).and_then(|query| query.diagram(&Value::Valid, budget)),
    };
    diagram.map_or_else(|_| empty_picture(scene), Diagram::hide_answer)
}
