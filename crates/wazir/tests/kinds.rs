//! Mixed sets and colourings, against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use wazir::checks::CheckOptions;
use wazir::counts::Shard;
use wazir::kinds::{ColourOptions, MixedOptions, PieceList};
use wazir::placements::{Arrangement, PieceKind};
use wazir::{BigUint, Board, Budget, Mover, Outcome, Piece, Position, Side, Square, Symmetry, Wrap};

const PIECES: &[&str] = &["K", "N", "Q", "R", "B", "W", "NN", "R2", "pawn", "lance", "gold", "fRbF", "fhN", "rfB", "D"];

/// The kind on each of a case's `squares`, if any.
type Answer = Vec<Option<usize>>;

/// A small board, of whose squares only a few may be used.
struct Case {
    position: Position,
    friends: Vec<Square>,
    /// The squares that may take a piece or a colour.
    squares: Vec<Square>,
    given: Vec<Square>,
    forbidden: Vec<Square>,
    /// Answers must keep the half turn. Only a board that has it is asked for that.
    is_symmetric: bool,
}

impl Case {
    fn random(most_squares: usize, may_give: bool, random: &mut Rng) -> Self {
        // A small, bare board keeps its symmetries.
        let is_bare = random.u8(..3) == 0;
        let columns = random.i64(1..=if is_bare { 3 } else { 5 });
        let rows = random.i64(1..=if is_bare { (most_squares as i64 + 2) / columns } else { 5 });
        let mut squares: Vec<_> = (1..=columns).flat_map(|x| (1..=rows).map(move |y| Square::new(x, y))).collect();
        let mut some = |one_in| squares.extract_if(.., |_| !is_bare && random.u8(..one_in) == 0).collect::<Vec<_>>();
        let holes = some(10);
        let friends = some(20);
        random.shuffle(&mut squares);
        let forbidden = if is_bare { Vec::new() } else { squares.split_off(squares.len().min(most_squares)) };
        let given = squares.iter().copied().filter(|_| may_give && random.u8(..16) == 0).collect();
        let wrap = if random.bool() { *random.choice(Wrap::ALL).unwrap() } else { Wrap::None };
        let Ok(board) = Board::builder(columns, rows).wrap(wrap).holes(holes).build() else {
            return Self::random(most_squares, may_give, random);
        };
        let side = if random.bool() { Side::White } else { Side::Black };
        let position = Position::builder(board).side(side).friends(friends.clone()).build().unwrap();
        Self { position, friends, squares, given, forbidden, is_symmetric: false }
    }

    /// Each pair of empty squares of which `piece` on the first can capture a lone enemy on the second.
    fn attacks(&self, piece: &Piece) -> BTreeSet<[Square; 2]> {
        let empty = [&self.squares[..], &self.forbidden].concat();
        let mut attacks = BTreeSet::new();
        for &to in &empty {
            let position = Position::builder(self.position.board().clone()).side(self.position.side());
            let position = position.friends(self.friends.clone()).enemies([to]).build().unwrap();
            let mover = Mover::new(piece.clone(), position).unwrap();
            let attackers = empty.iter().filter(|&&from| from != to && mover.moves(from).unwrap().contains(to));
            attacks.extend(attackers.map(|&from| [from, to]));
        }
        attacks
    }

    /// The image of `square` under one of the eight turns and flips. The half turn is number 3.
    fn image(&self, isometry: u8, square: Square) -> Square {
        let (columns, rows) = self.position.board().size().unwrap();
        let [x, y] = if isometry & 4 == 0 { [square.column(), square.row()] } else { [square.row(), square.column()] };
        Square::new(
            if isometry & 1 == 0 { x } else { columns + 1 - x },
            if isometry & 2 == 0 { y } else { rows + 1 - y },
        )
    }

