//! Reading routes in every form, and naming their faults.

use std::io::Read;

use wazir::checks::{Answers, CheckOptions, FaultKind};
use wazir::input::read_answer_text;
use wazir::query::{Argument, Query, Question};
use wazir::tours::TourOptions;
use wazir::{Board, Budget, ErrorKind, Mover, Notation, Position, Result, Square, Wrap};

fn squares(text: &str) -> Vec<Square> {
    text.split_whitespace().map(|square| square.parse().unwrap()).collect()
}

fn read_route(input: impl Read, board: &Board, notation: &Notation) -> Result<Answers> {
    let knight = Mover::new("knight".parse()?, board.clone())?;
    let text = read_answer_text(input, board, &Budget::default())?;
    let verdict = knight.check_text(&text, notation, &CheckOptions::new(), &Budget::default());
    Ok(verdict?.answers().clone())
}

trait AllSquares {
    fn squares(&self) -> Vec<Square>;
}

impl AllSquares for Answers {
    fn squares(&self) -> Vec<Square> {
        self.iter().flatten().copied().collect()
    }
}

fn read_on(board: &Board, text: impl AsRef<[u8]>) -> Result<Answers> {
    read_route(text.as_ref(), board, &Notation::for_board(board))
}

fn read(text: impl AsRef<[u8]>) -> Result<Answers> {
    read_on(&Board::new(4, 3).unwrap(), text)
}

#[test]
fn every_form_of_list_reads_alike() {
    let forms = [
        "a1 b3 d2",
        "A1,B3, D2,\r\n",
        "1a-3b-2d",
        "a1 - b3 -- d2",
        "a1->b3 --> d2",
        "a1 → b3 => d2",
        "a1–b3—d2",
        "\u{feff}a1\r\rb3\rd2\u{1a}",
        "['a1', 'b3', 'd2']",
        "1,1 2,3 4,2",
        "1,1-2,3-4,2",
        "1,1 - 2,3 -> 4,2",
        "1,1,2,3,4,2",
        "1 1\n2 3\n4 2\n",
        "1;1\n;\n2;3\n4;2\n",
        "(1,1)-(2,3)-(4,2)",
        "[(1, 1), (2, 3), (4, 2)]",
        "[[1,1],[2,3],[4,2]]",
        "[\n [\n  1,\n  1\n ],\n [\n  2,\n  3\n ],\n [\n  4,\n  2\n ]\n]",
        "[[1. 1.]\n [2. 3.]\n [4. 2.]]",
        "a1 2,3 2d",
        "```json\n{\"tour\": [\"a1\", \"b3\", \"d2\"]}\n```",
        "1. a1 2. b3 3. d2",
        "1: (1, 1)\n2: (2, 3)\n3: (4, 2)",
        "# from a1\na1 # the start\nb3 d2 # 2 moves",
        "Knight's tour of 4x3\n\nSolution 1\na1 b3 d2",
        "Tour from a1:\na1 b3 d2",
        "route = [(1, 1), (2, 3), (4, 2)]",
        "move,square\n0,a1\n1,b3\n2,d2",
        "Square;Note\n\"1,1\";start\n2,3;\n4,2;end",
        "step,row,column\n1,1,1\n2,3,2\n3,2,4",
        "x y\n1 1\n2 3\n4 2",
        "   x  y\n0  1  1\n1  2  3\n2  4  2",
        "\"x\" \"y\"\n\"1\" 1 1\n\"2\" 2 3\n\"3\" 4 2",
        "  square\n0     a1\n1     b3\n2     d2",
        "{\"piece\": \"knight\", \"squares\": 3, \"route\": [\"a1\", \"b3\", \"d2\"], \"seed\": 1}",
        "a1-b3\nb3-d2",
        "1. a1-b3 2. b3-d2",
        "(1,1) -> (2,3)\n(2,3) -> (4,2)",
        "from,to\na1,b3\nb3,d2",
        "[((1, 1), (2, 3)), ((2, 3), (4, 2))]",
        "Step 1: a1\nStep 2: b3\nStep 3: d2",
        "Move 0: (1, 1)\nMove 1: (2, 3)\nMove 2: (4, 2)",
        "1) a1\n2) b3\n3) d2",
        "1\ta1\n2\tb3\n3\td2",
        "a1, b3, d2.",
        "(1,1), (2,3), (4,2).",
        "array([[1, 1],\n       [2, 3],\n       [4, 2]], dtype=int32)",
        "[{\"x\":1,\"y\":1},{\"y\":3,\"x\":2},{\"x\":4,\"y\":2}]",
        "{\"route\": [{\"move\": 0, \"square\": \"1,1\"},\n{\"square\": \"b3\"}, {\"row\": 2,\n\"col\": 4}]}",
        "Jo\na1 b3 d2",
        "a1 to b3 then d2",
        "a1 to b3, and then b3 to d2",
        "Na1 Nb3 Nxd2",
        "♘a1 ♘b3 ♘d2",
        "a1 b3 d2 (2 moves)",
        "a1 b3 d2\n(3 squares)",
        "1. 1,1 2. 2,3 3. 4,2",
        "move,square\n3,d2\n1,a1\n2,b3",
        "step,x,y\nstart,1,1\n2,4,2\n1,2,3",
        "move,square\n,a1\n2,b3\n3,d2",
        "Name,Your route\nAda,a1 b3 d2",
        "a1 b3 d2\nTook 3s for 1,234 nodes",
        "start,to,path\na1,d2,a1 b3 d2\na1,b2,none",
        "{'path': [(1, 1), (2, 3),\n (4, 2)]}",
    ];
    for form in forms {
        assert_eq!(
            read(form).unwrap_or_else(|error| panic!("{form:?}: {error}")).squares(),
            squares("a1 b3 d2"),
            "{form:?}"
        );
    }
    let units = || "\u{feff}a1 → b3\r\nd2".encode_utf16();
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    for bytes in [&little[..], &big[..], b"# caf\xe9\na1 b3 d2"] {
        assert_eq!(read(bytes).unwrap().squares(), squares("a1 b3 d2"));
    }
}

