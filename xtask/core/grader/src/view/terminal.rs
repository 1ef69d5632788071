//! The last step of a command: text on standard output, or a refusal.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Error, Result};
use colored::Colorize;
use supervisor::platform;

use crate::explain::text::{labelled, printable};

/// Prints a line. Unlike `println!`, it does not mind a reader that has gone away.
pub fn say(text: &str) {
    platform::enable_colour();
    let _ = writeln!(io::stdout(), "{text}");
}

/// Prints a line, and ends a command that did its job.
pub fn finish(text: &str) -> Result<ExitCode> {
    say(text);
    Ok(ExitCode::SUCCESS)
}

/// Says why a command could not run, and gives the exit status for that.
pub fn refuse(error: &Error) -> ExitCode {
    let text = printable(&format!("{error:#}"));
    // After the first line comes another program's output, which is laid out already.
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let first = labelled("error: ", first).replacen("error", &"error".red().bold().to_string(), 1);
    let _ = writeln!(io::stderr(), "{first}{rest}");
    ExitCode::from(2)
}
