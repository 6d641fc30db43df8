//! `--clues`, `--regions` and `--puzzle`, through the real binary.

use crate::common::{answer, assert_fails, wazir, wazir_with};

#[test]
fn a_made_puzzle_is_read_back_from_every_format_and_has_one_answer() {
    for (command, option) in [("tour king", "--clues"), ("place RF", "--regions")] {
        for format in ["text", "csv", "json"] {
            let puzzle = answer(&format!("{command} --board 6 --holes a1 --puzzle --format {format}"));
            assert_eq!(wazir_with(&format!("{command} {option} - --count"), &puzzle).stdout, "1\n", "{puzzle}");
        }
        let made = |seed| answer(&format!("{command} --board 6 --puzzle --seed {seed}"));
        assert!(made(1) == made(1) && made(1) != made(2));
    }
}

#[test]
fn answers_are_checked_and_reported_against_their_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("clues.txt");
    std::fs::write(&file, "1 . .\n. 5 .").unwrap();
    let check = format!("check wazir --clues '{}'", file.display());
    assert_eq!(wazir_with(&check, "1 2 3\n6 5 4").stdout, "ok\n");
    let class = "name,route\nAda,a2 b2 c2 c1 b1 a1\nBen,a2 a1 b1 b2 c2 c1\nCy,a2 b2";
    let report = wazir_with(&format!("{check} --report --format csv"), class);
    let verdicts: Vec<_> = report.stdout.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!((report.status, verdicts), (1, vec!["ok", "missed-clue", "missed-square"]));
}

#[test]
fn none_names_what_clashes() {
    for (command, puzzle, reason) in [
        (
            "tour wazir --clues -",
            "1 . . .\n. . . .\n. 3 . 12",
            "the clues 1 on a3 and 3 on b1 clash: they are 3 moves apart",
        ),
        ("place rook --regions -", "AABB\nCCCC\nCCCC\nCCCD", "no room for their pieces: A at a4 and B at c4"),
        ("place rook --regions - --forbid b1", "AA\nAB", "the region B at b1 has no square that can take a piece"),
    ] {
        let run = wazir_with(command, puzzle);
        assert!((run.status, run.stdout.as_str()) == (1, "none\n") && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn a_page_has_the_puzzle_and_nothing_of_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture.svg");
    for (command, puzzle, key) in [("tour king", "Clue on", "Route:"), ("place queen", "Region A:", "queen on")] {
        for (option, is_key) in [("", true), ("--hide-answer", false)] {
            answer(&format!("{command} --board 5 --puzzle --diagram '{}' {option}", picture.display()));
            let svg = std::fs::read_to_string(&picture).unwrap();
            assert!(svg.contains(puzzle) && svg.contains(r#"data-kind="borders""#), "{svg}");
            assert_eq!(svg.contains(key), is_key, "{svg}");
        }
    }
}

#[test]
fn options_without_a_meaning_are_refused() {
    assert_fails("tour king --puzzle --count", 2, &["--puzzle", "--count"]);
    assert_fails("place queen --seed 1", 2, &["--puzzle"]);
    assert_fails("tour king --board 40 --puzzle", 2, &["limit of 1024 squares"]);
    assert_fails("place queen --pieces 1 --puzzle", 3, &["only one answer"]);
    assert_eq!(wazir("tour knight --board 3 --puzzle").status, 1);
    let run = wazir_with("tour king --board 8 --clues -", "1 .\n. .");
    assert!(run.status == 2 && run.stderr.contains("the puzzle is 2 columns by 2 rows"), "{run:?}");
}

#[test]
fn a_graded_puzzle_is_explained_at_its_level() {
    for (command, side, option) in [("tour king", 5, "--clues"), ("place RF", 6, "--regions")] {
        for level in ["easy", "medium", "hard"] {
            let puzzle = answer(&format!("{command} --board {side} --puzzle --difficulty {level}"));
            let run = wazir_with(&format!("{command} {option} - --explain --format json"), &puzzle);
            assert!(run.stderr.starts_with("1. ") && run.stderr.contains(&format!("difficulty: {level}")), "{run:?}");
            assert!(run.stdout.contains(&format!(r#""difficulty":"{level}""#)), "{run:?}");
        }
    }
}

#[test]
fn a_difficulty_needs_a_puzzle_to_make_and_an_explanation_one_to_solve() {
    assert_fails("tour king --difficulty easy", 2, &["--difficulty", "--puzzle"]);
    assert_fails("place RF --puzzle --difficulty tough", 2, &["\"tough\"", "easy, medium or hard"]);
    assert_fails("tour king --explain", 2, &["--clues"]);
    assert_fails("place RF --explain", 2, &["--regions"]);
    assert_fails("tour king --board 2 --puzzle --difficulty hard", 3, &["easier than hard"]);
}

#[test]
fn a_page_states_its_rule_and_a_key_is_plain() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture.svg");
    let svg = |command: &str| {
        answer(&format!("{command} --board 5 --puzzle --diagram '{}'", picture.display()));
        std::fs::read_to_string(&picture).unwrap()
    };
    assert!(svg("tour wazir --hide-answer").contains("The wazir steps 1 square in a straight line."));
    assert!(svg("place RF --hide-answer").contains("No two stars may touch"));
    let key = svg("tour king");
    assert!(key.contains(r#"data-kind="numbers""#) && !key.contains(r#"data-kind="tour""#) && !key.contains("<use"));
    assert!(svg("place RF").contains("star on"));
}
