//! A question in the words of the command line, as a key holds it.
//!
//! It knows only the parameters of the questions and the options of the board, and no word of it is ever taken as the
//! name of a file. So a command in a key can do nothing but ask. Its words are split as a POSIX shell splits them,
//! with nothing expanded.

use std::fmt;

use crate::error::quote;
use crate::input::read_amount;
use crate::query::parameter::{Argument, Parameter, ParameterKind};
use crate::query::question::Question;
use crate::query::run::Query;
use crate::{Board, Error, Mover, Notation, Result, Setup, Square};

/// The options of the board that take a value.
const BOARD_OPTIONS: &[&str] = &["board", "wrap", "holes", "friends", "enemies", "fen", "define", "side"];
const BOARD_FLAGS: &[&str] = &["avoid_attacked", "matrix", "zero_based"];
/// The options that may be given more than once.
const REPEATABLE: &[&str] = &["holes", "friends", "enemies", "define", "with", "forbid"];
/// The options whose value is `-`, which stands for the key's own cell with the puzzle.
const PUZZLE_OPTIONS: &[&str] = &["clues", "regions"];
const LONGEST_COMMAND: usize = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Command {
    /// Its first word, such as `moves`.
    pub name: String,
    /// The piece, the squares and the amounts.
    pub operands: Vec<String>,
    /// The name of each option, with `_` for `-`, and its value unless it is a flag.
    options: Vec<(String, Option<String>)>,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self> {
        require_short(line.len())?;
        let words = shlex::split(line).ok_or_else(|| Error::input("a quote is left open"))?;
        Self::from_words(&words)
    }

    /// The first of the `words` may be `wazir`.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self> {
        require_short(words.iter().map(|word| word.as_ref().len()).sum())?;
        let mut words = words.iter().map(AsRef::as_ref).peekable();
        words.next_if_eq(&"wazir");
        let name = words.next().unwrap_or_default();
        if Question::of_command(name).next().is_none() {
            return Err(Error::input(format!("{} is no question: begin with one such as shift or moves", quote(name))));
        }
        let mut command = Self { name: name.to_owned(), operands: Vec::new(), options: Vec::new() };
        while let Some(word) = words.next() {
            let Some(option) = word.strip_prefix("--") else {
                command.operands.push(word.to_owned());
                continue;
            };
            let (spelled, attached) = match option.split_once('=') {
                Some((spelled, value)) => (spelled, Some(value)),
                None => (option, None),
            };
            let name = spelled.replace('-', "_");
            let value = match (command.takes_value(&name), attached) {
                (None, _) => return Err(command.unknown_option(word)),
                (Some(false), None) => None,
                (Some(false), Some(_)) => return Err(Error::input(format!("--{spelled} takes no value"))),
                (Some(true), _) => {
                    let value = attached.or_else(|| words.next());
                    Some(value.ok_or_else(|| Error::input(format!("--{spelled} needs a value")))?)
                }
            };
            if command.has(&name) && !REPEATABLE.contains(&name.as_str()) {
                return Err(Error::input(format!("--{spelled} is given twice: keep one")));
            }
            if let Some(file) = value.filter(|value| value.starts_with('@')) {
                return Err(Error::input(format!("a quiz's question reads no file, so write out {}", quote(file))));
            }
            command.options.push((name, value.map(str::to_owned)));
        }
        Ok(command)
    }

    /// Whether the option `name` takes a value, or `None` if the command has no such option.
    fn takes_value(&self, name: &str) -> Option<bool> {
        let questions = || Question::of_command(&self.name);
        let is_question_flag =
            questions().flat_map(|question| question.flags()).any(|flag| flag.replace('-', "_") == name);
        if is_question_flag || BOARD_FLAGS.contains(&name) {
            return Some(false);
        }
        if BOARD_OPTIONS.contains(&name) {
            return Some(true);
        }
        let parameter =
            questions().flat_map(|question| question.optional_parameters()).find(|own| own.name() == name)?;
        Some(parameter.kind() != ParameterKind::Flag)
    }

    fn unknown_option(&self, word: &str) -> Error {
        let advice = if word.starts_with("--map") { "give --board and --holes in its place" } else { "leave it out" };
        Error::input(format!(
            "{} is no part of a question of `{}`, and a quiz's question reads and writes no file: {advice}",
            quote(word),
            self.name
        ))
    }

    pub fn has(&self, name: &str) -> bool {
        self.options.iter().any(|(own, _)| own == name)
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.options.iter().filter(move |(own, _)| own == name).filter_map(|(_, value)| value.as_deref())
    }

    /// The value of the option `name`. Several lists of squares are joined as the reader of lists takes them.
    pub fn value(&self, name: &str) -> Option<String> {
        let values: Vec<&str> = self.values(name).collect();
        (!values.is_empty()).then(|| values.join("\u{c}"))
    }

    /// The same with `value` for the option `name`, in place of any before.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.options.retain(|(own, _)| own != name);
        self.options.push((name.to_owned(), Some(value.to_owned())));
        self
    }

    /// The same with only those options that describe the board.
    pub fn with_board_options_only(mut self) -> Self {
        self.options.retain(|(name, _)| BOARD_OPTIONS.contains(&name.as_str()) || BOARD_FLAGS.contains(&name.as_str()));
        self
    }

    /// The board options. `puzzle` is the text for `--clues -` or `--regions -`.
    pub fn setup(&self, puzzle: Option<&str>) -> Result<Setup> {
        let option = PUZZLE_OPTIONS.iter().find(|option| self.has(option));
        match (option, puzzle) {
            (None, None) => {}
            (Some(option), Some(_)) if self.value(option).as_deref() == Some("-") => {}
            _ => {
                return Err(Error::input(
                    "a quiz's question reads no file: a puzzle goes in the key's column `puzzle`, with / between its \
                     rows, and its command has --clues - or --regions -",
                ));
            }
        }
        let puzzle_for = |option: &str| puzzle.filter(|_| self.has(option)).map(str::to_owned);
        Ok(Setup {
            board: self.value("board"),
            wrap: self.value("wrap").map(|wrap| wrap.parse()).transpose()?,
            holes: self.value("holes"),
            clues: puzzle_for("clues"),
            regions: puzzle_for("regions"),
            friends: self.value("friends"),
            enemies: self.value("enemies"),
            fen: self.value("fen"),
            define: self.values("define").map(str::to_owned).collect(),
            side: self.value("side").map(|side| side.parse()).transpose()?,
            avoid_attacked: self.has("avoid_attacked"),
            matrix: self.has("matrix"),
            zero_based: self.has("zero_based"),
            ..Setup::default()
        })
    }

    /// The query that it stands for, in the notation of its first square.
    pub fn query(&self, puzzle: Option<&str>) -> Result<Query> {
        let (position, notation) = self.setup(puzzle)?.build()?;
        position.board().require_squares("a quiz")?;
        let question = self.question()?;
        let (piece, needed) = self.operands.split_at(self.operands.len() - question.needs.len());
        let mut query = match piece.first() {
            Some(piece) => Query::new(question, &Mover::new(piece.parse()?, position.clone())?),
            None => Query::without_piece(question, &position),
        };
        let mut first_square = None;
        for (index, parameter) in question.parameters().enumerate() {
            let name = parameter.name();
            let text = match needed.get(index) {
                Some(operand) => operand.clone(),
                None if !self.has(name) => continue,
                None if PUZZLE_OPTIONS.contains(&name) => puzzle.unwrap_or_default().to_owned(),
                None => self.value(name).unwrap_or_default(),
            };
            query = query.with(name, read_argument(&text, parameter, &notation, position.board())?)?;
            if parameter.kind() == ParameterKind::Square {
                first_square.get_or_insert(text);
            }
        }
        Ok(query.notation(first_square.map_or(notation, |square| notation.like(&square))))
    }

    /// The question that its flags and the number of its operands pick.
    fn question(&self) -> Result<Question> {
        let has_its_flags = |question: &Question| question.flags().all(|flag| self.has(&flag.replace('-', "_")));
        let has_its_operands = |question: &Question| {
            let takes_piece = question.spelling.contains("PIECE");
            // The piece that moves may be the one that a FEN has on the square.
            let may_lack_piece = !takes_piece || self.name == "moves" && self.has("fen");
            match self.operands.len().checked_sub(question.needs.len()) {
                Some(0) => may_lack_piece,
                Some(1) => takes_piece,
                _ => false,
            }
        };
        // A list of pieces would be taken for the one piece of every placement.
        let takes_no_list = |question: &Question| !question.spelling.contains("LIST");
        let candidates = || Question::of_command(&self.name).filter(has_its_flags).filter(takes_no_list);
        let closeness = |question: &Question| (question.flags().count(), question.needs.len());
        let Some(question) = candidates().filter(has_its_operands).max_by_key(closeness) else {
            let usage = candidates().max_by_key(closeness).map(|question| usage(&question)).unwrap_or_default();
            return Err(Error::input(format!("it has too many words or too few: write it as `{usage}`")));
        };
        question.refuse_unused(|name| self.has(name))?;
        Ok(question)
    }
}

