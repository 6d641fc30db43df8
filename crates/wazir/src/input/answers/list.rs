//! A list of squares, in any notation.

use super::chain::Chain;
use super::reader::{Ambiguity, Goal, Group, Reader, Reading, Written, parts};
use crate::input::text::{Text, lines};
use crate::input::words::{Word, WordKind, words};
use crate::{Error, Notation, Result, Square};

const DASHES: [char; 3] = ['-', '–', '—'];

/// Takes the words of a list, line by line.
pub(super) struct List<'a> {
    reader: Reader<'a>,
    squares: Vec<Square>,
    /// The notation of the first square.
    notation: Option<Notation>,
    /// A word that waits for the next: the first half of a square, or a move number.
    pending: Option<Word<'a>>,
    /// The latest move number among the squares, as in `1. a1 2. b3`.
    move_number: Option<i64>,
    /// The last word of the latest square.
    last_word: Option<&'a str>,
    /// `None` for the fields of a table or the members of objects, whose lines and gaps mean nothing.
    layout: Option<Layout<'a>>,
}

/// How a list is set out, which shows where one answer may end.
#[derive(Default)]
struct Layout<'a> {
    lines: Vec<Group<'a>>,
    /// The lists in square brackets.
    lists: Vec<Group<'a>>,
    /// How many squares there were at the latest closing bracket.
    squares_at_bracket: usize,
    /// Whether the latest line lacks the comma or arrow at its end that says that the answer goes on.
    last_line_stops: bool,
    /// Whether an earlier line lacks it.
    has_stop: bool,
    chain: Chain<'a>,
}

impl<'a> List<'a> {
    /// An empty list that is to be given lines.
    pub(super) fn new(reader: Reader<'a>) -> Self {
        Self { layout: Some(Layout::default()), ..Self::for_fields(reader, 0) }
    }

    /// An empty list that is to be given fields, with room for `capacity` squares.
    pub(super) fn for_fields(reader: Reader<'a>, capacity: usize) -> Self {
        let squares = Vec::with_capacity(capacity);
        Self { reader, squares, notation: None, pending: None, move_number: None, last_word: None, layout: None }
    }

