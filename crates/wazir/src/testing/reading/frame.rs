//! The frame, which is what a solution prints round its answer, and reading answers out of it.
//!
//! An output is a list of *positions*. Where the answer is one number or square, each value is a position. Where
//! it is a list, so are the values that only commas and spaces set apart, since no item of a list may be dropped.
//! A position that holds a constant or repeats the case on every probe belongs to the frame.

use std::ops::Range;

use super::values::{Gap, Item, Scan, Spelling, Value, is_among, scan};
use crate::testing::case::{Argument, Case};
use crate::testing::oracle::{Answer, Subject};
use crate::testing::solution::{Ending, Output};
use crate::{Notation, Square};

/// Words that say that there is no such square or route.
const NONE_WORDS: [&str; 16] = [
    "none",
    "null",
    "nil",
    "no",
    "not",
    "cannot",
    "can't",
    "nothing",
    "false",
    "off",
    "impossible",
    "unreachable",
    "never",
    "inf",
    "infinite",
    "infinity",
];
/// Words that say that a route has no moves, since its start is its goal.
const ARRIVED_WORDS: [&str; 1] = ["already"];
const INFINITE_WORDS: [&str; 3] = ["infinite", "infinity", "inf"];
/// Only so much of the start of an endless output is read.
const MOST_OF_A_FLOOD: usize = 1 << 12;

/// What was read in one output.
#[derive(Clone, Debug, Default)]
pub(in crate::testing) struct Reply {
    pub(in crate::testing) answer: Option<Answer>,
    /// The lines that the answer stands on, counted from 0. It is empty if the answer has no value, as "none" has.
    pub(in crate::testing) lines: Range<usize>,
    /// The output has a second answer, where on the probes it had one.
    pub(in crate::testing) is_doubled: bool,
    /// The output has other values that could be meant as the answer.
    pub(in crate::testing) has_rivals: bool,
    /// The output is a function's list, tuple or object that has rivals. Their order does not show which is meant.
    pub(in crate::testing) is_ambiguous: bool,
    /// The answer has a number, or a square of the board.
    pub(in crate::testing) has_value: bool,
    /// The answer cannot be trusted even if it is right: a value after it is not what it was on the probes, or its list
    /// holds something that is no square.
    pub(in crate::testing) is_unclear: bool,
    /// The output is unlike those of the probes, in a way that leaves room for another meaning: it has further values,
    /// a word for "none" beside a value, or only a sentence.
    pub(in crate::testing) is_unusual: bool,
    /// The answer's squares are not written as the case's are.
    pub(in crate::testing) is_in_another_notation: bool,
}

/// What a position of the frame holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Constant(Vec<Value>),
    /// The part of the case with this index in [`Frame::echoes`].
    Echo(usize),
}

/// How the squares of a list are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListForm {
    Plain,
    /// Each move has both its ends: `a1-b3 a1-c2`, or for a route `a1-b3 b3-c5`.
    BothEnds,
    /// A route has only the squares that its moves land on.
    WithoutStart,
}

pub(in crate::testing) struct Frame<'a> {
    pub(super) subject: &'a Subject,
    pub(super) notation: Notation,
    /// The solution's own text for "there is none".
    pub(super) own_none: Option<&'a str>,
    pub(in crate::testing) spelling: Spelling,
    /// The positions before the answer.
    pub(super) head: Vec<Role>,
    /// The positions after the answer, from the last.
    pub(super) tail: Vec<Role>,
    pub(super) list_form: ListForm,
    /// The words of every output, such as a prompt's. They say nothing about one case.
    pub(super) usual_words: Vec<String>,
    /// Most probes had just one number or square in their last run, where one is asked for.
    pub(super) answers_once: bool,
    /// Most probes had no value besides their answer and the frame.
    pub(super) answers_alone: bool,
    /// How the probes ended if none ended well, as happens to a program that reads on past the end of its input.
    pub(super) usual_ending: Option<Ending>,
    /// Its first or last line is a constant or an echo, but looks just like the moves on the other lines. It could be
    /// a wrong move, so it is not dropped. It could be an echo, so the solution is not blamed for it.
    pub(super) has_doubtful_line: bool,
}

