//! `check` on input that has two readings, through the binary.

use crate::common::{answer, wazir_with};

#[track_caller]
fn assert_says(arguments: &str, input: &str, status: i32, words: &str) {
    let run = wazir_with(&format!("check {arguments}"), input);
    assert!(run.status == status && run.stderr.contains(words), "{arguments} on {input:?}: {run:?}");
}

#[test]
fn a_batch_of_paths_is_checked_route_by_route() {
    let paths =
        |options: &str, questions: &str| wazir_with(&format!("path knight --input - {options}"), questions).stdout;
    for questions in ["a1 h8\nb1 c3\n", "1,1 8,8\n2,1 3,3\n"] {
        assert_says("knight", &paths("--format csv", questions), 0, "checked 2 routes");
        assert_says("knight", &paths("--format json", questions), 0, "checked 2 routes");
        assert_says("knight --each-line", &paths("", questions), 0, "checked 2 routes");
        assert_says("knight", &paths("", questions), 2, "line 2: this starts another route, or else move 7");
    }
    assert_says("knight", &paths("--format csv", "a1 h8\n"), 0, "");
    for format in ["text", "csv", "json"] {
        let routes = paths(&format!("--board 3 --format {format}"), "a1 b2\na1 c1\nc3 c3\n");
        assert_says("knight --board 3", &routes, 0, "ignored 1 of the answers");
    }
    assert_says("knight", &paths("--keep-going", "a1 zz\nb1 c3\n"), 2, "line 1, column 1: \"error\"");
    assert_says("knight", "start,to,path\na1,b3,a1 b3\nb1,b2,b1 b2", 1, "in route 2 of 2");
}

#[test]
fn one_route_may_run_over_lines() {
    assert_says("knight", "a1 b3\nd4 f5", 0, "");
    assert_says("knight", "a1\nb3\nb4", 1, "move 2, from b3 to b4");
    assert_says("knight", "a1, b3,\nb4, c6", 1, "move 2, from b3 to b4");
    assert_says("knight", "a1 b3\nd4 f5\nh6 g8\ng7 e6", 1, "move 6, from g8 to g7");
    assert_says("wazir --board 2 --tour", "a1 b1\na2 b2", 1, "move 2, from b1 to a2");
    assert_says("wazir --board 2 --tour", "a1 b1 b2 a2\na1 b1 b2", 1, "in route 2 of 2");
}

#[test]
fn a_route_may_be_written_move_by_move() {
    assert_says("knight", "a1-b3\nb3-d4\nd4-f5\n", 0, "");
    assert_says("knight", "a1-b3\nb3-d4\nd4-d5\n", 1, "move 3, from d4 to d5");
    assert_says("knight", "a1 b3 b3 d4", 1, "move 2, from b3 to b3");
    assert_says("wazir --board 2x1 --tour", &answer("tour wazir --board 2x1 --all"), 0, "2 routes");
}

#[test]
fn a_lone_zero_is_the_start_or_a_square_not_visited() {
    let stuck = "19 12 17 6 21\n2 7 20 11 16\n13 18 1 22 5\n8 3 24 15 10\n0 14 9 4 23";
    assert_says("knight --board 5 --tour", stuck, 1, "a1 is missed");
    assert_says("knight --board 5 --tour", stuck, 1, "if it is the start, the first move is illegal");
    assert_says("knight --board 5", stuck, 2, "line 5, column 1: if this 0 is the start");
    assert_says("knight --board 4x3 --tour", "0 3 6 9\n11 8 1 4\n2 5 10 7", 0, "");
    assert_says("knight --board 3", "- - -\n- - 2\n1 0 -", 1, "move 1, from b1 to a1");
}

#[test]
fn a_grid_on_the_infinite_board_is_placed_by_its_holes() {
    let grid = answer("path knight 0,0 5,-7 --board infinite --holes 1,-2 --format grid");
    assert_says("knight --board infinite --holes 1,-2", &grid, 0, "bottom left at 0,-7");
    for others in ["--holes '1,-2 50,50'", "--holes 1,-2 --friends 9,9"] {
        assert_says(&format!("knight --board infinite {others}"), &grid, 2, "does not say where it lies");
    }
}

