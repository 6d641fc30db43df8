//! The reader of a text of answers, and the reading that it gives.

use std::fmt;
use std::str::FromStr;

use crate::error::quote;
use crate::input::text::Text;
use crate::plural::counted;
use crate::sorting::StableSort;
use crate::{Board, Budget, Error, Notation, Result, Square};

/// The form of a text of answers, for when it should not be inferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// A list of squares.
    Text,
    /// A drawn board: move numbers for a route, and marks for a placement.
    Grid,
    /// The row of the piece in each column, as in `2 4 1 3`.
    Permutation,
    /// A table under a header.
    Csv,
    /// JSON objects.
    Json,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Grid, Self::Permutation, Self::Csv, Self::Json];

    /// Its name, such as `grid`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Grid => "grid",
            Self::Permutation => "permutation",
            Self::Csv => "csv",
            Self::Json => "json",
        }
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let format = Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(text.trim()));
        format.ok_or_else(|| {
            Error::input(format!("{} is not an input format: choose text, grid, permutation, csv or json", quote(text)))
        })
    }
}

/// What the squares of a text are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Route,
    Placement,
    /// The squares of an option, which may be holes.
    Set,
}

/// A text of answers, with the board and the options that say how to read it.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(crate) text: &'a Text<'a>,
    pub(crate) board: &'a Board,
    pub(crate) notation: Notation,
    pub(crate) goal: Goal,
    /// The marks that stand for the piece in a drawing.
    pub(crate) letters: &'a str,
    /// Each line of squares is an answer of its own.
    pub(crate) each_line: bool,
    /// The format that the user names, so that no other is tried.
    pub(crate) format: Option<InputFormat>,
    pub(crate) budget: &'a Budget,
}

impl Reader<'_> {
    pub(super) fn allows(&self, format: InputFormat) -> bool {
        self.format.is_none_or(|named| named == format)
    }
}

/// The answers in a text, or in a part of it.
#[derive(Default)]
pub(crate) struct Reading<'a> {
    pub(crate) answers: Vec<Written<'a>>,
    /// The notation of the first square.
    pub(crate) notation: Option<Notation>,
    /// How the text was taken, where it could be read another way.
    pub(crate) notes: Vec<String>,
    /// The heading of the column that was read, in a table of several.
    pub(crate) column: Option<String>,
    /// The remarks that may be a route's last move, which only the piece's moves can settle.
    pub(crate) further_moves: Vec<FurtherMove<'a>>,
    /// The remarks: lines that are no part of an answer, and so may name no square that the answers lack.
    pub(super) passed: Vec<&'a str>,
    /// The labels and headers, which may name no such square either.
    pub(super) labels: Vec<&'a str>,
    /// The lines that the user has said are no part of an answer, by a `#` or by naming another format.
    pub(super) set_aside: Vec<&'a str>,
    /// How many answers say that there is none.
    pub(super) nones: usize,
}

/// One answer as it is written.
#[derive(Default)]
pub(crate) struct Written<'a> {
    pub(crate) squares: Vec<Square>,
    pub(crate) ambiguity: Ambiguity<'a>,
    /// It is a grid whose first move number is 0.
    pub(crate) counts_from_zero: bool,
}

impl Written<'_> {
    pub(super) fn new(squares: Vec<Square>) -> Self {
        Self { squares, ..Self::default() }
    }
}

/// A remark below a route, such as `Back to a1`, that may also be read as one more move.
pub(crate) struct FurtherMove<'a> {
    pub(crate) from: Square,
    pub(crate) to: Square,
    /// How `to` is written.
    pub(crate) text: &'a str,
}

/// What the text alone leaves open, or gets wrong.
#[derive(Default)]
pub(crate) enum Ambiguity<'a> {
    #[default]
    None,
    /// These lines or lists may be an answer each.
    Groups(Vec<Group<'a>>),
    /// This 0 of a grid may be a square not visited.
    Zero(&'a str),
    /// A grid could lie anywhere on the infinite board: the error, if that matters.
    Unplaced(Error),
    /// A board is drawn without a piece: the error, unless that is meant.
    Blank(Error),
    /// This move number is on both squares. The answer is the route before it.
    Repeated(i64, [Square; 2]),
    /// This move number is on no square, and the next one that is used is on the square. The answer is the route before it.
    Skipped(i64, Square),
}

/// The squares of one line, or of one list.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    /// How many squares there are up to its end.
    pub(crate) end: usize,
    pub(crate) line: &'a str,
}

impl<'a> Reading<'a> {
    pub(super) fn of(answers: impl IntoIterator<Item = Vec<Square>>) -> Self {
        Self { answers: answers.into_iter().map(Written::new).collect(), ..Self::default() }
    }

    pub(super) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds what a later part of the text holds.
    pub(super) fn append(&mut self, later: Self) {
        self.answers.extend(later.answers);
        self.notation = self.notation.or(later.notation);
        self.notes.extend(later.notes);
        self.notes.dedup();
        self.further_moves.extend(later.further_moves);
        self.passed.extend(later.passed);
        self.labels.extend(later.labels);
        self.set_aside.extend(later.set_aside);
        self.nones += later.nones;
    }

    /// Adds the notes on what was ignored.
    pub(super) fn finished(mut self, text: &Text) -> Self {
        const MOST_NAMED: usize = 5;
        let mut ignored = [&self.passed[..], &self.set_aside[..]].concat();
        ignored.stable_sort_by_key(|line| text.offset(line));
        let name = |line: &&str| format!("line {}, {}", text.line_of(line), quote(line.trim()));
        let mut named: Vec<String> = ignored.iter().take(MOST_NAMED).map(name).collect();
        let unnamed = ignored.len() - named.len();
        if unnamed > 0 {
            named.push(counted(unnamed, "more line"));
        }
        if !named.is_empty() {
            self.notes.push(format!("ignored {}", named.join(", and ")));
        }
        if self.nones > 0 {
            self.notes.push(format!("ignored {} of the answers for saying that there is none", self.nones));
        }
        self
    }
}

/// The squares of each group.
pub(crate) fn parts<'a>(squares: &'a [Square], groups: &'a [Group]) -> impl Iterator<Item = &'a [Square]> {
    let starts = std::iter::once(0).chain(groups.iter().map(|group| group.end));
    starts.zip(groups).map(|(start, group)| &squares[start..group.end])
}
