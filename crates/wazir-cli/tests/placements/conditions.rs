//! Armies, numbers of attacks, blockers and stars: what `place` prints, `check` reads back and judges.

use std::fs;

use crate::common::table::check_table;
use crate::common::{answer, assert_fails, wazir, wazir_with};

#[test]
fn known_answers() {
    check_table(include_str!("../answers/several.tsv"));
}

#[test]
fn a_crowded_band_is_the_reason() {
    let regions = include_str!("../inputs/no-room-regions.txt");
    let run = wazir_with("place RF --regions -", regions);
    assert!(run.stderr.starts_with("a band of 14 columns holds 15 whole regions"), "{run:?}");
}

#[test]
fn a_large_puzzle_on_which_backtracking_stalls_is_solved() {
    let regions = concat!("RF --regions '", env!("CARGO_MANIFEST_DIR"), "/tests/inputs/large-regions.txt'");
    let placed = answer(&format!("place {regions}"));
    assert_eq!(wazir_with(&format!("check {regions}"), placed).stdout, "ok\n");
}

#[test]
fn a_book_of_star_battles_is_marked_by_its_stars() {
    let key = answer("quiz --questions 1 -- place king --board 9 --puzzle --stars 2");
    let right = key.lines().last().unwrap().split(',').nth(3).unwrap();
    let (too_few, _) = right.rsplit_once(' ').unwrap();
    assert_eq!(right.split(' ').count(), 18, "{key}");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("key.csv");
    fs::write(&file, &key).unwrap();
    let run = wazir_with(&format!("mark '{}' -", file.display()), format!("name,1\nAda,{right}\nBen,{too_few}\n"));
    assert!(run.stdout.ends_with("Ada,1,1,ok\nBen,0,1,wrong\n"), "{run:?}");
}

#[test]
fn check_reads_back_what_place_prints() {
    let text_formats = ["text", "json", "csv"];
    let all_formats = ["text", "json", "csv", "grid", "fen"];
    let questions: [(&str, &[&str]); 8] = [
        ("queen --board 4 --armies 2", &all_formats),
        ("king --board 5x4 --armies 3 --holes a1", &["text", "json", "csv", "grid"]),
        ("rook --board 3 --blockers 2", &all_formats),
        ("pawn --board 3 --armies 2 --blockers 1", &text_formats),
        ("queen --board 4 --attacks 1", &all_formats),
        ("rook --board hexagon:3 --armies 2", &["text", "json", "csv", "grid"]),
        ("rook --board 3x2x2 --attacks 1", &text_formats),
        ("rook --board 3x2x2 --armies 2", &text_formats),
    ];
    for (question, formats) in questions {
        for format in formats {
            let placed = answer(&format!("place {question} --format {format}"));
            let run = wazir_with(&format!("check {question}"), &placed);
            assert_eq!(run.stdout, "ok\n", "{question} as {format}: {placed}\n{run:?}");
        }
        let all = answer(&format!("place {question} --all"));
        assert_eq!(wazir_with(&format!("check {question} --each-line"), all).stdout, "ok\n", "{question}");
    }
}

#[test]
fn check_names_the_fault() {
    for (options, pieces, fault) in [
        ("queen --armies 2", "white: a1; black: h8", "the white queen on a1 attacks the black one on h8"),
        ("queen --armies 2", "white: a1 a2; black: h7", "black has 1 piece, but white has 2"),
        ("queen --armies 2 --pieces 2", "white: a1; black: h7", "white has 1 piece, but should have 2"),
        ("queen --attacks 1", "a1 a2 a3", "the queen on a2 attacks 2 pieces, but should attack 1"),
        ("queen --attacks 1..2", "a1", "attacks no piece, but should attack 1 to 2"),
        ("rook --blockers 1", "rook: a1 a3; blocker: b2", "the rook on a1 attacks the one on a3"),
        ("rook --blockers 2", "rook: a1 a3; blocker: a2", "the number of blockers is 1, but should be 2"),
        ("rook --blockers 1 --with a2", "rook: a1 a3; blocker: a2", "a blocker is on a2"),
        ("cannon --peaceful", "a1 a2 a5", "the cannon on a1 attacks the one on a5"),
        ("horse --peaceful", "a1 a2 b3", "the horse on b3 attacks the one on a1"),
    ] {
        let run = wazir_with(&format!("check {options}"), pieces);
        assert!(run.status == 1 && run.stderr.contains(fault), "{options}: {run:?}");
    }
    assert_fails("check queen --attacks 1 --peaceful", 2, &["leave out attacks"]);
    assert_fails("check queen --attacks 1", 2, &["no piece"]);
}

#[test]
fn a_made_star_battle_carries_its_stars_in_every_format() {
    for stars in [1, 2] {
        for format in ["text", "csv", "json"] {
            let puzzle = answer(&format!("place king --board 9 --puzzle --stars {stars} --format {format}"));
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("puzzle");
            fs::write(&file, puzzle).unwrap();
            let regions = format!("king --regions '{}'", file.display());
            let all = answer(&format!("place {regions} --all"));
            assert_eq!(all.split(' ').count(), 9 * stars, "{all}");
            assert_eq!(wazir_with(&format!("check {regions} --stars {stars}"), all).stdout, "ok\n");
            assert_eq!(wazir(&format!("place {regions} --stars 3")).status, 2);
        }
    }
}