impl<'a> Frame<'a> {
    /// Whether its routes leave out their start.
    pub(in crate::testing) fn omits_start(&self) -> bool {
        self.list_form == ListForm::WithoutStart
    }

    /// Reads the answer to `case` in `output`.
    pub(in crate::testing) fn read(&self, case: &Case, output: &Output) -> Reply {
        let scan = self.scan(output);
        let (items, is_unclear) = self.unframed(case, &scan.items);
        if let Some(answer) = self.answer_in_words(case, output, &scan, items) {
            return Reply { answer: Some(answer), ..Reply::default() };
        }
        let run = last_run(items);
        let used = if self.subject.wants_list() { run } else { &run[run.len().saturating_sub(1)..] };
        let (Some(first), Some(last)) = (used.first(), used.last()) else {
            let new_words = scan.words.iter().filter(|(word, _)| !self.is_usual(word)).count();
            let is_unusual = new_words > 1 && self.ends_as_usual(output);
            return Reply { answer: self.empty_list(case, output, &scan), is_unusual, ..Reply::default() };
        };
        let lines = first.line..last.line + 1;
        let is_doubled = self.answers_once && run.len() > used.len();
        let has_rivals = items.len() > used.len() || self.has_doubtful_line;
        let has_new_rivals = has_rivals && self.answers_alone && !is_doubled;
        Reply {
            answer: Some(self.answer_of(case, used)),
            has_value: used.iter().any(|item| self.is_possible(item.value)),
            is_doubled,
            has_rivals,
            is_ambiguous: false,
            is_unclear: is_unclear || (self.subject.wants_list() && has_stray(&scan, &lines, used.len())),
            is_unusual: has_new_rivals || self.none_word(&scan).is_some(),
            is_in_another_notation: !self.subject.wants_number()
                && used.iter().any(|item| item.style != Some(self.notation.style)),
            lines,
        }
    }

    fn is_possible(&self, value: Value) -> bool {
        match value {
            Value::Number(_) => true,
            Value::Square(square) => self.subject.position().board().spans(square),
        }
    }

    pub(super) fn ends_as_usual(&self, output: &Output) -> bool {
        output.ending == Ending::Finished || self.usual_ending.as_ref() == Some(&output.ending)
    }

    pub(super) fn holds(&self, role: &Role, case: &Case, position: &[Item]) -> bool {
        let values = position.iter().map(|item| &item.value);
        match role {
            Role::Constant(constant) => values.eq(constant),
            Role::Echo(index) => values.eq(&self.echoes(case)[*index]),
        }
    }

    /// The ways in which a position can repeat `case`. Every case of a question has the same number of them.
    pub(super) fn echoes(&self, case: &Case) -> Vec<Vec<Value>> {
        if self.spelling == Spelling::Number {
            let with_start = Case { is_start_fixed: false, ..*case };
            let number = |argument: Argument| match argument {
                Argument::Number(number) => Some(vec![Value::Number(number)]),
                _ => None,
            };
            return with_start.arguments(true).into_iter().filter_map(number).collect();
        }
        let start = Value::Square(case.start);
        let goal = Value::Square(case.to());
        let mut echoes = vec![vec![start], vec![goal], vec![start, goal]];
        if self.spelling == Spelling::Pair && case.amounts.is_some() {
            echoes.push(vec![Value::Square(self.notation.square_of_pair(case.rows(), case.columns()))]);
        }
        echoes
    }

