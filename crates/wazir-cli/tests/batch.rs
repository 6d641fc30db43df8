//! `--input`, through the real binary.

use std::io::{BufRead, BufReader, Write};

use crate::common::{assert_fails, command, wazir_with};

const SHIFT: &str = "shift --input -";

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let files = [
        "2b,3,2\n5h,11,25\n",
        "2b,3,2\r\n5h,11,25",
        "2b,3,2\r5h,11,25\r",
        "\u{feff}2b;3;2;;\r\n;;;;\r\n5H;11;+25;;\r\n",
        "2b\t3\t2\n\n5h\t11.0\t25\n",
        "  2b   3 2\n5h 11  25  # far\n",
        "2b, 3, 2\n5h, 11, 25\n",
        "\"2b\",\"3\",\"2\"\n\"5h\", \"11\", \"25\"\n",
        "# cases\nstartPosition,rows,columns\n2b,3,2\n# more\n5h,11,25\n",
        "sep=;\nShifts from each square, 2026;;\n\"Sheet 1\nSheet1\n;;\nColumns;Note;START;Rows\n2;\"a;\"\"b\"\"\nc\";2b;3\n25;#1;5h;11\n",
        "#,cell,rows,columns\n1,2b,3,2\n2,5h,11,25\n",
        "square rows columns\n2b 3 2\nsquare rows columns\n5h 11 25\n",
        "name,start,rows,columns\n#1,2b,3,2\n# old,2b,1,1\n#old,2b,1,1\n\"#b\",5h,11,25\n",
        "\"my\r\nnote\",start,rows,columns\nx,2b,3,2\ny,5h,11,25\n",
        "Sheet1\nstart;rows;columns;\"a\nlong\nnote\"\n2b;3;2;x\n5h;11;25;y\n",
        ",,,\n,start,rows,columns\n,2b,3,2\n,5h,11,25\n",
    ];
    for file in files {
        let little = "\u{feff}".encode_utf16().chain(file.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let big = "\u{feff}".encode_utf16().chain(file.encode_utf16()).flat_map(u16::to_be_bytes).collect();
        for bytes in [file.as_bytes().to_vec(), little, big] {
            let run = wazir_with(SHIFT, bytes);
            assert_eq!((run.status, run.stdout.as_str()), (0, "5d\n8a\n"), "{file:?}: {run:?}");
        }
    }
}

#[test]
fn a_bad_row_with_a_label_is_never_a_comment() {
    let header = "id,start,rows,columns";
    for bad in ["#2,9z,1,25", "#2,2b,1", "#2,,,", "#2", "#2 Ann,2b,x,1", "\"#b\",9z,1,25"] {
        for separator in [",", ";", "\t"] {
            let file = format!("{header}\n#1,2b,3,2\n{bad}\n#3,1a,1,1\n").replace(',', separator);
            let run = wazir_with("shift --keep-going --input -", &file);
            assert_eq!((run.status, run.stdout.as_str()), (2, "5d\nerror\n2b\n"), "{file:?}");
            assert!(run.stderr.starts_with("error: line 3: "), "{run:?}");
        }
    }
    let first_is_bad = wazir_with("shift --keep-going --input -", format!("{header}\n#1,9z,3,2\n#2,1a,1,1\n"));
    assert_eq!(first_is_bad.stdout, "error\n2b\n");
    for file in [
        "id,start,rows,columns\n# hard, I think\n#2024 results\n\"# hard, I think\",,,\n#1,2b,3,2\n",
        "start,rows,columns\n#2b,1,1\n#2,2,1,1\n2b,3,2\n",
        "id,start,rows,columns,note\n#1,2b,3,2,\"two\nlines\"\n",
        "\"#\",\"start\",\"rows\",\"columns\"\n\"#1\",\"2b\",3,2\n\"#\",\"start\",\"rows\",\"columns\"\n",
        "\tid\tstart\trows\tcolumns\n\t# a remark\n\t#a\t2b\t3\t2\n",
    ] {
        let run = wazir_with(SHIFT, file);
        assert_eq!((run.status, run.stdout.as_str()), (0, "5d\n"), "{file:?}: {run:?}");
    }
}

#[test]
fn a_square_is_one_field_or_two_numbers() {
    for file in ["2,2,3,2", "2 2 3 2", "2,2 3 2", "\"2,2\",3,2", "(2, 2),3,2", "2,2;3;2", "start,rows,columns\n2,2,3,2"]
    {
        assert_eq!(wazir_with(SHIFT, file).stdout, "4,5\n", "{file}");
    }
    assert_eq!(wazir_with(SHIFT, "2b,3,2\nb2,3,2\n2,2,3,2\n2b,3,2\n").stdout, "5d\nd5\n4,5\n5d\n");
    for file in
        ["a1\n3,2\nd5\n", "1 1\n3 2\n4 5\n", "Moves from each square\nsquare\na1\n(3,2)\nd5", "cell;x\na1;1\nc2\nd5;3"]
    {
        assert_eq!(wazir_with("moves knight --count --input -", file).stdout, "2\n6\n8\n", "{file}");
    }
}

