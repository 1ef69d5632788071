//! `cargo xtask test`: the `#[test]` functions that a student wrote in their own file.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use course::{Limits, Work};
use grader::build::{Goal, Recipe};
use grader::explain::Message;
use grader::explain::text::printable;
use grader::{Cancel, Grader, view};
use supervisor::Ending;

use crate::arguments::Arguments;

pub const USAGE: &str = "\
Runs the #[test] functions that you wrote in an exercise's own file, and shows
what they print. They change no verdict.

Usage: cargo xtask test [EXERCISE]

With no exercise, it takes the first one that has not passed.";

const EXAMPLE: &str = "\
#[test]
fn a_piece_is_where_i_put_it() {
    let board: queens::Board = \"Q./..\".parse().unwrap();
    assert_eq!(board.is_occupied(0, 0), true);
}";

pub fn run(grader: &Grader, arguments: Arguments) -> Result<ExitCode> {
    ensure!(
        arguments.words.len() <= 1,
        "`test` takes one exercise, as in `cargo xtask test 3`"
    );
    let course = &grader.course;
    let exercise = grader.named_or_current(arguments.words.first().map(String::as_str))?;
    let work = Work::read(course, &course.exercises_dir(), exercise);
    let cancel = Cancel::default();
    let program = match grader.build(Recipe::new(exercise, &work, Goal::UnitTests), &cancel)? {
        Ok(program) => program,
        Err(error) => return Ok(could_not_build(&error.message)),
    };
    let (ending, output) = program.run_unit_tests(&cancel)?;
    let file = work.shown(&exercise.file_name());
    if output.trim_start().starts_with("running 0 tests") {
        let message = Message::new(format!("{file} has no tests of your own yet"))
            .picture(EXAMPLE.to_string())
            .help("add one like this at the end of the file, and make it call your function");
        return view::finish(&view::painted(&message.to_string()));
    }
    // The tests run with next to no environment, so this advice would not work.
    let lines = output.lines().filter(|l| !l.contains("RUST_BACKTRACE=1"));
    let output = printable(Vec::from_iter(lines).join("\n").trim());
    view::say(&format!("Your own tests in {file}:\n\n{output}"));
    if let Some(why) = why_stopped(ending, &output, course.limits) {
        let message = Message::default()
            .note(format!("the tests were stopped: {why}"))
            .help("they run one by one, so look at the last one that is named above");
        view::say(&format!("\n{}", view::painted(&message.to_string())));
    }
    Ok(ExitCode::SUCCESS)
}

/// Shows why the student's file makes no program, so that the command could not run.
pub fn could_not_build(message: &str) -> ExitCode {
    view::say(&view::painted(message));
    ExitCode::from(2)
}

fn why_stopped(ending: Ending, output: &str, limits: Limits) -> Option<String> {
    Some(match ending {
        Ending::Exited(_) if output.contains("test result: ") => return None,
        Ending::Exited(_) => "one ended the program, or they printed too much to show".into(),
        Ending::Busy | Ending::Asleep | Ending::Cancelled => {
            format!("they were still running after {} seconds", limits.seconds)
        }
        Ending::Memory => format!("they used more than {} MB of memory", limits.megabytes),
        Ending::Flooded => "one kept printing".into(),
        Ending::Spawned => "one started another program".into(),
        Ending::Crashed => "one crashed, as a recursion does that never ends".into(),
    })
}
