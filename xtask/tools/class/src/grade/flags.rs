//! Reasons for the instructor to read a solver. They never change a score.
//!
//! Calls on `Board` prove nothing here, since an honest search may keep its pieces in a
//! list or in bits. What gives a search away is that it takes longer on a larger board.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use course::{Exercise, Function, Kind, Work};
use grader::report::ExerciseReport;
use grader::run::Program;
use grader::run::{CallFailure, CallOutcome};
use oracle::Piece;
use protocol::{Expected, Mode, Test, Value};
use supervisor::platform;
use term::text::listed;

use super::literals;

/// Smaller answers, such as 8 or 64, turn up in honest code.
const SMALLEST_SUSPICIOUS_ANSWER: u64 = 65;
/// No search gets through a [`Probe::beyond`] in this time.
pub const PROBE_TIME: Duration = Duration::from_millis(40);
/// Enough calls for their cost to outweigh the start of the process.
const REPEATS: usize = 20_000;
/// A coarse clock takes more, but one process may answer only so much.
const MAX_REPEATS: usize = 640_000;
const TIME_FOR_REPEATS: Duration = Duration::from_millis(400);
/// From n = 4 to n = 8, a search's work grows at least 14-fold, and drawing a board's 2-fold.
const MIN_GROWTH_OF_A_SEARCH: f64 = 3.0;

/// How to tell a solver that searches from one that looks its answers up.
struct Probe {
    /// A size that no test asks about.
    beyond: u64,
    /// The answer there, if an honest formula can give it.
    by_formula: Option<u64>,
}

/// Flags each function whose largest expected answer is written out in the code.
pub fn known_answers(exercise: &Exercise, work: &Work, key: &[Test]) -> Vec<String> {
    let written: BTreeSet<u64> = work.texts().flat_map(literals::numbers).collect();
    let flag = |function: &Function| {
        let mut answers = BTreeSet::new();
        for test in grader::tests_of(function, key) {
            test.for_each_call(&mut |_, expected| {
                if let Expected::Exactly(Value::Number(answer)) = expected {
                    answers.insert(answer);
                }
                true
            });
        }
        let largest = *answers.last()?;
        (largest >= SMALLEST_SUSPICIOUS_ANSWER && written.contains(&largest)).then(|| {
            let found = listed(answers.intersection(&written).filter(|&&n| n >= 10));
            let name = function.name();
            format!("{name} may hold a table: the code spells out the known counts {found}")
        })
    };
    exercise.functions.iter().filter_map(flag).collect()
}

/// Flags each solver that passed without the work of a search.
pub fn no_search(
    exercise: &Exercise,
    report: &ExerciseReport,
    program: &Program,
) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    for function in &exercise.functions {
        if let Some(probe) = Probe::of(function.kind)
            && function.tested().takes_only_a_size()
            && report.has_passed(function.name())
        {
            flags.extend(probe.run(function.name(), |n, times, time| {
                let n = [Value::Number(n)];
                program.call_repeatedly(function, &n, times, Mode::Quiet, time)
            })?);
        }
    }
    Ok(flags)
}

impl Probe {
    fn of(kind: Kind) -> Option<Probe> {
        let (beyond, by_formula) = match kind {
            Kind::Count(Piece::Rook) => (12, Some(479_001_600)),
            Kind::Find(Piece::Queen) => (30, None),
            Kind::Count(Piece::Queen) => (16, None),
            // Putting the rooks on a diagonal is an honest answer.
            Kind::Find(Piece::Rook) => return None,
            Kind::Threat(_) | Kind::Task(_) | Kind::Other => return None,
        };
        Some(Probe { beyond, by_formula })
    }

    fn run(
        &self,
        name: &str,
        call: impl Fn(u64, usize, Duration) -> Result<CallOutcome>,
    ) -> Result<Option<String>> {
        let beyond = match call(self.beyond, 1, PROBE_TIME)?.result {
            Err(CallFailure::Busy(_)) => return Ok(None),
            Ok(Value::Number(count)) if Some(count) == self.by_formula => return Ok(None),
            Ok(_) => "answers at once",
            Err(_) => "has no answer",
        };
        // An honest search in arrays of 8 has no answer there either.
        let cost = |n| -> Result<Option<f64>> {
            let mut repeats = REPEATS;
            while repeats <= MAX_REPEATS {
                let called = call(n, repeats, TIME_FOR_REPEATS)?;
                if called.result.is_err() {
                    break;
                }
                if called.cpu > platform::MIN_MEASURABLE_CPU {
                    return Ok(Some(called.cpu.as_secs_f64() / repeats as f64));
                }
                repeats *= 2;
            }
            Ok(None)
        };
        // A busy machine can upset one measurement, but hardly three.
        let mut growths = Vec::new();
        for _ in 0..3 {
            let Some(large) = cost(8)? else {
                return Ok(None);
            };
            let Some(small) = cost(4)? else {
                return Ok(None);
            };
            growths.push(large / small);
        }
        growths.sort_by(f64::total_cmp);
        Ok((growths[1] < MIN_GROWTH_OF_A_SEARCH).then(|| {
            format!(
                "{name} seems to do no search: n = 8 costs it little more than n = 4, \
                 and for n = {} it {beyond}",
                self.beyond
            )
        }))
    }
}
