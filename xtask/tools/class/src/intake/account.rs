//! Accounts for each file that a student sent. It is a version of an exercise, or it is known
//! to be no answer, or else it is unexplained.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::anyhow;
use course::{RECEIPT, Source};
use packing::handout;
use term::text::some_of;
use unicode_normalization::UnicodeNormalization;

use super::course_files::{self, CourseFile, CourseFiles};
use super::entry::{BACKUPS, Entry, Place};
use super::submission::{File, SentFile, Submission};

/// Of one student's files. The rest are unexplained.
const MAX_READ: usize = 500;
/// Of one exercise, besides the file that counts. The rest are unexplained too.
const MAX_RIVALS: usize = 4;
/// Files in these have the exercises' names, but count only if the instructor chooses them.
const COURSE_FOLDERS: [&str; 4] = ["given", "solutions", "tests", "xtask"];
/// These hold no code.
const PROJECT_FILES: [&str; 3] = ["Cargo.toml", "Cargo.lock", "handout.json"];
/// Every crate has these, so they are never taken for an exercise.
const CRATE_FILES: [&str; 4] = ["lib.rs", "main.rs", "build.rs", "mod.rs"];

/// Starts the path of a file from another upload, which an override passed over.
pub(super) const SET_ASIDE: &str = "set aside/";

/// What the instructor says of some files.
pub struct Choice {
    /// The path of a file, a folder or a zip. One `*` in it stands for any text.
    pub pattern: String,
    pub role: Role,
    /// Where the file is, if the instructor adds it to what was handed in.
    pub added: Option<PathBuf>,
}

#[derive(PartialEq)]
pub enum Role {
    /// They count as the course's file of this name.
    CountsAs(String),
    /// They count for each exercise that they answer.
    Counts,
    NoAnswer,
}

impl Choice {
    pub fn matches(&self, path: &str) -> bool {
        let [pattern, path] = [&self.pattern, path].map(|text| text.nfc().collect::<String>());
        let rest_after = |start| path.strip_prefix(start);
        match pattern.split_once('*') {
            Some((start, end)) => rest_after(start).is_some_and(|rest| rest.ends_with(end)),
            None => {
                rest_after(&pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            }
        }
    }
}

/// One file, and what its name and its text show.
struct Item<'a> {
    entry: &'a Entry,
    file: File,
    /// The course's files that it is, by its title, its functions or its number.
    names: Vec<&'a str>,
    /// The course's files whose functions it has.
    answers: Vec<&'a str>,
    is_no_answer: bool,
}

/// The reasons for a file to count, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    can_count: bool,
    is_work: bool,
    has_title: bool,
    upload: u64,
    is_in_exercises: bool,
    has_exact_name: bool,
}

/// Of two `choices` for one exercise, the earlier one is followed.
pub(super) fn for_files(
    mut entries: Vec<Entry>,
    course: &CourseFiles,
    choices: &[&Choice],
) -> Submission {
    entries.retain(|entry| !entry.is_folder());
    let items = examine_all(&entries, course);
    let is_dismissed = |path: &str| {
        let mut dismissals = choices
            .iter()
            .filter(|choice| choice.role == Role::NoAnswer);
        dismissals.any(|choice| choice.matches(path))
    };
    let mut submission = Submission {
        is_empty: entries.is_empty(),
        ..Submission::default()
    };
    let mut ungraded = BTreeSet::new();
    for course_file in &course.assigned {
        let (counted, mut rivals) = pick(&items, course_file, choices, &mut submission.notes);
        rivals.retain(|rival| !is_dismissed(&rival.path));
        let excess = rivals.split_off(rivals.len().min(MAX_RIVALS));
        ungraded.extend(excess.into_iter().map(|rival| rival.path));
        let name = &course_file.name;
        submission
            .files
            .extend(counted.map(|file| (name.clone(), file)));
        submission.rivals.insert(name.clone(), rivals);
    }
    for item in items.iter().filter(|item| !item.is_no_answer) {
        let (path, source) = (&item.file.path, &item.file.source);
        let counts = submission.files.values().any(|file| file.source == *source);
        let is_recognised = counts || (!item.names.is_empty() && !ungraded.contains(path));
        let is_explained = (item.file.is_work && is_recognised) || is_dismissed(path);
        let may_answer = course.assigned.iter().filter(|file| item.may_answer(file));
        let may_answer: Vec<String> = may_answer.map(|file| file.name.clone()).collect();
        if let Source::Unreadable(reason) = source
            && !may_answer.is_empty()
        {
            let note = format!("{path} cannot be read: {reason}");
            submission.notes.push(note);
        }
        submission.sent.push(SentFile {
            path: path.clone(),
            sha256: item.file.sha256.clone(),
            fingerprint: item
                .file
                .sha256
                .is_none()
                .then(|| item.entry.fingerprint())
                .flatten(),
            may_answer,
            is_explained,
        });
    }
    submission
}

