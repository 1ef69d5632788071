//! A student's answer to one exercise, read once so that a save cannot change it midway.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::manifest::Exercise;
use crate::syntax;

/// The student's own file for shared code.
pub const HELPERS: &str = "helpers.rs";

/// The student's own program, which is not graded.
pub const MAIN: &str = "main.rs";

/// A folder of exercise files, and whose they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkDir {
    /// The user's own, or the course's.
    Own(PathBuf),
    /// Someone else's. Its links are not followed, since one could lead to a solution.
    Foreign(PathBuf),
}

impl WorkDir {
    /// The folder that `--exercises DIR` means: given a whole copy of the course, its `exercises/`.
    pub fn foreign(dir: &Path) -> WorkDir {
        let inside = dir.join("exercises");
        if inside.is_dir() && !inside.is_symlink() && dir.join("COURSE.md").is_file() {
            WorkDir::Foreign(inside)
        } else {
            WorkDir::Foreign(dir.to_path_buf())
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        match self {
            WorkDir::Own(path) | WorkDir::Foreign(path) => path,
        }
    }

    /// The path of one of its files.
    pub fn join(&self, file_name: impl AsRef<Path>) -> PathBuf {
        self.path().join(file_name)
    }

    /// Reads one of its files.
    pub fn source(&self, file_name: &str) -> Source {
        let path = self.join(file_name);
        if matches!(self, WorkDir::Foreign(_)) && path.is_symlink() {
            return Source::Unreadable("it is a link to another file".to_string());
        }
        Source::read(&path)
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

    /// Whether `code` names the module `helpers`, or a macro that it exports.
    pub fn reaches_helpers(&self, code: &str) -> bool {
        let macros = syntax::exported_macros(self.helpers.text());
        syntax::mentions(code, "helpers") || macros.iter().any(|name| syntax::mentions(code, name))
    }

    /// `helpers.rs`, if the exercise reaches it. If not, it has no part in the verdict.
    pub fn used_helpers(&self) -> Option<&Source> {
        self.reaches_helpers(self.exercise.text())
            .then_some(&self.helpers)
    }

    /// The text of `helpers.rs` if that is the name, and otherwise of the exercise's file.
    pub fn text_of(&self, file_name: &str) -> &str {
        if file_name == HELPERS {
            self.helpers.text()
        } else {
            self.exercise.text()
        }
    }

    /// A copy in which the file of this name has another text.
    pub fn with_text(&self, file_name: &str, text: String) -> Work {
        let mut edited = self.clone();
        if file_name == HELPERS {
            edited.helpers = Source::Text(text);
        } else {
            edited.exercise = Source::Text(text);
        }
        edited
    }

    /// The name of each file that has a part in the verdict on `exercise`.
    pub fn file_names(&self, exercise: &Exercise) -> Vec<String> {
        let mut names = vec![exercise.file_name()];
        names.extend(self.used_helpers().map(|_| HELPERS.to_string()));
        names
    }

    /// The text of each file that has a part in the verdict.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let helpers = self.used_helpers().into_iter();
        helpers.chain([&self.exercise]).map(Source::text)
    }
}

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
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a file.
    pub fn read(path: &Path) -> Source {
        let read = || -> io::Result<Source> {
            if !fs::metadata(path)?.is_file() {
                return Ok(Source::Unreadable("it is not a plain file".to_string()));
            }
            let mut bytes = Vec::new();
            let mut file = File::open(path)?.take(Source::MAX_BYTES as u64 + 1);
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
        if bytes.len() > Source::MAX_BYTES {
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