#[test]
fn queens_are_read_in_their_usual_forms() {
    let right = [
        "2 4 1 3",
        "[1, 3, 0, 2]",
        "2\n4\n1\n3",
        ".Q..\n...Q\nQ...\n..Q.",
        "[\".Q..\", \"...Q\", \"Q...\", \"..Q.\"]",
        "Solution:\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    ];
    for form in right {
        assert_says("queen --board 4 --peaceful", form, 0, "a placement of 4 pieces");
    }
    for form in ["1 2 4 3", "1 1 4 3"] {
        assert_says("queen --board 4 --peaceful", form, 1, "read as the row of the piece in each column");
    }
    assert_says("queen --board 4 --peaceful", "...Q\n....\n....\nQ...", 1, "d4 attacks the one on a1");
    assert_says("queen --board 4 --peaceful", "2 4 1 9", 2, "line 1, column 7");
    assert_says("queen --board 4 --peaceful", "1,2 4,3", 0, "a placement of 2 pieces");
    assert_says("queen --board 4 --peaceful", "2 4 1 3\n3 1 4 2", 0, "checked 2 placements");
    assert_says("queen --board 4 --peaceful", "[[2, 4, 1, 3], [1, 2, 4, 3]]", 1, "in placement 2 of 2");
    assert_says("queen --board 4 --peaceful", "0 1 0 0\n0 0 0 1\n1 0 0 0", 2, "it needs 4 rows");
    assert_says("queen --peaceful", "", 2, "give --pieces 0");
    assert_says("queen --peaceful --pieces 0", "", 0, "a placement of 0 pieces");
}

#[test]
fn listed_placements_are_checked_one_by_one() {
    for format in ["text", "csv", "json"] {
        for (command, board, options, words) in [
            ("place", "queen --board 4", "", "checked 2 placements"),
            ("place", "queen", "", "checked 92 placements"),
            ("place", "rook --board 3", "--pieces 2", "checked 18 placements"),
            ("cover", "rook --board 2", "", "checked 6 placements"),
        ] {
            let all = answer(&format!("{command} {board} {options} --all --format {format}"));
            let flag = if command == "place" { "--peaceful" } else { "--cover" };
            assert_says(&format!("{board} {flag}"), &all, 0, words);
        }
    }
    assert_says("queen --board 4 --peaceful", "a3 b1 c4 d2\na2 b4 c1 d1", 1, "in placement 2 of 2");
    assert_says("queen --peaceful", "a1 b3\nc5 d7", 0, "a placement of 4 pieces");
    assert_says("queen --peaceful", "a1\nb3\nh8", 1, "a1 attacks the one on h8");
    assert_says("queen --peaceful", "a1 b3\nc5 h8", 2, "line 2: the lines are valid placements one by one");
    assert_says("queen --peaceful --each-line", "a1 b3\nc5 h8", 0, "checked 2 placements");
}

#[test]
fn a_square_in_a_title_is_not_dropped_in_silence() {
    assert_says("knight", "The route is a1\nh8 g6", 2, "line 1, column 14: a1 may be part of the answer");
    assert_says("knight", "The whole route is (1, 1)\n(8, 8) (7, 6)", 2, "1,1 may be part of the answer");
    assert_says("queen --peaceful", "Queens are on a1\nb2 c4", 2, "line 1, column 15");
    assert_says("knight", "From a1 the route goes\nb3 d4", 2, "a1 may be part of the answer");
    assert_says("knight", "The route from a1\na1 b3", 0, "");
}

#[test]
fn a_blocked_move_is_told_from_one_that_the_piece_lacks() {
    assert_says("rook --enemies a2", "a1 a3", 1, "a piece is in the way");
    assert_says("rook --enemies 'a2 a3'", "a1 a3", 1, "a piece is in the way");
    assert_says("rook --holes a2", "a1 a3", 1, "a hole is in the way");
    assert_says("horse --friends a2", "a1 b3", 1, "a piece is in the way");
    assert_says("rook --friends a2", "a1 b3", 1, "the rook has no such move");
    assert_says("pawn --enemies a3", "a2 a3", 1, "the pawn has no such move");
}

#[test]
fn empty_cells_of_a_spreadsheet_are_squares_not_visited() {
    for separator in [",", ";", "\t"] {
        let says = |arguments, sheet: &str, status, words| {
            assert_says(arguments, &sheet.replace(',', separator), status, words);
        };
        says("knight --board 3", "1,,\n,2,\n,,\n", 1, "move 1, from a3 to b2");
        says("knight --board 3", "\n1,,\n  \n,2,\n\n,,\n\n", 1, "move 1, from a3 to b2");
        says("knight --board 3", "My tour,,\r\n1,,\r\n,,2\r\n3,,\r\n", 0, "");
        says("knight --board 3 --holes b2 --closed", "1,4,7\n6,,2\n3,8,5\n", 0, "");
        says("knight --board 3 --holes b2 --closed", ",,,,\n,1,4,7,\n,6,\"\",2,\n,3,8,5,\n", 0, "");
        says("wazir --board 4", "1,2,,\n4,3,,\n,,,\n,,,\n", 0, "read as a grid with empty cells");
        says("knight --board 3", "1,,\n,,1\n,,\n", 1, "the number 1 is on both a3 and c2");
        says("knight --board 3", "1,,\n,,2\n", 2, "of 3 columns and 2 rows");
        says("knight --board 4x3", "1,4,7,N/A\n12,,2,5\n3,6,11,8\n", 2, "\"N/A\" is no move number");
        for mark in ["1", "Q", "x"] {
            says("queen --board 4 --peaceful", &",1,,\n,,,1\n1,,,\n,,1,\n".replace('1', mark), 0, "4 pieces");
            says("queen --board 4 --peaceful", &",1,,\n,,1,\n,,,\n,,,\n".replace('1', mark), 1, "b4 attacks");
        }
        // Empty cells that only pad a list.
        says("knight --board 4", "1,1,,\n2,3,,\n4,4,,\n3,2,,\n", 0, "");
        says("knight", ",1,1,,2,3\n,2,3,,3,5\n", 0, "");
        says("queen --board 4 --peaceful", "1,2,,\n2,4,,\n3,1,,\n4,3,,\n", 0, "4 pieces");
    }
}

#[test]
fn pairs_are_no_grid_for_lining_up_or_repeating_zero() {
    for pair in ["x,y", "x y", "x  y", "(x, y)", "[x,y]", "x;y", "x\ty", "x|y"] {
        let says = |arguments, squares: &[(u8, u8)], status, words| {
            let line = |(x, y): &(u8, u8)| pair.replace('x', &x.to_string()).replace('y', &y.to_string()) + "\n";
            assert_says(arguments, &squares.iter().map(line).collect::<String>(), status, words);
        };
        says("wazir --board 3x1", &[(2, 1)], 0, "");
        says("king --board 4x2", &[(3, 2), (4, 1)], 0, "");
        says("queen --board 6x3", &[(5, 1), (4, 3), (6, 2)], 1, "from 5,1 to 4,3");
        says("queen --board 3x2 --zero-based", &[(2, 1), (0, 0)], 1, "from 2,1 to 0,0");
        says("rook --board 2 --zero-based --peaceful", &[(0, 0), (0, 1)], 1, "attacks");
        // Nor is the separator a blank cell where they are no pairs.
        says("queen --board 3x2", &[(1, 2), (4, 3)], 2, "");
    }
}

#[test]
fn a_row_that_looks_like_a_rule_or_a_header_is_a_row() {
    for board in ["RRRR\n----\n----\n----\n", "....\n****\n....\n....\n", "____\n____\n****\n____\n"] {
        assert_says("rook --board 4 --cover", board, 0, "4 pieces");
        assert_says("rook --board 4 --peaceful", board, 1, "attacks");
    }
    for board in ["[RR],\n[..],\n", "\"RR\",\n\"..\",\n", "RR,\n..,\n", "|RR|\n|..|\n"] {
        assert_says("rook --board 2 --peaceful", board, 1, "a2 attacks");
    }
    assert_says("rook --board 3x1 --peaceful", "|RRR|\n", 1, "attacks");
    assert_says("rook --board 3x1 --peaceful", "|RRR|   |   |\n", 0, "1 piece");
    assert_says("rook --board 4 --peaceful", "====\n.R..\n...R\n====\n", 2, "");
    // These are the names that pandas gives to columns.
    assert_says("king --board 4x1", "- - 0 1\n", 0, "");
    assert_says("king --board 3", ",,\n1,,\n,,0\n", 1, "from c1 to a2");
}

#[test]
fn a_fault_has_its_squares_as_a_list_and_its_route_has_no_end() {
    let check = |options: &str, route| wazir_with(&format!("check knight {options}"), route).stdout;
    assert!(check("--format json", "a1 b3 b4").contains(r#""squares":["b3","b4"]"#));
    assert!(check("--format csv", "a1 b3 b4").contains(",b3 b4,"));
    assert!(check("--diagram -", "a1 b3 d4").contains(" end"));
    assert!(!check("--diagram -", "a1 b3 d4 d5 e7").contains(" end"));
    assert!(wazir_with("tour knight --board 4 --diagram -", "").stdout.contains("named in the proof"));
}

#[test]
fn a_square_written_another_way_gets_advice() {
    assert_says("rook", "a1 Nc2", 2, "leave out the piece's letter");
    assert_says("knight", "0,0 1,2", 2, "--zero-based");
}