fn examine_all<'a>(entries: &'a [Entry], course: &'a CourseFiles) -> Vec<Item<'a>> {
    let has_title = |entry: &&Entry| course.all().any(|file| file.has_title(entry.name()));
    let (titled, others): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(has_title);
    let exercise_folders: BTreeSet<&str> = titled.iter().map(|entry| entry.parent()).collect();
    // Their handout may be older than the course, but it lists the files that it came with.
    let receipt = entries.iter().find(|entry| entry.path.ends_with(RECEIPT));
    let receipt = receipt.and_then(|entry| entry.read(Source::MAX_BYTES as u64).ok());
    let handed_out = handout::digests(&receipt.unwrap_or_default());

    let mut items = Vec::new();
    for (index, entry) in titled.into_iter().chain(others).enumerate() {
        let bytes = match entry.place {
            _ if index >= MAX_READ => Err(anyhow!("only {MAX_READ} files are read")),
            Place::Disk(_) | Place::Archive(..) if entry.is_archive() => {
                Err(anyhow!("only zips are opened"))
            }
            _ => entry.read(Source::MAX_BYTES as u64),
        };
        let name = entry.name();
        let text = bytes.as_deref().map(files::decode).ok();
        let is_given = text
            .as_ref()
            .is_some_and(|text| course.is_given(name, text));
        let is_as_handed_out = || {
            let digest = bytes.as_deref().map(handout::digest);
            digest.is_ok_and(|digest| handed_out.contains(&digest))
        };
        // Most of a clone is the handout, and looking into each of its files would be slow.
        if !has_title(&entry) && (is_given || PROJECT_FILES.contains(&name) || is_as_handed_out()) {
            continue;
        }
        let mut item = Item::new(entry, &bytes, course);
        let is_beside_exercises = exercise_folders.contains(entry.parent());
        let is_of_the_board = name.ends_with(".rs") && entry.path.contains("given/src/");
        let has_another_use = !item.names.is_empty()
            || is_of_the_board
            || (is_beside_exercises && (CRATE_FILES.contains(&name) || course.is_withheld(name)));
        // An answer may well be the same as the solution, so a file that can count is not given.
        item.is_no_answer = item.is_no_answer
            || text.is_some_and(|text| text.trim().is_empty())
            || (is_given && item.names.is_empty())
            || (has_another_use && !course.assigned.iter().any(|file| item.is_version_of(file)))
            || (!handed_out.is_empty() && is_as_handed_out());
        item.file.is_work &= !item.is_no_answer;
        items.push(item);
    }
    items
}

