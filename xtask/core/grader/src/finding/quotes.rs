//! Chooses the lines to quote, and says what each did.
//!
//! From the steps that a finding names, it goes back through the run: to the lines that set the
//! values which they read, the tests that let them run, and the calls that they made. This is
//! known as a dynamic slice. The nearest lines are kept.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::rc::Rc;

use protocol::Action;
use term::text::{counted, shortened};

use super::model::{Finding, Quote, Run};
use super::words;
use crate::recording::{BlockKind, Effect, ProbeKind, Recording, Shape, Step, Variable};

const MAX_QUOTES: usize = 4;
const MAX_STEPS_BACK: usize = 30;
const MAX_VALUES: usize = 4;
const LONGEST_VALUE: usize = 26;
const LONGEST_MASK: usize = 12;

// How far a cause is from the step that it explains.
const WORKED_OUT: u32 = 1;
const CALL_MADE: u32 = 2;
const FIRST_VALUE: u32 = 2;
const OTHER_TEST: u32 = 3;
const VALUE_SET: u32 = 3;
const GUARD: u32 = 4;
const ARGUMENT: u32 = 5;
/// Added for a line that decides nothing, so that it is quoted only if there is room.
const ROUTINE: u32 = 8;
const FARTHEST: u32 = 20;

impl Finding {
    /// Quotes the lines of these steps, and then the lines that led to them.
    pub(super) fn quoting(mut self, run: Run, steps: impl IntoIterator<Item = usize>) -> Finding {
        self.quotes = with_causes(run, steps.into_iter().collect());
        self
    }
}

/// `steps` has the most telling first.
fn with_causes(run: Run, steps: Vec<usize>) -> Vec<Quote> {
    let recording = run.recording;
    // The nearest first. Of equally near ones, the first that was found.
    let mut waiting = BinaryHeap::new();
    let mut found = 0..;
    waiting.extend(
        (0..)
            .zip(steps)
            .map(|(distance, step)| Reverse((distance, found.next(), step))),
    );
    let mut followed = HashSet::new();
    let mut candidates = Vec::new();
    while let Some(Reverse((distance, _, step))) = waiting.pop()
        && distance <= FARTHEST
    {
        let step = last_test_on_its_line(recording, run.own_step(step));
        if !followed.insert(step) {
            continue;
        }
        let is_routine = distance > 0 && is_routine(recording, step);
        candidates.push((distance + if is_routine { ROUTINE } else { 0 }, step));
        for (further, cause) in causes(run, step) {
            waiting.push(Reverse((distance + further, found.next(), cause)));
        }
    }
    candidates.sort_by_key(|&(distance, _)| distance);
    let mut sites = HashSet::new();
    let distinct = candidates
        .into_iter()
        .filter(|&(_, step)| sites.insert(&recording.steps[step].probe.site));
    let chosen: Vec<usize> = distinct.map(|(_, step)| step).take(MAX_QUOTES).collect();
    let quote = |&step: &usize| Quote {
        site: recording.steps[step].probe.site.clone(),
        remark: dated(recording, step, &chosen, remark(recording, step)),
    };
    chosen.iter().map(quote).collect()
}

/// Says so if a step is from another call of its function than the most telling of those `chosen`.
fn dated(recording: &Recording, step: usize, chosen: &[usize], remark: String) -> String {
    let call_of = |step: usize| recording.steps[step].call;
    let function = &recording.calls[call_of(step)].function;
    let mut calls = chosen.iter().map(|&other| call_of(other));
    let main_call = calls.find(|&call| Rc::ptr_eq(&recording.calls[call].function, function));
    if main_call == Some(call_of(step)) || function.is_closure || remark.is_empty() {
        return remark;
    }
    format!("In another call of `{}`: {remark}", function.name)
}

/// Whether a step only starts a variable at its usual value, or hands on what a variable holds.
fn is_routine(recording: &Recording, index: usize) -> bool {
    let step = &recording.steps[index];
    let read = named_variables(recording, &[index]);
    let is_empty = |variable: &&Variable| {
        variable.value.amount() == Some(0)
            || ["false", "None"].contains(&variable.value.text.as_str())
    };
    let result = recording.calls[step.call].result.as_ref();
    step.calls_made.is_empty()
        && match (step.probe.effect, &read[..]) {
            (Effect::Declares, []) => changes(recording, index).iter().all(is_empty),
            (Effect::Returns, [variable]) => result == Some(&variable.value),
            (Effect::Returns, []) => {
                result.is_none_or(|result| ["()", "None"].contains(&result.text.as_str()))
            }
            _ => false,
        }
}

