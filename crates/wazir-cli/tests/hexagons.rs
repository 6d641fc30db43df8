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
        ("shift --input - --hex", "needs a two-dimensional board of squares, not a board of hexagons"),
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
fn the_rows_of_a_hexagon_are_read_with_any_separator_and_line_ending() {
    for text in [
        " 3 4\r2 7 5\r 1 6\r",
        " 3 4\n\n2 7 5\n\n 1 6",
        "3,4\n2,7,5\n1,6",
        "3;4;\n2;7;5\n1;6;",
        ",3,4\n2,7,5\n1,6,",
        ",3,,4,\n2,,7,,5\n,1,,6,",
        "| 3 | 4 |\n| 2 | 7 | 5 |\n| 1 | 6 |",
        "34\n275\n16",
        "[3, 4]\n[2, 7, 5]\n[1, 6]",
        "[\n  [3, 4],\n  [2, 7, 5],\n  [1, 6]\n]",
        "[[3, 4], [2, 7, 5], [1, 6]]",
        "tour = [(3, 4), (2, 7, 5), (1, 6)]",
        "#,3.0E+00,4\n2,7,5\n1,6,#",
    ] {
        let run = wazir_with("check wazir --board hexagon:2 --tour --from a1 --to b2", text);
        assert_eq!((run.status, run.stdout.trim()), (0, "ok"), "{text:?}\n{run:?}");
    }
    for text in [
        "W.\n...\n.W",
        "['W.', '...', '.W']",
        "[[1, 0], [0, 0, 0], [0, 1]]",
        "True False\nFalse False False\nFalse True",
    ] {
        let run = wazir_with("check wazir --board hexagon:2 --peaceful --pieces 2 --with 'b1 b3'", text);
        assert_eq!((run.status, run.stdout.trim()), (0, "ok"), "{text:?}\n{run:?}");
    }
    let colouring = wazir_with("check wazir --board triangle:3 --colours 3", "1,,\n2,3,\n3,1,2");
    assert_eq!(colouring.stdout.trim(), "ok", "{colouring:?}");
}

#[test]
fn what_only_has_the_lengths_of_the_rows_is_no_drawing() {
    let run = wazir_with("check wazir --board triangle:2", "Route\n1 1");
    assert!(run.status == 0 && run.stderr.contains("line 1, \"Route\""), "{run:?}");
    let run = wazir_with("check wazir --board triangle:2 --from a1 --to b1", "2\n1 1\n2 1");
    assert!(run.status == 0 && !run.stderr.contains('#'), "{run:?}");
    // The empty cells of a whole frame are squares that the route does not visit.
    let run = wazir_with("check wazir --board hexagon:2 --from b3 --to b1", "#,1,\n2,3,4\n,5,#");
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_row_that_starts_with_a_corner_is_no_comment_for_its_missing_values() {
    let run = wazir_with("check wazir --board hexagon:2 --from a1 --to b3", "#,3,NaN\n2,NaN,NaN\n1,NaN,#");
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_message_about_a_drawing_names_no_column_that_the_corners_have_moved() {
    let run = wazir_with("check wazir --board hexagon:2 --holes b3", " 3 4\n2 7 5\n 1 6");
    assert!(run.status == 2 && run.stderr.contains("line 1: \"3\" stands on a hole"), "{run:?}");
}

#[test]
fn a_mark_on_a_corner_of_the_frame_is_refused() {
    for command in ["place king --forbid @-", "moves king b2 --holes @-", "check king --peaceful"] {
        let run = wazir_with(&format!("{command} --board hexagon:2"), "1,0,0\n0,0,1\n0,0,0");
        assert!(run.status == 2 && run.stderr.contains("\"1\" stands outside the board's edges"), "{run:?}");
    }
}

#[test]
fn a_picture_is_read_only_on_a_board_of_its_shape() {
    let printed = answer("place wazir --board 3x2 --hex --diagram -");
    let (picture, _squares) = printed.trim_end().rsplit_once('\n').unwrap();
    let check = |board: &str, text: &str| wazir_with(&format!("check wazir --peaceful --board {board}"), text);
    for board in ["triangle:3", "2x3 --hex"] {
        assert_eq!(check(board, picture).status, 2, "{board}");
    }
    assert_eq!(check("3x2 --hex", &picture.replace('\n', "\r")).status, 0);
    let run = check("3x2 --hex", &format!("______\n{picture}\n\n{picture}"));
    assert!(run.status == 0 && run.stderr.contains("checked 2 placements"), "{run:?}");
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