    /// The turns and flips that keep the board, its lists of squares and each of the `attacks`.
    fn group(&self, attacks: &[BTreeSet<[Square; 2]>]) -> Vec<u8> {
        let (columns, rows) = self.position.board().size().unwrap();
        let keeps_all = |&isometry: &u8| {
            let keeps = |list: &Vec<Square>| list.iter().all(|&square| list.contains(&self.image(isometry, square)));
            let keeps_attacks = |pairs: &BTreeSet<[Square; 2]>| {
                pairs.iter().all(|pair| pairs.contains(&pair.map(|square| self.image(isometry, square))))
            };
            [&self.squares, &self.given, &self.forbidden, &self.friends].into_iter().all(keeps)
                && attacks.iter().all(keeps_attacks)
        };
        (0..if columns == rows { 8 } else { 4 }).filter(keeps_all).collect()
    }

    fn moved(&self, isometry: u8, answer: &Answer) -> Answer {
        let index = |square| self.squares.iter().position(|&other| other == self.image(isometry, square)).unwrap();
        self.squares.iter().map(|&square| answer[index(square)]).collect()
    }

    /// The least image of each of the `answers` under `group`, in order.
    fn classes(&self, answers: &[Answer], group: &[u8]) -> Vec<Answer> {
        let least = |answer| group.iter().map(|&isometry| self.moved(isometry, answer)).min().unwrap();
        sorted(answers.iter().map(least))
    }

    /// Every way to give each square one of the `choices`, such that `fits` holds of each square and each earlier one.
    fn all_ways(&self, choices: &[Option<usize>], fits: impl Fn([(Square, usize); 2]) -> bool) -> Vec<Answer> {
        let mut ways = vec![Answer::new()];
        for &square in &self.squares {
            let mut longer = Vec::new();
            for (way, &choice) in ways.iter().flat_map(|way| choices.iter().map(move |choice| (way, choice))) {
                let mut earlier = self.squares.iter().zip(way).filter_map(|(&other, &kind)| Some((other, kind?)));
                if choice.is_none_or(|kind| earlier.all(|other| fits([(square, kind), other]))) {
                    longer.push([&way[..], &[choice]].concat());
                }
            }
            ways = longer;
        }
        ways.retain(|way| !self.is_symmetric || self.moved(3, way) == *way);
        sorted(ways.into_iter())
    }

    fn answer(&self, arrangement: &Arrangement) -> Answer {
        let kind_on = |&square: &Square| arrangement.iter().position(|(_, squares)| squares.contains(square));
        let answer: Answer = self.squares.iter().map(kind_on).collect();
        assert_eq!(answer.iter().flatten().count(), arrangement.len());
        answer
    }

    fn listed(&self, all: Outcome<impl Iterator<Item = wazir::Result<Arrangement>>>) -> Vec<Answer> {
        sorted(all.found().into_iter().flatten().map(|arrangement| self.answer(&arrangement.unwrap())))
    }

    /// A few of the right `answers`, each as it is and with one square changed, and whether it is still right.
    fn attempts(&self, answers: &[Answer], kinds: &[PieceKind], random: &mut Rng) -> Vec<(Arrangement, bool)> {
        let mut attempts = Vec::new();
        for round in 0..8 {
            let mut answer = random.choice(answers).cloned().unwrap_or_else(|| vec![None; self.squares.len()]);
            if round > 0 && !answer.is_empty() {
                let [one, other] = [(); 2].map(|()| random.usize(..answer.len()));
                answer.swap(one, other);
                if round % 2 == 0 {
                    answer[one] = Some(random.usize(..=kinds.len())).filter(|&kind| kind < kinds.len());
                }
            }
            let squares_of = |kind| self.squares.iter().zip(&answer).filter(move |(_, own)| **own == Some(kind));
            let parts = (0..kinds.len()).map(|kind| squares_of(kind).map(|(&square, _)| square).collect());
            attempts.push((Arrangement::new(kinds.iter().cloned().zip(parts)), answers.contains(&answer)));
        }
        attempts
    }
}

fn sorted(answers: impl Iterator<Item = Answer>) -> Vec<Answer> {
    let mut answers: Vec<_> = answers.collect();
    answers.sort();
    answers
}