/// A line's last test gives the value of all of it.
fn last_test_on_its_line(recording: &Recording, step: usize) -> usize {
    let site = &recording.steps[step].probe.site;
    let is_such_a_test = |&later: &usize| {
        recording.steps[later].kind() == ProbeKind::Test
            && recording.steps[later].probe.site == *site
    };
    recording
        .on_from(step)
        .skip(1)
        .take_while(is_such_a_test)
        .last()
        .unwrap_or(step)
}

/// A step, and if it is a test, the earlier steps of its statement.
fn whole_statement(recording: &Recording, step: usize) -> Vec<usize> {
    let is_a_test = |step: &usize| recording.steps[*step].kind() == ProbeKind::Test;
    let tests = recording.back_from(step).take_while(is_a_test).count();
    recording.back_from(step).take(tests + 1).collect()
}

fn causes(run: Run, index: usize) -> Vec<(u32, usize)> {
    let recording = run.recording;
    let step = &recording.steps[index];
    let mut causes = Vec::new();
    let statement = whole_statement(recording, index);
    let (same_line, other_lines): (Vec<usize>, Vec<usize>) = statement
        .iter()
        .partition(|&&part| recording.steps[part].probe.site == step.probe.site);
    let calls = same_line
        .iter()
        .flat_map(|&part| recording.steps[part].calls_made.iter().rev());
    let mut functions = HashSet::new();
    for &call in
        calls.filter(|&&call| !run.is_trusted(call) && recording.recursive_parent(call).is_none())
    {
        if functions.insert(Rc::as_ptr(&recording.calls[call].function)) {
            causes.push((CALL_MADE, recording.last_step_of(call)));
        }
    }
    if step.probe.effect == Effect::Returns || step.kind() == ProbeKind::Enter {
        // Its value is that of the tests that follow it, on other lines.
        let tests = recording
            .on_from(index)
            .skip(1)
            .take_while(|&later| recording.steps[later].kind() == ProbeKind::Test);
        causes.extend(tests.last().map(|test| (CALL_MADE, test)));
    }
    causes.extend(other_lines.into_iter().map(|part| (OTHER_TEST, part)));
    for variable in named_variables(recording, &same_line) {
        causes.extend(last_change(
            run,
            *statement.last().unwrap_or(&index),
            variable,
        ));
        causes.extend(formula(recording, index, variable).map(|start| (FIRST_VALUE, start)));
    }
    // A call that borrowed a variable may be why that has not changed.
    let borrows_one = |&earlier: &usize| {
        let earlier = &recording.steps[earlier];
        let can_change =
            |&call: &usize| !recording.calls[call].function.mutable_references.is_empty();
        earlier.calls_made.iter().any(can_change)
            && named_variables(recording, &[index]).iter().any(|variable| {
                variable.value.number().is_none() && earlier.probe.names(&variable.name)
            })
    };
    causes.extend(
        recording
            .back_from(index)
            .skip(1)
            .take(MAX_STEPS_BACK)
            .find(borrows_one)
            .map(|call| (GUARD, call)),
    );
    causes.extend(guard(recording, index).map(|guard| {
        (
            if step.probe.reads.is_empty() {
                CALL_MADE
            } else {
                GUARD
            },
            guard,
        )
    }));
    if step.probe.effect == Effect::Returns {
        // An earlier test let it get this far, or kept a variable from changing.
        let mut earlier = recording.back_from(index).filter(|&earlier| {
            let earlier = &recording.steps[earlier];
            earlier.kind() == ProbeKind::Test
                || earlier.probe.effect == Effect::StartsLoop
                || !earlier.calls_made.is_empty()
        });
        causes.extend(earlier.next().map(|test| (GUARD, test)));
    }
    causes
}

/// The steps that set the values which a step reads, the latest first.
pub(super) fn setters(run: Run, step: usize) -> impl Iterator<Item = usize> {
    let read = named_variables(run.recording, &[step]).into_iter();
    let mut setters: Vec<usize> = read
        .filter_map(|variable| Some(last_change(run, step, variable)?.1))
        .collect();
    setters.retain(|&setter| run.recording.steps[setter].kind() != ProbeKind::Turn);
    setters.sort();
    setters.into_iter().rev()
}

fn named_variables<'a>(recording: &'a Recording, steps: &[usize]) -> Vec<&'a Variable> {
    let is_named = |variable: &&Variable| {
        steps
            .iter()
            .any(|&step| recording.steps[step].probe.names(&variable.name))
    };
    recording.steps[steps[0]]
        .variables
        .iter()
        .filter(is_named)
        .collect()
}

