//! A query as the command line that asks it.

use super::parameter::{ParameterKind, SQUARES, TEXT};
use super::run::Query;
use crate::{Board, Geometry, Setup};

impl Query {
    /// The line of a POSIX shell that asks this of the position that `setup` builds. A map or a graph is
    /// left for standard input.
    pub fn command(&self, setup: &Setup) -> String {
        let question = &self.question;
        let given = &self.given;
        let mut line = CommandLine::default();

        // What is to be checked goes to standard input.
        let is_piped = |parameter| parameter == SQUARES || parameter == TEXT;
        let mut piped = question.needs.iter().filter(|&&needed| is_piped(needed));
        if let Some(input) = piped.find_map(|&needed| given.written(needed)) {
            line.word("printf");
            line.word("%s");
            line.word(&input);
            line.words.push("|".to_owned());
        }

        line.word("wazir");
        line.word(question.command());
        if let Some(mover) = &given.mover
            && question.spelling.contains("PIECE")
            && setup.graph.is_none()
        {
            line.word(&mover.piece().to_string());
        }
        for &needed in question.needs {
            if !is_piped(needed)
                && let Some(text) = given.written(needed)
            {
                line.word(&text);
            }
        }
        for parameter in question.optional_parameters() {
            match parameter.kind() {
                ParameterKind::Flag => line.flag(&parameter.long_name(), given.flag(parameter)),
                _ => line.option(&parameter.long_name(), given.written(parameter).as_deref()),
            }
        }
        for flag in question.flags() {
            line.flag(flag, true);
        }
        line.board_options(setup);
        line.words.join(" ")
    }
}

#[derive(Default)]
struct CommandLine {
    /// Each is already quoted for the shell.
    words: Vec<String>,
}

impl CommandLine {
    /// Adds a word, quoted where it needs it.
    fn word(&mut self, word: &str) {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-,%:".contains(&byte);
        if !word.is_empty() && word.bytes().all(is_plain) {
            self.words.push(word.to_owned());
        } else {
            self.words.push(format!("'{}'", word.replace('\'', r"'\''")));
        }
    }

    fn flag(&mut self, name: &str, on: bool) {
        if on {
            self.word(&format!("--{name}"));
        }
    }

    fn option(&mut self, name: &str, value: Option<&str>) {
        match value {
            None | Some("") => {}
            // A list that starts with a negative pair would pass for another option.
            Some(value) if value.starts_with('-') => self.word(&format!("--{name}={value}")),
            Some(value) => {
                self.flag(name, true);
                self.word(value);
            }
        }
    }

    fn board_options(&mut self, setup: &Setup) {
        self.option("board", setup.board.as_deref());
        self.flag("hex", setup.hex);
        if let Some(Geometry::Graph(graph)) = setup.graph.as_ref().map(Board::geometry) {
            self.option("graph", Some("-"));
            self.flag("directed", graph.is_directed());
        }
        self.option("wrap", setup.wrap.map(|wrap| wrap.name()));
        self.option("holes", setup.holes.as_deref());
        #[cfg(feature = "maps")]
        {
            self.option("map", setup.map.as_ref().map(|_| "-"));
            self.option("map-holes", setup.map_holes.as_deref());
        }
        self.option("piece-mark", setup.piece_mark.as_deref());
        self.option("friends", setup.friends.as_deref());
        self.option("enemies", setup.enemies.as_deref());
        self.option("fen", setup.fen.as_deref());
        for definition in &setup.define {
            self.option("define", Some(definition));
        }
        self.option("side", setup.side.map(|side| side.to_string()).as_deref());
        self.flag("avoid-attacked", setup.avoid_attacked);
        self.flag("matrix", setup.matrix);
        self.flag("zero-based", setup.zero_based);
    }
}
