//! The table that a teacher would draw of a loop: a row for each turn, with its variables and
//! the square that it looked at.

use protocol::Action;

use super::model::Run;
use super::quotes::{brief, is_worth_showing};
use crate::recording::{Recording, Step};

const MAX_ROWS: usize = 4;
const MAX_VARIABLES: usize = 4;

/// A heading, and the rows up to and just after the turn that holds the step `focus`.
/// Empty if there is nothing to show.
pub(super) fn of_turns(run: Run, turns: &[usize], focus: usize) -> Vec<Vec<String>> {
    let recording = run.recording;
    let after_focus = turns.partition_point(|&turn| recording.turns[turn].steps.start <= focus);
    let end = turns.len().min(MAX_ROWS.max(after_focus + 1));
    let shown = end.saturating_sub(MAX_ROWS)..end;

    let mut names: Vec<&str> = Vec::new();
    for &turn in turns {
        let start = recording.start_of(turn);
        for variable in start
            .variables
            .iter()
            .filter(|variable| is_worth_showing(variable))
        {
            let name = &*variable.name;
            let is_constant = [recording.start_of(turns[0]), after(recording, turn)]
                .iter()
                .all(|other| {
                    other
                        .value(name)
                        .is_none_or(|value| *value == variable.value)
                });
            let drives_the_loop = start.probe.assigns(name)
                || (start.probe.writes.is_empty() && start.probe.names(name));
            if (drives_the_loop || !is_constant) && !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names.truncate(MAX_VARIABLES);
    let events: Vec<String> = shown
        .clone()
        .map(|index| events(run, turns[index]))
        .collect();
    let has_events = events.iter().any(|events| !events.is_empty());
    if names.is_empty() && !has_events {
        return Vec::new();
    }
    let mut heading: Vec<String> = ["turn"]
        .iter()
        .chain(&names)
        .map(ToString::to_string)
        .collect();
    heading.extend(has_events.then(|| "looked at".to_string()));
    let mut table = vec![heading];
    for (index, events) in shown.zip(events) {
        let mut row = vec![(index + 1).to_string()];
        row.extend(names.iter().map(|name| cell(recording, turns[index], name)));
        row.extend(has_events.then_some(events));
        table.push(row);
    }
    table
}

/// The first step of the same call after a turn, or else the turn's own last one.
fn after(recording: &Recording, turn: usize) -> &Step {
    let steps = &recording.turns[turn].steps;
    let mut own = recording.on_from(steps.start);
    let later = own.find(|step| *step >= steps.end);
    &recording.steps[later.unwrap_or(steps.start)]
}

/// Such as `2`, or `0→1` for a variable that the turn changes.
fn cell(recording: &Recording, turn: usize, name: &str) -> String {
    let start = recording.start_of(turn);
    let Some(value) = start.value(name) else {
        return String::new();
    };
    match after(recording, turn).value(name) {
        Some(new) if new != value && !start.probe.assigns(name) => {
            let (indexes, old, new) = value.first_difference(new);
            let change = format!("{indexes} {}→{}", brief(&old.text), brief(&new.text));
            change.trim_start().to_string()
        }
        _ => brief(&value.text),
    }
}

fn events(run: Run, turn: usize) -> String {
    let recording = run.recording;
    let steps = &recording.turns[turn].steps;
    let first = recording
        .board_uses
        .partition_point(|used| used.time <= steps.start);
    let uses = recording.board_uses[first..]
        .iter()
        .take_while(|used| used.time <= steps.end);
    let looks = uses
        .filter(|used| run.own_step(used.step) == used.step)
        .filter_map(|used| match used.what.action {
            Action::Look(square) if used.what.board.is_occupied(square.0, square.1) => {
                Some(format!("{square:?} Q"))
            }
            Action::Look(square) => Some(format!("{square:?}")),
            _ => None,
        });
    looks.take(3).collect::<Vec<_>>().join(", ")
}