/// The `let` that worked out the first value of a number which a loop has changed since.
fn formula(recording: &Recording, step: usize, variable: &Variable) -> Option<usize> {
    let declaration = recording.back_from(step).skip(1).find(|&earlier| {
        let probe = &recording.steps[earlier].probe;
        probe.effect == Effect::Declares && probe.assigns(&variable.name)
    })?;
    let declared = &recording.steps[declaration];
    let has_changed =
        recording.steps[declared.next?].number(&variable.name)? != variable.value.number()?;
    (has_changed && !declared.probe.reads.is_empty()).then_some(declaration)
}

/// The step that gave `variable` the value that it has at `step`.
fn last_change(run: Run, mut step: usize, variable: &Variable) -> Option<(u32, usize)> {
    let recording = run.recording;
    let name = &*variable.name;
    let (value, turn) = (
        recording.steps[step].value(name)?,
        recording.steps[step].turn,
    );
    loop {
        let here = &recording.steps[step];
        if here.kind() != ProbeKind::Statement && here.probe.assigns(name) {
            let is_a_closure = here.kind() == ProbeKind::Enter;
            return Some((
                VALUE_SET,
                if is_a_closure {
                    recording.cause_of_change(step)
                } else {
                    step
                },
            ));
        }
        let Some(previous) = here.previous else {
            // A parameter that is handed on unchanged was set further up.
            let caller = recording.calls[here.call].made_by?;
            let before_the_call = recording
                .back_from(caller)
                .find(|&earlier| earlier < step)?;
            if recording.steps[before_the_call].value(name) != Some(value) {
                return Some((ARGUMENT, caller));
            }
            step = before_the_call;
            continue;
        };
        let before = &recording.steps[previous];
        if before.value(name) != Some(value)
            || (before.kind() == ProbeKind::Statement && before.probe.assigns(name))
        {
            let cause = recording.cause_of_change(step);
            let setter = &recording.steps[cause];
            let is_worked_out_here = setter.probe.effect == Effect::Declares
                && setter.turn == turn
                && !setter.probe.reads.is_empty();
            let distance = if is_worked_out_here {
                WORKED_OUT
            } else {
                VALUE_SET
            };
            return (!is_setup(run, cause)).then_some((distance, cause));
        }
        step = previous;
    }
}

/// Whether it is a `let` that only takes the board's size, or makes a board of that size.
fn is_setup(run: Run, index: usize) -> bool {
    let recording = run.recording;
    let step = &recording.steps[index];
    let size = marking::size(run.arguments);
    let is_of_that_size = |variable: &&Variable| match &variable.value.shape {
        Shape::Board(board) => board.size() == size,
        _ => variable.value.number() == Some(size as i128),
    };
    let is_a_board = |variable: &&Variable| matches!(variable.value.shape, Shape::Board(_));
    let declared = step
        .next
        .iter()
        .flat_map(|&next| &recording.steps[next].variables);
    let declared = declared.filter(|variable| step.probe.assigns(&variable.name));
    let involved: Vec<&Variable> = declared
        .chain(named_variables(recording, &[index]))
        .collect();
    step.probe.effect == Effect::Declares
        && step.calls_made.is_empty()
        && involved.iter().any(is_a_board)
        && involved.iter().all(is_of_that_size)
}

/// The test or the loop that let a step run.
fn guard(recording: &Recording, index: usize) -> Option<usize> {
    let step = &recording.steps[index];
    let own_loop = usize::from(step.kind() == ProbeKind::Turn);
    let Some(block) = step.probe.blocks.iter().rev().nth(own_loop) else {
        let call = &recording.calls[step.call];
        return if call.function.is_closure {
            call.made_by
        } else {
            None
        };
    };
    let is_in_the_header = |&earlier: &usize| {
        let probe = &recording.steps[earlier].probe;
        block.header.contains(&probe.site.line) && !probe.blocks.contains(block)
    };
    recording.back_from(index).find(is_in_the_header)
}

