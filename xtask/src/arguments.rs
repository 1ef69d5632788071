//! The words after a command. `clap` would double the wait for a first verdict.

use std::ffi::OsString;

use anyhow::{Result, bail};
use lexopt::{Arg, Parser, ValueExt};

pub struct Arguments {
    command: &'static str,
    parser: Parser,
}

impl Arguments {
    pub fn new(command: &'static str, words: &[OsString]) -> Arguments {
        let parser = Parser::from_args(words);
        Arguments { command, parser }
    }

    /// The words that are no options. `take` gets the name of each `--option`,
    /// and says whether it knows it.
    pub fn read(
        mut self,
        mut take: impl FnMut(&str, &mut Parser) -> Result<bool>,
    ) -> Result<Vec<String>> {
        let mut words = Vec::new();
        while let Some(argument) = self.parser.next()? {
            let option = match argument {
                Arg::Value(word) => {
                    words.push(word.string()?);
                    continue;
                }
                Arg::Long(name) => format!("--{name}"),
                Arg::Short(letter) => format!("-{letter}"),
            };
            if !take(&option, &mut self.parser)? {
                let command = self.command;
                bail!("`{command}` has no option {option}. See `cargo xtask {command} --help`");
            }
        }
        Ok(words)
    }

    /// The words of a command that has no options.
    pub fn words(self) -> Result<Vec<String>> {
        self.read(|_, _| Ok(false))
    }

    /// The one exercise that the command was given, if it was given one.
    pub fn exercise(self) -> Result<Option<String>> {
        let command = self.command;
        let mut words = self.words()?;
        if words.len() > 1 {
            bail!("`{command}` takes one exercise, as in `cargo xtask {command} 3`");
        }
        Ok(words.pop())
    }
}
