//! The game without a full terminal: a command on each line, and a board after it.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use queens_play::Diagram;
use term::{Exit, Label};

use crate::game::Action;
use crate::session::Session;
use crate::{parse, report, words};

const HELP: &str = "\
Type ROW,COLUMN (both from 0) to place a queen, or one of these:
take ROW,COLUMN   undo   redo   restart   finish   counts   help   quit";

/// In bytes. A whole game on the largest board takes far less.
const LONGEST_LINE: usize = 4096;

enum Command {
    Play(Vec<Action>),
    Counts,
    Help,
    Quit,
}

/// Plays to the end of the input. A bad line is reported, and play goes on.
pub fn run(size: usize, patience: Duration) -> Result<Exit> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut session = Session::new(size, patience);
    let mut counts = false;
    let mut exit = Exit::Success;
    writeln!(
        output,
        "{HELP}\n\n{}",
        report::text(session.survey(), counts)
    )?;

    let mut lines = VecDeque::new();
    while let Some(line) = next_line(&mut lines, &mut input)? {
        let mut news = Vec::new();
        match command(&line, size) {
            Ok(Command::Quit) => break,
            Ok(Command::Help) => writeln!(output, "{HELP}")?,
            Ok(Command::Counts) if size > Diagram::MAX_SIZE => {
                term::tell(Label::Note, &words::no_counts())
            }
            Ok(Command::Counts) => {
                counts = !counts;
                news.push(format!("Counts are {}.", if counts { "on" } else { "off" }));
            }
            Ok(Command::Play(actions)) => {
                let played = actions
                    .into_iter()
                    .try_for_each(|action| session.play(action).map(|done| news.push(done)));
                if let Err(refusal) = played {
                    term::tell(Label::Refused, &refusal.to_string());
                    exit = exit.max(Exit::Failure);
                }
            }
            Err(problem) => {
                term::tell(Label::Error, &problem);
                exit = Exit::CouldNotRun;
            }
        }
        if !news.is_empty() {
            let board = report::text(session.survey(), counts);
            writeln!(output, "\n{}\n{board}", news.join("\n"))?;
        }
    }
    Ok(exit)
}

/// A lone CR ends a line too, so one read can leave several `waiting`.
fn next_line(waiting: &mut VecDeque<String>, input: &mut impl BufRead) -> Result<Option<String>> {
    if waiting.is_empty()
        && let Some(text) = read_line(input)?
    {
        waiting.extend(text.split('\n').map(str::to_owned));
    }
    Ok(waiting.pop_front())
}

fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input
        .take(LONGEST_LINE as u64)
        .read_until(b'\n', &mut bytes)
        .context("cannot read the moves\nGive a text file, or type them.")?;
    ensure!(
        length < LONGEST_LINE,
        "a line is too long to be a move\nGive a text file with one move on each line."
    );
    // In UTF-16, the last newline leaves its second byte behind.
    let line = files::decode(&bytes).replace('\0', "");
    Ok((length > 0).then_some(line))
}

fn command(line: &str, size: usize) -> Result<Command, String> {
    let line = line.trim().to_lowercase();
    let actions = match line.as_str() {
        "quit" | "q" => return Ok(Command::Quit),
        "help" | "?" => return Ok(Command::Help),
        "counts" => return Ok(Command::Counts),
        "undo" => vec![Action::Undo],
        "redo" => vec![Action::Redo],
        "restart" => vec![Action::Restart],
        "finish" => vec![Action::Finish],
        "take" => return Err("`take` needs a square\nFor example: take 0,1".to_owned()),
        _ => {
            let (action, squares): (fn(_) -> _, _) = match line.strip_prefix("take") {
                Some(squares) => (Action::TakeBack, squares),
                None => (Action::Place, line.as_str()),
            };
            let squares = parse::squares(squares, size)
                .map_err(|problem| format!("{problem}\nType `help` for the other commands."))?;
            squares.into_iter().map(action).collect()
        }
    };
    Ok(Command::Play(actions))
}
