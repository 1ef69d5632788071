//! A recursive search that does not put its state back after a try.

use std::collections::BTreeSet;
use std::rc::Rc;

use protocol::Action;

use super::kind::FindingKind;
use super::model::{Finding, Run};
use super::quotes::brief;
use super::words;
use crate::recording::{DebugValue, Effect, ProbeKind, Recording, Shape, Step};
use crate::run::CallFailure;
use crate::search::Search;

/// The first turn before the step `until` that leaves the search's state otherwise than it found
/// it.
pub(super) fn unrestored(run: Run, search: Option<&Search>, until: usize) -> Option<Finding> {
    let recording = run.recording;
    let descents = descents(recording);
    let state = state_variables(recording, &descents);
    let is_of_the_search = |start: &Step| {
        descents
            .iter()
            .take(1)
            .any(|descent| Rc::ptr_eq(&descent.turn.probe, &start.probe))
    };
    let mut turns: Vec<_> = recording
        .turns
        .iter()
        .filter(|turn| turn.steps.end < until.min(recording.steps.len()))
        .collect();
    turns.sort_by_key(|turn| turn.steps.end);
    turns.into_iter().find_map(|turn| {
        let start = &recording.steps[turn.steps.start];
        if !is_of_the_search(start) {
            return None;
        }
        // The next turn may begin by clearing up, so its first test is what counts.
        let mut later = recording
            .on_from(turn.steps.start)
            .skip(1)
            .skip_while(|&step| step < turn.steps.end);
        let next = later.find(|&step| {
            recording.steps[step].kind() == ProbeKind::Turn
                && Rc::ptr_eq(&recording.steps[step].probe, &start.probe)
        })?;
        let first_test = recording
            .on_from(next)
            .map(|step| &recording.steps[step])
            .find(|step| step.kind() == ProbeKind::Test || !step.calls_made.is_empty());
        let name = state
            .iter()
            .find(|name| is_left_changed(name, start, &recording.steps[next], first_test))?;
        Some(finding(run, search, name, turn.steps.start, next))
    })
}

/// A recursive call that is made from a loop.
struct Descent<'a> {
    /// The start of that loop's turn.
    turn: &'a Step,
    /// The caller's last step before the call.
    before: &'a Step,
    /// The step whose code made the call.
    made_by: &'a Step,
    call: usize,
}

fn descents(recording: &Recording) -> Vec<Descent<'_>> {
    let descent = |call: usize| {
        let parent = recording.recursive_parent(call)?;
        let (made_by, first) = (
            recording.calls[call].made_by?,
            recording.calls[call].steps.start,
        );
        let turn = recording.start_of(recording.steps[made_by].turn?);
        let before = recording.back_from(made_by).find(|&step| step < first)?;
        (turn.call == parent).then(|| Descent {
            turn,
            before: &recording.steps[before],
            made_by: &recording.steps[made_by],
            call,
        })
    };
    (0..recording.calls.len()).filter_map(descent).collect()
}

