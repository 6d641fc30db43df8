//! How many tours, placements or covers there are.

use serde::Serialize;
use wazir::query::Value;
use wazir::{Budget, ErrorKind};

use super::answer::{Tone, Words};
use crate::scene::Scene;
use crate::state::Ask;
use crate::words::counted;

/// The memory of a first try at a count. One that needs more takes minutes in a browser, and may then run out of the
/// page's memory too. The small limit shows that within seconds.
const TRIAL_BYTES: u64 = 64 << 20;

#[derive(Serialize)]
pub struct Total {
    words: Words,
    /// A trial ran out of memory, so the count may succeed with all that the page has.
    large: bool,
}

pub fn count(scene: &Scene, trial: bool, budget: Budget) -> Total {
    let budget = if trial { budget.memory_limit(TRIAL_BYTES) } else { budget };
    let answer = match scene.query(scene.question(true)).and_then(|query| query.run(&budget)) {
        Ok(answer) => answer,
        Err(error) if trial && error.kind() == ErrorKind::GaveUp && error.to_string().contains("memory") => {
            let detail = "Here it could take minutes and then run out of memory. The command has all of your \
                          computer's memory and cores.";
            return Total { words: Words::new(Tone::Unknown, "A large count", detail), large: true };
        }
        Err(error) => return Total { words: Words::failed(&error, scene), large: false },
    };
    let state = &scene.state;
    let size = answer.detail("pieces").map_or("any size".to_owned(), |pieces| counted(pieces, "piece"));
    let images = images(state.distinct, answer.symmetries());
    let set = format!("Of {size}. {images}");
    let alike = format!("{images} A tour and its reverse are one, if the piece can retrace every move.");
    let (noun, detail) = match (state.ask, state.closed, state.distinct) {
        (Ask::Place, ..) => ("placement", set.as_str()),
        (Ask::Cover, ..) => (if state.peaceful { "peaceful cover" } else { "cover" }, set.as_str()),
        (_, true, true) => ("closed tour", alike.as_str()),
        (_, true, false) => ("closed tour", "A loop and its reverse are one, if the piece can retrace every move."),
        (_, false, true) => ("tour", alike.as_str()),
        (_, false, false) => ("tour", "From every start. A tour and its reverse are two."),
    };
    let words = match answer.value() {
        Value::Number(count) if state.distinct => Words::found(counted(count, &format!("distinct {noun}")), detail),
        Value::Number(count) => Words::found(counted(count, noun), detail),
        _ => Words::new(Tone::Unknown, "Nothing to count", ""),
    };
    Total { words, large: false }
}

/// How rotations and reflections were counted. `symmetries` is how many of them the question has, with the identity.
fn images(is_distinct: bool, symmetries: Option<u64>) -> String {
    match (is_distinct, symmetries) {
        (false, _) => "Rotations and reflections count separately.".to_owned(),
        (true, Some(1)) => "No rotation or reflection keeps this board as it is, so each counts separately.".to_owned(),
        (true, Some(count)) => format!("Images under the {count} symmetries of this board count as one."),
        (true, None) => "Images under a symmetry of this board, if it has one, count as one.".to_owned(),
    }
}
