//! Makes a copy of a student's code that reports each line, variable and call, for `trace`.
//!
//! Probes are put into the text without moving any line, so the copy's panics and uses of
//! `Board` name the student's own lines. A probe reads every variable in scope. Where one
//! has been moved or is borrowed, the compiler objects, and that reading is left out.

mod plan;
mod probes;

use std::collections::HashSet;

use anyhow::Result;
use course::{Exercise, Work};
use grader::run::Program;
use grader::{Cancel, EditedBuild, Grader, Profile, Recipe};
use protocol::{Site, Step};

use crate::plan::Plan;

/// Each build can show only some of the readings that the compiler objects to.
const MOST_BUILDS: usize = 8;

/// An instrumented program.
pub struct Instrumented<'a> {
    /// It takes the same calls as the student's own.
    pub program: Program<'a>,
    plans: &'a [Plan<'a>],
}

/// Gives `run` an instrumented build of `work`. `None` if there can be none.
pub fn with_instrumented<T>(
    grader: &Grader,
    exercise: &Exercise,
    work: &Work,
    run: impl FnOnce(&Instrumented) -> Result<T>,
) -> Result<Option<T>> {
    let plans = work
        .file_names(exercise)
        .into_iter()
        .map(|name| probes::plan(work.text_of(&name), name));
    let Some(mut plans) = plans.collect::<Option<Vec<Plan>>>() else {
        return Ok(None);
    };
    for _ in 0..MOST_BUILDS {
        let mut copy = work.clone();
        for plan in &mut plans {
            let text = plan.render();
            copy = copy.with_text(&plan.file, text);
        }
        let recipe = Recipe::new(exercise, &copy, Profile::Debug);
        let errors = match grader.build_edited(recipe, &Cancel::default())? {
            EditedBuild::Built(program) => {
                return run(&Instrumented {
                    program,
                    plans: &plans,
                })
                .map(Some);
            }
            EditedBuild::Failed(errors) => errors,
        };
        let mut has_changed = false;
        for plan in &mut plans {
            has_changed |= plan.give_way_to(&errors);
        }
        if !has_changed {
            break;
        }
    }
    Ok(None)
}

impl Instrumented<'_> {
    /// The lines on which no statement ran, in the functions that did. `steps` must be all of a call.
    pub fn lines_never_run(&self, steps: &[Step]) -> Vec<Site> {
        let visited: HashSet<&Site> = steps
            .iter()
            .filter_map(|step| match step {
                Step::Enter(_, site, _) | Step::Statement(site, _) => Some(site),
                Step::Board(_) | Step::Leave(_) => None,
            })
            .collect();
        let mut never_run = Vec::new();
        for plan in self.plans {
            for lines in &plan.functions {
                let sites = lines.iter().map(|&line| Site {
                    file: plan.file.clone(),
                    line,
                });
                let (ran, did_not): (Vec<Site>, Vec<Site>) =
                    sites.partition(|site| visited.contains(site));
                if !ran.is_empty() {
                    never_run.extend(did_not);
                }
            }
        }
        never_run
    }
}
