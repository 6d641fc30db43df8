//! The library as the playground sees it. `web/src/engine.ts` has the same shapes in TypeScript.
//!
//! The page keeps a state, which is text as it is on the command line. It has that state checked and
//! edited here, and gets back the answer in words and as a picture. Everything travels as JSON. A call
//! that refuses its input throws the message, as a string.
//!
//! Quick questions are answered on the page's own thread, and one that takes 25 ms goes to a worker. Searches go
//! straight to that worker, and counts to a second one. Cancel ends the worker. The module is sent compressed by xz,
//! and the page unpacks it.

#![allow(clippy::missing_errors_doc, reason = "every call fails in the one way said above")]

mod edit;
mod grid;
mod names;
mod query;
mod questions;
mod scene;
mod sheet;
mod state;
mod view;
mod words;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;
use wazir::{Budget, Piece};

use questions::{Effort, Memory};
use scene::Scene;
use state::State;
use view::{PieceView, View};

/// What a search may hold. Browsers give WebAssembly 2 to 4 GiB, which it can never hand back.
const MEMORY_LIMIT: u64 = 1 << 30;

#[wasm_bindgen]
extern "C" {
    /// An object that hears how far a search has come.
    pub type Listener;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, stage: &str, done: f64, total: Option<f64>, seconds_left: Option<f64>);
}

thread_local! {
    // A budget's listener must be `Send`, which no JavaScript value is.
    static LISTENER: std::cell::RefCell<Option<Listener>> = const { std::cell::RefCell::new(None) };
}

/// Sends the progress of all later searches to `listener`.
#[wasm_bindgen]
pub fn listen(listener: Listener) {
    LISTENER.set(Some(listener));
}

fn budget() -> Budget {
    Budget::default().memory_limit(MEMORY_LIMIT).on_progress(|progress| {
        LISTENER.with_borrow(|listener| {
            if let Some(listener) = listener {
                let total = progress.total.map(|total| total as f64);
                let seconds_left = progress.time_left.map(|left| left.as_secs_f64());
                listener.progress(progress.stage, progress.done as f64, total, seconds_left);
            }
        });
    })
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn write(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}

/// The named pieces.
#[wasm_bindgen]
pub fn pieces() -> Result<String, String> {
    write(&Piece::named().map(|piece| PieceView::of(&piece)).collect::<Vec<_>>())
}

/// The state with its squares in their usual form, unless any part of it is wrong.
#[wasm_bindgen]
pub fn check(state: &str) -> Result<String, String> {
    write(&Scene::read(read(state)?)?.state)
}

/// Applies `edit` to the `kept` state, which is all that the visitor has entered. `shown` is its valid part.
#[wasm_bindgen]
pub fn edit(kept: &str, shown: &str, edit: &str) -> Result<String, String> {
    write(&edit::apply(read(kept)?, read(shown)?, read(edit)?)?)
}

/// The name of a square, and what is on it.
#[wasm_bindgen]
pub fn inspect(state: &str, square: &str) -> Result<String, String> {
    write(&view::inspect(&Scene::read(read(state)?)?, square)?)
}

/// How many tours, placements or covers there are. A `trial` has little memory, so a large count stops early.
#[wasm_bindgen]
pub fn count(state: &str, trial: bool) -> Result<String, String> {
    write(&questions::count(&Scene::read(read(state)?)?, trial, budget()))
}

/// The picture of the question without its answer.
#[wasm_bindgen]
pub fn unanswered(state: &str, dark: bool) -> Result<String, String> {
    let scene = Scene::read(read(state)?)?;
    view::svg(questions::unanswered(&scene), dark).map_err(|error| error.to_string())
}

/// Answers questions, and remembers its last search so that a new step or theme needs no other.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    memory: Memory,
}

#[wasm_bindgen]
impl Session {
    /// A session that remembers nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The answer to the state's question, or what is known of it when `effort` is spent.
    pub fn ask(&mut self, state: &str, dark: bool, effort: &str) -> Result<String, String> {
        let scene = Scene::read(read::<State>(state)?)?;
        let answer = questions::answer(&scene, read::<Effort>(effort)?, budget(), &mut self.memory);
        write(&View::new(&scene, answer, dark)?)
    }
}
