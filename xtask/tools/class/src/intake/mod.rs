//! Reads a folder or a bulk download, and accounts for every file in it.
//!
//! ```text
//! list every file -> sort them by sender -> Upload -> open its zips -> account -> Submission
//! ```
//!
//! Nothing is unpacked: an archive is only ever read, so no name in it can reach the disk.

mod account;
mod archive;
mod course_files;
mod download;
mod entry;
mod folder;
mod gradescope;
mod submission;

pub use self::account::{Choice, Role};
pub use self::course_files::{CourseFile, CourseFiles};
pub use self::download::{Download, Upload};
pub use self::submission::{File, SentFile, Submission, Version};

#[cfg(test)]
mod tests;
