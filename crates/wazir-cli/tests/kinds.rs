//! Lists of pieces and colourings: what `check` reads of them, and what is refused.

use crate::common::table::check_table;
use crate::common::{answer, assert_fails, wazir, wazir_with};

/// Each question with the check of its answers.
const QUESTIONS: [(&str, &str); 9] = [
    ("place '2 kings, 1 rook' --board 3", "check '2 kings, 1 rook' --board 3"),
    (
        "place '1 camel, 1 champion, 0 rooks, 1 (1,5)' --board 3x2",
        "check '1 camel, 1 champion, 0 rooks, 1 (1,5)' --board 3x2",
    ),
    ("place '1 king, 2 knights' --board 5x1", "check '1 king, 2 knights' --board 5x1"),
    (
        "place '1 queen, 1 pawn' --board 4 --holes b2 --friends d4 --with a1 --forbid c2 --matrix",
        "check '1 queen, 1 pawn' --board 4 --holes b2 --friends d4 --with a1 --forbid c2 --matrix",
    ),
    ("place '1 rook, 1 knight' --board hexagon:2", "check '1 rook, 1 knight' --board hexagon:2"),
    ("place '1 rook, 1 knight' --board 2x2x2", "check '1 rook, 1 knight' --board 2x2x2"),
    ("colour king --board 3 --holes a1 --forbid c3", "check king --colours 4 --board 3 --holes a1 --forbid c3"),
    ("colour wazir --board triangle:3", "check wazir --colours 3 --board triangle:3"),
    ("colour --graph petersen.col", "check --graph petersen.col --colours 3"),
];

fn with_inputs(arguments: &str) -> String {
    arguments.replace("petersen.col", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/petersen.col"))
}

#[test]
fn known_answers() {
    check_table(include_str!("answers/kinds.tsv"));
}

#[test]
fn check_reads_back_every_format() {
    for (question, check) in QUESTIONS.map(|(question, check)| (with_inputs(question), with_inputs(check))) {
        let count = answer(&format!("{question} --count"));
        let is_rectangle = !["hexagon", "triangle", "2x2x2", "--graph"].iter().any(|board| question.contains(board));
        let has_fen = is_rectangle && question.starts_with("place");
        for format in ["text", "json", "csv", "grid"].into_iter().chain(has_fen.then_some("fen")) {
            for (all, checked) in [("", "checked a ".to_owned()), ("--all", format!("checked {count} "))] {
                let printed = answer(&format!("{question} {all} --format {format}"));
                let run = wazir_with(&check, &printed);
                assert!(run.stdout == "ok\n" && run.stderr.contains(&checked), "{check}\n{printed}\n{run:?}");
            }
        }
        if !question.contains("--graph") && !question.contains("2x2x2") {
            let picture = answer(&format!("{question} --diagram -"));
            let run = wazir_with(&check, &picture);
            assert_eq!(run.stdout, "ok\n", "{check}\n{picture}\n{run:?}");
        }
    }
}

#[test]
fn check_judges_what_people_write() {
    let list = "check '2 kings, 1 rook' --board 3";
    let colours = "check wazir --colours 2 --board 2";
    let armies = "check queen --armies 2 --board 3";
    let petersen = with_inputs("check --graph petersen.col --colours 3");
    for (check, text, status, words) in [
        (list, "Solution 1\nKings: a1, c1\nrook: b3\n", 0, "checked a placement"),
        (list, "\u{feff}K:a1 (3, 1); R:2,3\r\n", 0, "checked a placement"),
        (list, "{'a1': 'K', 'c1': 'king', 'b3': 'R'}", 0, "checked a placement"),
        (list, ".♜.\n...\n♚.♚", 0, "checked a placement"),
        (list, "king: a1 c1; rook: a3", 1, "the rook on a3 attacks the king on a1"),
        (list, "king: a1 c1", 1, "has 0 of the rook, but should have 1"),
        (list, "king: a1 a1 c1; rook: b3", 1, "two pieces stand on a1"),
        (list, "king: a1 c1; rook: b3\nking: a1 b1; rook: c3", 1, "in placement 2 of 2"),
        (list, "a1 c1 b3", 2, "is neither a square and what it holds"),
        (list, "king: a1 c1; rook: b3; queen: c3", 2, "\"queen\" is none of the kinds"),
        (list, "king: a1 c1; rook: b3\nand a queen on c3", 2, "line 2"),
        (list, "king: a1\nking: c1\nrook: b3", 2, "may be one answer or several"),
        (list, ". R Q\n. . .\nK . K", 2, "\"Q\" is none of the kinds"),
        (list, ". R .\n. . .\nK . K\nK . .", 2, "nor a row of the whole board"),
        (list, "{\"placement\":{\"king\":[\"a1\",\"c1\"],\"rook\":[\"b3\"]},\"more\":[\"c3\"]}", 2, "\"more\""),
        (list, "none", 2, "holds no answer"),
        ("check '1 R, 1 fR'", "R: a1; fR: b2", 0, "checked a placement"),
        (armies, "...\n...\n...", 2, "holds no piece"),
        (armies, "white:", 2, "holds no piece"),
        ("check queen --blockers 1", "blocker: a1", 2, "holds no piece"),
        ("check queen --armies 2 --pieces 0", "white:", 0, "checked a placement"),
        (&petersen, "1: 1\n2: 2\n3: 1", 2, "may be a vertex and its colour"),
        (colours, "[[0, 1], [1, 0]]", 0, "checked a colouring"),
        (colours, "a1 7\nb1 9\na2 9\nb2 7", 0, "checked a colouring"),
        (colours, "square,colour,\na1,1,\nb1,2,\na2,2,\nb2,1,\n,,\n", 0, "checked a colouring"),
        (colours, "1 2\n1 2", 1, "a1 attacks a2, and both have colour 1"),
        (colours, "1 2\n2 3", 1, "has 3 colours"),
        (colours, "1 2\n2 .", 1, "square b1 has no colour"),
        (colours, "1: a1 b2; 2: a2 b1 a1", 1, "square a1 is coloured twice"),
        (colours, "a1 red\nb1 blue", 2, "is not a colour"),
    ] {
        let run = wazir_with(check, text);
        assert!(run.status == status && run.stderr.contains(words), "{text}\n{run:?}");
    }
}

#[test]
fn names_with_spaces_and_quotes_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("towns.csv");
    std::fs::write(&file, "source,target\nAyr,New York\nNew York,\"The \"\"Mill\"\" (old\"\n").unwrap();
    let graph = format!("--graph '{}' --colours 2", file.display());
    for format in ["text", "grid", "csv", "json"] {
        let colouring = wazir_with(&format!("colour {graph} --format {format}"), "").stdout;
        let run = wazir_with(&format!("check {graph}"), &colouring);
        assert_eq!(run.stdout, "ok\n", "{colouring}\n{run:?}");
    }
}

