//! The command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum, value_parser};
use terminal_size::{Width, terminal_size};

/// Two columns of rustfmt's usual lines, for a file or a pipe.
const PIPED_WIDTH: u16 = 160;
const NARROWEST: u16 = 40;

const EXAMPLES: &str = "\
Examples:
  cargo xtask diff 3
  cargo xtask diff --exercises class/student-017 --side-by-side
  cargo xtask diff solvers --ignore-style
  cargo xtask diff 3 > fix.patch

Exit status: 0 if the files are the same, 1 if not, 2 if it could not run.";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Compare a student's code with the solution, in text and in behaviour
    #[command(after_help = EXAMPLES)]
    Diff(Options),
}

#[derive(Args)]
pub struct Options {
    /// Numbers, names, parts or `all` [default: all that is assigned]
    #[arg(value_name = "EXERCISE")]
    pub words: Vec<String>,

    /// Compare a student's folder or zip, running it in a sandbox
    #[arg(long = "exercises", value_name = "DIR")]
    pub dir: Option<PathBuf>,

    /// Two columns: the student's, then the solution's
    #[arg(long, short = 'y')]
    pub side_by_side: bool,

    /// Ignore formatting and comments
    #[arg(long, short = 'w')]
    pub ignore_style: bool,

    /// Compare only the text, and run nothing
    #[arg(long)]
    pub text_only: bool,

    /// The width of --side-by-side [default: the terminal's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(i64::from(NARROWEST)..=1000))]
    width: Option<u16>,

    /// Use colour: auto, always or never
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto")]
    #[arg(hide_possible_values = true)]
    pub color: Colour,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Colour {
    Auto,
    Always,
    Never,
}

impl Options {
    /// Whether the output is for `patch` rather than for a person.
    pub fn wants_patch(&self) -> bool {
        !io::stdout().is_terminal() && !self.side_by_side && self.color != Colour::Always
    }

    pub fn width(&self) -> usize {
        let terminal = terminal_size().filter(|_| io::stdout().is_terminal());
        let terminal = terminal.map(|(Width(columns), _)| columns.max(NARROWEST));
        self.width.or(terminal).unwrap_or(PIPED_WIDTH).into()
    }
}
