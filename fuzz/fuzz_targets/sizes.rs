//! Sizes of boards and of memory: whatever is read is within the limits, and reads back.

#![no_main]

use wazir::{Board, Geometry};

fn read(text: &str) -> Option<Board> {
    let mut setup = wazir::Setup::default();
    setup.board = Some(text.to_owned());
    Some(setup.build().ok()?.0.board().clone())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board = read(text);
    if let Some(Geometry::Box(shape)) = board.as_ref().map(Board::geometry) {
        assert_eq!(read(&shape.to_string()), board);
    }
    if let Some(outline) = board.as_ref().and_then(Board::outline) {
        assert_eq!(read(&outline.to_string()), board);
    }
    if let Some((columns, rows)) = board.and_then(|board| board.size()) {
        assert!([columns, rows].iter().all(|side| (1..=1_000_000_000).contains(side)));
        assert_eq!(read(&format!("{columns}x{rows}")).and_then(|board| board.size()), Some((columns, rows)));
    }
    if let Ok(bytes) = wazir::Budget::read_size(text) {
        assert_eq!(wazir::Budget::read_size(&format!("{bytes} B")), Ok(bytes));
    }
});
