//! Counting and listing tours through the public interface.

use std::collections::HashSet;
use std::time::Duration;

use wazir::counts::Shard;
use wazir::tours::TourOptions;
use wazir::{BigUint, Board, Budget, ErrorKind, Mover, Square};

fn mover(piece: &str, columns: i64, rows: i64) -> Mover {
    let board = Board::builder(columns, rows).build().unwrap();
    Mover::new(piece.parse().unwrap(), board).unwrap()
}

fn closed() -> TourOptions {
    TourOptions::new().closed(true)
}

fn count(mover: &Mover, options: &TourOptions) -> BigUint {
    mover.count_tours(options, Shard::WHOLE, &Budget::default()).unwrap()
}

#[test]
fn the_long_side_may_be_either() {
    // OEIS A175855.
    for (columns, rows) in [(5, 8), (8, 5)] {
        assert_eq!(count(&mover("knight", columns, rows), &closed()), 44202u32.into());
    }
}

#[test]
fn counts_have_any_size() {
    // A wazir has 2^(n - 1) closed tours of 3 x 2n.
    assert_eq!(count(&mover("wazir", 3, 2000), &closed()), BigUint::from(1u8) << 999);
}

#[test]
fn a_rook_on_one_row_visits_the_squares_in_any_order() {
    let rook = mover("rook", 14, 1);
    let factorial = |n: u32| (1..=n).product::<BigUint>();
    assert_eq!(count(&rook, &TourOptions::new()), factorial(14));
    assert_eq!(count(&rook, &closed()), factorial(13) / 2u8);
    assert_eq!(count(&rook, &TourOptions::new().from(Square::new(3, 1)).to(Square::new(2, 1))), factorial(12));
}

#[test]
fn the_tours_from_each_square_add_up() {
    let knight = mover("knight", 5, 5);
    let squares = (1..=5).flat_map(|column| (1..=5).map(move |row| Square::new(column, row)));
    let sum: BigUint = squares.map(|from| count(&knight, &TourOptions::new().from(from))).sum();
    // OEIS A165134.
    assert_eq!(sum, 1728u32.into());
}

#[test]
fn a_wide_board_with_few_tours_is_counted_in_little_memory() {
    let zebra = mover("zebra", 10, 10);
    let budget = Budget::default().memory_limit(4 << 20);
    let listed = zebra.all_tours(&closed(), &budget).unwrap().found().unwrap().map(Result::unwrap).count();
    assert!(listed > 1000);
    assert_eq!(zebra.count_tours(&closed(), Shard::WHOLE, &budget).unwrap(), listed.into());
}

#[test]
fn shards_add_up_and_are_alike_for_any_number_of_threads() {
    for (mover, parts) in [(mover("knight", 6, 6), 5), (mover("zebra", 10, 10), 3), (mover("queen", 4, 3), 4)] {
        let whole = count(&mover, &closed());
        let part = |index, threads| {
            mover
                .count_tours(&closed(), Shard::new(index, parts).unwrap(), &Budget::default().threads(threads))
                .unwrap()
        };
        let counts: Vec<BigUint> = (1..=parts).map(|index| part(index, 1)).collect();
        assert_eq!(part(2, 3), counts[1]);
        assert_eq!(counts.iter().sum::<BigUint>(), whole);
        assert!(counts.iter().all(|count| count * parts * 3u8 > &whole * 2u8), "{counts:?}");
    }
}

#[test]
fn a_lone_tour_is_in_one_shard() {
    for mover in [mover("wazir", 1, 1), mover("fW", 1, 9)] {
        let part = |index| mover.count_tours(&TourOptions::new(), Shard::new(index, 7).unwrap(), &Budget::default());
        assert_eq!((1..=7).map(|index| part(index).unwrap()).sum::<BigUint>(), 1u8.into());
    }
}

#[test]
fn shards_are_read_and_written_as_i_of_n() {
    assert_eq!(" 3 / 8 ".parse::<Shard>().unwrap().to_string(), "3/8");
    for text in ["0/8", "9/8", "1/0", "3", "a/b", "-1/8", "1/2/3", "1/4294967296"] {
        let error = text.parse::<Shard>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(text), "{error}");
    }
}

