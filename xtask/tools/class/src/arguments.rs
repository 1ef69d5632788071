//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Grade a whole class. See docs/grading.md
    Grade(Options),
}

#[derive(Args)]
#[command(next_line_help = true)]
pub struct Options {
    /// A folder or zip of submissions, or a Canvas, Moodle or Gradescope one
    pub submissions: PathBuf,
    /// Where the grades and pages go. Use the same one to resume or regrade
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A class list, a Canvas gradebook or a Moodle grading worksheet
    #[arg(long, value_name = "CSV")]
    pub roster: Option<PathBuf>,
    /// What to grade, such as threats,7 [default: the course's settings]
    #[arg(long, value_name = "EXERCISES", value_delimiter = ',')]
    pub assigned: Vec<String>,
    /// What exercises are worth, such as 7=2,8=2.5
    #[arg(long, value_name = "EXERCISE=POINTS", value_delimiter = ',')]
    pub points: Vec<String>,
    /// The assignment's name, as your gradebook has it
    #[arg(long, default_value = "N-Queens")]
    pub title: String,
    /// Run everything again, even what DIR has a verdict on
    #[arg(long)]
    pub fresh: bool,
    /// Run the students' code with all your rights
    #[arg(long)]
    pub no_sandbox: bool,
}
