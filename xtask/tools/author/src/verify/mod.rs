//! `cargo xtask verify`: the course audits itself through the real grader.

mod compile_errors;
mod coverage;
mod exercise;
mod layout;
mod matrix;
mod mutants;
mod syntax;
mod tracing;
mod update;
mod verdict;

use anyhow::{Result, ensure};
use course::{Course, Exercise, checksums};
use grader::catalogue::Catalogue;
use grader::{Grader, parallel};
use term::{Arguments, Command, Exit};

use self::verdict::Faults;

pub const COMMAND: Command = Command {
    name: "verify",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Proves that the verdicts are true, for the whole course unless you name a part.

Usage: cargo xtask verify [EXERCISE...] [OPTIONS]

Options:
  --update    first rewrite what is generated: stub copies, lib.rs, fingerprints
  --mutants   instead, grade small mutations of every correct answer (slow)

Exit status: 0 if all is sound, 1 if it found a fault, 2 if it could not run.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let (mut update, mut mutants) = (false, false);
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--update" => update = true,
            "--mutants" => mutants = true,
            _ => return Err(arguments.unknown_option()),
        }
    }
    ensure!(
        !(update && mutants),
        "--update and --mutants are two jobs. Run one after the other"
    );
    let mut names = arguments.positionals()?;
    if names.is_empty() {
        names.push("all".to_string());
    }

    supervisor::signals::exit_on_termination()?;
    let grader = Grader::new(Course::find()?)?;
    let course = grader.course();
    course.solutions_dir()?;
    let exercises = course.select(&names)?;
    let mut faults = layout::sources(course);
    faults.extend(
        exercises
            .iter()
            .filter_map(|exercise| exercise.untestable()),
    );
    if faults.is_empty() {
        let catalogue = Catalogue::read(course, &exercises)?;
        if update {
            update::write(&grader, &exercises, &catalogue)?;
        }
        faults = if mutants {
            mutants::run(&grader, &exercises, &catalogue)?
        } else {
            audit(&grader, &exercises, &catalogue)?
        };
        faults.extend(catalogue.unfit.into_iter().map(|unfit| unfit.fault));
    }
    verdict::report(&faults)
}

fn audit(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let mut faults = layout::generated(grader.course(), exercises, catalogue)?;
    for path in checksums::changed(grader.course()) {
        faults.push(format!(
            "{path} has changed. Run `cargo xtask verify --update`"
        ));
    }
    let mut usable = true;
    let audits = parallel::try_map(exercises, |exercise| {
        Ok(match exercise::unusable_tests(grader, exercise)? {
            Some(fault) => (false, vec![fault]),
            None => (true, exercise::audit(grader, exercise, catalogue)?),
        })
    })?;
    for (exercise, (has_usable_tests, found)) in exercises.iter().zip(audits) {
        usable &= has_usable_tests;
        let state = if found.is_empty() {
            "are sound"
        } else {
            "HAVE A FAULT"
        };
        term::say(&format!(
            "{:<22}stub, solution and tests {state}",
            exercise.id
        ))?;
        faults.extend(found);
    }
    if usable {
        faults.extend(matrix::run(grader, exercises, catalogue)?);
        faults.extend(compile_errors::run(grader, catalogue)?);
    }
    Ok(faults)
}