#[test]
fn a_bad_line_stops_the_run_after_the_answers_before_it() {
    for bad in [
        "2z,3,2",
        "2b,3",
        "2b,3,2,1",
        "2b,,2",
        "2b,x,2",
        "#N/A,3,2",
        "2b,3,2#REF!",
        "2b,1.2E+15,2",
        "2b;3;2",
        "2b,1.000,2",
        "\"2b,3,2",
        "2b,9223372036854775808,0",
    ] {
        let file = format!("2b,3,2\r\n\r\n{bad}\r\n5h,11,25\r\n");
        let run = wazir_with(SHIFT, &file);
        assert_eq!((run.status, run.stdout.as_str()), (2, "5d\n"), "{bad}");
        assert!(run.stderr.starts_with("error: line 3: "), "{run:?}");
        let run = wazir_with("shift --keep-going --input -", &file);
        assert_eq!((run.status, run.stdout.as_str()), (2, "5d\nerror\n8a\n"), "{bad}");
    }
    assert!(wazir_with(SHIFT, "2z,3,2\nstart,rows,columns\n2b,3,2").stderr.starts_with("error: line 1: square \"2z\""));
    assert_eq!(wazir_with("shift --keep-going --input -", "oops\n2b,3,2\n").stdout, "error\n5d\n");
    assert_eq!(wazir_with(SHIFT, "start,rows,columns,id\n2,3,2,7\n").status, 2);
    assert!(wazir_with(SHIFT, "start,rows\n2b,3\n").stderr.contains("a header must name start, rows, columns"));
}

#[test]
fn a_refused_amount_is_given_its_own_reason() {
    for (amount, reason) in [
        ("1.2E+11", "may have been rounded by a spreadsheet"),
        ("-1,2E+11", "may have been rounded by a spreadsheet"),
        ("1e3", "may have been rounded by a spreadsheet"),
        ("3.000", "may mean thousands"),
        ("1.25E+01", "is not a whole number"),
        ("1E-03", "is not a whole number"),
        ("xE+11", "is not a whole number"),
    ] {
        let run = wazir_with(SHIFT, format!("2b;3;2\n2b;{amount};2\n"));
        assert!(run.status == 2 && run.stderr.contains(&format!("line 2: rows \"{amount}\" {reason}")), "{run:?}");
    }
}

#[test]
fn a_rounded_coordinate_is_refused_as_such() {
    for line in ["1.2E+11,1,2,2", "1,1,2,1.2E+11", "\"1.2E+11,1\",a1"] {
        let run = wazir_with("distance knight --board infinite --input -", format!("1,1,2,2\n{line}\n"));
        assert!(run.status == 2 && run.stderr.contains("coordinate \"1.2E+11\" may have been rounded"), "{run:?}");
    }
}

#[test]
fn a_title_has_up_to_ten_lines_and_a_case_count_needs_skip() {
    let titled = |lines| wazir_with(SHIFT, "title\n".repeat(lines) + "start,rows,columns\n2b,3,2\n").status;
    assert_eq!((titled(10), titled(11)), (0, 2));
    assert!(wazir_with(SHIFT, "1\n2b 3 2\n").stderr.contains("--skip 1"));
    assert_eq!(wazir_with("shift --skip 1 --input -", "1\n2b 3 2\n").stdout, "5d\n");
}

#[test]
fn none_is_an_answer_in_every_format() {
    let run = |format| {
        wazir_with(&format!("moves knight --board 3 --keep-going --input - --format {format}"), "a1\nb2\nz9\n").stdout
    };
    assert_eq!(run("text"), "b3 c2\nnone\nerror\n");
    assert_eq!(run("csv"), "start,moves\na1,b3 c2\nb2,none\n,error\n");
    assert!(run("json").starts_with(
        "{\"start\":\"a1\",\"moves\":[\"b3\",\"c2\"]}\n{\"start\":\"b2\",\"moves\":null}\n{\"error\":\"line 3: "
    ));
    assert_eq!(wazir_with("moves knight --board 3 --input -", "b2\n").status, 0);
}

#[test]
fn a_square_that_comes_again_is_answered_in_its_own_style_or_refused_again() {
    let question = "moves --fen 8/8/8/8/8/8/1N6/8 --count --input - --keep-going --format csv";
    let run = wazir_with(question, "b2\n2b\na4\n2,2\n".repeat(20));
    assert_eq!(run.stdout, "start,count\n".to_owned() + &"b2,4\n2b,4\n,error\n\"2,2\",4\n".repeat(20));
    assert!(run.stderr.contains("line 79: the FEN has no piece on a4"), "{run:?}");
}

