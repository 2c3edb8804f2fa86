//! Splits the text of a script's line into words, as leniently as people type them.

use crate::recipe::{CURLY_QUOTES, InputError, excerpt};

/// Returns the first word, and the rest without its leading space. A list such as `30, 12` is one
/// word, however it is spaced.
pub fn split_first_word(text: &str) -> (&str, &str) {
    for (index, _) in text.match_indices(char::is_whitespace) {
        let (before, after) = text.split_at(index);
        let after = after.trim_start();
        let starts_gap = !before.ends_with(char::is_whitespace);
        let is_inside_list = before.ends_with(',') || after.starts_with(',');
        if starts_gap && !is_inside_list {
            return (before, after);
        }
    }
    (text, "")
}

/// Removes straight or curly quotes from both ends of a text, and any space inside them.
pub fn strip_quotes(text: &str) -> &str {
    let is_quote = |letter: char| matches!(letter, '"' | '\'') || CURLY_QUOTES.contains(&letter);
    text.trim_matches(is_quote).trim()
}

/// Returns the value that goes with a keyword, whatever its case and quotes. An error lists the
/// keywords.
pub fn parse_keyword<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, InputError> {
    for &(keyword, value) in choices {
        if keyword.eq_ignore_ascii_case(strip_quotes(word)) {
            return Ok(value);
        }
    }
    let keywords: Vec<&str> = choices.iter().map(|&(keyword, _)| keyword).collect();
    Err(InputError(format!(
        "\"{}\" must be {}",
        excerpt(word),
        keywords.join(" or ")
    )))
}
