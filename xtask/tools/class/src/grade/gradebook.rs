//! Verdicts turned into scores. No I/O. Its JSON form is `grades.json`.

use std::collections::BTreeMap;

use course::{Function, HELPERS};
use grader::report::ExerciseReport;
use grader::view::json;
use serde::{Serialize, Serializer};

use super::assignment::{Assignment, Task, rounded};
use super::batch::Graded;
use super::enrol::Student;
use super::out::feedback_path;
use super::overrides::{self, Override, Overrides, TOTAL};
use super::store::Verdict;
use crate::intake::{File, Person};

#[derive(Serialize)]
pub struct Gradebook<'a> {
    version: u32,
    pub title: &'a str,
    pub kit_version: &'static str,
    pub compiler_version: &'static str,
    #[serde(rename = "sandboxed")]
    pub is_sandboxed: bool,
    /// What concerns no one student.
    pub notes: Vec<String>,
    pub students: Vec<Grade<'a>>,
    #[serde(skip)]
    pub assignment: &'a Assignment<'a>,
}

/// One student's result.
#[derive(Serialize)]
pub struct Grade<'a> {
    #[serde(flatten)]
    pub person: &'a Person,
    pub score: f64,
    pub max_score: f64,
    #[serde(rename = "override")]
    pub overridden: Option<&'a Override>,
    #[serde(rename = "submitted")]
    pub has_handed_in: bool,
    #[serde(rename = "late")]
    pub is_late: bool,
    /// Whether the score waits on the instructor, and so is left out of the uploads.
    #[serde(rename = "held")]
    pub is_held: bool,
    pub notes: Vec<String>,
    /// How the instructor could settle it. Notes are for others too, as on Gradescope.
    #[serde(skip)]
    pub advice: Option<String>,
    pub flags: Vec<&'a str>,
    pub files: &'a BTreeMap<String, File>,
    /// Their page, as a path inside the folder of results.
    pub feedback: String,
    pub exercises: Vec<Mark<'a>>,
    /// Their index among the roster's members.
    #[serde(skip)]
    pub member: Option<usize>,
}

/// One student's result in one exercise.
#[derive(Serialize)]
pub struct Mark<'a> {
    #[serde(flatten, serialize_with = "as_in_check")]
    pub report: &'a ExerciseReport,
    pub score: f64,
    pub max_score: f64,
    #[serde(rename = "override")]
    pub overridden: Option<&'a Override>,
    /// The score before any override.
    #[serde(skip)]
    pub earned: f64,
    pub functions: Vec<Share<'a>>,
    pub flags: &'a [String],
}

/// One function's part of a [`Mark`], before any override.
#[derive(Serialize)]
pub struct Share<'a> {
    pub name: &'a str,
    pub passed: bool,
    pub score: f64,
    pub max_score: f64,
}

impl<'a> Gradebook<'a> {
    pub fn new(
        assignment: &'a Assignment,
        students: &'a [Student],
        graded: &'a Graded,
        overrides: &'a Overrides,
    ) -> Gradebook<'a> {
        let grade = |(index, student)| Grade::new(assignment, student, graded.of(index), overrides);
        Gradebook {
            version: 1,
            title: assignment.title,
            kit_version: grader::KIT_VERSION,
            compiler_version: grader::COMPILER_VERSION,
            is_sandboxed: true,
            notes: Vec::new(),
            students: students.iter().enumerate().map(grade).collect(),
            assignment,
        }
    }

    /// Those who handed something in.
    pub fn handed_in(&self) -> impl Iterator<Item = &Grade<'a>> {
        self.students.iter().filter(|grade| grade.has_handed_in)
    }

    /// Their mean score.
    pub fn mean(&self) -> f64 {
        let sum: f64 = self.handed_in().map(|grade| grade.score).sum();
        rounded(sum / self.handed_in().count().max(1) as f64)
    }
}