fn unique(mut answers: Vec<Answer>) -> Vec<Answer> {
    answers.dedup();
    answers
}

#[test]
fn mixed_sets_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    let budget = &Budget::default().threads(1);
    let mut solvable = 0;
    for _ in 0..200 {
        let mut case = Case::random(7, true, &mut random);
        let kinds = random.usize(1..=3);
        let names = random.choose_multiple(PIECES, kinds);
        let list = PieceList::new(names.iter().map(|name| (name.parse().unwrap(), random.u32(0..=2)))).unwrap();
        let attacks: Vec<_> = list.iter().map(|(piece, _)| case.attacks(piece)).collect();
        let group = case.group(&attacks);
        case.is_symmetric = group.contains(&3) && random.u8(..3) == 0;
        println!("{list} in {:?} with {:?} forbid {:?}", case.position, case.given, case.forbidden);

        let choices: Vec<_> = (0..kinds).map(Some).chain([None]).collect();
        let mut answers = case.all_ways(&choices, |[(one, kind), (other, other_kind)]| {
            !attacks[kind].contains(&[one, other]) && !attacks[other_kind].contains(&[other, one])
        });
        answers.retain(|answer| {
            let count = |kind| answer.iter().filter(|&&own| own == Some(kind)).count() as u32;
            let fills =
                case.squares.iter().zip(answer).all(|(square, own)| own.is_some() || !case.given.contains(square));
            fills && list.iter().enumerate().all(|(kind, (_, number))| count(kind) == number)
        });
        solvable += usize::from(!answers.is_empty());

        let position = &case.position;
        let mut options = MixedOptions::new().with(case.given.clone()).forbid(case.forbidden.clone());
        if case.is_symmetric {
            options = options.symmetric(Symmetry::HalfTurn);
        }
        let found = list.place(position, &options, budget).unwrap().found();
        assert_eq!(found.map(|found| answers.contains(&case.answer(&found))), answers.first().map(|_| true));
        assert_eq!(case.listed(list.all_placements(position, &options, budget).unwrap()), answers);
        let shard = |index| list.count_placements(position, &options, Shard::new(index, 2).unwrap(), budget).unwrap();
        assert_eq!(shard(1) + shard(2), answers.len().into());

        let classes = unique(case.classes(&answers, &group));
        let distinct = options.distinct(true);
        assert_eq!(list.count_placements(position, &distinct, Shard::WHOLE, budget), Ok(classes.len().into()));
        let listed = case.listed(list.all_placements(position, &distinct, budget).unwrap());
        assert_eq!(case.classes(&listed, &group), classes);

        let kinds: Vec<_> = list.iter().map(|(piece, _)| PieceKind::Piece(piece.clone())).collect();
        let check = CheckOptions::new().with(case.given.clone()).forbid(case.forbidden.clone());
        for (attempt, is_right) in case.attempts(&answers, &kinds, &mut random).iter().filter(|_| !case.is_symmetric) {
            assert_eq!(list.check(position, attempt, &check, budget).unwrap().is_none(), *is_right, "{attempt:?}");
        }
    }
    assert!(solvable > 60, "{solvable}");
}

