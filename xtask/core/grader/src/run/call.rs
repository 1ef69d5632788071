//! One call, looked at closely.

use std::time::Duration;

use anyhow::Result;
use course::Function;
use protocol::{Calls, Mode, Reader, Reply, Step, Tally, Value};
use supervisor::Cancel;

use super::Mishap;
use crate::build::Program;

/// A function that prints this much and does not return is in a printing loop.
const FLOOD_BYTES: u64 = 32 << 10;

/// All that is known of one call.
#[derive(Clone, Debug)]
pub struct Called {
    /// Its answer, or why there is none.
    pub result: Result<Value, Mishap>,
    /// The beginning of what it printed.
    pub output: String,
    /// Whether it printed more than that.
    pub is_output_cut: bool,
    /// With [`Mode::Close`], its calls on `Board`.
    pub tally: Option<Tally>,
    /// With a tracing mode, each of its calls on `Board`.
    pub steps: Vec<Step>,
    /// Whether it was stopped because the trace got too long. Then `result` says nothing.
    pub is_trace_cut: bool,
    /// The processor time of its process, start-up included.
    pub cpu: Duration,
}

impl Program<'_> {
    /// Calls a function (through its driver, if it has one) in a fresh process.
    pub fn call(
        &self,
        function: &Function,
        arguments: &[Value],
        mode: Mode,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Called> {
        self.call_repeatedly(function, arguments, 1, mode, time, cancel)
    }

    /// As [`Program::call`], `times` over in one process, to time a quick call.
    /// The result and the tally are those of the last call.
    pub fn call_repeatedly(
        &self,
        function: &Function,
        arguments: &[Value],
        times: usize,
        mode: Mode,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Called> {
        let mut calls = Calls::default();
        if times > 0 {
            calls.push(arguments.to_vec());
            calls.repeat(times - 1);
        }
        let launched = self.launch(&function.tested().name, calls.bytes(), mode, time, cancel)?;
        let outcome = &launched.outcome;

        let mut replies = Reader::new(&launched.replies);
        let (mut tally, mut steps, mut answered) = (None, Vec::new(), 0);
        let (last, is_garbled) = loop {
            let is_silent = replies.is_empty();
            match Reply::take(&mut replies) {
                Some(Reply::Tally(counted)) => tally = Some(counted),
                Some(Reply::Step(step)) if mode != Mode::Close => steps.push(step),
                Some(Reply::Answer(_)) if answered + 1 < times => answered += 1,
                None => break (None, !is_silent),
                last => break (last, false),
            }
        };
        let is_trace_cut = last == Some(Reply::Cut);
        let result = match (Mishap::misconduct(outcome), last) {
            (Some(mishap), _) => Err(mishap),
            (None, Some(Reply::Answer(answer))) => Ok(answer),
            (None, last) => match Mishap::of(last, is_garbled, outcome, self.recipe.work) {
                late if late.is_timeout() && outcome.output.length > FLOOD_BYTES => {
                    Err(Mishap::Printing)
                }
                mishap => Err(mishap),
            },
        };
        let printed = outcome.output.head();
        Ok(Called {
            output: without_last_words(&printed).to_string(),
            is_output_cut: outcome.output.length > printed.len() as u64,
            result,
            tally,
            steps,
            is_trace_cut,
            cpu: outcome.cpu,
        })
    }
}

/// Leaves out what Rust's runtime prints as it aborts, which the student did not print.
fn without_last_words(output: &str) -> &str {
    let overflow = output
        .rfind("\nthread '")
        .filter(|_| output.contains("overflowed its stack"));
    let end = overflow.or_else(|| output.rfind("memory allocation of"));
    &output[..end.unwrap_or(output.len())]
}