impl<'a> Grade<'a> {
    fn new(
        assignment: &'a Assignment,
        student: &'a Student,
        verdicts: impl Iterator<Item = &'a Verdict>,
        overrides: &'a Overrides,
    ) -> Grade<'a> {
        let submission = &student.submission;
        let id = &submission.person.id;
        let mut notes = submission.notes.clone();
        if student.is_in_doubt && !student.has_handed_in {
            notes.push("a submission that could not be paired may be theirs".to_string());
        }
        let mut is_held = student.is_in_doubt;
        let mut advice = None;
        let mut exercises = Vec::new();
        for (task, verdict) in assignment.tasks.iter().zip(verdicts) {
            let overridden = overrides.score(id, &task.exercise.id);
            let name = task.exercise.file_name();
            let is_missing = !submission.files.contains_key(&name);
            let choices = submission
                .not_taken
                .get(&name)
                .or(submission.undecided.get(&name));
            if let Some([path, ..]) = choices.map(Vec::as_slice)
                && overridden.is_none()
            {
                advice.get_or_insert_with(|| overrides::suggestion(id, task.exercise, path));
            }
            let is_open = verdict.is_breakdown
                || choices.is_some()
                || (is_missing && submission.is_partly_unread)
                || (submission.undecided.contains_key(HELPERS)
                    && submission.work(task.exercise).used_helpers().is_some());
            is_held |= is_open && overridden.is_none();
            if verdict.is_breakdown {
                notes.push(format!("the grader broke down on {}", task.exercise.id));
                advice = Some("their page has the cause. Mend that, and run `grade` again".to_string());
            }
            exercises.push(Mark::new(task, verdict, overridden));
        }
        let overridden = overrides.score(id, TOTAL);
        let earned = rounded(exercises.iter().map(|mark| mark.score).sum());
        let flags = exercises.iter().flat_map(|mark| mark.flags);
        Grade {
            person: &submission.person,
            score: overridden.map_or(earned, |set| set.score),
            max_score: assignment.max_score(),
            overridden,
            has_handed_in: student.has_handed_in,
            is_late: submission.is_late,
            is_held: is_held && overridden.is_none(),
            notes,
            advice: if overridden.is_none() { advice } else { None },
            flags: flags.map(String::as_str).collect(),
            files: &submission.files,
            feedback: feedback_path(id),
            exercises,
            member: student.member,
        }
    }

    /// Their notes, and then what to do about them.
    pub fn remarks(&self) -> Vec<&String> {
        self.notes.iter().chain(&self.advice).collect()
    }

    /// Their name, or their id if no name is known.
    pub fn label(&self) -> &str {
        match &*self.person.name {
            "" => &self.person.id,
            name => name,
        }
    }
}

impl<'a> Mark<'a> {
    /// The functions share the points equally, and each earns all of its share or none.
    fn new(task: &'a Task, verdict: &'a Verdict, overridden: Option<&'a Override>) -> Mark<'a> {
        let functions = &task.exercise.functions;
        let each = task.points / functions.len() as f64;
        let share = |function: &'a Function| {
            let counts = verdict.report.error.is_none() || task.scores_functions_that_compile;
            let passed = counts && verdict.report.has_passed(function.name());
            Share {
                name: function.name(),
                passed,
                score: if passed { rounded(each) } else { 0.0 },
                max_score: rounded(each),
            }
        };
        let functions: Vec<_> = functions.iter().map(share).collect();
        let earned = each * functions.iter().filter(|share| share.passed).count() as f64;
        Mark {
            report: &verdict.report,
            score: overridden.map_or(rounded(earned), |set| set.score),
            max_score: task.points,
            overridden,
            earned,
            functions,
            flags: &verdict.flags,
        }
    }
}

fn as_in_check<S: Serializer>(report: &ExerciseReport, serializer: S) -> Result<S::Ok, S::Error> {
    json::Exercise::new(report).serialize(serializer)
}
