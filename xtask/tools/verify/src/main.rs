//! `cargo xtask verify`: the course audits itself through the real grader.

mod catalogue;
mod coverage;
mod exercise;
mod folder;
mod layout;
mod matrix;
mod mutants;
mod syntax;
mod update;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use course::{Course, Exercise};
use grader::explain::text::{counted, labelled};
use grader::{Grader, parallel, view};

use crate::catalogue::Catalogue;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Prove that the verdicts are true. Exits with 1 if it finds a fault
    Verify {
        /// Exercises or parts
        #[arg(default_value = "all")]
        exercises: Vec<String>,
        /// First rewrite what is generated: stub copies, lib.rs and fingerprints
        #[arg(long)]
        update: bool,
        /// Instead, grade small mutations of every correct answer (slow)
        #[arg(long, conflicts_with = "update")]
        mutants: bool,
    },
}

/// What is wrong with the course, each in a sentence that names the next step.
type Faults = Vec<String>;

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| view::refuse(&error))
}

fn run(
    Command::Verify {
        exercises,
        update,
        mutants,
    }: Command,
) -> Result<ExitCode> {
    let grader = Grader::new(Course::find()?)?;
    let course = &grader.course;
    course.solutions_dir()?;
    let exercises = course.select(&exercises)?;
    let mut faults = layout::sources(course);
    if faults.is_empty() {
        let catalogue = Catalogue::read(course, &exercises)?;
        if update {
            update::write(&grader, &exercises, &catalogue)?;
        }
        faults = match mutants {
            true => mutants::run(&grader, &exercises, &catalogue)?,
            false => audit(&grader, &exercises, &catalogue)?,
        };
    }
    for fault in &faults {
        view::say(&format!("\n{}", labelled("fault: ", fault)));
    }
    view::say(&format!("\n{} found.", counted(faults.len(), "fault")));
    Ok(ExitCode::from(u8::from(!faults.is_empty())))
}

fn audit(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let mut faults = layout::generated(&grader.course, exercises, catalogue)?;
    let audit_one = |exercise: &&Exercise| exercise::audit(grader, exercise, catalogue);
    let mut usable = true;
    for (exercise, found) in exercises.iter().zip(parallel::map(exercises, audit_one)) {
        usable &= found.is_ok();
        let found = found.unwrap_or_else(|error| vec![format!("{error:#}")]);
        let state = if found.is_empty() {
            "are sound"
        } else {
            "HAVE A FAULT"
        };
        view::say(&format!(
            "{:<22}stub, solution and tests {state}",
            exercise.id
        ));
        faults.extend(found);
    }
    if usable {
        faults.extend(matrix::run(grader, exercises, catalogue)?);
    }
    Ok(faults)
}
