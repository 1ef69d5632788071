//! Makes the call that is asked for, and builds its trace.

use std::time::Duration;

use anyhow::{Result, ensure};
use course::{Exercise, Work};
use grader::finding::{self, Finding};
use grader::message::LARGEST_DRAWN;
use grader::recording::Recording;
use grader::report::CompileError;
use grader::search::Search;
use grader::{Build, Grader, Profile, Recipe};
use protocol::Value;
use term::text::{counted, listed, printable};

use super::model::{File, Scope, Step, Tone, Trace};
use super::{boards, steps, tree};
use crate::call::{Comparison, FROM_THE_TESTS, FunctionCall, Judgement, Request};

/// Far more than the steps that a trace has room for take.
const TIME: Duration = Duration::from_secs(1);

pub enum Outcome {
    Traced(Box<Trace>),
    DoesNotCompile(CompileError),
}

pub fn record(grader: &Grader, request: &Request) -> Result<Outcome> {
    let first = &request.calls[0][0];
    let size = first.arguments.first().and_then(Value::number);
    ensure!(
        first.function.kind.piece().is_none() || size.is_none_or(|size| size <= LARGEST_DRAWN),
        "a trace draws boards up to {LARGEST_DRAWN}×{LARGEST_DRAWN}. Start with 4"
    );
    let recipe = Recipe::new(request.exercise, &request.compiled, Profile::Debug);
    let program = match grader.build(recipe)? {
        Build::Built(program) => program,
        Build::Failed(error) => return Ok(Outcome::DoesNotCompile(error)),
    };
    let answers = request.expected_answers(grader);
    // Of several functions, the first that goes wrong is the one worth watching.
    let mut comparison = Comparison::most_telling(&program, &answers, &request.calls[0], TIME)?;
    for others in &request.calls[1..] {
        if comparison.judgement() != Judgement::Wrong {
            let other = Comparison::most_telling(&program, &answers, others, TIME)?;
            if other.judgement() == Judgement::Wrong {
                comparison = other;
            }
        }
    }

    let recording = comparison.record(grader)?;
    let finding = recording
        .as_ref()
        .and_then(|recording| comparison.finding(recording));
    let mut trace = build(
        request.exercise,
        &request.work,
        &comparison.call,
        recording.as_ref(),
    );
    if request.is_example {
        trace.preface.insert_str(0, &format!("{FROM_THE_TESTS} "));
    }
    if let Some(finding) = &finding {
        mark_fault(&mut trace, finding);
    }
    let notes = std::mem::take(&mut trace.ending.notes);
    trace.ending = comparison.message(finding.as_ref());
    trace.ending.notes.extend(notes);
    trace.output.clone_from(&comparison.outcome.output);
    Ok(Outcome::Traced(Box::new(trace)))
}

/// The trace of a call, with no word on whether its answer is right.
pub fn build(
    exercise: &Exercise,
    work: &Work,
    call: &FunctionCall,
    recording: Option<&Recording>,
) -> Trace {
    let file_names = work.file_names(exercise);
    let start = Step {
        caption: "Before the first step.".to_string(),
        ..Step::default()
    };
    let mut trace = Trace {
        title: call.title(),
        files: file_names
            .iter()
            .map(|name| file(work, name, recording))
            .collect(),
        steps: vec![start],
        scopes: vec![Scope::new()],
        ..Trace::default()
    };
    let Some(recording) = recording else {
        trace.preface =
            "This call cannot be followed line by line, so only its answer is shown.".to_string();
        return trace;
    };
    let sources = steps::add(&mut trace, recording, &file_names);
    trace.summary = counted(trace.steps.len() - 1, "step");
    let puzzle = finding::puzzle(call.function, &call.arguments);
    let search = puzzle
        .clone()
        .and_then(|puzzle| Search::read(recording, puzzle));
    match &search {
        Some(search) => tree::add(&mut trace, recording, search, &sources),
        None => boards::add_from_variables(&mut trace, recording, &sources, call.board()),
    }
    if let Some((line, board)) = call.function.kind.line().zip(call.board()) {
        boards::add_looks(&mut trace, recording, line, board, call.square());
    }
    trace.preface = match search.map(|search| search.variable) {
        _ if recording.has_threads => {
            "Some of this code ran in other threads, which a trace does not follow.".to_string()
        }
        Some(Some(variable)) => {
            format!("The board shows the pieces in `{}`.", printable(&variable))
        }
        Some(None) => "The board shows the square that each waiting call has chosen.".to_string(),
        None if puzzle.is_some() => {
            "`trace` found no search in this run, so it shows no tree of choices.".to_string()
        }
        None => String::new(),
    };
    if recording.is_cut {
        let note = "The call took more steps than a trace holds, so only the first are shown.";
        trace.ending.notes.push(note.to_string());
    }
    trace
        .ending
        .notes
        .extend(match &trace.files[0].never_run[..] {
            [] => None,
            [line] => Some(format!("Line {line} never ran in this call.")),
            lines => Some(format!("Lines {} never ran in this call.", listed(lines))),
        });
    trace
}

fn file(work: &Work, name: &str, recording: Option<&Recording>) -> File {
    let never_run = recording.into_iter().flat_map(Recording::lines_never_run);
    let lines = work.text_of(name).lines();
    File {
        path: printable(&work.shown(name)),
        lines: lines
            .map(|line| printable(&line.replace('\t', "    ")))
            .collect(),
        never_run: never_run
            .filter(|site| site.file == name)
            .map(|site| site.line)
            .collect(),
    }
}

fn mark_fault(trace: &mut Trace, finding: &Finding) {
    let step = &mut trace.steps[trace.shown_at[finding.step]];
    step.tone = Tone::Fault;
    step.note = match finding.says.as_str() {
        "" => "! The call ends here, without the right answer.".to_string(),
        says => format!("! {}", printable(says)),
    };
}
