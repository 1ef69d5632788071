//! All the facts about one call that went wrong.

use anyhow::Result;
use course::{Function, Kind, Task};
use protocol::{BoardStep, Expected, Value};
use supervisor::Cancel;

use super::fact::Fact;
use super::source::Suspects;
use super::{looks, probes, repetition, search};
use crate::fact_kind::FactKind;
use crate::run::{CallFailure, CallOutcome, FailingCall, Program};

/// The facts about a call that was made on its own, in its function's
/// [recording mode](crate::run::recording_mode). The most telling come first.
pub fn facts_of_call(
    program: &Program,
    function: &Function,
    arguments: &[Value],
    expected: &Expected,
    outcome: &CallOutcome,
) -> Result<Vec<Fact>> {
    let call = FailingCall {
        arguments: arguments.to_vec(),
        expected: expected.clone(),
        result: outcome.result.clone(),
        answered: 0,
        is_exact_call: true,
        rerun: outcome.clone(),
    };
    let recipe = program.recipe();
    let suspects = Suspects::new(recipe.exercise, recipe.work, function, program.warnings());
    let probed = probes::probe(program, function, &call, &Cancel::default())?;
    Ok(probed
        .into_iter()
        .chain(facts(function, &call, &suspects))
        .collect())
}

/// Those from its recording, and then those from the source.
pub(super) fn facts(function: &Function, call: &FailingCall, suspects: &Suspects) -> Vec<Fact> {
    let mut facts = if call.passes_alone() {
        suspects.statics()
    } else {
        recorded(function, call)
    };
    for fact in &mut facts {
        match &fact.site {
            None if fact.kind == FactKind::NoLook => fact.site = suspects.first_line(),
            // The fault is not where the function that it rests on looks at a square.
            Some(site) if function.rests_on.is_some() => {
                if let Some(caller) = suspects.call_leading_to(site) {
                    fact.site = Some(caller);
                }
            }
            _ => {}
        }
    }
    if call.result == Err(CallFailure::StackOverflow) {
        facts.extend(suspects.recursions());
    }
    let mut remarks: Vec<Fact> = Vec::new();
    for remark in [suspects.warnings(), suspects.dropped_values()].concat() {
        if remarks.iter().all(|other| other.site != remark.site) {
            remarks.push(remark);
        }
    }
    facts.extend(remarks);
    facts
}

pub(super) fn recorded(function: &Function, call: &FailingCall) -> Vec<Fact> {
    let FailingCall {
        arguments,
        expected,
        result,
        rerun,
        ..
    } = call;
    let ran_out_of_time = rerun.result.as_ref().is_err_and(CallFailure::is_timeout);
    if !call.is_exact_call || (rerun.result != *result && !ran_out_of_time) {
        // The recording is of a call that went another way.
        return Vec::new();
    }
    let steps: Vec<&BoardStep> = rerun.board_steps().collect();
    let answer = match &rerun.result {
        Ok(answer) if !rerun.is_recording_cut => Some(answer),
        _ => None,
    };
    let mut facts = Vec::new();
    if rerun.result.as_ref().is_err_and(CallFailure::is_a_limit) {
        facts.extend(repetition::fact(&steps));
    }
    facts.extend(match function.kind {
        Kind::Threat(line) => looks::facts(line, arguments, &steps, answer),
        Kind::Find(piece) | Kind::Count(piece) => {
            search::facts(piece, arguments, &steps, expected, result, answer.is_some())
        }
        Kind::Task(Task::Search) => search::changes_to_start(arguments, &steps),
        Kind::Task(_) | Kind::Other => Vec::new(),
    });
    facts
}
