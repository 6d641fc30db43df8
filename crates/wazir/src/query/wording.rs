//! The words of a question that shares its picture with others, as a count of moves does with their list.
//!
//! They caption the pages of a PDF, so a build without that feature leaves them out.

use super::given::Given;
use super::parameter::{ARMIES, ATTACKS, BLOCKERS, FROM, MOVES, Parameter, TO};

/// What the question with this `spelling` and these `parameters` asks, in a sentence. `None` if its picture says so already.
pub(super) fn wording(spelling: &str, parameters: impl Iterator<Item = Parameter>, given: &Given) -> Option<String> {
    let flags: Vec<&str> = parameters.filter(|&parameter| given.flag(parameter)).map(Parameter::name).collect();
    let piece = given.mover.as_ref().map_or_else(|| "piece".to_owned(), |mover| mover.piece().to_string());
    let is_on = |name: &str| flags.contains(&name);
    let from = given.written(FROM).unwrap_or_default();
    let end = |word: &str, parameter| given.written(parameter).map(|square| format!(" {word} {square}"));
    let ends = end("from", FROM).unwrap_or_default() + &end("to", TO).unwrap_or_default();
    let moves = match given.natural(MOVES) {
        Some(1) => "1 move".to_owned(),
        Some(moves) => format!("{moves} moves"),
        None => String::new(),
    };
    let tours = if is_on("closed") { "closed tours" } else { "tours" };
    Some(match spelling {
        "moves PIECE --count" => format!("Count the moves of the {piece} on {from}"),
        "attacks --count" => format!("Count the {} squares", if is_on("safe") { "safe" } else { "attacked" }),
        "distance PIECE" if given.get(TO).is_some() => format!("Find the fewest moves of the {piece}{ends}"),
        "path PIECE" => format!("Find a shortest route of the {piece}{ends}"),
        "path PIECE --count" => format!("Count the shortest routes of the {piece}{ends}"),
        "reach PIECE --count" => {
            let bound = if is_on("within") { "at most" } else { "exactly" };
            format!("Count the squares that the {piece} can get to{ends} in {bound} {moves}")
        }
        "walks PIECE" => format!("Count the walks of {moves} of the {piece}{ends}"),
        "walks PIECE --simple" => format!("Count the walks of the {piece}{ends} that repeat no square"),
        "chance PIECE" if given.get(TO).is_some() => format!("Find the chance that the {piece} goes{ends} in {moves}"),
        "chance PIECE --expected" => format!("Find the mean number of random moves of the {piece}{ends}"),
        "tour PIECE --count" => format!("Count the {tours} of the {piece}{ends}"),
        "tour PIECE --longest --size" => format!("Find the length of a longest route of the {piece}{ends}"),
        "place PIECE" if [ARMIES, ATTACKS, BLOCKERS].iter().any(|&parameter| given.get(parameter).is_some()) => {
            format!("Place the {piece}s{}", condition(given))
        }
        "place PIECE --count" => format!("Count the ways to place the {piece}s{}", condition(given)),
        "place PIECE --size" => format!("Find how many {piece}s fit{}", condition(given)),
        "cover PIECE --count" => format!("Count the ways to cover the board with {piece}s"),
        "cover PIECE --size" => format!("Find how few {piece}s can cover the board"),
        _ => return None,
    })
}

/// What a placement must be, as the end of a sentence.
fn condition(given: &Given) -> String {
    let blockers = match given.natural(BLOCKERS) {
        None => String::new(),
        Some(1) => " with 1 blocker".to_owned(),
        Some(blockers) => format!(" with {blockers} blockers"),
    };
    match (given.natural(ARMIES), given.text(ATTACKS)) {
        (Some(armies), _) => format!("{blockers} in each of {armies} equal armies, so that no army attacks another"),
        (None, Some(attacks)) => {
            format!("{blockers} so that each attacks {} of the others", attacks.replace("..", " to "))
        }
        (None, None) => format!("{blockers} so that none attacks another"),
    }
}
