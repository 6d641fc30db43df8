//! Questions as data. The command's tests check their answers and formats.

use std::error::Error;

use wazir::query::{Argument, Format, ParameterKind, Query, Question, Value};
use wazir::{Budget, Mover, Setup, Square};

fn setup() -> Setup {
    let mut setup = Setup::default();
    setup.fen = Some("3/3/2R".into());
    setup
}

fn king() -> Mover {
    Mover::new("king".parse().unwrap(), setup().build().unwrap().0).unwrap()
}

/// An answer that the check `question` accepts.
fn right_answer(question: Question) -> &'static str {
    let answers = [
        (Question::CHECK_LIST, "king: c2; rook: a1"),
        (Question::CHECK_ARMIES, "white: a1 b1; black: a3 b3"),
        (Question::CHECK_BLOCKERS, "king: a1 a3 c3; blocker: a2 b3"),
        (Question::CHECK_COLOURING, "1: a1 a3 c2; 2: b1 b3; 3: a2 c3; 4: b2"),
    ];
    answers.into_iter().find(|&(check, _)| check == question).map_or("a1 a2", |(_, answer)| answer)
}

fn complete(question: Question) -> Query {
    let needed = question.parameters().filter(|&parameter| question.needs(parameter));
    needed.fold(Query::new(question, &king()), |query, parameter| {
        let argument = match parameter.kind() {
            ParameterKind::Square => Argument::Square(Square::new(1, if parameter.name() == "to" { 3 } else { 1 })),
            ParameterKind::Squares => Argument::Squares(vec![Square::new(1, 1), Square::new(1, 2)]),
            ParameterKind::Integer => Argument::Integer(1),
            ParameterKind::Natural if parameter.name() == "colours" => Argument::Natural(4),
            ParameterKind::Natural => Argument::Natural(2),
            ParameterKind::Text if parameter.name() == "list" => Argument::Text("1 king, 1 rook".into()),
            ParameterKind::Text if parameter.name() == "moves" => Argument::Text("2".into()),
            _ => Argument::Text(right_answer(question).into()),
        };
        query.with(parameter.name(), argument).unwrap()
    })
}

#[test]
fn every_question_is_answered_drawn_and_written_in_its_own_formats_alone() {
    let budget = Budget::default();
    for &question in Question::ALL {
        for &format in Format::ALL {
            let answer = complete(question).run(&budget).unwrap();
            let mut out = Vec::new();
            assert!(answer.value().reason().is_none(), "{question:?}");
            assert!(answer.diagram(&budget).unwrap().svg().unwrap().starts_with("<svg"));
            let written = answer.write::<Box<dyn Error>>(&mut out, format, "none", &budget);
            assert_eq!(written.is_ok(), format.require(question.formats()).is_ok(), "{question:?} {format:?}");
            assert_eq!(written.is_ok(), out.ends_with(b"\n"), "{question:?} {format:?}");
        }
    }
}

#[test]
fn every_question_is_found_again_from_its_command() {
    for &question in Question::ALL {
        let line = complete(question).command(&setup());
        let is_given = |name: &str| {
            line.contains(&format!("--{}", name.replace('_', "-")))
                || question.parameters().any(|p| p.name() == name && question.needs(p))
        };
        assert_eq!(Question::find(question.command(), is_given), Some(question), "{line}");
    }
    assert_eq!(complete(Question::COUNT_REACH).command(&setup()), "wazir reach king a1 2 --count --fen '3/3/2R'");
    assert_eq!(complete(Question::CHECK).command(&Setup::default()), "printf %s 'a1 a2' | wazir check king");
}

#[test]
fn a_missing_or_foreign_argument_is_refused() {
    let path = Query::new(Question::PATH, &king());
    let budget = Budget::default();
    assert!(path.run(&budget).unwrap_err().to_string().contains("`from`"));
    assert!(path.clone().with("closed", Argument::Flag(true)).unwrap_err().to_string().contains("\"closed\""));
    assert!(path.with("from", Argument::Natural(1)).is_err());
    assert!(Query::without_piece(Question::TOUR, king().position()).run(&budget).is_err());
}

#[test]
fn the_picture_of_a_list_takes_no_answer_from_it() {
    let budget = Budget::default();
    let answer = complete(Question::ALL_PLACEMENTS).run(&budget).unwrap();
    let _ = answer.diagram(&budget).unwrap();
    let Value::Each(each) = answer.into_value() else { panic!("a list is `Each`") };
    let Value::Number(count) = complete(Question::COUNT_PLACEMENTS).run(&budget).unwrap().into_value() else {
        panic!()
    };
    assert_eq!(count, each.count().into());
}

/// The order of the words is that of the text whose hash the folders of wazir 0.1.0 hold.
#[cfg(feature = "system")]
#[test]
fn the_methods_of_a_mover_name_their_options_to_a_work_folder_in_the_stored_order() {
    use wazir::counts::Shard;
    use wazir::placements::{CoverOptions, Pieces, PlaceOptions};
    use wazir::routes::SimpleWalkOptions;
    use wazir::tours::TourOptions;
    use wazir::{Board, Symmetry};

    let king = Mover::new("king".parse().unwrap(), Board::new(3, 3).unwrap()).unwrap();
    let [a1, b2, c3] = ["a1", "b2", "c3"].map(|name| name.parse().unwrap());
    let assert_named = |count: &dyn Fn(&Budget) -> bool, words: &str| {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("named-{}", std::process::id()));
        assert!(count(&Budget::default().work_dir(&folder)), "{words}");
        let manifest = std::fs::read_to_string(folder.join("wazir-work.json")).unwrap();
        std::fs::remove_dir_all(folder).unwrap();
        assert!(manifest.contains(&format!("\"{words} --board 3x3\"")), "{manifest}");
    };

    let covers = CoverOptions::new().with([b2]).forbid([a1]).pieces(Pieces::Exactly(2)).total(true);
    let covers = covers.distinct(true).symmetric(Symmetry::Diagonal);
    assert_named(
        &|budget| king.count_covers(&covers, Shard::WHOLE, budget).is_ok(),
        "cover king --count --pieces 2 --with b2 --forbid a1 --distinct --symmetric diagonal --total",
    );
    assert_named(
        &|budget| king.placements_by_size(&PlaceOptions::new().with([c3, a1]), budget).is_ok(),
        "place king --by-size --pieces most --with a1 c3",
    );
    assert_named(
        &|budget| king.count_tours(&TourOptions::new().seed(7).distinct(true).to(c3), Shard::WHOLE, budget).is_ok(),
        "tour king --count --to c3 --distinct",
    );
    let loops = SimpleWalkOptions::new().modulo(5).closed(true).from(a1);
    assert_named(
        &|budget| king.simple_walks(Some(3), &loops, "1/2".parse().unwrap(), budget).is_ok(),
        "walks king --simple --moves 3 --from a1 --closed --modulo 5 --shard 1/2",
    );
}
