//! `cargo xtask bench`: measures the kit beside its peers, in turns, in one run.

mod class;
mod counting;
mod diagram;
mod labeling;
mod measure;
mod process;
mod verdict;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;

type Benchmark = (&'static str, fn() -> Result<()>);

const BENCHMARKS: &[Benchmark] = &[
    ("verdict", verdict::run),
    ("class", class::run),
    ("counting", counting::run),
    ("diagram", diagram::run),
    ("labeling", labeling::run),
];

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Measure the kit beside its peers
    Bench {
        /// Which benchmarks to run [default: all]
        #[arg(value_parser = PossibleValuesParser::new(BENCHMARKS.iter().map(|(name, _)| name)))]
        names: Vec<String>,
        /// How many submissions `class` grades
        #[arg(long, default_value_t = 200)]
        students: usize,
    },
}

fn main() -> Result<()> {
    let Command::Bench { names, students } = Command::parse();
    class::SIZE.get_or_init(|| students);
    for (name, run) in BENCHMARKS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run()?;
        }
    }
    Ok(())
}
