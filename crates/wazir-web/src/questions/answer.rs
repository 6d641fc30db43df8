//! An answer as the page shows it: words and a picture.

use serde::{Deserialize, Serialize};
use wazir::diagram::Diagram;
use wazir::placements::PlaceOptions;
use wazir::query::Value;
use wazir::{Error, ErrorKind, Reason, Square};

use crate::scene::{MOST_DRAWN, Scene};
use crate::state::{Ask, State};
use crate::words::{grouped, sentence};

/// A list names this many squares until it is opened.
const MOST_NAMED: usize = 64;

/// How long a question may take.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// For the page's own thread: no search, and no noticeable time.
    Instant,
    /// As `Full`, but a placement or cover stops after a second, with the best that it has found.
    Brief,
    Full,
}

/// The kind of outcome, which sets the colour of the headline.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Found,
    /// It is proven that there is none.
    None,
    /// Nothing is proven: the question is refused, given up or still open.
    Unknown,
}

/// An answer in words.
#[derive(Clone, Serialize)]
pub struct Words {
    pub tone: Tone,
    pub headline: String,
    pub detail: String,
    /// The squares of the answer, as the command line prints them.
    pub squares: String,
    /// The whole of a list that `squares` cuts short.
    pub all: String,
    /// How the answer is worked out, a step on each line.
    pub working: String,
    /// The answer is too large for the picture.
    pub undrawn: bool,
}

impl Words {
    pub fn new(tone: Tone, headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            tone,
            headline: headline.into(),
            detail: detail.into(),
            squares: String::new(),
            all: String::new(),
            working: String::new(),
            undrawn: false,
        }
    }

    pub fn found(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Tone::Found, headline, detail)
    }

    pub fn none(headline: impl Into<String>, reason: &Reason, scene: &Scene) -> Self {
        Self::new(Tone::None, headline, sentence(&reason.message(&scene.notation)))
    }

    /// As [`none`](Self::none), for a `value` that must be a [`Value::None`].
    pub fn lacking(headline: impl Into<String>, value: &Value, scene: &Scene) -> Self {
        let Value::None(reason) = value else { unreachable!("a question has its own kind of answer, or none") };
        Self::none(headline, reason, scene)
    }

    pub fn failed(error: &Error, scene: &Scene) -> Self {
        let headline = if error.kind() == ErrorKind::GaveUp { "Gave up" } else { "No answer here" };
        Self::new(
            Tone::Unknown,
            headline,
            sentence(&error.message(&scene.notation).replacen("gave up", "it stopped", 1)),
        )
    }

    /// These words with a list of `squares`, which is cut short if it is long.
    pub fn listing(self, scene: &Scene, squares: impl ExactSizeIterator<Item = Square>) -> Self {
        let count = squares.len();
        let squares: Vec<_> = squares.take(MOST_DRAWN as usize).collect();
        let first = |most: usize| match count.saturating_sub(most) {
            0 => scene.list(squares.iter().copied()),
            more => format!("{} and {} more", scene.list(squares[..most].iter().copied()), grouped(more)),
        };
        let all = if count > MOST_NAMED { first(squares.len()) } else { String::new() };
        Self { squares: first(MOST_NAMED), all, ..self }
    }

    /// Says why the picture lacks the answer.
    pub fn undrawn(self) -> Self {
        let why = "The picture is too large for this page: the command line draws it as PNG.";
        let detail = format!("{}. {why}", self.detail.trim_end_matches(['.', ' ']));
        Self { detail, undrawn: true, ..self }
    }

    /// The answer that has these words and this picture.
    pub fn drawn(self, diagram: Diagram) -> Answer {
        Answer { words: self, diagram, pending: false, moves: None, settled: None, command: None }
    }
}

#[derive(Clone)]
pub struct Answer {
    pub words: Words,
    pub diagram: Diagram,
    /// The search has not finished.
    pub pending: bool,
    /// How many moves the tour has, if there is one to step through.
    pub moves: Option<usize>,
    /// A field that the search has settled, such as the text of a new puzzle, and its value.
    pub settled: Option<(&'static str, String)>,
    /// The command line, if it depends on what was found. Otherwise it is [`Scene::command`].
    pub command: Option<String>,
}

/// The last searches, each with the state that it answers.
#[derive(Default)]
pub struct Memory {
    pub tour: Option<(State, Value)>,
    pub answer: Option<(State, Answer)>,
}

/// The state without the fields that no search depends on, as a key of the [`Memory`].
pub fn searched(scene: &Scene) -> State {
    State { step: String::new(), count: false, distinct: false, ..scene.state.clone() }
}

/// The board with what the visitor has put on it.
pub fn empty_picture(scene: &Scene) -> Diagram {
    let Scene { mover, notation, .. } = scene;
    if let Some(sheet) = &scene.sheet {
        let written = sheet.clues.with_numbers(sheet.written());
        let clues: Vec<_> = sheet.clues.iter().map(|(_, square)| square).collect();
        return Diagram::clues(mover, &written, None, notation).with_frames(&clues, "clue");
    }
    if let Some(regions) = &scene.regions {
        let options = PlaceOptions::new().with(scene.with.clone()).forbid(scene.forbid.clone());
        return Diagram::regions(mover, regions, &options, None, notation).with_frames(&[], "your piece");
    }
    match scene.state.ask {
        Ask::Place | Ask::Cover => Diagram::constraints(mover, &scene.with, &scene.forbid, notation),
        Ask::Hand => Diagram::route_so_far(mover, &scene.route, notation),
        Ask::Moves | Ask::Shift | Ask::Distance | Ask::Tour => Diagram::route_so_far(mover, &[scene.square], notation),
        _ => Diagram::new(mover.position(), notation),
    }
}
