//! `cargo xtask growth`: how the cost of a student's function grows with n.

mod arguments;
mod export;
mod fit;
mod measure;
mod report;
mod subject;
mod units;

use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};
use course::{Course, Exercise};
use grader::report::Status;
use grader::{Build, Grader, Profile, Recipe, parallel, view};
use term::text::listed;
use term::{Arguments, Command, Exit, Label};

use self::arguments::{Format, Options, USAGE};
use self::measure::{Curve, Sampler};
use self::subject::Subject;

pub const COMMAND: Command = Command {
    name: "growth",
    usage: USAGE,
    run,
};

const CHART_WIDTH: usize = 80;
const CHART_HEIGHT: usize = 16;

const HOW_CALLS_COUNT: &str = "each call of new, clone, is_occupied, place, remove or pieces \
    counts as one. So does each call of a ready-made function in crate::threats, however large \
    the board. Counts are the same on every machine; times are not";

fn run(arguments: Arguments) -> Result<Exit> {
    let options = &Options::read(arguments)?;
    let grader = crate::start_grader()?;
    let course = grader.course();
    let exercise = course.exercise(&options.exercise)?;
    let subjects = subjects(course, exercise)?;
    let mut notes: Vec<String> = doubts(&grader, exercise)?.into_iter().collect();
    let mut authors = vec![("yours", course.own_work(exercise))];
    match course.solutions_dir() {
        Ok(dir) => authors.push(("solution", course.work(&dir, exercise))),
        Err(_) => notes.push("this copy has no solutions, so yours is measured alone".into()),
    }
    if io::stderr().is_terminal() {
        let seconds = options.budget.as_secs_f64();
        term::notice(&format!(
            "Measuring, for up to {seconds} s of CPU time a function.\n"
        ));
    }

    let mut programs = Vec::new();
    for (whose, work) in &authors {
        let recipe = Recipe::new(exercise, work, Profile::Opt3);
        match grader.build(recipe)? {
            Build::Built(program) => programs.push((*whose, program)),
            Build::Failed(error) => bail!(view::plain_all(&error.messages)),
        }
    }
    let mut curves = Vec::new();
    for subject in subjects {
        curves.extend(parallel::try_map(&programs, |(whose, program)| {
            let sampler = Sampler {
                program,
                subject,
                time_left: options.budget,
            };
            sampler.curve(whose, options.up_to)
        })?);
    }

    if curves
        .iter()
        .step_by(authors.len())
        .all(|yours| yours.samples.is_empty())
    {
        let why = report::why_it_stopped(&curves[0], course.limits).unwrap_or_default();
        bail!("nothing could be measured: {why}. {}", see_check(exercise));
    }
    term::finish(&present(&curves, notes, course, exercise, options))
}

fn subjects<'a>(course: &Course, exercise: &'a Exercise) -> Result<Vec<Subject<'a>>> {
    let can_grow = |other: &&Exercise| {
        other
            .functions
            .iter()
            .any(|function| Subject::of(function).is_some())
    };
    ensure!(
        can_grow(&exercise),
        "{} has no function whose work depends on a size alone, so there is no n to \
         grow. These exercises have one: {}",
        exercise.id,
        listed(
            course
                .exercises
                .iter()
                .filter(can_grow)
                .map(Exercise::number)
        )
    );
    Ok(exercise.functions.iter().filter_map(Subject::of).collect())
}

/// Wrong code can be measured, but it may be quick only because it skips work.
fn doubts(grader: &Grader, exercise: &Exercise) -> Result<Option<String>> {
    let verdicts = grader.grade_folder(&grader.course().exercises_dir(), &[exercise])?;
    let doubt = format!(
        "your code does not pass yet, so these costs may not be those of a right answer. {}",
        see_check(exercise)
    );
    Ok((verdicts.exercises[0].status != Status::Passed).then_some(doubt))
}

fn see_check(exercise: &Exercise) -> String {
    format!("See `cargo xtask check {}`", exercise.number())
}

fn present(
    curves: &[Curve],
    mut notes: Vec<String>,
    course: &Course,
    exercise: &Exercise,
    options: &Options,
) -> String {
    let chart = export::chart(&exercise.id, curves, options.chart);
    if options.format != Format::Text {
        for note in &notes {
            term::tell(Label::Note, note);
        }
    }
    match options.format {
        Format::Csv => export::csv(curves),
        Format::Svg => chart.to_svg(),
        Format::Text => {
            if curves.iter().any(Curve::uses_board) {
                notes.insert(0, HOW_CALLS_COUNT.to_string());
            }
            let functions = curves.chunk_by(|a, b| a.name() == b.name());
            let mut parts: Vec<_> = functions
                .map(|function| report::section(function, course.limits))
                .collect();
            parts.push(
                chart
                    .to_terminal(CHART_WIDTH, CHART_HEIGHT)
                    .trim_end()
                    .into(),
            );
            parts.extend(notes.iter().map(|note| Label::Note.painted(note)));
            parts.join("\n\n")
        }
    }
}