#[test]
fn every_form_of_grid_reads_alike() {
    let forms = [
        "- 2 - -\n- - - 3\n1 - - -",
        ". 1 . .\n. . . 2\n0 . . .",
        "0 2 0 0\n0 0 0 3\n1 0 0 0",
        "[[-1, 1, -1, -1], [-1, -1, -1, 2], [0, -1, -1, -1]]",
        "[[None, 2, None, None],\n [None, None,\n  None, 3],\n [1, None, None, None]]",
        "[[0. 2. 0. 0.]\n [0. 0. 0. 3.]\n [1. 0. 0. 0.]]",
        "array([[0, 2, 0, 0],\n       [0, 0, 0, 3],\n       [1, 0, 0, 0]])",
        "Jo\n- 2 - -\n- - - 3\n1 - - -",
        "[0 2 0 0; 0 0 0 3; 1 0 0 0]",
        "[[\"#\", 2, null, null], [null, null, null, 3], [1, null, null, null]]",
        "0;2;0;0\n0;0;0;3\n1;0;0;0",
        "Solution:\n+--+--+--+--+\n| .|02| .| .|\n| .| .| .|03|\n|01| .| .| .|\n+--+--+--+--+",
        "# my route\n# 2 # #\n# # # 3 # the end\n1 # # #",
    ];
    for form in forms {
        assert_eq!(
            read(form).unwrap_or_else(|error| panic!("{form:?}: {error}")).squares(),
            squares("a1 b3 d2"),
            "{form:?}"
        );
    }
}

#[test]
fn pairs_follow_the_notation() {
    let board = Board::new(4, 3).unwrap();
    let matrix = Notation::default().matrix(&board).unwrap().zero_based();
    for text in ["[(2, 0), (0, 1)]", "column,row\n0,2\n1,0"] {
        assert_eq!(read_route(text.as_bytes(), &board, &matrix).unwrap().squares(), squares("a1 b3"));
    }
    let far = read_on(&Board::infinite(), "0,0 -1,-2 -> -3,-1-(-5,0)").unwrap();
    assert_eq!(far.squares(), squares("0,0 -1,-2 -3,-1 -5,0"));
    assert_eq!(read("1a b3").unwrap().notation().write(Square::new(4, 2)), "2d");
    assert_eq!(read("1,1 b3").unwrap().notation().write(Square::new(4, 2)), "4,2");
}

