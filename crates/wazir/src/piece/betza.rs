//! Parsing Betza notation into rules.
//!
//! A piece is a list of terms. A term is modifiers (small letters), then an atom (a capital, or a leap
//! in brackets) with an optional range, or then two such atoms of a bent move in square brackets.
//! Each `a` among the modifiers starts those of another leg.

use super::boxes::BoxTerm;
use super::paths::{LegPattern, Path, PathTerm};
use super::tiling::Tiling;
use super::turns::Turn;
use super::{Leg, Rule, Way, directions, hex_directions, turns};
use crate::error::quote;
use crate::limits::{MAX_LEGS, MAX_PATHS, MAX_SIDE};
use crate::sorting::StableSort;
use crate::{BoxShape, Error, Offset, Result};

const ATOMS: &str = "W F D N A H C L Z J G K R B Q or (a,b)";

/// What the terms of a piece spell out.
#[derive(Default)]
pub(super) struct Terms {
    /// The rules of the terms without `a`, `z` or `q`.
    pub rules: Vec<Rule>,
    /// The other terms.
    pub paths: Vec<PathTerm>,
    /// The first term whose directions leave out none of its atom's leaps.
    pub with_idle_directions: Option<String>,
    /// The terms that have a meaning in a box. Those of more than two dimensions are among these alone.
    pub in_boxes: Vec<BoxTerm>,
    /// The first term that has none.
    pub only_flat: Option<String>,
}

impl Terms {
    /// The rules of all the terms, sorted and distinct.
    pub fn all_rules(&self) -> Vec<Rule> {
        let mut rules = self.rules.clone();
        rules.extend(self.paths.iter().flat_map(PathTerm::rules));
        rules.sort_ascending();
        rules.dedup();
        rules
    }
}

/// The terms of `notation`, on cells of `tiling`.
pub(super) fn parse(notation: &str, tiling: Tiling) -> Result<Terms> {
    let mut parser = Parser { notation, tiling, letters: notation.chars().collect(), at: 0, terms: Terms::default() };
    if notation.is_empty() {
        return Err(Error::input("the piece \"\" is empty: give a name such as knight, or Betza notation such as BN"));
    }
    if notation.starts_with(|c: char| c.is_ascii_digit()) {
        let atom = Atom::of(parser.numbers()?);
        if parser.peek().is_some() {
            return Err(parser.fault(parser.at, "a leap needs brackets when anything follows it, as in (4,5)0"));
        }
        parser.add(&Modifiers::default(), &atom)?;
        parser.terms.in_boxes.push(atom.in_boxes(&Modifiers::default()));
    }
    while parser.peek().is_some() {
        parser.term()?;
    }
    Ok(parser.terms)
}

struct Parser<'a> {
    notation: &'a str,
    tiling: Tiling,
    letters: Vec<char>,
    /// The index in `letters` of the next one to read.
    at: usize,
    terms: Terms,
}

/// The modifiers of one leg. Positions are kept for error messages.
#[derive(Default)]
struct Modifiers {
    quiet: bool,
    capture: bool,
    en_passant: bool,
    initial: bool,
    /// The one of `n p g z q` that it has, with its position.
    manner: Option<(char, usize)>,
    /// The position of a `y`, which makes the next leg ride if this one leaps, and leap if this one rides.
    range_switch: Option<usize>,
    /// The position of the first modifier.
    start: usize,
    directions: Vec<char>,
    direction_positions: Vec<usize>,
}

/// An atom with its range, such as `N`, `R4` or `(1,4)0`.
struct Atom {
    /// The atom's leap. `K` and `Q` have two: the wazir's and the ferz's. One that needs a box has none.
    shapes: Vec<(i64, i64)>,
    /// As in [`BoxTerm`].
    numbers: Option<Vec<i64>>,
    /// The most leaps in a line.
    range: u64,
}

impl Atom {
    /// The single leap with these `numbers`, of which there are at least two.
    fn of(mut numbers: Vec<i64>) -> Self {
        let as_written = (numbers[0], numbers[1]);
        let is_pair = numbers.len() == 2;
        numbers.sort_unstable();
        numbers.reverse();
        let shape = if is_pair { as_written } else { (numbers[0], numbers[1]) };
        numbers.retain(|&number| number != 0);
        let shapes = if numbers.len() <= 2 { vec![shape] } else { Vec::new() };
        Self { shapes, numbers: Some(numbers), range: 1 }
    }

    fn in_boxes(&self, modifiers: &Modifiers) -> BoxTerm {
        let Rule { quiet, capture, .. } = modifiers.rule(Offset::ZERO, self.range);
        BoxTerm { numbers: self.numbers.clone(), range: self.range, quiet, capture }
    }