#[test]
fn colourings_agree_with_brute_force() {
    let mut random = Rng::with_seed(2);
    let budget = &Budget::default().threads(1);
    let mut solvable = 0;
    for _ in 0..150 {
        let mut case = Case::random(5, false, &mut random);
        let piece: Piece = random.choice(PIECES).unwrap().parse().unwrap();
        let attacks = [case.attacks(&piece)];
        let group = case.group(&attacks);
        case.is_symmetric = group.contains(&3) && random.u8(..3) == 0;
        let mover = Mover::new(piece, case.position.clone()).unwrap();
        let colours = random.usize(0..=3);
        println!("{colours} colours for {mover:?} forbid {:?}", case.forbidden);

        let with_colours = |colours: usize| {
            case.all_ways(&Vec::from_iter((0..colours).map(Some)), |[(one, colour), (other, other_colour)]| {
                colour != other_colour || !attacks[0].contains(&[one, other]) && !attacks[0].contains(&[other, one])
            })
        };
        let answers = with_colours(colours);
        solvable += usize::from(!answers.is_empty());

        let mut options = ColourOptions::new().forbid(case.forbidden.clone());
        if case.is_symmetric {
            options = options.symmetric(Symmetry::HalfTurn);
        }
        let fewest = mover.colour(&options, budget).unwrap().found().map(|found| found.iter().len());
        if let Some(fewest) = (0..=4).find(|&colours| !with_colours(colours).is_empty()) {
            let count = mover.count_colourings(&options, Shard::WHOLE, budget).unwrap();
            assert_eq!(count.colours(), Some(fewest as u64));
            assert_eq!(*count.count(), with_colours(fewest).len().into());
        } else {
            assert!(fewest.is_none_or(|fewest| fewest > 4));
        }

        let options = options.colours(colours as u64);
        let found = mover.colour(&options, budget).unwrap().found();
        assert_eq!(found.map(|found| answers.contains(&case.answer(&found))), answers.first().map(|_| true));
        assert_eq!(case.listed(mover.all_colourings(&options, budget).unwrap()), answers);
        let count = |options, shard| mover.count_colourings(options, shard, budget).unwrap().count().clone();
        let shards: BigUint = (1..=2).map(|index| count(&options, Shard::new(index, 2).unwrap())).sum();
        assert_eq!(shards, answers.len().into());

        let classes = unique(case.classes(&answers, &group));
        let distinct = options.clone().distinct(true);
        assert_eq!(count(&distinct, Shard::WHOLE), classes.len().into());
        assert_eq!(case.classes(&case.listed(mover.all_colourings(&distinct, budget).unwrap()), &group), classes);

        let kinds: Vec<_> = (1..=colours as u32).map(PieceKind::Colour).collect();
        let check = CheckOptions::new().forbid(case.forbidden.clone());
        for (attempt, is_right) in case.attempts(&answers, &kinds, &mut random).iter().filter(|_| !case.is_symmetric) {
            let fault = mover.check_colouring(attempt, colours as u64, &check, budget).unwrap();
            assert_eq!(fault.is_none(), *is_right, "{attempt:?}");
        }
    }
    assert!(solvable > 40, "{solvable}");
}

#[test]
fn a_list_is_read_as_people_write_it() {
    for (text, read) in [
        ("2 kings, 1 rook", "2 king, 1 rook"),
        (" 2 Kings ,1 ROOK, and a ferz ", "2 king, 1 rook, 1 ferz"),
        ("3 phoenixes and 2 horses and an amazon", "3 phoenix, 2 horse, 1 amazon"),
        ("king, king, 0 queens", "2 king, 0 queen"),
        ("2K,1(1,5),3 [F?B],4 (2,5)s", "2 king, 1 (1,5), 3 [F?B], 4 (2,5)"),
    ] {
        assert!(PieceList::is_list(text));
        assert_eq!(text.parse::<PieceList>().unwrap().to_string(), read);
    }
    assert!(!["queen", "(1,4)", "(1,2)(3,4)"].into_iter().any(PieceList::is_list));
}

#[test]
fn a_bad_list_is_refused_with_the_part_at_fault() {
    for (text, part, advice) in [
        ("2 kings, 1 rok", "1 rok", "did you mean `rook`"),
        ("2 kings 1 rook", "2 kings 1 rook", "between commas"),
        ("1 rook, two kings", "two kings", "in digits"),
        ("kings, 1 rook", "kings", "how many"),
        ("1 rook, 2", "2", "needs a piece"),
        ("-2 kings", "-2 kings", "whole number"),
        ("1.5 kings", "1.5 kings", "whole number"),
        ("1 rook, 99999999999 kings", "99999999999 kings", "past the limit"),
        ("2 kings,, 1 rook", "2 kings,, 1 rook", "empty entry"),
        ("1 king, 1 mann", "mann", "one name"),
    ] {
        let message = text.parse::<PieceList>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{part}\"")) && message.contains(advice), "{message}");
    }
}
