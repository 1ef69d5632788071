//! Each sort of question, as a function from a run to all the questions of that sort.
//!
//! A question names its moment as a first time, early in the run. So it has one answer, and
//! that can be reached by hand.

use std::collections::HashSet;
use std::rc::Rc;

use grader::explain::rust_text;
use grader::finding::{self, words};
use grader::message::rows;
use grader::recording::{BlockKind, DebugValue, Effect, Probe, ProbeKind, Recording, Shape, Step};
use grader::search::Search;
use protocol::{Action, Value};
use term::text::{listed, printable};

use crate::{Question, Run};

type Sort = fn(&Run) -> Vec<Question>;

/// Those on a recursive search come first.
pub const SORTS: [Sort; 10] = [
    next_square,
    open_calls,
    value_after_a_call,
    line_that_takes_back,
    result_of_a_call,
    square_looked_at,
    value_on_a_turn,
    times_run,
    times_called,
    result_of_a_test,
];

/// How far into a run a person can be asked to follow it.
const MAX_STEPS: usize = 130;
const MAX_TIMES: usize = 9;
const LONGEST_ANSWER: usize = 12;
const LONGEST_VALUE: usize = 100;
const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

/// A question on the line of the step `about`, whose answer shows at `step`.
fn question(run: &Run, about: usize, step: usize, asks: &str, answer: impl ToString) -> Question {
    let site = &run.recording.steps[about].probe.site;
    let argument = |value: &Value| match value {
        Value::Board(board) => rows(board).join("/"),
        other => rust_text::argument(other),
    };
    let arguments: Vec<String> = run.arguments.iter().map(argument).collect();
    let call = format!("{}({})", run.function.tested().name, arguments.join(", "));
    Question {
        line: site.line,
        asks: printable(&format!("`{call}` is running. {asks}")),
        answer: printable(&answer.to_string()),
        file: site.file.clone(),
        run: 0,
        step,
    }
}

fn early_steps(recording: &Recording) -> impl Iterator<Item = (usize, &Step)> {
    recording.steps.iter().enumerate().take(MAX_STEPS)
}

/// Each early call of a named function that is the first with its title.
fn first_calls(recording: &Recording) -> Vec<usize> {
    let mut titles = HashSet::new();
    let early = (0..recording.calls.len())
        .take_while(|&call| recording.calls[call].steps.start < MAX_STEPS);
    early
        .filter(|&call| {
            !recording.calls[call].function.is_closure && titles.insert(recording.title(call))
        })
        .collect()
}

fn is_short(value: &DebugValue) -> bool {
    value.text.len() <= LONGEST_ANSWER
        && (value.number().is_some() || ["true", "false", "None"].contains(&value.text.as_str()))
}

/// The search, if one variable holds its pieces. Only then is it plain what "placed" means.
fn search_in_a_variable(run: &Run) -> Option<(Search, String)> {
    let search = Search::read(
        &run.recording,
        finding::puzzle(run.function, &run.arguments)?,
    )?;
    let variable = search.variable.clone()?;
    Some((search, variable))
}

fn next_square(run: &Run) -> Vec<Question> {
    let Some((search, variable)) = search_in_a_variable(run) else {
        return Vec::new();
    };
    let pairs = search
        .moves
        .windows(2)
        .take_while(|pair| pair[1].step < MAX_STEPS);
    let asked = pairs.filter_map(|pair| {
        let (now, next) = (&search.nodes[pair[0].node], &search.nodes[pair[1].node]);
        let adds_in_place = |step: usize, made_by: usize| {
            run.recording.steps[step].call == run.recording.steps[made_by].call
        };
        if now.first_step != pair[0].step
            || now.placement.len() < 2
            || !adds_in_place(pair[1].step, pair[1].made_by)
        {
            return None;
        }
        let asks = format!(
            "For the first time, `{variable}` holds the squares {}. Which square does \
             your code add to it next, safe or not? Write (row, column).",
            words::squares(&now.placement)
        );
        Some(question(
            run,
            pair[1].made_by,
            pair[1].step,
            &asks,
            format!("{:?}", next.square?),
        ))
    });
    asked.collect()
}

fn line_that_takes_back(run: &Run) -> Vec<Question> {
    let Some((search, variable)) = search_in_a_variable(run) else {
        return Vec::new();
    };
    let mut seen = HashSet::new();
    let asked = early_steps(&run.recording)
        .skip(1)
        .filter_map(|(index, step)| {
            let left = &search.nodes[search.node_at[index - 1]];
            if left.parent != Some(search.node_at[index]) || !seen.insert(left.square) {
                return None;
            }
            let before = &run.recording.steps[index - 1];
            let square = left.square?;
            let asks = format!(
                "At some point, {square:?} is taken out of `{variable}` for the first time. \
             Which line does that?"
            );
            let is_one_line = step.previous == Some(index - 1)
                && before.kind() == ProbeKind::Statement
                && before.probe.effect != Effect::Declares;
            // Its own line would give the answer away.
            let heading = run.recording.calls[step.call].steps.start;
            is_one_line.then(|| question(run, heading, index, &asks, before.probe.site.line))
        });
    asked.collect()
}

