//! What `check` shows a person: which failures, and what to do next.

use anyhow::Result;
use course::{Course, Exercise};
use grader::report::{Report, Status};
use grader::view::{self, Verbosity};
use term::Label;
use term::text::{printable, wrapped};

use super::options::Options;

pub fn draw(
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
pub fn failing_unit_tests(exercise: &Exercise, names: &[String]) -> Option<String> {
    let which = match names {
        [] => return None,
        [name] => format!("Your own test `{}` fails", printable(name)),
        _ => format!("{} of your own tests fail", names.len()),
    };
    let number = exercise.number();
    Some(Label::Note.painted(&format!("{which}. See `cargo xtask test {number}`.")))
}
