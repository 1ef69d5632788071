//! All that is known of why one function fails, and which of its failures teaches most.

use course::{Exercise, Work};
use protocol::Test;

use super::call;
use super::fact::Fact;
use super::source::Suspects;
use crate::build::Diagnostic;
use crate::fact_kind::FactKind;
use crate::run::{FailingCall, FunctionResults};

/// Up to this size, a failure with a fact is shown sooner than a smaller one without.
const LARGEST_PREFERRED: usize = 5;

/// A test that failed.
pub(crate) struct Failure<'a> {
    pub(crate) test: &'a Test,
    pub(crate) call: &'a FailingCall,
    /// The most telling first.
    pub(crate) facts: Vec<Fact>,
}

impl Failure<'_> {
    /// The kind of the most telling fact in the recording, if that shows what the code did.
    pub(crate) fn finding(&self) -> Option<FactKind> {
        let mut kinds = self.facts.iter().map(|fact| fact.kind);
        let hides_the_cause = |kind: FactKind| {
            matches!(
                kind,
                FactKind::ListedPieces | FactKind::Caller | FactKind::Loops
            )
        };
        kinds.find(|&kind| !kind.is_from_source() && !hides_the_cause(kind))
    }
}

pub(crate) struct Diagnosis<'a> {
    pub(crate) results: &'a FunctionResults<'a>,
    /// The one to show comes first.
    pub(crate) failures: Vec<Failure<'a>>,
}

impl<'a> Diagnosis<'a> {
    pub(crate) fn new(
        results: &'a FunctionResults<'a>,
        exercise: &Exercise,
        work: &Work,
        warnings: &[Diagnostic],
    ) -> Diagnosis<'a> {
        let function = results.function;
        let mut failures = Vec::new();
        if results.has_failed() {
            let suspects = Suspects::new(exercise, work, function, warnings);
            for (test, outcome) in &results.outcomes {
                if let Some(call) = outcome.failing_call() {
                    failures.push(Failure {
                        test,
                        call,
                        facts: call::facts(function, call, &suspects),
                    });
                }
            }
        }
        failures.sort_by_key(|failure| {
            let difficulty = marking::difficulty(&failure.call.arguments);
            let has_a_line = failure.finding().is_some()
                || failure
                    .call
                    .result
                    .as_ref()
                    .is_err_and(|failure| failure.site().is_some());
            let is_telling =
                function.is_threat() || (has_a_line && difficulty.0 <= LARGEST_PREFERRED);
            // One that fails only after other calls is the hardest to follow. Size 0 is a special case.
            (
                failure.call.passes_alone(),
                difficulty.0 == 0,
                !is_telling,
                difficulty,
            )
        });
        Diagnosis { results, failures }
    }
}
