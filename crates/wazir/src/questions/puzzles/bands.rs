//! Why a puzzle of regions has no answer: some lines hold more whole regions than there are of those lines.
//!
//! A line takes no more pieces than a region does, so the regions must be matched to lines that they meet. Where no
//! such matching exists, Hall's theorem gives the regions and the lines.

use super::clash::list;
use crate::error::Message;
use crate::graph::{Graph, Partition};
use crate::input::puzzle::Regions;
use crate::solvers::independent_set::hall_violator;
use crate::{Budget, Reason, Result, Square};

/// The reason, if the lines of one of the `families` give one. A vertex stands for one of `squares`, and may take a
/// piece if it `is_open`.
pub(super) fn crowded_band(
    regions: &Regions,
    squares: &[Square],
    is_open: impl Fn(u32) -> bool,
    families: &[Partition],
    budget: &Budget,
) -> Result<Option<Reason>> {
    let mut open: Vec<Vec<u32>> = vec![Vec::new(); regions.iter().len()];
    for (vertex, &square) in (0..).zip(squares) {
        if let Some(region) = regions.index(square).filter(|_| is_open(vertex)) {
            open[region].push(vertex);
        }
    }
    // A region with no room at all is a simpler reason.
    if open.iter().any(Vec::is_empty) {
        return Ok(None);
    }
    for family in families {
        let mut meets = Graph::with_capacity(open.len(), 0);
        for vertices in &open {
            meets.push_set(vertices.iter().map(|&vertex| family.class_of[vertex as usize]));
        }
        let Some((crowded, lines)) = hall_violator(&meets, family.len(), budget)? else { continue };
        let all: Vec<_> = regions.iter().collect();
        let is_whole = crowded.iter().all(|&region| open[region as usize].len() == all[region as usize].1.len());
        let crowded: Vec<_> = crowded.iter().map(|&region| all[region as usize]).collect();
        let held = if is_whole { "whole regions" } else { "regions, as far as they can take a piece" };
        let names = list(crowded.iter().map(|(name, _)| format!("{name} at {{}}")));
        let band = lines_in_words(family, &lines, squares);
        let words = format!("{band} {} {held}, and has no room for their pieces: {names}", crowded.len());
        let firsts: Vec<Square> = crowded.iter().map(|(_, squares)| squares[0]).collect();
        return Ok(Some(Reason::new(Message::with_squares(&words, &firsts))));
    }
    Ok(None)
}

/// Some `lines` of `family` as the start of a sentence, such as "a band of 13 rows holds".
fn lines_in_words(family: &Partition, lines: &[u32], squares: &[Square]) -> String {
    let row: fn(Square) -> i64 = |square| square.row;
    let column: fn(Square) -> i64 = |square| square.column;
    let mut noun = "line of attack";
    let mut nouns = "lines of attack";
    let mut group = "set";
    for (coordinate, one, several) in [(row, "row", "rows"), (column, "column", "columns")] {
        let coordinates = squares.iter().map(|&square| coordinate(square) as u32).collect();
        if Partition::new(coordinates).class_of != family.class_of {
            continue;
        }
        noun = one;
        nouns = several;
        let places = lines.iter().map(|&line| coordinate(squares[family.classes.targets(line)[0] as usize]));
        let width = places.clone().max().zip(places.min()).map(|(last, first)| last - first + 1);
        if width == Some(lines.len() as i64) {
            group = "band";
        }
    }
    match lines.len() {
        1 => format!("one {noun} holds"),
        count => format!("a {group} of {count} {nouns} holds"),
    }
}
