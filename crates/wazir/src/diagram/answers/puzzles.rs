//! The pictures of puzzles: unsolved, with their answers, or with the proof that they have none.

use crate::diagram::elements::PieceShape;
use crate::diagram::{Diagram, Mark, RouteStyle};
use crate::placements::PlaceOptions;
use crate::puzzles::{Clues, Regions};
use crate::sorting::CollectSorted;
use crate::tours::Tour;
use crate::{Mover, Notation, Reason, SquareSet};

/// The most characters in a line of a puzzle's rule.
const RULE_WIDTH: usize = 44;

impl Diagram {
    /// The numbers of `clues` on their board, and the `tour` that answers them.
    pub fn clues(mover: &Mover, clues: &Clues, tour: Option<&Tour>, notation: &Notation) -> Self {
        let piece = mover.piece();
        let board = Self::new(mover.position(), notation);
        let page =
            board.asks_by_rule(format!("Number the squares as a tour of the {piece}"), &mover.rule_of_clues(clues));
        let Some(tour) = tour else { return page.hide_answer().with_clues(clues) };
        let kind = if tour.is_closed() { RouteStyle::ClosedTour } else { RouteStyle::Tour };
        page.route(mover, tour.squares(), kind)
            .titled(format!("A tour of the {piece} that fits the clues"))
            .with_clues(clues)
    }

    /// The `regions` on their board with what `options` give and forbid, and the `pieces` that answer them.
    pub fn regions(
        mover: &Mover,
        regions: &Regions,
        options: &PlaceOptions,
        pieces: Option<&SquareSet>,
        notation: &Notation,
    ) -> Self {
        let given = Vec::from_iter(&options.with);
        let forbidden = Vec::from_iter(&options.forbid);
        let mut share = mover.share_of(regions);
        let words = format!("Place {share}, so that none attacks another");
        let board = Self::constraints(mover, &given, &forbidden, notation);
        let page = board.asks_by_rule(words, &mover.rule_of_regions(regions));
        let Some(pieces) = pieces else { return page.hide_answer().with_regions(regions) };
        share[..1].make_ascii_uppercase();
        page.pieces(mover, pieces).titled(share).with_regions(regions)
    }

    /// As [`asks`](Self::asks), and the question has `rule` under its board.
    fn asks_by_rule(self, words: String, rule: &str) -> Self {
        // The browser's page has its own words for the rule, beside the board.
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return self.asks(words);
        }
        let mut question = self.clone().titled(words);
        for word in rule.split(' ') {
            match question.notes.last_mut() {
                Some(line) if line.len() + word.len() < RULE_WIDTH => *line += &format!(" {word}"),
                _ => question.notes.push(word.to_owned()),
            }
        }
        self.answers(question)
    }

    /// Adds `clues` to the picture and to its question. Those that a route has passed are framed.
    pub(crate) fn with_clues(mut self, clues: &Clues) -> Self {
        self.clues = clues.iter().map(|(number, square)| (square, number)).collect_sorted();
        self.question = self.question.map(|question| Box::new(question.with_clues(clues)));
        let route = self.trail.iter().flat_map(|trail| &trail.squares);
        let passed: Vec<_> = route.copied().filter(|square| self.clues.contains_key(square)).collect();
        self.marks.retain(|mark, _| ![Mark::Start, Mark::End].contains(mark));
        self.mark_words.insert(Mark::Given, "clue");
        Self { whole: true, ..self.marks(Mark::Given, passed) }
    }

    /// Adds `regions` to the picture and to its question.
    pub(crate) fn with_regions(mut self, regions: &Regions) -> Self {
        self.question = self.question.map(|question| Box::new(question.with_regions(regions)));
        self.marks.remove(&Mark::Covered);
        for (_, figure) in &mut self.pieces {
            let is_star_battle = figure.shape == PieceShape::King && regions.stars().is_some();
            if is_star_battle || matches!(figure.shape, PieceShape::Lettered(_)) {
                figure.shape = PieceShape::Star;
            }
        }
        Self { regions: Some(regions.clone()), whole: true, ..self }
    }

    /// Marks the clues or regions that `reason` names.
    pub(crate) fn unsolved(self, reason: &Reason) -> Self {
        let title = format!("There is no answer: {}", reason.message(&self.notation));
        let mut diagram = self.clone().answers(self).marks(Mark::Fault, reason.squares().iter().copied());
        diagram.mark_words.insert(Mark::Fault, "named in the proof that there is no answer");
        diagram.titled(title)
    }
}
