//! The student's own exercises as an engine.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use course::{Exercise, Function, Kind, Signature, Source, Work};
use grader::report::Status;
use grader::run::Program;
use grader::{Build, Grader, Profile, Recipe, explain, view};
use protocol::{FromValue, Mode, ToValue};
use term::text::listed;

use crate::{Engine, Outcome, Run, Trial};

/// The exercises that make up a search.
const NEEDED: [&str; 4] = ["propagate", "middle_first", "first_fail", "label"];
/// It is compiled beside them as if it were one more exercise.
const JOINER: &str = include_str!("joiner.rs");
const SIGNATURE: &str = "fn run(n: usize, strategy: (bool, bool), repeats: u32, budget_ns: u64) \
                         -> (Option<Vec<usize>>, (u64, bool), u64)";

/// The student's files, read once and known to pass.
pub struct Answers<'a> {
    grader: &'a Grader,
    files: Vec<(&'a Exercise, String)>,
    joiner: Exercise,
    work: Work,
}

impl<'a> Answers<'a> {
    /// Reads and grades them. `check` explains a bug far better than a wrong table would.
    pub fn read(grader: &'a Grader) -> Result<Answers<'a>> {
        let course = grader.course();
        let (mut files, mut unfinished) = (Vec::new(), Vec::new());
        let mut helpers = Source::Missing;
        for name in NEEDED {
            let exercise = course.exercise(name)?;
            let work = course.own_work(exercise);
            if grader.grade(exercise, &work)?.status != Status::Passed {
                unfinished.push(exercise);
            }
            files.push((exercise, work.exercise.text().to_string()));
            helpers = work.helpers;
        }
        if let [first, ..] = unfinished[..] {
            bail!(
                "--mine runs your own code, so {} must pass first. Start with \
                 `cargo xtask check {}`",
                listed(unfinished.iter().map(|exercise| &exercise.id)),
                first.number()
            );
        }
        Ok(Answers {
            grader,
            joiner: joiner(files[0].0)?,
            files,
            work: Work::new(Source::Text(JOINER.to_string()), helpers),
        })
    }

    /// Compiles them into one optimised program.
    pub fn build(&self) -> Result<Mine<'_>> {
        let recipe = Recipe {
            companions: &self.files,
            ..Recipe::new(&self.joiner, &self.work, Profile::Opt3)
        };
        match self.grader.build(recipe)? {
            Build::Built(program) => Ok(Mine {
                answers: self,
                program,
            }),
            Build::Failed(error) => bail!(
                "your exercises do not compile together\n{}",
                view::plain_all(&error.messages)
            ),
        }
    }
}

/// A manifest entry for the joiner, in the same part as `sibling`.
fn joiner(sibling: &Exercise) -> Result<Exercise> {
    let signature = Signature::try_from(SIGNATURE.to_string()).map_err(|why| anyhow!(why))?;
    Ok(Exercise {
        id: "00_joiner".to_string(),
        crates: vec!["cpu-time".to_string()],
        functions: vec![Function {
            signature,
            kind: Kind::Other,
            is_kind_written: true,
            ..sibling.functions[0].clone()
        }],
        ..sibling.clone()
    })
}

/// Runs each trial in a process of its own, within the course's limit on memory.
pub struct Mine<'a> {
    answers: &'a Answers<'a>,
    program: Program<'a>,
}

impl Engine for Mine<'_> {
    fn run(&mut self, trial: Trial) -> Result<Run> {
        let Trial { n, strategy, .. } = trial;
        let arguments = [
            n.to_value(),
            (strategy.is_middle_first(), strategy.is_first_fail()).to_value(),
            trial.repeats.to_value(),
            u64::try_from(trial.budget.as_nanos())
                .unwrap_or(u64::MAX)
                .to_value(),
        ];
        // The joiner keeps the budget itself. This is for a loop that it cannot stop.
        let mut limits = self.answers.grader.course().limits;
        limits.seconds += trial.budget.as_secs_f64().ceil();
        let time = limits.time();
        let function = &self.answers.joiner.functions[0];
        let called = self.program.call(function, &arguments, Mode::Quiet, time)?;
        let answer = called.result.map_err(|failure| {
            let why = view::plain(&explain::call_failure(
                "your code",
                &failure,
                self.program.recipe().work,
                limits,
            ));
            anyhow!("{strategy} gave no answer for {n} queens\n\n{why}")
        })?;

        let (solution, (nodes, is_stopped), cpu_ns) =
            FromValue::from_value(&answer).context("the search's answer cannot be read")?;
        let outcome = match solution {
            _ if is_stopped => Outcome::PastBudget,
            Some(values) => Outcome::Solved(values),
            None => Outcome::NoSolution,
        };
        Ok(Run {
            outcome,
            nodes,
            cpu: Duration::from_nanos(cpu_ns),
        })
    }
}