    pub(super) fn scan<'t>(&self, output: &'t Output) -> Scan<'t> {
        let mut text = output.text.as_str();
        if output.ending == Ending::Flooded {
            let end = text.char_indices().map(|(index, _)| index).find(|&index| index >= MOST_OF_A_FLOOD);
            text = &text[..end.unwrap_or(text.len())];
        }
        let columns = self.subject.position().board().size().map_or(1, |(columns, _)| columns);
        let most_letters = 1 + (columns - 1).max(1).ilog(26) as usize;
        scan(text, self.spelling, &self.notation, most_letters)
    }

    pub(super) fn positions<'i>(&self, items: &'i [Item]) -> Vec<&'i [Item]> {
        items.chunk_by(|_, next| self.subject.wants_list() && next.gap == Gap::Comma).collect()
    }

    /// `items` without the frame, and whether the frame's tail was not as learnt.
    pub(super) fn unframed<'i>(&self, case: &Case, items: &'i [Item]) -> (&'i [Item], bool) {
        if self.head.is_empty() && self.tail.is_empty() {
            return (items, false);
        }
        let positions = self.positions(items);
        let mut positions = &positions[..];
        // The head holds nothing that could be the answer, so as much of it goes as is there.
        let head = self.head.iter().zip(positions).take_while(|(role, position)| self.holds(role, case, position));
        let head_length = head.count();
        let start: usize = positions[..head_length].iter().map(|position| position.len()).sum();
        positions = &positions[head_length..];

        let has_room = positions.len() >= self.tail.len();
        let is_tail_as_learnt =
            has_room && self.tail.iter().zip(positions.iter().rev()).all(|(role, last)| self.holds(role, case, last));
        // A special case may have a shorter sentence, such as a bare 0.
        let lacks_tail = positions.len() <= 1 && !is_tail_as_learnt;
        if has_room && !lacks_tail {
            positions = &positions[..positions.len() - self.tail.len()];
        }
        let length: usize = positions.iter().map(|position| position.len()).sum();
        (&items[start..start + length], !is_tail_as_learnt && !lacks_tail)
    }

    /// The number of items before the last word that says "none" and is not one of the usual words.
    pub(super) fn none_word(&self, scan: &Scan) -> Option<usize> {
        self.new_word(scan, &NONE_WORDS)
    }

    /// The number of items before the last of `words` that is in the output and is not one of the usual words.
    fn new_word(&self, scan: &Scan, words: &[&str]) -> Option<usize> {
        let is_wanted = |word: &str| is_among(word, words) && !self.is_usual(word);
        scan.words.iter().rev().find(|(word, _)| is_wanted(word)).map(|&(_, items_before)| items_before)
    }

    fn is_usual(&self, word: &str) -> bool {
        self.usual_words.iter().any(|usual| usual == word)
    }

    /// The answer, if the output gives it in words such as "none". `items` are its values without the frame.
    fn answer_in_words(&self, case: &Case, output: &Output, scan: &Scan, items: &[Item]) -> Option<Answer> {
        let is_count = matches!(self.subject, Subject::CountMoves(_));
        let last_line = output.text.trim_end().lines().next_back().unwrap_or_default();
        let ends_with = |text: &str| {
            let before = last_line.strip_suffix(text);
            before.is_some_and(|before| before.is_empty() || before.ends_with([' ', ':', '=', '>']))
        };
        let is_own_none = self.own_none.is_some_and(|none| !none.is_empty() && ends_with(none));
        // For a distance, -1 is an item like any other.
        let is_minus_one = !self.subject.wants_number() && items.is_empty() && ends_with("-1");
        if !is_count && (is_own_none || is_minus_one) {
            return Some(Answer::None);
        }
        // "No path from 1,1 to 1,2" has values, but they come after its word and only repeat the case.
        let echoes = self.echoes(case).concat();
        let says = |words: &[&str]| {
            self.new_word(scan, words).is_some_and(|items_before| {
                let is_after_word = items.len() <= scan.items.len() - items_before;
                is_after_word && items.iter().all(|item| echoes.contains(&item.value))
            })
        };
        match self.subject {
            Subject::CountMoves(_) if says(&INFINITE_WORDS) => Some(Answer::Infinite),
            Subject::CountMoves(_) => says(&NONE_WORDS).then_some(Answer::Number(0)),
            Subject::Distance(_) if says(&ARRIVED_WORDS) => Some(Answer::Number(0)),
            Subject::Path(_) if says(&ARRIVED_WORDS) => Some(Answer::Route(vec![case.start])),
            _ => says(&NONE_WORDS).then_some(Answer::None),
        }
    }

    /// The answer of an output that has no value: an empty list, if a list is asked for and nothing else is said.
    fn empty_list(&self, case: &Case, output: &Output, scan: &Scan) -> Option<Answer> {
        let has_only_usual_words = scan.words.iter().all(|(word, _)| self.is_usual(word) || word.starts_with('#'));
        if !(self.subject.wants_list() && self.ends_as_usual(output) && has_only_usual_words) {
            return None;
        }
        let is_already_there = self.list_form != ListForm::Plain && case.to == Some(case.start);
        Some(if is_already_there { Answer::Route(vec![case.start]) } else { Answer::None })
    }

    fn answer_of(&self, case: &Case, items: &[Item]) -> Answer {
        let is_route = matches!(self.subject, Subject::Path(_));
        let mut squares = squares_of(items);
        match self.list_form {
            ListForm::Plain => {}
            ListForm::BothEnds => squares = one_end_each(case, &squares, is_route).unwrap_or(squares),
            ListForm::WithoutStart if squares == [case.start] => {}
            ListForm::WithoutStart => squares.insert(0, case.start),
        }
        match (self.subject, items[0].value) {
            (Subject::Distance(_), Value::Number(-1)) => Answer::None,
            (_, Value::Number(number)) => Answer::Number(number),
            _ if is_route => Answer::Route(squares),
            _ => Answer::of_squares(squares),
        }
    }
}

