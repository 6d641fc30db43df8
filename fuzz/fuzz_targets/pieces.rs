//! Piece notation: whatever is read can be described, reads back, and counts the moves that it lists.
//! A list of pieces reads back too, and whatever placement is found for it passes the check.

#![no_main]

use wazir::checks::CheckOptions;
use wazir::kinds::{MixedOptions, PieceList};
use wazir::{Board, Budget, Error, ErrorKind, MoveCount, Mover, Outcome, Outline, Piece, Position, Square, Wrap};

fn place(list: &PieceList) {
    assert_eq!(list.to_string().parse().as_ref(), Ok(list));
    let position = Position::from(Board::new(3, 3).unwrap());
    let budget = Budget::default().threads(1);
    if let Ok(Outcome::Found(placement)) = list.place(&position, &MixedOptions::new(), &budget) {
        assert_eq!(list.check(&position, &placement, &CheckOptions::new(), &budget), Ok(None));
    }
}

/// `None` if the piece has too many paths on this board or leaps out of its plane. No other refusal is allowed.
fn mover(piece: &Piece, position: Position) -> Option<Mover> {
    let is_allowed = |error: &Error| error.kind() == ErrorKind::Limit || error.to_string().contains("in a plane");
    Mover::new(piece.clone(), position).inspect_err(|error| assert!(is_allowed(error), "{error}")).ok()
}

fn count_and_list(mover: &Mover) {
    let from = Square::new(2, 2);
    if let (Ok(moves), Ok(count)) = (mover.moves(from), mover.count_moves(from)) {
        assert_eq!(count, MoveCount::Finite(moves.len() as u64));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(list) = text.parse() {
        place(&list);
    }
    let Ok(piece) = text.parse::<Piece>() else { return };
    assert!(!piece.describe().is_empty());
    assert_eq!(piece.notation().parse().as_ref(), Ok(&piece));
    for wrap in [Wrap::None, Wrap::Klein] {
        let board = Board::builder(13, 11).wrap(wrap).holes([Square::new(4, 4)]).build().unwrap();
        let position = Position::builder(board).enemies([Square::new(2, 5), Square::new(7, 2)]).build().unwrap();
        if let Some(mover) = mover(&piece, position) {
            count_and_list(&mover);
        }
    }
    // The notation is read again for hexagons and for a box, and each refuses some of it.
    for board in [Board::of_outline(Outline::Hexagon(4)), Board::new_box(&[4, 3, 5])] {
        if let Ok(mover) = Mover::new(piece.clone(), board.unwrap()) {
            count_and_list(&mover);
        }
    }
    let far = Square::new(10i64.pow(18), -10i64.pow(18));
    let position =
        Position::builder(Board::infinite()).enemies([Square::new(far.row(), far.column())]).build().unwrap();
    if let Some(mover) = mover(&piece, position) {
        let _ = mover.count_moves(far);
    }
});
