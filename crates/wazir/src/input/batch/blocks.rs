//! The lines of a round, in blocks that any thread may answer ahead of their turn.
//!
//! Such answers are a guess: that the block starts a record, and is not inside a quoted field.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memchr::memchr2;

use super::case::{Case, Columns};
use super::worker::{Done, Worker, after_break};
use crate::Result;
use crate::budget::locked;

/// The size of a block. With small ones, the threads end a round at nearly the same time.
const BLOCK_BYTES: usize = 1 << 15;
/// A guess leaves the rest of its block undone when its answers pass this many bytes.
const MOST_GUESSED_BYTES: usize = 16 * BLOCK_BYTES;

/// The answers to the lines at the start of a block.
pub(super) struct Guess {
    pub(super) done: Done,
    pub(super) answers: Vec<u8>,
}

/// How far a block has come. A thread holds its lock while it makes a guess.
enum Progress {
    Untouched,
    Guessed(Guess),
    /// Its turn has come.
    Taken,
}

pub(super) struct Blocks<'a> {
    blocks: Vec<(&'a [u8], Mutex<Progress>)>,
    columns: Columns<'a>,
    separator: u8,
    /// Empty buffers for answers. Using the same few again keeps them in the cache.
    spare_buffers: &'a Mutex<Vec<Vec<u8>>>,
    /// The bytes of answers at which a guess ends. It is 0 once no more are wanted.
    room: AtomicUsize,
}

impl<'a> Blocks<'a> {
    /// Cuts whole `lines` into blocks. The `columns` and the `separator` say how to read them.
    pub(super) fn new(
        mut lines: &'a [u8],
        columns: Columns<'a>,
        separator: u8,
        spare_buffers: &'a Mutex<Vec<Vec<u8>>>,
    ) -> Self {
        let mut blocks = Vec::new();
        while !lines.is_empty() {
            // The block ends with the line in which its share of the bytes ends.
            let after_share = lines.get(BLOCK_BYTES..).unwrap_or_default();
            let line_break = memchr2(b'\n', b'\r', after_share).unwrap_or(after_share.len());
            let rest = after_break(&after_share[line_break..]);
            blocks.push((&lines[..lines.len() - rest.len()], Mutex::new(Progress::Untouched)));
            lines = rest;
        }
        Self { blocks, columns, separator, spare_buffers, room: AtomicUsize::new(MOST_GUESSED_BYTES) }
    }

    pub(super) fn len(&self) -> usize {
        self.blocks.len()
    }

    /// Makes a guess for each block that no other thread has touched.
    pub(super) fn guess_all(&self, worker: &mut Worker<impl FnMut(&Case, &mut Vec<u8>) -> Result<()>>) {
        for index in 0..self.len() {
            self.guess(index, worker);
        }
    }

    /// Makes a guess for the block at `index`, unless another thread has touched it.
    fn guess(&self, index: usize, worker: &mut Worker<impl FnMut(&Case, &mut Vec<u8>) -> Result<()>>) {
        let (text, progress) = &self.blocks[index];
        if let Ok(mut progress) = progress.try_lock()
            && matches!(*progress, Progress::Untouched)
        {
            let mut answers = locked(self.spare_buffers).pop().unwrap_or_default();
            let done = worker.run(text, &self.columns, self.separator, &mut answers, &self.room);
            *progress = Progress::Guessed(Guess { done, answers });
        }
    }

    /// The text of the block at `index`, whose turn has come, and the guess for it if there is one. While another
    /// thread is making that, `worker` makes guesses for later blocks.
    pub(super) fn take(
        &self,
        index: usize,
        worker: &mut Worker<impl FnMut(&Case, &mut Vec<u8>) -> Result<()>>,
    ) -> (&'a [u8], Option<Guess>) {
        let (text, progress) = &self.blocks[index];
        for later in index + 1..self.len() {
            if progress.try_lock().is_ok() {
                break;
            }
            self.guess(later, worker);
        }
        match std::mem::replace(&mut *locked(progress), Progress::Taken) {
            Progress::Guessed(guess) => (text, Some(guess)),
            Progress::Untouched | Progress::Taken => (text, None),
        }
    }

    /// Takes back the buffer of a guess that has been used.
    pub(super) fn recycle(&self, mut guess: Guess) {
        guess.answers.clear();
        locked(self.spare_buffers).push(guess.answers);
    }

    /// Ends the guesses that are under way, each after its present line.
    pub(super) fn stop(&self) {
        self.room.store(0, Relaxed);
    }
}
