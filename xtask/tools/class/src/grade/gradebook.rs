//! Verdicts turned into scores. No I/O. Its JSON form is `grades.json`.

use std::collections::BTreeMap;

use course::Function;
use grader::report::{ExerciseReport, Status};
use grader::view::json;
use serde::{Serialize, Serializer};

use super::assignment::{Assignment, Task, rounded};
use super::batch::Graded;
use super::out::feedback_path;
use super::overrides::{self, Adjustment, Decisions, Outdated, Overrides, TOTAL};
use super::store::Verdict;
use super::student::Student;
use super::{copies, mistakes};
use crate::intake::{File, Origin, Person};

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
    pub team: Option<&'a str>,
    pub score: f64,
    pub max_score: f64,
    /// The sum of the exercises' scores.
    #[serde(skip)]
    pub earned: f64,
    #[serde(flatten)]
    pub decisions: Decisions,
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
    pub flags: Vec<String>,
    pub files: &'a BTreeMap<String, File>,
    /// Their page, as a path inside the folder of results.
    pub feedback: String,
    pub exercises: Vec<Mark<'a>>,
    #[serde(skip)]
    pub student: &'a Student,
}

/// One student's result in one exercise.
#[derive(Serialize)]
pub struct Mark<'a> {
    #[serde(flatten, serialize_with = "as_in_check")]
    pub report: &'a ExerciseReport,
    pub score: f64,
    pub max_score: f64,
    #[serde(flatten)]
    pub decisions: Decisions,
    /// The score before any override.
    #[serde(skip)]
    pub earned: f64,
    pub functions: Vec<Share<'a>>,
    pub flags: Vec<String>,
}

/// One function's part of a [`Mark`], before any override.
#[derive(Serialize)]
pub struct Share<'a> {
    pub name: &'a str,
    pub passed: bool,
    pub score: f64,
    pub max_score: f64,
    /// Whether it was a private test that cost it its share.
    #[serde(skip)]
    fails_privately: bool,
}

impl<'a> Gradebook<'a> {
    pub fn new(
        assignment: &'a Assignment,
        students: &'a [Student],
        graded: &'a Graded,
        overrides: &Overrides,
        outdated: &[Outdated],
    ) -> Gradebook<'a> {
        let grade = |(index, student)| Grade::new(assignment, student, graded.of(index), overrides);
        let mut grades: Vec<Grade> = students.iter().enumerate().map(grade).collect();
        for row in outdated {
            point_out(&mut grades, row);
        }
        hold_split_canvas_groups(&mut grades);
        let marks = grades.iter().flat_map(|grade| &grade.exercises);
        let made: Vec<_> = marks
            .map(|mark| (&*mark.report.id, mistakes::ids(mark.report)))
            .collect();
        Gradebook {
            version: 1,
            title: assignment.title,
            kit_version: grader::KIT_VERSION,
            compiler_version: grader::COMPILER_VERSION,
            is_sandboxed: true,
            notes: overrides.unheard(&made),
            students: grades,
            assignment,
        }
    }

    pub fn add_flags(&mut self, flags: copies::Flags) {
        for ((student, task), flags) in flags {
            let grade = &mut self.students[student];
            grade.flags.extend(flags.iter().cloned());
            grade.exercises[task].flags.extend(flags);
        }
    }

    /// Those who handed something in.
    pub fn handed_in(&self) -> impl Iterator<Item = &Grade<'a>> {
        self.students.iter().filter(|grade| grade.has_handed_in)
    }

    /// How many of them passed the task at this index.
    pub fn passed(&self, task: usize) -> usize {
        let statuses = self.handed_in().map(|grade| grade.exercises[task].status());
        statuses.filter(|status| *status == Status::Passed).count()
    }

    /// Those whose score is not held.
    pub fn settled(&self) -> impl Iterator<Item = &Grade<'a>> {
        self.students.iter().filter(|grade| !grade.is_held)
    }

    /// The mean score of those who handed something in.
    pub fn mean(&self) -> f64 {
        let sum: f64 = self.handed_in().map(|grade| grade.score).sum();
        rounded(sum / self.handed_in().count().max(1) as f64)
    }
}

/// A score that was set for other work is not known to be meant, and so is held.
fn point_out(grades: &mut [Grade], outdated: &Outdated) {
    let Outdated {
        student,
        line,
        sets_a_score,
    } = outdated;
    for grade in grades.iter_mut().filter(|it| it.person.id == *student) {
        grade.is_held |= sets_a_score;
        grade.notes.push(format!(
            "the work has been handed in again since line {line} of {} was written. Delete \
                 that line, or reword its reason to keep it",
            overrides::FILE
        ));
    }
}

/// In Canvas each row grades the whole group, so of two scores only one would stand.
fn hold_split_canvas_groups(grades: &mut [Grade]) {
    let mut groups: BTreeMap<&Origin, Vec<&mut Grade>> = BTreeMap::new();
    for grade in grades {
        if let Some(origin @ Origin::Canvas(_)) = &grade.student.submission.origin {
            groups.entry(origin).or_default().push(grade);
        }
    }
    for group in groups.into_values() {
        let first = (group[0].score, group[0].is_held);
        if group.iter().any(|it| (it.score, it.is_held) != first) {
            for grade in group {
                grade.is_held = true;
                grade.notes.push(
                    "their group's members are not all to get one score, but Canvas would give them \
                     one. Have Canvas grade each student individually, and enter these by hand"
                        .to_string(),
                );
            }
        }
    }
}

