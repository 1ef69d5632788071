//! The command line.

use std::path::PathBuf;

use anyhow::Result;
use term::Arguments;

pub const USAGE: &str = "\
Grades a whole class. See docs/grading.md.

Usage: cargo xtask grade SUBMISSIONS --out DIR [OPTIONS]

SUBMISSIONS is a folder or a zip of them, or a download from Canvas, Moodle or
Gradescope.

Options:
  --out DIR         where grades and pages go. Use it again to resume or regrade
  --roster CSV      a class list, a Canvas gradebook or a Moodle worksheet
  --assigned LIST   what to grade, such as threats,7 (default: the settings)
  --points LIST     what exercises are worth, such as 7=2,8=2.5
  --title TITLE     the assignment's name in your gradebook (default: N-Queens)
  --late-penalty N  points, or a percentage such as 10%, to take off late work
  --fresh           run everything again, even what DIR has a verdict on
  --no-sandbox      run the students' code with all your rights";

#[derive(Default)]
pub struct Options {
    pub submissions: PathBuf,
    pub out: PathBuf,
    pub roster: Option<PathBuf>,
    pub assigned: Vec<String>,
    pub points: Vec<String>,
    pub title: String,
    pub late_penalty: Option<String>,
    pub fresh: bool,
    pub no_sandbox: bool,
}

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options {
            title: "N-Queens".to_string(),
            ..Options::default()
        };
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--out" => options.out = arguments.path()?,
                "--roster" => options.roster = Some(arguments.path()?),
                "--assigned" => options.assigned.extend(arguments.list()?),
                "--points" => options.points.extend(arguments.list()?),
                "--title" => options.title = arguments.text()?,
                "--late-penalty" => options.late_penalty = Some(arguments.text()?),
                "--fresh" => options.fresh = true,
                "--no-sandbox" => options.no_sandbox = true,
                _ => return Err(arguments.unknown_option()),
            }
        }
        let Some(submissions) = arguments.first_path()? else {
            return Err(arguments.usage_error("name the folder or the zip of submissions"));
        };
        if options.out.as_os_str().is_empty() {
            return Err(arguments.usage_error("name a folder for the results, with --out DIR"));
        }
        arguments.finish()?;
        Ok(Options {
            submissions,
            ..options
        })
    }
}
