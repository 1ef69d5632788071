//! `solve` beside the plain bit-mask counter, on two threads, and at a million queens.
//!
//! The real program is timed from start to exit by the wall clock, which is
//! what threads save. Run this on a quiet machine.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::measure::{Target, in_turns, report};
use crate::process::{build, cpu_seconds, output_of};

const SIZE: u32 = 16;
/// OEIS A000170. A contender's time only counts if it gives this answer.
const PLACEMENTS: u64 = 14_772_512;
const MILLION: usize = 1_000_000;
const ROUNDS: usize = 5;
/// A count takes a fifth of a second, so a moment's noise can halve or double a ratio.
const THREAD_ROUNDS: usize = 41;

pub fn run() -> Result<()> {
    let program = build("queens-solve")?;
    let [plain, one, million] = in_turns(
        ROUNDS,
        [
            &mut time_baseline,
            &mut || time_count(&program, 1),
            &mut || time_million(&program),
        ],
    )?;
    println!("n = {SIZE}: baseline {plain:.3} s, 1 thread {one:.3} s");
    let faster = |what, ratio, bound| report(what, ratio, "times faster", Target::AtLeast(bound));
    faster("1 thread beside the baseline", plain / one, 8.0);
    let [one, two] = in_turns(
        THREAD_ROUNDS,
        [&mut || time_count(&program, 1), &mut || {
            time_count(&program, 2)
        }],
    )?;
    println!("n = {SIZE}: 1 thread {one:.3} s, 2 threads {two:.3} s");
    faster("2 threads beside 1", one / two, 1.8);
    // A shared machine's cores differ in speed, which moves the ratio above but not this one.
    let mut wall = 0.0;
    let cpu = cpu_seconds(|| {
        for _ in 0..THREAD_ROUNDS {
            wall += time_count(&program, 2)?;
        }
        Ok(wall)
    })?;
    println!("2 threads keep {:.2} cores busy", cpu / wall);
    report("a million queens", million, "s", Target::AtMost(1.0));
    Ok(())
}

/// Recursive bit masks, with half the first row doubled. For even sizes.
fn baseline(size: u32) -> u64 {
    fn count(all: u32, columns: u32, left: u32, right: u32) -> u64 {
        let mut safe = all & !(columns | left | right);
        let mut total = u64::from(columns == all);
        while safe != 0 {
            let bit = safe & safe.wrapping_neg();
            safe ^= bit;
            total += count(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        total
    }
    let half = (0..size / 2).map(|column| 1 << column);
    half.map(|bit| 2 * count((1 << size) - 1, bit, bit << 1, bit >> 1))
        .sum()
}

fn time_baseline() -> Result<f64> {
    ensure!(
        !cfg!(debug_assertions),
        "an unoptimised baseline would flatter the counter: build with --release"
    );
    let started = Instant::now();
    let count = baseline(black_box(SIZE));
    ensure!(count == PLACEMENTS, "the baseline counted {count}");
    Ok(started.elapsed().as_secs_f64())
}

fn time_count(program: &Path, threads: usize) -> Result<f64> {
    let arguments = format!("{SIZE} --count --threads {threads} --format json");
    let (seconds, text) = time_solve(program, &arguments)?;
    let answer: Value = serde_json::from_str(&text)?;
    ensure!(answer["count"] == PLACEMENTS, "solve answered {answer}");
    Ok(seconds)
}

fn time_million(program: &Path) -> Result<f64> {
    let (seconds, text) = time_solve(program, &MILLION.to_string())?;
    let queens = text.lines().filter(|line| line.starts_with('(')).count();
    ensure!(queens == MILLION, "solve listed {queens} queens");
    Ok(seconds)
}

fn time_solve(program: &Path, arguments: &str) -> Result<(f64, String)> {
    let started = Instant::now();
    let text = output_of(
        Command::new(program)
            .arg("solve")
            .args(arguments.split(' ')),
    )?;
    Ok((started.elapsed().as_secs_f64(), text))
}
