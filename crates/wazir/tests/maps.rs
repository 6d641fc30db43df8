//! Drawn boards.

use wazir::puzzles::{Clues, Regions};
use wazir::{Board, Notation, Square};

#[test]
fn maps_read_as_people_save_them() {
    let clean = Board::builder(3, 2).holes([Square::new(3, 2), Square::new(1, 1)]).build();
    for map in ["..#\n#..", "\u{feff}. . X\r\n* . .\r\n\r\n", "\n..#\r#..\r", "  ..#  \n  #..", ".\t.\t#\n#\t.\t."] {
        assert_eq!(Board::from_map(map, None), clean, "{map:?}");
    }
    for map in ["0 0 1\n1 0 0", "-.1\n1.- \n", "0 1\n100", "0,0,1\n1, 0, 0\n,,\n", "2 3\n001\n100", "3 2\n0 0 1\n1 0 0"]
    {
        assert_eq!(Board::from_map(map, Some("1")), clean, "{map:?}");
    }
    let message = |map| Board::from_map(map, None).unwrap_err().to_string();
    assert!(
        message("...\r\n\r\n..\r\n").starts_with("map: line 3, column 1: \"..\" has 2 cells, but the row on line 1")
    );
    assert_eq!(Board::from_map("2 3\n.;.;#\n#;.;.", None), clean);
    assert!(message("2 4\n..#\n#..").contains("\"2 4\" gives the size 2x4, but 2 rows of 3"));
    assert!(Board::from_map("2 4\n001\n100", Some("1")).is_err());
    assert_eq!(Board::from_map("1\n0", Some("1")).unwrap().size(), Some((1, 2)));
    assert!(message("..\n.S").starts_with("map: line 2, column 2: \"S\" is neither"));
}

#[test]
fn a_row_of_marks_is_no_title_and_a_spacer_is_no_column() {
    let marked = Board::from_map("SabW\n.#..\n....", Some("#")).unwrap();
    assert_eq!(Notation::default().read("W", &marked), Ok(Square::new(4, 3)));
    let spaced = Board::from_map(",,a,b,c\n3,,.,.,#\n2,,.,.,.\n1,,#,.,.\n", None);
    assert_eq!(spaced.unwrap(), Board::from_map("..#\n...\n#..", None).unwrap());
}

#[test]
fn a_character_that_a_map_has_once_names_its_square() {
    let maze = Board::from_map("S.oo#\n#.★oE", Some("#")).unwrap();
    let read = |text| Notation::default().read(text, &maze);
    assert_eq!(["S", " E", "★"].map(read), [(1, 2), (5, 1), (3, 1)].map(|(column, row)| Ok(Square::new(column, row))));
    for text in ["o", "s", ".", "#", "SE"] {
        assert!(read(text).unwrap_err().to_string().contains("that the map has only once, such as 'E'"), "{text}");
    }
    let matrix = Notation::default().matrix(&maze).unwrap();
    assert_eq!(matrix.like("S").write(Square::new(5, 1)), "2,5");
}

#[test]
fn a_judges_numbers_never_become_a_row_of_the_map() {
    let read = |map: &str| Board::from_map(map, Some("#"));
    for (header, grid) in [
        ("2 5 1\n", "..#..\n..#..\n"),
        ("2 3\n1 1\n1 3\n", ".#.\n.#.\n"),
        ("2 8\n2 2\n1 5\n", "########\n#..#...#\n"),
        ("3 3\n7\n", ". # .\n. . .\n# . .\n"),
        ("2 5 1\n", "#####\n#   #\n"),
    ] {
        assert_eq!(read(&format!("{header}{grid}")).unwrap(), read(grid).unwrap(), "{header}");
    }
    assert_eq!(Board::from_map("2 3\n1 1\n2 3\n010\n000", Some("1")), Board::from_map(".#.\n...", None));
    assert_eq!(Board::from_map("2 3 9\n.#.\n...", None), Board::from_map(".#.\n...", None));
    for (map, words) in [
        ("7 7 1\n..#..\n..#..", "\"7 7 1\" gives the size 7x7, but 2 rows"),
        ("..#..\n..#..\n1 1 2", "line 3, column 1: \"1 1 2\" is numbers"),
        ("3 3\n.#.\n...", "gives the size 3x3, but 2 rows"),
    ] {
        assert!(read(map).unwrap_err().to_string().contains(words), "{map:?}");
    }
    assert_eq!(read("2 3 1\n0 4 0\n0 # 0").unwrap().size(), Some((3, 3)));

    let read = |map: &str| Board::from_map(map, Some("1"));
    let grid = "0 0 0 0\n1 1 1 0\n0 0 0 0\n0 1 1 1\n";
    for header in ["4 4 1 1\n", "4 4\n1 1 4 1\n", "4 4\n1 1\n4 1\n"] {
        assert_eq!(read(&format!("{header}{grid}")).unwrap(), read(grid).unwrap(), "{header}");
    }
    for ending in ["1 1 4 1", "1 1 1 1"] {
        let message = read(&format!("4 4\n{grid}{ending}")).unwrap_err().to_string();
        assert!(message.contains("gives the size 4x4, but 5 rows"), "{message}");
    }
}

