//! One student's work as it was handed in: zipped, under other names, or among the class's.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use course::{Course, Exercise, HELPERS, Source, WorkDir};
use files::Cache;
use term::text::some_of;
use term::{Arguments, Command, Exit, Label};

use crate::intake::{self, Request, Submission, Wanted};
use crate::spelling::folded;

/// Only `check`, `try` and `trace` call this, so that they need not be able to read zips.
pub const UNPACK: Command = Command {
    name: "unpack",
    usage: "Usage: queens-class unpack [--student NAME] SUBMISSION",
    run: unpack,
};

/// What `grade` would take from `path`, for `student` if it holds a class. A plain folder of
/// exercises gives `None`: it is read in place, so that a patch applies to it.
pub fn read(course: &Course, path: &Path, student: Option<&str>) -> Result<Option<Submission>> {
    let names: Vec<_> = course.exercises.iter().map(Exercise::file_name).collect();
    let inside = WorkDir::foreign(path);
    if student.is_none() && names.iter().any(|name| inside.join(name).exists()) {
        return Ok(None);
    }
    let names = names.into_iter().chain([HELPERS.to_string()]);
    let wanted: Vec<_> = names.map(|name| Wanted::new(course, name)).collect();
    let request = Request {
        wanted: &wanted,
        others: &[],
        chosen: &BTreeMap::new(),
        canvas_users: &[],
        except: Path::new(""),
    };
    let submission = match student {
        Some(name) => pick(intake::read(path, &request)?.submissions, name)?,
        None => intake::read_one(path, &request)?,
    };
    for note in &submission.notes {
        term::tell(Label::Note, note);
    }
    ensure!(
        !submission.files.is_empty() || !submission.undecided.is_empty(),
        "{} holds no exercise{}. Name the folder or zip that holds the .rs files",
        path.display(),
        student
            .map(|name| format!(" of `{name}`"))
            .unwrap_or_default()
    );
    Ok(Some(submission))
}

/// The one whose id, name, number or email is `word`, or failing that has each word of it.
fn pick(mut class: Vec<Submission>, word: &str) -> Result<Submission> {
    let known_as = |Submission { person: it, .. }: &Submission| {
        [
            &it.id,
            &it.name,
            &it.email,
            &it.student_number,
            &it.canvas_id,
            &it.moodle_id,
        ]
        .map(|text| folded(text))
    };
    let is_exactly =
        |it: &Submission| !folded(word).is_empty() && known_as(it).contains(&folded(word));
    let has_every_word = |it: &Submission| {
        let has = |text: &String| {
            word.split([' ', ','])
                .all(|part| text.contains(&folded(part)))
        };
        known_as(it).iter().any(has)
    };
    let ids =
        |class: &[Submission]| some_of(&class.iter().map(|it| &it.person.id).collect::<Vec<_>>());
    let everyone = ids(&class);
    if class.iter().any(|it| it.person.id == word) {
        class.retain(|it| it.person.id == word);
    } else if class.iter().any(is_exactly) {
        class.retain(is_exactly);
    } else {
        class.retain(has_every_word);
    }
    match class.len() {
        0 => bail!("no submission here is from `{word}`. There are {everyone}"),
        1 => Ok(class.remove(0)),
        _ => bail!(
            "`{word}` could be any of {}. Give one of these",
            ids(&class)
        ),
    }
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
        match &file.source {
            Source::Unreadable(reason) => {
                term::tell(
                    Label::Note,
                    &format!("{} cannot be read: {reason}", file.path),
                );
            }
            source => {
                texts.insert(name, source.text());
            }
        }
    }
    let mut hasher = DefaultHasher::new();
    texts.hash(&mut hasher);
    let folder = Cache::open()?.lasting_folder("handed-in", hasher.finish());
    for (name, text) in texts {
        files::put(&folder.join(name), text.as_bytes())?;
    }
    term::finish(&folder.display().to_string())
}
