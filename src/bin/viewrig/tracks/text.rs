//! From bytes to numbered lines.

use std::borrow::Cow;

/// UTF-8, UTF-16 with a byte order mark, or else Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = rest.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        char::decode_utf16(units).map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    }
}

/// The lines that hold more than separators, numbered from 1. They end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let is_content = |symbol: char| !symbol.is_whitespace() && !",;\"\u{1a}".contains(symbol);
    // Joining files leaves a byte order mark in the middle.
    (1..)
        .zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
        .filter(move |(_, line)| line.contains(is_content))
}

/// What follows the mark, if the line is a comment.
pub fn comment(line: &str) -> Option<&str> {
    const FAILED_CELLS: [&str; 7] = ["#DIV/0", "#N/A", "#NAME", "#NULL", "#NUM", "#REF", "#VALUE"];
    let line = line.trim_start();
    let rest = ["#", "%", "//", "```"].iter().find_map(|mark| line.strip_prefix(mark));
    // A row that starts with a spreadsheet's error is a bad row, and must not vanish.
    rest.filter(|_| !FAILED_CELLS.iter().any(|cell| line.starts_with(cell)))
}