/// Whether `lines`, which hold a list of so many `squares`, have something loose that is neither their count nor the
/// numbers of their steps.
fn has_stray(scan: &Scan, lines: &Range<usize>, squares: usize) -> bool {
    let loose = scan.loose.iter().filter(|loose| lines.contains(&loose.line));
    let Some(numbers) = loose.map(|loose| loose.number).collect::<Option<Vec<i64>>>() else { return true };
    let squares = squares as i64;
    // A route has one move fewer than squares.
    let is_count = matches!(numbers[..], [count] if count == squares || count == squares - 1);
    let counts_up = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let numbers_steps =
        counts_up && numbers.len() as i64 >= squares - 1 && numbers.first().is_some_and(|&first| first <= 1);
    !(numbers.is_empty() || is_count || numbers_steps)
}

/// The last values that no words set apart.
pub(super) fn last_run(items: &[Item]) -> &[Item] {
    let start = items.iter().rposition(|item| item.gap == Gap::Words).unwrap_or(0);
    &items[start..]
}

pub(super) fn squares_of(items: &[Item]) -> Vec<Square> {
    let square = |item: &Item| match item.value {
        Value::Square(square) => Some(square),
        Value::Number(_) => None,
    };
    items.iter().filter_map(square).collect()
}

/// The plain list for one in which each move has both its ends, or `None` if `squares` is not of that form.
pub(super) fn one_end_each(case: &Case, squares: &[Square], is_route: bool) -> Option<Vec<Square>> {
    // The first start may have been dropped as an echo.
    let restored = (squares.len() % 2 == 1).then_some(case.start);
    let ends: Vec<Square> = restored.into_iter().chain(squares.iter().copied()).collect();
    let mut plain = if is_route { vec![case.start] } else { Vec::new() };
    for step in ends.chunks(2) {
        let origin = if is_route { *plain.last()? } else { case.start };
        // A plain route of one square must not become a move from its start to its start.
        let stays_put = is_route && step[1] == origin;
        if step[0] != origin || stays_put {
            return None;
        }
        plain.push(step[1]);
    }
    Some(plain)
}
