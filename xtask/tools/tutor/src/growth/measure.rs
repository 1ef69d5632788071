//! Runs one function at one size after another, until its budget is spent.

use std::time::Duration;

use anyhow::Result;
use course::Work;
use grader::run::{CallFailure, CallOutcome, Program};
use protocol::{Mode, Value};
use supervisor::platform;

use super::arguments::Cost;
use super::subject::Subject;

/// A quicker call is repeated until it takes this long, to drown the start of its process.
const LONG_ENOUGH: Duration = Duration::from_millis(10);
/// Repeating stops short of the limit on what one process may answer.
const MAX_ANSWER_BYTES: usize = 4 << 20;
const MAX_REPEATS: usize = 2_000_000;

/// The cost of one call.
#[derive(Clone, Copy)]
pub struct Sample {
    pub n: usize,
    /// Its calls on `Board`.
    pub calls: u64,
    pub seconds: f64,
}

/// One function of one author, measured.
pub struct Curve<'a> {
    pub subject: Subject<'a>,
    /// "yours" or "solution".
    pub whose: &'static str,
    pub work: Work,
    pub samples: Vec<Sample>,
    /// The size that gave no answer, and why. A timeout means that the budget ran out.
    pub stop: Option<(usize, CallFailure)>,
}

impl Curve<'_> {
    pub fn name(&self) -> &str {
        self.subject.function.name()
    }

    /// Each size with its cost.
    pub fn points(&self, cost: Cost) -> Vec<(f64, f64)> {
        let point = |sample: &Sample| match cost {
            Cost::Calls => (sample.n as f64, sample.calls as f64),
            Cost::Time => (sample.n as f64, sample.seconds),
        };
        self.samples.iter().map(point).collect()
    }

    pub fn uses_board(&self) -> bool {
        self.samples.iter().any(|sample| sample.calls > 0)
    }
}

enum Measured {
    Cost(Sample),
    NoAnswer(CallFailure),
}

pub struct Sampler<'p, 'a> {
    pub program: &'p Program<'p>,
    pub subject: Subject<'a>,
    /// What is left of the budget.
    pub time_left: Duration,
}

impl<'a> Sampler<'_, 'a> {
    pub fn curve(mut self, whose: &'static str, up_to: usize) -> Result<Curve<'a>> {
        let start_up = self.start_up()?;
        let (subject, mut samples, mut stop) = (self.subject, Vec::new(), None);
        for &n in subject.sizes().iter().filter(|&&n| n <= up_to) {
            match self.sample(n, start_up)? {
                Measured::Cost(sample) => samples.push(sample),
                Measured::NoAnswer(failure) => {
                    stop = Some((n, failure));
                    break;
                }
            }
        }
        Ok(Curve {
            subject,
            whose,
            samples,
            stop,
            work: self.program.recipe().work.clone(),
        })
    }

    /// What a process takes that makes no call.
    fn start_up(&mut self) -> Result<Duration> {
        let mut least = Duration::MAX;
        for _ in 0..3 {
            least = least.min(self.call(&[], 0, Mode::Quiet)?.cpu);
        }
        Ok(least)
    }

    /// Counting slows a call down, so it is timed in one run and counted in another.
    fn sample(&mut self, n: usize, start_up: Duration) -> Result<Measured> {
        let arguments = self.subject.arguments(n);
        let long_enough = LONG_ENOUGH.max(platform::MIN_MEASURABLE_CPU);
        let mut times = 1;
        let seconds = loop {
            if self.time_left.is_zero() {
                return Ok(Measured::NoAnswer(CallFailure::Busy(self.time_left)));
            }
            let timed = self.call(&arguments, times, Mode::Quiet)?;
            let most = match timed.result {
                Ok(answer) => most_repeats(&answer),
                Err(failure) => return Ok(Measured::NoAnswer(failure)),
            };
            let taken = timed.cpu.saturating_sub(start_up);
            if taken >= long_enough || times >= most {
                break taken.as_secs_f64() / times as f64;
            }
            let factor = 1.5 * long_enough.div_duration_f64(taken);
            times = most.min(times * factor.clamp(2.0, 100.0) as usize);
        };
        let counted = self.call(&arguments, 1, Mode::Inspect)?;
        let tally = counted.tally.unwrap_or_default();
        let kinds = [tally.boards, tally.looks, tally.places, tally.removes];
        let calls = kinds.into_iter().fold(0, u64::saturating_add);
        Ok(match counted.result {
            Ok(_) => Measured::Cost(Sample { n, calls, seconds }),
            Err(failure) => Measured::NoAnswer(failure),
        })
    }

    fn call(&mut self, arguments: &[Value], times: usize, mode: Mode) -> Result<CallOutcome> {
        let (function, time) = (self.subject.function, self.time_left);
        let outcome = self
            .program
            .call_repeatedly(function, arguments, times, mode, time)?;
        self.time_left = time.saturating_sub(outcome.cpu);
        Ok(outcome)
    }
}

fn most_repeats(answer: &Value) -> usize {
    let mut bytes = Vec::new();
    answer.put(&mut bytes);
    MAX_REPEATS.min(MAX_ANSWER_BYTES / bytes.len())
}
