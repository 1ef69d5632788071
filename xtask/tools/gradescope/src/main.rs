//! What `run_autograder` needs besides `grade`. No person runs it.
//!
//! ```text
//! queens-gradescope results GRADES.JSON     prints Gradescope's results.json
//! queens-gradescope ...                     stands in for queens-sandbox
//! ```

#[cfg(unix)]
mod launcher;
mod results;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use course::{Course, text};
use grader::view;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| view::refuse(&error))
}

fn run() -> Result<ExitCode> {
    match &Vec::from_iter(env::args_os().skip(1))[..] {
        [command, grades] if command == "results" => {
            let grades = text::read(Path::new(grades))?;
            view::finish(&results::convert(&Course::find()?, &grades)?.to_string())
        }
        #[cfg(unix)]
        words => launcher::run(words),
        #[cfg(not(unix))]
        _ => anyhow::bail!("an autograder needs Linux"),
    }
}