    /// The number of its leaps in all directions.
    fn leap_count(&self, tiling: Tiling) -> usize {
        self.shapes.iter().map(|&shape| tiling.all_leaps(shape).len()).sum()
    }

    /// The least turn that leads from one of its leaps to another.
    fn least_turn(&self, tiling: Tiling) -> Turn {
        tiling.symmetries() / self.leap_count(tiling)
    }
}

impl Parser<'_> {
    fn peek(&self) -> Option<char> {
        self.letters.get(self.at).copied()
    }

    /// Steps over `letter` if it comes next, and says whether it did.
    fn eat(&mut self, letter: char) -> bool {
        let found = self.peek() == Some(letter);
        if found {
            self.at += 1;
        }
        found
    }

    fn expect(&mut self, letter: char, example: &str) -> Result<()> {
        if self.eat(letter) {
            Ok(())
        } else {
            Err(self.fault(self.at, &format!("expected \"{letter}\", as in {example}")))
        }
    }

    fn fault(&self, at: usize, why: &str) -> Error {
        let place = match self.letters.get(at) {
            Some(letter) => format!("{} at position {}", quote(&letter.to_string()), at + 1),
            None => format!("at its end (position {})", at + 1),
        };
        Error::input(format!("piece {}, {place}: {why}", quote(self.notation)))
    }

    fn term(&mut self) -> Result<()> {
        let start = self.at;
        let first = self.modifiers()?;
        let mut later = Vec::new();
        while self.eat('a') {
            later.push(self.modifiers()?);
        }
        if later.len() >= MAX_LEGS {
            let piece = quote(self.notation);
            return Err(Error::limit(format!("piece {piece} has a move that is past the limit of {MAX_LEGS} legs")));
        }
        if let Some(at) = later.last().unwrap_or(&first).range_switch {
            return Err(self.fault(at, "y changes the range of the next leg, so an a must follow, as in yafsF"));
        }
        let has_only_m_and_c = self.letters[start..self.at].iter().all(|letter| "mc".contains(*letter));
        let suits_boxes = has_only_m_and_c && self.peek() != Some('[');
        let atom = if self.eat('[') {
            if let Some(second) = later.first() {
                return Err(self.fault(second.start - 1, "write legs either with a or in brackets, as in [F?R]"));
            }
            self.bent(&first)?
        } else {
            let atom = if suits_boxes { self.atom()? } else { self.flat_atom()? };
            match first.manner {
                _ if !later.is_empty() => self.add_legs(&first, &later, &atom)?,
                Some(('z' | 'q', _)) => self.add_curve(&first, &atom)?,
                _ => self.add(&first, &atom)?,
            }
            atom
        };
        if suits_boxes {
            self.terms.in_boxes.push(atom.in_boxes(&first));
        } else {
            self.terms.only_flat.get_or_insert(self.letters[start..self.at].iter().collect());
        }
        if !first.directions.is_empty() && self.leaps(&first, &atom)?.len() == atom.leap_count(self.tiling) {
            self.terms.with_idle_directions.get_or_insert(self.letters[start..self.at].iter().collect());
        }
        Ok(())
    }

    /// Reads the modifiers of one leg.
    fn modifiers(&mut self) -> Result<Modifiers> {
        let mut modifiers = Modifiers { start: self.at, ..Modifiers::default() };
        while let Some(letter) = self.peek().filter(|&letter| letter.is_ascii_lowercase() && letter != 'a') {
            match letter {
                'e' | 'i' if self.tiling == Tiling::Hexagons => {
                    let why = "a pawn's first move and en passant need a second row, which hexagons lack: without \
                               them, Gliński's pawn is fmWfscW";
                    return Err(self.fault(self.at, why));
                }
                'm' => modifiers.quiet = true,
                'c' => modifiers.capture = true,
                'e' => modifiers.en_passant = true,
                'i' => modifiers.initial = true,
                'y' => modifiers.range_switch = Some(self.at),
                'n' | 'p' | 'g' | 'z' | 'q' if modifiers.manner.is_some() => {
                    return Err(self.fault(self.at, "a leg takes only one of n, p, g, z and q"));
                }
                'n' | 'p' | 'g' | 'z' | 'q' => modifiers.manner = Some((letter, self.at)),
                'f' | 'b' | 'l' | 'r' | 'v' | 's' | 'h' => {
                    modifiers.directions.push(letter);
                    modifiers.direction_positions.push(self.at);
                }
                _ => {
                    let why =
                        "this modifier is not supported: use m c e i n p g a y z q, or the directions f b l r v s h";
                    return Err(self.fault(self.at, why));
                }
            }
            self.at += 1;
        }
        Ok(modifiers)
    }

    /// Reads an atom where only one of the plane has a meaning.
    fn flat_atom(&mut self) -> Result<Atom> {
        let start = self.at;
        let atom = self.atom()?;
        if atom.shapes.is_empty() {
            return Err(self.fault(start, "a leap of three or more dimensions takes only a range, m and c"));
        }
        Ok(atom)
    }

    fn atom(&mut self) -> Result<Atom> {
        let start = self.at;
        let letter = self.peek();
        self.at += 1;
        let atom = match letter {
            Some('W' | 'R') => Atom::of(vec![1, 0]),
            Some('F' | 'B') => Atom::of(vec![1, 1]),
            Some('K' | 'Q') => Atom { shapes: vec![(1, 0), (1, 1)], numbers: None, range: 1 },
            Some('D') => Atom::of(vec![2, 0]),
            Some('N') => Atom::of(vec![2, 1]),
            Some('A') => Atom::of(vec![2, 2]),
            Some('H') => Atom::of(vec![3, 0]),
            Some('C' | 'L') => Atom::of(vec![3, 1]),
            Some('Z' | 'J') => Atom::of(vec![3, 2]),
            Some('G') => Atom::of(vec![3, 3]),
            Some('(') => {
                let numbers = self.numbers()?;
                self.expect(')', "(1,4)")?;
                Atom::of(numbers)
            }
            _ => return Err(self.fault(start, &format!("expected an atom: {ATOMS}"))),
        };
        let doubled = self.letters[self.at..].starts_with(&self.letters[start..self.at]);
        let range = if doubled {
            self.at += self.at - start;
            Rule::UNLIMITED
        } else if self.eat('0') {
            Rule::UNLIMITED
        } else if self.peek().is_some_and(|c| c.is_ascii_digit()) {
            self.number()? as u64
        } else if matches!(letter, Some('R' | 'B' | 'Q')) {
            Rule::UNLIMITED
        } else {
            1
        };
        Ok(Atom { range, ..atom })
    }

    /// Reads the two or more numbers of a leap.
    fn numbers(&mut self) -> Result<Vec<i64>> {
        let start = self.at;
        let mut numbers = vec![self.number()?];
        while numbers.len() < 2 || self.peek() == Some(',') {
            self.expect(',', "(1,4)")?;
            while self.eat(' ') {}
            numbers.push(self.number()?);
        }
        match numbers.iter().sum() {
            0 => Err(self.fault(start, "the leap (0,0) goes nowhere: make one number at least 1")),
            _ if numbers.len() > BoxShape::MAX_DIMENSIONS => Err(self.fault(start, "a leap has at most 8 numbers")),
            sum if self.tiling == Tiling::Hexagons && MAX_SIDE < sum => {
                Err(self.fault(start, "on hexagons, the sum of these numbers is past the limit of 1000000000"))
            }
            _ => Ok(numbers),
        }
    }

    fn number(&mut self) -> Result<i64> {
        let start = self.at;
        let mut value: i64 = 0;
        while let Some(digit) = self.peek().and_then(|c| c.to_digit(10)) {
            value = value * 10 + i64::from(digit);
            if value > MAX_SIDE {
                return Err(self.fault(start, "this number is past the limit of 1000000000"));
            }
            self.at += 1;
        }
        if self.at == start {
            Err(self.fault(start, "expected a whole number without a sign, as in (1,4)"))
        } else {
            Ok(value)
        }
    }

    /// The leaps of `atom` in the directions of `modifiers`.
    fn leaps(&self, modifiers: &Modifiers, atom: &Atom) -> Result<Vec<Offset>> {
        let mut leaps = Vec::new();
        for &shape in &atom.shapes {
            let is_compound = atom.shapes.len() > 1;
            let selection = match self.tiling {
                Tiling::Squares => directions::select(shape, &modifiers.directions, is_compound),
                Tiling::Hexagons => hex_directions::select(shape, &modifiers.directions),
            };
            match selection {
                Ok(selected) => leaps.extend(selected),
                Err(refusal) => return Err(self.fault(modifiers.direction_positions[refusal.index], &refusal.why)),
            }
        }
        Ok(leaps)
    }

    /// Adds a term that has no turn.
    fn add(&mut self, modifiers: &Modifiers, atom: &Atom) -> Result<()> {
        let hop = self.hop(modifiers, atom.range)?;
        for leap in self.leaps(modifiers, atom)? {
            let rule = modifiers.rule(leap, atom.range);
            self.terms.rules.push(match hop {
                Some(hop) => {
                    let behind = Rule { range: hop.range_behind, shares_range: hop.shares_range, ..rule };
                    behind.after([Leg::to_hurdle(leap, hop.range_to_hurdle)])
                }
                None if rule.way == Way::Lame && self.tiling == Tiling::Hexagons => self.as_steps(&rule, modifiers)?,
                None => rule,
            });
        }
        Ok(())
    }

    /// The lame leap `rule` as a leg for each step, straight first and then diagonal. [`Way::Lame`] knows only the
    /// steps of squares.
    fn as_steps(&self, rule: &Rule, modifiers: &Modifiers) -> Result<Rule> {
        let tiling = self.tiling;
        let (long, short) = tiling.atom_of(rule.leap);
        let plain = Rule { way: Way::Plain, ..rule.clone() };
        if long == 1 {
            return Ok(plain);
        }
        if rule.range > 1 || long > MAX_LEGS as i64 {
            let at = modifiers.manner.map_or(modifiers.start, |(_, at)| at);
            return Err(self.fault(at, &format!("on hexagons, a lame move is one leap of up to {MAX_LEGS} steps")));
        }
        let nearest = |atom| tiling.all_leaps(atom).into_iter().max_by_key(|&step| tiling.dot(step, rule.leap));
        let mut steps = Vec::new();
        for (atom, count) in [((1, 0), long - short), ((1, 1), short)] {
            steps.extend(std::iter::repeat_n(nearest(atom), count as usize).flatten());
        }
        let leap = steps.pop().expect("a leap has a step");
        Ok(Rule { leap, ..plain.after(steps.into_iter().map(Leg::step)) })
    }

    /// The hop that a `p` or `g` makes of a last leg of `range` leaps.
    fn hop(&self, modifiers: &Modifiers, range: u64) -> Result<Option<Hop>> {
        let is_limited = range != Rule::UNLIMITED;
        match modifiers.manner {
            Some(('p' | 'g', at)) if range == 1 => Err(self.fault(at, "only a rider can hop, as in pR or gQ")),
            Some(('p', _)) => Ok(Some(Hop { range_to_hurdle: range, range_behind: range, shares_range: is_limited })),
            Some(('g', _)) => {
                let range_to_hurdle = if is_limited { range - 1 } else { range };
                Ok(Some(Hop { range_to_hurdle, range_behind: 1, shares_range: false }))
            }
            _ => Ok(None),
        }
    }

    /// Adds a term with the modifier `a`.
    fn add_legs(&mut self, first: &Modifiers, later: &[Modifiers], atom: &Atom) -> Result<()> {
        let mut patterns = Vec::new();
        let mut range = atom.range;
        let mut landing = first.rule(Offset::ZERO, 1);
        for (index, modifiers) in std::iter::once(first).chain(later).enumerate() {
            let is_last = index == later.len();
            self.require_fit_for_leg(modifiers, index == 0, is_last)?;
            let mut turns = vec![0];
            if index > 0 {
                turns = turns::select(self.tiling, &modifiers.directions, atom.least_turn(self.tiling))
                    .map_err(|refusal| self.fault(modifiers.direction_positions[refusal.index], &refusal.why))?;
            }
            if is_last {
                landing = Rule { initial: first.initial, ..modifiers.rule(Offset::ZERO, 1) };
                if let Some(hop) = self.hop(modifiers, range)? {
                    patterns.push(LegPattern { turns, leg: Leg::to_hurdle(Offset::ZERO, hop.range_to_hurdle) });
                    turns = vec![0];
                    range = hop.range_behind;
                    landing.shares_range = hop.shares_range;
                }
                patterns.push(LegPattern { turns, leg: Leg { range, ..Leg::step(Offset::ZERO) } });
                break;
            }
            let hop = modifiers.manner.is_some();
            let capture = modifiers.capture;
            let quiet = modifiers.quiet || !(capture || hop);
            patterns.push(LegPattern { turns, leg: Leg { leap: Offset::ZERO, range, quiet, capture, hop } });
            if modifiers.range_switch.is_some() || matches!(modifiers.manner, Some(('g', _))) {
                let ride = if atom.range > 1 { atom.range } else { Rule::UNLIMITED };
                range = if range == 1 { ride } else { 1 };
            }
        }
        self.add_path(first, atom, Path::Legs(patterns), landing)
    }

    /// Refuses the modifiers that mean nothing on this leg of a term with `a`.
    fn require_fit_for_leg(&self, modifiers: &Modifiers, is_first: bool, is_last: bool) -> Result<()> {
        let position_of = |letter| (modifiers.start..).find(|&at| self.letters[at] == letter).unwrap_or_default();
        if let Some(('n' | 'z' | 'q', at)) = modifiers.manner {
            Err(self.fault(at, "n, z and q do not go with a: write each step as a leg, as in afsW"))
        } else if modifiers.initial && !is_first {
            Err(self.fault(position_of('i'), "i belongs to the first leg, as in ifafmW"))
        } else if modifiers.en_passant && !is_last {
            Err(self.fault(position_of('e'), "only the last leg can capture en passant"))
        } else {
            Ok(())
        }
    }

    /// Adds a crooked or circular rider, whose atom has just been read.
    fn add_curve(&mut self, modifiers: &Modifiers, atom: &Atom) -> Result<()> {
        let has_number = self.letters[self.at - 1].is_ascii_digit();
        let range = if has_number { atom.range } else { Rule::UNLIMITED };
        let turn = atom.least_turn(self.tiling);
        let path = match modifiers.manner {
            Some(('z', _)) => Path::Crooked { turn, range },
            _ => Path::Circular { turn, range },
        };
        self.add_path(modifiers, atom, path, modifiers.rule(Offset::ZERO, 1))
    }

    fn add_path(&mut self, first: &Modifiers, atom: &Atom, path: Path, landing: Rule) -> Result<()> {
        let first_leaps = self.leaps(first, atom)?;
        let is_restricted = first_leaps.len() < atom.leap_count(self.tiling);
        self.terms.paths.push(PathTerm { tiling: self.tiling, first_leaps, is_restricted, path, landing });
        if self.terms.paths.iter().map(PathTerm::rule_count).sum::<usize>() > MAX_PATHS {
            return Err(Error::limit(format!(
                "piece {} is past the limit of {MAX_PATHS} ways to turn: give its legs directions, as in afsafK",
                quote(self.notation)
            )));
        }
        Ok(())
    }

    /// Reads a bent move such as `[F?R]` or `[F-W]`, after its opening bracket. Returns its first atom.
    fn bent(&mut self, modifiers: &Modifiers) -> Result<Atom> {
        if let Some((_, at)) = modifiers.manner {
            return Err(self.fault(at, "a bent move cannot be lame, hop or curve"));
        }
        let start = self.at;
        let first = self.flat_atom()?;
        if first.range != 1 {
            return Err(self.fault(start, "the first leg of a bent move is one leap, as in [F?R]"));
        }
        if self.eat('?') {
            self.add(modifiers, &first)?;
        } else if !self.eat('-') {
            return Err(self.fault(self.at, "expected \"?\" or \"-\" between the legs, as in [F?R]"));
        }
        let second = self.flat_atom()?;
        self.expect(']', "[F?R]")?;
        let onward: Vec<_> = second.shapes.iter().flat_map(|&shape| self.tiling.all_leaps(shape)).collect();
        for leg in self.leaps(modifiers, &first)? {
            // The second leg goes outward: in the directions that make the smallest angle with the first.
            for &leap in &onward {
                let is_outward = !onward.iter().any(|&other| is_closer(self.tiling, leg, other, leap));
                if is_outward {
                    self.terms.rules.push(modifiers.rule(leap, second.range).after([Leg::step(leg)]));
                }
            }
        }
        Ok(first)
    }
}