fn open_calls(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let asked = first_calls(recording).into_iter().filter_map(|call| {
        let details = &recording.calls[call];
        let is_recursive = |&open: &usize| recording.recursive_parent(open).is_some();
        let function = &recording.calls[recording.stack(call).find(is_recursive)?].function;
        let open = recording
            .stack(call)
            .filter(|&open| Rc::ptr_eq(&recording.calls[open].function, function));
        let this_one = if Rc::ptr_eq(&details.function, function) {
            " Count this one too."
        } else {
            ""
        };
        let asks = format!(
            "`{}` has just been called for the first time. How many calls of `{}` \
             have begun and not yet returned?{this_one}",
            recording.title(call),
            function.name
        );
        Some(question(
            run,
            details.made_by?,
            details.steps.start,
            &asks,
            open.count(),
        ))
    });
    asked.collect()
}

fn value_after_a_call(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let asked = first_calls(recording).into_iter().filter_map(|call| {
        let details = &recording.calls[call];
        let (parent, made_by) = (recording.recursive_parent(call)?, details.made_by?);
        let calling = &recording.steps[made_by];
        let turn = recording.start_of(calling.turn?);
        let name = turn.probe.writes.first().filter(|_| turn.call == parent)?;
        let value = calling.value(name).filter(|value| is_short(value))?;
        let asks = format!(
            "The first call of `{}` returns to line {} of its caller, `{}`. What does \
             `{name}` hold in that caller at that moment?",
            recording.title(call),
            calling.probe.site.line,
            recording.title(parent)
        );
        let is_early = details.has_returned && details.steps.end < MAX_STEPS;
        is_early.then(|| question(run, made_by, details.steps.end - 1, &asks, &value.text))
    });
    asked.collect()
}

/// The question gives all the arguments, so the call may come late in the run.
fn result_of_a_call(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let has_recursion =
        (0..recording.calls.len()).any(|call| recording.recursive_parent(call).is_some());
    let asked = recording
        .calls
        .iter()
        .enumerate()
        .filter_map(|(call, details)| {
            let result = details.result.as_ref().filter(|result| is_short(result))?;
            let start = &recording.steps[details.steps.start];
            let is_shown = |parameter: &String| {
                start
                    .variables
                    .iter()
                    .any(|variable| variable.name.split('.').next() == Some(parameter))
            };
            let is_readable = start
                .variables
                .iter()
                .all(|variable| variable.value.text.len() <= LONGEST_VALUE);
            // What the exercise's own functions return can be told without reading the code.
            let is_a_helper = details.parent.is_some()
                && run.function.rests_on.as_ref() != Some(&details.function.name);
            let is_worth_asking = is_a_helper
                && !details.function.is_closure
                && (!has_recursion || recording.recursive_parent(call).is_some());
            if !is_worth_asking
                || !(5..MAX_STEPS / 2).contains(&details.steps.len())
                || !is_readable
                || !details.function.parameters.iter().all(is_shown)
            {
                return None;
            }
            let arguments = start
                .variables
                .iter()
                .map(|variable| format!("`{} = {}`", variable.name, variable.value.text));
            let asks = format!(
                "On the way, `{}` is called with {}. What does that call return?",
                details.function.name,
                listed(arguments)
            );
            Some(question(
                run,
                details.steps.start,
                details.steps.end - 1,
                &asks,
                &result.text,
            ))
        });
    asked.take(MAX_STEPS).collect()
}

fn square_looked_at(run: &Run) -> Vec<Question> {
    let looks = run
        .recording
        .board_uses
        .iter()
        .filter_map(|used| match used.what.action {
            Action::Look(square) => Some((used, square)),
            _ => None,
        });
    let asked = looks
        .zip(ORDINALS)
        .skip(1)
        .map(|((used, square), ordinal)| {
            let asks = format!(
                "Which square does the {ordinal} call of `is_occupied` look at? Write (row, \
             column)."
            );
            let step = used.time.min(run.recording.steps.len() - 1);
            question(run, used.step, step, &asks, format!("{square:?}"))
        });
    asked.collect()
}

