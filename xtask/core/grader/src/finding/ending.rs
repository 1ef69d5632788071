//! The line at which a call ended: it returned the wrong answer there, or it panicked.

use protocol::Action;

use super::kind::FindingKind;
use super::model::{Finding, Quote, Run};
use crate::recording::ProbeKind;
use crate::run::CallFailure;

const QUESTION: &str =
    "Follow this call on paper. Which of these values is the first that you did not expect?";

pub(super) fn finding(run: Run) -> Option<Finding> {
    let recording = run.recording;
    if recording.is_cut {
        return None;
    }
    match run.result {
        Ok(_) => {
            let last_call = recording
                .calls
                .iter()
                .rposition(|call| call.parent.is_none())?;
            let step = recording.last_step_of(last_call);
            let is_a_move = |action| matches!(action, Action::Place(_));
            let last_move = recording.board_uses.iter().rfind(|used| {
                is_a_move(used.what.action) && recording.steps[used.step].call == last_call
            });
            let steps = [step].into_iter().chain(last_move.map(|used| used.step));
            Some(Finding::new(FindingKind::Ending, step, "", QUESTION).quoting(run, steps))
        }
        Err(CallFailure::Panic(..)) => {
            let step = panicking_step(run)?;
            Some(
                Finding::new(FindingKind::Ending, step, "", QUESTION).ending_in_the_panic(run, &[]),
            )
        }
        Err(_) => None,
    }
}

/// The last step of the innermost call that never returned.
pub(super) fn panicking_step(run: Run) -> Option<usize> {
    let recording = run.recording;
    let open = recording
        .calls
        .iter()
        .rposition(|call| !call.has_returned)?;
    Some(recording.last_step_of(open))
}

impl Finding {
    /// Quotes the line that panicked, then these steps, and then what led to them.
    pub(super) fn ending_in_the_panic(self, run: Run, steps: &[usize]) -> Finding {
        let Some(step) = panicking_step(run) else {
            return self;
        };
        let mut finding = self.quoting(run, [step].iter().chain(steps).copied());
        let (own, site) = (
            run.own_step(step),
            run.result.as_ref().err().and_then(CallFailure::site),
        );
        let at = &run.recording.steps[own];
        // A test that panics never reports, so the last step may be an earlier test of its
        // statement.
        let statement = run
            .recording
            .back_from(own)
            .map(|step| &run.recording.steps[step])
            .find(|step| step.kind() != ProbeKind::Test)
            .unwrap_or(at);
        let named: Vec<_> = at
            .variables
            .iter()
            .filter(|variable| statement.probe.names(&variable.name))
            .collect();
        let remark = match (own == step, super::quotes::values(&named).as_str()) {
            (true, "") => "This line panicked.".to_string(),
            (true, values) => format!("This line panicked, with {values}."),
            (false, _) => {
                let trusted = run
                    .recording
                    .stack(run.recording.steps[step].call)
                    .filter(|&call| run.is_trusted(call))
                    .last();
                format!(
                    "This line called `{}`, which panicked.",
                    trusted
                        .map(|call| run.recording.title(call))
                        .unwrap_or_default()
                )
            }
        };
        let site = match site {
            Some(site) if own == step => site.clone(),
            _ => at.probe.site.clone(),
        };
        finding.quotes.remove(0);
        finding.quotes.retain(|quote| quote.site != site);
        finding.quotes.insert(0, Quote { site, remark });
        finding
    }
}
