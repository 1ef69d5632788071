//! `cargo xtask hint`.

use anyhow::Result;
use course::Course;
use grader::report::Status;
use grader::{Grader, view};
use term::{Arguments, Command, Exit, Label};

pub const COMMAND: Command = Command {
    name: "hint",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Gives one more hint at each call: a nudge, the idea, then an outline in words.
What the grader found in your own code comes first.

Usage: cargo xtask hint [EXERCISE]

With no exercise, it takes the first one that has not passed.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let name = arguments.at_most_one("exercise")?;
    let grader = Grader::new(Course::find()?)?;
    let course = grader.course();
    let exercise = grader.named_or_current(name.as_deref())?;
    let work = course.own_work(exercise);
    let report = grader.grade(exercise, &work)?;
    if report.status == Status::Error {
        return term::finish(&view::hints(exercise, Some(&report), &[]));
    }
    let hints = course::hints::next(course, exercise, report.function_to_work_on(exercise))?;
    let number = exercise.number();
    let next = if hints.len() < exercise.hints.len() {
        format!("For one more, run `cargo xtask hint {number}` again.")
    } else {
        format!("To watch your own code run, use `cargo xtask trace {number}`.")
    };
    let hints = view::hints(exercise, Some(&report), hints);
    term::finish(&format!("{hints}\n\n{}", Label::Next.painted(&next)))
}