/// For each probe that is `wanted` and the only such on its line, the steps that reach it.
fn visits(recording: &Recording, wanted: impl Fn(&Probe) -> bool) -> Vec<Vec<usize>> {
    let probes: Vec<_> = recording
        .probes
        .iter()
        .filter(|probe| wanted(probe))
        .collect();
    let alone = probes.iter().filter(|probe| {
        probes
            .iter()
            .filter(|other| other.site == probe.site)
            .count()
            == 1
    });
    let steps_at = |probe| {
        (0..recording.steps.len())
            .filter(|&step| Rc::ptr_eq(&recording.steps[step].probe, probe))
            .collect()
    };
    alone.map(|probe| steps_at(probe)).collect()
}

/// The turns of each loop, and the calls of each closure.
fn value_on_a_turn(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let starts_a_turn =
        |kind, is_closure| kind == ProbeKind::Turn || (kind == ProbeKind::Enter && is_closure);
    let mut asked = Vec::new();
    for steps in visits(recording, |probe| {
        starts_a_turn(probe.kind, probe.function.is_closure)
    }) {
        for (pair, ordinal) in steps
            .windows(2)
            .zip(&ORDINALS[1..])
            .take_while(|(pair, _)| pair[1] < MAX_STEPS)
        {
            let (earlier, step) = (&recording.steps[pair[0]], &recording.steps[pair[1]]);
            let moment = match step.kind() {
                ProbeKind::Turn => format!(
                    "The body of the loop on line {} is entered for the {ordinal} \
                     time in the whole run.",
                    step.probe.site.line
                ),
                _ => format!(
                    "The closure on line {} is called for the {ordinal} time in the whole run.",
                    step.probe.site.line
                ),
            };
            for variable in &step.variables {
                let is_a_number =
                    matches!(variable.value.shape, Shape::Number(_)) && is_short(&variable.value);
                if is_a_number && earlier.value(&variable.name) != Some(&variable.value) {
                    let asks = format!(
                        "{moment} What does `{}` hold at that moment?",
                        variable.name
                    );
                    asked.push(question(run, pair[1], pair[1], &asks, &variable.value.text));
                }
            }
        }
    }
    asked
}

fn times_run(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let lines = visits(recording, |probe| probe.kind == ProbeKind::Statement);
    let asked = lines.into_iter().filter_map(|steps| {
        let (&last, probe) = (steps.last()?, &recording.steps[steps[0]].probe);
        // How often the head of a loop "runs" can be argued about.
        let heads_a_loop = recording
            .probes
            .iter()
            .any(|other| other.kind == ProbeKind::Turn && other.site == probe.site);
        let is_decided = probe
            .blocks
            .iter()
            .any(|block| block.kind != BlockKind::Branch);
        let asks = format!(
            "How many times in the whole run does line {} begin to run?",
            probe.site.line
        );
        let is_fit = is_decided
            && !heads_a_loop
            && steps.len() <= MAX_TIMES
            && recording.steps.len() < MAX_STEPS;
        is_fit.then(|| question(run, last, last, &asks, steps.len()))
    });
    asked.collect()
}

fn times_called(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let functions = visits(recording, |probe| probe.kind == ProbeKind::Enter);
    let asked = functions.into_iter().filter_map(|steps| {
        let (&last, probe) = (steps.last()?, &recording.steps[steps[0]].probe);
        let what = if probe.function.is_closure {
            format!("the closure on line {}", probe.site.line)
        } else {
            format!("`{}`", probe.function.name)
        };
        let is_fit = steps[0] > 0 && steps.len() <= MAX_TIMES && recording.steps.len() < MAX_STEPS;
        is_fit.then(|| {
            question(
                run,
                last,
                last,
                &format!("How many times in the whole run is {what} called?"),
                steps.len(),
            )
        })
    });
    asked.collect()
}

fn result_of_a_test(run: &Run) -> Vec<Question> {
    let recording = &run.recording;
    let mut asked = Vec::new();
    for steps in visits(recording, |probe| probe.kind == ProbeKind::Test) {
        for (&index, ordinal) in steps
            .iter()
            .zip(ORDINALS)
            .take_while(|&(&index, _)| index < MAX_STEPS)
        {
            let step = &recording.steps[index];
            // Tests that make recursive calls end in another order than they begin.
            if step
                .calls_made
                .iter()
                .all(|&call| recording.recursive_parent(call).is_none())
            {
                let asks = format!(
                    "Line {} works out `{}` for the {ordinal} time. Is that true or false?",
                    step.probe.site.line, step.probe.code
                );
                asked.push(question(
                    run,
                    index,
                    index,
                    &asks,
                    step.outcome == Some(true),
                ));
            }
        }
    }
    asked
}
