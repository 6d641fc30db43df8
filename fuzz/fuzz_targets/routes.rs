//! Answers in any form: whatever is read lies on the board, and can be checked and drawn.

#![no_main]

use wazir::checks::{CheckOptions, InputFormat};
use wazir::diagram::Diagram;
use wazir::input::read_answer_text;
use wazir::query::{Argument, Query, Question};
use wazir::{Board, Budget, Mover, Notation, Piece, Square};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let holed = Board::builder(3, 2).holes([Square::new(2, 2)]).build().unwrap();
    let board =
        [holed, Board::new(2, 4).unwrap(), Board::new(3, 3).unwrap(), Board::infinite()][bytes.len() % 4].clone();
    let budget = Budget::default();
    let notation = Notation::for_board(&board);
    let Ok(text) = read_answer_text(bytes, &board, &budget) else { return };
    let knight = Mover::new(Piece::knight(), board).unwrap();
    let list = Query::of_list(Question::CHECK_LIST, &"2 kings, 1 rook".parse().unwrap(), knight.position());
    let colouring = Query::new(Question::CHECK_COLOURING, &knight).with("colours", Argument::Natural(2));
    for query in [list, colouring] {
        if let Ok(answer) = query.unwrap().with("text", Argument::Text(text.clone())).unwrap().run(&budget) {
            let _ = answer.diagram(&budget);
        }
    }
    let plain = CheckOptions::new;
    let format = InputFormat::ALL[bytes.len() % InputFormat::ALL.len()];
    let peaceful = || plain().peaceful(true);
    for options in [plain(), plain().tour(true), peaceful(), plain().each_line(true), peaceful().input_format(format)] {
        let Ok(verdict) = knight.check_text(&text, &notation, &options, &budget) else { continue };
        assert!(verdict.answers().iter().flatten().all(|&square| knight.board().contains(square)));
        if verdict.fault().is_some() && knight.board().size().is_some() {
            let _ = Diagram::check(&knight, verdict.squares(), &options, verdict.fault(), &notation);
        }
    }
});
