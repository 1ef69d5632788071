//! Reads text as editors really save it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The text of a file of the course.
pub fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("{} cannot be read", path.display()))?;
    Ok(decode(&bytes))
}

/// Text with `\n` line ends, from UTF-8 or UTF-16, with or without a byte order mark.
/// Bytes that are neither are taken as Latin-1, so an accent in a comment does no harm.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8_or_latin1(bytes),
    };
    // Ctrl-Z ends a file written by some old Windows tools.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    match text.contains('\r') {
        true => (text.replace("\r\r\n", "\n").replace("\r\n", "\n")).replace('\r', "\n"),
        false => text.to_string(),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_string();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

#[cfg(test)]
mod tests;
