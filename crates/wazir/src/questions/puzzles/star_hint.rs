//! The deductions that lead to the next star of a Star Battle, in words.

use super::stars::lines_of;
use super::wording::{Names, sentences};
use crate::graph::Partition;
use crate::input::puzzle::Regions;
use crate::questions::placements::{AttackGraph, PlaceOptions};
use crate::solvers::deduction::{StarPuzzle, Step, next_choice};
use crate::{Budget, Mover, Notation, Result, Square};

/// A larger puzzle gets no deductions, since each looks at the whole board once for every square.
const MOST_SQUARES: usize = 900;

/// What simple rules make of a Star Battle that is under way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StarHint {
    steps: Vec<String>,
    star: Option<Square>,
}

impl StarHint {
    /// The deductions in order. The last places the [`star`](Self::star). Without one, they are all that can be made.
    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    /// The square that must take a star, if the rules find one.
    pub fn star(&self) -> Option<Square> {
        self.star
    }
}

impl Mover {
    /// The deductions that lead to one more star in the `regions`, from the given and forbidden squares of `options`.
    /// They hold in every answer that agrees with those. Whether there is such an answer is not checked.
    ///
    /// The rules are these. A star rules out the squares that it attacks, and a full row, column or region its other
    /// squares. A square is ruled out if a star there would leave one of them too little room, or if some regions
    /// and some neighbouring lines fill each other. A square takes a star if one of them has too little room without it.
    ///
    /// There are no steps for regions without stars, for a piece that others can block, or on over 900 squares.
    ///
    /// # Errors
    /// As for [`place_by_regions`](Self::place_by_regions).
    pub fn star_hint(
        &self,
        regions: &Regions,
        options: &PlaceOptions,
        notation: &Notation,
        budget: &Budget,
    ) -> Result<StarHint> {
        options.require_peace()?;
        self.board().require_drawn_as(regions.board())?;
        let Some(quota) = regions.stars().filter(|_| self.has_plain_attacks()) else { return Ok(StarHint::default()) };
        let graph = AttackGraph::new(self, &options.constraints(), true, "a placement", budget)?;
        let squares = &graph.squares;
        let region_of: Option<Vec<u32>> = squares.iter().map(|&square| Some(regions.index(square)? as u32)).collect();
        let Some(region_of) = region_of.filter(|_| squares.len() <= MOST_SQUARES) else {
            return Ok(StarHint::default());
        };
        let by_region = Partition::new(region_of.clone());
        let mut region_names = Vec::new();
        for vertices in by_region.classes.lists() {
            let region = regions.iter().nth(region_of[vertices[0] as usize] as usize);
            region_names.extend(region.map(|(name, _)| name));
        }
        let [rows, columns] = lines_of(squares);
        let families = [by_region, rows, columns];

        budget.begin("making deductions", None);
        let puzzle = StarPuzzle::new(&graph.relation, &families, quota as usize, &graph.given, &graph.allowed);
        let steps = next_choice(puzzle.marks(), budget)?;
        let star = match steps.last() {
            Some(&Step::Only { choice: (vertex, _), .. }) => Some(squares[vertex as usize]),
            _ => None,
        };
        let names = Names { notation, squares, regions: region_names, families: &families, has_stars: true };
        Ok(StarHint { steps: sentences(&steps, &names), star })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{Board, Wrap};

    fn squares(text: &str) -> Vec<Square> {
        text.split_whitespace().map(|name| name.parse().unwrap()).collect()
    }

    /// The hint on 9x9 with two stars, where each region is a block of 3x3. Region G is at the bottom left.
    fn hint_on_blocks(with: &str, forbid: &str) -> StarHint {
        let text = ["AAABBBCCC\n", "DDDEEEFFF\n", "GGGHHHIII\n"].map(|row| row.repeat(3)).concat();
        let regions = text.parse::<Regions>().unwrap().with_stars(2).unwrap();
        let king = Mover::new("king".parse().unwrap(), regions.board().clone()).unwrap();
        let options = PlaceOptions::new().with(squares(with)).forbid(squares(forbid));
        king.star_hint(&regions, &options, &Notation::default(), &Budget::default()).unwrap()
    }

    #[test]
    fn a_unit_with_just_enough_room_takes_a_star() {
        let hint = hint_on_blocks("", "d5 e5 f5 g5 h5 i5");
        assert_eq!(hint.steps(), ["Without a5, row 5 has too little room for its stars: put a star there."]);
        assert_eq!(hint.star(), Some("a5".parse().unwrap()));
    }

    #[test]
    fn what_the_given_stars_rule_out_is_said() {
        let beside_a_star = hint_on_blocks("a1", "a3 b3 c1 c2");
        assert_eq!(beside_a_star.steps()[0], "Rule out b1, a2 and b2: a star there would clash with the one on a1.");
        assert_eq!(beside_a_star.star(), Some("c3".parse().unwrap()));

        let in_a_full_row = hint_on_blocks("a1 c1", "i2 i3 i4 i6 i7 i8");
        let is_of_the_row = |step: &String| step.ends_with("i1: row 1 has all its stars.");
        assert!(in_a_full_row.steps().iter().any(is_of_the_row), "{in_a_full_row:?}");
    }

    #[test]
    fn a_star_is_not_claimed_where_the_rules_only_rule_out() {
        let hint = hint_on_blocks("", "");
        assert_eq!(hint.star(), None);
        assert!(hint.steps().contains(&"Rule out b2: a star there would leave too little room in region G.".into()));
    }

    /// The squares that the steps of `hint` rule out, read from their words.
    fn ruled_out(hint: &StarHint) -> Vec<Square> {
        let mut lost = Vec::new();
        for step in hint.steps() {
            let Some(rest) = step.strip_prefix("Rule out ") else { continue };
            let (names, _reason) = rest.split_once(':').unwrap();
            lost.extend(squares(&names.replace(" and", "").replace(',', "")));
        }
        lost
    }

    /// Puts the stars of one answer one by one, and checks each hint against all the answers that are still possible.
    /// Before each hint, so many `crosses` go on squares at random. Returns how many stars the hints gave.
    fn play(mover: &Mover, regions: &Regions, crosses: usize, random: &mut Rng) -> usize {
        let budget = Budget::default();
        let all = mover.all_placements_by_regions(regions, &PlaceOptions::new(), &budget).unwrap();
        let Some(all) = all.found() else { return 0 };
        let mut answers: Vec<Vec<Square>> = all.map(|answer| answer.unwrap().squares().iter().collect()).collect();
        let aim = random.choice(&answers).unwrap().clone();
        let mut blanks: Vec<Square> = regions.iter().flat_map(|(_, squares)| squares.to_vec()).collect();
        blanks.retain(|square| !aim.contains(square));
        let mut with = Vec::new();
        let mut forbid = Vec::new();
        let mut deduced = 0;
        while let Some(&unplaced) = aim.iter().find(|square| !with.contains(*square)) {
            forbid.extend(random.choose_multiple(blanks.iter().copied(), crosses));
            answers.retain(|answer| with.iter().all(|square| answer.contains(square)));
            answers.retain(|answer| !forbid.iter().any(|square| answer.contains(square)));
            let options = PlaceOptions::new().with(with.clone()).forbid(forbid.clone());
            let hint = mover.star_hint(regions, &options, &Notation::default(), &budget).unwrap();
            let lost = ruled_out(&hint);
            for answer in &answers {
                assert!(!lost.iter().any(|square| answer.contains(square)), "{hint:?}\n{regions}");
                assert!(hint.star().is_none_or(|star| answer.contains(&star)), "{hint:?}\n{regions}");
            }
            let star = hint.star().unwrap_or(unplaced);
            assert!(!with.contains(&star), "{hint:?}\n{regions}");
            with.push(star);
            deduced += usize::from(hint.star().is_some());
        }
        deduced
    }

    #[test]
    fn most_stars_of_a_made_puzzle_are_deduced_and_agree_with_its_answer() {
        let budget = Budget::default();
        let mut random = Rng::with_seed(0);
        let mut deduced = 0;
        let mut placed = 0;
        for (side, stars, seeds) in [(6, 1, 8), (9, 2, 8), (10, 2, 2)] {
            let king = Mover::new("king".parse().unwrap(), Board::new(side, side).unwrap()).unwrap();
            for seed in 0..seeds {
                let regions = king.star_puzzle(stars, &PlaceOptions::new(), seed, &budget).unwrap().found().unwrap();
                deduced += play(&king, &regions, 0, &mut random);
                placed += side as usize * stars as usize;
            }
        }
        assert!(4 * deduced > 3 * placed, "only {deduced} of {placed} stars were deduced");
    }

    /// So many regions on a board of that `side`. They start as its columns, and then spread into each other.
    fn random_regions(side: usize, random: &mut Rng) -> Regions {
        let mut rows = vec![Vec::from_iter(('A'..).take(side)); side];
        for _ in 0..side * side / 2 {
            let row = &mut rows[random.usize(1..side)];
            let column = random.usize(1..side);
            if random.bool() {
                row[column] = row[column - 1];
            } else {
                row[column - 1] = row[column];
            }
        }
        let lines: Vec<String> = rows.iter().map(String::from_iter).collect();
        lines.join("\n").parse().unwrap()
    }

    #[test]
    fn a_hint_holds_in_every_answer_for_any_piece_wrap_and_crosses() {
        let mut random = Rng::with_seed(0);
        for (piece, side, stars, wrap) in [
            ("king", 6, 1, Wrap::None),
            ("king", 9, 2, Wrap::None),
            ("king", 7, 1, Wrap::Torus),
            ("queen", 8, 1, Wrap::None),
            ("wazir", 5, 2, Wrap::None),
            ("knight", 6, 2, Wrap::Cylinder),
            ("ferz", 6, 2, Wrap::None),
            ("fF", 6, 1, Wrap::None),
        ] {
            let board = Board::builder(side, side).wrap(wrap).build().unwrap();
            let mover = Mover::new(piece.parse().unwrap(), board).unwrap();
            let mut deduced = 0;
            for round in 0..12 {
                let regions = random_regions(side as usize, &mut random).with_stars(stars).unwrap();
                deduced += play(&mover, &regions, round % 4, &mut random);
            }
            assert!(deduced > 0, "no star of the {piece} was deduced");
        }
    }
}
