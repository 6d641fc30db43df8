//! Boxes and graphs on the command line.

use crate::common::table::check_table;
use crate::common::{answer, assert_fails, wazir, wazir_with};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs");

#[test]
fn known_answers() {
    check_table(include_str!("answers/cells.tsv"));
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    let petersen = format!("--graph '{INPUTS}/petersen.col'");
    for (arguments, reason) in [
        ("moves pawn 1,1,1 --board 3x3x3", "cannot move in a box"),
        ("moves unicorn a1", "give a box"),
        ("moves (1,1,1,1) 1,1,1 --board 3x3x3", "needs 4 dimensions"),
        ("moves knight a1 --board 3x3x3", "3 coordinates"),
        ("moves knight 1,1,4 --board 3x3x3", "runs from 1,1,1 to 3,3,3"),
        ("moves knight 1,1,1 --board 3x3x3 --wrap mobius", "torus"),
        ("moves knight 1,1,1 --board 3x3x3 --matrix", "not a box"),
        ("moves knight 1,1,1 --board 3x3x3 --explain", "not a box"),
        ("moves knight 1,1,1 --board 2x2x2 --fen 4/4", "needs a two-dimensional board, not a box"),
        ("tour wazir --board 2x2x2x2x2x2x2x2x2", "limit of 8"),
        ("tour wazir --board 2000x2000x2000", "limit"),
        ("tour king --board 2x2x2 --puzzle", "not a box"),
        ("place rook --board 2x2x2 --puzzle", "not a box"),
        ("place rook --board 2x2x2 --format fen", "a FEN"),
        ("shift 1,1,1 1 1 --board 2x2x2", "not a box"),
        ("quiz -- moves knight --board 3x3x3", "not a box"),
        ("test moves knight --board 3x3x3 -- cat", "not a box"),
        ("tour knight PETERSEN", "takes no PIECE"),
        ("distance knight 1 PETERSEN", "takes no PIECE"),
        ("moves 11 PETERSEN", "not a vertex"),
        ("tour PETERSEN --wrap torus", "no sides"),
        ("tour PETERSEN --zero-based", "own names"),
        ("tour PETERSEN --directed", "for an edge list"),
        ("chance 1 2 --blind PETERSEN", "blind"),
        ("tour PETERSEN --puzzle", "not a graph"),
    ] {
        assert_fails(&arguments.replace("PETERSEN", &petersen), 2, &[reason]);
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let ask = |question: &str| answer(&format!("{question} --graph '{INPUTS}/towns.csv'"));
    let path = r"path 'New York' '<b>&\'";
    assert_eq!(ask(path), r#""New York" "say ""hi""" =1+1 <b>&\"#);
    assert!(ask(&format!("{path} --format csv")).ends_with("1,\"say \"\"hi\"\"\"\n2,\"'=1+1\"\n3,<b>&\\"));
    let json = |text: String| serde_json::from_str::<serde_json::Value>(&text).unwrap();
    let names = serde_json::json!(["New York", "say \"hi\"", "=1+1", "<b>&\\"]);
    assert_eq!(json(ask(&format!("{path} --format json")))["path"], names);
    assert_eq!(json(ask("graph --format json"))["nodes"][3]["id"], names[3]);
    assert_eq!(json(ask("chance 'New York' 1 --distribution --format json"))["chances"]["say \"hi\""], "1");
    assert!(ask("graph --format csv").contains("\"'=1+1\",\"<b>&\\\""));
    assert!(ask("graph --format graphml").contains("<node id=\"&lt;b&gt;&amp;\\\">"));
    assert!(ask("graph --format dot").contains(r#""=1+1" -> "<b>&\\";"#));
}

#[test]
fn check_reads_what_wazir_writes() {
    for board in [format!("--graph '{INPUTS}/petersen-8.txt'"), "knight --board 2x3x4".to_owned()] {
        for format in ["text", "csv", "json"] {
            let tour = answer(&format!("tour {board} --closed --format {format}"));
            assert_eq!(wazir_with(&format!("check {board} --closed"), tour).stdout, "ok\n", "{board} {format}");
        }
    }
    let towns = format!("--graph '{INPUTS}/towns.csv'");
    assert_eq!(wazir_with(&format!("check {towns} --tour"), answer(&format!("tour {towns}"))).stdout, "ok\n");
    let run = wazir_with("check rook --board 3x3x3 --holes 1,2,1", "1,1,1 1,3,1");
    assert!(run.status == 1 && run.stderr.contains("from 1,1,1 to 1,3,1, is illegal: a hole is in the way"), "{run:?}");
}

#[test]
fn a_batch_reads_the_board_s_own_names() {
    for input in ["1,1,1 2,3,3\n", "1 1 1 2 3 3\n", "1,1,1,2,3,3\n", "start,to\n\"1,1,1\",\"(2, 3, 3)\"\n"] {
        assert_eq!(wazir_with("distance wazir --board 3x3x3 --input -", input).stdout, "5\n", "{input}");
    }
    let petersen = format!("--graph '{INPUTS}/petersen.col' --input -");
    assert_eq!(wazir_with(&format!("distance {petersen}"), "1 8\n1 2\n3 3\n").stdout, "2\n1\n0\n");
    assert_eq!(wazir_with(&format!("moves {petersen}"), "1\n10\n").stdout, "2 5 6\n5 7 8\n");
    let towns = format!("--graph '{INPUTS}/towns.csv' --input -");
    let csv = wazir_with(&format!("distance {towns} --format csv"), "New York,=1+1\n").stdout;
    assert!(csv.ends_with("\"'=1+1\",2\n"), "{csv}");
    let json = wazir_with(&format!("moves {towns} --format json"), "New York\n").stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["moves"][0], "say \"hi\"");
}

#[test]
fn a_work_folder_knows_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let count = |board: &str, input: &str| {
        wazir_with(&format!("tour {board} --count --work-dir '{}'", folder.path().join("graph").display()), input)
    };
    assert_eq!(count("--graph -", "a b\nb c\n").stdout, "2\n");
    assert_eq!(count("--graph -", "a b\nb c\n").stdout, "2\n");
    assert_eq!(count("--graph -", "a b\nb c\nc a\n").status, 2);
    assert_eq!(count("--graph - --directed", "a b\nb c\n").status, 2);
    // The three boards have the same frame.
    let count = |size: &str| {
        wazir(&format!("tour wazir --board {size} --count --work-dir '{}'", folder.path().join("box").display()))
    };
    assert_eq!(count("2x2x2").stdout, "144\n");
    assert_eq!([count("4x2").status, count("1x4x2").status], [2, 2]);
}