/// Ways to write a grid: what opens it, what stands round a cell, between cells, before and after a row and between
/// rows, and what closes it.
const STYLES: &[[&str; 7]] = &[
    ["", "\"", ",", "", "", "\r\n", "\r\n"],
    ["\u{feff}", "\"", ";", "", ";;", "\n", "\n;;;\n"],
    ["", "\"", "\t", "", "", "\n", ""],
    ["", "\"", " ", "", "", "\n", ""],
    [",,,\n", "", ",", ",", ",", "\n", ""],
    ["", "", "", "\"", "\"", "\n", "\n"],
    ["[", "", "", "\"", "\"", ",", "]"],
    ["[\n  ", "", "", "'", "'", ",\n  ", ",\n]\n"],
    ["[", "", ",", "[", "]", ",", "]"],
    ["[\n", "\"", ", ", "[", "]", ",\n", "\n]"],
    ["[", "", " ", "[", "]", "\n ", "]"],
    ["", "'", ", ", "[", "]", "\n", "\n"],
    ["[", "", ", ", "(", ")", ", ", "]"],
    ["", "", " | ", "| ", " |", "\n|---|:--|\n", "\n"],
    ["+---+\n", "", "|", "|", "|", "\n+---+\n", "\n+---+"],
    ["sep=,\r\n", "", ",", "", "", "\r\n", ""],
    ["{", "", ", ", "{", "}", ",\n", "};"],
];

#[test]
fn quotes_and_brackets_are_no_squares() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let columns = random.usize(1..5);
        let rows = random.usize(2..5);
        let (cells, holes) =
            [(['.', '#'], None), (['.', '#'], Some("#")), (['0', '1'], Some("1")), (['0', '1'], Some("1, 2"))]
                [random.usize(..4)];
        let grid: Vec<Vec<_>> = (0..rows).map(|_| (0..columns).map(|_| random.usize(..2)).collect()).collect();
        if !grid.concat().contains(&0) {
            continue;
        }
        let missing = |square: &Square| grid[rows - square.row() as usize][square.column() as usize - 1] == 1;
        let squares =
            (1..=rows as i64).flat_map(|row| (1..=columns as i64).map(move |column| Square::new(column, row)));
        let expected = Board::builder(columns as i64, rows as i64).holes(squares.filter(missing)).build().unwrap();
        for [open, quote, comma, before, after, between, close] in STYLES {
            let write = |row: &Vec<usize>| {
                let row: Vec<_> = row.iter().map(|&cell| format!("{quote}{}{quote}", cells[cell])).collect();
                format!("{before}{}{after}", row.join(comma))
            };
            let map = format!("{open}{}{close}", grid.iter().map(write).collect::<Vec<_>>().join(between));
            let board = Board::from_map(&map, holes).unwrap_or_else(|error| panic!("{map:?}: {error}"));
            assert!(board.size() == expected.size() && board.holes().eq(expected.holes()), "{map:?}");
        }
    }
}

