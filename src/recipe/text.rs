//! Helpers for text that has been through an editor or a word processor.

/// What a word processor makes of `"` and `'`, in the languages that it knows.
pub const CURLY_QUOTES: [char; 10] = ['“', '”', '„', '‘', '’', '‚', '«', '»', '‹', '›'];

/// Drops a byte order mark, and turns every kind of line ending into a line feed.
pub fn normalize_line_endings(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
