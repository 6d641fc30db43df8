//! What a picture says in words: its legend, and its description for screen readers.

use crate::{Geometry, Square, Wrap};

use super::elements::{Figure, PieceShape};
use super::legs::DrawnMove;
use super::view::View;
use super::{Diagram, Mark, RouteStyle};

/// A description names this many squares of a kind, and counts the rest.
const MOST_NAMED: usize = 32;

/// What an entry of the legend explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LegendKey {
    Mark(Mark),
    /// A friend or an enemy.
    Counter(Figure),
    Hole,
    /// The left and right edges.
    Sides,
    /// The top and bottom edges.
    Ends,
    /// A square of a heat map that has no number.
    Blank,
    /// One stage of a shift: whether it is vertical, and whether it goes up or right.
    Stage {
        vertical: bool,
        forward: bool,
    },
    /// A remark with no symbol.
    Note,
}

impl LegendKey {
    /// Whether it explains what a square holds.
    pub fn is_square(self) -> bool {
        matches!(self, LegendKey::Mark(_) | LegendKey::Counter(_) | LegendKey::Hole | LegendKey::Blank)
    }
}

impl Mark {
    pub(super) fn word(self) -> &'static str {
        match self {
            Mark::Covered | Mark::Attacked => "attacked",
            Mark::Chosen => "marked",
            Mark::Safe => "safe",
            Mark::Forbidden => "forbidden",
            Mark::Given => "given",
            Mark::Start => "start",
            Mark::End => "end",
            Mark::Move => "move",
            Mark::Capture => "capture",
            Mark::Fault => "fault",
        }
    }
}

impl Diagram {
    /// The entries of the legend, unless it is turned off.
    pub(super) fn shown_keys(&self, view: &View) -> Vec<(LegendKey, String)> {
        if self.has_legend { self.keys(view) } else { Vec::new() }
    }

    /// An entry for each kind of thing in view.
    fn keys(&self, view: &View) -> Vec<(LegendKey, String)> {
        let mut entries = Vec::new();
        let mut add = |key, words: &str| entries.push((key, words.to_owned()));
        for (&mark, squares) in &self.marks {
            if mark != Mark::Chosen && squares.iter().any(|&square| view.contains(square)) {
                add(LegendKey::Mark(mark), self.word(mark));
            }
        }
        for (figure, squares) in self.figures() {
            if matches!(figure.shape, PieceShape::Counter { .. }) && squares.iter().any(|&square| view.contains(square))
            {
                add(LegendKey::Counter(figure), &figure.to_string());
            }
        }
        if self.has_holes() && view.squares().any(|square| self.is_hole(square)) {
            add(LegendKey::Hole, "hole");
        }
        if view.squares().any(|square| self.is_blank(square)) {
            add(LegendKey::Blank, "out of reach");
        }
        for stage in &self.stages {
            add(LegendKey::Stage { vertical: stage.vertical, forward: stage.by > 0 }, &stage.description());
        }
        if self.surface.twisted {
            add(LegendKey::Sides, "left and right joined with a twist");
        } else if self.surface.sides_joined {
            add(LegendKey::Sides, "left and right joined");
        }
        if self.surface.ends_joined {
            add(LegendKey::Ends, "top and bottom joined");
        }
        if view.layers.is_some() {
            add(LegendKey::Note, "a cell is written layer,column,row");
            if self.board.wrap() != Wrap::None {
                add(LegendKey::Note, "opposite faces joined");
            }
        }
        if !view.is_whole() && self.showcase.is_none() {
            add(LegendKey::Note, &format!("part of {}", self.board_words()));
        }
        if view.cropped {
            add(LegendKey::Note, "the answer goes on outside the picture");
        }
        for note in &self.notes {
            add(LegendKey::Note, note);
        }
        // A piece among its dots needs no explaining.
        if let [(LegendKey::Mark(Mark::Move), _)] = entries[..] {
            entries.clear();
        }
        entries
    }

