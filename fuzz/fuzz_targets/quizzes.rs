//! The files of a quiz: any text is read or refused as names, as a key, as a key's command, as replies and as one reply.
//! A key reads the same once it is written.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use wazir::query::quiz::{Quiz, read_names};
use wazir::{Budget, ErrorKind};

const KEY: &str = "question,command,puzzle
1,shift b2 3 2,
2,moves knight c2,
3,distance knight a1 h8,
4,path knight a1 c5,
5,tour wazir --clues -,1 . / 4 .";

static QUIZ: LazyLock<Quiz> = LazyLock::new(|| Quiz::from_key(KEY, &Budget::default()).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = read_names(text);
    let cell = format!("\"{}\"", text.replace('"', "\"\""));
    for key in [text.to_owned(), format!("question,command\n1,{cell}")] {
        // A key may ask for any search.
        let budget = Budget::default().time_limit(Duration::from_millis(100)).memory_limit(64 << 20);
        if let Ok(quiz) = Quiz::from_key(&key, &budget) {
            let written = quiz.key();
            match Quiz::from_key(&written, &budget) {
                Ok(again) => assert_eq!(again.key(), written),
                Err(error) => assert_eq!(error.kind(), ErrorKind::GaveUp, "{error}"),
            }
        }
    }
    for replies in [text.to_owned(), format!("name,1,2,3,4,5\nAda,{cell},{cell},{cell},{cell},{cell}")] {
        if let Ok(marks) = QUIZ.mark(&replies, &Budget::default()) {
            assert!(marks.pupils().iter().all(|pupil| pupil.out_of() == 5));
        }
    }
});
