//! From a file's bytes, as editors save them, to TOML.

use alloc::string::String;

use encoding_rs::UTF_8;
use toml::de::{DeTable, DeValue};

use super::MAX_BYTES;
use super::error::{Parsed, SceneError};

/// Takes UTF-8, or UTF-16 with its mark, and any line ending.
pub(super) fn decode(bytes: &[u8]) -> Parsed<String> {
    if bytes.len() > MAX_BYTES {
        return Err(SceneError::new(None, "", "a scene is at most 1 MiB"));
    }
    let (text, encoding, is_broken) = UTF_8.decode(bytes);
    if is_broken {
        let line = text.find(char::REPLACEMENT_CHARACTER).map(|at| line_at(text.as_bytes(), at));
        let name = encoding.name();
        let message = format_args!("this is not {name}; save the file as UTF-8");
        return Err(SceneError::new(line, "", message));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn parse(text: &str) -> Parsed<DeValue<'_>> {
    let error = match DeTable::parse(text) {
        Ok(table) => return Ok(DeValue::Table(table.into_inner())),
        Err(error) => error,
    };
    let line = error.span().map(|span| line_at(text.as_bytes(), span.start));
    let source = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default().trim();
    let hint = if source.contains(['“', '”', '‘', '’']) {
        " (TOML takes only straight quotes)"
    } else if source.contains('\u{a0}') {
        " (the line has a no-break space)"
    } else if source.contains('\0') {
        " (save the file as UTF-8)"
    } else {
        ""
    };
    let source: String = source.chars().take(60).collect();
    Err(SceneError::new(line, "", format_args!("{}{hint}, in `{source}`", error.message())))
}

pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