impl<'a> Grade<'a> {
    fn new(
        assignment: &'a Assignment,
        student: &'a Student,
        verdicts: impl Iterator<Item = &'a Verdict>,
        overrides: &Overrides,
    ) -> Grade<'a> {
        let submission = &student.submission;
        let mut notes = submission.notes.clone();
        let mut is_held = student.is_in_doubt;
        let mut advice = None;
        let mut exercises = Vec::new();
        for (task, verdict) in assignment.tasks.iter().zip(verdicts) {
            let decisions =
                overrides.about(student, &task.exercise.id, &mistakes::ids(&verdict.report));
            let name = task.exercise.file_name();
            let choices = submission
                .not_taken
                .get(&name)
                .or(submission.undecided.get(&name));
            if let Some([path, ..]) = choices.map(Vec::as_slice)
                && decisions.set.is_none()
            {
                advice.get_or_insert_with(|| {
                    overrides::suggestion(student.id(), task.exercise, path)
                });
            }
            let files = submission.work(task.exercise).file_names(task.exercise);
            let is_open =
                verdict.is_breakdown || files.iter().any(|name| submission.is_in_doubt(name));
            is_held |= is_open && decisions.set.is_none();
            if verdict.is_breakdown {
                notes.push(format!("the grader broke down on {}", task.exercise.id));
                advice =
                    Some("their page has the cause. Mend that, and run `grade` again".to_string());
            }
            exercises.push(Mark::new(task, verdict, decisions));
        }
        let max_score = assignment.max_score();
        let mut decisions = overrides.about(student, TOTAL, &[]);
        // A total that the instructor set is their last word, lateness included.
        let is_set = decisions.set.is_some();
        if let Some(penalty) = assignment.late_penalty
            && submission.is_late
            && !is_set
        {
            let late = Adjustment {
                points: -penalty,
                reason: "handed in late".to_string(),
            };
            decisions.adjustments.insert(0, late);
        }
        let earned = rounded(exercises.iter().map(|mark| mark.score).sum());
        Grade {
            person: &submission.person,
            team: submission.team.as_deref(),
            score: rounded(decisions.score(earned, max_score)),
            max_score,
            earned,
            decisions,
            has_handed_in: student.has_handed_in,
            is_late: submission.is_late,
            is_held: is_held && !is_set,
            notes,
            advice: if is_set { None } else { advice },
            flags: exercises
                .iter()
                .flat_map(|mark| mark.flags.clone())
                .collect(),
            files: &submission.files,
            feedback: feedback_path(student.id()),
            exercises,
            student,
        }
    }

    /// Their score, scaled to another maximum.
    pub fn out_of(&self, maximum: f64) -> f64 {
        if self.max_score == 0.0 {
            return self.score;
        }
        rounded(self.score * maximum / self.max_score)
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
    fn new(task: &'a Task, verdict: &'a Verdict, decisions: Decisions) -> Mark<'a> {
        let functions: Vec<&Function> = task.exercise.functions_to_write().collect();
        let each = task.points / functions.len() as f64;
        let share = |function: &'a Function| {
            let counts = verdict.report.error.is_none() || task.scores_functions_that_compile;
            let fails_privately =
                task.counts_private_tests && verdict.private_failures.contains_key(function.name());
            let passed = counts && verdict.report.has_passed(function.name()) && !fails_privately;
            Share {
                name: function.name(),
                passed,
                score: if passed { rounded(each) } else { 0.0 },
                max_score: rounded(each),
                fails_privately,
            }
        };
        let functions: Vec<_> = functions.into_iter().map(share).collect();
        let earned = rounded(each * functions.iter().filter(|share| share.passed).count() as f64);
        let private = verdict.private_failures.iter();
        let private = private.map(|(name, test)| format!("{name} fails the private test {test}"));
        Mark {
            report: &verdict.report,
            score: rounded(decisions.score(earned, task.points)),
            max_score: task.points,
            decisions,
            earned,
            functions,
            flags: verdict.flags.iter().cloned().chain(private).collect(),
        }
    }

    /// The functions that a private test cost their share.
    pub fn private_failures(&self) -> impl Iterator<Item = &str> {
        let failed = self.functions.iter().filter(|share| share.fails_privately);
        failed.map(|share| share.name)
    }

    /// The verdict, with the private tests if they count.
    pub fn status(&self) -> Status {
        match self.report.status {
            Status::Passed if self.private_failures().next().is_some() => Status::Failed,
            status => status,
        }
    }

    /// How people are told of it.
    pub fn word(&self) -> &'static str {
        match self.decisions.set {
            Some(_) => "set by the instructor",
            None => self.status().word(),
        }
    }
}

fn as_in_check<S: Serializer>(report: &ExerciseReport, serializer: S) -> Result<S::Ok, S::Error> {
    json::Exercise::new(report).serialize(serializer)
}