#[test]
fn two_readings_are_told_apart_or_named() {
    let narrow = Board::new(2, 3).unwrap();
    assert_eq!(read_on(&narrow, "1 1\n1 2\n2 2").unwrap().squares(), squares("a1 a2 b2"));
    assert_eq!(read_on(&narrow, "3 4\n2 5\n1 6").unwrap().squares(), squares("a1 a2 a3 b3 b2 b1"));
    let both = read_on(&Board::new(2, 1).unwrap(), "2 1").unwrap();
    assert!(both.squares() == squares("b1 a1") && both.note().unwrap().contains("pairs"));
    assert_eq!(read_on(&Board::default(), "1,2 3,4\n5,6 7,8").unwrap().squares(), squares("a2 c4 e6 g8"));
    let error = read_on(&Board::default(), "1 2 3 4\n5 6 7 8").unwrap_err().to_string();
    assert!(error.contains("4 columns and 2 rows, but the board is 8x8"), "{error}");
    let window = read_on(&Board::infinite(), "- 1\n- -\n0 -").unwrap();
    assert!(window.squares() == squares("a1 b3") && window.note().is_some());
}

#[test]
fn several_answers_are_kept_apart() {
    let count = |text| read_on(&Board::default(), text).unwrap().iter().len();
    assert_eq!(count("a1 b3 d4\na1 c2 d4"), 2);
    assert_eq!(count("a1 a2 b2 b1\nb1 b2 a2 a1\nb2 a2 a1 b1"), 3);
    assert_eq!(count("{\"routes\": [[\"a1\", \"b3\", \"d4\"], [\"a1\", \"c2\", \"d4\"]]}"), 2);
    assert_eq!(count("{\"path\":[\"a1\",\"b3\",\"d4\"]}\n{\"path\":[\"a1\",\"c2\",\"d4\"]}"), 2);
    assert_eq!(count("path\n\"1,1 2,3 4,4\"\n\"1,1 3,2 4,4\""), 2);
    assert_eq!(count("route,square\n1,a1\n1,b3\n1,d4\n2,a1\n2,c2\n2,d4"), 2);
    assert_eq!(count("{\"routes\": [[[1, 1], [2, 3]], [[2, 1], [3, 3], [4, 5]]]}"), 2);
    assert_eq!(count("name,route\nAl,a1 b3 d4\nJo,b1 c3"), 2);
    assert_eq!(count("route,square\n1,a1\n1,b3\n1,d4\n2,b1\n2,c3"), 2);
    assert_eq!(count("tour\na1\nb3"), 1);
    assert_eq!(count("a1 b3 d4\nf5 h6 g8"), 1);
}

#[test]
fn what_cannot_be_read_is_an_error_with_its_place() {
    let cases = [
        ("none", "line 1, column 1: \"none\" is not a square"),
        ("a1 b3\nd2 bx", "line 2, column 4: \"bx\" is not a square"),
        ("aa b3 d2\nb1", "line 1, column 1: \"aa\" is not a square"),
        ("a1 b3 e5", "line 1, column 7: square \"e5\" is off the board"),
        ("1,1 2,3 4", "line 1, column 9: \"4\" is not a square"),
        ("a1 2 b3", "line 1, column 4: \"2\" is not a square"),
        ("NaN 1\n2 3", "\"NaN\" is not a square"),
        ("about 1,1\n2,3", "1,1 may be part of the answer"),
        ("#REF!,1\n2,3", "\"#REF!\" is not a square"),
        ("1.5,2", "\"1.5\" is not a square"),
        ("[(0, 0), (1, 2)]", "--zero-based"),
        ("99999999999999999999,1", "off the board"),
        ("1-1-2-3", "\"2-3\" is not a square"),
        ("1 -> 1", "\"1 -> 1\" is not a square"),
        ("1. a1 3. b3 2. d2", "\"3.\" stands where the number 2 should"),
        ("Step 1: a1\nStep 1: b3", "stands where the number 2 should"),
        ("a1 (1)\nb3 (3)\nd2 (2)", "is not a square"),
        ("a1 comes 1\nb3 comes 3\nd2 comes 2", "may give the moves another order"),
        ("Zug,square\n1,a1\n3,b3\n2,d2", "the numbers in the column \"Zug\""),
        ("a1 b3 d2 (3 moves)", "does not count the list"),
        ("a1 b3 d2\nBack to a1", "a1 may be the last square of the route"),
        ("a1 b3\nAnd at last e5", "e5 may be part of the answer"),
        ("Qa1 Qb3", "\"Qa1\" is off the board"),
        ("No route from a1 to b3", "is not a square"),
        ("{\"route\": [\"a1\", \"b3\"], \"mine\": [\"a1\", \"a2\"]}", "name one with --column"),
        ("1 4 7 10\n12 9 2\n3 6 11 8", "line 2, column 1: \"12\" starts a row of 3 cells"),
        ("1 12 3\n4 9 6\n7 2 11\n10 5 8", "3 columns and 4 rows, but the board is 4x3"),
        ("1 4 7 10\n12 9 2 S\n3 6 11 8", "line 2, column 8: \"S\" is no move number"),
        ("1 1 1\n2 2 3", "3 columns and 2 rows"),
        ("a1-b3\nb3-d2\nc2-a3", "line 3, column 1: \"c2\" does not start where"),
        ("al\nb3\nd2", "\"al\" is not a square"),
        ("1 a1\n3 b3", "line 2, column 1: \"3\" is not a square"),
        ("[{\"x\":1,\"y\":1},\n{\"x\":2}]", "line 2: this object"),
        ("move,square\n1,a1\n2,\n3,d2", "line 3, column 1: \"2,\" has nothing in the column"),
        ("{\"route\": [\"a1\",", "cut short"),
        ("{\"route\": null}", "no list of squares"),
        (" \n# nothing", "there is no route"),
        ("a1 b3\0", "byte 6: this is binary"),
    ];
    for (text, expected) in cases {
        let error = read(text).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(expected), "{text:?}: {error}");
    }
}

