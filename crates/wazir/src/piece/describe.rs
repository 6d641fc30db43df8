//! How a piece moves, in plain words.

use super::boxes::BoxTerm;
use super::paths::{LegPattern, Path, PathTerm};
use super::tiling::Tiling;
use super::turns::{Turn, turned};
use super::{Piece, Rule, Way, betza};
use crate::Offset;
use crate::sorting::StableSort;

impl Piece {
    /// How the piece moves on squares, as white: a sentence for each kind of move, each on its own line.
    ///
    /// ```
    /// let words = "fR".parse::<wazir::Piece>()?.describe();
    /// assert_eq!(words, "Slides any number of squares in a straight line: forward only.");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn describe(&self) -> String {
        if self.is_on_graph() {
            return "Moves along one edge of a graph.".to_owned();
        }
        let terms =
            betza::parse(&self.notation, Tiling::Squares).expect("the notation of a piece has been parsed before");
        // Rules that differ only in direction make one sentence. Each kind is a rule whose leaps have no signs.
        let mut kinds: Vec<(Rule, Vec<Offset>)> = Vec::new();
        for rule in &terms.rules {
            let kind = rule.transformed(atom_of);
            match kinds.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, directions)) => directions.push(first_leap(rule)),
                None => kinds.push((kind, vec![first_leap(rule)])),
            }
        }
        kinds.stable_sort_by_key(|(kind, _)| (kind.initial, !kind.quiet, kind.clone()));
        let mut sentences: Vec<_> = kinds.into_iter().map(|(kind, directions)| sentence(&kind, directions)).collect();
        sentences.extend(terms.paths.iter().map(path_sentence));
        sentences.extend(self.solid_terms.iter().map(box_sentence));
        sentences.join("\n")
    }
}

/// The words for a term of more than two dimensions.
fn box_sentence(term: &BoxTerm) -> String {
    let repeats = match term.range {
        1 => String::new(),
        Rule::UNLIMITED => ", any number of times in a line".to_owned(),
        range => format!(", up to {range} times in a line"),
    };
    let kind = Rule { quiet: term.quiet, capture: term.capture, ..Rule::ALONG_AN_EDGE };
    format!("In a box, leaps {} along any axes{repeats}.{}", term.leap(), conditions(&kind))
}

/// The leap with its longer side first and no signs.
fn atom_of(leap: Offset) -> Offset {
    Offset::new(leap.length(), leap.columns.abs().min(leap.rows.abs()))
}

fn first_leap(rule: &Rule) -> Offset {
    rule.earlier_legs().first().map_or(rule.leap, |leg| leg.leap)
}

/// The words for a straight, lame, hopping or bent move.
fn sentence(kind: &Rule, mut directions: Vec<Offset>) -> String {
    let atom = first_leap(kind);
    let is_hop = kind.hurdle_leg().is_some();
    let range = kind.landing_line().map_or(kind.range, |line| line.range);
    let mut text = movement(kind.leap, range);
    if kind.earlier.is_some() && !is_hop {
        text = format!("{} onto an empty square, then turns outward and {text}", movement(atom, 1));
    }
    text[..1].make_ascii_uppercase();
    directions.sort_unstable();
    directions.dedup();
    if directions.len() < Tiling::Squares.all_leaps((atom.columns, atom.rows)).len() {
        text += &format!(": {} only", direction_names(directions));
    }
    let is_straight_or_diagonal = kind.leap.rows == 0 || kind.leap.rows == kind.leap.columns;
    text += match kind.way {
        _ if is_hop && kind.range == 1 => ". It must jump exactly one piece, and lands directly behind it.",
        _ if is_hop => ". It must jump exactly one piece, and goes on behind it.",
        Way::Lame if is_straight_or_diagonal => ". The squares on the way must be empty.",
        Way::Lame => ". The squares on the way, straight first and then diagonal, must be empty.",
        _ if kind.leap.length() > 1 && range == 1 => ", over anything in between.",
        _ => ".",
    };
    text + &conditions(kind)
}

/// The words for a term with several legs, or for a crooked or circular rider.
fn path_sentence(term: &PathTerm) -> String {
    let only = match term.is_restricted {
        true => format!(" ({} only)", direction_names(term.first_leaps.clone())),
        false => String::new(),
    };
    let curve = |range: u64, turning: &str| {
        let times = if range == Rule::UNLIMITED { String::new() } else { format!(", up to {range} times in all") };
        let first = movements(&term.first_leaps, 1);
        format!("{first}{only}, and may do so again from an empty square{times}, turning {turning}.")
    };
    let mut text = match &term.path {
        Path::Crooked { range, .. } => curve(*range, "left and right alternately, as little as it can"),
        Path::Circular { range, .. } => curve(*range, "the same way each time, round a circle"),
        Path::Legs(patterns) => legs_sentence(term, patterns, &only),
    };
    text[..1].make_ascii_uppercase();
    if term.rules().is_empty() {
        return text + " That ends where it started, which is no move here.";
    }
    if term.landing.shares_range {
        text += " Its last two legs share one range.";
    }
    text + &conditions(&term.landing).replace("This move", "Its landing")
}

