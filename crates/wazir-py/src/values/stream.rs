//! Answers that are found one at a time, as Python asks for them.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use wazir::query::Each;
use wazir::{Budget, Notation};

use super::{Content, Reader, Squares};
use crate::errors::{Failure, OrRaise, shielded};
use crate::running::{Job, no_thread, worker};

/// A worker finds answers until it has this many squares or has run this long. That shares the cost
/// of its thread among quick answers, yet never searches far ahead of the reader.
const BATCH_SQUARES: usize = 1 << 16;
const BATCH_TIME: Duration = Duration::from_millis(10);

#[allow(clippy::large_enum_variant, reason = "nearly every message is an answer, so a box would save nothing")]
enum Message {
    Answer(Result<Content, Failure>),
    /// The worker has finished its batch, and hands back the search for the later answers.
    Rest(Each),
}

enum State {
    /// No worker is searching.
    Idle(Each),
    /// A worker has the search, and sends what it finds.
    Running(Receiver<Message>),
    Ended,
}

/// An iterator of answers. Like a generator, it ends once it has raised.
#[pyclass(module = "wazir._native")]
pub struct Stream {
    // The lock is never taken: it makes the class `Sync`, and `&mut self` keeps out a second thread.
    state: std::sync::Mutex<State>,
    job: Py<Job>,
    budget: Budget,
    reader: Reader,
}

impl Stream {
    /// `each` searches on `budget`.
    pub fn new(each: Each, job: &Bound<'_, Job>, budget: Budget, reader: &Reader) -> Self {
        Self { state: State::Idle(each).into(), job: job.clone().unbind(), budget, reader: reader.clone() }
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Squares>> {
        let state = self.state.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        let content = advance(py, state, self.job.get(), &self.budget, &self.reader.notation)?;
        Ok(content.map(|content| Squares::new(content, &self.reader)))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

/// The next answer. Every way out but an answer leaves `state` ended.
fn advance(
    py: Python<'_>,
    state: &mut State,
    job: &Job,
    budget: &Budget,
    notation: &Notation,
) -> PyResult<Option<Content>> {
    loop {
        let mut receiver = match std::mem::replace(state, State::Ended) {
            State::Ended => return Ok(None),
            State::Running(receiver) => receiver,
            State::Idle(source) => {
                job.report(py, budget, false)?;
                let (sender, receiver) = channel();
                worker().spawn(move || find_batch(source, &sender)).map_err(no_thread)?;
                receiver
            }
        };
        let waiting = &mut receiver;
        let message = match waiting.try_recv() {
            Ok(message) => Some(message),
            Err(_) => py.detach(move || job.wait(waiting, budget))?,
        };
        match message {
            Some(Message::Rest(source)) => *state = State::Idle(source),
            Some(Message::Answer(answer)) => {
                let content = answer.or_raise(notation)?;
                *state = State::Running(receiver);
                return Ok(Some(content));
            }
            None => return job.report(py, budget, true).map(|()| None),
        }
    }
}

/// Sends each answer as it is found, since the next one may take much longer.
fn find_batch(mut source: Each, sender: &Sender<Message>) {
    let start = Instant::now();
    let mut squares = 0;
    while squares < BATCH_SQUARES && start.elapsed() < BATCH_TIME {
        let content = match shielded(|| Ok(source.next().transpose()?.and_then(Content::of))) {
            Ok(Some(content)) => content,
            Ok(None) => return,
            Err(failure) => return drop(sender.send(Message::Answer(Err(failure)))),
        };
        // An answer without squares counts too, so that a batch of them ends.
        squares += content.len() + 1;
        if sender.send(Message::Answer(Ok(content))).is_err() {
            return;
        }
    }
    // Nobody listens once the stream is dropped.
    let _ = sender.send(Message::Rest(source));
}