#[test]
fn a_table_that_is_not_a_character_to_a_cell_is_refused() {
    for (map, words) in [
        (",,1\n1,,", "line 1, column 1: this cell is empty"),
        ("0\t0\t1\n1\t\t0", "line 2, column 3: this cell is empty"),
        ("\"1\",,\n,\"1\",", "line 1, column 5: this cell is empty"),
        ("[[\"1\",\"0\"],\n[\" \",\"1\"]]", "line 2, column 3: this cell is empty"),
        ("0.5,1.0\n1.0,0.0", "line 1, column 1: \"0.5\" is not one character"),
        (",0,1\n0,0,0\n0,0,0", "this cell is empty"),
        ("about 0,0,1\n1,0,0\n0,0,0", "\"about\" is not"),
        ("0 0 -1\n-1 0 0", "\"-1\" is not"),
        ("[[0,10],[10,0]]", "\"10\" is not"),
        ("TRUE;FALSE\nFALSE;TRUE", "\"TRUE\" is not"),
        ("1,,,1\n,,,\n1,,,1", "line 1, column 3: this cell is empty"),
        ("S,,E\n1,,1", "this cell is empty"),
        (",,\n,1,\n,,", "only holes and empty cells"),
        ("[['S','1'],[' ',' '],['1','E']]", "this cell is empty"),
        ("FALSE\tTRUE\nTRUE\tFALSE", "\"FALSE\" is not"),
        ("[[  0 255]\n [255   0]]", "one character"),
        ("[[0,1],[1,0]", "write the list alone"),
        ("     [,1] [,2]\n[1,]    0    1\n[2,]    1    0", "write the list alone"),
        ("0,1,2\n0,0,1\n1,0,0", "\"0,1,2\" may label the columns"),
        ("a b c\n0 0 1\n1 0 0", "may label the columns"),
        ("Board\n00100\n10000", "may be a title or a row"),
    ] {
        let message = Board::from_map(map, Some("1")).unwrap_err().to_string();
        assert!(message.contains(words), "{map:?}: {message}");
    }
}

#[test]
fn punctuation_in_a_drawing_is_squares_or_holes() {
    for (map, holes, columns, missing) in [
        ("#[].#\n#.[]#", "#", 5, 4),
        ("[..]\n[..]", "[]", 4, 4),
        ("\"..\"\n\"..\"", "\"", 4, 4),
        (".\"\"#\n',;.", "#", 4, 1),
        ("1 11\n11 1", "1", 4, 6),
        ("[.][#]\n[#][.]", "#", 2, 2),
        ("[[O#\n#]].", "#", 4, 2),
        ("#,],[\n],],#", "#", 3, 2),
        ("|\n.", ".", 1, 1),
        ("+-+-+\n|. .|", "+-|", 5, 7),
        ("#, .\n.. X", "#, X", 4, 5),
        ("1 2 3\n4 5 #", "#", 3, 1),
    ] {
        let board = Board::from_map(map, Some(holes)).unwrap();
        assert_eq!((board.size(), board.holes().count()), (Some((columns, 2)), missing), "{map:?}");
    }
}

#[test]
fn a_row_of_spaces_is_a_corridor() {
    let read = |map| Board::from_map(map, Some("#")).unwrap();
    for map in ["S##\n   \n##E", "['S##', '   ', '##E']"] {
        assert_eq!(read(map), read("S##\n...\n##E"), "{map:?}");
    }
    assert_eq!(read("   \nS.#\n \n#.E\n   \n"), read("S.#\n#.E"));
}

#[test]
fn titles_labels_and_wrapped_lists_are_no_squares() {
    let clean = Board::from_map("..#\n#..", None).unwrap();
    for map in [
        "My board\n0,0,1\n1,0,0\nThe end",
        "# Source: me\n0.0,0.0,1.0\n1.0,0.0,0.0",
        "0.00e+00 0.00e+00 1.00e+00\n1.00e+00 0.00e+00 0.00e+00",
        "grid = [[0, 0, 1], [1, 0, 0]]",
        "[[0, 0,\n1], [1, 0,\n0]]",
        "   0  1  2\n0  .  .  1\n1  1  .  .",
        ",0,1,2\n0,.,.,1\n1,1,.,.",
        " +-----+\n2|. . 1|\n1|1 . .|\n +-----+\n  a b c",
        "  a b c\n1 1 . .\n2 . . 1",
        "```\n\u{1b}[1m001\u{1b}[0m\n100\n```",
    ] {
        assert_eq!(Board::from_map(map, Some("1")).as_ref(), Ok(&clean), "{map:?}");
    }
}

#[test]
fn a_movingai_map_has_its_own_holes_and_size() {
    let map = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..T\r\n@..\r\n";
    assert_eq!(Board::from_map(map, None), Board::from_map("..#\n#..", None));
    assert_eq!(Board::from_map(map, Some("@")).unwrap().holes().count(), 1);
    let message = Board::from_map(&map.replace("height 2", "height 3"), None).unwrap_err().to_string();
    assert!(message.contains("gives the size 3x3, but 2 rows"), "{message}");
}

