//! Turns a recording into the steps and the calls of a trace.

use std::collections::HashMap;

use grader::recording::{Effect, ProbeKind, Recording};
use protocol::Site;
use term::text::{printable, shortened};

use super::model::{Call, Caller, Position, Scope, Step, Trace};
use super::scopes::{self, BORROWED};

const LONGEST_CODE: usize = 56;

struct Builder<'a> {
    recording: &'a Recording,
    file_names: &'a [String],
    trace: &'a mut Trace,
    scope_numbers: HashMap<Scope, usize>,
    /// For each call, the last value that each of its variables was shown with.
    last_values: Vec<HashMap<String, String>>,
    /// For each step of the trace, the step of the recording whose board it has.
    sources: Vec<usize>,
}

/// Fills in the steps, calls and scopes. Gives for each step the recording's that has its board.
pub fn add(trace: &mut Trace, recording: &Recording, file_names: &[String]) -> Vec<usize> {
    let mut builder = Builder {
        recording,
        file_names,
        trace,
        scope_numbers: HashMap::from([(Scope::new(), 0)]),
        last_values: vec![HashMap::new(); recording.calls.len()],
        sources: vec![0],
    };
    for index in 0..recording.steps.len() {
        builder.trace.shown_at.push(builder.trace.steps.len());
        if !says_nothing_new(recording, index) {
            builder.add_step(index);
        }
    }
    builder.sources
}

/// Whether the next step is on the same line, with the same variables.
fn says_nothing_new(recording: &Recording, index: usize) -> bool {
    let step = &recording.steps[index];
    let Some(next) = recording
        .steps
        .get(index + 1)
        .filter(|next| next.call == step.call)
    else {
        return false;
    };
    let is_a_while_turn = step.kind() == ProbeKind::Turn && step.probe.writes.is_empty();
    let is_before_its_test = step.kind() == ProbeKind::Statement
        && next.kind() == ProbeKind::Test
        && next.probe.site == step.probe.site;
    (is_a_while_turn || is_before_its_test) && next.variables == step.variables
}

impl Builder<'_> {
    fn add_step(&mut self, index: usize) {
        let recording = self.recording;
        let step = &recording.steps[index];
        let caption = match step.kind() {
            ProbeKind::Leave => return self.add_return(index),
            ProbeKind::Statement => String::new(),
            ProbeKind::Turn => "The loop begins a turn.".to_string(),
            ProbeKind::Test => {
                let code = shortened(&printable(&step.probe.code), LONGEST_CODE);
                format!("`{code}` is {}.", step.outcome == Some(true))
            }
            ProbeKind::Enter => {
                let title = printable(&recording.title(step.call));
                let caption = format!("{title} is called.");
                let caller = self.caller_of(step.call);
                self.trace.calls.push(Call {
                    title,
                    caller,
                    end: None,
                });
                caption
            }
        };
        let position = self.position(&step.probe.site);
        self.push(index, step.call, position, scopes::recorded(step), caption);
    }

    fn caller_of(&mut self, call: usize) -> Option<Caller> {
        let recording = self.recording;
        let called = &recording.calls[call];
        let before = scopes::step_before(recording, call)?;
        // An iterator calls its closure between two lines of a loop's body.
        let is_its_own_closure =
            called.function.is_closure && !recording.steps[before].probe.blocks.is_empty();
        let at = if is_its_own_closure {
            called.steps.start
        } else {
            called.made_by?
        };
        Some(Caller {
            call: called.parent?,
            position: self.position(&recording.steps[at].probe.site),
            scope: self.number_of(scopes::while_waiting(recording, call, before)),
        })
    }

    /// The step at which a call returns, and the one at which its caller goes on.
    fn add_return(&mut self, index: usize) {
        let recording = self.recording;
        let leave = &recording.steps[index];
        let call = leave.call;
        let title = self.trace.calls[call].title.clone();
        let result = recording.calls[call]
            .result
            .as_ref()
            .filter(|result| result.text != "()");
        let result = result.map_or(String::new(), |result| {
            format!(" {}", printable(&result.text))
        });
        let mut own = recording
            .back_from(index)
            .skip(1)
            .map(|step| &recording.steps[step]);
        let last_line = own.find(|step| step.kind() != ProbeKind::Test);
        let returning = last_line
            .filter(|step| step.probe.effect == Effect::Returns)
            .unwrap_or(leave);
        let position = self.position(&returning.probe.site);
        self.trace.calls[call].end = Some(self.trace.steps.len());
        let scope = scopes::on_returning(recording, leave);
        self.push(
            index,
            call,
            position,
            scope,
            format!("{title} returns{result}."),
        );

        let Some(caller) = self.trace.calls[call].caller else {
            return;
        };
        let waiting = &self.trace.scopes[caller.scope];
        let (source, scope) = match recording.steps.get(index + 1) {
            Some(next) if next.call == caller.call => {
                (index + 1, scopes::on_resuming(waiting, next))
            }
            _ => (
                scopes::step_before(recording, call).unwrap_or(index),
                waiting.clone(),
            ),
        };
        let caption = format!(
            "Back in {}: {title} returned{result}.",
            self.trace.calls[caller.call].title
        );
        self.push(source, caller.call, caller.position, scope, caption);
    }

    fn push(
        &mut self,
        source: usize,
        call: usize,
        position: Position,
        scope: Scope,
        caption: String,
    ) {
        let last_values = &mut self.last_values[call];
        let mut changed = Vec::new();
        for (name, value) in scope.iter().filter(|(_, value)| value != BORROWED) {
            if last_values.insert(name.clone(), value.clone()).as_ref() != Some(value) {
                changed.push(name.clone());
            }
        }
        last_values.retain(|name, _| scope.iter().any(|(other, _)| other == name));
        let step = Step {
            caption,
            position: Some(position),
            call: Some(call),
            depth: self.recording.stack(call).count(),
            scope: self.number_of(scope),
            changed,
            ..Step::default()
        };
        self.trace.steps.push(step);
        self.sources.push(source);
    }

    fn number_of(&mut self, scope: Scope) -> usize {
        let scopes = &mut self.trace.scopes;
        *self.scope_numbers.entry(scope).or_insert_with_key(|scope| {
            scopes.push(scope.clone());
            scopes.len() - 1
        })
    }

    fn position(&self, site: &Site) -> Position {
        let file = self.file_names.iter().position(|name| *name == site.file);
        Position {
            file: file.unwrap_or(0),
            line: site.line,
        }
    }
}
