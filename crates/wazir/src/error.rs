//! The one error type, and messages that name squares in the reader's notation.

use std::fmt;

use crate::{Notation, Square};

/// What is added to a message that quotes bytes which could not be decoded.
const ENCODING_ADVICE: &str = "; \u{fffd} stands for bytes that could not be decoded: \
    save the file as UTF-8, or name its encoding, as in --encoding windows-1252";

/// The result of anything that can be refused or given up.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question has no answer yet. A proven "there is none" is an [`Outcome`](crate::Outcome).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed or contradicts itself.
    Input,
    /// The question is past a stated limit.
    Limit,
    /// The search reached the limit of its [`Budget`](crate::Budget), or foresaw that it would.
    GaveUp,
    /// The search was stopped by [`Budget::cancel`](crate::Budget::cancel).
    Cancelled,
}

/// A refused question or an abandoned search, with a message for the person who asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Contents>);

/// What an [`Error`] holds. It is boxed, which keeps every `Result` small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Contents {
    kind: ErrorKind,
    message: Message,
    /// What the search lacked, if another method may be tried in its place.
    shortage: Option<Shortage>,
}

/// What a search that gave up with time to spare was short of, so that another method can step in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortage {
    /// The memory limit is too low for the method that it tried.
    Memory,
    /// Every method that it has is estimated to take too long.
    Method,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Contents { kind, message: message.into(), shortage: None }))
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn gave_up(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::GaveUp, message)
    }

    /// Gives up in a way that lets another method be tried.
    pub(crate) fn short_of(shortage: Shortage, message: impl Into<Message>) -> Self {
        Self(Box::new(Contents { kind: ErrorKind::GaveUp, message: message.into(), shortage: Some(shortage) }))
    }

    /// The same error, made final: no other method is tried after it.
    #[cfg(feature = "system")]
    pub(crate) fn for_good(mut self) -> Self {
        self.0.shortage = None;
        self
    }

    pub(crate) fn shortage(&self) -> Option<Shortage> {
        self.0.shortage
    }

    /// Puts `place`, such as a line number, before the message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.message.parts[0].insert_str(0, &format!("{place}: "));
        self
    }

    /// Puts `advice` after the message.
    pub(crate) fn followed_by(mut self, advice: &str) -> Self {
        if let Some(last) = self.0.message.parts.last_mut() {
            last.push_str(advice);
        }
        self
    }

    /// Records that what is wrong is a square that the board does not have.
    pub(crate) fn off_board(mut self) -> Self {
        self.0.message.is_off_board = true;
        self
    }

    pub(crate) fn is_off_board(&self) -> bool {
        self.0.message.is_off_board
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, with its squares written in `notation`.
    ///
    /// One that quotes bytes which could not be decoded ends with the advice to name the file's encoding.
    pub fn message(&self, notation: &Notation) -> String {
        let mut message = self.0.message.write(notation);
        // An error may be made from the message of another, which has the advice already.
        if message.contains(char::REPLACEMENT_CHARACTER) && !message.contains(ENCODING_ADVICE) {
            message.push_str(ENCODING_ADVICE);
        }
        message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(&Notation::default()))
    }
}

impl std::error::Error for Error {}

/// Text with squares in it, which are written only once the reader's notation is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    /// The text before, between and after the squares.
    parts: Vec<String>,
    /// One fewer than there are `parts`.
    pub(crate) squares: Vec<Square>,
    /// Whether it complains of a square that is off the board or is a hole.
    is_off_board: bool,
}

impl Message {
    /// Each `{}` of `template` stands for the next of `squares`.
    pub(crate) fn with_squares(template: &str, squares: &[Square]) -> Self {
        let parts = template.splitn(squares.len() + 1, "{}");
        Self { parts: parts.map(str::to_owned).collect(), squares: squares.to_vec(), is_off_board: false }
    }

    pub(crate) fn write(&self, notation: &Notation) -> String {
        let mut text = self.parts[0].clone();
        for (square, part) in self.squares.iter().zip(&self.parts[1..]) {
            text += &notation.write(*square);
            text += part;
        }
        text
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { parts: vec![text], squares: Vec::new(), is_off_board: false }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// A user's text in quotes, cut to a readable length, with control characters made visible.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Refuses `what` in a browser, whose build leaves it out for its size. Inlined, it lets the compiler drop that code.
#[inline(always)]
pub(crate) fn refuse_in_browser(what: &str) -> Result<()> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Err(Error::limit(format!("the build for browsers leaves out {what}: use the command")));
    }
    Ok(())
}
