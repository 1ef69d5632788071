//! `cargo xtask play`: a board that rules out every square that leads nowhere.

mod arguments;
mod dot_file;
mod game;
mod lines;
mod parse;
mod refusal;
mod report;
mod session;
mod ui;
mod words;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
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
        dot_file::check_size(options.size)?;
    }

    let mut session = Session::new(options.size, options.patience());
    let refusal = moves
        .into_iter()
        .find_map(|square| session.play(Action::Place(square)).err());
    if let Some(refusal) = refusal {
        term::tell(Label::Refused, &refusal.to_string());
    } else if let (Some(path), Some(diagram)) = (&options.dot, session.diagram()) {
        dot_file::write(path, &diagram)?;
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
