//! The names of the formats.

use crate::{Error, Result};

/// A way to [write](crate::query::Answer::write) an answer. Every answer has the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The bare answer.
    Text,
    /// One object on one line.
    Json,
    /// A table under a header.
    Csv,
    /// A route as its move numbers on the board, or a placement as its pieces.
    Grid,
    /// A placement as the first field of a FEN, with `*` for a hole.
    Fen,
    /// A graph for Graphviz.
    Dot,
    /// A graph as GraphML.
    GraphMl,
    /// A graph as DIMACS.
    Dimacs,
    /// The verdicts of a test as JUnit XML.
    Junit,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Json,
        Self::Csv,
        Self::Grid,
        Self::Fen,
        Self::Dot,
        Self::GraphMl,
        Self::Dimacs,
        Self::Junit,
    ];

    /// The command line's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Grid => "grid",
            Self::Fen => "fen",
            Self::Dot => "dot",
            Self::GraphMl => "graphml",
            Self::Dimacs => "dimacs",
            Self::Junit => "junit",
        }
    }

    /// Checks that this is text, JSON, CSV or one of a question's own [`formats`](crate::query::Question::formats),
    /// which is worth knowing before a long search.
    ///
    /// # Errors
    /// If it is not.
    pub fn require(self, formats: &[Self]) -> Result<()> {
        let purpose = match self {
            _ if formats.contains(&self) => return Ok(()),
            Self::Text | Self::Json | Self::Csv => return Ok(()),
            Self::Grid => "a single route, or placements",
            Self::Fen => "placements",
            Self::Dot | Self::GraphMl | Self::Dimacs => "a whole graph",
            Self::Junit => "a test of solutions",
        };
        Err(Error::input(format!("the format {} is only for {purpose}: choose text, json or csv", self.name())))
    }
}
