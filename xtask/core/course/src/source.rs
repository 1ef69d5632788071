//! One of a student's files, read within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// One of the student's files.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub enum Source {
    /// Its text, decoded.
    Text(String),
    /// There is no such file.
    Missing,
    /// It cannot be read, for this reason.
    Unreadable(String),
}

impl Source {
    /// The largest file that is graded.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Reads a file.
    pub fn read(path: &Path) -> Source {
        let read = || -> io::Result<Source> {
            if !fs::metadata(path)?.is_file() {
                return Ok(Source::Unreadable("it is not a plain file".to_string()));
            }
            let mut bytes = Vec::new();
            let mut file = File::open(path)?.take(Source::MOST_BYTES as u64 + 1);
            file.read_to_end(&mut bytes)?;
            Ok(Source::from_bytes(&bytes))
        };
        read().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => Source::Missing,
            kind => Source::Unreadable(kind.to_string()),
        })
    }

    /// Decodes the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Source {
        if bytes.len() > Source::MOST_BYTES {
            return Source::Unreadable("it is larger than the limit of 1 MB".to_string());
        }
        let text = files::decode(bytes);
        if text.contains('\0') || text.starts_with("{\\rtf") {
            Source::Unreadable("it is not plain text".to_string())
        } else {
            Source::Text(text)
        }
    }

    /// Its text, or "" if it has none.
    pub fn text(&self) -> &str {
        match self {
            Source::Text(text) => text,
            _ => "",
        }
    }
}
