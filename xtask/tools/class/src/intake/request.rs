//! What to look for in a download.

use std::collections::BTreeMap;
use std::path::Path;

use super::file_name::Wanted;

pub struct Request<'a> {
    /// The files to take.
    pub wanted: &'a [Wanted],
    /// The course's other files, which are never mistaken for wanted ones.
    pub others: &'a [Wanted],
    /// The instructor's own picks: the path, by student's id and wanted file's name.
    pub chosen: &'a BTreeMap<(String, String), String>,
    /// The ids of those on a roster from Canvas.
    pub canvas_users: &'a [&'a str],
    /// A folder that holds no submission, even if it lies among them.
    pub except: &'a Path,
}
