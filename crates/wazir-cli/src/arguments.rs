//! What was typed, by name, so that a question can take its own parameters from it.

use std::ffi::OsString;

use clap::ArgMatches;
use clap::parser::ValueSource;
use wazir::kinds::PieceList;

/// The commands that take no piece, or that pass their words on to another.
const WITHOUT_PIECE: [&str; 10] =
    ["shift", "attacks", "draw", "table", "quiz", "mark", "pieces", "completions", "man", "help"];

/// Whether the command line `words`, which start with the program's name, give a graph in place of a piece.
pub fn has_graph_for_piece(words: &[OsString]) -> bool {
    let is_graph =
        |word: &OsString| word.to_str().is_some_and(|word| word == "--graph" || word.starts_with("--graph="));
    let takes_piece = words.get(1).is_some_and(|command| !WITHOUT_PIECE.iter().any(|name| command == name));
    takes_piece && words.iter().skip(2).take_while(|&word| word != "--").any(is_graph)
}

/// `words` with the piece that moves on a graph put in, if they give a graph. No command then needs to know of it.
pub fn with_piece_of_graph(words: &[OsString]) -> Vec<OsString> {
    let mut words = words.to_vec();
    // `test` has commands of its own, and refuses a graph.
    if has_graph_for_piece(&words) && words[1] != "test" {
        words.insert(2, wazir::Piece::on_graph().to_string().into());
    }
    words
}

#[derive(Default)]
pub struct Arguments {
    /// The command, such as `tour`.
    pub command: String,
    /// Each value that was typed, after the name of its field in the command's struct. A flag's value is `true`.
    values: Vec<(String, String)>,
}

impl Arguments {
    pub fn of(matches: &ArgMatches) -> Self {
        let Some((command, matches)) = matches.subcommand() else { return Self::default() };
        let mut values = Vec::new();
        for name in matches.ids().map(clap::Id::as_str) {
            if matches.value_source(name) != Some(ValueSource::CommandLine) {
                continue;
            }
            for value in matches.get_raw(name).into_iter().flatten() {
                values.push((name.to_owned(), value.to_string_lossy().into_owned()));
            }
        }
        Self { command: command.to_owned(), values }
    }

    /// The values of an option that may be given several times.
    pub fn all(&self, name: &str) -> Vec<String> {
        self.values.iter().filter(|(id, _)| id == name).map(|(_, value)| value.clone()).collect()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(id, _)| id == name).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.values.retain(|(id, _)| id != name);
        self.values.push((name.to_owned(), value.to_owned()));
    }

    /// If PIECE is a list of pieces, makes it the argument `list`, and leaves its first piece in its place.
    pub fn take_list(&mut self) -> wazir::Result<()> {
        if let Some(text) = self.get("piece").filter(|text| PieceList::is_list(text)) {
            let list: PieceList = text.parse()?;
            self.set("list", &list.to_string());
            self.set("piece", &list.first().to_string());
        }
        Ok(())
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        for (id, _) in &mut self.values {
            if id == old {
                *id = new.to_owned();
            }
        }
    }
}
