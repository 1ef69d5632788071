//! The decision diagram beside the textbook construction, and the game as a player meets it.
//!
//! Times are by the wall clock, so run this on a quiet machine.

#[cfg(target_os = "linux")]
mod game;
#[cfg(feature = "peers")]
mod oxidd_peer;
#[path = "../../../labs/play/tests/textbook/mod.rs"]
mod textbook;

use std::time::Instant;

use anyhow::{Result, ensure};
use queens_play::Diagram;

use crate::measure::{Target, in_turns, report};

const SIZE: usize = 11;
/// A reduced diagram is unique, so a contender's time only counts if it gets this many.
const NODES: usize = 94_824;
const ROUNDS: usize = 5;

pub fn run() -> Result<()> {
    ensure!(
        !cfg!(debug_assertions),
        "unoptimised peers prove nothing: build with --release"
    );
    compare_constructions()?;
    #[cfg(target_os = "linux")]
    game::run()?;
    #[cfg(not(target_os = "linux"))]
    println!("The game's times and memory are measured on Linux only.");
    Ok(())
}

fn compare_constructions() -> Result<()> {
    let [direct, peers @ ..] = in_turns(
        ROUNDS,
        [
            &mut || time(|| Diagram::build(SIZE), |diagram| diagram.nodes().len()),
            &mut || time(|| textbook::in_biodivine(SIZE), |bdd| bdd.size()),
            #[cfg(feature = "peers")]
            &mut oxidd_peer::time_textbook,
        ],
    )?;
    println!("n = {SIZE}, direct: {direct:.4} s");
    for (name, seconds) in ["biodivine-lib-bdd", "OxiDD"].iter().zip(peers) {
        println!("n = {SIZE}, textbook in {name}: {seconds:.3} s");
    }
    if !cfg!(feature = "peers") {
        println!("OxiDD is left out: it needs `--features peers`.");
    }
    let fastest = peers.into_iter().fold(f64::INFINITY, f64::min);
    let what = "direct beside the fastest textbook";
    report(
        what,
        fastest / direct,
        "times faster",
        Target::AtLeast(200.0),
    );
    Ok(())
}

fn time<D>(build: impl FnOnce() -> D, count_nodes: impl FnOnce(&D) -> usize) -> Result<f64> {
    let started = Instant::now();
    let diagram = build();
    let seconds = started.elapsed().as_secs_f64();
    let nodes = count_nodes(&diagram);
    ensure!(nodes == NODES, "a construction gave {nodes} nodes");
    Ok(seconds)
}