    /// The number of squares so far.
    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    /// Adds the squares that `fields` spell together, such as `["a1"]` or `["1", "2"]`.
    pub(super) fn add_fields(&mut self, fields: &[&'a str]) -> Result<()> {
        for field in fields {
            self.add(field, self.reader.list_words(field))?;
        }
        self.require_whole_squares()
    }

    /// Adds the `words` of `line`.
    pub(super) fn add(&mut self, line: &'a str, words: impl IntoIterator<Item = Word<'a>>) -> Result<()> {
        if self.reader.each_line && self.move_number.is_some() && line.trim_start().starts_with(['0', '1']) {
            self.move_number = None;
        }
        for word in words {
            self.take(word, line)?;
        }
        if let Some(layout) = &mut self.layout {
            layout.has_stop |= layout.last_line_stops;
            layout.last_line_stops = !line.trim_end().ends_with([',', '-', '>', '→']);
            end_group(&mut layout.lines, self.squares.len(), line);
        }
        Ok(())
    }

    fn take(&mut self, word: Word<'a>, line: &'a str) -> Result<()> {
        match word.kind {
            WordKind::Close if word.text == ";" => Ok(()),
            WordKind::Close => self.close_bracket(word.text, line),
            WordKind::Number(number) => self.take_number(word, number),
            _ if self.reader.is_name(&word) => {
                self.take_move_number()?;
                let name = self.reader.without_piece(word.text).unwrap_or(word.text);
                self.push_named(word.text, word.text, name)
            }
            _ if word.is_letter() => {
                self.take_move_number()?;
                self.pending = Some(word);
                Ok(())
            }
            _ => Err(self.reader.not_a_square(word)),
        }
    }

    fn take_number(&mut self, word: Word<'a>, number: i64) -> Result<()> {
        // `1. 3,2` is a numbered pair, whereas NumPy prints both numbers of a pair with a point.
        if self.pending.is_some_and(|pending| pending.text.ends_with('.')) && !word.text.contains('.') {
            self.take_move_number()?;
        }
        let Some(first) = self.pending.take() else {
            self.pending = Some(word);
            return Ok(());
        };
        match first.number() {
            Some(first_number) => self.push_pair(first.text, word.text, first_number, number),
            None => self.push_named(first.text, word.text, &format!("{}{number}", first.text)),
        }
    }

    /// Takes the pending word, if any, as the number of the square that follows: `1. a1 2. b3` or `1 a1 2 b3`.
    fn take_move_number(&mut self) -> Result<()> {
        let Some(word) = self.pending.take() else { return Ok(()) };
        let Some(number) = word.number() else { return Err(self.reader.not_a_square(word)) };
        let expected = self.move_number.replace(number).map(|last| last.saturating_add(1));
        if word.text.ends_with('.') {
            return match expected.filter(|&expected| expected != number && self.reader.goal == Goal::Route) {
                Some(expected) => Err(self.reader.out_of_order(word.text, expected)),
                None => Ok(()),
            };
        }
        // Without a point, only counting shows that it is not half of a pair.
        let may_start = (self.squares.is_empty() || self.reader.each_line) && (0..=1).contains(&number);
        let counts = expected.map_or(may_start, |expected| number == expected);
        if counts && self.reader.goal != Goal::Set { Ok(()) } else { Err(self.reader.not_a_square(word)) }
    }

    fn close_bracket(&mut self, bracket: &str, line: &'a str) -> Result<()> {
        self.require_whole_squares()?;
        let Some(layout) = &mut self.layout else { return Ok(()) };
        let closes_pair = self.squares.len() == layout.squares_at_bracket + 1;
        if bracket == "]" && !closes_pair {
            end_group(&mut layout.lists, self.squares.len(), line);
        }
        layout.squares_at_bracket = self.squares.len();
        Ok(())
    }

    fn require_whole_squares(&self) -> Result<()> {
        self.pending.map_or(Ok(()), |word| Err(self.reader.not_a_square(word)))
    }

    fn push_named(&mut self, first: &'a str, last: &'a str, name: &str) -> Result<()> {
        let square = self.reader.square(name).map_err(|error| self.reader.text.locate(error, first))?;
        self.notation.get_or_insert_with(|| self.reader.notation.like(name));
        self.push(square, first, last)
    }

    /// Adds the pair `a,b`, whose numbers are written as `first` and `last`.
    fn push_pair(&mut self, first: &'a str, last: &'a str, a: i64, b: i64) -> Result<()> {
        let Reader { text, board, notation, .. } = self.reader;
        if self.layout.is_some() {
            require_pair(text, self.last_word, first, last)?;
        }
        let square = notation.square_of_pair(a, b);
        if !board.contains(square) {
            let is_from_zero = !board.spans(square) && board.contains(notation.zero_based().square_of_pair(a, b));
            let advice = if is_from_zero { ", and for row,column from the top left --matrix too" } else { "" };
            self.reader.square(&format!("{a},{b}")).map_err(|error| text.locate(error.followed_by(advice), first))?;
        }
        self.notation.get_or_insert(notation.pairs());
        self.push(square, first, last)
    }

    /// Adds the square that is written from the word `first` to the word `last`.
    fn push(&mut self, square: Square, first: &'a str, last: &'a str) -> Result<()> {
        let text = self.reader.text;
        self.squares.push(square);
        let before = self.last_word.replace(last);
        let Some(Layout { chain, .. }) = &mut self.layout else { return Ok(()) };
        if self.reader.goal == Goal::Set {
            return require_plain_in_set(text, before, first, last);
        }
        if let Some(before) = before.filter(|_| !chain.is_ruled_out()) {
            chain.see(&self.squares, text.between(before, first), first);
        }
        Ok(())
    }

    /// The answers. With `is_plural`, each line or list in brackets is known to be one.
    pub(super) fn finish(self, is_plural: bool) -> Result<Reading<'a>> {
        self.require_whole_squares()?;
        let Self { reader, squares, notation, layout, .. } = self;
        let answers = match layout {
            Some(layout) => layout.answers(squares, &reader, is_plural)?,
            None => vec![Written::new(squares)],
        };
        Ok(Reading { answers, notation, ..Reading::default() })
    }
}

impl<'a> Layout<'a> {
    fn answers(self, squares: Vec<Square>, reader: &Reader, is_plural: bool) -> Result<Vec<Written<'a>>> {
        let is_line_each = reader.each_line || is_plural && self.lists.is_empty();
        let are_lists = self.lists.len() > 1 && self.lists.last().is_some_and(|list| list.end == squares.len());
        let groups = if is_line_each {
            self.lines
        } else if are_lists {
            self.lists
        } else if self.lists.is_empty() && self.has_stop {
            self.lines
        } else {
            Vec::new()
        };
        let is_route = reader.goal == Goal::Route;
        let are_several = is_line_each && !squares.is_empty() || is_route && are_alternatives(&squares, &groups);
        // `a1 b1` above `b1 a1` is also how the two tours of two squares are listed.
        let may_be_moves = is_route && !is_line_each && !(are_several && self.chain.is_spaced());
        if may_be_moves && let Some(route) = self.chain.route(&squares, reader.text)? {
            return Ok(vec![Written::new(route)]);
        }
        if are_several {
            return Ok(parts(&squares, &groups).map(|part| Written::new(part.to_vec())).collect());
        }
        let ambiguity = if groups.len() < 2 { Ambiguity::None } else { Ambiguity::Groups(groups) };
        Ok(vec![Written { ambiguity, ..Written::new(squares) }])
    }
}

