//! Text as editors and word processors leave it.

/// What a word processor makes of `"` and `'`, in the languages that it knows.
pub const CURLY_QUOTES: [char; 10] = ['“', '”', '„', '‘', '’', '‚', '«', '»', '‹', '›'];

/// Without a byte order mark, and with a line feed for every kind of line end.
pub fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