#[test]
fn a_board_too_wide_for_any_method_gives_up_early() {
    let budget = Budget::default().memory_limit(64 << 20);
    for mover in [mover("knight", 12, 12), mover("knight", 100, 100), mover("queen", 8, 8)] {
        let error = mover.count_tours(&closed(), Shard::WHOLE, &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::GaveUp);
        assert!(error.to_string().starts_with("gave up early"), "{error}");
    }
}

#[test]
fn a_sweep_without_enough_memory_backtracks_only_if_that_is_quick() {
    let budget = Budget::default().memory_limit(400 << 10);
    assert_eq!(mover("knight", 6, 6).count_tours(&closed(), Shard::WHOLE, &budget).unwrap(), 9862u32.into());
    let error = mover("knight", 7, 8).count_tours(&closed(), Shard::WHOLE, &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::GaveUp);
}

#[test]
fn a_spent_budget_stops_a_count_and_ends_a_list_with_its_error() {
    let knight = mover("knight", 8, 8);
    let late = Budget::default().time_limit(Duration::ZERO);
    assert_eq!(knight.count_tours(&closed(), Shard::WHOLE, &late).unwrap_err().kind(), ErrorKind::GaveUp);

    let budget = Budget::default();
    let mut tours = knight.all_tours(&closed(), &budget).unwrap().found().unwrap();
    assert!(tours.next().unwrap().is_ok());
    budget.cancel();
    assert_eq!(tours.next().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(tours.next().is_none());
}

#[test]
fn the_first_tours_of_large_boards_come_without_the_rest() {
    for (columns, rows) in [(8, 8), (30, 30), (4, 30), (3, 100)] {
        let knight = mover("knight", columns, rows);
        let tours = knight.all_tours(&TourOptions::new(), &Budget::default()).unwrap().found().unwrap().take(50);
        let tours: HashSet<Vec<Square>> = tours.map(|tour| tour.unwrap().squares().collect()).collect();
        assert_eq!(tours.len(), 50);
        for tour in tours {
            assert_eq!(tour.iter().collect::<HashSet<_>>().len() as i64, columns * rows);
            let leap = |pair: &[Square]| (pair[0].column() - pair[1].column()) * (pair[0].row() - pair[1].row());
            assert!(tour.windows(2).all(|pair| leap(pair).abs() == 2));
        }
    }
}

/// The graph of a piece's moves on `copies` boards of `size`, with its vertices in a random order.
fn shuffled_graph(piece: &str, (columns, rows): (i64, i64), copies: usize) -> Mover {
    let mover = mover(piece, columns, rows);
    let squares: Vec<Square> = (1..=columns).flat_map(|x| (1..=rows).map(move |y| Square::new(x, y))).collect();
    let mut vertices = Vec::from_iter(0..(copies * squares.len()) as u32);
    fastrand::Rng::with_seed(1).shuffle(&mut vertices);
    let mut edges = Vec::new();
    for copy in vertices.chunks(squares.len()) {
        for (&from, &vertex) in squares.iter().zip(copy) {
            let later = mover.moves(from).unwrap().iter().filter(|&to| to > from).collect::<Vec<_>>();
            edges.extend(later.iter().map(|to| (vertex, copy[squares.binary_search(to).unwrap()])));
        }
    }
    let names: Vec<String> = (0..vertices.len()).map(|vertex| format!("v{vertex}")).collect();
    Mover::new(wazir::Piece::on_graph(), Board::from_edges(&names, &edges, false).unwrap()).unwrap()
}

/// The memory is enough only for an order whose frontier is about as narrow as the board's.
#[test]
fn a_shuffled_graph_is_swept_in_a_narrow_order() {
    let budget = &Budget::default().memory_limit(16 << 20);
    let any = wazir::placements::PlaceOptions::new().pieces(wazir::placements::Pieces::Any);
    let placements = |mover: &Mover| mover.count_placements(&any, Shard::WHOLE, budget).unwrap().count().clone();
    assert_eq!(placements(&shuffled_graph("king", (16, 16), 1)), placements(&mover("king", 16, 16)));
    assert_eq!(placements(&shuffled_graph("king", (9, 9), 2)), placements(&mover("king", 9, 9)).pow(2));

    let closed = TourOptions::new().closed(true);
    let tours = |mover: &Mover| mover.count_tours(&closed, Shard::WHOLE, budget).unwrap();
    assert_eq!(tours(&shuffled_graph("wazir", (10, 10), 1)), tours(&mover("wazir", 10, 10)));
}
