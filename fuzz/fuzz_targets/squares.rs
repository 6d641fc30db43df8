//! A square or a list of squares, which may be drawn: whatever is read is on the board, and reads back.

#![no_main]

use std::sync::LazyLock;

use wazir::{Board, Notation, Outline};

static BOARDS: LazyLock<[Board; 9]> = LazyLock::new(|| {
    [
        Board::default(),
        Board::new(1_000_000_000, 30).unwrap(),
        Board::infinite(),
        Board::new_box(&[3, 40, 5]).unwrap(),
        Board::from_graph("a,1\n1,\"b c\"\n", false).unwrap(),
        Board::of_outline(Outline::Hexagon(2)).unwrap(),
        // Its files go past `z`.
        Board::of_outline(Outline::Hexagon(14)).unwrap(),
        Board::of_outline(Outline::Triangle(3)).unwrap(),
        Board::builder(3, 2).hexagons().build().unwrap(),
    ]
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for board in &*BOARDS {
        let plain = Notation::for_board(board);
        for notation in [plain, plain.zero_based(), plain.matrix(board).unwrap_or(plain)] {
            let list = notation.read_list(text, board).unwrap_or_default();
            for square in list.into_iter().chain(notation.read(text, board)) {
                assert_eq!(notation.read(&notation.like(text).write(square), board), Ok(square));
            }
        }
    }
});
