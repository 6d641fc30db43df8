//! A stream of questions, cut into blocks that are answered on all cores and handed over in order.
//!
//! The calling thread goes through the blocks of each round in order. It takes over the answers that a helper has
//! guessed for a block, and does all else itself.

use std::io::Read;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use memchr::memchr2;

use super::blocks::Blocks;
use super::case::{Case, Columns, Fields};
use super::layout::{Layout, MAX_LINE};
use super::round::Round;
use super::worker::{Worker, after_break};
use crate::input::decode::decoded;
use crate::{Board, Budget, Error, ErrorKind, Notation, Result};

/// The calling thread hands over its answers when they pass this many bytes.
const HAND_OVER_BYTES: usize = 1 << 17;
/// The fewest blocks that are worth a thread.
const BLOCKS_PER_THREAD: usize = 2;

/// Reads a question from each line of a file: see [the module](crate::input).
///
/// ```
/// use wazir::input::{Batch, Fields};
/// use wazir::{Board, Notation};
///
/// let board = Board::default();
/// let case = Batch::new(&board, &Notation::default(), Fields::Shift).read_line("2b, 3, 2")?;
/// assert_eq!((case.notation.write(case.start).as_str(), case.rows, case.columns), ("2b", 3, 2));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Batch<'a> {
    columns: Columns<'a>,
    skip: u64,
    threads: Option<usize>,
    reads_ahead: bool,
}

/// What a [`Batch`] hands over, in the order of its lines.
#[derive(Debug)]
pub enum Reply<'a> {
    /// The answers to some lines.
    Answers(&'a [u8]),
    /// A line that is no valid question. The message has its number.
    BadLine(Error),
}

impl<'a> Batch<'a> {
    /// A reader of lines that hold `fields`, with squares of `board`.
    pub fn new(board: &'a Board, notation: &Notation, fields: Fields) -> Self {
        Self { columns: Columns::new(board, *notation, fields), skip: 0, threads: None, reads_ahead: false }
    }

    /// Ignores the first `lines`, such as a judge's count of cases.
    pub fn skip(self, lines: u64) -> Self {
        Self { skip: lines, ..self }
    }

    /// Uses at most so many threads. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Whether to read on before the lines so far are answered. That is quicker for a file, but would hang a program
    /// that waits for its answers before it writes more.
    pub fn read_ahead(self, reads_ahead: bool) -> Self {
        Self { reads_ahead, ..self }
    }

    /// Reads one question.
    ///
    /// # Errors
    /// If `line` is no valid question.
    pub fn read_line(&self, line: &str) -> Result<Case> {
        Layout::new(self.columns.clone()).read(line)
    }

    /// Answers each line of `input` as soon as it has been read, and passes the answers to `take`.
    ///
    /// `answerer` makes a function for each thread, which appends the answer to a case, or fails
    /// without appending anything. It may be asked about a case twice.
    ///
    /// # Errors
    /// If `take` fails, an answer gives up, or `input` cannot be read or is past a limit.
    pub fn run<A, E>(
        &self,
        input: impl Read,
        mut answerer: impl FnMut() -> A,
        take: impl FnMut(Reply) -> Result<(), E>,
    ) -> Result<(), E>
    where
        A: FnMut(&Case, &mut Vec<u8>) -> Result<()> + Send,
        E: From<Error>,
    {
        let budget = Budget::default().threads(self.threads.unwrap_or(0));
        let most_threads = budget.thread_count();
        let mut coordinator = Coordinator {
            layout: Layout::new(self.columns.clone()),
            worker: Worker::new(answerer()),
            answers: Vec::new(),
            take,
            lines: 0,
            skip: self.skip,
        };
        let mut helpers = Vec::new();
        let spare_buffers = Mutex::default();
        let mut input = decoded(input)?;
        let mut round = Round::new();
        let mut next_round = Round::new();
        while !round.is_last {
            let lines = coordinator.settle(round.lines())?;
            let Layout { columns, splitter, .. } = &coordinator.layout;
            let blocks = Blocks::new(lines, columns.clone(), splitter.separator(), &spare_buffers);
            let helper_count = (blocks.len() / BLOCKS_PER_THREAD).clamp(1, most_threads) - 1;
            helpers.resize_with(helpers.len().max(helper_count), || Worker::new(answerer()));
            // The result of reading the next round, if that is done while the helpers begin on this one.
            let mut read_ahead = None;
            let lead = || {
                if self.reads_ahead && !round.ends_in_too_long_a_line() {
                    read_ahead = Some(next_round.read(&mut input, &round));
                }
                coordinator.answer_blocks(&blocks).inspect_err(|_| blocks.stop())
            };
            budget.with_helpers(&mut helpers[..helper_count], |worker| blocks.guess_all(worker), lead)?;
            if round.ends_in_too_long_a_line() {
                return Err(too_long(coordinator.lines + 1).into());
            }
            read_ahead.unwrap_or_else(|| next_round.read(&mut input, &round))?;
            std::mem::swap(&mut round, &mut next_round);
        }
        coordinator.finish(round.lines())
    }
}

