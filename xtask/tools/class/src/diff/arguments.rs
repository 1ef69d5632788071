//! The command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use term::Arguments;
use terminal_size::{Width, terminal_size};

/// Two columns of rustfmt's usual lines, for a file or a pipe.
const PIPED_WIDTH: u16 = 160;
const NARROWEST: u16 = 40;

/// Of the page that `--html` writes.
pub const TITLE: &str = "cargo xtask diff";

pub const USAGE: &str = "\
Compares a student's code with the solution, in text and in behaviour. Given an
exercise and a whole class, it puts the answers in groups.

Usage: cargo xtask diff [EXERCISE...] [OPTIONS]

  cargo xtask diff              all that is assigned
  cargo xtask diff 3 > fix.patch
  cargo xtask diff --exercises class/student-017 --side-by-side
  cargo xtask diff 7 --exercises class.zip --html answers.html

Options:
  --exercises DIR      a student's or a class's folder or zip, run in a sandbox
  --student NAME       whose work to take, if that holds a whole class
  --against NAME       compare with this other student of the class
  -y, --side-by-side   beside the nearest right answer, names and layout aside
  --html FILE          write that view as a page
  -w, --ignore-style   ignore formatting and comments
  --text-only          compare only the text, and run nothing
  --width N            the width of --side-by-side (default: the terminal's)
  --color WHEN         auto, always or never

Exit status: 0 if the files are the same, 1 if not, 2 if it could not run.
The groups of a class give 0.";

#[derive(Default)]
pub struct Options {
    pub names: Vec<String>,
    pub dir: Option<PathBuf>,
    pub student: Option<String>,
    pub against: Option<String>,
    pub html: Option<PathBuf>,
    pub side_by_side: bool,
    pub ignore_style: bool,
    pub text_only: bool,
    width: Option<u16>,
    pub colour: Colour,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Colour {
    #[default]
    Auto,
    Always,
    Never,
}

const COLOURS: [(&str, Colour); 3] = [
    ("auto", Colour::Auto),
    ("always", Colour::Always),
    ("never", Colour::Never),
];

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--exercises" => options.dir = Some(arguments.path()?),
                "--student" => options.student = Some(arguments.text()?),
                "--against" => options.against = Some(arguments.text()?),
                "--html" => options.html = Some(arguments.path()?),
                "--side-by-side" | "-y" => options.side_by_side = true,
                "--ignore-style" | "-w" => options.ignore_style = true,
                "--text-only" => options.text_only = true,
                "--width" => options.width = Some(arguments.number(NARROWEST..=1000)?),
                "--color" | "--colour" => options.colour = arguments.choice(&COLOURS)?,
                _ => return Err(arguments.unknown_option()),
            }
        }
        if options.student.is_some() && options.dir.is_none() {
            return Err(
                arguments.usage_error("--student needs the class's download, as --exercises")
            );
        }
        if options.against.is_some() && options.student.is_none() {
            return Err(arguments.usage_error("--against needs the first student, as --student"));
        }
        options.side_by_side |= options.against.is_some() || options.html.is_some();
        options.names = arguments.positionals()?;
        Ok(options)
    }

    /// Whether the output is for `patch` rather than for a person.
    pub fn wants_patch(&self) -> bool {
        !io::stdout().is_terminal() && !self.side_by_side && self.colour != Colour::Always
    }

    pub fn width(&self) -> usize {
        let available = match terminal_size() {
            Some((Width(columns), _)) if io::stdout().is_terminal() => columns.max(NARROWEST),
            _ => PIPED_WIDTH,
        };
        self.width.unwrap_or(available).into()
    }
}
