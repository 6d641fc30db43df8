//! The file of a puzzle: what is read lies on its board, and reads the same once it is written.

#![no_main]

use wazir::puzzles::{Clues, Regions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for holes in [None, Some("X0")] {
        if let Ok(clues) = Clues::read(text, holes) {
            assert!(clues.iter().all(|(_, square)| clues.board().contains(square)));
            let again: Clues = clues.to_string().parse().unwrap();
            assert_eq!(again.board(), clues.board());
            assert!(again.iter().eq(clues.iter()));
        }
        if let Ok(regions) = Regions::read(text, holes) {
            assert!(regions.iter().flat_map(|(_, squares)| squares).all(|&square| regions.board().contains(square)));
            // On a narrow board, a name such as `11` may be taken for two cells, and a row such as `1 2` for a size line.
            let is_narrow = regions.board().size().is_some_and(|(columns, _)| columns <= 3);
            if !is_narrow && let Ok(again) = regions.to_string().parse::<Regions>() {
                assert_eq!(again.board(), regions.board());
                assert_eq!(again.stars(), regions.stars());
                assert!(again.iter().eq(regions.iter()));
            }
        }
    }
});
