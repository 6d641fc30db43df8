//! `place`, `cover`, and `check --peaceful` and `--cover`, through the real binary.

mod conditions;

use std::collections::BTreeSet;

use crate::common::{answer, assert_fails, check_answers, wazir, wazir_with};

/// Passes an answer of `place` or `cover` to `check`, with the same piece and board.
fn verify(arguments: &str, squares: &str) {
    let (command, rest) = arguments.split_once(' ').unwrap();
    let flag = if command == "place" { "--peaceful" } else { "--cover" };
    let run = wazir_with(&format!("check {rest} {flag}"), squares);
    assert_eq!(run.status, 0, "{arguments}: {run:?}");
}

#[test]
fn known_placements() {
    check_answers(include_str!("answers/counts.tsv"), |row| row.starts_with("place "), verify);
}

#[test]
fn known_covers() {
    check_answers(include_str!("answers/counts.tsv"), |row| row.starts_with("cover "), verify);
}

#[test]
fn the_examples_in_the_help_are_true() {
    let mut checked = 0;
    for help in [answer("place --help"), answer("cover --help")] {
        let examples = help.lines().filter_map(|line| line.strip_prefix("  wazir ")?.split_once("  "));
        for (arguments, expected) in examples {
            assert_eq!(answer(arguments), expected.trim());
            checked += 1;
        }
    }
    assert_eq!(checked, 11);
}