/// What the line of a step did, with the values on it.
fn remark(recording: &Recording, index: usize) -> String {
    let step = &recording.steps[index];
    let is_on_the_line = |&part: &usize| recording.steps[part].probe.site == step.probe.site;
    let parts: Vec<usize> = whole_statement(recording, index)
        .into_iter()
        .filter(is_on_the_line)
        .collect();
    let mut variables = named_variables(recording, &parts);
    // A test such as `set.insert(x)` changes what it reads. Its values are those from before.
    let start = parts.last().map(|&start| &recording.steps[start]);
    if let Some(start) = start.filter(|start| start.turn == step.turn) {
        for variable in &mut variables {
            let earlier = start
                .variables
                .iter()
                .find(|other| other.name == variable.name);
            *variable = earlier.unwrap_or(variable);
        }
    }
    if step.kind() == ProbeKind::Turn || step.probe.effect == Effect::StartsLoop {
        return turns_of_the_loop(recording, index);
    }
    let changed = changes(recording, index);
    let result = |call: usize| {
        recording.calls[call]
            .result
            .as_ref()
            .filter(|result| result.text != "()")
    };
    let own_call = step
        .calls_made
        .iter()
        .rfind(|&&call| !recording.calls[call].function.is_closure);
    let returned = own_call.and_then(|&call| {
        Some(format!(
            "`{}` returned {}",
            recording.title(call),
            brief(&result(call)?.text)
        ))
    });
    let board_use = recording
        .board_uses
        .iter()
        .filter(|used| used.step == index)
        .find_map(|used| match used.what.action {
            Action::Place(square) => Some(format!("This placed a piece on {square:?}.")),
            Action::Remove(square) if used.what.after() == used.what.board => {
                Some(format!("This cleared {square:?}, which was empty."))
            }
            Action::Remove(square) => Some(format!("This removed the piece from {square:?}.")),
            _ => None,
        });
    let outcome = match (step.outcome, step.probe.effect, returned) {
        (Some(outcome), ..) => format!("This was {outcome}"),
        (_, Effect::DropsValue, Some(returned)) => {
            return format!("{returned}, and nothing uses that value.");
        }
        (_, Effect::Returns, Some(returned)) => return format!("{returned}."),
        (_, effect, _) if effect == Effect::Returns || step.kind() == ProbeKind::Enter => {
            match result(step.call) {
                Some(result) if step.probe.function.is_closure => {
                    format!("The closure returned {}", brief(&result.text))
                }
                Some(result) => format!("This returned {}", brief(&result.text)),
                None if recording.calls[step.call].has_returned => "This returned".to_string(),
                None => String::new(),
            }
        }
        (_, _, returned) if !changed.is_empty() => {
            variables.retain(|variable| changed.iter().all(|other| other.name != variable.name));
            let changes = change(step, changed[0]);
            match returned {
                Some(returned) => return format!("{returned}, and {changes}."),
                None => format!("Here {changes}"),
            }
        }
        (_, _, Some(returned)) => return format!("{returned}."),
        _ if board_use.is_some() => return board_use.unwrap_or_default(),
        _ => match (own_call, hidden_variable(recording, index)) {
            (Some(&call), _) => return format!("This called `{}`.", recording.title(call)),
            (None, Some(name)) => {
                return format!(
                    "This made a second `{name}`, which lasts only until the next `}}`."
                );
            }
            (None, None) => String::new(),
        },
    };
    match (outcome.as_str(), values(&variables).as_str()) {
        ("", "") => String::new(),
        ("", values) => format!("Here {values}."),
        (outcome, "") => format!("{outcome}."),
        (outcome, values) => format!("{outcome}, with {values}."),
    }
}

/// The variables that a statement declared, assigned to or changed, with their new values.
fn changes(recording: &Recording, index: usize) -> Vec<&Variable> {
    let step = &recording.steps[index];
    let next = step.next.map(|next| &recording.steps[next]);
    let Some(next) = next.filter(|_| hidden_variable(recording, index).is_none()) else {
        return Vec::new();
    };
    let is_a_new_turn_of =
        |variable: &Variable| next.kind() == ProbeKind::Turn && next.probe.assigns(&variable.name);
    let has_changed = |variable: &&Variable| {
        let is_different = step
            .value(&variable.name)
            .is_some_and(|old| *old != variable.value);
        (is_worth_showing(variable) || variable.value.amount().is_some())
            && (step.probe.assigns(&variable.name) || (is_different && !is_a_new_turn_of(variable)))
    };
    let mut changed: Vec<&Variable> = next.variables.iter().filter(has_changed).collect();
    changed.sort_by_key(|variable| !step.probe.assigns(&variable.name));
    changed
}

