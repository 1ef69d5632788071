//! Builds an exercise together with the student's own earlier ones, where those pass.

use anyhow::Result;
use course::{Exercise, Work, WorkDir, syntax};
use grader::report::Status;
use grader::{Build, Grader, Profile, Recipe};
use term::text::listed;

use super::request::Request;

/// The student's code that is to be called.
pub struct StudentCode<'a> {
    grader: &'a Grader,
    exercise: &'a Exercise,
    work: Work,
    /// The threat exercises that it calls and that pass, with their text.
    own: Vec<(&'a Exercise, String)>,
    /// Those that it calls and that do not pass.
    stand_ins: Vec<&'a Exercise>,
}

impl<'a> StudentCode<'a> {
    pub fn read(
        grader: &'a Grader,
        dir: &WorkDir,
        request: &Request<'a>,
    ) -> Result<StudentCode<'a>> {
        let course = grader.course();
        let read = |exercise| course.work(dir, exercise);
        let (exercise, work) = (request.exercise, request.compiled.clone());
        let mut texts: Vec<String> = work.texts().map(String::from).collect();
        let (mut own, mut stand_ins) = (Vec::new(), Vec::new());
        let earlier: Vec<&Exercise> = course
            .exercises
            .iter()
            .take_while(|other| other.id != exercise.id)
            .collect();
        // Backwards, since one of the student's own may call another before it.
        for other in earlier.into_iter().rev() {
            let is_called = |name| texts.iter().any(|text| syntax::mentions(text, name));
            if !other.is_threat()
                || !other
                    .functions
                    .iter()
                    .any(|function| is_called(function.name()))
            {
                continue;
            }
            let work = read(other);
            if grader.grade(other, &work)?.status == Status::Passed {
                texts.extend(work.texts().map(String::from));
                own.insert(0, (other, work.exercise.text().to_string()));
            } else {
                stand_ins.insert(0, other);
            }
        }
        Ok(StudentCode {
            grader,
            exercise,
            work,
            own,
            stand_ins,
        })
    }

    pub fn build(&self, profile: Profile) -> Result<Build<'_>> {
        let recipe = Recipe {
            companions: &self.own,
            ..Recipe::new(self.exercise, &self.work, profile)
        };
        self.grader.build(recipe)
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
