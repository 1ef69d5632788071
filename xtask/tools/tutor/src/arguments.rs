//! The words after a command. `clap` would double the wait for a first `watch`.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::{Result, bail};
use lexopt::{Arg, Parser, ValueExt};

#[derive(Default)]
pub struct Arguments {
    /// The words that are no options.
    pub words: Vec<String>,
    /// Where `trace` writes its page.
    pub html: Option<PathBuf>,
    /// Whether `watch` does without the system's word of a save.
    pub only_polls: bool,
    pub wants_help: bool,
}

impl Arguments {
    pub fn read(command: &str, words: impl Iterator<Item = OsString>) -> Result<Arguments> {
        let mut parser = Parser::from_args(words);
        let mut arguments = Arguments::default();
        loop {
            let raw = parser.try_raw_args();
            if let Some(word) = raw.and_then(|mut raw| raw.next_if(|word| !is_option(word))) {
                arguments.words.push(word.string()?);
                continue;
            }
            match (command, parser.next()?) {
                (_, None) => return Ok(arguments),
                (_, Some(Arg::Value(word))) => arguments.words.push(word.string()?),
                (_, Some(Arg::Long("help") | Arg::Short('h'))) => arguments.wants_help = true,
                ("trace", Some(Arg::Long("html"))) => arguments.html = Some(parser.value()?.into()),
                ("watch", Some(Arg::Long("poll"))) => arguments.only_polls = true,
                (_, Some(other)) => {
                    bail!("{}. See `cargo xtask {command} --help`", other.unexpected())
                }
            }
        }
    }
}

/// A board may start with dashes too, as `--Q/Q--/---` does.
fn is_option(word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    let name = word.trim_start_matches('-');
    let is_named = name.starts_with(|c: char| c.is_ascii_alphabetic() && !"QqRr".contains(c));
    word.starts_with('-') && is_named
}
