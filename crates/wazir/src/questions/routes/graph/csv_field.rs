//! Names and other text as fields of CSV, none of which can become a spreadsheet's formula.

use std::borrow::Cow;

/// The characters with which a spreadsheet's formula may start.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A spreadsheet that does not split at commas sees no quotes, and starts a new cell after each of these.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];

/// `text`, quoted as RFC 4180 says where it needs it, with a `'` wherever a spreadsheet could start a formula.
pub(crate) fn csv_field(text: &str) -> Cow<'_, str> {
    if !text.contains([',', '"']) && !text.contains(OTHER_SEPARATORS) && !is_formula(text) {
        return text.into();
    }
    format!("\"{}\"", quoted_as_text(text)).into()
}

/// What stands for `text` between the quotes of a field.
pub(super) fn quoted_as_text(text: &str) -> String {
    let mut quoted = String::new();
    for cell in text.split_inclusive(OTHER_SEPARATORS) {
        if is_formula(cell.trim_end_matches(OTHER_SEPARATORS)) {
            quoted.push('\'');
        }
        quoted += &cell.replace('"', "\"\"");
    }
    quoted
}

/// Whether a spreadsheet might run `cell`, once it has dropped any quotes or spaces in front. Negative numbers,
/// fractions and pairs are no formulas.
fn is_formula(cell: &str) -> bool {
    let is_numbers = cell.bytes().all(|byte| byte.is_ascii_digit() || b"-,/ ".contains(&byte));
    let starts_like_one = cell.trim_start_matches('"').starts_with(FORMULA_STARTS);
    let has_padded_equals_sign = cell.trim_start_matches([' ', '"']).starts_with('=');
    !is_numbers && (starts_like_one || has_padded_equals_sign)
}

#[cfg(test)]
mod tests {
    use super::csv_field;

    #[test]
    fn a_formula_gets_an_apostrophe_and_other_text_does_not() {
        for (text, written) in [
            ("=1+1", "\"'=1+1\""),
            ("＠x", "\"'＠x\""),
            ("\n=1", "\"\n'=1\""),
            ("Ada\t=1+1", "\"Ada\t'=1+1\""),
            ("Cy;=4+4;", "\"Cy;'=4+4;\""),
            ("x; =1", "\"x;' =1\""),
            ("x;\"+A1\"", "\"x;'\"\"+A1\"\"\""),
            ("no; --with a1", "\"no; --with a1\""),
            ("-1", "-1"),
            ("-2,-1", "\"-2,-1\""),
            ("a\"b", "\"a\"\"b\""),
        ] {
            assert_eq!(csv_field(text), written);
        }
    }

    #[test]
    fn no_separator_lays_bare_a_formula() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String =
                (0..6).map(|_| random.choice(['=', ';', '\t', '\n', '\r', '"', ' ', 'A']).unwrap()).collect();
            let written = csv_field(&text);
            let mut cells = written.split([';', '\t', '\n', '\r']);
            assert!(cells.all(|cell| !cell.trim_start_matches(['"', ' ']).starts_with('=')), "{written:?}");
        }
    }
}
