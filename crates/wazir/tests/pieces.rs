//! Betza notation, names and descriptions.

use wazir::{Board, ErrorKind, Mover, Piece, Square};

fn piece(text: &str) -> Piece {
    text.parse().unwrap()
}

fn message(text: &str) -> String {
    text.parse::<Piece>().unwrap_err().to_string()
}

#[test]
fn directions_select_the_documented_leaps() {
    let table: &[(&str, &[(i64, i64)])] = &[
        ("fN", &[(-1, 2), (1, 2)]),
        ("ffN", &[(-1, 2), (1, 2)]),
        ("fsN", &[(-2, 1), (2, 1)]),
        ("rN", &[(2, -1), (2, 1)]),
        ("rvN", &[(1, -2), (1, 2)]),
        ("rfN", &[(1, 2)]),
        ("frN", &[(2, 1)]),
        ("vN", &[(-1, -2), (-1, 2), (1, -2), (1, 2)]),
        ("sN", &[(-2, -1), (-2, 1), (2, -1), (2, 1)]),
        ("fhN", &[(-2, 1), (-1, 2), (1, 2), (2, 1)]),
        ("rhN", &[(1, -2), (1, 2), (2, -1), (2, 1)]),
        ("hrN", &[(-2, 1), (-1, -2), (1, 2), (2, -1)]),
        ("hlN", &[(-2, -1), (-1, 2), (1, -2), (2, 1)]),
        ("ffrrN", &[(-1, 2), (1, 2), (2, -1), (2, 1)]),
        ("f(1,4)", &[(-1, 4), (1, 4)]),
        ("fsW", &[(-1, 0), (0, 1), (1, 0)]),
        ("flF", &[(-1, 1)]),
        ("fK", &[(-1, 1), (0, 1), (1, 1)]),
    ];
    for (text, leaps) in table {
        let moves = Mover::new(piece(text), Board::infinite()).unwrap().moves(Square::new(0, 0)).unwrap();
        assert_eq!(moves.iter().map(|to| (to.column(), to.row())).collect::<Vec<_>>(), *leaps, "{text}");
    }
}

#[test]
fn spellings_of_one_piece_are_equal() {
    let pairs = [
        ("K", "WF"),
        ("Q", "WWFF"),
        ("R4", "W4"),
        ("NN", "N0"),
        ("4,5", "(5,4)"),
        ("(1,4)(1,4)", "(1,4)0"),
        ("L", "CAMEL"),
        ("mcN", "N"),
    ];
    for (left, right) in pairs {
        assert_eq!(piece(left), piece(right));
    }
    assert_ne!(piece("R"), piece("R7"));
}

#[test]
fn bad_notation_points_at_the_letter() {
    let table = [
        ("NjB", "\"j\" at position 2"),
        ("yW", "\"y\" at position 1"),
        ("nafW", "\"n\" at position 1"),
        ("afzB", "\"z\" at position 3"),
        ("afiW", "\"i\" at position 3"),
        ("ceafF", "\"e\" at position 2"),
        ("afhN", "\"h\" at position 3"),
        ("afpW", "\"p\" at position 3"),
        ("fa[F?R]", "\"a\" at position 2"),
        ("cabK", "always ends where it started"),
        ("NX", "\"X\" at position 2"),
        ("N(", "its end (position 3)"),
        ("f", "its end (position 2)"),
        ("fhW", "\"h\" at position 2"),
        ("frK", "\"r\" at position 2"),
        ("hrfN", "\"h\" at position 1"),
        ("hrF", "\"h\" at position 1"),
        ("fsF", "\"s\" at position 2"),
        ("pW", "\"p\" at position 1"),
        ("npR", "\"p\" at position 2"),
        ("[R?B]", "\"R\" at position 2"),
        ("n[F-W]", "\"n\" at position 1"),
        ("[F?fR]", "\"f\" at position 4"),
        ("NN2", "\"2\" at position 3"),
        ("(1000000001,1)", "\"1\" at position 2"),
    ];
    for (text, place) in table {
        assert!(message(text).contains(place), "{}", message(text));
    }
    assert_eq!("N".repeat(1001).parse::<Piece>().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_mistyped_name_suggests_the_nearest() {
    for (text, name) in
        [("knigt", "knight"), ("Bihsop", "bishop"), ("QEEN", "queen"), ("griffen", "griffon"), ("rok", "rook")]
    {
        assert!(message(text).contains(&format!("`{name}`")), "{}", message(text));
    }
}

#[test]
fn a_name_that_is_like_none_suggests_only_the_list() {
    let advice = "`wazir pieces` lists the names, and Betza notation such as BN works too";
    assert_eq!(message("wyvern"), format!("there is no piece named \"wyvern\": {advice}"));
    assert!(message("kniiiight").contains("the nearest name is `knight`"));
}

#[test]
fn pieces_describe_themselves() {
    assert_eq!(Piece::named().count(), 38);
    assert_eq!(piece("knight").describe(), "Leaps 2 squares one way and 1 to the side, over anything in between.");
    assert_eq!(
        piece("pawn").describe().lines().collect::<Vec<_>>(),
        [
            "Steps 1 square in a straight line: forward only. This move cannot capture.",
            "Steps 1 square diagonally: forward-left or forward-right only. This move must capture, en passant too.",
            "Leaps 2 squares in a straight line: forward only. The squares on the way must be empty. \
             This move cannot capture. It starts only from the side's second row.",
        ]
    );
}

#[test]
fn the_usual_other_names_are_read() {
    let alike = [
        ("mao", "horse"),
        ("pao", "cannon"),
        ("vao", "mBcpB"),
        ("princess", "archbishop"),
        ("Cardinal", "archbishop"),
        ("empress", "chancellor"),
        ("marshal", "chancellor"),
        ("mann", "king"),
        ("gryphon", "griffon"),
    ];
    for (name, usual) in alike {
        assert_eq!((piece(name), piece(name).to_string()), (piece(usual), name.to_lowercase()));
    }
    assert_ne!(piece("mao"), piece("moa"));
    assert_eq!(piece("mBcpB").name(), None);
}

#[test]
fn words_get_no_error_about_notation() {
    for text in ["queen,knight", "Queen + Knight", "white queen", "fox", "chess", "DragonKing", "WYVERN", "конь", "♞"]
    {
        assert!(message(text).starts_with("there is no piece named"), "{}", message(text));
    }
    assert!(message("queen,knight").contains("one piece"));
}
