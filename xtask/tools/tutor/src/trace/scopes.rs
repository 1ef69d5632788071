//! The variables of a call at the moments for which the recording has none: while it waits, when
//! it goes on, and as it returns. A value that may be out of date is never shown.

use grader::recording::{Effect, ProbeKind, Recording, Step, Variable};
use term::text::printable;

use super::model::Scope;

/// In the place of a value that another call may be changing.
pub const BORROWED: &str = "(borrowed)";

fn entry(variable: &Variable) -> (String, String) {
    (printable(&variable.name), printable(&variable.value.text))
}

/// Those that were recorded at a step.
pub fn recorded(step: &Step) -> Scope {
    step.variables.iter().map(entry).collect()
}

/// The caller's last step before a call began.
pub fn step_before(recording: &Recording, call: usize) -> Option<usize> {
    let call = &recording.calls[call];
    recording
        .back_from(call.made_by?)
        .find(|&step| step < call.steps.start)
}

/// Those of the caller of `call`, which made it after the step `before`.
pub fn while_waiting(recording: &Recording, call: usize, before: usize) -> Scope {
    let called = &recording.calls[call];
    let own_steps = || {
        recording
            .on_from(called.steps.start)
            .map(|step| &recording.steps[step])
    };
    let (start, before) = (
        &recording.steps[called.steps.start],
        &recording.steps[before],
    );
    let calling = called.made_by.map_or(before, |step| &recording.steps[step]);
    let is_borrowed = |Variable { name, value }: &Variable| {
        if called.function.is_closure {
            let is_captured = !called
                .function
                .parameters
                .iter()
                .any(|parameter| **parameter == **name);
            return is_captured
                && own_steps().any(|step| step.value(name).is_some_and(|other| other != value));
        }
        let mut lent = start.variables.iter().filter(|parameter| {
            called
                .function
                .mutable_references
                .iter()
                .any(|reference| reference == owner(&parameter.name))
        });
        calling.probe.names(owner(name))
            && lent.any(|parameter| parameter.name == *name || parameter.value == *value)
    };
    let shown = |variable: &Variable| match entry(variable) {
        (name, _) if is_borrowed(variable) => (name, BORROWED.to_string()),
        entry => entry,
    };
    before.variables.iter().map(shown).collect()
}

/// Those of a call that was `waiting`, once its statement has run and `next` is its next step.
pub fn on_resuming(waiting: &Scope, next: &Step) -> Scope {
    let starts_anew = |name: &str| next.kind() == ProbeKind::Turn && next.probe.assigns(name);
    let updated = |(name, old): &(String, String)| match next.value(name) {
        Some(new) if !starts_anew(name) => (name.clone(), printable(&new.text)),
        _ => (name.clone(), old.clone()),
    };
    waiting.iter().map(updated).collect()
}

/// At a return, only the `&mut` parameters are recorded. The rest are as the last line found them.
pub fn on_returning(recording: &Recording, leave: &Step) -> Scope {
    let last_index = recording.last_step_of(leave.call);
    let last = &recording.steps[last_index];
    let mut own = recording
        .back_from(last_index)
        .map(|step| &recording.steps[step]);
    let outside_blocks = own
        .find(|step| step.probe.blocks.is_empty())
        .unwrap_or(last);
    let still_holds = |Variable { name, value }: &Variable| {
        let is_in_scope =
            last.probe.effect == Effect::Returns || outside_blocks.value(name).is_some();
        let is_only_read = value.number().is_some() && last.calls_made.is_empty();
        let may_have_changed = match last.kind() {
            ProbeKind::Test => false,
            ProbeKind::Enter
                if leave
                    .probe
                    .function
                    .parameters
                    .iter()
                    .any(|parameter| **parameter == **name) =>
            {
                false
            }
            _ => last.probe.assigns(name) || (last.probe.names(owner(name)) && !is_only_read),
        };
        is_in_scope && !may_have_changed
    };
    let shown = |variable: &Variable| match leave.value(&variable.name) {
        Some(value) => Some((printable(&variable.name), printable(&value.text))),
        None => still_holds(variable).then(|| entry(variable)),
    };
    last.variables.iter().filter_map(shown).collect()
}

/// `self`, for `self.columns`.
fn owner(name: &str) -> &str {
    name.split_once('.').map_or(name, |(owner, _)| owner)
}
