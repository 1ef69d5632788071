//! `cargo xtask list`.

use anyhow::Result;
use course::Course;
use grader::{Grader, view};
use term::text::{listed, wrapped};
use term::{Arguments, Command, Exit};

pub const COMMAND: Command = Command {
    name: "list",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Shows every exercise and its state, which comes from your files alone.

Usage: cargo xtask list [PART...]";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let mut names = arguments.positionals()?;
    if names.is_empty() {
        names.push("all".to_string());
    }
    let grader = Grader::new(Course::find()?)?;
    let course = grader.course();
    let exercises = course.select(&names)?;
    let report = grader.grade_folder(&course.exercises_dir(), &exercises)?;
    let graded: Vec<_> = exercises.into_iter().zip(&report.exercises).collect();
    let mut text = view::overview(course, &graded);
    if course.assigned()?.len() < course.exercises.len() {
        let assigned = listed(&course.settings.assigned);
        text += &format!(
            "\n{}",
            wrapped(&format!("Assigned: {assigned}. The rest is optional."))
        );
    }
    term::finish(&text)
}
