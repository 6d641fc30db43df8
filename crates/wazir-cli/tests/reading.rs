//! Files of the kinds that people bring, through the real binary.

use crate::common::{answer, assert_fails, check_answers, wazir_with};

#[test]
fn known_answers() {
    check_answers(include_str!("answers/reading.tsv"), |_| true, |_, _| unreachable!());
}

#[test]
fn a_batch_reads_what_the_other_readers_and_wazir_itself_write() {
    let printed = "  start  rows  columns\n0    2b     3        2\n1    5h    11       25";
    let written = ["csv", "json"]
        .map(|format| wazir_with(&format!("shift --input - --format {format}"), "2b,3,2\n5h,11,25").stdout);
    for file in [
        printed,
        "| start | rows | columns |\n|---|---|---|\n| 2b | 3 | 2 |\n| 5h | 11 | 25 |",
        "\u{1b}[1m2b,3,2\n5h,1.1E+01,25\u{1b}[0m",
        &written[0],
        &written[1],
    ] {
        assert_eq!(wazir_with("shift --input -", file).stdout, "5d\n8a\n", "{file:?}");
    }
    for file in ["A 1 H 8", "A 1,H 8", "a1-h8", "A1H8", "1 1;8 8", "from,to\nA 1,H 8"] {
        assert_eq!(wazir_with("distance knight --input -", file).stdout, "6\n", "{file:?}");
    }
    assert_eq!(wazir_with("moves knight --count --input -", "y,x\n2,3\n1,1").stdout, "6\n2\n");
}

#[test]
fn blocks_on_several_threads_give_the_answers_of_single_lines() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut file = "note,start,rows,columns\n".to_owned();
    let mut expected = String::new();
    let mut line = 1;
    let mut first_bad = None;
    for _ in 0..60_000 {
        // A note that looks like rows must not be taken for them, wherever a block starts.
        let notes = ["\"a\n,2b,1,1\n,2b,1,1\nb\"", "5\" nail", "(1,2)", "#7", "Zoë", ""];
        let note = notes[random.usize(..200).min(random.usize(..12)).min(5)];
        let rows = random.i64(-99..99);
        let columns = random.i64(-99..99);
        let is_bad = random.usize(..9000) == 0;
        file += &format!("{note},{},{rows},{columns}\r\n", if is_bad { "9z" } else { "2b" });
        expected +=
            &(if is_bad { "error".to_owned() } else { wazir::find_end_position("2b", rows, columns).unwrap() } + "\n");
        first_bad = first_bad.or(is_bad.then_some(line + 1));
        line += 1 + note.matches('\n').count();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.csv");
    std::fs::write(&path, file).unwrap();
    let run = crate::common::wazir(&format!("shift --keep-going --input '{}'", path.display()));
    assert!(
        run.stdout == expected && run.stderr.starts_with(&format!("error: line {}: ", first_bad.unwrap())),
        "{}",
        run.stderr
    );
}

#[test]
fn check_names_the_lines_that_it_passes_over_and_reads_its_own_pictures() {
    let run = wazir_with("check knight", "My route\na1 b3\nTime: 2 s");
    assert!(run.status == 0 && run.stderr.contains("line 1, \"My route\", and line 3, \"Time: 2 s\""), "{run:?}");
    for (question, flag) in [("place queen --board 6", "--peaceful"), ("cover king --board 6", "--cover")] {
        let (_, board) = question.split_once(' ').unwrap();
        let run = wazir_with(&format!("check {board} {flag}"), answer(&format!("{question} --diagram -")));
        assert_eq!(run.status, 0, "{run:?}");
    }
    let run = wazir_with("check knight --board 4x3 --format json --diagram -", "1 4 7 10\n12 9 2 5\n3 6 11 7");
    assert!(
        run.status == 1
            && run.stdout.contains("\"fault\":\"repeated-number\",\"move\":\"6\",\"squares\":[\"c3\",\"d1\"]"),
        "{run:?}"
    );
}

#[test]
fn a_fen_may_be_a_variant_engines() {
    for fen in ["3/*2/R1*[Pp] w - - 3+3 0 1", "3/*2/R~1*[-] w - - 0 1 +0+0", "+p2/*2/R1* w"] {
        assert_eq!(answer(&format!("moves a1 --board 3 --fen '{fen}'")), "b1", "{fen}");
    }
    assert_eq!(answer("moves a1 --count --fen '8/8/8/8/8/8/8/N7/QQp w - - 0 1'"), "2");
    assert_fails("moves a1 --fen 3/+P2", 2, &["promoted \"+P\""]);
    assert_fails("moves a1 --fen '3/R2 w - - 0 1 oops'", 2, &["\"oops\""]);
}