/// The variables that a turn changes for the sake of its recursive call.
fn state_variables<'a>(recording: &'a Recording, descents: &[Descent<'a>]) -> BTreeSet<&'a str> {
    let Some(first) = descents.first() else {
        return BTreeSet::new();
    };
    let is_state = |name: &str, value: &DebugValue| {
        let owner = name.split('.').next().unwrap_or(name);
        let is_passed = first.made_by.probe.names(owner) && !first.turn.probe.assigns(name);
        let is_changed = descents.iter().any(|descent| {
            let mut own = recording
                .on_from(recording.calls[descent.call].steps.start)
                .map(|step| &recording.steps[step]);
            let (entry, first_turn) = (own.next(), own.find(|step| step.kind() == ProbeKind::Turn));
            let differ = |a: &Step, b: &Step| {
                a.value(name)
                    .zip(b.value(name))
                    .is_some_and(|(a, b)| a != b)
            };
            differ(descent.turn, descent.before)
                || entry
                    .zip(first_turn)
                    .is_some_and(|(entry, turn)| differ(entry, turn))
        });
        let matters = match value.shape {
            Shape::Number(_) => {
                let is_a_parameter = first
                    .turn
                    .probe
                    .function
                    .parameters
                    .iter()
                    .any(|parameter| parameter == owner);
                let decides = |effect, kind| effect == Effect::Declares || kind == ProbeKind::Test;
                let is_tested = recording
                    .probes
                    .iter()
                    .any(|probe| decides(probe.effect, probe.kind) && probe.names(name));
                is_a_parameter && is_tested && !first.turn.probe.names(name)
            }
            _ => !is_overwritten(name, descents),
        };
        is_passed && is_changed && matters
    };
    let variables = first
        .turn
        .variables
        .iter()
        .filter(|variable| is_state(&variable.name, &variable.value));
    variables.map(|variable| &*variable.name).collect()
}

/// Whether each turn writes its choice over an old one, as in `columns[row] = column`, or only
/// reorders a list. Neither needs undoing.
fn is_overwritten(name: &str, descents: &[Descent]) -> bool {
    descents.iter().all(|descent| {
        let shapes = descent
            .turn
            .value(name)
            .zip(descent.before.value(name))
            .map(|(old, new)| (&old.shape, &new.shape));
        let Some((Shape::List(old), Shape::List(new))) = shapes else {
            return false;
        };
        let probe = &descent.turn.probe;
        let chosen = probe
            .writes
            .iter()
            .chain(&probe.reads)
            .filter_map(|name| descent.turn.value(name));
        let chosen: Vec<String> = chosen
            .flat_map(|value| [value.text.clone(), format!("Some({})", value.text)])
            .collect();
        let sorted = |items: &[Rc<DebugValue>]| {
            items
                .iter()
                .map(|item| item.text.clone())
                .collect::<BTreeSet<_>>()
        };
        let is_reordered = sorted(old).len() == old.len() && sorted(old) == sorted(new);
        old.len() == new.len()
            && (is_reordered
                || old
                    .iter()
                    .zip(new)
                    .all(|(old, new)| old == new || chosen.contains(&new.text)))
    })
}

fn is_left_changed(name: &str, start: &Step, next: &Step, first_test: Option<&Step>) -> bool {
    let Some((old, new)) = start
        .value(name)
        .zip(next.value(name))
        .filter(|(old, new)| old != new)
    else {
        return false;
    };
    let (old, new) = (parts(old), parts(new));
    let tested = first_test
        .and_then(|step| step.value(name))
        .map_or_else(|| new.clone(), |value| parts(value));
    new.difference(&old).any(|part| tested.contains(part))
        || (new.is_subset(&old) && old.difference(&new).any(|part| !tested.contains(part)))
}

/// Each item of a value, with the indexes that lead to it.
fn parts(value: &DebugValue) -> BTreeSet<(String, String)> {
    match &value.shape {
        Shape::Board(board) => board
            .pieces()
            .map(|square| (String::new(), format!("{square:?}")))
            .collect(),
        Shape::Set(items) => items
            .iter()
            .map(|item| (String::new(), item.text.clone()))
            .collect(),
        Shape::List(items) => {
            let inside = |(index, item): (usize, &Rc<DebugValue>)| {
                parts(item)
                    .into_iter()
                    .map(move |(path, text)| (format!("[{index}]{path}"), text))
            };
            items.iter().enumerate().flat_map(inside).collect()
        }
        _ => BTreeSet::from([(String::new(), value.text.clone())]),
    }
}

/// The turn that begins at the step `start` changed `name`, and the next begins at `next`.
fn finding(run: Run, search: Option<&Search>, name: &str, start: usize, next: usize) -> Finding {
    let recording = run.recording;
    let value_at = |step: usize| {
        recording.steps[step]
            .value(name)
            .expect("a variable that changed")
    };
    let (old, new) = (value_at(start), value_at(next));
    let mut scene =
        search.map(|search| (search.puzzle.board(search.placement_at(next)), Vec::new()));
    let says = if let (Shape::Board(old), Shape::Board(new)) = (&old.shape, &new.shape) {
        let only_on = |this: &queens::Board, other: &queens::Board| {
            this.pieces()
                .filter(|&(row, column)| !other.is_occupied(row, column))
                .collect::<Vec<_>>()
        };
        let (left, lost) = (only_on(new, old), only_on(old, new));
        let says = match left[..] {
            [] => format!(
                "One turn of the loop removed {}, but an earlier call had placed that piece.",
                words::squares(&lost)
            ),
            _ => format!(
                "The next turn of the loop began while {}, from the turn before, was \
                 still on the board.",
                words::squares(&left)
            ),
        };
        scene = Some((new.clone(), if left.is_empty() { lost } else { left }));
        says
    } else {
        let (indexes, was, is) = old.first_difference(new);
        format!(
            "When one turn of the loop began, `{name}{indexes}` was {}. When the next \
             turn began, it was {}.",
            brief(&was.text),
            brief(&is.text)
        )
    };
    let question = format!(
        "After each turn, `{name}` should be as it was before. Does your code undo \
         too little, or too much?"
    );

    let changes_it = |&step: &usize| {
        let here = &recording.steps[step];
        let is_recursive = |&call: &usize| recording.recursive_parent(call).is_some();
        let after = here.next.and_then(|next| recording.steps[next].value(name));
        here.kind() == ProbeKind::Statement
            && !here.calls_made.iter().any(is_recursive)
            && after.is_some_and(|after| Some(after) != here.value(name))
    };
    let own = || recording.on_from(start).take_while(|&step| step < next);
    let removals = recording.board_uses.iter().filter(|used| {
        matches!(used.what.action, Action::Remove(_)) && (start..next).contains(&used.step)
    });
    let assigns_it = |&step: &usize| {
        recording.steps[step].kind() == ProbeKind::Statement
            && recording.steps[step].probe.assigns(name)
    };
    let mut steps: Vec<usize> = own()
        .filter(|step| changes_it(step) || assigns_it(step))
        .collect();
    steps.extend(removals.map(|used| used.step));
    steps.extend(own().last());
    steps.extend((start..next).filter(changes_it));
    let finding = Finding::new(FindingKind::LeavesPiece, next, says, question);
    let finding = if matches!(run.result, Err(CallFailure::Panic(..))) {
        finding.ending_in_the_panic(run, &steps)
    } else {
        finding.quoting(run, steps)
    };
    match scene {
        Some((board, squares)) => finding.on(board, &squares),
        None => finding,
    }
}
