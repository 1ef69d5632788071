//! Hints, one more at each call. The count is in the cache: if it is lost, they start over.

use anyhow::Result;
use course::Exercise;

use crate::Grader;
use crate::cache::digest;
use crate::mistakes::{self, Mistake};
use crate::report::{ExerciseReport, Status};

/// What a student who asks for a hint is shown.
#[derive(Clone, Debug)]
pub struct Hints {
    /// The known mistake that their code makes, if it makes one.
    pub mistake: Option<Mistake>,
    /// Whether their file cannot even be tested, which no hint will mend.
    pub has_error: bool,
    /// The hints that they have asked for so far.
    pub steps: Vec<String>,
}

impl Grader {
    /// The hints of the last call, and one more.
    pub fn next_hint(&self, exercise: &Exercise, report: &ExerciseReport) -> Result<Hints> {
        let saved = self.cache.read("hints", self.hint_entry(exercise));
        let given = saved.and_then(|bytes| bytes.first().copied()).unwrap_or(0);
        let count = exercise.hints.len().min(usize::from(given) + 1);
        self.cache
            .write("hints", self.hint_entry(exercise), &[count as u8])?;

        let is_made = |mistake: &Mistake| {
            report.main_failures().any(|test| {
                test.function == mistake.function && test.mistake.as_ref() == Some(&mistake.id)
            })
        };
        Ok(Hints {
            mistake: mistakes::known(&self.course, exercise)?
                .into_iter()
                .find(is_made),
            has_error: report.status == Status::Error,
            steps: exercise.hints[..count].to_vec(),
        })
    }

    /// Makes the next hint the first again.
    pub fn forget_hints(&self, exercise: &Exercise) -> Result<()> {
        self.cache.write("hints", self.hint_entry(exercise), &[0])
    }

    fn hint_entry(&self, exercise: &Exercise) -> u64 {
        digest((&self.course.root, &exercise.id))
    }
}
