//! Answers in any form, alone or as the table of a class: whatever is read lies on the board, and can be checked and
//! drawn. The first byte chooses the board and the forced format, and the rest is the file.

#![no_main]

use std::sync::LazyLock;

use wazir::checks::{CheckOptions, InputFormat};
use wazir::diagram::Diagram;
use wazir::input::read_answer_text;
use wazir::query::{Argument, Query, Question};
use wazir::{Board, Budget, Mover, Notation, Outline, Piece, Square};

static MOVERS: LazyLock<Vec<Mover>> = LazyLock::new(|| {
    let hexagon = Board::of_outline(Outline::Hexagon(2)).unwrap();
    let boards = [
        Board::builder(3, 2).holes([Square::new(2, 2)]).build(),
        Board::new(2, 4),
        Board::new(3, 3),
        Ok(Board::infinite()),
        hexagon.to_builder().holes([Square::new(2, 2)]).build(),
        Board::of_outline(Outline::Hexagon(3)),
        Board::of_outline(Outline::Triangle(3)),
        Board::builder(3, 2).hexagons().build(),
        Board::new_box(&[2, 3, 2]),
    ];
    let mut movers = Vec::from(boards.map(|board| Mover::new(Piece::knight(), board.unwrap()).unwrap()));
    let graph = Board::from_graph("a,1\n1,\"b c\"\n1,2\n", false).unwrap();
    movers.push(Mover::new(Piece::on_graph(), graph).unwrap());
    movers
});

/// Checks `text` as a route and as a placement of one kind of piece.
fn check_squares(mover: &Mover, text: &str, format: InputFormat, budget: &Budget) {
    let board = mover.board();
    let notation = Notation::for_board(board);
    let plain = CheckOptions::new;
    let peaceful = || plain().peaceful(true);
    for options in [plain(), plain().tour(true), peaceful(), plain().each_line(true), peaceful().input_format(format)] {
        let Ok(verdict) = mover.check_text(text, &notation, &options, budget) else { continue };
        assert!(verdict.answers().iter().flatten().all(|&square| board.contains(square)));
        if verdict.fault().is_some() && board.size().is_some() {
            let _ = Diagram::check(mover, verdict.squares(), &options, verdict.fault(), &notation);
        }
    }
}

/// Checks `text` as a placement of several kinds and as a colouring.
fn check_kinds(mover: &Mover, text: &str, budget: &Budget) {
    let list = Query::of_list(Question::CHECK_LIST, &"2 kings, 1 rook".parse().unwrap(), mover.position());
    let colouring = Query::new(Question::CHECK_COLOURING, mover).with("colours", Argument::Natural(2));
    // A graph has no kings, and so no such list.
    for query in [list, colouring].into_iter().flatten() {
        let _ = query.report(text, budget);
        if let Ok(answer) = query.with("text", Argument::Text(text.to_owned())).unwrap().run(budget) {
            let _ = answer.diagram(budget);
        }
    }
}

/// Judges `text` as the answers of a class.
fn report(mover: &Mover, text: &str, budget: &Budget) {
    let board = mover.board();
    for options in [CheckOptions::new(), CheckOptions::new().each_line(true)] {
        for row in mover.report(text, &Notation::for_board(board), &options, budget).unwrap_or_default() {
            assert!(row.squares().iter().all(|&square| board.contains(square)));
            assert!(row.is_ok() || !row.message().is_empty());
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, file)) = bytes.split_first() else { return };
    let choice = usize::from(choice);
    let mover = &MOVERS[choice % MOVERS.len()];
    let format = InputFormat::ALL[choice / MOVERS.len() % InputFormat::ALL.len()];
    let budget = Budget::default();
    let Ok(text) = read_answer_text(file, mover.board(), &budget) else { return };
    check_squares(mover, &text, format, &budget);
    check_kinds(mover, &text, &budget);
    report(mover, &text, &budget);
});