impl<'a> Item<'a> {
    fn new(entry: &'a Entry, bytes: &anyhow::Result<Vec<u8>>, course: &'a CourseFiles) -> Item<'a> {
        let source = match bytes {
            Ok(bytes) => Source::from_bytes(bytes),
            Err(error) => Source::Unreadable(error.to_string()),
        };
        // HTML, PDF and a pointer of Git LFS can be plain text, but no Rust starts as they do.
        let is_document = |text: &str| {
            ["<", "%", "version https:"]
                .iter()
                .any(|start| text.starts_with(start))
        };
        let is_code = matches!(&source, Source::Text(text) if !is_document(text.trim()));
        let (name, code) = (entry.name(), if is_code { source.text() } else { "" });
        let names_of = |fits: &dyn Fn(&CourseFile) -> bool| -> Vec<&'a str> {
            course
                .all()
                .filter(|file| fits(file))
                .map(|file| &*file.name)
                .collect()
        };
        let answers = names_of(&|file| file.is_answered_in(code));
        let titles = names_of(&|file| file.has_title(name));
        let is_stub = is_code
            && course.all().any(|file| {
                (titles.contains(&&*file.name) || answers.contains(&&*file.name))
                    && file.is_untouched(code)
            });
        // Above `exercises/`, a folder's name is the student's own choice.
        let mut folders = entry.folders().take_while(|folder| folder != "exercises");
        let names = if folders.any(|folder| COURSE_FOLDERS.contains(&&*folder)) {
            Vec::new()
        } else if !titles.is_empty() {
            titles
        } else if course_files::words(name).is_none() || CRATE_FILES.contains(&name) {
            Vec::new()
        } else if answers.len() == 1 {
            // `1.rs` may be the first of this week's, so its functions count for more.
            answers.clone()
        } else {
            let fits = |file: &CourseFile| answers.is_empty() || answers.contains(&&*file.name);
            names_of(&|file| file.is_numbered_like(name) && fits(file))
        };
        let file = File {
            path: entry.path.clone(),
            sha256: bytes.as_deref().ok().map(packing::sha256),
            source,
            is_work: is_code,
            ranks_first: false,
        };
        Item {
            entry,
            file,
            names,
            answers,
            is_no_answer: is_stub,
        }
    }

    fn is_version_of(&self, file: &CourseFile) -> bool {
        self.names.contains(&&*file.name) || self.answers.contains(&&*file.name)
    }

    fn may_answer(&self, file: &CourseFile) -> bool {
        let is_mentioned = |name: &String| self.file.source.text().contains(&format!("fn {name}("));
        let stem = self.entry.name().split('.').next().unwrap_or_default();
        self.is_version_of(file)
            || file.has_title(&format!("{stem}.rs"))
            || self.entry.is_archive()
            || file.functions.iter().any(is_mentioned)
    }

    fn is_chosen(&self, choice: &Choice, file: &CourseFile) -> bool {
        let path = &self.file.path;
        match &choice.role {
            Role::CountsAs(name) if *name != file.name => false,
            Role::CountsAs(_) if choice.pattern.ends_with(self.entry.name()) => {
                choice.matches(path)
            }
            Role::CountsAs(_) | Role::Counts => self.is_version_of(file) && choice.matches(path),
            Role::NoAnswer => false,
        }
    }

    fn rank(&self, file: &CourseFile, is_chosen: bool) -> Rank {
        let is_set_aside = self.file.path.starts_with(SET_ASIDE)
            || self.entry.folders().any(|folder| folder == BACKUPS);
        Rank {
            can_count: is_chosen || (self.names.contains(&&*file.name) && !is_set_aside),
            is_work: self.file.is_work,
            has_title: file.has_title(self.entry.name()),
            upload: self.entry.upload,
            is_in_exercises: self.entry.folders().next().as_deref() == Some("exercises"),
            has_exact_name: self.entry.name() == file.name,
        }
    }
}

/// The file that counts as `course_file`, and the other code that could.
fn pick(
    items: &[Item],
    course_file: &CourseFile,
    choices: &[&Choice],
    notes: &mut Vec<String>,
) -> (Option<File>, Vec<File>) {
    let is_followed =
        |choice: &&&Choice| items.iter().any(|item| item.is_chosen(choice, course_file));
    let choice = choices.iter().find(is_followed);
    let candidates = items.iter().filter(|item| match choice {
        Some(choice) => item.is_chosen(choice, course_file),
        None => item.is_version_of(course_file),
    });
    let rank = |item: &Item| item.rank(course_file, choice.is_some());
    let mut candidates: Vec<&Item> = candidates.collect();
    candidates.sort_by_cached_key(|item| Reverse(rank(item)));

    let best = candidates.first().filter(|item| rank(item).can_count);
    let mut versions: Vec<File> = Vec::new();
    for item in &candidates {
        let is_new = versions.iter().all(|file| file.source != item.file.source);
        let ranks_first = best.is_some_and(|best| rank(best) == rank(item));
        if (item.file.is_work && is_new) || (ranks_first && versions.is_empty()) {
            versions.push(File {
                ranks_first,
                ..item.file.clone()
            });
        }
    }
    let Some(best) = best else {
        return (None, versions);
    };
    let counted = versions.remove(0);
    let note = format!("{} counts as {}", counted.path, course_file.name);
    if !versions.is_empty() {
        let paths: Vec<_> = versions.iter().map(|file| &file.path).collect();
        notes.push(format!("{note}. Other versions: {}", some_of(&paths)));
    } else if choice.is_none() && !rank(best).has_title {
        notes.push(note);
    }
    (Some(counted), versions)
}
