//! One student's work as it was handed in or graded: zipped, renamed, or among the class's.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use course::{Course, Exercise, Source, WorkDir};
use files::Cache;
use term::text::some_of;
use term::{Arguments, Command, Exit, Label};

use crate::grade::History;
use crate::intake::{CourseFiles, Download, Submission, Upload};
use crate::person::{Person, folded};

/// Only `check`, `try` and `trace` call this, so that they need not be able to read zips.
pub const UNPACK: Command = Command {
    name: "unpack",
    usage: "Usage: queens-class unpack [--student NAME] SUBMISSION",
    run: unpack,
};

/// The files that `grade` would take from `path`, or did take if that is a folder of results.
/// A plain folder of exercises gives `None`: it is read in place, so that a patch applies to it.
pub fn read(course: &Course, path: &Path, student: Option<&str>) -> Result<Option<Submission>> {
    let exercises: Vec<&Exercise> = course.exercises.iter().collect();
    if student.is_none() && is_plain_folder(course, path) {
        return Ok(None);
    }
    let submission = if History::is_in(path) {
        let name = student.context("say whose graded work to take, with --student NAME")?;
        let history = History::read(path)?;
        history.graded_files(path, find(&history.people(), name)?)
    } else {
        from_download(path, &CourseFiles::new(course, &exercises), student)?
    };
    for note in &submission.notes {
        term::tell(Label::Note, note);
    }
    let whose = student
        .map(|name| format!(" of `{name}`"))
        .unwrap_or_default();
    ensure!(
        !submission.files.is_empty(),
        "{} holds no exercise{whose}. Name the folder or zip that holds the .rs files",
        path.display(),
    );
    Ok(Some(submission))
}

fn is_plain_folder(course: &Course, path: &Path) -> bool {
    let inside = WorkDir::foreign(path);
    let is_there = |exercise: &Exercise| inside.join(exercise.file_name()).exists();
    course.exercises.iter().any(is_there)
}

/// Everyone's work by their id, if `path` is a folder of results or holds several submissions.
pub fn read_class(course: &Course, path: &Path) -> Result<Option<Vec<(String, Submission)>>> {
    if is_plain_folder(course, path) {
        return Ok(None);
    } else if History::is_in(path) {
        return Ok(Some(
            History::read(path)?
                .graded_class(path)
                .into_iter()
                .collect::<Vec<_>>(),
        ));
    }
    let files = CourseFiles::new(course, &course.exercises.iter().collect::<Vec<_>>());
    let uploads = Download::read(path, &files, &[], &[])?.uploads;
    let open = |upload: &Upload| (upload.id().to_string(), upload.open(&files, &[], &[]));
    let class: Vec<_> = uploads.iter().map(open).collect();
    let with_work = class
        .iter()
        .filter(|(_, submission)| !submission.files.is_empty());
    Ok((with_work.count() > 1).then_some(class))
}

fn from_download(path: &Path, files: &CourseFiles, student: Option<&str>) -> Result<Submission> {
    let mut uploads = Download::read(path, files, &[], &[])?.uploads;
    if let Some(name) = student {
        let people: Vec<_> = uploads.iter().map(|upload| &upload.sender.person).collect();
        return Ok(uploads[find(&people, name)?].open(files, &[], &[]));
    }
    uploads.retain(|upload| !upload.open(files, &[], &[]).files.is_empty());
    ensure!(
        uploads.len() <= 1,
        "{} holds several submissions: {}. Choose one with --student NAME",
        path.display(),
        some_of(&uploads.iter().map(Upload::id).collect::<Vec<_>>())
    );
    // Only Canvas and Moodle give a name, and their prefixes have to come off.
    match uploads
        .pop()
        .filter(|upload| !upload.sender.person.name.is_empty())
    {
        Some(upload) => Ok(upload.open(files, &[], &[])),
        None => Ok(Upload::read(path)?.open(files, &[], &[])),
    }
}

/// The index of the one whose id or name is `word`, or failing that has each part of it.
fn find(people: &[&Person], word: &str) -> Result<usize> {
    let has_every_part = |person: &Person| {
        let mut known = [&person.id, &person.name, &person.email]
            .map(|text| folded(text))
            .into_iter();
        known.any(|text| {
            word.split([' ', ','])
                .all(|part| text.contains(&folded(part)))
        })
    };
    let rules: [&dyn Fn(&Person) -> bool; 3] = [
        &|person| person.id == word,
        &|person| person.answers_to(word),
        &has_every_part,
    ];
    let ids = |indexes: Vec<usize>| {
        some_of(
            &indexes
                .into_iter()
                .map(|index| &people[index].id)
                .collect::<Vec<_>>(),
        )
    };
    for fits in rules {
        let found: Vec<usize> = (0..people.len())
            .filter(|&index| fits(people[index]))
            .collect();
        match found[..] {
            [] => {}
            [index] => return Ok(index),
            _ => bail!("`{word}` could be any of {}. Give one of these", ids(found)),
        }
    }
    bail!(
        "no submission here is from `{word}`. There are {}",
        ids((0..people.len()).collect())
    )
}

/// Prints the path of a folder that holds the work, under the course's own file names.
fn unpack(mut arguments: Arguments) -> Result<Exit> {
    let mut student = None;
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--student" => student = Some(arguments.text()?),
            _ => return Err(arguments.unknown_option()),
        }
    }
    let Some(path) = arguments.first_path()? else {
        return Err(arguments.usage_error("name a submission"));
    };
    let Some(submission) = read(&Course::find()?, &path, student.as_deref())? else {
        return term::finish(&path.display().to_string());
    };
    let mut texts = BTreeMap::new();
    for (name, file) in &submission.files {
        if let Source::Text(text) = &file.source {
            texts.insert(name, text);
        }
    }
    let folder = Cache::open()?.lasting_folder("handed-in", files::hash(&texts));
    for (name, text) in texts {
        files::put(&folder.join(name), text.as_bytes())?;
    }
    term::finish(&folder.display().to_string())
}
