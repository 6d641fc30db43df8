//! A graph file: whatever is read has names that read back, alone and in a list.

#![no_main]

use wazir::{Board, Geometry, Notation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for is_directed in [false, true] {
        let Ok(board) = Board::from_graph(text, is_directed) else { continue };
        let Geometry::Graph(graph) = board.geometry() else { panic!("{board:?} is no graph") };
        let notation = Notation::for_board(&board);
        for vertex in graph.vertices().take(100) {
            assert_eq!(notation.read(&notation.write(vertex), &board), Ok(vertex));
        }
        let listed = notation.read_list(text, &board).unwrap_or_default();
        assert!(listed.iter().all(|&vertex| board.contains(vertex)));
    }
});
