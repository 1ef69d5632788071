//! A student's answer to one exercise, read once so that a save cannot change it midway.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Course, Exercise, HELPERS, text};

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

    /// Reads a file of someone else's, which must not be a link to one of ours.
    pub fn read_foreign(path: &Path) -> Source {
        match path.is_symlink() {
            true => Source::Unreadable("it is a link to another file".to_string()),
            false => Source::read(path),
        }
    }

    /// Decodes the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Source {
        if bytes.len() > Source::MOST_BYTES {
            return Source::Unreadable("it is larger than the limit of 1 MB".to_string());
        }
        let text = text::decode(bytes);
        match text.contains('\0') || text.starts_with("{\\rtf") {
            true => Source::Unreadable("it is not plain text".to_string()),
            false => Source::Text(text),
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

/// All that a verdict on one exercise takes from the student.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Work {
    /// The folder as messages name it.
    pub folder: String,
    /// The exercise's file.
    pub exercise: Source,
    /// `helpers.rs`.
    pub helpers: Source,
}

impl Work {
    /// Reads an exercise's files from `dir`.
    pub fn read(course: &Course, dir: &Path, exercise: &Exercise) -> Work {
        Work {
            folder: course.shown(dir),
            exercise: Source::read(&dir.join(exercise.file_name())),
            helpers: Source::read(&dir.join(HELPERS)),
        }
    }

    /// As [`Work::read`], from a folder of someone else's: links are not followed.
    pub fn read_foreign(course: &Course, dir: &Path, exercise: &Exercise) -> Work {
        Work {
            folder: course.shown(dir),
            exercise: Source::read_foreign(&dir.join(exercise.file_name())),
            helpers: Source::read_foreign(&dir.join(HELPERS)),
        }
    }

    /// Work that is in no folder, shown as if it were in `exercises/`.
    pub fn new(exercise: Source, helpers: Source) -> Work {
        Work {
            folder: "exercises".to_string(),
            exercise,
            helpers,
        }
    }

    /// The path of one of its files, as messages show it.
    pub fn shown(&self, file_name: &str) -> String {
        format!("{}/{file_name}", self.folder.trim_end_matches(['/', '\\']))
    }

    /// Whether the exercise could reach `helpers.rs`. If not, it is left out.
    pub fn may_use_helpers(&self) -> bool {
        let helpers = self.helpers.text();
        // An exported macro is the one thing that is reached without naming the module.
        self.exercise.text().contains("helpers") || helpers.contains("macro_export")
    }
}

/// The folder of exercise files that someone means by `dir`: given a whole copy of
/// the course, its `exercises/`.
pub fn exercises_in(dir: &Path) -> PathBuf {
    let inside = dir.join("exercises");
    match inside.is_dir() && !inside.is_symlink() && dir.join("COURSE.md").is_file() {
        true => inside,
        false => dir.to_path_buf(),
    }
}
