//! JSON objects that give each label its squares, or each square its label.

use super::reader::{KindsReader, Labelled};
use crate::error::quote;
use crate::input::json;
use crate::{Error, Result};

impl KindsReader<'_> {
    /// One answer for each JSON object in `body`. Python's single quotes will do too.
    pub(super) fn read_objects(&self, body: &str) -> Result<Vec<Labelled>> {
        let json = if body.contains('"') { body.to_owned() } else { body.replace('\'', "\"") };
        let mut rest = json.as_str();
        let mut answers = Vec::new();
        while !rest.is_empty() {
            self.budget.check()?;
            let object = json::first_value(rest).map_err(not_json)?;
            answers.push(self.read_object(object)?);
            rest = rest[object.len()..].trim_start();
        }
        Ok(answers)
    }

    fn read_object(&self, object: &str) -> Result<Labelled> {
        let mut members = json::members(object).map_err(not_json)?;
        let is_scalar = |value: &str| !value.starts_with(['{', '[']);
        if let Some(inner) = members.iter().position(|(_, value)| value.starts_with('{')) {
            let (_, answer) = members.remove(inner);
            let is_detail = |name: &str, value: &str| is_scalar(value) && self.vocabulary.find(name).is_none();
            if let Some((name, _)) = members.iter().find(|(name, value)| !is_detail(name, value)) {
                return Err(Error::input(format!(
                    "the member {} may be part of the answer: leave it out",
                    quote(name)
                )));
            }
            members = json::members(answer).map_err(not_json)?;
        }
        let label = |text: &str| {
            self.vocabulary
                .find(text)
                .ok_or_else(|| Error::input(format!("{} {}", quote(text), self.vocabulary.refusal())))
        };
        let mut answer = Vec::new();
        for (name, value) in members {
            if is_scalar(value) {
                answer.push((self.notation.read(&name, self.board())?, label(&scalar(value))?));
                continue;
            }
            let label = label(&name)?;
            for item in json::items(value).map_err(not_json)? {
                answer.push((self.notation.read(&scalar(item), self.board())?, label));
            }
        }
        Ok(answer)
    }
}

/// What a JSON string holds, or the text of any other value.
fn scalar(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}

fn not_json(error: serde_json::Error) -> Error {
    Error::input(format!("it is not the JSON of an answer: {error}"))
}