/// The calling thread's part: all that must be done in order.
struct Coordinator<'a, A, T> {
    layout: Layout<'a>,
    worker: Worker<A>,
    /// The answers that have not been handed over yet.
    answers: Vec<u8>,
    /// The caller's function, which is handed each [`Reply`].
    take: T,
    /// How many lines have been read.
    lines: u64,
    /// How many lines at the start are ignored.
    skip: u64,
}

impl<A, T, E> Coordinator<'_, A, T>
where
    A: FnMut(&Case, &mut Vec<u8>) -> Result<()>,
    T: FnMut(Reply) -> Result<(), E>,
    E: From<Error>,
{
    /// Answers the first of the whole `lines` until the columns and the separator are known, which helpers need.
    /// Returns the other lines.
    fn settle<'t>(&mut self, mut lines: &'t [u8]) -> Result<&'t [u8], E> {
        while !self.layout.is_settled() && !lines.is_empty() {
            lines = self.answer_line(lines)?;
        }
        Ok(lines)
    }

    /// Answers the `blocks` in order. A guess is taken over unless its block starts inside a quoted field.
    fn answer_blocks(&mut self, blocks: &Blocks) -> Result<(), E> {
        for index in 0..blocks.len() {
            let (mut text, guess) = blocks.take(index, &mut self.worker);
            if let Some(guess) = guess
                && self.layout.is_settled()
            {
                self.hand_over()?;
                (self.take)(Reply::Answers(&guess.answers))?;
                text = &text[guess.done.bytes..];
                self.lines += guess.done.lines;
                blocks.recycle(guess);
            }
            self.answer_block(text)?;
        }
        // Whoever is waiting for these answers may not write more until they come.
        self.hand_over()
    }

    /// Answers the `last_line` of the input, which has no line break, and whatever the layout has held back.
    fn finish(&mut self, last_line: &[u8]) -> Result<(), E> {
        self.answer_block(last_line)?;
        self.layout.finish();
        self.answer_accepted()?;
        self.hand_over()
    }

    /// Answers the whole lines of `text`: by the scanner where it can, and else one by one through the layout.
    fn answer_block(&mut self, mut text: &[u8]) -> Result<(), E> {
        while !text.is_empty() {
            if self.layout.is_settled() {
                let Layout { columns, splitter, .. } = &self.layout;
                let room = AtomicUsize::new(HAND_OVER_BYTES);
                let done = self.worker.run(text, columns, splitter.separator(), &mut self.answers, &room);
                text = &text[done.bytes..];
                self.lines += done.lines;
            }
            if self.answers.len() >= HAND_OVER_BYTES {
                self.hand_over()?;
            } else if !text.is_empty() {
                text = self.answer_line(text)?;
            }
        }
        Ok(())
    }

    /// Gives the first line of `text` to the layout, and returns the others.
    fn answer_line<'t>(&mut self, text: &'t [u8]) -> Result<&'t [u8], E> {
        let (line, rest) = text.split_at(memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
        self.lines += 1;
        if line.len() > MAX_LINE {
            return self.fail(too_long(self.lines));
        }
        if self.lines > self.skip {
            self.layout.accept(self.lines, &String::from_utf8_lossy(line)).or_else(|error| self.fail(error))?;
            self.answer_accepted()?;
        }
        Ok(after_break(rest))
    }

    /// Answers the questions that the layout has ready, and reports its bad lines.
    fn answer_accepted(&mut self) -> Result<(), E> {
        while let Some((number, case)) = self.layout.next_case() {
            let answer = &mut self.worker.answer;
            let answers = &mut self.answers;
            // The squares of a message are written like those of its line.
            let written = |error: Error, case: Case| Error::new(error.kind(), error.message(&case.notation));
            let answered = case.and_then(|case| answer(&case, answers).map_err(|error| written(error, case)));
            let Err(error) = answered else { continue };
            self.hand_over()?;
            match error.kind() {
                ErrorKind::Input | ErrorKind::Limit => (self.take)(Reply::BadLine(error.at(format!("line {number}"))))?,
                _ => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Ends the batch with `error`, after the answers so far.
    fn fail<R>(&mut self, error: Error) -> Result<R, E> {
        self.hand_over()?;
        Err(error.into())
    }

    /// Passes the answers that this thread has gathered to the caller.
    fn hand_over(&mut self) -> Result<(), E> {
        let answers = &mut self.answers;
        let result = if answers.is_empty() { Ok(()) } else { (self.take)(Reply::Answers(answers)) };
        answers.clear();
        result
    }
}

fn too_long(number: u64) -> Error {
    Error::limit(format!("line {number}: it is past the limit of 1 MiB: put one question on each line"))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// The answers to `input`, with the messages of its bad lines among them, up to the bad line that is the `last`.
    fn replies(input: impl Read, threads: usize, last: usize) -> String {
        let board = Board::default();
        let mut replies = Vec::new();
        let mut bad_lines = 0;
        let answerer = || {
            |case: &Case, line: &mut Vec<u8>| {
                writeln!(line, "{}", case.rows).unwrap();
                Ok(())
            }
        };
        let batch = Batch::new(&board, &Notation::default(), Fields::Shift).threads(threads).read_ahead(threads > 2);
        let result = batch.run(input, answerer, |reply| {
            match reply {
                Reply::Answers(answers) => replies.extend(answers),
                Reply::BadLine(error) => {
                    replies.extend(error.to_string().split(':').next().unwrap().bytes().chain([b'\n']));
                    bad_lines += 1;
                    return if bad_lines == last { Err(error) } else { Ok(()) };
                }
            }
            Ok(())
        });
        assert_eq!(result.is_err(), bad_lines == last);
        String::from_utf8(replies).unwrap()
    }

    #[test]
    fn any_number_of_threads_gives_the_replies_in_order() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut file = "name,start,rows,columns\r\n".to_owned();
        let mut expected = String::new();
        let mut line = 2;
        for row in 0..120_000 {
            // A name over many lines, each of which would pass for a question, is where a helper guesses wrong.
            let inner = if row > 0 && random.usize(..4000) == 0 { 2000 } else { 0 };
            let is_bad = row > 0 && random.usize(..20_000) == 0;
            let square = if is_bad { "z9" } else { "b2" };
            file += &format!("\"Ann{}\",{square},{row},1\r\n", "\r\nBo,c3,-1,1".repeat(inner));
            expected += &if is_bad { format!("line {line}\n") } else { format!("{row}\n") };
            line += 1 + inner;
        }
        for threads in 1..=5 {
            let (first, second) = file.as_bytes().split_at(random.usize(..file.len()));
            assert!(replies(first.chain(second), threads, usize::MAX) == expected, "{threads} threads");
            let stopped = replies(file.as_bytes(), threads, 2);
            assert!(expected.starts_with(&stopped) && stopped.matches("line").count() == 2, "{threads} threads");
        }
    }
}
