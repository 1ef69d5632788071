//! `cargo xtask solve`: finds, lists or counts placements, and prints them.

mod cli;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use cli::arguments::{Arguments, Command, Task};
use cli::output::Output;
use cli::progress::Meter;
use queens_solve::count::Counter;
use queens_solve::symmetry::is_first_of_its_family;
use queens_solve::{Piece, Placements, find, rooks};

fn main() -> ExitCode {
    let Command::Solve(arguments) = Command::parse();
    let size = match arguments.size() {
        Ok(size) => size,
        Err(message) => return could_not_run(&message),
    };
    match solve(&arguments, size) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => could_not_run(&format!(
            "cannot write the answer: {error}\nhelp: check the file or disk that it goes to"
        )),
    }
}

fn could_not_run(message: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(2)
}

fn solve(arguments: &Arguments, size: usize) -> io::Result<()> {
    let (piece, unique) = (arguments.piece(), arguments.unique);
    let mut output = Output {
        out: BufWriter::new(io::stdout().lock()),
        format: arguments.format,
        size,
        piece,
        unique,
    };
    match arguments.task() {
        Task::One => output.one(find(piece, size).as_deref())?,
        Task::Count => output.count(count(arguments, size))?,
        Task::All => output.all(
            Placements::new(piece, size).filter(|found| !unique || is_first_of_its_family(found)),
        )?,
    }
    output.out.flush()
}

fn count(arguments: &Arguments, size: usize) -> u128 {
    let mut counter = Counter::default();
    counter.threads = arguments.threads().unwrap_or(counter.threads);
    let meter = Meter::start();
    let report = |progress| meter.show(progress);
    match (arguments.piece(), arguments.unique) {
        (Piece::Queen, false) => counter.count(size, report).into(),
        (Piece::Queen, true) => counter.count_unique(size, report).into(),
        (Piece::Rook, false) => rooks::count(size),
        (Piece::Rook, true) => rooks::count_unique(size),
    }
}
