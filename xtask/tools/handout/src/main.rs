//! `cargo xtask handout`: writes the students' copy of the course.

mod classroom;
mod contents;
mod crates;
mod dependencies;
mod files;
mod gradescope;
mod pages;
mod update;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use course::Course;
use grader::explain::text::{counted, labelled, listed, printable, wrapped};
use grader::view;

use crate::contents::Handout;
use crate::update::Outcome;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Writes the students' copy of the course, which holds no answers
    #[command(after_help = EXAMPLES)]
    Handout(Options),
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask handout ../students               what the settings assign
  cargo xtask handout ../students threats       one part
  cargo xtask handout ../students all --lab play
  cargo xtask handout --gradescope autograder.zip";

#[derive(clap::Args)]
struct Options {
    /// A new folder, or an older handout to bring up to date
    #[arg(value_name = "DIR")]
    target: PathBuf,
    /// The parts to hand out and assign [default: the assigned ones]
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// Include a lab, although its source holds answers
    #[arg(long = "lab", value_name = "NAME", value_delimiter = ',')]
    labs: Vec<String>,
    /// Include every crate needed, for machines with no network
    #[arg(long)]
    offline: bool,
    /// Write an autograder for Gradescope instead: DIR then names a zip file
    #[arg(long, conflicts_with = "labs")]
    gradescope: bool,
}

fn main() -> ExitCode {
    let Command::Handout(options) = Command::parse();
    run(&options).unwrap_or_else(|error| view::refuse(&error))
}

fn run(options: &Options) -> Result<ExitCode> {
    let handout = Handout::choose(&Course::find()?, &options.parts, &options.labs)?;
    if options.gradescope {
        return view::finish(&gradescope::write(
            handout,
            &options.target,
            options.offline,
        )?);
    }
    let mut files = handout.files()?;
    dependencies::settle(&mut files, options.offline)?;
    let root = std::path::absolute(&options.target).context("name a folder to write to")?;
    let copy = Course {
        root,
        ..handout.course.clone()
    };
    let outcome = update::write(&copy, &files)?;
    view::finish(&printable(&summary(&handout, &options.target, &outcome)?))
}

fn summary(handout: &Handout, dir: &Path, outcome: &Outcome) -> Result<String> {
    let exercises = &handout.course.exercises;
    let mut parts = Vec::from_iter(exercises.iter().map(|exercise| &exercise.part));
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
        let names = outcome.kept.iter().map(|path| files::name(path));
        lines.push(wrapped(&format!("Kept the work in {}.", listed(names))));
    }
    let mut notes = Vec::new();
    for name in outcome.new_stubs.iter().map(|path| files::name(path)) {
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
    lines.extend(notes.iter().map(|note| labelled("note: ", note)));
    let next = match outcome.was_there {
        true => {
            "commit and push it, or send it out again. For students who have begun, see \
                 \"Updating a copy\" in docs/handout.md"
        }
        false => {
            "give that folder to your students, as a zip or a template repository. Its \
                  README.md tells them how to start"
        }
    };
    lines.push(labelled("next: ", next));
    lines.push("      When their work is in: cargo xtask grade SUBMISSIONS --out graded".into());
    Ok(lines.join("\n"))
}
