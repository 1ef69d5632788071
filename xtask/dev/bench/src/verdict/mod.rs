//! The wait for a verdict: after a fresh clone, after a save, and with nothing changed.

mod clone;
mod rustlings;
mod watch;

use std::cell::RefCell;
use std::fs;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::measure::{Target, in_turns, report};
use crate::process::{cpu_seconds, wall_seconds};
use clone::KitClone;
use rustlings::Rustlings;
use watch::Watch;

const ROUNDS: usize = 11;
/// `watch` is only built and started, since it runs for as long as it is let.
const EVERYDAY_COMMANDS: [&str; 5] = [
    "watch --help",
    "try 1",
    "trace 1",
    "test 1",
    "quiz 1 --format json",
];

pub fn run() -> Result<()> {
    let dir = TempDir::new()?;
    let kit = KitClone::new(dir.path());
    let peer = Rustlings::new(dir.path());
    first_run(&kit, &peer)?;
    for id in ["01_rows", "03_diagonals"] {
        after_a_save(&kit, &peer, id)?;
    }
    with_an_outside_crate(&kit)?;
    endless_loop(&kit)?;
    in_the_sandbox(&kit)?;
    nothing_changed(&kit)?;
    eight_exercises(&kit)
}

/// The first round of each also downloads crates, which the median leaves out.
fn first_run(kit: &KitClone, peer: &Rustlings) -> Result<()> {
    let first = &mut || {
        kit.clone_afresh()?;
        kit.save("01_rows", true)?;
        cpu_seconds(|| wall_seconds(&mut kit.cargo("xtask check"), 1))
    };
    let rest = &mut || {
        cpu_seconds(|| {
            EVERYDAY_COMMANDS.iter().try_for_each(|words| {
                wall_seconds(&mut kit.cargo(&format!("xtask {words}")), 0).map(drop)
            })
        })
    };
    let install = &mut || cpu_seconds(|| peer.install_afresh());
    let [first, rest, theirs] = in_turns(3, [first, rest, install])?;
    let all = first + rest;
    println!(
        "first verdict: {first:.1} s of CPU, every everyday command {all:.1} s, \
         rustlings {theirs:.1} s"
    );
    report(
        "  the first over rustlings'",
        first / theirs,
        "times",
        Target::AtMost(0.67),
    );
    report(
        "  all over rustlings'",
        all / theirs,
        "times",
        Target::AtMost(1.0),
    );
    Ok(())
}

/// The compiler on an empty program. It is called as the grader calls it, since rustup's
/// proxy would raise this floor.
fn empty_compilation(kit: &KitClone) -> Result<Command> {
    let empty = kit.root.join("target/empty.rs");
    fs::write(&empty, "fn main() {}")?;
    let mut rustc = Command::new(crate::process::rustc()?);
    rustc
        .arg(&empty)
        .arg("--out-dir")
        .arg(kit.root.join("target"));
    Ok(rustc)
}

fn after_a_save(kit: &KitClone, peer: &Rustlings, id: &str) -> Result<()> {
    let mut watch = Watch::start(kit)?;
    let mut rustc = empty_compilation(kit)?;
    for (is_right, state) in [(true, "passing"), (false, "failing")] {
        let [ours, theirs, floor] = in_turns(
            ROUNDS,
            [
                &mut || watch.save_to_verdict(id, is_right),
                &mut || peer.save_to_verdict(is_right),
                &mut || wall_seconds(&mut rustc, 0),
            ],
        )?;
        println!("save, {id}, {state}: {ours:.3} s, rustlings {theirs:.3} s, rustc {floor:.3} s");
        report(
            "  faster than rustlings",
            theirs / ours,
            "times",
            Target::AtLeast(if is_right { 2.5 } else { 1.5 }),
        );
    }
    Ok(())
}

fn with_an_outside_crate(kit: &KitClone) -> Result<()> {
    // Builds the crate, which happens once.
    kit.save("15_rules", true)?;
    wall_seconds(&mut kit.cargo("xtask check 15"), 0)?;
    let watch = RefCell::new(Watch::start(kit)?);
    let save = |id| watch.borrow_mut().save_to_verdict(id, true);
    let [rules, rows] = in_turns(ROUNDS, [&mut || save("15_rules"), &mut || save("01_rows")])?;
    println!("save, 15_rules: {rules:.3} s, 01_rows {rows:.3} s");
    report(
        "  one over the other",
        rules / rows,
        "times",
        Target::AtMost(1.5),
    );
    Ok(())
}

fn endless_loop(kit: &KitClone) -> Result<()> {
    let mut watch = Watch::start(kit)?;
    let [seconds] = in_turns(5, [&mut || watch.save_to_endless_loop()])?;
    report(
        "an endless loop, until its line is shown",
        seconds,
        "s",
        Target::AtMost(5.0),
    );
    Ok(())
}

fn in_the_sandbox(kit: &KitClone) -> Result<()> {
    let mut rustc = empty_compilation(kit)?;
    let ours = &mut || {
        kit.save("03_diagonals", true)?;
        wall_seconds(
            &mut kit.cargo("xtask check 3 --exercises exercises --format json"),
            0,
        )
    };
    let [ours, floor] = in_turns(ROUNDS, [ours, &mut || wall_seconds(&mut rustc, 0)])?;
    println!("check 3 in the sandbox: {ours:.3} s, rustc {floor:.3} s");
    report(
        "  ours over rustc's",
        ours / floor,
        "times",
        Target::AtMost(2.5),
    );
    Ok(())
}

fn nothing_changed(kit: &KitClone) -> Result<()> {
    kit.solve_all()?;
    for words in ["xtask check", "xtask check all"] {
        wall_seconds(&mut kit.cargo(words), 0)?;
        let ours = &mut || wall_seconds(&mut kit.cargo(words), 0);
        let idle = &mut || wall_seconds(&mut kit.cargo("build --profile xtask --package xtask"), 0);
        let [ours, floor] = in_turns(2 * ROUNDS + 1, [ours, idle])?;
        println!("{words}, nothing changed: {ours:.3} s, cargo {floor:.3} s");
        report(
            "  ours over cargo's",
            ours / floor,
            "times",
            Target::AtMost(1.5),
        );
    }
    Ok(())
}

fn eight_exercises(kit: &KitClone) -> Result<()> {
    kit.test_only_the_assigned()?;
    let without = |caches: &[&str]| {
        for cache in caches {
            fs::remove_dir_all(kit.root.join("target/queens").join(cache))?;
        }
        wall_seconds(&mut kit.cargo("xtask check"), 0)
    };
    let cargo_test = &mut || {
        wall_seconds(&mut kit.cargo("clean --package solutions"), 0)?;
        wall_seconds(&mut kit.cargo("test --package solutions --lib"), 0)
    };
    let [no_verdicts, no_keys, theirs] = in_turns(
        5,
        [
            &mut || without(&["verdicts"]),
            &mut || without(&["verdicts", "answer-keys"]),
            cargo_test,
        ],
    )?;
    println!("eight exercises: {no_verdicts:.2} s, cargo test {theirs:.2} s");
    report(
        "  ours over cargo test's",
        no_verdicts / theirs,
        "times",
        Target::AtMost(1.0),
    );
    println!(
        "  recording the tests again too: {no_keys:.2} s, {:.2} times",
        no_keys / theirs
    );
    Ok(())
}
