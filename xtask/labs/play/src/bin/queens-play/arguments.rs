//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use queens_play::SurveySearch;
use term::Arguments;

pub const USAGE: &str = "\
Lets you place queens on an N×N board that knows every solution. N is 0 to 64.

Usage: cargo xtask play N [OPTIONS]

  cargo xtask play 8                     play by mouse and keys
  cargo xtask play 5 --moves \"0,1 2,0\"   print the board after two moves
  cargo xtask play 8 < moves.txt         read moves line by line
  cargo xtask play 4 --dot four.dot      write the diagram, for Graphviz

Options:
  --moves SQUARES      play these squares (ROW,COLUMN from 0), print and stop
  --format FORMAT      print the position as text or json, and stop
  --dot FILE           write the diagram to FILE and stop (N up to 8)
  --patience SECONDS   search a hard position for no longer than this";

#[derive(Default)]
pub struct Options {
    pub size: usize,
    pub moves: Option<String>,
    pub format: Option<Format>,
    pub dot: Option<PathBuf>,
    patience: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
}

const FORMATS: [(&str, Format); 2] = [("text", Format::Text), ("json", Format::Json)];

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--moves" => options.moves = Some(arguments.text()?),
                "--format" => options.format = Some(arguments.choice(&FORMATS)?),
                "--dot" => options.dot = Some(arguments.path()?),
                "--patience" => {
                    options.patience = Some(arguments.seconds(Duration::ZERO..=Duration::MAX)?)
                }
                _ => return Err(arguments.unknown_option()),
            }
        }
        let text = arguments.exactly_one("size")?;
        let Ok(size @ ..=SurveySearch::MAX_SIZE) = text.parse() else {
            bail!(
                "N cannot be `{text}`. Give a whole number from 0 to {}",
                SurveySearch::MAX_SIZE
            );
        };
        Ok(Options { size, ..options })
    }

    /// A person can see a `?`, but a script takes `viable` to be complete.
    pub fn patience(&self) -> Duration {
        self.patience.unwrap_or(match self.format {
            Some(Format::Json) => Duration::MAX,
            Some(Format::Text) | None => Duration::from_secs(2),
        })
    }
}