/// Such as "count became 1", or "used[2] became true".
fn change(step: &Step, Variable { name, value }: &Variable) -> String {
    match step
        .value(name)
        .filter(|_| step.probe.effect != Effect::Declares)
    {
        Some(old) if old == value => format!("{name} stayed {}", brief(&value.text)),
        Some(old) => {
            let (indexes, _, new) = old.first_difference(value);
            format!("{name}{indexes} became {}", brief(&new.text))
        }
        None => format!("{name} became {}", brief(&value.text)),
    }
}

/// The variable whose name a `let` takes, if that `let` is the last line of its block.
fn hidden_variable(recording: &Recording, index: usize) -> Option<&str> {
    let step = &recording.steps[index];
    let next = &recording.steps[step.next?];
    let has_left_the_block =
        next.kind() == ProbeKind::Turn || !next.probe.blocks.starts_with(&step.probe.blocks);
    let name = step
        .probe
        .writes
        .iter()
        .find(|name| step.value(name).is_some())?;
    (step.probe.effect == Effect::Declares && has_left_the_block).then_some(name)
}

/// Such as "Here column took the values 0, 1 and 2.", for the loop that `index` starts or is a
/// turn of.
fn turns_of_the_loop(recording: &Recording, index: usize) -> String {
    let line = &recording.steps[index].probe.site;
    let is_its_start = |&step: &usize| {
        let probe = &recording.steps[step].probe;
        probe.effect == Effect::StartsLoop && probe.site == *line
    };
    let Some(start) = recording.back_from(index).find(is_its_start) else {
        let step = &recording.steps[index];
        let values = values(&named_variables(recording, &[index]));
        let is_open = step
            .probe
            .blocks
            .last()
            .is_some_and(|body| body.kind == BlockKind::OpenLoop);
        return if is_open && !values.is_empty() {
            format!("This turn began with {values}.")
        } else {
            String::new()
        };
    };
    let depth = recording.steps[start].probe.blocks.len();
    let inside = recording
        .on_from(start)
        .skip(1)
        .map(|step| &recording.steps[step]);
    let turns = inside
        .take_while(|step| step.probe.blocks.len() > depth)
        .filter(|step| step.kind() == ProbeKind::Turn && step.probe.blocks.len() == depth + 1);
    let turns: Vec<&Step> = turns.collect();
    let Some(names) = turns.first().map(|turn| &turn.probe.writes) else {
        return match values(&named_variables(recording, &[start])).as_str() {
            "" => "This loop had no turns.".to_string(),
            values => format!("This loop had no turns, with {values}."),
        };
    };
    let as_one = |parts: Vec<&str>| match parts[..] {
        [only] => only.to_string(),
        _ => format!("({})", parts.join(", ")),
    };
    let values_in = |turn: &&Step| {
        Some(as_one(
            names
                .iter()
                .map(|name| Some(turn.value(name)?.text.as_str()))
                .collect::<Option<_>>()?,
        ))
    };
    match turns.iter().map(values_in).collect::<Option<Vec<String>>>() {
        Some(values) if !names.is_empty() => {
            let took = if values.len() == 1 {
                "only the value"
            } else {
                "the values"
            };
            format!(
                "Here {} took {took} {}.",
                as_one(names.iter().map(String::as_str).collect()),
                words::first_few(values)
            )
        }
        _ => format!("This loop had {}.", counted(turns.len(), "turn")),
    }
}

/// A board is drawn instead. An iterator, or the start of a grid, says nothing to a reader.
pub(super) fn is_worth_showing(variable: &Variable) -> bool {
    match &variable.value.shape {
        Shape::Board(_) => false,
        Shape::List(_) if variable.value.text.starts_with("[[") => {
            variable.value.text.len() <= LONGEST_VALUE
        }
        Shape::Fields(name, _) => {
            ["", "Some", "Ok", "Err"].contains(&name.as_str())
                && !variable.value.text.contains("Board(")
        }
        _ => true,
    }
}

/// Such as `row = 1, columns = [0]`.
pub(super) fn values(variables: &[&Variable]) -> String {
    let shown = variables
        .iter()
        .filter(|variable| is_worth_showing(variable))
        .take(MAX_VALUES);
    let shown =
        shown.map(|variable| format!("{} = {}", variable.name, brief(&variable.value.text)));
    shown.collect::<Vec<_>>().join(", ")
}

pub(super) fn brief(text: &str) -> String {
    match text.strip_prefix("0b") {
        // The low bits of a mask are those of the board.
        Some(bits) if bits.len() > LONGEST_MASK => {
            format!("0b…{}", &bits[bits.len() - LONGEST_MASK..])
        }
        _ => shortened(text, LONGEST_VALUE),
    }
}