#[test]
fn a_count_says_which_size_it_counted() {
    assert_eq!(wazir("place king --count").stderr, "counted the placements of 16 pieces\n");
    assert_eq!(wazir("place king --pieces any --count").stderr, "counted the placements of every size\n");
    assert_eq!(wazir("cover queen --board 3 --count").stderr, "counted the covers of 1 piece\n");
    assert_eq!(answer("cover queen --count --format json"), r#"{"pieces":"5","count":"4860"}"#);
}

#[test]
fn a_count_with_no_best_size_names_no_size() {
    for (arguments, note) in [
        ("place queen --with a1,b2 --count", "there are none, since the queen on a1 attacks the one on b2"),
        ("place queen --board 1 --with a1 --attacks 1 --count", "there are none, whatever the number of pieces"),
        ("cover bishop --board 1 --total --count", "there are none, whatever the number of pieces"),
        ("cover bishop --board 1 --total --pieces any --count", "counted the covers of every size"),
        ("place queen --board 2 --attacks 1 --pieces 9 --count", "counted the placements of 9 pieces"),
    ] {
        let run = wazir(arguments);
        assert_eq!((run.stdout.trim(), run.stderr.trim()), ("0", note), "{arguments}");
    }
}

#[test]
fn the_size_of_armies_is_said_to_be_per_army() {
    let note = |options: &str| wazir(&format!("place queen --armies 2 --board 4 --count {options}")).stderr;
    assert_eq!(note(""), "counted the placements of 2 pieces per army\n");
    assert_eq!(note("--pieces 1"), "counted the placements of 1 piece per army\n");
    assert_eq!(note("--pieces any"), "counted the placements of every size\n");
    assert_fails("place queen --armies 2 --board 4 --pieces 3", 1, &["of exactly 3 per army"]);
    assert_fails("place queen --armies 2 --board 4 --pieces 9", 1, &["9 per army do not fit"]);
}

#[test]
fn all_lists_each_answer_once_in_a_fixed_order() {
    let all = answer("place queen --all");
    assert_eq!((all.lines().count(), all.lines().collect::<BTreeSet<_>>().len()), (92, 92));
    assert_eq!(answer("place queen --all --threads 1"), all);
    answer("cover knight --all").lines().for_each(|cover| verify("cover knight", cover));
    let run = wazir("place king --board 2x1 --pieces any --all");
    assert_eq!(run.stdout, "a1\nb1\n\n");
    assert_fails("place queen --board 3 --pieces 3 --all", 1, &["at most 2"]);
}

#[test]
fn shards_add_up() {
    for question in ["place queen --board 10", "place knight --pieces any", "cover queen", "cover bishop", "place rook"]
    {
        let part = |index| answer(&format!("{question} --count --shard {index}/3")).parse::<u64>().unwrap();
        let parts = [1, 2, 3].map(part);
        let whole = answer(&format!("{question} --count")).parse::<u64>().unwrap();
        assert_eq!(parts.iter().sum::<u64>(), whole);
        assert!(parts.iter().all(|&part| part > whole / 6), "{question}: {parts:?}");
    }
    for other in ["", "--size", "--all"] {
        assert_fails(&format!("place queen --shard 1/2 {other}"), 2, &["--count"]);
    }
}

#[test]
fn the_answer_is_written_like_the_first_square() {
    assert_eq!(answer("place queen --board 4 --with 2a"), "2a 4b 1c 3d");
    assert_eq!(answer("place queen --board 4 --with 2A,4B"), "2a 4b 1c 3d");
    assert_eq!(answer("place queen --board 4 --with 1,2"), "1,2 2,4 3,1 4,3");
    assert_eq!(answer("place queen --board 4 --with '(1, 2)'"), "1,2 2,4 3,1 4,3");
    assert_eq!(answer("cover king --board 3 --matrix --zero-based"), "1,1");
}

#[test]
fn none_comes_with_its_reason() {
    assert_fails("place queen --with 'a1 h8'", 1, &["a1 attacks the one on h8"]);
    assert_fails("place queen --with 'a1 b3' --pieces 1", 1, &["more pieces are given"]);
    assert_fails("cover knight --board 3 --forbid b2", 1, &["b2"]);
    assert_eq!(answer("place queen --with 'a1 h8' --count"), "0");
}

#[test]
fn bad_input_is_refused() {
    assert_fails("place cannon --puzzle", 2, &["cannon", "hop"]);
    assert_fails("place queen --board infinite", 2, &["finite board"]);
    assert_fails("place queen --board 100000", 2, &["limit"]);
    assert_fails("place queen --pieces -1", 2, &["\"-1\""]);
    assert_fails("place queen --pieces any", 2, &["--count"]);
    assert_fails("place queen --with z9", 2, &["--with", "z9"]);
    assert_fails("cover queen --holes a1 --forbid a1", 2, &["a1 is a hole"]);
    assert_fails("cover queen --count --size", 2, &["--size"]);
}

#[test]
fn giving_up_prints_the_best_found_but_no_count() {
    let run = wazir("cover knight --board 14 --memory-limit 400K");
    assert_eq!(run.status, 3);
    assert!(run.stderr.contains("no cover has fewer than") && run.stderr.contains("memory limit"), "{run:?}");
    verify("cover knight --board 14", &run.stdout);
    for count in [
        "cover knight --board 14 --memory-limit 400K",
        "place queen --board 30",
        "place knight --board 9000 --memory-limit 100M",
    ] {
        let run = wazir(&format!("{count} --count"));
        assert_eq!((run.status, run.stdout.as_str()), (3, ""), "{run:?}");
    }
}

#[test]
fn check_names_the_clash_or_the_uncovered_square() {
    for (arguments, squares, words) in [
        ("check queen --peaceful", "a1 b3 h8", "a1 attacks the one on h8"),
        ("check pawn --peaceful", "e5 d4", "d4 attacks the one on e5"),
        ("check queen --peaceful", "a1 a1", "two pieces stand on a1"),
        ("check king --board 4x1 --cover", "b1", "square d1 is"),
        ("check king --board 4x1 --peaceful --cover", "b1", "square d1 is"),
    ] {
        let run = wazir_with(arguments, squares);
        assert!(run.status == 1 && run.stderr.contains(words), "{arguments}: {run:?}");
    }
}

#[test]
fn a_diagram_shows_what_is_attacked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rook.svg");
    answer(&format!("place rook --board 2 --pieces 1 --with a1 --forbid b2 --diagram '{}'", file.display()));
    let svg = std::fs::read_to_string(file).unwrap();
    for kind in ["attacked", "given", "forbidden", "pieces"] {
        assert!(svg.contains(&format!("data-kind=\"{kind}\"")), "{kind}: {svg}");
    }
}

#[test]
fn a_count_of_none_names_the_clash() {
    let run = wazir("place queen --with a1,b2 --count");
    assert_eq!((run.status, run.stdout.trim()), (0, "0"));
    assert!(run.stderr.contains("the queen on a1 attacks the one on b2"), "{run:?}");
}