/// The same bytes for ever.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + read) % self.0.len();
        Ok(read)
    }
}

#[test]
fn endless_input_is_refused() {
    for board in [Board::default(), Board::infinite()] {
        for text in ["\0", "\n", "-\n", "1,1 2,3\n"] {
            let input = Endless(text.repeat(4096).into_bytes(), 0);
            let error = read_route(input, &board, &Notation::default()).unwrap_err().to_string();
            assert!(error.contains("endless") || error.contains("binary"), "{error}");
        }
    }
}

#[test]
fn random_text_never_panics() {
    let parts = "a1|3b|1|2|0|-|−|+|,| |\n|\r|[|]|(|)|{|}|\"|'|#|.|:|;|=|>|x|é|→|\t|row|column|square|route|\"route\":[|{\"|\u{feff}";
    let parts: Vec<&str> = parts.split('|').collect();
    let mut random = fastrand::Rng::with_seed(4);
    let boards = [Board::new(2, 2).unwrap(), Board::new(3, 1).unwrap(), Board::infinite()];
    let movers = boards.clone().map(|board| Mover::new("king".parse().unwrap(), board).unwrap());
    for round in 0..60_000 {
        let text: String = (0..random.usize(..12)).map(|_| parts[random.usize(..parts.len())]).collect();
        let board = &boards[round % 3];
        if let Ok(route) = read_on(board, &text) {
            assert!(route.squares().iter().all(|&square| board.contains(square)), "{text:?}");
        }
        let options = CheckOptions::new().peaceful(random.bool()).each_line(round % 5 == 0);
        if let Ok(verdict) = movers[round % 3].check_text(&text, &Notation::default(), &options, &Budget::default()) {
            let read = verdict.answers();
            assert!(read.iter().len() > 0 && read.squares().iter().all(|&square| board.contains(square)), "{text:?}");
        }
    }
}

fn fault(mover: &Mover, route: &str, options: &CheckOptions) -> Option<(FaultKind, String)> {
    let fault = mover.check(&squares(route), options, &Budget::default()).unwrap();
    fault.map(|fault| (fault.kind(), fault.reason().to_string()))
}

