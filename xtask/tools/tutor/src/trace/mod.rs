//! `cargo xtask trace`: steps through one call of the student's function.
//!
//! ```text
//! Recording -> steps, with scopes -> tree | boards -> Trace -> player | text | html
//! ```

mod boards;
mod html;
mod model;
mod player;
mod record;
mod scopes;
mod screen;
mod steps;
mod text;
mod tree;

use anyhow::Result;
use course::WorkOptions;
use term::text::wrapped;
use term::{Arguments, Command, Exit};

pub use self::player::Player;
pub use self::record::{Outcome, build, record};
pub use self::screen::page;
pub use self::text::whole;
use crate::call::{self, OwnFunction, Request};
use crate::could_not_build;
use crate::pager::Pager;

pub const COMMAND: Command = Command {
    name: "trace",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Steps through your own code, forwards and backwards: each line, the variables,
the calls that are open, and the board.

Usage: cargo xtask trace EXERCISE [FUNCTION] [ARGUMENT...] [OPTIONS]

  cargo xtask trace 7                     the call that `check` shows failing
  cargo xtask trace 7 4                   find_queens(4)
  cargo xtask trace 3 \"Q../.Q./...\" 1 0   your own board and square
  cargo xtask trace 5 sum_to 3            another function in your file
  cargo xtask trace 1 my_test             a #[test] in your file
  cargo xtask trace 'count_queens(5)'     a pasted `call:` line

Options:
  --html FILE       write a page, with the whole search tree
  --exercises DIR   trace a folder or a zip, in a sandbox where there is one
  --student NAME    whose work to take, if that holds a whole class
  --solutions       trace the files in solutions/

Keys: arrows step, o over a call, p back over one, u out of one, Space plays,
n next solution or fault, d next dead end or removal, b begin, e end, q quit";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let (mut html, mut whose) = (None, WorkOptions::default());
    arguments.treat_as_positional(call::is_value);
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--html" => html = Some(arguments.path()?),
            other => whose.read(other, &mut arguments)?,
        }
    }
    let (grader, dir) = &crate::start_grader_for(&whose)?;
    let words = arguments.positionals()?;
    let own_function = OwnFunction::named(grader.course(), dir, &words)?;
    let request = match &own_function {
        Some(function) => Request::of_own_function(function)?,
        None => Request::read(grader, dir, "trace", &words)?,
    };
    let trace = match record(grader, &request)? {
        Outcome::Traced(trace) => *trace,
        Outcome::DoesNotCompile(error) => return could_not_build(&error),
    };

    let outcome = [text::heading(&trace), text::ending(&trace)].join("\n\n");
    if let Some(path) = &html {
        html::write(&trace, path)?;
        let wrote = wrapped(&format!("Wrote {}. Open it in a browser.", path.display()));
        return term::finish(&format!("{outcome}\n\n{wrote}"));
    }
    let Some(pager) = Pager::open()? else {
        return term::finish(&whole(&trace));
    };
    player::play(Player::new(trace), pager)?;
    term::finish(&outcome)
}
