//! Builds the instrumented copy of a student's work, and records calls of it.

use std::time::Duration;

use anyhow::Result;
use course::{Function, Work};
use protocol::{Mode, Value};

use super::instrument::{Instrumentation, instrument};
use super::model::Recording;
use crate::build::{self, CompileOutcome, Profile, Recipe};
use crate::environment::Environment;
use crate::run::{CallFailure, Program};

/// Each build can show only some of the readings that the compiler objects to.
const MAX_BUILDS: usize = 8;
/// Far more than the steps of a full recording take.
const TIME: Duration = Duration::from_secs(1);
/// A call that never ends uses all the time that it gets.
const TIME_IF_ENDLESS: Duration = Duration::from_millis(300);

/// An instrumented program.
pub struct Recorder<'a> {
    program: Program<'a>,
    instrumentation: Instrumentation,
}

impl Recorder<'_> {
    /// Gives `run` a recorder of this work. `None` if it cannot be instrumented.
    pub(crate) fn with<T>(
        environment: &Environment,
        recipe: Recipe,
        run: impl FnOnce(&Recorder) -> Result<T>,
    ) -> Result<Option<T>> {
        let work = recipe.work;
        let mut instrumentation = Instrumentation::default();
        let names = work.file_names(recipe.exercise).into_iter();
        let copies = names.map(|name| instrument(work.text_of(&name), name, &mut instrumentation));
        let Some(mut copies) = copies.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        for _ in 0..MAX_BUILDS {
            let mut edited: Work = work.clone();
            for copy in &mut copies {
                let text = copy.render(work.text_of(&copy.file));
                edited = edited.with_text(&copy.file, text);
            }
            let recipe = Recipe {
                work: &edited,
                profile: Profile::Debug,
                ..recipe
            };
            let failure = match build::compile(environment, &recipe)? {
                CompileOutcome::Built(built) => {
                    let program = Program::new(environment, recipe, built);
                    return run(&Recorder {
                        program,
                        instrumentation,
                    })
                    .map(Some);
                }
                CompileOutcome::Failed(failure) => failure,
            };
            let mut has_changed = false;
            for copy in &mut copies {
                has_changed |= copy.give_way_to(failure.errors());
            }
            if !has_changed {
                break;
            }
        }
        Ok(None)
    }

    /// Makes one call, and gives what it did and how it ended. `None` if no step was recorded.
    pub fn record(
        &self,
        function: &Function,
        arguments: &[Value],
    ) -> Result<Option<(Recording, Result<Value, CallFailure>)>> {
        self.record_for(TIME, function, arguments)
    }

    fn record_for(
        &self,
        time: Duration,
        function: &Function,
        arguments: &[Value],
    ) -> Result<Option<(Recording, Result<Value, CallFailure>)>> {
        // A solver's looks are too many, and say little.
        let mode = if function.is_threat() {
            Mode::RecordLooks
        } else {
            Mode::RecordMoves
        };
        let outcome = self.program.call(function, arguments, mode, time)?;
        let met_a_limit = outcome.result.as_ref().is_err_and(CallFailure::is_a_limit);
        let is_cut = outcome.is_recording_cut || met_a_limit;
        let recording = Recording::new(&self.instrumentation, outcome.steps, is_cut);
        Ok(recording.map(|recording| (recording, outcome.result)))
    }

    /// Records a call that the student's own program ended with `result`. `None` if this time it
    /// ends otherwise, as may happen to code that depends on chance.
    pub fn repeat(
        &self,
        function: &Function,
        arguments: &[Value],
        result: &Result<Value, CallFailure>,
    ) -> Result<Option<Recording>> {
        let is_endless = result.as_ref().is_err_and(CallFailure::is_timeout);
        let time = if is_endless { TIME_IF_ENDLESS } else { TIME };
        let recorded = self.record_for(time, function, arguments)?;
        let is_the_same =
            |(recording, ending): &(Recording, _)| recording.is_cut || ending == result;
        Ok(recorded.filter(is_the_same).map(|(recording, _)| recording))
    }
}