    fn word(&self, mark: Mark) -> &'static str {
        match mark {
            // In a showcase, the only forbidden squares are those that a lame leap is blocked from.
            Mark::Forbidden if self.showcase.is_some() => "blocked",
            Mark::Fault if self.is_proof => "named in the proof that there is no tour",
            _ => self.mark_words.get(&mark).copied().unwrap_or(mark.word()),
        }
    }

    /// Whether `square` is an empty square of a heat map that has no number.
    pub(super) fn is_blank(&self, square: Square) -> bool {
        self.heat.as_ref().is_some_and(|heat| heat.get(square).is_none())
            && !self.is_hole(square)
            && !self.occupants.contains_key(&square)
    }

    fn board_words(&self) -> String {
        if let Some(outline) = self.board.outline() {
            return format!("the board {outline}");
        }
        let size = match self.surface.size {
            Some((columns, rows)) if self.is_matrix() => format!("{rows}×{columns}"),
            Some((columns, rows)) => format!("{columns}×{rows}"),
            None => "infinite".to_owned(),
        };
        match self.board.geometry() {
            Geometry::Squares => format!("the {size} board"),
            Geometry::Hexagons => format!("the {size} board of hexagons"),
            Geometry::Box(shape) => format!("the {} box", shape.to_string().replace('x', "×")),
            Geometry::Graph(_) => "the graph".to_owned(),
        }
    }

    /// What the picture shows or asks, in an English sentence. It is the `<title>` of the SVG.
    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| capital(&self.board_words()))
    }

    /// The content of the picture, for those who cannot see it.
    pub(super) fn description(&self, view: &View) -> String {
        let mut sentences = vec![self.board_words()];
        for (figure, squares) in self.figures() {
            sentences.push(format!("{figure} on {}", self.list(&squares)));
        }
        for (&mark, squares) in &self.marks {
            sentences.push(format!("{}: {}", self.word(mark), self.list(squares)));
        }
        for (&square, label) in &self.labels {
            sentences.push(format!("label on {}: {label}", self.name(square)));
        }
        for (&square, number) in self.clues.iter().filter(|_| !self.is_colouring) {
            sentences.push(format!("clue on {}: {number}", self.name(square)));
        }
        if let Some(regions) = &self.regions {
            let noun = if self.is_colouring { "colour" } else { "region" };
            for (name, squares) in regions.iter() {
                sentences.push(format!("{noun} {name}: {}", self.list(squares)));
            }
        }
        for step in self.arrows.iter().take(MOST_NAMED) {
            sentences.push(format!("arrow from {} to {}", self.name(step.from), self.name(step.to)));
        }
        let holes: Vec<_> = view.squares().filter(|&square| self.is_hole(square)).collect();
        if !holes.is_empty() {
            sentences.push(format!("hole: {}", self.list(&holes)));
        }
        if let Some(trail) = &self.trail {
            let kind = if trail.kind == RouteStyle::ClosedTour { "closed route" } else { "route" };
            sentences.push(format!("{kind}: {}", self.list(&trail.squares)));
        }
        if let Some(heat) = &self.heat {
            sentences.push(format!("{}: from {} to {}", heat.title, heat.least, heat.most));
        }
        sentences.extend(self.fault_words());
        for (key, words) in self.keys(view) {
            let is_line_of_rule = self.is_puzzle() && self.notes.contains(&words);
            if !key.is_square() && !is_line_of_rule {
                sentences.push(words);
            }
        }
        let mut sentences: Vec<_> = sentences.iter().map(|words| capital(words) + ".").collect();
        if self.is_puzzle() {
            sentences.extend_from_slice(&self.notes);
        }
        sentences.join(" ")
    }

    /// The first few moves that are at fault.
    pub(super) fn fault_words(&self) -> impl Iterator<Item = String> + '_ {
        let words = |step: &DrawnMove| format!("fault: {} to {}", self.name(step.from), self.name(step.to));
        self.fault_arrows.iter().take(4).map(words)
    }

    fn list(&self, squares: &[Square]) -> String {
        let names: Vec<_> = squares.iter().take(MOST_NAMED).map(|&square| self.name(square)).collect();
        match squares.len() - names.len() {
            0 => names.join(" "),
            more => format!("{} and {more} more", names.join(" ")),
        }
    }
}

pub(super) fn capital(words: &str) -> String {
    let mut rest = words.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}
