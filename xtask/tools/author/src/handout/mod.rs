//! `cargo xtask handout`: writes the students' copy of the course.

mod classroom;
mod contents;
mod crates;
mod dependencies;
mod gradescope;
mod pages;
mod stubs;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use course::{Course, Exercise, checksums};
use packing::handout::Outcome;
use term::text::{counted, listed, printable, wrapped};
use term::{Arguments, Command, Exit, Label};

use self::contents::Handout;

pub const COMMAND: Command = Command {
    name: "handout",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Writes the students' copy of the course, which holds no answers.

Usage: cargo xtask handout DIR [PART...] [OPTIONS]

DIR is a new folder, or an older handout to bring up to date.

  cargo xtask handout ../students               what the settings assign
  cargo xtask handout ../students threats       one part
  cargo xtask handout ../students solvers --keep threats
  cargo xtask handout ../students all --lab play
  cargo xtask handout --gradescope autograder.zip

Options:
  --keep PARTS   hand these out too, without assigning them
  --lab NAME     include a lab, although its source holds answers
  --offline      include every crate needed, for machines with no network
  --gradescope   write an autograder for Gradescope: DIR then names a zip";

#[derive(Default)]
struct Options {
    target: PathBuf,
    parts: Vec<String>,
    kept: Vec<String>,
    labs: Vec<String>,
    offline: bool,
    gradescope: bool,
}

impl Options {
    fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--lab" => options.labs.extend(arguments.list()?),
                "--keep" => options.kept.extend(arguments.list()?),
                "--offline" => options.offline = true,
                "--gradescope" => options.gradescope = true,
                _ => return Err(arguments.unknown_option()),
            }
        }
        let target = arguments.first_path()?;
        options.target =
            target.ok_or_else(|| arguments.usage_error("name a folder to write to"))?;
        options.parts = arguments.positionals()?;
        ensure!(
            !options.gradescope || options.labs.is_empty(),
            "an autograder runs no lab. Leave out --lab"
        );
        Ok(options)
    }
}

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    let course = Course::find()?;
    let handout = Handout::choose(&course, &options.parts, &options.kept, &options.labs)?;
    let mut notes = stubs::compare(&handout.course)?;
    for path in checksums::changed(&handout.course) {
        notes.push(format!(
            "{path} has changed, so its known mistakes may go unrecognised. Run `cargo \
             xtask verify --update`, and hand out again"
        ));
    }
    for note in notes {
        term::say(&Label::Note.plain(&note))?;
    }
    if options.gradescope {
        return term::finish(&gradescope::write(
            handout,
            &options.target,
            options.offline,
        )?);
    }
    let mut files = handout.files()?;
    dependencies::resolve(&mut files, options.offline)?;
    let root = std::path::absolute(&options.target).context("name a folder to write to")?;
    let outcome = packing::handout::write(&root, &files)?;
    term::finish(&printable(&summary(
        &course,
        &handout,
        &options.target,
        &outcome,
    )?))
}

fn summary(course: &Course, handout: &Handout, dir: &Path, outcome: &Outcome) -> Result<String> {
    let exercises = &handout.course.exercises;
    let mut parts: Vec<_> = exercises.iter().map(|exercise| &exercise.part).collect();
    parts.dedup();
    let mut lines = vec![wrapped(&format!(
        "{} {}: {} ({}).",
        if outcome.was_there {
            "Updated"
        } else {
            "Wrote"
        },
        dir.display(),
        counted(exercises.len(), "exercise"),
        listed(parts)
    ))];
    lines.extend(outcome.remarks());
    let mut notes = Vec::new();
    let mut withdrawn: Vec<&str> = course
        .exercises
        .iter()
        .filter(|exercise| outcome.withdrawn.contains(&exercise.id))
        .map(|exercise| exercise.part.as_str())
        .collect();
    withdrawn.dedup();
    if !withdrawn.is_empty() {
        notes.push(format!(
            "to leave those exercises in the copy without assigning them, run this again \
             with `--keep {}`",
            withdrawn.join(",")
        ));
    }
    let lessons = handout.lessons_with_every_lab()?;
    for lab in handout.withheld_labs() {
        if lessons.contains(&format!("xtask {lab}")) {
            notes.push(format!(
                "a lesson uses `{lab}`, which is left out because its source holds \
                 answers. To hand it out anyway, add `--lab {lab}`"
            ));
        }
    }
    lines.extend(notes.iter().map(|note| Label::Note.plain(note)));
    let next = if outcome.was_there {
        "commit and push it, or send it out again. Students who have begun run `cargo \
         xtask update` on it"
    } else {
        "give that folder to your students, as a zip or a template repository. Its \
                  README.md tells them how to start"
    };
    lines.push(Label::Next.plain(next));
    let assigned = short_names(course, &handout.course.assigned()?).join(",");
    let folder = assigned.replace(',', "-");
    lines.push(format!(
        "      When their work is in:\ncargo xtask grade SUBMISSIONS --assigned \
         {assigned} --out graded-{folder}"
    ));
    Ok(lines.join("\n"))
}

/// These exercises as a command line names them: whole parts by name, and the rest by number.
fn short_names(course: &Course, exercises: &[&Exercise]) -> Vec<String> {
    let name = |exercise: &&Exercise| {
        let mut part = course
            .exercises
            .iter()
            .filter(|other| other.part == exercise.part);
        if part.all(|other| exercises.iter().any(|chosen| chosen.id == other.id)) {
            exercise.part.clone()
        } else {
            exercise.number().to_string()
        }
    };
    let mut names: Vec<String> = exercises.iter().map(name).collect();
    names.dedup();
    names
}
