//! A verdict is never a guess: what `check` reads, and what it refuses to choose between.

use crate::common::table::check_table;
use crate::common::{answer, wazir_with};

const QUEENS: &str = "check queen --board 4 --peaceful";

/// The name and verdict of each row of the report on `table`.
#[track_caller]
fn report(options: &str, table: &str) -> Vec<String> {
    let run = wazir_with(&format!("{QUEENS} --report --format csv {options}"), table);
    assert!(run.status <= 1, "{run:?}");
    run.stdout.lines().skip(1).map(|row| row.split(',').take(2).collect::<Vec<_>>().join(": ")).collect()
}

#[track_caller]
fn assert_says(arguments: &str, input: &str, status: i32, words: &str) {
    let run = wazir_with(arguments, input);
    assert!(run.status == status && run.stderr.contains(words), "{arguments} on {input:?}: {run:?}");
}

#[test]
fn known_answers() {
    check_table(include_str!("answers/verdicts.tsv"));
}

#[test]
fn one_solution_on_every_row_is_not_taken_for_the_pupils_answers() {
    let table = "Name,Solution,Antwort\nAda,2 4 1 3,no idea\nBo,2 4 1 3,\n";
    assert_says(&format!("{QUEENS} --report"), table, 2, "name one with --column");
}

#[test]
fn no_column_is_chosen_over_another_that_differs() {
    for (header, named) in [
        ("Name,Correct answer,Your answer", "Your answer"),
        ("Name,Answer 1,Answer 2", "answer_2"),
        ("name,solution,attempt", "attempt"),
        ("Timestamp,Key,Place four queens", "Place four queens"),
    ] {
        let table = format!("{header}\nAda,2 4 1 3,1 2 3 4\n");
        for check in [QUEENS.to_owned(), format!("{QUEENS} --report")] {
            assert_says(&check, &table, 2, "name one with --column");
            let last_heading = header.rsplit(',').next().unwrap();
            assert_says(
                &format!("{check} --column '{named}'"),
                &table,
                1,
                &format!("read the column {last_heading:?}"),
            );
        }
    }
    assert_says(&format!("{QUEENS} --report"), "Name,Correct answer,Your answer\nAda,2 4 1 3,\n", 2, "--column");
    assert_says(&format!("{QUEENS} --report"), "Name,Solution,Pupil wrote\nAda,2 4 1 3,no idea\n", 2, "--column");
    for table in ["name,expected,given\nAda,2 4 1 3,\n", "name,solution,reply\nAda,2 4 1 3,2413\n"] {
        assert_says(&format!("{QUEENS} --report"), table, 2, "--column");
    }
    assert_says("check knight", "move,square,your square\n1,a1,a1\n2,b3,b2\n", 2, "--column");
    assert_says("check knight --column 'your square'", "square,your square\na1,a1\nb3,b2\n", 1, "a1 to b2");
    assert_eq!(report("", "name,answer,answer again\nAda,2 4 1 3,2 4 1 3\n"), ["Ada: ok"]);
    assert_eq!(report("", "name,moves,answer\nAda,4,2 4 1 3\n"), ["Ada: ok"]);
}

#[test]
fn a_named_column_must_be_there() {
    let table = "name,answer\nAda,2 4 1 3\n";
    assert_says(&format!("{QUEENS} --column reply"), table, 2, "no column has the heading \"reply\"");
    assert_says(&format!("{QUEENS} --report --column reply"), table, 2, "no column has the heading \"reply\"");
    assert_says(&format!("{QUEENS} --report --name-column who"), table, 2, "give --name-column a heading");
    assert_says(&format!("{QUEENS} --name-column name"), table, 2, "add --report");
}

#[test]
fn a_forms_export_is_marked() {
    let export = "Timestamp,Email Address,First name,Last name,\"Place four queens,\nas rows\",Score\n\
                  2026-03-05 10:11:12,ada@example.org,Ada,Byron,2 4 1 3,0 / 1\n\
                  2026-03-05 10:14:02,ben@example.org,Ben,Cole,\"1,2,3,4\",0 / 1\n";
    assert_eq!(report("", export), ["Ada Byron: ok", "Ben Cole: clash"]);
    assert_eq!(
        report("--name-column 'last name' --name-column 'first name'", export),
        ["Byron Ada: ok", "Cole Ben: clash"]
    );
    let nameless =
        "ID;Start time;Email;Name;Your answer;Points - Your answer\n1;3/5/26 10:11;ada@example.org;;2 4 1 3;\n";
    assert_eq!(report("", nameless), ["ada@example.org: ok"]);
    assert_says(&format!("{QUEENS} --report"), nameless, 0, "read the column \"Your answer\"\n1 of 1 ok for the queen");
}

#[test]
fn a_pupils_squares_are_gathered_from_any_rows() {
    let table = "name,square\nAda,a2\nBen,a1\nAda,b4\n,c1\nBen,b2\n";
    assert_eq!(report("--pieces 3", table), ["Ada: ok", "Ben: clash"]);
    assert_eq!(report("--pieces 3", &table.replace("square", "answer")), ["Ada: ok", "Ben: clash"]);
}

#[test]
fn clingos_whole_output_is_read() {
    let output = "clingo version 5.6.2\nReading from queens.lp\nSolving...\n\
                  Answer: 1\nq(2,4) q(1,2) q(4,3) q(3,1)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE\n\n\
                  Models       : 2\nCalls        : 1\n\
                  Time         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\nCPU Time     : 0.000s\n";
    assert_says(QUEENS, output, 0, "checked 2 placements for the queen");
    assert_says(QUEENS, &output.replace("q(4,2)", "q(4,4)"), 1, "in placement 2 of 2");
    assert_says(QUEENS, "queen(1,2) queen(2,4) hole(3,1)", 2, "is not a square");
}

#[test]
fn a_table_keeps_to_the_memory_limit_and_needs_no_more_than_a_list() {
    let check = |limit: &str| format!("check knight --board 100 --tour --memory-limit {limit}");
    for format in ["text", "csv"] {
        let tour = answer(&format!("tour knight --board 100 --format {format}"));
        assert_says(&check("600K"), &tour, 0, "checked a route of 9999 moves for the knight");
        assert_says(&check("150K"), &tour, 3, "memory limit");
    }
}

#[test]
fn the_time_limit_holds_while_a_pdf_is_drawn() {
    // Drawing so many numbered tours takes many times the limit.
    let row = format!("Ada,{}\n", answer("tour knight --board 20"));
    let class = format!("name,route\n{}", row.repeat(1000));
    let folder = tempfile::tempdir().unwrap();
    let pdf = folder.path().join("marked.pdf");
    let check = format!("check knight --board 20 --report --time-limit 2 --diagram '{}'", pdf.display());
    assert_says(&check, &class, 3, "time limit");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
