//! A loop or a recursion that does not end, and the variables that do not change in it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use term::text::listed;

use super::kind::FindingKind;
use super::model::{Finding, Run};
use super::quotes::{self, is_worth_showing};
use super::table;
use crate::recording::{BlockKind, Effect, ProbeKind, Recording, Step, Variable};
use crate::run::{CallFailure, PanicKind};

/// No search of a board that small needs so many turns of one loop, or calls inside one another.
const MANY_TURNS: usize = 300;
const MANY_OPEN_CALLS: usize = 200;
const RECENT_TURNS: usize = 12;
const LARGEST_SMALL_CALL: usize = 5;

pub(super) fn finding(run: Run) -> Option<Finding> {
    let did_not_end = match run.result.as_ref().err()? {
        // A counter overflows in the end, if its loop goes on for long enough.
        CallFailure::Panic(message, _) => matches!(
            PanicKind::of(message),
            PanicKind::TooLarge | PanicKind::BelowZero
        ),
        failure => failure.is_a_limit(),
    };
    if !did_not_end {
        return None;
    }
    recursion(run).or_else(|| endless_loop(run))
}

fn recursion(run: Run) -> Option<Finding> {
    let recording = run.recording;
    let mut open: Vec<usize> = recording.stack(recording.steps.last()?.call).collect();
    open.reverse();
    let function = &recording.calls[*open
        .iter()
        .find(|&&call| recording.recursive_parent(call).is_some())?]
    .function;
    open.retain(|&call| Rc::ptr_eq(&recording.calls[call].function, function));
    let entry = |call: usize| &recording.steps[recording.calls[call].steps.start];
    let repeat = open
        .windows(2)
        .position(|pair| entry(pair[0]).variables == entry(pair[1]).variables);
    if open.len() < MANY_OPEN_CALLS && !(recording.is_cut && repeat.is_some()) {
        return None;
    }
    let entries: Vec<&Step> = open[open.len() / 2..]
        .iter()
        .map(|&call| entry(call))
        .collect();
    let (same, different) = split_by_change(&entries);
    let first_calls: Vec<String> = open
        .iter()
        .take(3)
        .map(|&call| format!("`{}`", recording.title(call)))
        .collect();
    let mut says = format!(
        "`{}` kept calling itself: {}, and so on.",
        function.name,
        first_calls.join(", then ")
    );
    let question = if different.is_empty() {
        says += " The arguments stopped changing.";
        "What should be different in each call, so that it gets closer to the base case?"
    } else {
        if !same.is_empty() {
            says += &format!(" {} did not change.", names(&same));
        }
        "Which test should end the recursion? Why is it never true for these arguments?"
    };
    let call = open[repeat.map_or(open.len().min(LARGEST_SMALL_CALL) - 1, |index| index + 1)];
    let made_by = recording.calls[call].made_by?;
    let parent = recording.steps[made_by].call;
    let first_test = recording
        .on_from(recording.calls[parent].steps.start)
        .find(|&step| recording.steps[step].kind() == ProbeKind::Test);
    let finding = Finding::new(
        FindingKind::Recurses,
        recording.calls[call].steps.start,
        says,
        question,
    );
    Some(finding.quoting(run, [made_by].into_iter().chain(first_test)))
}

