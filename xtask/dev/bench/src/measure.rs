//! Timing tasks in turns, and reporting a figure against its target.

use anyhow::Result;

/// One thing to time. It returns its own seconds, so it can leave set-up out.
pub type TimedTask<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// The median of each task. They take turns, so that noise hits all alike.
pub fn in_turns<const N: usize>(rounds: usize, mut tasks: [TimedTask; N]) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (task, samples) in tasks.iter_mut().zip(&mut samples) {
            samples.push(task()?);
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    }))
}

/// The bound that a figure should keep.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// Prints one line: what was measured, the figure, and whether it met its target.
pub fn report(what: &str, figure: f64, unit: &str, target: Target) {
    let (met, words, bound) = match target {
        Target::AtLeast(bound) => (figure >= bound, "at least", bound),
        Target::AtMost(bound) => (figure <= bound, "at most", bound),
    };
    let verdict = if met { "met" } else { "MISSED" };
    println!("{what}: {figure:.3} {unit} (target {words} {bound}: {verdict})");
}
