//! A recording as data: its steps, calls and turns, and how to move among them.

use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;
use std::rc::Rc;

use protocol::{BoardStep, Site};

use super::probe::{FunctionInfo, Probe, ProbeKind};
use super::value::{DebugValue, Shape};

/// All that one call did. Steps, calls and turns refer to each other by index.
#[derive(Default)]
pub struct Recording {
    /// In order, and never empty.
    pub steps: Vec<Step>,
    /// In the order in which they begin.
    pub calls: Vec<Call>,
    /// In the order in which they begin.
    pub turns: Vec<Turn>,
    /// In order.
    pub board_uses: Vec<BoardUse>,
    /// Every probe of the program, whether it was reached or not.
    pub probes: Vec<Rc<Probe>>,
    /// Whether the call went on after the last step.
    pub is_cut: bool,
    /// Whether some code ran in other threads, which are not recorded.
    pub has_threads: bool,
}

/// A variable's name and value. Each field of the student's own structs is one, as `self.rows`.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Its name.
    pub name: Rc<str>,
    /// Its value.
    pub value: Rc<DebugValue>,
}

/// The moment at which the code passed a probe.
pub struct Step {
    /// The probe.
    pub probe: Rc<Probe>,
    /// The variables of its call.
    pub variables: Vec<Variable>,
    /// For a test, how it came out.
    pub outcome: Option<bool>,
    /// The call that it is in.
    pub call: usize,
    /// The innermost turn that it is in, even if that is a caller's.
    pub turn: Option<usize>,
    /// The step before it in the same call.
    pub previous: Option<usize>,
    /// The step after it in the same call.
    pub next: Option<usize>,
    /// The calls that its code made itself.
    pub calls_made: Vec<usize>,
}

/// A call of one of the student's functions or closures.
pub struct Call {
    /// What was called.
    pub function: Rc<FunctionInfo>,
    /// The call that made it.
    pub parent: Option<usize>,
    /// The step of that call whose code made it.
    pub made_by: Option<usize>,
    /// Its steps, with those of the calls that it made.
    pub steps: Range<usize>,
    /// Whether the last of those is its return.
    pub has_returned: bool,
    /// What it returned, if that can be shown.
    pub result: Option<Rc<DebugValue>>,
}

/// One turn of a loop, or one call of a closure, which is how an iterator loops.
pub struct Turn {
    /// Its steps, with those of the calls that it made.
    pub steps: Range<usize>,
    /// The turn that it is in.
    pub parent: Option<usize>,
}

/// A use of `Board` or of `crate::threats`.
pub struct BoardUse {
    /// What was done, to which board, and where.
    pub what: BoardStep,
    /// The last step of the call that made it.
    pub step: usize,
    /// How many steps had been taken in all.
    pub time: usize,
}

impl Step {
    /// When it was taken.
    pub fn kind(&self) -> ProbeKind {
        self.probe.kind
    }

    /// The value of one of its variables.
    pub fn value(&self, name: &str) -> Option<&Rc<DebugValue>> {
        let variable = self
            .variables
            .iter()
            .find(|variable| &*variable.name == name)?;
        Some(&variable.value)
    }

    /// The value of one of its variables, if that is a number.
    pub fn number(&self, name: &str) -> Option<i128> {
        self.value(name)?.number()
    }
}

impl Recording {
    /// Whether it holds all that the call did.
    pub fn is_complete(&self) -> bool {
        !self.is_cut && !self.has_threads
    }

    /// A call, and then each call that waits for it.
    pub fn stack(&self, call: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(call), |&call| self.calls[call].parent)
    }

    /// The turns that a step is in, the innermost first.
    pub fn turns_around(&self, step: usize) -> impl Iterator<Item = usize> {
        iter::successors(self.steps[step].turn, |&turn| self.turns[turn].parent)
    }

    /// The step that begins a turn.
    pub fn start_of(&self, turn: usize) -> &Step {
        &self.steps[self.turns[turn].steps.start]
    }

    /// A step, and then the earlier ones of the same call.
    pub fn back_from(&self, step: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(step), |&step| self.steps[step].previous)
    }

    /// A step, and then the later ones of the same call.
    pub fn on_from(&self, step: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(step), |&step| self.steps[step].next)
    }

    /// The last step of a call that ran some of its code. That gave its result, if it has one.
    pub fn last_step_of(&self, call: usize) -> usize {
        let own = self.on_from(self.calls[call].steps.start);
        let last = own
            .filter(|&step| self.steps[step].kind() != ProbeKind::Leave)
            .last();
        last.expect("a call begins with a step")
    }

    /// The nearest call of the same function that waits for this one.
    pub fn recursive_parent(&self, call: usize) -> Option<usize> {
        let function = &self.calls[call].function;
        let is_same = |&other: &usize| Rc::ptr_eq(&self.calls[other].function, function);
        self.stack(call)
            .skip(1)
            .find(is_same)
            .filter(|_| !function.is_closure)
    }

    /// The step whose code made a change that is first seen at `step`.
    pub fn cause_of_change(&self, step: usize) -> usize {
        match self.steps[step].kind() {
            ProbeKind::Test => step,
            ProbeKind::Enter => self.calls[self.steps[step].call].made_by.unwrap_or(step),
            _ => self.steps[step].previous.unwrap_or(step),
        }
    }

    /// Such as `solve(board, 2)`. An argument that is long goes by its name.
    pub fn title(&self, call: usize) -> String {
        const LONGEST_ARGUMENT: usize = 12;
        let Call {
            function, steps, ..
        } = &self.calls[call];
        let parameters = function.parameters.iter().filter(|name| *name != "self");
        let arguments = parameters.map(|name| match self.steps[steps.start].value(name) {
            Some(value)
                if value.text.len() <= LONGEST_ARGUMENT
                    && !matches!(value.shape, Shape::Board(_)) =>
            {
                value.text.as_str()
            }
            _ => name.as_str(),
        });
        format!(
            "{}({})",
            function.name,
            arguments.collect::<Vec<_>>().join(", ")
        )
    }

    /// The lines on which nothing ran, in the functions that did. Empty unless it is complete.
    pub fn lines_never_run(&self) -> BTreeSet<&Site> {
        if !self.is_complete() {
            return BTreeSet::new();
        }
        let ran: BTreeSet<&Site> = self.steps.iter().map(|step| &step.probe.site).collect();
        let was_called = |probe: &Probe| {
            self.calls
                .iter()
                .any(|call| Rc::ptr_eq(&call.function, &probe.function))
        };
        let statements = self
            .probes
            .iter()
            .filter(|probe| probe.kind == ProbeKind::Statement);
        statements
            .filter(|probe| !ran.contains(&probe.site) && was_called(probe))
            .map(|probe| &probe.site)
            .collect()
    }
}
