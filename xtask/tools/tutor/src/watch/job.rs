//! One piece of background work, and what comes of it.

use course::Work;
use grader::report::ExerciseReport;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Grade,
    Lint,
}

#[derive(Clone, PartialEq)]
pub struct Job {
    pub task: Task,
    /// The exercise's place in the course.
    pub index: usize,
    pub work: Work,
}

/// A report, or why the kit could make none.
pub type Verdict = Result<ExerciseReport, String>;

pub enum Finding {
    Verdict(Verdict),
    Remarks(Vec<String>),
}

pub struct Done {
    pub job: Job,
    pub finding: Finding,
}