impl<'a> Reader<'a> {
    /// Reads the text as squares and comments alone, which takes a fraction of the code that all the forms do.
    pub(crate) fn read_bare_list(&self) -> Result<Reading<'a>> {
        let mut list = List::new(*self);
        for line in lines(self.text.all()).filter_map(|line| line.split('#').next()) {
            list.add(line, words(line))?;
        }
        list.finish(false)
    }

    pub(super) fn square(&self, name: &str) -> Result<Square> {
        match self.goal {
            Goal::Set => self.notation.read_within(name, self.board),
            _ => self.notation.read(name, self.board),
        }
    }

    pub(super) fn not_a_square(&self, word: Word) -> Error {
        let advice = match (word.kind, self.goal) {
            (WordKind::Number(_), _) => "a number needs a letter or a second number, as in c2 or 3,2",
            (_, Goal::Route) => "write squares like c2, 2c or 3,2, or give a grid of move numbers",
            _ => "write squares like c2, 2c or 3,2, or draw a board of the right size",
        };
        self.text.error(word.text, &format!("is not a square: {advice}"))
    }
}

/// Refuses the numbers `first` and `last` as a pair if they are a sum, a move, or part of a chain such as `1-2-3-1`.
/// `before` is the last word of the square before them.
fn require_pair(text: &Text, before: Option<&str>, first: &str, last: &str) -> Result<()> {
    let Some(gap) = text.between(first, last).map(str::trim) else { return Ok(()) };
    if gap.is_empty() || gap.contains(|c: char| c == ',' || c.is_alphabetic()) {
        return Ok(());
    }
    let is_dash = gap.chars().all(|c| DASHES.contains(&c));
    let is_chain = is_dash && before.and_then(|before| text.between(before, first)).map(str::trim) == Some(gap);
    let is_operator = gap.contains(|c: char| "+=>".contains(c) || ('←'..='⇿').contains(&c) || ('➔'..='⟿').contains(&c));
    if is_chain || is_operator {
        return Err(text.error(text.span(first, last), "is not a square: write a pair with a comma, as in 3,2"));
    }
    Ok(())
}

/// A set has no order to show up a slip, so its pairs must be plain to see, and a dash might mean a range.
fn require_plain_in_set(text: &Text, before: Option<&str>, first: &str, last: &str) -> Result<()> {
    let square = text.span(first, last);
    if square.contains(['\n', '\r']) && !square.contains(',') {
        return Err(text.error(first, "is not a square: a number needs a letter or a second number, as in c2 or 3,2"));
    }
    let Some(before) = before else { return Ok(()) };
    let gap = text.between(before, first).unwrap_or("");
    let both = text.span(before, last);
    if gap == "," && square.contains(',') && !square.contains(' ') && !both.contains(char::is_alphabetic) {
        return Err(text.error(both, "is not a square: put spaces between pairs of numbers, as in \"1,2 3,4\""));
    }
    if gap.contains(DASHES) {
        return Err(text.error(both, "is not a square: a list has no ranges, so name each square, as in \"a1 a2 a3\""));
    }
    Ok(())
}

/// Ends a group after `end` squares, unless it would be empty.
fn end_group<'a>(groups: &mut Vec<Group<'a>>, end: usize, line: &'a str) {
    if end > groups.last().map_or(0, |group| group.end) {
        groups.push(Group { end, line });
    }
}

/// Whether the groups are several answers to one question, as `--all` lists them: different routes of one length,
/// between the same two squares or through the same ones.
pub(super) fn are_alternatives(squares: &[Square], groups: &[Group]) -> bool {
    let length = groups.first().map_or(0, |group| group.end);
    if length < 2 || groups.len() < 2 || parts(squares, groups).any(|part| part.len() != length) {
        return false;
    }
    let sorted = |route: &[Square]| {
        let mut sorted = route.to_vec();
        sorted.sort_unstable();
        sorted
    };
    let (first, rest) = squares.split_at(length);
    if rest.chunks(length).any(|route| route == first) {
        return false;
    }
    let have_same_ends = rest.chunks(length).all(|route| route[0] == first[0] && route.last() == first.last());
    let first_sorted = sorted(first);
    have_same_ends || rest.chunks(length).all(|route| sorted(route) == first_sorted)
}