fn endless_loop(run: Run) -> Option<Finding> {
    let recording = run.recording;
    let turns = longest_open_loop(recording)?;
    let later: Vec<&Step> = turns[turns.len() / 2..]
        .iter()
        .map(|&turn| recording.start_of(turn))
        .collect();
    let (same, different) = split_by_change(&later);
    let probe = &later[0].probe;
    let mut states = HashSet::new();
    let state = |step: &Step| {
        step.variables
            .iter()
            .map(|variable| Rc::as_ptr(&variable.value))
            .collect::<Vec<_>>()
    };
    let repeats = later.iter().any(|step| !states.insert(state(step)));
    let is_small = marking::size(run.arguments) <= LARGEST_SMALL_CALL;
    if turns.len() < MANY_TURNS || !(repeats || is_small) {
        return None;
    }
    // Of the variables that stay the same, those matter that the loop tests.
    let last_turn = turns[turns.len() - 2];
    let own_steps = |turn: usize| {
        let steps = recording.turns[turn].steps.clone();
        recording
            .on_from(steps.start)
            .take_while(move |step| steps.contains(step))
    };
    let tests: Vec<usize> = own_steps(last_turn)
        .filter(|&step| recording.steps[step].kind() == ProbeKind::Test)
        .collect();
    let is_tested = |variable: &&Variable| {
        probe.names(&variable.name)
            || (probe.reads.is_empty()
                && tests
                    .iter()
                    .any(|&test| recording.steps[test].probe.names(&variable.name)))
    };
    let stuck: Vec<&Variable> = same.into_iter().filter(is_tested).collect();
    let mut says = "This loop did not end.".to_string();
    if repeats && !different.is_empty() {
        says += &format!(
            " {} kept coming back to the same values.",
            names(&different)
        );
    } else if !stuck.is_empty() {
        says += &format!(" In every turn, {}.", quotes::values(&stuck));
    }
    if !different.is_empty() && !repeats {
        says += &format!(" Only {} changed.", names(&different));
    }
    let question = "What should change in each turn, so that this loop gets closer to its end?";
    let start = recording.turns[last_turn].steps.start;
    let jump =
        own_steps(last_turn).find(|&step| recording.steps[step].probe.effect == Effect::Jumps);
    let header = recording.steps[start]
        .previous
        .filter(|&test| recording.steps[test].kind() == ProbeKind::Test);
    let mut assignments: Vec<usize> = turns[turns.len() - RECENT_TURNS..]
        .iter()
        .flat_map(|&turn| own_steps(turn))
        .collect();
    let mut sites = HashSet::new();
    assignments.retain(|&step| {
        let probe = &recording.steps[step].probe;
        probe.kind == ProbeKind::Statement
            && probe.effect == Effect::None
            && !probe.writes.is_empty()
            && sites.insert(&probe.site)
    });
    let steps = [header.unwrap_or(start)]
        .into_iter()
        .chain(jump)
        .chain(tests.last().copied())
        .chain(assignments.into_iter().rev().take(2))
        .chain(tests.into_iter().rev());
    let mut finding = Finding::new(FindingKind::Loops, start, says, question).quoting(run, steps);
    let is_stuck = |&turn: &usize| {
        stuck
            .iter()
            .all(|variable| recording.start_of(turn).variables.contains(variable))
    };
    let first_stuck = turns
        .iter()
        .rposition(|turn| !is_stuck(turn))
        .map_or(0, |index| index + 1);
    finding.step = recording.turns[turns[(first_stuck + 1).min(turns.len() - 1)]]
        .steps
        .start;
    finding.table = table::of_turns(
        run,
        &turns[..(first_stuck + 3).min(turns.len())],
        usize::MAX,
    );
    Some(finding)
}

/// The turns of the `while` or `loop` that has had the most, of those that had not ended.
fn longest_open_loop(recording: &Recording) -> Option<Vec<usize>> {
    let mut loops: HashMap<_, Vec<usize>> = HashMap::new();
    for (turn, details) in recording.turns.iter().enumerate() {
        let start = recording.start_of(turn);
        if let Some(body) = start.probe.blocks.last()
            && body.kind == BlockKind::OpenLoop
        {
            loops
                .entry((start.call, details.parent, body.id))
                .or_default()
                .push(turn);
        }
    }
    // Its last turn may have ended, with its condition being tested again.
    let is_open = |turns: &Vec<usize>| {
        let length = recording.turns[turns[0]].steps.len() + MANY_TURNS;
        turns
            .last()
            .is_some_and(|&last| recording.turns[last].steps.end + length >= recording.steps.len())
    };
    loops
        .into_values()
        .filter(is_open)
        .max_by_key(|turns| (turns.len(), turns[0]))
}

/// The variables that are the same at all these steps, and those that are not.
fn split_by_change<'a>(steps: &[&'a Step]) -> (Vec<&'a Variable>, Vec<&'a Variable>) {
    let is_constant =
        |variable: &&Variable| steps.iter().all(|step| step.variables.contains(variable));
    let (mut same, different): (Vec<_>, Vec<_>) = steps[0].variables.iter().partition(is_constant);
    same.retain(|variable| is_worth_showing(variable));
    (same, different)
}

fn names(variables: &[&Variable]) -> String {
    listed(
        variables
            .iter()
            .map(|variable| format!("`{}`", variable.name)),
    )
}
