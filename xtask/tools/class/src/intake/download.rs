//! Sorts the files of a download by who sent them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::account::{self, Choice, SET_ASIDE};
use super::course_files::{CourseFile, CourseFiles};
use super::entry::{BACKUPS, Entry, Place, is_clutter};
use super::submission::Submission;
use super::{archive, folder, gradescope};
use crate::lms::{ParsedName, Sender};
use crate::person::Person;
use crate::{canvas, moodle};

#[derive(Default)]
pub struct Download {
    /// In the order of their senders' ids.
    pub uploads: Vec<Upload>,
    /// The files at its top that are named after nobody.
    pub strays: Vec<String>,
}

/// What one sender handed in, not yet opened. Paths start inside their own folder.
#[derive(Clone, Default)]
pub struct Upload {
    pub sender: Sender,
    /// Whether any file is not marked as late.
    pub has_files_on_time: bool,
    entries: Vec<Entry>,
}

impl Download {
    /// Lists a folder or a zip, without the paths in `except`. `canvas_users` are a roster's ids.
    pub fn read(
        path: &Path,
        course: &CourseFiles,
        canvas_users: &[&str],
        except: &[&Path],
    ) -> Result<Download> {
        let mut entries = list(path, except)?;
        while is_wrapped(&entries, path.is_file(), &course.assigned) {
            entries.retain(|entry| entry.path.contains('/'));
            for entry in &mut entries {
                entry.path = split(entry).1.to_string();
            }
        }
        if is_one_submission(&entries, &course.assigned) {
            let uploads = vec![Upload::of_one(path, entries)];
            return Ok(Download {
                uploads,
                strays: Vec::new(),
            });
        }
        let metadata = entries.extract_if(.., |entry| entry.path == gradescope::METADATA);
        let metadata = metadata.last();
        let mut download = by_top_name(entries, canvas_users);
        if let Some(metadata) = metadata {
            let submitters = gradescope::submitters(&metadata).with_context(|| {
                format!(
                    "{} cannot be read. Export the submissions again",
                    metadata.path
                )
            })?;
            download.uploads = by_submitter(download.uploads, submitters);
        }
        download.uploads.sort_by(|a, b| a.id().cmp(b.id()));
        Ok(download)
    }
}

impl Upload {
    /// All of a folder or a zip, as the work of one student.
    pub fn read(path: &Path) -> Result<Upload> {
        Ok(Upload::of_one(path, list(path, &[])?))
    }

    fn of_one(path: &Path, mut entries: Vec<Entry>) -> Upload {
        let name = path.canonicalize().unwrap_or_default();
        let name = name.file_name().unwrap_or_default().to_string_lossy();
        // At the top of a class these could have been students' ids, so they were listed.
        entries.retain(|entry| !is_clutter(&entry.path, true));
        let mut sender = Sender::default();
        sender.person.id = without_zip(&name).to_string();
        Upload {
            sender,
            has_files_on_time: true,
            entries,
        }
    }

    pub fn id(&self) -> &str {
        &self.sender.person.id
    }

    /// The paths of its files.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let files = self.entries.iter().filter(|entry| !entry.is_folder());
        files.map(|entry| &*entry.path)
    }

    /// Opens its zips and reads its files, with those that the instructor's `choices` add.
    /// The files of uploads that were `set_aside` are accounted for too, but do not count.
    pub fn open(
        &self,
        course: &CourseFiles,
        choices: &[&Choice],
        set_aside: &[&Upload],
    ) -> Submission {
        let mut entries = self.entries.clone();
        for other in set_aside {
            for mut entry in other.entries.iter().cloned() {
                entry.path = format!("{SET_ASIDE}{}/{}", other.id(), entry.path);
                entries.push(entry);
            }
        }
        for choice in choices {
            if let Some(path) = &choice.added {
                entries.push(Entry::new(
                    choice.pattern.clone(),
                    Place::Disk(path.clone()),
                ));
            }
        }
        account::for_files(archive::open_all(entries), course, choices)
    }
}

