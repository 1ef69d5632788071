//! `cargo xtask check`.

use anyhow::Result;
use course::{Course, Exercise, WorkOptions, checksums};
use grader::Grader;
use grader::report::{Report, Status};
use grader::view::{self, Verbosity};
use term::text::{printable, wrapped};
use term::{Arguments, Command, Exit, Label};

pub const COMMAND: Command = Command {
    name: "check",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Grades your exercises, and explains what fails.

Usage: cargo xtask check [EXERCISE...] [OPTIONS]

  cargo xtask check             all that is assigned, and the first failure
  cargo xtask check 3           one exercise
  cargo xtask check threats     one part
  cargo xtask check all         the whole course

Options:
  --all             list every failing test, and cut no explanation short
  --exercises DIR   grade a folder or a zip, in a sandbox where there is one
  --student NAME    whose work to take, if that holds a whole class
  --solutions       grade the files in solutions/
  --format FORMAT   text, json, junit or github

Exit status: 0 if all passed, 1 if work remains, 2 if it could not run.";

#[derive(Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Github,
}

const FORMATS: [(&str, Format); 4] = [
    ("text", Format::Text),
    ("json", Format::Json),
    ("junit", Format::Junit),
    ("github", Format::Github),
];

#[derive(Default)]
struct Options {
    names: Vec<String>,
    work: WorkOptions,
    shows_all: bool,
    format: Format,
}

impl Options {
    fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--all" => options.shows_all = true,
                "--format" => options.format = arguments.choice(&FORMATS)?,
                other => options.work.read(other, &mut arguments)?,
            }
        }
        options.names = arguments.positionals()?;
        Ok(options)
    }
}

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    let course = Course::find()?;
    let exercises = course.select(&options.names)?;
    let dir = options.work.dir(&course)?;
    let grader = Grader::for_work_in(course.clone(), &dir)?;
    checksums::warn_of_changes(&course);
    let report = grader.grade_folder(&dir, &exercises)?;

    term::say(&match options.format {
        Format::Text => draw(&course, &exercises, &report, &options)?,
        Format::Json => view::json::document(&report),
        Format::Junit => view::junit(report.exercises.iter().map(|exercise| ("", exercise))),
        Format::Github => view::github::annotations(&report, &dir),
    })?;
    if options.format == Format::Github {
        view::github::append_summary(&report)?;
    }

    let is_done = report.first_unfinished().is_none();
    // What follows comes after the verdict is out, so that the verdict never waits for it.
    // A failure fills the screen, so only a pass has room for notes.
    if is_done && options.format == Format::Text && options.work.words().is_empty() {
        let note = exercises.iter().find_map(|exercise| {
            let work = course.work(&dir, exercise);
            let names = grader.failing_unit_tests(exercise, &work).ok()?;
            failing_unit_tests(exercise, &names).or_else(|| view::prints_and_main(exercise, &work))
        });
        if let Some(note) = note {
            term::say(&note)?;
        }
    }
    if let [exercise] = exercises[..]
        && is_done
        && options.format == Format::Text
        && let Ok(Some(warnings)) = grader.lint(exercise, &course.work(&dir, exercise))
        && let Some(advice) = view::advice(exercise, &warnings)
    {
        term::say(&format!("\n{advice}"))?;
    }
    if options.format != Format::Github {
        course::prefetch(&course.workspace());
    }
    Ok(Exit::success_if(is_done))
}

/// What a person is shown: which failures, and what to do next.
fn draw(
    course: &Course,
    exercises: &[&Exercise],
    report: &Report,
    options: &Options,
) -> Result<String> {
    let graded: Vec<_> = exercises.iter().copied().zip(&report.exercises).collect();
    let broken: Vec<_> = graded
        .iter()
        .filter(|(_, report)| matches!(report.status, Status::Failed | Status::Error))
        .collect();
    let first_to_do = graded
        .iter()
        .find(|(_, report)| report.status == Status::Todo);
    let first = broken.first().copied().or(first_to_do);

    let mut sections = Vec::new();
    if graded.len() != 1 {
        sections.push(view::overview(course, &graded));
    }
    let unassigned = course.exercises.len() - exercises.len();
    if options.names.is_empty() && unassigned > 0 {
        sections.push(wrapped(&format!(
            "{unassigned} more exercises are not assigned. `cargo xtask list` shows them."
        )));
    }
    if options.shows_all && !broken.is_empty() {
        for (exercise, report) in &broken {
            sections.push(view::details(
                course,
                exercise,
                report,
                Verbosity::AllFailures,
            ));
        }
    } else if let Some((exercise, report)) = if graded.len() == 1 {
        graded.first()
    } else {
        first
    } {
        sections.push(view::details(
            course,
            exercise,
            report,
            Verbosity::FirstFailure,
        ));
    }

    if course.settings.private_tests_count && first.is_none() {
        sections.push(Label::Note.painted(course::PRIVATE_TESTS_NOTICE));
    }

    let whose = options.work.words();
    if first.is_none() && whose.is_empty() {
        let notes = exercises
            .iter()
            .filter_map(|exercise| exercise.when_passed.clone());
        // Each is used up, so that a pass of four exercises offers one quiz, once.
        let mut offers: Vec<String> = exercises
            .iter()
            .filter_map(|exercise| course::hints::quiz_offer(course, exercise))
            .collect();
        sections.extend(
            notes
                .chain(offers.pop())
                .map(|note| Label::Note.painted(&note)),
        );
    }
    sections.extend(match first {
        Some((exercise, report)) if whose.is_empty() => Some(view::next_step(exercise, report)),
        None if whose.is_empty() => Some(Label::Next.painted(&after_passing(course, exercises)?)),
        Some((exercise, report)) => view::trace_command(exercise, report, &whose).map(|command| {
            format!(
                "{}\n{command}",
                Label::Next.painted("To step through this call, run:")
            )
        }),
        None => None,
    });
    let mut text = sections.join("\n\n");
    for (exercise, report) in graded {
        text = view::with_links(&text, course, exercise, report);
    }
    Ok(text)
}

/// The next step when all that was graded has passed.
fn after_passing(course: &Course, graded: &[&Exercise]) -> Result<String> {
    let last = graded.last().map_or(0, |exercise| exercise.number());
    let assigned: Vec<usize> = course
        .assigned()?
        .into_iter()
        .map(Exercise::number)
        .collect();
    let is_graded = |number: &usize| graded.iter().any(|exercise| exercise.number() == *number);
    // Whoever is past what is assigned goes on through the rest of the course.
    let is_on_the_way = |number: &usize| assigned.contains(number) || !assigned.contains(&last);
    let mut later = course
        .exercises
        .iter()
        .map(Exercise::number)
        .filter(|&number| number > last);
    Ok(match later.find(is_on_the_way) {
        Some(number) => format!("Go on to exercise {number}, with `cargo xtask lesson {number}`."),
        None if assigned.iter().all(is_graded) => {
            "Well done! To hand your work in, run `cargo xtask submit`.".to_string()
        }
        None => "To see your progress, run `cargo xtask list`.".to_string(),
    })
}

/// Points at `cargo xtask test` when some of the student's own tests fail.
fn failing_unit_tests(exercise: &Exercise, names: &[String]) -> Option<String> {
    let which = match names {
        [] => return None,
        [name] => format!("Your own test `{}` fails", printable(name)),
        _ => format!("{} of your own tests fail", names.len()),
    };
    let number = exercise.number();
    Some(Label::Note.painted(&format!("{which}. See `cargo xtask test {number}`.")))
}
