//! Reads a command's arguments. It uses `lexopt`, because a student would wait longer
//! for `clap` to compile than for the rest of a tool.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};
use lexopt::{Arg, Parser, ValueExt};

use crate::text::{alternatives, shortened};

/// Returned as an error, so that `?` leaves the command before it does anything.
#[derive(Debug)]
pub(crate) struct HelpRequested;

impl Display for HelpRequested {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("help was requested")
    }
}

impl std::error::Error for HelpRequested {}

/// The arguments after a command's name. Options may come before or after the others.
///
/// ```
/// # fn parse(mut arguments: term::Arguments) -> anyhow::Result<()> {
/// let mut size = 8;
/// while let Some(option) = arguments.next_option()? {
///     match option.as_str() {
///         "--size" => size = arguments.number(1..=64)?,
///         _ => return Err(arguments.unknown_option()),
///     }
/// }
/// let exercises = arguments.positionals()?;
/// # Ok(())
/// # }
/// ```
pub struct Arguments {
    command: &'static str,
    parser: Parser,
    /// The option that was read last, for error messages.
    option: String,
    positionals: Vec<OsString>,
    is_positional: fn(&str) -> bool,
}

impl Arguments {
    pub(crate) fn new(
        command: &'static str,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Arguments {
        Arguments {
            command,
            parser: Parser::from_args(arguments),
            option: String::new(),
            positionals: Vec::new(),
            is_positional: |text| text.parse::<f64>().is_ok(),
        }
    }

    /// Chooses which arguments are positional although they start with a dash.
    /// By default, negative numbers are.
    pub fn treat_as_positional(&mut self, is_positional: fn(&str) -> bool) {
        self.is_positional = is_positional;
    }

    /// The next option, with its dashes. Positional arguments are set aside on the way.
    pub fn next_option(&mut self) -> Result<Option<String>> {
        let is_positional = self.is_positional;
        let is_positional = |argument: &OsStr| argument.to_str().is_some_and(is_positional);
        loop {
            let raw = self.parser.try_raw_args();
            if let Some(argument) = raw.and_then(|mut raw| raw.next_if(is_positional)) {
                self.positionals.push(argument);
                continue;
            }
            self.option = match self.parser.next()? {
                None => return Ok(None),
                Some(Arg::Value(argument)) => {
                    self.positionals.push(argument);
                    continue;
                }
                Some(Arg::Long("help") | Arg::Short('h')) => bail!(HelpRequested),
                Some(Arg::Long(name)) => format!("--{name}"),
                Some(Arg::Short(letter)) => format!("-{letter}"),
            };
            return Ok(Some(self.option.clone()));
        }
    }

    /// The error for an option that the command does not have.
    pub fn unknown_option(&self) -> Error {
        self.usage_error(&format!("`{}` has no option {}", self.command, self.option))
    }

    /// An error that states `problem`, and points to the command's help.
    pub fn usage_error(&self, problem: &str) -> Error {
        anyhow!("{problem}. See `cargo xtask {} --help`", self.command)
    }

    /// The option's value, as a path.
    pub fn path(&mut self) -> Result<PathBuf> {
        Ok(self.value()?.into())
    }

    /// The option's value, as text.
    pub fn text(&mut self) -> Result<String> {
        Ok(self.value()?.string()?)
    }

    /// The option's value, split at its commas.
    pub fn list(&mut self) -> Result<Vec<String>> {
        Ok(self.text()?.split(',').map(String::from).collect())
    }

    /// The option's value as `parse` reads it. Its error says what to give instead.
    pub fn parsed<T>(&mut self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        let text = self.text()?;
        parse(&text).map_err(|advice| {
            let shown = shortened(&text, 30);
            anyhow!("{} cannot be `{shown}`. {advice}", self.option)
        })
    }

    /// The option's value, which must be one of the names in `choices`.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.parsed(
            |text| match choices.iter().find(|(name, _)| *name == text) {
                Some((_, choice)) => Ok(*choice),
                None => {
                    let names = choices.iter().map(|(name, _)| name);
                    Err(format!("Use {}", alternatives(names)))
                }
            },
        )
    }

    /// The option's value, which must be a whole number in `range`.
    pub fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.parsed(|text| match text.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(format!(
                "Give a whole number from {} to {}",
                range.start(),
                range.end()
            )),
        })
    }

    /// The option's value, which must be a number of seconds in `range`.
    pub fn seconds(&mut self, range: RangeInclusive<Duration>) -> Result<Duration> {
        self.parsed(|text| {
            let seconds = text.parse().ok();
            let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            time.filter(|time| range.contains(time)).ok_or_else(|| {
                let (least, most) = (range.start().as_secs_f64(), range.end().as_secs_f64());
                if *range.end() == Duration::MAX {
                    "Give a number of seconds, such as 5 or 0.5".to_string()
                } else if *range.start() == Duration::from_nanos(1) {
                    format!("Give a number of seconds above 0 and at most {most}")
                } else {
                    format!("Give a number of seconds from {least} to {most}")
                }
            })
        })
    }

    /// Takes the first positional argument as a path. Any option that is left is an error.
    pub fn first_path(&mut self) -> Result<Option<PathBuf>> {
        self.ensure_no_options()?;
        if self.positionals.is_empty() {
            return Ok(None);
        }
        Ok(Some(self.positionals.remove(0).into()))
    }

    /// Takes the positional arguments. Any option that is left is an error.
    pub fn positionals(&mut self) -> Result<Vec<String>> {
        self.ensure_no_options()?;
        let positionals = self.positionals.drain(..);
        positionals.map(|argument| Ok(argument.string()?)).collect()
    }

    /// Takes the only positional argument, which is one `what`, if there is one.
    pub fn at_most_one(&mut self, what: &str) -> Result<Option<String>> {
        let mut positionals = self.positionals()?;
        if positionals.len() > 1 {
            return Err(self.usage_error(&format!("`{}` takes one {what}", self.command)));
        }
        Ok(positionals.pop())
    }

    /// Takes the only positional argument, which is one `what`.
    pub fn exactly_one(&mut self, what: &str) -> Result<String> {
        let argument = self.at_most_one(what)?;
        argument.ok_or_else(|| self.usage_error(&format!("`{}` needs one {what}", self.command)))
    }

    /// Fails if any argument is left.
    pub fn finish(mut self) -> Result<()> {
        match self.positionals()?.first() {
            Some(extra) => Err(self.usage_error(&format!("`{extra}` is one argument too many"))),
            None => Ok(()),
        }
    }

    /// `--out --fresh` is a forgotten value, not a folder named `--fresh`.
    fn value(&mut self) -> Result<OsString> {
        if let Some(attached) = self.parser.optional_value() {
            return Ok(attached);
        }
        match self.parser.value() {
            Ok(value) if value == "--help" => bail!(HelpRequested),
            Ok(value) if !value.to_string_lossy().starts_with("--") => Ok(value),
            _ => Err(self.usage_error(&format!("{} needs a value", self.option))),
        }
    }

    fn ensure_no_options(&mut self) -> Result<()> {
        match self.next_option()? {
            Some(_) => Err(self.unknown_option()),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