#[test]
fn a_long_file_gives_the_same_answers_by_either_reader() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut plain = String::new();
    let mut quoted = String::new();
    let mut expected = String::new();
    for _ in 0..30_000 {
        let square = format!("{}{}", random.u8(1..=8), random.char('a'..='h'));
        let mut amount = || random.i64(..) >> random.u32(..64);
        let rows = amount();
        let columns = amount();
        plain += &format!("{square},{rows},{columns}\r\n");
        quoted += &format!("\"{square}\",{rows},{columns}\n");
        expected += &(wazir::find_end_position(&square, rows, columns).unwrap() + "\n");
    }
    for file in [plain, quoted] {
        let run = wazir_with(SHIFT, file + "oops\n");
        assert!(run.stdout == expected && run.stderr.contains("line 30001"), "{}", run.stderr);
    }
}

#[test]
fn lines_that_repeat_get_the_answers_of_the_tolerant_reader() {
    let mut random = fastrand::Rng::with_seed(8);
    let squares = ["a1", "1a", "b2", "B2", "c10", "10c", "aa1", "a11", "1,1", "11,1", "\0a1", "z99"];
    let mut lines = Vec::new();
    while lines.len() < 5000 {
        let line = (squares[random.usize(..squares.len())], ["\n", "\r\n", "\r"][random.usize(..3)]);
        lines.extend(std::iter::repeat_n(line, random.usize(1..4)));
    }
    let run = |quote: &str| {
        let file: String = lines.iter().map(|(square, end)| format!("{quote}{square}{quote}{end}")).collect();
        wazir_with("moves fN --board 30x12 --keep-going --input -", format!("1,1\n{file}"))
    };
    let plain = run("");
    let quoted = run("\"");
    assert!(plain.stdout == quoted.stdout && plain.stderr == quoted.stderr);
    assert_eq!(plain.stdout.lines().count(), lines.len() + 1);
}

#[test]
fn shifts_that_differ_by_whole_turns_get_the_answers_of_the_tolerant_reader() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut lines = Vec::new();
    for index in 0..4000 {
        let square = ["a1", "1a", "b3", "3B", "c2", "2c", "b2", "1,2", "z9"][random.usize(..9)];
        let mut amount = || [random.i64(-9..9), random.i64(-1_100_000..11_000_000)][random.usize(..2)];
        let rows = amount();
        let columns = amount();
        let comma = [",", ", "][index / 50 % 2];
        lines.push((square, format!("{comma}{rows}{comma}{columns}{}", ["\n", "\r\n"][random.usize(..2)])));
    }
    for options in [
        "--board 3",
        "--board 3x12 --holes b2",
        "--board 5x3 --matrix --zero-based --holes c2 --none nowhere",
        "--board 1x3",
        "--board 3 --wrap klein",
        "--board 3 --format csv",
    ] {
        let run = |quote: &str| {
            let file: String = lines.iter().map(|(square, rest)| format!("{quote}{square}{quote}{rest}")).collect();
            wazir_with(&format!("{SHIFT} --keep-going {options}"), format!("a1,0,0\n{file}"))
        };
        let plain = run("");
        let quoted = run("\"");
        assert!(plain.stdout == quoted.stdout && plain.stderr == quoted.stderr, "{options}");
        assert!(plain.stdout.lines().count() > lines.len(), "{options}: {}", plain.stderr);
    }
}

#[test]
fn each_answer_comes_before_the_next_question_is_written() {
    let mut child = command(SHIFT).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("2b,3,2\n", "5d"), ("5h,11,25\r", "8a"), ("\n2b,0,0\r\n", "2b")] {
        questions.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(answers);
    while questions.write_all(b"2b,3,2\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "a closed pipe ends the run quietly");
}

#[test]
fn an_endless_line_is_refused() {
    let mut child = command("shift --keep-going --input -").spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    while questions.write_all(&[b'1'; 4096]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 1: it is past the limit of 1 MiB"));
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    assert_fails("shift --input no-such-file.csv", 2, &["cannot read \"no-such-file.csv\""]);
    assert!(wazir_with("shift --map - --input -", "...\n").stderr.contains("can be read only once"));
    assert_fails("shift 2b 3 2 --skip 1", 2, &["--skip"]);
    assert_fails("shift --input .", 2, &["cannot read \".\""]);
}

#[test]
fn a_stream_without_questions_is_refused() {
    let long_comment = format!("#{}\n", "-".repeat(1 << 19));
    for idle in ["\n".repeat(2_000_001), long_comment.repeat(130)] {
        let run = wazir_with(SHIFT, format!("2b,3,2\n{idle}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, "5d\n"));
        assert!(run.stderr.contains("no question since line 2"), "{run:?}");
    }
}
