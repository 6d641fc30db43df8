//! The input of a batch, read a piece at a time and cut at line breaks.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use memchr::memrchr2;

use super::layout::MAX_LINE;
use crate::Result;
use crate::input::decode::unreadable;

/// The most bytes that a round reads.
const MOST_BYTES: usize = 1 << 20;

/// What one read has brought, after the unfinished line of the round before.
pub(super) struct Round {
    text: Vec<u8>,
    /// Where the whole lines are in `text`.
    lines: Range<usize>,
    /// How much of `text` has been read.
    filled: usize,
    /// Whether the input has ended.
    pub(super) is_last: bool,
}

impl Round {
    /// The round before the first, which has no text.
    pub(super) fn new() -> Self {
        Self { text: vec![0; MAX_LINE + MOST_BYTES], lines: 0..0, filled: 0, is_last: false }
    }

    /// The whole lines. The last line of the input needs no line break.
    pub(super) fn lines(&self) -> &[u8] {
        &self.text[self.lines.clone()]
    }

    /// The start of a line whose end has not been read.
    fn unfinished_line(&self) -> &[u8] {
        &self.text[self.lines.end..self.filled]
    }

    /// Whether the unfinished line is already past the limit, so that no round can follow.
    pub(super) fn ends_in_too_long_a_line(&self) -> bool {
        self.unfinished_line().len() > MAX_LINE
    }

    /// Becomes the round after `previous`, with whatever has arrived on `input`.
    pub(super) fn read(&mut self, input: &mut impl Read, previous: &Self) -> Result<()> {
        let kept = previous.unfinished_line().len();
        self.text[..kept].copy_from_slice(previous.unfinished_line());
        let count = loop {
            match input.read(&mut self.text[kept..kept + MOST_BYTES]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => break count.map_err(unreadable)?,
            }
        };
        self.filled = kept + count;
        self.is_last = count == 0;
        // The two bytes of `\r\n` may arrive in two rounds.
        let follows_return = previous.text[..previous.filled].ends_with(b"\r");
        let start = usize::from(follows_return && self.text[..self.filled].starts_with(b"\n"));
        let end = match memrchr2(b'\n', b'\r', &self.text[kept..self.filled]) {
            Some(last_break) => kept + last_break + 1,
            None if self.is_last => self.filled,
            None => 0,
        };
        self.lines = start..end;
        Ok(())
    }
}
