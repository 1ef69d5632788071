//! One test, in a process of its own.

use std::time::Duration;

use anyhow::Result;
use course::Function;
use marking::{Marked, Miss, Survey};
use protocol::{Expected, Mode, Reader, Reply, Test, Value};
use supervisor::Cancel;

use super::{Called, Mishap};
use crate::build::Program;

/// The time for a second look at a call that is already known to fail.
const SECOND_LOOK: Duration = Duration::from_millis(250);

/// How one test went.
pub(crate) struct Trial {
    pub(crate) marked: Marked,
    pub(crate) survey: Survey,
    pub(crate) mishap: Option<Mishap>,
    pub(crate) cpu: Duration,
}

/// The one call by which a failed test is explained.
pub(crate) struct Failure {
    pub(crate) arguments: Vec<Value>,
    pub(crate) expected: Expected,
    pub(crate) result: Result<Value, Mishap>,
    /// How many calls of the test returned before a mishap.
    pub(crate) answered: usize,
    /// Whether it was this very call that failed, and not just one near it.
    pub(crate) is_pinned: bool,
    /// The same call made again, alone, to see its prints and its use of `Board`.
    pub(crate) again: Called,
}

impl Trial {
    pub(crate) fn is_todo(&self) -> bool {
        matches!(self.mishap, Some(Mishap::Todo(_))) && self.marked.smallest.is_none()
    }

    pub(crate) fn has_failed(&self) -> bool {
        (self.mishap.is_some() || self.marked.smallest.is_some()) && !self.is_todo()
    }
}

impl Program<'_> {
    pub(crate) fn attempt(
        &self,
        function: &Function,
        test: &Test,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Trial> {
        let mode = if test.length > Mode::BATCH {
            Mode::Quiet
        } else {
            Mode::Stepwise
        };
        let launched = self.launch(&test.function, &test.calls, mode, time, cancel)?;
        let outcome = &launched.outcome;
        let mut survey = Survey::new(function.line);
        let mut marked = marking::mark(test, &launched.replies, &mut survey);
        let mishap = Mishap::misconduct(outcome).or_else(|| {
            let (instead, work) = (marked.instead.take(), self.recipe.work);
            (marked.answered < test.length)
                .then(|| Mishap::of(instead, marked.garbled, outcome, work))
        });
        Ok(Trial {
            marked,
            survey,
            mishap,
            cpu: outcome.cpu,
        })
    }

    /// Picks the call that explains a failed trial, and looks at it closely.
    pub(crate) fn examine(
        &self,
        function: &Function,
        test: &Test,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<Failure> {
        let answered = trial.marked.answered;
        let (arguments, expected, mut result, pinned) =
            match (&trial.mishap, &trial.marked.smallest) {
                (None | Some(Mishap::Todo(_)), Some(miss)) => {
                    let Miss {
                        arguments,
                        expected,
                        actual,
                    } = miss.clone();
                    (arguments, expected, Ok(actual), Some(answered))
                }
                (mishap, _) => {
                    let mishap = mishap.clone().expect("a failed trial");
                    let pinned = self.pin(test, answered, &mishap, cancel)?;
                    let near = pinned.unwrap_or(answered.min(test.length - 1));
                    let (arguments, expected) = marking::call_at(test, near).expect("a call");
                    (arguments, expected, Err(mishap), pinned)
                }
            };
        let again = self.call(function, &arguments, Mode::Close, SECOND_LOOK, cancel)?;
        // Prints are dropped during a test, so a printing loop shows only now.
        if result.as_ref().is_err_and(Mishap::is_timeout) && again.result == Err(Mishap::Printing) {
            result = Err(Mishap::Printing);
        }
        Ok(Failure {
            arguments,
            expected,
            result,
            answered: pinned.unwrap_or(answered),
            is_pinned: pinned.is_some(),
            again,
        })
    }

    /// The index of the call that met `mishap`, if it can be found.
    fn pin(
        &self,
        test: &Test,
        answered: usize,
        mishap: &Mishap,
        cancel: &Cancel,
    ) -> Result<Option<usize>> {
        if answered == test.length {
            return Ok((test.length == 1).then_some(0));
        }
        if test.length <= Mode::BATCH || matches!(mishap, Mishap::Panic(..)) {
            return Ok(Some(answered));
        }
        // The last batch of answers died with the process. Go through it call by call.
        let batch = marking::calls_from(test, answered, Mode::BATCH);
        let launched = self.launch(
            &test.function,
            batch.bytes(),
            Mode::Stepwise,
            SECOND_LOOK,
            cancel,
        )?;
        let mut replies = Reader::new(&launched.replies);
        let mut index = answered;
        while let Some(Reply::Answer(_)) = Reply::take(&mut replies) {
            index += 1;
        }
        Ok((index < test.length.min(answered + Mode::BATCH)).then_some(index))
    }
}
