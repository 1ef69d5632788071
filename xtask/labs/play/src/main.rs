//! `cargo xtask play`: a board that rules out every square that leads nowhere.

mod dot_file;
mod game;
mod lines;
mod parse;
mod report;
mod table;
mod ui;
mod words;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, Parser, ValueEnum};

use game::Action;
use table::Table;

const EXAMPLES: &str = "\
Examples:
  cargo xtask play 8                     play by mouse and keys
  cargo xtask play 5 --moves \"0,1 2,0\"   print the board after two moves
  cargo xtask play 8 < moves.txt         read moves line by line
  cargo xtask play 4 --dot four.dot      write the diagram, for Graphviz";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Place queens on a board that knows every solution
    #[command(after_help = EXAMPLES)]
    Play(Options),
}

#[derive(Args)]
struct Options {
    /// The number of rows and columns, from 0 to 64
    #[arg(value_name = "N", value_parser = parse::size, allow_negative_numbers = true)]
    size: usize,
    /// Play these squares (ROW,COLUMN from 0), print and stop
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Print the position as `text` or `json`, and stop
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
    /// Write the diagram to FILE and stop (N up to 8)
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Search a hard position for no longer than this
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, allow_negative_numbers = true)]
    patience: Option<Duration>,
}

impl Options {
    /// A person can see a `?`, but a script takes `viable` to be complete.
    fn patience(&self) -> Duration {
        self.patience.unwrap_or(match self.format {
            Some(Format::Json) => Duration::MAX,
            Some(Format::Text) | None => Duration::from_secs(2),
        })
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// How a run ended. The numbers are exit statuses, and a worse ending sorts later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Fine = 0,
    Refused = 1,
    CouldNotRun = 2,
}

fn main() -> ExitCode {
    let Command::Play(options) = Command::parse();
    let ending = play(&options).unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return Ending::Fine;
        }
        tell("error", error);
        Ending::CouldNotRun
    });
    ExitCode::from(ending as u8)
}

fn play(options: &Options) -> Result<Ending> {
    if options.moves.is_some() || options.format.is_some() || options.dot.is_some() {
        print_position(options)
    } else if has_full_terminal() {
        ui::run(options.size)?;
        Ok(Ending::Fine)
    } else {
        lines::run(options.size, options.patience())
    }
}

fn has_full_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn print_position(options: &Options) -> Result<Ending> {
    let moves = parse::squares(options.moves.as_deref().unwrap_or(""), options.size)
        .map_err(|problem| anyhow!(problem))?;
    if options.dot.is_some() {
        dot_file::check_size(options.size)?;
    }

    let mut table = Table::new(options.size, options.patience());
    let refusal = (moves.into_iter()).find_map(|square| table.play(Action::Place(square)).err());
    if let Some(refusal) = refusal {
        tell("refused", refusal);
    } else if let (Some(path), Some(diagram)) = (&options.dot, table.diagram()) {
        dot_file::write(path, &diagram)?;
        tell(
            "wrote",
            format_args!("{path:?}; draw it with `dot -Tsvg -O FILE`"),
        );
    }

    let position = match options.format {
        Some(Format::Json) => report::json(table.survey(), refusal),
        Some(Format::Text) | None => report::text(table.survey(), false),
    };
    writeln!(io::stdout(), "{position}")?;
    Ok(refusal.map_or(Ending::Fine, |_| Ending::Refused))
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(label: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
}
