//! `cargo xtask handout`: writes the students' copy of the course.

mod classroom;
mod contents;
mod crates;
mod dependencies;
mod gradescope;
mod pages;
mod tree;
mod update;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use course::Course;
use term::text::{counted, listed, printable, wrapped};
use term::{Arguments, Command, Exit, Label};

use self::contents::Handout;
use self::update::Outcome;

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
  cargo xtask handout ../students all --lab play
  cargo xtask handout --gradescope autograder.zip

Options:
  --lab NAME     include a lab, although its source holds answers
  --offline      include every crate needed, for machines with no network
  --gradescope   write an autograder for Gradescope: DIR then names a zip";

#[derive(Default)]
struct Options {
    target: PathBuf,
    parts: Vec<String>,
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
    let handout = Handout::choose(&Course::find()?, &options.parts, &options.labs)?;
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
    let copy = Course {
        root,
        ..handout.course.clone()
    };
    let outcome = update::write(&copy, &files)?;
    term::finish(&printable(&summary(&handout, &options.target, &outcome)?))
}

fn summary(handout: &Handout, dir: &Path, outcome: &Outcome) -> Result<String> {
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
    if !outcome.kept.is_empty() {
        let names = outcome.kept.iter().map(|path| tree::name(path));
        lines.push(wrapped(&format!("Kept the work in {}.", listed(names))));
    }
    let mut notes = Vec::new();
    for name in outcome.new_stubs.iter().map(|path| tree::name(path)) {
        notes.push(format!(
            "the stub of {name} has changed. The new one is xtask/course/stubs/{name}"
        ));
    }
    for (path, backup) in &outcome.backups {
        notes.push(format!("{path} had been changed, and is saved as {backup}"));
    }
    let lessons = handout.lessons()?;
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
        "commit and push it, or send it out again. For students who have begun, see \
                 \"Updating a copy\" in docs/handout.md"
    } else {
        "give that folder to your students, as a zip or a template repository. Its \
                  README.md tells them how to start"
    };
    lines.push(Label::Next.plain(next));
    lines.push("      When their work is in: cargo xtask grade SUBMISSIONS --out graded".into());
    Ok(lines.join("\n"))
}
