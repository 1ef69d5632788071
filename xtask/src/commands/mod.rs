//! Every command, in the order of `--help`.

mod check;
pub mod greet;
mod hint;
mod lesson;
mod list;
mod reset;

use std::process::ExitCode;

use anyhow::Result;

use crate::arguments::Arguments;
use crate::tools::Tool;

pub struct Command {
    pub name: &'static str,
    pub audience: Audience,
    /// The arguments of a typical use.
    pub example: &'static str,
    pub summary: &'static str,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Students,
    Labs,
    Instructors,
}

pub enum Action {
    /// A function of this program, and its `--help`.
    Own(fn(Arguments) -> Result<ExitCode>, &'static str),
    Tool(Tool),
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = {
    use Action::Own;
    use Audience::{Instructors, Labs, Students};
    const fn tool(folder: &'static str) -> Action { Action::Tool(Tool::quick(folder)) }
    const fn lab(folder: &'static str) -> Action { Action::Tool(Tool::optimised(folder)) }
    const BENCH: Action = Action::Tool(Tool::optimised("dev/bench").with(&["peers"]));
    macro_rules! table {
        ($($audience:ident $name:literal $example:literal $summary:literal $action:expr;)*) => {
            &[$(Command { name: $name, audience: $audience, example: $example, summary: $summary, action: $action }),*]
        };
    }
    table! {
        Students    "check"    ""                    "grade your exercises"                    Own(check::run, check::USAGE);
        Students    "watch"    ""                    "grade on every save"                     tool("tools/tutor");
        Students    "list"     ""                    "every exercise and its state"            Own(list::run, list::USAGE);
        Students    "lesson"   "3"                   "read an exercise's lesson"               Own(lesson::run, lesson::USAGE);
        Students    "hint"     "3"                   "one more hint each time"                 Own(hint::run, hint::USAGE);
        Students    "try"      "3 \"Q../.Q./...\""   "call your function on your own board"    tool("tools/tutor");
        Students    "trace"    "7 4"                 "step through your code as it runs"       tool("tools/tutor");
        Students    "test"     "3"                   "run the unit tests that you wrote"       tool("tools/tutor");
        Students    "reset"    "3"                   "back up your file and start again"       Own(reset::run, reset::USAGE);
        Students    "submit"   ""                    "pack your work into a zip to hand in"    tool("tools/submit");
        Labs        "growth"   "8"                   "measure how your function's cost grows"  tool("labs/growth");
        Labs        "solve"    "12 --count"          "find or count placements, fast"          lab("labs/solve");
        Labs        "labeling" "--sizes 4..=25"      "compare four labelling strategies"       lab("labs/labeling");
        Labs        "play"     "8"                   "a board that knows every solution"       lab("labs/play");
        Instructors "diff"     "3 --exercises DIR"   "a student's code beside the solution"    tool("tools/diff");
        Instructors "grade"    "class.zip --out DIR" "grade a whole class"                     tool("tools/class");
        Instructors "handout"  "DIR"                 "write the students' copy"                tool("tools/handout");
        Instructors "verify"   ""                    "prove that the verdicts are true"        tool("tools/verify");
        Instructors "bench"    ""                    "measure the kit beside its peers"        BENCH;
    }
};