#[test]
fn a_class_gets_a_report() {
    let class = "name,answer\nAda,king: a1 c1; rook: b3\nBen,king: a1 b1; rook: c3\nCy,?";
    let run = wazir_with("check '2 kings, 1 rook' --board 3 --report --format csv", class);
    let rows: Vec<_> = run.stdout.lines().map(|row| row.split(',').take(2).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows, ["name verdict", "Ada ok", "Ben clash", "Cy unreadable"], "{run:?}");
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    assert_fails("place '1 king, 1 horse'", 2, &["horse", "depend on where other pieces stand"]);
    assert_fails("colour cannon", 2, &["cannon", "depend on where other pieces stand"]);
    assert_fails("place '2 kings, 1 rook' --pieces 3", 2, &["--pieces"]);
    assert_fails("place '2 kings, 1 rook' --armies 2", 2, &["--armies"]);
    assert_fails("place '2 kings, 1 rook' --by-size", 2, &["--by-size"]);
    assert_fails("place '2 kings, 1 rok'", 2, &["\"1 rok\""]);
    assert_fails(&with_inputs("place '2 kings, 1 rook' --graph petersen.col"), 2, &["no list"]);
    assert_fails("colour king --with a1", 2, &["every square"]);
    assert_fails("colour king --size --colours 4", 2, &["--colours"]);
    assert_fails("colour king --board infinite", 2, &["finite"]);
    assert_fails("colour king --colours 2000 --count", 2, &["limit of 1024"]);
}

#[test]
fn a_colouring_that_gives_up_has_its_best_and_its_bound() {
    // The first colouring fits in this memory, but no search for a better one does.
    let run = wazir("colour queen --board 30 --memory-limit 2M");
    assert!(
        run.status == 3 && run.stderr.contains("has 31 colours") && run.stderr.contains("fewer than 30"),
        "{run:?}"
    );
    assert_eq!(wazir_with("check queen --board 30 --colours 31", run.stdout).stdout, "ok\n");
}

#[test]
fn a_work_folder_keeps_one_question() {
    let folder = tempfile::tempdir().unwrap();
    for (name, question, other, count) in [
        ("list", "place '2 rooks, 4 knights' --board 4", "place '2 rooks, 3 knights' --board 4", "8"),
        ("colours", "colour wazir --board 5 --colours 3", "colour wazir --board 5 --colours 4", "580986"),
    ] {
        let options = format!("--count --work-dir {}", folder.path().join(name).display());
        assert_eq!(answer(&format!("{question} {options}")), count);
        assert_eq!(answer(&format!("{question} {options}")), count);
        assert_fails(&format!("{other} {options}"), 2, &["work folder"]);
    }
}