/// A clause for each leg. `only` names the directions of the first.
fn legs_sentence(term: &PathTerm, patterns: &[LegPattern], only: &str) -> String {
    let mut clauses = Vec::new();
    let mut leaps = term.first_leaps.clone();
    for (index, LegPattern { turns, leg }) in patterns.iter().enumerate() {
        leaps = leaps.iter().flat_map(|&leap| turns.iter().map(move |&turn| turned(term.tiling, leap, turn))).collect();
        leaps.sort_unstable();
        leaps.dedup();
        let movement = movements(&leaps, leg.range);
        let mut clause = match index {
            0 => format!("{movement}{only}"),
            _ => format!("{} and {movement}", turn_names(turns)),
        };
        if index + 1 < patterns.len() {
            let ends = [
                (leg.quiet, "an empty square"),
                (leg.capture, "an enemy, which it captures"),
                (leg.hop, "any piece, which stays"),
            ];
            let ends: Vec<&str> = ends.into_iter().filter(|&(is_allowed, _)| is_allowed).map(|(_, end)| end).collect();
            clause += &format!(" onto {}", ends.join(" or "));
        }
        clauses.push(clause);
    }
    clauses.join("; then ") + "."
}

/// Such as "goes straight on or turns half left or right".
fn turn_names(turns: &[Turn]) -> String {
    if turns == [0, 1, 2, 3, 5, 6, 7] {
        return "heads any way but back".into();
    }
    let mut names = Vec::new();
    if turns.contains(&0) {
        names.push("goes straight on".to_owned());
    }
    for (right, how_far) in [(1, "half "), (2, ""), (3, "sharp ")] {
        match (turns.contains(&(8 - right)), turns.contains(&right)) {
            (true, true) => names.push(format!("turns {how_far}left or right")),
            (true, false) => names.push(format!("turns {how_far}left")),
            (false, true) => names.push(format!("turns {how_far}right")),
            (false, false) => {}
        }
    }
    if turns.contains(&4) {
        names.push("turns back".to_owned());
    }
    names.join(" or ")
}

/// The [`movement`] of `leaps`, which are those of one atom, or straight and diagonal ones of the same length.
fn movements(leaps: &[Offset], range: u64) -> String {
    let atom = atom_of(leaps[0]);
    if leaps.iter().all(|&leap| atom_of(leap) == atom) {
        return movement(atom, range);
    }
    movement(Offset::new(atom.columns, 0), range).replace("in a straight line", "straight or diagonally")
}

fn direction_names(mut leaps: Vec<Offset>) -> String {
    leaps.stable_sort_by_key(|leap| (-leap.rows, leap.columns));
    leaps.into_iter().map(direction).collect::<Vec<_>>().join(" or ")
}

/// The sentences on where `kind` may land and start, each after a space.
fn conditions(kind: &Rule) -> String {
    let mut text = String::new();
    text += match (kind.quiet, kind.capture, kind.en_passant) {
        (true, true, _) => "",
        (true, false, _) => " This move cannot capture.",
        (false, _, false) => " This move must capture.",
        (false, _, true) => " This move must capture, en passant too.",
    };
    if kind.initial {
        text += " It starts only from the side's second row.";
    }
    text
}

fn movement(atom: Offset, range: u64) -> String {
    let shape = match (atom.columns, atom.rows) {
        (_, 0) => "in a straight line".to_owned(),
        (long, short) if long == short => "diagonally".to_owned(),
        (_, short) => format!("one way and {short} to the side"),
    };
    match (atom.columns, range) {
        (1, 1) => format!("steps 1 square {shape}"),
        (1, Rule::UNLIMITED) => format!("slides any number of squares {shape}"),
        (1, most) => format!("slides up to {most} squares {shape}"),
        (long, 1) => format!("leaps {long} squares {shape}"),
        (long, Rule::UNLIMITED) => format!("leaps {long} squares {shape}, any number of times in the same direction"),
        (long, most) => format!("leaps {long} squares {shape}, up to {most} times in the same direction"),
    }
}

fn direction(leap: Offset) -> String {
    let vertical = if leap.rows > 0 { "forward" } else { "back" };
    let horizontal = if leap.columns > 0 { "right" } else { "left" };
    match (leap.columns.abs(), leap.rows.abs()) {
        (0, _) => vertical.to_owned(),
        (_, 0) => horizontal.to_owned(),
        (columns, rows) if columns == rows => format!("{vertical}-{horizontal}"),
        (columns, rows) => format!("{rows} {vertical} and {columns} {horizontal}"),
    }
}
