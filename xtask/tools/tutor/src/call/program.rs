//! Builds an exercise together with the student's own earlier ones, where those pass.

use anyhow::Result;
use course::{Exercise, Work};
use grader::build::{BuildError, Goal, Program, Recipe};
use grader::explain::text::listed;
use grader::report::Status;
use grader::{Cancel, Grader};

/// The student's code that is to be called.
pub struct Subject<'a> {
    grader: &'a Grader,
    exercise: &'a Exercise,
    work: Work,
    /// The threat exercises that it calls and that pass, with their text.
    own: Vec<(&'a Exercise, String)>,
    /// Those that it calls and that do not pass.
    stand_ins: Vec<&'a Exercise>,
}

impl<'a> Subject<'a> {
    pub fn read(grader: &'a Grader, exercise: &'a Exercise) -> Result<Subject<'a>> {
        let course = &grader.course;
        let read = |exercise| Work::read(course, &course.exercises_dir(), exercise);
        let work = read(exercise);
        let mut code = code_of(&work);
        let (mut own, mut stand_ins) = (Vec::new(), Vec::new());
        let earlier = course.exercises.iter().take_while(|e| e.id != exercise.id);
        // Backwards, since one of the student's own may call another before it.
        for other in Vec::from_iter(earlier).into_iter().rev() {
            if !other.is_threat() || !other.functions.iter().any(|f| code.contains(f.name())) {
                continue;
            }
            let work = read(other);
            if grader.grade(other, &work, &Cancel::default())?.status == Status::Passed {
                code += &code_of(&work);
                own.insert(0, (other, work.exercise.text().to_string()));
            } else {
                stand_ins.insert(0, other);
            }
        }
        Ok(Subject {
            grader,
            exercise,
            work,
            own,
            stand_ins,
        })
    }

    pub fn build(&self, goal: Goal) -> Result<Result<Program<'_>, BuildError>> {
        let recipe = Recipe {
            companions: &self.own,
            ..Recipe::new(self.exercise, &self.work, goal)
        };
        self.grader.build(recipe, &Cancel::default())
    }

    /// Says whose threat functions it runs with, if it calls any.
    pub fn credits(&self) -> Option<String> {
        let own = listed(self.own.iter().map(|(exercise, _)| &exercise.id));
        let stand_ins = listed(self.stand_ins.iter().map(|exercise| &exercise.id));
        let stand_ins = format!("stand-ins for {stand_ins}, until yours pass");
        Some(match (self.own.len(), self.stand_ins.len()) {
            (0, 0) => return None,
            (_, 0) => format!("Running with your own {own}."),
            (0, _) => format!("Running with {stand_ins}."),
            _ => format!("Running with your own {own}, and with {stand_ins}."),
        })
    }
}

/// The text that goes into a program, without its comments.
fn code_of(work: &Work) -> String {
    let helpers = work.may_use_helpers().then_some(&work.helpers);
    let sources = helpers.into_iter().chain([&work.exercise]);
    let lines = sources.flat_map(|source| source.text().lines());
    let code = lines.filter(|line| !line.trim_start().starts_with("//"));
    Vec::from_iter(code).join("\n")
}
