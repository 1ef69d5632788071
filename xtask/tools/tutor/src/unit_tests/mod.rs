//! `cargo xtask test`: the `#[test]` functions that a student wrote in their own file.

mod judge;

use anyhow::Result;
use colored::Colorize;
use course::TestLimits;
use grader::message::{Message, Picture};
use grader::run::UnitTestRun;
use grader::{Build, view};
use grader::{Profile, Recipe};
use supervisor::Ending;
use term::text::{WIDTH, counted, printable, shortened, wrapped};
use term::{Arguments, Command, Exit, Label};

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

const DOC_TESTS: &str = "The examples in your `///` comments are not run here.";
/// What is left of a screen above the verdict on the tests themselves.
const MAX_LINES: usize = 13;
const MAX_PRINTED_LINES: usize = 6;

fn run(mut arguments: Arguments) -> Result<Exit> {
    let name = arguments.at_most_one("exercise")?;
    let grader = crate::start_grader()?;
    let course = grader.course();
    let exercise = grader.named_or_current(name.as_deref())?;
    let work = course.own_work(exercise);
    let program = match grader.build(Recipe::new(exercise, &work, Profile::UnitTests))? {
        Build::Built(program) => program,
        Build::Failed(error) => return could_not_build(&error),
    };
    let run = program.run_unit_tests(None, course.limits.time())?;
    let file = work.shown(&exercise.file_name());
    if has_doc_tests(work.exercise.text()) {
        term::say(&Label::Note.painted(DOC_TESTS))?;
    }
    if run.output.trim_start().starts_with("running 0 tests") {
        let message = Message::new(format!("{file} has no tests of your own yet."))
            .picture(Picture::Code(EXAMPLE.to_string()))
            .help(
                "Add a test like the one above at the end of the file, and make it call \
                 your function.",
            );
        return term::finish(&view::painted(&message));
    }
    term::say(&match why_stopped(&run, course.limits) {
        None => report(&run, &file),
        Some(why) => {
            let name = printable(run.last_started().unwrap_or_default());
            wrapped(&format!(
                "Your tests in {file} were stopped during `{name}`, because {why}."
            ))
        }
    })?;
    if let Some(message) = judge::judge(&grader, exercise, &work)? {
        term::say(&format!("\n{}", view::painted(&message)))?;
    }
    Ok(Exit::Success)
}

/// Whether a doc comment has a block of code that is not marked as plain text.
fn has_doc_tests(source: &str) -> bool {
    let comments = source
        .lines()
        .filter_map(|line| line.trim().strip_prefix("///"));
    let fences = comments.filter_map(|comment| comment.trim().strip_prefix("```"));
    fences.step_by(2).any(|language| language != "text")
}

/// The counts, and then each test with what it printed, the failures first.
fn report(run: &UnitTestRun, file: &str) -> String {
    let (failed, passed) = (run.failed(), run.passed());
    let mut lines = vec![format!(
        "Your own tests in {file}: {} passed, {} failed.\n",
        passed.len(),
        failed.len()
    )];
    let marked = failed.iter().map(|name| ("✗".red(), name));
    let marked = marked.chain(passed.iter().map(|name| ("✓".green(), name)));
    for (index, (mark, name)) in marked.enumerate() {
        let printed = run.printed_by(name);
        let skipped = printed.len().saturating_sub(MAX_PRINTED_LINES);
        let mut entry = vec![format!("{mark} {}", printable(name))];
        if skipped > 0 {
            entry.push(format!(
                "    ({} not shown)",
                counted(skipped, "earlier line")
            ));
        }
        for line in &printed[skipped..] {
            entry.push(shortened(&format!("    {}", printable(line)), WIDTH));
        }
        if lines.len() + entry.len() > MAX_LINES {
            let rest = failed.len() + passed.len() - index;
            lines.push(format!("and {}", counted(rest, "more test")));
            break;
        }
        lines.extend(entry);
    }
    lines.join("\n")
}

fn why_stopped(run: &UnitTestRun, limits: TestLimits) -> Option<String> {
    Some(match run.ending {
        _ if run.is_complete() => return None,
        Ending::Exited(_) => "a test ended the program, or printed too much".into(),
        Ending::Busy | Ending::Asleep | Ending::Cancelled => {
            format!("they were still running after {} seconds", limits.seconds)
        }
        Ending::Memory => format!("they used more than {} MB of memory", limits.megabytes),
        Ending::Flooded => "that test kept printing".into(),
        Ending::Spawned => "that test started another program".into(),
        Ending::Killed => "something else on this machine ended them. Run them again".into(),
        Ending::Crashed => "that test crashed. A recursion with no end can do that".into(),
    })
}
