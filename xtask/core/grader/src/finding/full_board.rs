//! A solver that mishandles the end of a search: it accepts a board that is not full, or it
//! reaches a solution and loses it.

use std::iter;

use protocol::Action;
use term::text::counted;

use super::kind::FindingKind;
use super::model::{Finding, Run};
use crate::recording::{Effect, ProbeKind};
use crate::search::Search;

/// The search took the placement at `step` for a solution, although rows are still empty.
pub(super) fn unfinished(run: Run, search: &Search, step: usize, did: &str) -> Option<Finding> {
    let (puzzle, placement) = (&search.puzzle, search.placement_at(step));
    // Some code does not go on to a full board, once it knows a square for the last piece.
    let is_in_a_try = run.recording.steps[step].probe.loops().next().is_some();
    if placement.len() >= puzzle.size || (placement.len() + 1 == puzzle.size && is_in_a_try) {
        return None;
    }
    let pieces = counted(placement.len(), puzzle.piece_name());
    let says = format!(
        "Your function {did}, but it has {pieces}, not {}.",
        puzzle.size
    );
    let empty_row = (0..puzzle.size).find(|&row| placement.iter().all(|piece| piece.0 != row))?;
    let question = format!("Why does your function get this far while row {empty_row} is empty?");
    let finding = Finding::new(FindingKind::ReturnsUnfinished, step, says, question);
    Some(
        finding
            .quoting(run, [step])
            .on(puzzle.board(placement), &[]),
    )
}

/// The search had a solution at `step`, and that did not reach its answer.
pub(super) fn lost(run: Run, search: &Search, step: usize, says: &str) -> Finding {
    let recording = run.recording;
    let node = search.node_at[step];
    let left_at = (step..recording.steps.len()).find(|&later| search.node_at[later] != node);
    let until = left_at.unwrap_or(recording.steps.len());
    let is_a_success = |call: usize| {
        recording.calls[call]
            .result
            .as_ref()
            .is_some_and(|result| result.is_success())
    };
    let leaf = (0..recording.calls.len()).find(|&call| {
        (step..until).contains(&recording.calls[call].steps.start)
            && recording.recursive_parent(call).is_some()
    });
    // The news passes from call to call, until one does not return it.
    let mut news = leaf
        .into_iter()
        .flat_map(|leaf| iter::successors(Some(leaf), |&call| recording.recursive_parent(call)));
    let goes_on = |call: usize| {
        let made_by = recording.calls[call].made_by;
        made_by.is_some_and(|made_by| {
            let mut later = recording.on_from(made_by).skip(1);
            let caller = recording.recursive_parent(call);
            caller.is_none_or(|caller| !is_a_success(caller))
                || later.any(|step| recording.steps[step].kind() == ProbeKind::Turn)
        })
    };
    let mut steps = Vec::new();
    let question = match news.find(|&call| !is_a_success(call) || goes_on(call)) {
        Some(call) if is_a_success(call) => {
            steps.extend(recording.calls[call].made_by);
            if let Some(parent) = recording.recursive_parent(call) {
                steps.extend(left_at.map(|step| recording.cause_of_change(step)));
                steps.push(recording.last_step_of(parent));
                "The recursive call found a solution. What does its caller do with the result?"
            } else {
                let afterwards = recording.calls[call].steps.end..recording.steps.len();
                let placed = recording.board_uses.iter().rfind(|used| {
                    matches!(used.what.action, Action::Place(_)) && used.time >= afterwards.start
                });
                let last_loop = afterwards
                    .rev()
                    .find(|&step| recording.steps[step].probe.effect == Effect::StartsLoop);
                steps.splice(
                    ..0,
                    placed.map(|used| used.step).into_iter().chain(last_loop),
                );
                steps.push(recording.last_step_of(0));
                "Your search found a solution. Why does your function not return that board?"
            }
        }
        Some(call) => {
            steps.push(recording.last_step_of(call));
            let own = recording.on_from(recording.calls[call].steps.start);
            let before_the_loop =
                own.take_while(|&step| recording.steps[step].kind() != ProbeKind::Turn);
            let base_case =
                before_the_loop.filter(|&step| recording.steps[step].kind() == ProbeKind::Test);
            steps.extend(base_case.last());
            let is_in_a_branch = |&step: &usize| {
                recording.steps[step].kind() == ProbeKind::Statement
                    && recording.steps[step].probe.loops().next().is_none()
                    && !recording.steps[step].probe.blocks.is_empty()
            };
            steps.extend(
                recording
                    .on_from(recording.calls[call].steps.start)
                    .find(is_in_a_branch),
            );
            steps.extend(recording.calls[call].made_by);
            steps.extend(left_at.map(|step| recording.cause_of_change(step)));
            "What should happen in a call that has a full board? What happened in this one?"
        }
        None => {
            steps.extend(
                (step..until).rfind(|&step| recording.steps[step].kind() == ProbeKind::Test),
            );
            steps.extend(
                (step..until).rfind(|&step| recording.steps[step].probe.effect == Effect::Jumps),
            );
            steps.push(recording.cause_of_change(left_at.unwrap_or(step)));
            steps.push(recording.last_step_of(0));
            "What should happen once the board is full and safe? Which of these lines \
             keeps that from happening?"
        }
    };
    let board = search.puzzle.board(search.placement_at(step));
    Finding::new(FindingKind::HoldsSolution, step, says, question)
        .quoting(run, steps)
        .on(board, &[])
}
