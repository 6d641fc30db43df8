//! The singular or the plural of a noun, to go with a number.

use std::fmt::Display;

/// `count` and a `noun` whose plural ends in `s`, as in "1 move" and "6 moves".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn only_one_takes_the_singular() {
        let words = [0, 1, 2, 11].map(|count| counted(count, "dark square"));
        assert_eq!(words, ["0 dark squares", "1 dark square", "2 dark squares", "11 dark squares"]);
    }
}
