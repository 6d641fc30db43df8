//! The map of distances, and a shortest route on it.

use wazir::query::{Question, Value};
use wazir::{Budget, Cell, ErrorKind, Result, Square, SquareMap};

use super::answer::{Answer, Tone, Words, empty_picture};
use crate::scene::{MOST_DRAWN, Scene};
use crate::words::counted;

const TOO_LARGE: &str = "This board is too large for a map of distances, but it has routes.";

pub fn distance(scene: &Scene, budget: &Budget) -> Result<Answer> {
    let map = scene.is_within(MOST_DRAWN).then(|| scene.query(Question::DISTANCES)?.run(budget)).transpose()?;
    let heat = map.as_ref().map(|map| map.diagram(budget)).transpose()?;
    let Some(to) = scene.to else {
        let words = match map.as_ref().map(|map| map.value()) {
            Some(Value::Grid(map)) => summary(scene, map),
            _ => Words::new(Tone::Unknown, "Choose a target", TOO_LARGE),
        };
        return Ok(words.drawn(heat.unwrap_or_else(|| empty_picture(scene))));
    };
    let answer = match scene.query(Question::PATH)?.run(budget) {
        Err(error) if error.kind() == ErrorKind::Limit => return without_route(scene, to, budget),
        answer => answer?,
    };
    let (words, heat) = match answer.value() {
        Value::Route(path) => {
            let words =
                Words::found(counted(path.len() - 1, "move"), ends(scene, to)).listing(scene, path.iter().copied());
            (words, heat.map(|heat| heat.with_path(&scene.mover, path)))
        }
        none => (Words::lacking(format!("No route to {}", scene.name(to)), none, scene), heat),
    };
    Ok(words.drawn(heat.map_or_else(|| answer.diagram(budget), Ok)?))
}

/// The distance alone, where a route has too many squares to list.
fn without_route(scene: &Scene, to: Square, budget: &Budget) -> Result<Answer> {
    let answer = scene.query(Question::DISTANCE)?.run(budget)?;
    let words = match answer.value() {
        Value::Number(moves) => {
            Words::found(counted(moves, "move"), format!("{}, too many to list or draw", ends(scene, to)))
        }
        none => Words::lacking(format!("No route to {}", scene.name(to)), none, scene),
    };
    Ok(Answer { command: Some(scene.command_of(Question::DISTANCE)?), ..words.drawn(answer.diagram(budget)?) })
}

fn ends(scene: &Scene, to: Square) -> String {
    format!("from {} to {}", scene.name(scene.square), scene.name(to))
}

fn summary(scene: &Scene, map: &SquareMap) -> Words {
    let others = map.rows().flatten().filter(|cell| matches!(cell, Cell::Number(1..))).count();
    let from = scene.name(scene.square);
    match map.max().unwrap_or(0) {
        0 => Words::new(Tone::None, "No moves", format!("It cannot leave {from}.")),
        most => Words::found(
            format!("At most {}", counted(most, "move")),
            format!("from {from} to the {} that it can reach", counted(others, "square")),
        ),
    }
}
