//! Whether the manifest, the files, the hints and the lessons agree.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use course::{Course, Exercise, Source, lessons};
use grader::catalogue::Catalogue;
use grader::mistakes;
use queens_author::{crate_root, is_up_to_date};

use super::verdict::Faults;

const UPDATE: &str = "Run `cargo xtask verify --update`";

/// Faults in what an author writes. Nothing else can be checked while there are any.
pub fn sources(course: &Course) -> Faults {
    let mut faults = Faults::new();
    let mut previous = 0;
    for exercise in &course.exercises {
        let id = &exercise.id;
        if exercise.number() <= previous {
            faults.push(format!(
                "{id} must start with a higher number than the exercise before it"
            ));
        }
        previous = exercise.number();
        faults.extend(
            entry(course, exercise)
                .into_iter()
                .map(|fault| format!("{id} {fault}")),
        );
        faults.extend(misplaced_lesson(course, exercise));
        faults.extend(course.lesson(exercise).err().map(|error| error.to_string()));
    }
    for folder in ["exercises", "solutions", "tests"] {
        let listed: Vec<_> = course.exercises.iter().map(Exercise::file_name).collect();
        let entries = fs::read_dir(course.root.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let found: Vec<_> = entries
            .map(|entry| entry.file_name().display().to_string())
            .collect();
        for name in listed.iter().filter(|name| !found.contains(name)) {
            faults.push(format!("{folder}/{name} is missing. Write it"));
        }
        let is_numbered =
            |name: &&String| name.starts_with(char::is_numeric) && name.ends_with(".rs");
        for name in found
            .iter()
            .filter(is_numbered)
            .filter(|name| !listed.contains(name))
        {
            faults.push(format!(
                "{folder}/{name} is not in the manifest. Add it there"
            ));
        }
    }
    faults
}

fn misplaced_lesson(course: &Course, exercise: &Exercise) -> Option<String> {
    let text = course.lessons().ok()?;
    let sections = lessons::sections(&text);
    let lesson = sections
        .iter()
        .find(|section| section.is_lesson_of(&exercise.id))?;
    let index = course
        .parts
        .iter()
        .position(|part| part.name == exercise.part)?;
    let wanted = format!("Part {}: {}", index + 1, course.parts[index].title);
    let part = sections
        .iter()
        .find(|section| section.level == 2 && section.contains(lesson));
    let fault = format!(
        "in COURSE.md, put the lesson of {} under `## {wanted}`",
        exercise.id
    );
    part.is_none_or(|part| part.title != wanted)
        .then_some(fault)
}

fn entry(course: &Course, exercise: &Exercise) -> Vec<&'static str> {
    let functions = &exercise.functions;
    let rests_on_earlier = |(index, function): (usize, &course::Function)| {
        let is_earlier =
            |base: &String| functions[..index].iter().any(|other| other.name() == base);
        function.rests_on.as_ref().is_none_or(is_earlier)
    };
    let namesakes = course
        .exercises
        .iter()
        .filter(|other| other.name() == exercise.name());
    let rules = [
        (
            course.parts.iter().any(|part| part.name == exercise.part),
            "is in a part that the manifest does not list",
        ),
        (namesakes.count() == 1, "needs a name of its own"),
        (
            exercise.functions_to_write().next().is_some(),
            "needs a function that is not given",
        ),
        (
            functions.iter().enumerate().all(rests_on_earlier),
            "has a `rests_on` that names no earlier function",
        ),
        (
            exercise.hints.iter().all(|hint| !hint.trim().is_empty()),
            "has an empty hint",
        ),
    ];
    rules
        .into_iter()
        .filter(|(holds, _)| !holds)
        .map(|(_, fault)| fault)
        .collect::<Vec<_>>()
}

/// Each `lib.rs`, with what it should hold.
pub fn crate_roots(course: &Course) -> Result<[(PathBuf, String); 2]> {
    Ok([
        (
            course.exercises_dir().join("lib.rs"),
            crate_root(course, false),
        ),
        (
            course.solutions_dir()?.join("lib.rs"),
            crate_root(course, true),
        ),
    ])
}

/// Faults in what `--update` writes.
pub fn generated(
    course: &Course,
    exercises: &[&Exercise],
    catalogue: &Catalogue,
) -> Result<Faults> {
    let mut faults = Faults::new();
    for (path, text) in crate_roots(course)? {
        if !is_up_to_date(Source::read(&path).text(), &text) {
            faults.push(format!("{} is out of date. {UPDATE}", course.shown(&path)));
        }
    }
    for exercise in exercises {
        let (name, number) = (exercise.file_name(), exercise.number());
        let copy = Source::read(&course.stubs_dir().join(&name));
        if copy != Source::read(&course.exercises_dir().join(&name)) {
            faults.push(format!(
                "exercises/{name} is not the stub that `reset` restores. If it is a new stub: \
                 {UPDATE}, with `given = true` in the manifest for any function that it gives. \
                 If it is an answer: `cargo xtask reset {number}`"
            ));
        }
        let mut known = mistakes::known(course, exercise)?;
        for mistake in &mut known {
            mistake.fingerprints.clear();
            mistake.symptoms.clear();
        }
        if known != catalogue.mistakes(exercise) {
            let path = course.shown(&course.mistakes_file(exercise));
            faults.push(format!("{path} differs from the catalogue. {UPDATE}"));
        }
    }
    Ok(faults)
}
