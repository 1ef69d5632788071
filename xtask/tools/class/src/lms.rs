//! The plain data that passes between `grade` and a learning management system (LMS).
//! Each system's files are read and written in `canvas.rs` or `moodle.rs`.

use crate::person::Person;
use crate::table::{Row, Rows};

/// Who handed something in, as far as the download says.
#[derive(Clone, Debug, Default)]
pub struct Sender {
    pub person: Person,
    pub team: Option<String>,
    pub origin: Option<Origin>,
    pub is_late: bool,
}

/// The name under which a submission was downloaded, and so under which feedback goes back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The whole name of one of its files, and that file's upload number.
    Canvas { file_name: String, upload: u64 },
    /// Its folder's name, up to `_assignsubmission_`.
    Moodle(String),
}

impl Origin {
    /// The same for all who get a file that is sent back under this name. In a Canvas group that
    /// is graded one by one, each member has a file name of their own, but they share the upload.
    pub fn audience(&self) -> String {
        match self {
            Origin::Canvas { upload, .. } => upload.to_string(),
            Origin::Moodle(prefix) => prefix.clone(),
        }
    }
}

/// A name at the top of a download, taken apart.
#[derive(Debug, Default)]
pub struct ParsedName {
    pub sender: Sender,
    /// Canvas numbers its uploads, so a higher one is newer. Elsewhere it is 0.
    pub upload: u64,
    /// The name that the student gave the file. Empty for a folder.
    pub rest: String,
}

/// What the system already has on a student in this assignment.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// The roster's own words, if they suggest that there is work.
    pub sign_of_work: Option<String>,
    /// Whether they have an extension, and may not have finished.
    pub has_more_time: bool,
    pub is_draft: bool,
    pub is_late: bool,
    /// What the gradebook has as their grade, such as `7.50`, `A-` or `EX`.
    pub grade: String,
    pub maximum: Option<f64>,
    /// When they last handed in, in the roster's words.
    pub submitted_at: String,
    pub denies_work: bool,
    /// Whether they typed an answer into the system.
    pub has_text: bool,
}

/// A score that is to be uploaded.
pub struct Score<'a> {
    pub person: &'a Person,
    /// Their row of the roster.
    pub row: Option<&'a Row>,
    pub points: f64,
    pub max_points: f64,
    /// A summary of their feedback.
    pub comment: String,
}

impl Score<'_> {
    /// The score, scaled to another maximum.
    pub fn out_of(&self, maximum: f64) -> f64 {
        if self.max_points == 0.0 {
            return 0.0;
        }
        rounded(self.points * maximum / self.max_points)
    }
}

/// A file for a gradebook to import.
pub struct Import {
    pub rows: Rows,
    /// A column that must be written exactly as it is.
    pub verbatim: Option<usize>,
    /// What the instructor must know before uploading it.
    pub advice: Vec<String>,
}

/// To two decimals, as gradebooks keep scores.
pub fn rounded(score: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (score * 100.0).round() / 100.0 + 0.0
}

/// Whether `word` could be one of a system's ids, none of which starts with 0.
pub fn is_id(word: &str) -> bool {
    !word.starts_with(['0', '+']) && word.parse::<u64>().is_ok()
}