#[test]
fn the_first_fault_is_named() {
    let wazir = Mover::new("wazir".parse().unwrap(), Board::new(3, 2).unwrap()).unwrap();
    let route = CheckOptions::new();
    let tour = CheckOptions::new().tour(true);
    let closed = CheckOptions::new().closed(true);
    for (text, options) in
        [("a1", &route), ("a1 b1 a1", &route), ("a1 a2 b2 b1 c1 c2", &tour), ("a1 b1 c1 c2 b2 a2", &closed)]
    {
        assert_eq!(fault(&wazir, text, options), None);
    }
    for options in [&tour, &closed] {
        assert_eq!(fault(&wazir, "a1 b1 c1 c2 b2 a2 a1", options), None);
    }
    let cases = [
        (
            "a1 b1 c2 a1",
            &route,
            FaultKind::IllegalMove,
            "move 2, from b1 to c2, is illegal: the wazir has no such move",
        ),
        ("a1 a1", &route, FaultKind::IllegalMove, "repeats the square"),
        (
            "a1 b1 b2 b1 a2",
            &tour,
            FaultKind::RepeatedSquare,
            "move 3, from b2 to b1, is a repeat: it comes back to the square of move 1",
        ),
        ("a1 b1 b2 a2", &tour, FaultKind::MissedSquare, "c1 is missed: the route visits 4 of the 6 squares"),
        ("a1 a2 b2 b1 c1 c2", &closed, FaultKind::NotClosed, "does not close from c2 back to a1"),
        ("a1 a2 b2 b1 c1 c2 a1", &tour, FaultKind::NotClosed, "does not close from c2 back to a1"),
    ];
    for (text, options, kind, words) in cases {
        let found = fault(&wazir, text, options).unwrap();
        assert!(found.0 == kind && found.1.contains(words), "{text}: {found:?}");
    }
}

#[test]
fn only_the_last_move_captures() {
    let position =
        Position::builder(Board::new(4, 1).unwrap()).friends(squares("a1")).enemies(squares("c1")).build().unwrap();
    let rook = Mover::new("rook".parse().unwrap(), position).unwrap();
    let route = CheckOptions::new();
    assert_eq!(fault(&rook, "a1 b1 a1 c1", &route), None);
    assert!(fault(&rook, "a1 c1 d1", &route).unwrap().1.contains("only the last move may"));
    assert!(fault(&rook, "a1 d1", &route).unwrap().1.contains("a piece is in the way"));
    assert!(fault(&rook, "b1 a1", &route).unwrap().1.contains("a friend"));
    assert!(fault(&rook, "a1 b1 c1", &route.clone().tour(true)).unwrap().1.contains("occupied"));
}

#[test]
fn single_moves_agree_with_the_mover() {
    for wrap in [Wrap::None, Wrap::Torus, Wrap::Mobius, Wrap::Klein] {
        for piece in ["knight", "(1,8)", "fsW", "(0,9)", "queen", "horse", "pawn"] {
            let board = Board::builder(9, 4).wrap(wrap).holes(squares("c2")).build().unwrap();
            let mover = Mover::new(piece.parse().unwrap(), board.clone()).unwrap();
            let all = || {
                (0..36).map(|index| Square::new(index % 9 + 1, index / 9 + 1)).filter(|&square| board.contains(square))
            };
            for (from, to) in all().flat_map(|from| all().map(move |to| (from, to))) {
                let fault = mover.check(&[from, to], &CheckOptions::new(), &Budget::default()).unwrap();
                assert_eq!(fault.is_none(), mover.moves(from).unwrap().contains(to), "{piece} {wrap:?} {from} {to}");
            }
        }
    }
}

#[test]
fn any_swap_in_a_tour_is_caught() {
    let knight = Mover::new("knight".parse().unwrap(), Board::default()).unwrap();
    let tour = knight.tour(&TourOptions::new().closed(true), &Budget::default()).unwrap().found().unwrap();
    for index in 0..63 {
        let mut route: Vec<Square> = tour.squares().collect();
        route.swap(index, index + 1);
        let fault = knight.check(&route, &CheckOptions::new().closed(true), &Budget::default()).unwrap().unwrap();
        assert_eq!(
            (fault.kind(), fault.move_number().unwrap()),
            (FaultKind::IllegalMove, if index == 0 { 2 } else { index })
        );
    }
}

#[test]
fn a_grid_is_drawn_with_its_own_numbers() -> Result<()> {
    let knight = Mover::new("knight".parse()?, Board::new(4, 3)?)?;
    let budget = Budget::default();
    for (grid, top_row) in
        [("0 3 6 9\n11 8 1 4\n2 5 10 17", "|(0) 3  6  . |"), ("1 4 7 10\n12 9 2 5\n3 6 11 18", "|(1) 4  7  . |")]
    {
        let query = Query::new(Question::CHECK_TEXT, &knight).with("tour", Argument::Flag(true))?;
        let query = query.with("text", Argument::Text(grid.to_owned()))?;
        let alone = query.run(&budget)?.diagram(&budget)?;
        let in_report = query.judgement_diagram(&query.report(grid, &budget)?[0])?;
        for picture in [alone.text(false)?, in_report.text(false)?] {
            assert!(picture.contains(top_row), "{picture}");
        }
    }
    Ok(())
}
