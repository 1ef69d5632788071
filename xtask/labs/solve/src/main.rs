//! `cargo xtask solve`: finds, lists or counts placements, and prints them.

mod cli;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use queens_solve::count::Counter;
use queens_solve::symmetry::is_first_of_its_family;
use queens_solve::{Piece, Placements, find, rooks};
use term::{Arguments, Command, Exit};

use crate::cli::arguments::{Options, Task, USAGE};
use crate::cli::output::Output;
use crate::cli::progress::Meter;

fn main() -> ExitCode {
    term::dispatch(
        &[Command {
            name: "solve",
            usage: USAGE,
            run,
        }],
        str::to_string,
    )
}

fn run(arguments: Arguments) -> Result<Exit> {
    let solved = solve(&Options::read(arguments)?).map(|()| Exit::Success);
    term::allow_closed_pipe(
        solved.context("the answer cannot be written. Check the disk that it goes to"),
    )
}

fn solve(options: &Options) -> io::Result<()> {
    let (size, piece, unique) = (options.size, options.piece, options.unique);
    let mut output = Output {
        out: BufWriter::new(io::stdout().lock()),
        format: options.format,
        size,
        piece,
        unique,
    };
    match options.task {
        Task::One => output.one(find(piece, size).as_deref())?,
        Task::Count => output.count(count(options))?,
        Task::All => output.all(
            Placements::new(piece, size).filter(|found| !unique || is_first_of_its_family(found)),
        )?,
    }
    output.out.flush()
}

fn count(options: &Options) -> u128 {
    let size = options.size;
    let mut counter = Counter::default();
    counter.threads = options.threads.unwrap_or(counter.threads);
    let meter = Meter::start();
    let report = |progress| meter.show(progress);
    match (options.piece, options.unique) {
        (Piece::Queen, false) => counter.count(size, report).into(),
        (Piece::Queen, true) => counter.count_unique(size, report).into(),
        (Piece::Rook, false) => rooks::count(size),
        (Piece::Rook, true) => rooks::count_unique(size),
    }
}
