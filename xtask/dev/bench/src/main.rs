//! `cargo xtask bench`: measures the kit beside its peers, in turns, in one run.

mod class;
mod counting;
mod diagram;
mod labeling;
mod measure;
mod process;
mod verdict;

use std::process::ExitCode;

use anyhow::Result;
use term::{Arguments, Command, Exit};

const USAGE: &str = "\
Measures the kit beside its peers. With no NAME, it runs every benchmark.

Usage: cargo xtask bench [NAME...] [--students N]

NAME is verdict, class, counting, diagram or labeling.

Options:
  --students N   how many submissions `class` grades (default: 200)";

fn main() -> ExitCode {
    term::dispatch(
        &[Command {
            name: "bench",
            usage: USAGE,
            run,
        }],
        str::to_string,
    )
}

fn run(mut arguments: Arguments) -> Result<Exit> {
    let mut students = 200;
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--students" => students = arguments.number(1..=99_999)?,
            _ => return Err(arguments.unknown_option()),
        }
    }
    let benchmarks: [(&str, &dyn Fn() -> Result<()>); 5] = [
        ("verdict", &verdict::run),
        ("class", &|| class::run(students)),
        ("counting", &counting::run),
        ("diagram", &diagram::run),
        ("labeling", &labeling::run),
    ];
    let names = arguments.positionals()?;
    for name in &names {
        if benchmarks.iter().all(|(known, _)| known != name) {
            return Err(arguments.usage_error(&format!("there is no benchmark `{name}`")));
        }
    }
    for (name, run) in benchmarks {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run()?;
        }
    }
    Ok(Exit::Success)
}
