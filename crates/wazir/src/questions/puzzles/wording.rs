//! A deduction in plain words.

use super::clash::list;
use crate::graph::Partition;
use crate::solvers::deduction::{Choice, Elimination, Need, Step};
use crate::{Notation, Square};

/// What a puzzle calls the solver's vertices, classes and lines.
pub(super) struct Names<'a> {
    pub notation: &'a Notation,
    /// The square of each vertex.
    pub squares: &'a [Square],
    /// The name of each class. A numbered puzzle has none.
    pub regions: Vec<&'a str>,
    pub families: &'a [Partition],
    /// Whether a class or a line takes a number of stars, and not just one piece.
    pub has_stars: bool,
}

/// The words for each of `steps`.
pub(super) fn sentences(steps: &[Step], names: &Names) -> Vec<String> {
    steps.iter().map(|step| names.step(step)).collect()
}

impl Names<'_> {
    fn step(&self, step: &Step) -> String {
        match step {
            Step::Only { need: Need::Place(place), choice: (vertex, _) } => {
                format!("The only place for {} is {}.", place + 1, self.square(*vertex))
            }
            Step::Only { need: Need::Vertex(vertex), choice: (_, place) } => {
                format!("The only number for {} is {}.", self.square(*vertex), place + 1)
            }
            Step::Only { need, choice: (vertex, _) } if self.has_stars => format!(
                "Without {}, {} has too little room for its stars: put a star there.",
                self.square(*vertex),
                self.need(*need)
            ),
            Step::Only { need, choice: (vertex, _) } => {
                format!("The only square left in {} is {}: put a piece there.", self.need(*need), self.square(*vertex))
            }
            Step::Elimination(elimination) => self.elimination(elimination),
            Step::WhatIf { need, wrong, consequences, right } => format!(
                "There are two choices for {}. What if {}?\n{}\nSo {}.",
                self.need(*need),
                self.choice(*wrong),
                sentences(consequences, self).join("\n"),
                self.choice(*right)
            ),
            Step::Contradiction(need @ Need::Place(_)) => format!("No place is left for {}.", self.need(*need)),
            Step::Contradiction(need @ Need::Vertex(_)) => format!("No number fits {}.", self.need(*need)),
            Step::Contradiction(need) => format!("No square is left in {}.", self.need(*need)),
            Step::Stuck => "No deduction goes further: the rest takes trial and error, or has several answers.".into(),
        }
    }

    fn elimination(&self, elimination: &Elimination) -> String {
        let rule_out = |reason: String| format!("Rule out {}: {reason}.", self.all(elimination.lost()));
        match elimination {
            Elimination::DeadEnd { vertex, places } => format!(
                "Rule out {} on {}: it would be a dead end, with the same square as its way in and out.",
                list(places.iter().map(|place| (place + 1).to_string())),
                self.square(*vertex)
            ),
            Elimination::Corridor { vertex, neighbours: [one, other] } => format!(
                "The only way through {} is the corridor from {} to {}, so those two have the numbers next to its own.",
                self.square(*vertex),
                self.square(*one),
                self.square(*other)
            ),
            Elimination::Conflict { chosen, .. } => {
                rule_out(format!("a star there would clash with the one on {}", self.square(*chosen)))
            }
            Elimination::Full { need, .. } => rule_out(format!("{} has all its stars", self.need(*need))),
            Elimination::Blocking { need, .. } if self.has_stars => {
                rule_out(format!("a star there would leave too little room in {}", self.need(*need)))
            }
            Elimination::Blocking { need, .. } => {
                rule_out(format!("a piece there would leave no square in {}", self.need(*need)))
            }
            Elimination::Group { inner, outer, .. } => rule_out(format!(
                "what is left of {} lies in {}, with no room for another {}",
                list(inner.iter().map(|&need| self.need(need))),
                list(outer.iter().map(|&need| self.need(need))),
                if self.has_stars { "star" } else { "piece" }
            )),
        }
    }

    fn choice(&self, (vertex, place): Choice) -> String {
        let subject = if self.regions.is_empty() { (place + 1).to_string() } else { "the piece".to_owned() };
        format!("{subject} is on {}", self.square(vertex))
    }

    fn need(&self, need: Need) -> String {
        match need {
            Need::Place(place) => (place + 1).to_string(),
            Need::Vertex(vertex) => self.square(vertex),
            Need::Class(class) => format!("region {}", self.regions[class as usize]),
            Need::Line { family, through } => self.line(self.families[family as usize].through(through)),
        }
    }

    /// A whole row or column by its label, and any other line by its ends.
    fn line(&self, vertices: &[u32]) -> String {
        let first = self.squares[vertices[0] as usize];
        let is_just = |is_on_line: &dyn Fn(&Square) -> bool| {
            vertices.iter().all(|&vertex| is_on_line(&self.squares[vertex as usize]))
                && self.squares.iter().filter(|square| is_on_line(square)).count() == vertices.len()
        };
        if is_just(&|square| square.row == first.row) {
            format!("row {}", self.notation.row_label(first.row))
        } else if is_just(&|square| square.column == first.column) {
            format!("column {}", self.notation.column_label(first.column))
        } else {
            format!("the line from {} to {}", self.square(vertices[0]), self.square(vertices[vertices.len() - 1]))
        }
    }

    fn square(&self, vertex: u32) -> String {
        self.notation.write(self.squares[vertex as usize])
    }

    fn all(&self, vertices: &[u32]) -> String {
        list(vertices.iter().map(|&vertex| self.square(vertex)))
    }
}