/// The two legs of a hop in a straight line.
#[derive(Clone, Copy)]
struct Hop {
    range_to_hurdle: u64,
    range_behind: u64,
    /// As in [`Rule`].
    shares_range: bool,
}

impl Modifiers {
    /// The rule of one leg with these modifiers.
    fn rule(&self, leap: Offset, range: u64) -> Rule {
        let is_lame = matches!(self.manner, Some(('n', _))) && leap.length() > 1;
        let way = if is_lame { Way::Lame } else { Way::Plain };
        let quiet = self.quiet || !self.capture;
        let capture = self.capture || !self.quiet;
        Rule {
            earlier: None,
            leap,
            range,
            shares_range: false,
            way,
            quiet,
            capture,
            en_passant: self.en_passant && !quiet,
            initial: self.initial,
        }
    }
}

/// Whether `a` makes a smaller angle with `leg` than `b` does.
fn is_closer(tiling: Tiling, leg: Offset, a: Offset, b: Offset) -> bool {
    let dot = |u: Offset, v: Offset| tiling.dot(u, v);
    if dot(a, a) == dot(b, b) {
        return dot(leg, a) > dot(leg, b);
    }
    // Lengths differ only between the unit steps of K and Q, so the squared cosines fit.
    let signed_square = |v: Offset| dot(leg, v) * dot(leg, v).abs();
    signed_square(a) * dot(b, b) > signed_square(b) * dot(a, a)
}