/// Such as `distance PIECE FROM TO`.
fn usage(question: &Question) -> String {
    let needed: String = question.needs.iter().map(|needed| format!(" {}", needed.name().to_uppercase())).collect();
    let flags: String = question.flags().map(|flag| format!(" --{flag}")).collect();
    let piece = if question.spelling.contains("PIECE") { " PIECE" } else { "" };
    format!("{}{piece}{needed}{flags}", question.command())
}

fn require_short(bytes: usize) -> Result<()> {
    if bytes > LONGEST_COMMAND {
        return Err(Error::limit(format!("a quiz's question has at most {LONGEST_COMMAND} bytes")));
    }
    Ok(())
}

fn read_argument(text: &str, parameter: Parameter, notation: &Notation, board: &Board) -> Result<Argument> {
    let name = parameter.name();
    let not_natural =
        |_| Error::input(format!("{name} {} must be a whole number from 0 in digits, such as 6", quote(text)));
    Ok(match parameter.kind() {
        ParameterKind::Flag => Argument::Flag(true),
        ParameterKind::Square => Argument::Square(notation.read(text, board)?),
        ParameterKind::Squares => Argument::Squares(notation.read_list(text, board).map_err(|error| error.at(name))?),
        ParameterKind::Integer => Argument::Integer(read_amount(text, name)?),
        ParameterKind::Natural => Argument::Natural(text.trim().parse().map_err(not_natural)?),
        ParameterKind::Text => Argument::Text(text.to_owned()),
    })
}

/// The line that a POSIX shell would take after `wazir`.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for operand in &self.operands {
            write!(f, " {}", quoted(operand))?;
        }
        for (name, value) in &self.options {
            write!(f, " --{}", name.replace('_', "-"))?;
            if let Some(value) = value {
                write!(f, " {}", quoted(value))?;
            }
        }
        Ok(())
    }
}

/// `word`, quoted for a shell where it needs it.
fn quoted(word: &str) -> String {
    if word.parse::<Square>().is_ok() && !word.contains(['(', '[', ' ']) {
        return word.to_owned();
    }
    shlex::Quoter::new().allow_nul(true).quote(word).map(Into::into).unwrap_or_default()
}
