//! Builds a [`Recording`] from the steps that an instrumented program sent.

use std::collections::HashMap;
use std::rc::Rc;

use super::instrument::Instrumentation;
use super::model::{BoardUse, Call, Recording, Step, Turn, Variable};
use super::probe::{Probe, ProbeKind, last_part};
use super::value::{DebugValue, Shape};

/// A recursion that goes deeper has no end, or is too long to follow. Much that reads a
/// recording looks at every open call of every step.
const MAX_OPEN_CALLS: usize = 300;

impl Recording {
    /// `None` if it has no step, or the student's process sent steps that make no sense.
    pub(super) fn new(
        instrumentation: &Instrumentation,
        sent: Vec<protocol::Step>,
        is_cut: bool,
    ) -> Option<Recording> {
        let mut reader = Reader {
            instrumentation,
            masks: HashMap::new(),
            recording: Recording {
                probes: instrumentation.probes.clone(),
                is_cut,
                ..Recording::default()
            },
            texts: Vec::new(),
            latest_steps: Vec::new(),
            open_turns: Vec::new(),
        };
        for step in sent {
            if reader.latest_steps.len() > MAX_OPEN_CALLS {
                reader.recording.is_cut = true;
                break;
            }
            reader.read(step)?;
        }
        let mut recording = reader.recording;
        let end = recording.steps.len();
        for turn in reader.open_turns {
            recording.turns[turn].steps.end = end;
        }
        for call in recording.calls.iter_mut().filter(|call| !call.has_returned) {
            call.steps.end = end;
        }
        (end > 0).then_some(recording)
    }
}

struct Reader<'a> {
    instrumentation: &'a Instrumentation,
    /// Each number that a mask has held, written in bits.
    masks: HashMap<i128, Rc<DebugValue>>,
    recording: Recording,
    /// Each text as a name, and as a value.
    texts: Vec<(Rc<str>, Rc<DebugValue>)>,
    /// The latest step of each open call.
    latest_steps: Vec<usize>,
    open_turns: Vec<usize>,
}

impl Reader<'_> {
    fn read(&mut self, sent: protocol::Step) -> Option<()> {
        match sent {
            protocol::Step::Text(text) => {
                let value = Rc::new(DebugValue::parse(&text));
                self.texts.push((text.into(), value));
            }
            protocol::Step::OtherThread => self.recording.has_threads = true,
            protocol::Step::Board(what) => {
                if let Some(&step) = self.latest_steps.last() {
                    let time = self.recording.steps.len();
                    self.recording
                        .board_uses
                        .push(BoardUse { what, step, time });
                }
            }
            protocol::Step::Probe {
                probe,
                outcome,
                variables,
            } => {
                let probe = Rc::clone(self.recording.probes.get(probe)?);
                let outcome = outcome.and_then(|text| Some(Rc::clone(&self.texts.get(text)?.1)));
                let mut read = Vec::new();
                for (name, value) in variables {
                    let ((name, _), (_, value)) = (self.texts.get(name)?, self.texts.get(value)?);
                    self.add_variable(&mut read, Rc::clone(name), &Rc::clone(value));
                }
                self.add_step(probe, outcome, read)?;
            }
        }
        Some(())
    }

    fn add_variable(&mut self, all: &mut Vec<Variable>, name: Rc<str>, value: &Rc<DebugValue>) {
        match &value.shape {
            Shape::Fields(owner, fields) if self.instrumentation.structs.contains(owner) => {
                for (field, value) in fields {
                    self.add_variable(all, format!("{name}.{field}").into(), value);
                }
            }
            &Shape::Number(bits @ 0..)
                if self
                    .instrumentation
                    .masks
                    .iter()
                    .any(|mask| mask == last_part(&name)) =>
            {
                let in_bits = || {
                    Rc::new(DebugValue {
                        text: format!("{bits:#06b}"),
                        shape: Shape::Number(bits),
                    })
                };
                let value = Rc::clone(self.masks.entry(bits).or_insert_with(in_bits));
                all.push(Variable { name, value });
            }
            _ => all.push(Variable {
                name,
                value: Rc::clone(value),
            }),
        }
    }

    fn add_step(
        &mut self,
        probe: Rc<Probe>,
        outcome: Option<Rc<DebugValue>>,
        variables: Vec<Variable>,
    ) -> Option<()> {
        let index = self.recording.steps.len();
        let (kind, is_closure) = (probe.kind, probe.function.is_closure);
        let mut step = Step {
            probe,
            variables,
            outcome: None,
            call: self.recording.calls.len(),
            turn: None,
            previous: None,
            next: None,
            calls_made: Vec::new(),
        };
        if kind == ProbeKind::Enter {
            self.begin_call(&step.probe, index);
        } else {
            let previous = self.latest_steps.pop()?;
            self.follow(previous, &mut step, index);
            self.end_turns(&step, index);
        }
        if kind == ProbeKind::Turn || (kind == ProbeKind::Enter && is_closure) {
            let parent = self.open_turns.last().copied();
            self.open_turns.push(self.recording.turns.len());
            self.recording.turns.push(Turn {
                steps: index..index,
                parent,
            });
        }
        step.turn = self.open_turns.last().copied();
        if kind == ProbeKind::Leave {
            let call = &mut self.recording.calls[step.call];
            (call.steps.end, call.has_returned, call.result) = (index + 1, true, outcome);
        } else {
            step.outcome = outcome.map(|value| value.text == "true");
            self.latest_steps.push(index);
        }
        self.recording.steps.push(step);
        Some(())
    }

    fn begin_call(&mut self, probe: &Probe, index: usize) {
        let Recording { steps, calls, .. } = &mut self.recording;
        let made_by = self.latest_steps.last().copied();
        if let Some(caller) = made_by {
            steps[caller].calls_made.push(calls.len());
        }
        calls.push(Call {
            function: Rc::clone(&probe.function),
            parent: made_by.map(|caller| steps[caller].call),
            made_by,
            steps: index..index,
            has_returned: false,
            result: None,
        });
    }

    /// Links `step`, which will be at `index`, to the one before it in its call.
    fn follow(&mut self, previous: usize, step: &mut Step, index: usize) {
        let Recording { steps, calls, .. } = &mut self.recording;
        let before = &mut steps[previous];
        (step.call, step.previous, before.next) = (before.call, Some(previous), Some(index));
        if step.kind() == ProbeKind::Test {
            // A test reports after its code has run, so the calls since the last step are its own.
            let since = before
                .calls_made
                .partition_point(|&call| calls[call].steps.start < previous);
            step.calls_made = before.calls_made.split_off(since);
            for &call in &step.calls_made {
                calls[call].made_by = Some(index);
            }
        }
    }

    /// Ends each turn of this step's call that the step is no longer in.
    fn end_turns(&mut self, step: &Step, index: usize) {
        while let Some(&turn) = self.open_turns.last() {
            let start = self.recording.start_of(turn);
            let is_inside = match start.probe.blocks.last() {
                Some(body) => {
                    step.probe.blocks.contains(body) && !Rc::ptr_eq(&start.probe, &step.probe)
                }
                None => step.kind() != ProbeKind::Leave,
            };
            if start.call != step.call || is_inside {
                break;
            }
            self.recording.turns[turn].steps.end = index;
            self.open_turns.pop();
        }
    }
}
