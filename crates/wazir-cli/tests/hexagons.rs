//! Boards of hexagons.

use crate::common::table::check_rows;
use crate::common::{answer, assert_fails, wazir, wazir_with};

const ANSWERS: &str = include_str!("answers/hexagons.tsv");

#[test]
fn known_answers() {
    check_rows(ANSWERS, |arguments| !arguments.contains("hexagon:8"));
}

#[test]
fn known_counts_of_queens() {
    check_rows(ANSWERS, |arguments| arguments.contains("hexagon:8"));
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("moves N j5 --board hexagon:6", "files run from a to l, without j"),
        ("moves N a7 --board hexagon:6", "its file runs from a1 to a6"),
        ("moves N 11,1 --board hexagon:6", "its file runs from 11,6 to 11,11"),
        ("moves N a1 --board triangle:4 --holes a2", "off the board"),
        ("moves N a1 --board hexagon", "as in hexagon:6"),
        ("moves N a1 --board hexagon:0", "has no cells"),
        ("moves N a1 --board hexagon:1001", "past the limit of 1000"),
        ("moves N a1 --board triangle:99999999999999999999", "past the limit of 1000"),
        ("moves N a1 --board hexagon:3 --wrap torus", "cannot wrap"),
        ("moves N a1 --hex --wrap mobius", "upside down"),
        ("moves N 1,1 --board hexagon:3 --matrix", "top left corner"),
        ("moves N a1 --board hexagon:2 --fen 3/3/3", "give --hex"),
        ("moves N 1,1,1 --board 3x3x3 --hex", "not a box"),
        ("moves pawn a1 --board hexagon:3", "second row"),
        ("moves afsW a1 --board hexagon:3", "no agreed turn"),
        ("moves nNN a1 --board hexagon:3", "one leap"),
        ("moves N a1 --board hexagon:3 --explain", "not a board of hexagons"),
        ("moves e1 --legal --hex --fen 4k3/8/8/8/8/8/8/4K3", "not a board of hexagons"),
        ("shift a1 1 1 --board hexagon:3", "not a board of hexagons"),
        ("shift --input - --hex", "not a board of hexagons"),
        ("tour W --board hexagon:3 --puzzle", "not a board of hexagons"),
        ("place R --board hexagon:3 --puzzle", "not a board of hexagons"),
        ("quiz -- moves N --board hexagon:3", "not a board of hexagons"),
        ("test moves N --board hexagon:3 -- true", "not a board of hexagons"),
        ("place K --board hexagon:3 --format fen", "ranks of one length"),
    ] {
        assert_fails(arguments, 2, &[reason]);
    }
}

#[test]
fn reasons_speak_of_hexagons() {
    assert_fails("distance bishop f6 g6 --board hexagon:6", 1, &["keeps its colour", "f6 and g6"]);
    let run = wazir_with("check wazir --board hexagon:6", "f6 g6 g7 f8 h8");
    assert!(run.status == 1 && run.stderr.contains("from f8 to h8, is illegal: the wazir has no"), "{run:?}");
}

#[test]
fn check_reads_what_wazir_prints() {
    for board in ["--board hexagon:4 --holes d4", "--board triangle:5", "--board 4x3 --hex"] {
        for (question, check) in
            [("tour K", "check K --tour"), ("place K", "check K --peaceful"), ("path W a1 d1", "check W")]
        {
            for format in ["", "--format grid", "--format csv", "--format json", "--diagram -"] {
                let printed = answer(&format!("{question} {board} {format}"));
                let run = wazir_with(&format!("{check} {board}"), &printed);
                assert_eq!((run.status, run.stdout.lines().next()), (0, Some("ok")), "{printed}\n{run:?}");
            }
        }
    }
    let run = wazir_with("check K --board hexagon:2 --peaceful", " K .\n. . K\n . .\n");
    assert!(run.status == 1 && run.stderr.contains("b3") && run.stderr.contains("c1"), "{run:?}");
}

#[test]
fn a_table_grows_the_hexagon() {
    let table = answer("table 1..4 -- place king --board hexagon:{n} --size");
    let sizes: Vec<_> = table.lines().filter_map(|line| line.split_whitespace().last()).collect();
    // OEIS A309805.
    assert!(sizes.ends_with(&["1", "2", "7", "10"]), "{table}");
}

#[test]
fn a_work_folder_knows_the_cells() {
    let folder = tempfile::tempdir().unwrap();
    let count = format!("tour wazir --board 3 --count --work-dir '{}'", folder.path().display());
    assert_eq!(answer(&count), "40");
    let run = wazir(&format!("{count} --hex"));
    assert_eq!(run.status, 2, "{run:?}");
}