#[test]
fn blanks_may_be_holes() {
    let clean = Board::from_map("#..\n..#\n.#.", None).unwrap();
    for map in [
        "  0 0\n0 0  \n0   0",
        "  0 0\n0 0\n0   0\n",
        " 00\n00\n0 0",
        " ##\n##\n# #",
        " --\n--\n- -",
        "   0 0\n 0 0\n 0   0",
    ] {
        assert_eq!(Board::from_map(map, Some(" ")).as_ref(), Ok(&clean), "{map:?}");
    }
}

#[test]
fn a_maze_of_lone_walls_is_read_only_if_it_has_one_reading() {
    let read = |map| Board::from_map(map, Some("#"));
    assert!(read("S # #\n# # E").unwrap_err().to_string().contains("lone walls"));
    assert_eq!(read("S   #\n# # E"), read("S...#\n#.#.E"));
}

#[test]
fn random_text_is_refused_or_has_a_cell_for_each_square() {
    let parts = ".~#~1~2~0~10~a~b~A~Title~é~ ~ ~,~;~\t~\n~\n~\n~|~--~+~[~]~[[~]]~{~}~\"~'~=~:~x~│";
    let parts: Vec<_> = parts.split('~').collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut read = 0;
    for _ in 0..20_000 {
        let few: Vec<_> = (0..5).map(|_| parts[random.usize(..parts.len())]).collect();
        let text: String = (0..random.usize(..14)).map(|_| few[random.usize(..few.len())]).collect();
        let holes = [None, Some("#"), Some(" "), Some("|"), Some("")][random.usize(..5)];
        let boards = [
            Board::from_map(&text, holes),
            Clues::read(&text, holes).map(|clues| clues.board().clone()),
            Regions::read(&text, holes).map(|regions| regions.board().clone()),
        ];
        for (columns, rows) in boards.iter().flatten().filter_map(Board::size) {
            assert!(columns.max(rows) <= text.len() as i64 + 1, "{text:?}");
            read += 1;
        }
    }
    assert!(read > 2000, "{read}");
}

#[test]
fn a_row_with_words_beside_it_is_no_title() {
    for map in ["... top\n.#.\n...", "...\n.#.\n... # end", "Map: ...\n.#.\n..."] {
        assert!(Board::from_map(map, None).is_err(), "{map:?}");
    }
    for map in ["### Maze ###\n...\n.#.", "Loading ...\n...\n.#."] {
        assert_eq!(Board::from_map(map, None).unwrap().size(), Some((3, 2)), "{map:?}");
    }
    for regions in ["AABB\nACBB\nCCDD\nCCDD (last)", "Top: AABB\nACBB\nCCDD\nCCDD", "AABB\nACBB\nCCDD\nCCDd"] {
        assert!(regions.parse::<wazir::puzzles::Regions>().is_err(), "{regions:?}");
    }
}

#[test]
fn rows_of_regions_may_mix_capitals_and_lower_case() {
    for text in [
        "AABBB\nACCBB\nACddB\nACdEE\nAAdEE",
        "ÄÄÖÖÖ\nÄÜÜÖÖ\nÄÜßßÖ\nÄÜßÉÉ\nÄÄßÉÉ",
        "AABBB\nACCBB\nACDDB\nACDDB\nAeeee",
        "Daily\nAABBB\nACCBB\nACddB\nACdEE\nAAdEE",
    ] {
        let regions: wazir::puzzles::Regions = text.parse().unwrap();
        assert_eq!(regions.board().size(), Some((5, 5)), "{text:?}");
    }
}

#[test]
fn a_map_may_have_a_letter_for_every_square() {
    for map in ["abc\nd#f\nghi", "абв\nг#д\nежз"] {
        assert_eq!(Board::from_map(map, Some("#")).unwrap().size(), Some((3, 3)), "{map:?}");
    }
}

#[test]
fn a_title_with_spaces_may_have_as_many_letters_as_a_row() {
    for map in ["# Łódź\n.#...\n.#..#", "My map\n.#...\n.#..#"] {
        assert_eq!(Board::from_map(map, Some("#")).unwrap().size(), Some((5, 2)), "{map:?}");
    }
}
