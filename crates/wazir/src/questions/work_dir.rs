//! Telling a work folder which question it is for.
//!
//! A folder stores a hash of the text that is put together here, so that text never changes for a question that
//! could already be asked.

use std::fmt::Display;

use super::options::Options;
use crate::engine::Shard;
use crate::{Budget, Mover, Notation, Result};

/// A longer value is written as `...` in a message.
const LONGEST_VALUE_SHOWN: usize = 40;

/// The order in which stored folders have these options, when a method of [`Mover`] asks. Any others follow.
const FIRST_OPTIONS: [&str; 9] =
    ["from", "to", "closed", "modulo", "pieces", "with", "forbid", "distinct", "symmetric"];

/// A question as a work folder knows it: the words of its command. An option enters only if it is set, so that
/// one added later leaves stored folders as they are.
pub(crate) struct Identity {
    /// The command for messages, with long values left out.
    words: String,
    /// The text that is hashed.
    in_full: String,
}

impl Identity {
    /// `spelling` is the command and its flags, with `PIECE` for the piece.
    pub fn new(spelling: &str) -> Self {
        Self { words: spelling.to_owned(), in_full: spelling.to_owned() }
    }

    /// Adds the option `name`, if it has a value.
    pub fn option(mut self, name: &str, value: Option<impl Display>) -> Self {
        let Some(value) = value else { return self };
        let value = value.to_string();
        let shown = if value.len() > LONGEST_VALUE_SHOWN { "..." } else { &value };
        self.words += format!(" --{name} {shown}").trim_end();
        self.in_full += &format!("\n{name} {}:{value}", value.len());
        self
    }

    /// Adds each of the `options` that does not have its default value.
    pub fn options(mut self, options: &impl Options) -> Self {
        let rank = |name: &str| FIRST_OPTIONS.iter().position(|&first| first == name).unwrap_or(FIRST_OPTIONS.len());
        let mut arguments = options.arguments();
        arguments.sort_by_key(|(parameter, _)| rank(parameter.name()));
        for (parameter, argument) in arguments {
            self = self.option(&parameter.long_name(), argument.written(&Notation::default()));
        }
        self
    }

    /// Adds `shard`, unless it is the whole count.
    pub fn shard(self, shard: Shard) -> Self {
        self.option("shard", (shard != Shard::WHOLE).then_some(shard))
    }
}

#[cfg(feature = "system")]
impl Mover {
    /// `budget`, with its work folder open for a `question` about this mover.
    pub(crate) fn asking(&self, question: impl FnOnce() -> Identity, budget: &Budget) -> Result<Budget> {
        use crate::engine::fingerprint::Fingerprint;

        budget.open_folder(|| {
            let identity = self.add_board(question());
            let words = identity.words.replacen("PIECE", &self.piece().to_string(), 1);
            (words, Fingerprint::of_text(&self.add_pieces(identity).in_full).value())
        })
    }

    /// Adds the board, and the options that say how the other pieces count.
    fn add_board(&self, identity: Identity) -> Identity {
        let board = self.board();
        let position = self.position();
        let size = match (board.geometry(), board.size()) {
            (crate::Geometry::Box(shape), _) => shape.to_string(),
            (crate::Geometry::Graph(graph), _) => format!("graph {:016x}", fingerprint_of(graph)),
            (_, Some((columns, rows))) => format!("{columns}x{rows}"),
            (_, None) => "infinite".to_owned(),
        };
        let holes: crate::SquareSet = board.inner_holes().collect();
        let holes: Vec<String> = holes.iter().map(|hole| hole.to_string()).collect();
        identity
            .option("board", Some(board.outline().map_or(size, |outline| outline.to_string())))
            .option("hex", (board.has_hexagons() && board.outline().is_none()).then_some(""))
            .option("wrap", (board.wrap() != crate::Wrap::None).then_some(board.wrap()))
            .option("holes", (!holes.is_empty()).then(|| holes.join(" ")))
            .option("side", (position.side() != crate::Side::White).then_some(position.side()))
            .option("avoid-attacked", position.avoids_attacked().then_some(""))
    }

    /// Adds the other pieces with their moves, and the moves of this piece.
    fn add_pieces(&self, mut identity: Identity) -> Identity {
        use crate::Occupant;

        let position = self.position();
        for (square, occupant) in position.occupants() {
            identity = match occupant {
                Occupant::Friend => identity.option("friend", Some(square)),
                Occupant::Enemy => identity.option("enemy", Some(square)),
                Occupant::Letter(letter) => identity.option("letter", Some(format!("{letter} {square}"))),
            };
            if let Ok(piece) = position.piece_on(square) {
                identity = identity.option("moves", Some(piece.notation()));
            }
        }
        identity.option("en-passant", position.en_passant()).option("piece", Some(self.piece().notation()))
    }
}

/// A hash of the number of vertices and of every edge. The names change no count.
#[cfg(feature = "system")]
fn fingerprint_of(graph: &crate::NamedGraph) -> u64 {
    let mut text = format!("{} {}", graph.vertex_count(), graph.is_directed());
    for (from, to) in graph.edge_list() {
        text += &format!(" {from}-{to}");
    }
    crate::engine::fingerprint::Fingerprint::of_text(&text).value()
}

#[cfg(not(feature = "system"))]
impl Mover {
    /// Without a file system there are no work folders.
    pub(crate) fn asking(&self, _: impl FnOnce() -> Identity, budget: &Budget) -> Result<Budget> {
        Ok(budget.clone())
    }
}
