//! A square or a list of squares: whatever is read is on the board, and reads back.

#![no_main]

use wazir::{Board, Notation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let graph = Board::from_graph("a,1\n1,\"b c\"\n", false).unwrap();
    let cuboid = Board::new_box(&[3, 40, 5]).unwrap();
    for board in [Board::default(), Board::new(1_000_000_000, 30).unwrap(), Board::infinite(), cuboid, graph] {
        let plain = Notation::for_board(&board);
        for notation in [plain, plain.zero_based(), plain.matrix(&board).unwrap_or(plain)] {
            let list = notation.read_list(text, &board).unwrap_or_default();
            for square in list.into_iter().chain(notation.read(text, &board)) {
                assert_eq!(notation.read(&notation.like(text).write(square), &board), Ok(square));
            }
        }
    }
});
