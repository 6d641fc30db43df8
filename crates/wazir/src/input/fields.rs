//! Splitting a record into fields.
//!
//! A quoted field is read by csv-core. Beyond RFC 4180, spaces may pad a field, a run of spaces is
//! one separator, and a pair such as `(3,2)` is one field.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The separators, in the order in which they are tried.
pub(super) const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// The separator of a file whose lines have one field each.
pub(super) const NO_SEPARATOR: u8 = b'\n';

pub(super) struct Splitter {
    separator: u8,
    /// The reader of quoted fields, which is built when the first one comes.
    csv: Option<Reader>,
}

impl Splitter {
    pub(super) fn new(separator: u8) -> Self {
        Self { separator, csv: None }
    }

    pub(super) fn separator(&self) -> u8 {
        self.separator
    }

    /// The fields of `line`, without their padding and quotes. `None` if it leaves a quote open.
    pub(super) fn fields<'a>(&mut self, line: &'a str) -> Option<Vec<&'a str>> {
        let separator = char::from(self.separator);
        let is_spaced = separator == ' ';
        let separates = |c: char| c == separator || is_spaced && c.is_whitespace();
        let pads = |c: char| c.is_whitespace() && (is_spaced || c != separator);
        let mut rest = if is_spaced { line.trim_end() } else { line };
        let mut fields = Vec::new();
        loop {
            rest = rest.trim_start_matches(pads);
            // No separator counts within quotes, or within the brackets of a pair.
            let enclosed =
                if rest.starts_with('"') { self.quoted_length(rest)? } else { pair_length(rest).unwrap_or(0) };
            let end = rest[enclosed..].find(separates).map_or(rest.len(), |end| enclosed + end);
            let (field, after) = rest.split_at(end);
            fields.push(unquoted(field.trim_end()));
            let Some(after) = after.strip_prefix(separates) else { return Some(fields) };
            rest = after;
        }
    }

    /// The length of the quoted field at the start of `text`, or `None` if its quote is never closed.
    fn quoted_length(&mut self, text: &str) -> Option<usize> {
        let csv = self.csv.get_or_insert_with(|| ReaderBuilder::new().delimiter(self.separator).build());
        let mut length = 0;
        // csv-core needs somewhere to put the field's content, which is not used.
        let mut content = [0; 256];
        csv.reset();
        while length < text.len() {
            match csv.read_field(&text.as_bytes()[length..], &mut content) {
                (ReadFieldResult::Field { .. }, read, _) => return Some(length + read - 1),
                (_, read, _) => length += read,
            }
        }
        // A line break ends the field only if its quote is closed.
        matches!(csv.read_field(b"\n", &mut content).0, ReadFieldResult::Field { .. }).then_some(length)
    }
}

/// `field` without the quotes that CSV puts round it, and without any padding inside them.
pub(super) fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).map_or(field, str::trim)
}

/// The length of a pair in brackets at the start of `text`.
fn pair_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix(['(', '['])?;
    let length = inside.find(|c: char| !c.is_ascii_digit() && !"+-, ".contains(c))?;
    inside[length..].starts_with([')', ']']).then_some(length + 2)
}