#[test]
fn a_rider_on_a_map_is_pointed_to_forbid() {
    let notes =
        |question: &str| wazir_with(&format!("{question} --map -"), ".*.\n...\n").stderr.contains("--forbid @FILE");
    assert_eq!(["place queen", "cover rook --size", "place knight"].map(notes), [true, true, false]);
}

#[test]
fn a_square_beside_the_answer_is_never_dropped() {
    let queens = "check queen --board 4 --peaceful";
    for (arguments, text) in [
        (queens, "1Q2/3Q/Q3/2Q1 and a1 too"),
        (queens, "1Q2/3Q/Q3/2Q1 (1, 1)"),
        (queens, r#"{"placement": ["a2", "b4"], "extra": ["a1"]}"#),
        ("check knight", r#"{"route": ["a1", "b3"], "moves": ["a1", "b2"]}"#),
        ("check knight", "a1 b3\nOops c-6"),
        ("check knight", "a1 b2\n  ( ) start\nc5 d7"),
    ] {
        let run = wazir_with(arguments, text);
        assert_eq!(run.status, 2, "{text:?}: {run:?}");
    }
    for (arguments, text) in [
        (queens, "1Q2/3Q/Q3/2Q1 w - - 1 1"),
        ("check knight", r#"{"route": ["a1", "b3"], "moves": ["b3"]}"#),
        ("check knight", &answer("path knight a1 h8 --diagram -")),
        ("check knight --board 5 --tour", &answer("tour knight --board 5 --diagram -")),
    ] {
        let run = wazir_with(arguments, text);
        assert_eq!(run.status, 0, "{text:?}: {run:?}");
    }
}

#[test]
fn a_drawing_of_the_wrong_size_does_not_pass_for_comments() {
    let count_moves = "moves rook a1 --board 3 --count --holes @-";
    for drawing in ["##.\n#..", "####\n#..#\n####", "# 0\n# 0"] {
        let run = wazir_with(count_moves, drawing);
        assert!(run.status == 2 && run.stderr.contains("the board's size"), "{drawing:?}: {run:?}");
    }
    assert_eq!(wazir_with(count_moves, "####\n# No holes yet.").stdout, "4\n");
}

#[test]
fn a_chequered_board_of_emoji_may_have_any_mark_for_the_piece() {
    let status = |board: &str| wazir_with("check queen --board 4 --peaceful", board).status;
    assert_eq!(status("⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜"), 0);
    assert_eq!(status("⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n👑⬜⬛⬜"), 1);
    assert_eq!(status("⬜👑⬜⬜\n⬜⬜⬜👑\n👑⬜⬜⬜\n⬛⬜👑⬜"), 2);
}

#[test]
fn a_batch_gives_the_answers_of_single_questions_in_any_names() {
    for (board, squares) in [
        ("--board hexagon:6", "f6 k1 a1 l6 g3"),
        ("--board 1000", "a1 b2 c3 3c 3,3 ag33 alj998 999alk alk500 500,2"),
        ("--board 40 --holes c4", "a1 t20 20t 32,32 an40"),
    ] {
        for question in ["moves knight --count", "moves knight"] {
            let single = |square| answer(&format!("{question} {board} {square}")).trim_end().to_owned() + "\n";
            let expected: String = squares.split(' ').map(single).collect();
            // The second time, the scanner and the memos have taken over.
            let file = (squares.replace(' ', "\n") + "\n").repeat(3);
            let run = wazir_with(&format!("{question} {board} --input -"), file);
            assert_eq!(run.stdout, expected.repeat(3), "{question} {board}: {}", run.stderr);
        }
    }
    let run = wazir_with("shift --board infinite --format csv --input -", "1,1,0,-2\n");
    assert_eq!(run.stdout, "start,rows,columns,end\n\"1,1\",0,-2,\"-1,1\"\n");
}

#[test]
fn a_batch_keeps_the_names_of_a_graph_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let graph = folder.path().join("edges.csv");
    std::fs::write(&graph, "from,to\n\"=a b\",b2\nb2,\"q\"\"x\"\nb2,c3\n").unwrap();
    for (format, line) in [
        ("text", r#""=a b" "q""x" c3"#),
        ("csv", r#"b2,"'""=a b"" ""q""""x"" c3""#),
        ("json", r#"{"start":"b2","moves":["=a b","q\"x","c3"]}"#),
    ] {
        let arguments = format!("moves --graph '{}' --input - --format {format}", graph.display());
        assert_eq!(wazir_with(&arguments, "c3\nb2\nb2\n").stdout.lines().last(), Some(line));
    }
}

#[test]
fn a_list_may_name_each_row_before_its_column() {
    let run = wazir_with("moves knight a1 --holes 'row 3, column 2\nrow 4, column 4'", "");
    assert_eq!((run.status, run.stdout.as_str()), (0, "c2\n"), "{run:?}");
}
