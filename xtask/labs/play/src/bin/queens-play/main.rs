//! `cargo xtask play`: a board that rules out every square that leads nowhere.

mod arguments;
mod game;
mod lines;
mod parse;
mod report;
mod session;
mod ui;
mod words;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use queens_play::Diagram;
use term::{Arguments, Command, Exit, Label};

use crate::arguments::{Format, Options, USAGE};
use crate::game::Action;
use crate::session::Session;

fn main() -> ExitCode {
    term::dispatch(
        &[Command {
            name: "play",
            usage: USAGE,
            run,
        }],
        str::to_string,
    )
}

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    if options.moves.is_some() || options.format.is_some() || options.dot.is_some() {
        print_position(&options)
    } else if tui::is_available() {
        ui::run(options.size)?;
        Ok(Exit::Success)
    } else {
        term::allow_closed_pipe(lines::run(options.size, options.patience()))
    }
}

fn print_position(options: &Options) -> Result<Exit> {
    let moves = parse::squares(options.moves.as_deref().unwrap_or(""), options.size)
        .map_err(|problem| anyhow!(problem))?;
    if options.dot.is_some() {
        check_dot_size(options.size)?;
    }

    let mut session = Session::new(options.size, options.patience());
    let refusal = moves
        .into_iter()
        .find_map(|square| session.play(Action::Place(square)).err());
    if let Some(refusal) = refusal {
        term::tell(Label::Refused, &refusal.to_string());
    } else if let (Some(path), Some(diagram)) = (&options.dot, session.diagram()) {
        write_dot(path, &diagram)?;
        term::notice(&format!(
            "Wrote {path:?}. Draw it with `dot -Tsvg -O FILE`."
        ));
    }

    let position = match options.format {
        Some(Format::Json) => report::json(session.survey(), refusal),
        Some(Format::Text) | None => report::text(session.survey(), false),
    };
    term::say(&position)?;
    Ok(Exit::success_if(refusal.is_none()))
}

/// The next size has nearly ten thousand nodes.
const MAX_DOT_SIZE: usize = 8;

fn check_dot_size(size: usize) -> Result<()> {
    ensure!(
        size <= MAX_DOT_SIZE,
        "the diagram of a {size}x{size} board is too large to draw\n\
         --dot takes sizes up to {MAX_DOT_SIZE}. Sizes 4 to 6 are the easiest to read."
    );
    Ok(())
}

fn write_dot(path: &Path, diagram: &Diagram) -> Result<()> {
    ensure!(
        files::may_overwrite(path, Diagram::DOT_HEADER),
        "{path:?} exists, and is not a diagram from this command\n\
         Choose another name, or delete the file first."
    );
    fs::write(path, diagram.to_dot()).map_err(|error| {
        anyhow!("cannot write {path:?}: {error}\nName a file in a folder that you can write to.")
    })
}