fn list(path: &Path, except: &[&Path]) -> Result<Vec<Entry>> {
    let shown = path.display();
    ensure!(
        path.exists(),
        "{shown} does not exist. Name the folder or the zip that holds the work"
    );
    let entries = if path.is_dir() {
        folder::list(path, except)
    } else {
        archive::list_download(path)
    };
    let mut entries = entries.with_context(|| format!("{shown} cannot be used"))?;
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

/// The first part of an entry's path, and the rest.
fn split(entry: &Entry) -> (&str, &str) {
    entry.path.split_once('/').unwrap_or((&entry.path, ""))
}

fn without_zip(name: &str) -> &str {
    let parts = name.rsplit_once('.');
    let zip = parts.filter(|(_, ending)| ending.eq_ignore_ascii_case("zip"));
    zip.map_or(name, |(stem, _)| stem)
}

/// Whether the whole class lies in one more folder.
fn is_wrapped(entries: &[Entry], is_zip: bool, assigned: &[CourseFile]) -> bool {
    let tops: BTreeSet<_> = entries.iter().map(|entry| split(entry).0).collect();
    let (Some(&top), 1) = (tops.first(), tops.len()) else {
        return false;
    };
    let inside = entries.iter().filter(|entry| entry.path.contains('/'));
    let inside = inside.map(|entry| Entry::new(split(entry).1.to_string(), entry.place.clone()));
    let inside: Vec<_> = inside.collect();
    // Whoever names a folder has chosen its level, but a zip has the one it was made with.
    let is_export = top.starts_with("assignment_") && top.ends_with("_export");
    let is_student = moodle::parse_name(top).is_some() || is_one_submission(&inside, assigned);
    (is_zip || is_export) && !inside.is_empty() && !is_student && top != "exercises"
}

/// Whether these are the files of one student, and not of a class.
fn is_one_submission(entries: &[Entry], assigned: &[CourseFile]) -> bool {
    let is_answer = |entry: &&Entry| {
        entry.ends_in(".zip") || assigned.iter().any(|file| file.has_title(entry.name()))
    };
    let is_in_its_place = |entry: &Entry| {
        let name = entry.path.strip_prefix("exercises/").unwrap_or(&entry.path);
        assigned.iter().any(|file| file.name == name)
    };
    let is_of_the_course = |entry: &Entry| {
        let folders = [
            BACKUPS,
            "exercises",
            "solutions",
            "target",
            "tests",
            "xtask",
        ];
        is_in_its_place(entry) || folders.contains(&split(entry).0)
    };
    let is_course_copy = entries.iter().any(|entry| entry.path == "COURSE.md");
    entries.iter().any(is_in_its_place)
        && (is_course_copy || entries.iter().filter(is_answer).all(is_of_the_course))
}

/// One upload for each folder, zip or prefix at the top.
fn by_top_name(entries: Vec<Entry>, canvas_users: &[&str]) -> Download {
    let is_canvas = is_canvas(&entries, canvas_users);
    let mut uploads: BTreeMap<String, Upload> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        let (top, below) = split(&entry);
        let from_canvas = canvas::parse_name(top, canvas_users).filter(|_| is_canvas);
        let parsed = moodle::parse_name(top).or(from_canvas);
        let Some(ParsedName {
            sender,
            upload,
            rest,
        }) = parsed.or_else(|| plain_name(&entry))
        else {
            strays.push(entry.path);
            continue;
        };
        let path = match (&*rest, below) {
            ("", "") => top.to_string(),
            (only, "") | ("", only) => only.to_string(),
            (rest, below) => format!("{rest}/{below}"),
        };
        let own = uploads.entry(sender.person.id.clone()).or_default();
        own.sender.person = sender.person;
        own.sender.is_late |= sender.is_late;
        own.has_files_on_time |= !sender.is_late;
        // Under the name of a zip, Canvas can take a page back. Under any other, only text.
        if own.sender.origin.is_none() || without_zip(top) != top {
            own.sender.origin = sender.origin.or(own.sender.origin.take());
        }
        own.entries.push(Entry {
            path,
            upload,
            ..entry
        });
    }
    Download {
        uploads: uploads.into_values().collect(),
        strays,
    }
}

/// `a_2026_10_work.zip` looks like a name from Canvas, unless `b_2026_10_work.zip` is beside it.
fn is_canvas(entries: &[Entry], users: &[&str]) -> bool {
    let names = entries
        .iter()
        .filter_map(|entry| canvas::parse_name(split(entry).0, users));
    let mut ids = BTreeMap::new();
    names
        .map(|parsed| parsed.sender.person)
        .filter(|person| !person.canvas_id.is_empty())
        .all(|person| *ids.entry(person.canvas_id).or_insert(person.id.clone()) == person.id)
}

/// A folder or a zip that is named after its student.
fn plain_name(entry: &Entry) -> Option<ParsedName> {
    let (top, below) = split(entry);
    let mut parsed = ParsedName::default();
    if !below.is_empty() || matches!(entry.place, Place::Folder | Place::Refused(_)) {
        parsed.sender.person.id = top.to_string();
    } else if entry.is_archive() {
        parsed.sender.person.id = without_zip(top).to_string();
    } else {
        return None;
    }
    Some(parsed)
}

/// One upload for each submitter of each folder, even of a folder that is missing.
fn by_submitter(folders: Vec<Upload>, submitters: BTreeMap<String, Vec<Person>>) -> Vec<Upload> {
    let mut folders: BTreeMap<_, _> = folders
        .into_iter()
        .map(|folder| (folder.id().to_string(), folder))
        .collect();
    let mut uploads = Vec::new();
    for (name, mut people) in submitters {
        people.retain(|person| !person.id.is_empty());
        if !people.is_empty() {
            let mut upload = folders.remove(&name).unwrap_or_default();
            upload.sender.team = (people.len() > 1).then_some(name);
            for person in people {
                upload.sender.person = person;
                uploads.push(upload.clone());
            }
        }
    }
    uploads.extend(folders.into_values());
    uploads
}
