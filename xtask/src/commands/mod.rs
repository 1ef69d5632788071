//! Every command, in the order of `--help`.

mod check;
pub mod greet;
mod hint;
mod lesson;
mod list;
mod reset;

use term::Command;

use self::Action::{Own, Tool};
use self::Audience::{Instructors, Labs, Students};
use crate::tools::{AUTHOR, BENCH, CLASS, LABELING, PACKING, PLAY, Program, SOLVE, TUTOR};

pub struct Entry {
    pub audience: Audience,
    pub name: &'static str,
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
    /// A command of this program.
    Own(Command),
    Tool(Program),
}

const fn entry(
    audience: Audience,
    name: &'static str,
    example: &'static str,
    summary: &'static str,
    action: Action,
) -> Entry {
    Entry {
        audience,
        name,
        example,
        summary,
        action,
    }
}

#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    entry(Students,    "check",    "",                    "grade your exercises",                   Own(check::COMMAND)),
    entry(Students,    "watch",    "",                    "grade on every save",                    Tool(TUTOR)),
    entry(Students,    "list",     "",                    "every exercise and its state",           Own(list::COMMAND)),
    entry(Students,    "lesson",   "N",                   "read an exercise's lesson",              Own(lesson::COMMAND)),
    entry(Students,    "hint",     "N",                   "one more hint each time",                Own(hint::COMMAND)),
    entry(Students,    "try",      "N ARGUMENT...",       "call your function on your own input",   Tool(TUTOR)),
    entry(Students,    "trace",    "N",                   "step through your code as it runs",      Tool(TUTOR)),
    entry(Students,    "quiz",     "N",                   "answer questions on your own code",      Tool(TUTOR)),
    entry(Students,    "test",     "N",                   "run the unit tests that you wrote",      Tool(TUTOR)),
    entry(Students,    "reset",    "N",                   "back up your file and start again",      Own(reset::COMMAND)),
    entry(Students,    "submit",   "",                    "pack your work into a zip to hand in",   Tool(PACKING)),
    entry(Students,    "update",   "HANDOUT",             "take a newer handout, and keep your work",Tool(PACKING)),
    entry(Labs,        "growth",   "N",                   "measure how your function's cost grows", Tool(TUTOR)),
    entry(Labs,        "solve",    "12 --count",          "find or count placements, fast",         Tool(SOLVE)),
    entry(Labs,        "labeling", "--sizes 4..=25",      "compare four labelling strategies",      Tool(LABELING)),
    entry(Labs,        "play",     "8",                   "a board that knows every solution",      Tool(PLAY)),
    entry(Instructors, "diff",     "N --exercises DIR",   "a student's code beside the solution",   Tool(CLASS)),
    entry(Instructors, "grade",    "class.zip --out DIR", "grade a whole class",                    Tool(CLASS)),
    entry(Instructors, "handout",  "DIR",                 "write the students' copy",               Tool(AUTHOR)),
    entry(Instructors, "verify",   "",                    "prove that the verdicts are true",       Tool(AUTHOR)),
    entry(Instructors, "bench",    "",                    "measure the kit beside its peers",       Tool(BENCH)),
];
