//! Tours: found, stepped through, or made by hand.

use wazir::checks::{CheckOptions, FaultKind};
use wazir::diagram::Diagram;
use wazir::query::{Question, Value};
use wazir::tours::{Tour, TourOptions};
use wazir::{Budget, Outcome, Result, Square, SquareSet};

use super::answer::{Answer, Memory, Tone, Words, empty_picture, searched};
use crate::scene::{MOST_DRAWN, Scene};
use crate::words::{counted, grouped};

pub fn kind(scene: &Scene) -> &'static str {
    if scene.state.closed { "closed tour" } else { "tour" }
}

pub fn tour(scene: &Scene, budget: &Budget, memory: &mut Memory) -> Result<Answer> {
    let state = searched(scene);
    let (_, value) = match &mut memory.tour {
        Some(known) if known.0 == state => known,
        stale => stale.insert((state, scene.query(Question::TOUR)?.run(budget)?.into_value())),
    };
    Ok(match value {
        Value::Tour(tour) => shown(scene, tour),
        none => {
            // A closed tour passes every square, so its start is no part of the reason.
            let from = if scene.state.closed { String::new() } else { format!(" from {}", scene.name(scene.square)) };
            Words::lacking(format!("No {}{from}", kind(scene)), none, scene).drawn(empty_picture(scene))
        }
    })
}

/// The whole tour, or as much of it as the visitor has stepped through.
fn shown(scene: &Scene, tour: &Tour) -> Answer {
    let moves = tour.len() - usize::from(!tour.is_closed());
    let start = scene.name(scene.square);
    let end = tour.get(moves).map_or("and back".to_owned(), |last| format!("to {}", scene.name(last)));
    let detail = format!("of {}, from {start} {end}", counted(tour.len(), "square"));
    let whole = Words::found(format!("A {}", kind(scene)), detail).listing(scene, tour.squares());
    if !scene.is_within(MOST_DRAWN) {
        return whole.undrawn().drawn(empty_picture(scene));
    }
    let answer = match scene.step.filter(|&step| step < moves as u64) {
        Some(step) => {
            let route: Vec<_> = tour.squares().take(step as usize + 1).collect();
            let detail = match route[..] {
                [.., from, to] => format!("from {} to {}", scene.name(from), scene.name(to)),
                _ => format!("It starts on {start}."),
            };
            let words = Words::found(format!("Move {} of {}", grouped(step), grouped(moves)), detail);
            words.drawn(Diagram::route_so_far(&scene.mover, &route, &scene.notation))
        }
        None => whole.drawn(Diagram::tour(&scene.mover, tour, &scene.notation)),
    };
    Answer { moves: Some(moves), ..answer }
}

/// How the visitor's own tour stands, with the moves that go on from it, and a hint if one is asked for.
pub fn by_hand(scene: &Scene, budget: &Budget) -> Result<Answer> {
    let mover = &scene.mover;
    let route = &scene.route[..];
    let picture = empty_picture(scene);
    let mut onward = Vec::new();
    let mut words = Words::found("Your own tour", "Choose a square to start on.");
    if let Some(&last) = route.last() {
        let visited: SquareSet = route.iter().copied().collect();
        let is_free = |&square: &Square| !visited.contains(square) && mover.position().occupant(square).is_none();
        onward = mover.moves(last)?.iter().filter(is_free).collect();
        let check = CheckOptions::new().tour(true).closed(scene.state.closed);
        let so_far = format!("{} visited", counted(route.len(), "square"));
        words = match mover.check(route, &check, budget)? {
            None => {
                let detail = format!("You have visited all {}.", counted(visited.len(), "square"));
                let has_returned = route.len() > visited.len();
                let words = |kind| Words::found(format!("A complete {kind}"), detail);
                return Ok(if has_returned {
                    words("closed tour").drawn(Diagram::check(mover, route, &check, None, &scene.notation))
                } else {
                    words(kind(scene)).drawn(picture)
                });
            }
            Some(fault) if fault.kind() == FaultKind::NotClosed => {
                Words::none("A tour, but not closed", &fault.reason(), scene)
            }
            Some(_) if onward.is_empty() => Words::new(
                Tone::None,
                "Stuck",
                format!("{so_far}, and no move left. Click the piece to take a move back."),
            ),
            Some(_) => Words::found(so_far, format!("From {} it can go on to", scene.name(last)))
                .listing(scene, onward.iter().copied()),
        };
    }
    let mut command = None;
    if scene.state.hint {
        let finished = mover.finish_tour(route, &TourOptions::new().closed(scene.state.closed), budget)?;
        match finished.map(|tour| tour.get(route.len())) {
            Outcome::Found(Some(next)) => {
                let words = Words::found(
                    format!("Try {}", scene.name(next)),
                    format!("A {} can be finished from there.", kind(scene)),
                );
                let command = scene.command_to_finish(&[route, &[next]].concat());
                return Ok(Answer { command, ..words.drawn(picture.with_choices(mover, &onward, Some(next))) });
            }
            Outcome::Found(None) => {}
            Outcome::Impossible(reason) if route.is_empty() => {
                words = Words::none(format!("No {}", kind(scene)), &reason, scene)
            }
            Outcome::Impossible(reason) => {
                words = Words::none("No way to finish", &reason, scene);
                command = scene.command_to_finish(route);
            }
        }
    }
    Ok(Answer { command, ..words.drawn(picture.with_choices(mover, &onward, None)) })
}
