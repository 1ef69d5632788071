//! Reads text as editors and spreadsheets really save it.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes of a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("{} cannot be read", path.display()))
}

/// When a file last changed, if it is there.
pub fn time_written(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// The text of a file.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path)?))
}

/// Text with `\n` line ends, from UTF-8 or UTF-16, with or without a byte order mark.
/// Other bytes are Windows-1252, which is what Notepad and Excel once saved.
///
/// Stored exercises and rosters depend on each of these cases.
pub fn decode(bytes: &[u8]) -> String {
    let whole_units = &bytes[..bytes.len() / 2 * 2];
    let text: String = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => decode_as(UTF_16LE, whole_units),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => decode_as(UTF_16BE, whole_units),
        _ => bytes
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_string() + &decode_as(WINDOWS_1252, chunk.invalid()))
            .collect(),
    };
    // Ctrl-Z ends a file written by some old Windows tools.
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    text.into_owned()
}

#[cfg(test)]
mod tests;
