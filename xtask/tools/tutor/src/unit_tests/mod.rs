//! `cargo xtask test`: the `#[test]` functions that a student wrote in their own file.

mod judge;

use anyhow::Result;
use course::TestLimits;
use grader::message::{Message, Picture};
use grader::run::UnitTestRun;
use grader::{Build, Cancel, view};
use grader::{Profile, Recipe};
use supervisor::Ending;
use term::text::printable;
use term::{Arguments, Command, Exit};

use crate::could_not_build;

pub const COMMAND: Command = Command {
    name: "test",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Runs the #[test] functions that you wrote in an exercise's own file, and shows
what they print. They change no verdict.

Tests of threat functions are judged too, even before you write the function:
they are tried on a right version, and on versions with common mistakes.

Usage: cargo xtask test [EXERCISE]

With no exercise, it takes the first one that has not passed.";

const EXAMPLE: &str = "\
#[test]
fn a_piece_is_where_i_put_it() {
    let board: queens::Board = \"Q./..\".parse().unwrap();
    assert_eq!(board.is_occupied(0, 0), true);
}";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let name = arguments.at_most_one("exercise")?;
    let grader = crate::start_grader()?;
    let course = grader.course();
    let exercise = grader.named_or_current(name.as_deref())?;
    let work = course.own_work(exercise);
    let cancel = Cancel::default();
    let program = match grader.build(Recipe::new(exercise, &work, Profile::UnitTests), &cancel)? {
        Build::Built(program) => program,
        Build::Failed(error) => return could_not_build(&error),
    };
    let run = program.run_unit_tests(None, course.limits.time(), &cancel)?;
    let file = work.shown(&exercise.file_name());
    if run.output.trim_start().starts_with("running 0 tests") {
        let message = Message::new(format!("{file} has no tests of your own yet"))
            .picture(Picture::Code(EXAMPLE.to_string()))
            .help("add one like this at the end of the file, and make it call your function");
        return term::finish(&view::painted(&message));
    }
    // The tests run with next to no environment, so this advice would not work.
    let lines = run
        .output
        .lines()
        .filter(|l| !l.contains("RUST_BACKTRACE=1"));
    let output = printable(lines.collect::<Vec<_>>().join("\n").trim());
    term::say(&format!("Your own tests in {file}:\n\n{output}"))?;
    if let Some(why) = why_stopped(&run, course.limits) {
        let message = Message::default()
            .note(format!("the tests were stopped: {why}"))
            .help("they run one by one, so look at the last one that is named above");
        term::say(&format!("\n{}", view::painted(&message)))?;
    }
    if let Some(message) = judge::judge(&grader, exercise, &work)? {
        term::say(&format!("\n{}", view::painted(&message)))?;
    }
    Ok(Exit::Success)
}

fn why_stopped(run: &UnitTestRun, limits: TestLimits) -> Option<String> {
    Some(match run.ending {
        _ if run.is_complete() => return None,
        Ending::Exited(_) => "one ended the program, or they printed too much to show".into(),
        Ending::Busy | Ending::Asleep | Ending::Cancelled => {
            format!("they were still running after {} seconds", limits.seconds)
        }
        Ending::Memory => format!("they used more than {} MB of memory", limits.megabytes),
        Ending::Flooded => "one kept printing".into(),
        Ending::Spawned => "one started another program".into(),
        Ending::Killed => "something else on this machine ended them. Run them again".into(),
        Ending::Crashed => "one crashed, as a recursion does that never ends".into(),
    })
}
