//! Verdicts turned into scores. No I/O. Its JSON form is `grades.json`.

use std::collections::BTreeMap;

use course::Function;
use grader::report::{ExerciseReport, Status};
use grader::view::json;
use serde::{Deserialize, Serialize, Serializer};
use term::text::listed;

use super::assignment::{Assignment, Task};
use super::batch::{Graded, Verdict};
use super::enrol::Student;
use super::mistakes;
use super::out::feedback_path;
use super::overrides::{self, Adjustment, Decisions, HOLD, Overrides, TOTAL, Target};
use super::private_tests::PrivateFailure;
use crate::canvas;
use crate::intake::{File, SentFile, Version};
use crate::lms::rounded;
use crate::person::Person;

/// The reason that goes with a late penalty.
pub const LATE: &str = "handed in late";

/// Each distinct remark once, with the index of every student that it is about.
pub type Remarks<'a, T = String> = Vec<(&'a T, Vec<usize>)>;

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
    /// How the options and the class differ from the last run's.
    #[serde(skip)]
    pub changes: Vec<String>,
    #[serde(skip)]
    pub upload_advice: Vec<String>,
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
    /// Whether there are any `holds`. If so, the score is left out of the uploads.
    #[serde(rename = "held")]
    pub is_held: bool,
    pub holds: Vec<Hold>,
    /// For each hold that a row can dismiss, that row's id, by a hash of the evidence.
    pub hold_ids: BTreeMap<String, String>,
    /// For each override that names them, whether it was written about earlier work.
    pub outdated: BTreeMap<String, bool>,
    #[serde(flatten)]
    pub past: Past,
    pub notes: Vec<String>,
    pub flags: Vec<String>,
    /// How and why the score differs from the last run's.
    #[serde(skip)]
    pub change: Option<String>,
    /// Whether an override gives a reason to them alone, and not to their team.
    #[serde(skip)]
    pub has_private_reason: bool,
    pub files: &'a BTreeMap<String, File>,
    sent: &'a [SentFile],
    /// Their page, as a path inside the folder of results.
    pub feedback: String,
    pub exercises: Vec<Mark<'a>>,
    #[serde(skip)]
    pub student: &'a Student<'a>,
}

/// Something unexplained that could change a score.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Hold {
    /// What it is, with the evidence.
    pub cause: String,
    /// What the instructor can do. It leads up to the row.
    pub advice: String,
    /// The row of the overrides that settles it, if a row can.
    pub row: Option<String>,
}

impl Hold {
    pub fn new(cause: &str, advice: &str, row: Option<String>) -> Hold {
        let (cause, advice) = (cause.to_string(), advice.to_string());
        Hold { cause, advice, row }
    }

    /// A hold that the instructor can dismiss. Its row gets an id once all holds are known.
    pub fn doubt(cause: &str, advice: &str) -> Hold {
        let advice = format!("{advice}. To let the score stand, add");
        Hold::new(cause, &advice, Some(HOLD.to_string()))
    }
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
    /// The first is the one that counts.
    #[serde(skip)]
    pub versions: Vec<ScoredVersion<'a>>,
    #[serde(skip)]
    pub task: &'a Task<'a>,
}

pub struct ScoredVersion<'a> {
    pub version: Version<'a>,
    pub verdict: &'a Verdict,
    pub earned: f64,
}

/// One function's part of a [`Mark`], before any override.
#[derive(Serialize)]
pub struct Share<'a> {
    pub name: &'a str,
    pub passed: bool,
    pub score: f64,
    pub max_score: f64,
}

/// What is carried from run to run, to check a student's row of the roster against.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Past {
    /// The scores from here that the gradebook may have, as parts of the maximum: the one that it
    /// was last seen to have, and then the latest upload.
    pub uploaded: Vec<f64>,
    /// A grade from elsewhere that was seen since that upload. An older export must not hide it.
    pub entered: Option<String>,
    /// The roster's date of submission when their present files were first seen.
    pub submitted_at: String,
    /// Whether their files have changed, and that date has not.
    pub has_undated_files: bool,
}

impl<'a> Gradebook<'a> {
    pub fn new(
        assignment: &'a Assignment,
        students: &'a [Student],
        graded: &'a Graded,
        overrides: &Overrides,
    ) -> Gradebook<'a> {
        let mut grades = Vec::new();
        for (index, student) in students.iter().enumerate() {
            let mut marks = Vec::new();
            for (task_index, task) in assignment.tasks.iter().enumerate() {
                let verdicts = graded.verdicts(index, task_index);
                marks.push(Mark::new(assignment, task, student, verdicts, overrides));
            }
            grades.push(Grade::new(assignment, student, marks, overrides));
        }
        let mut notes = notes_on_unused_comments(&grades, overrides);
        notes.extend(note_on_untouched_exercises(assignment, students));
        Gradebook {
            version: 1,
            title: assignment.title,
            kit_version: grader::KIT_VERSION,
            compiler_version: grader::COMPILER_VERSION,
            is_sandboxed: true,
            notes,
            students: grades,
            changes: Vec::new(),
            upload_advice: Vec::new(),
            assignment,
        }
    }

    /// The grades of those whose work has one of these [ids](Student::work_id).
    pub fn owners_of(&mut self, work_ids: &[&str]) -> impl Iterator<Item = &mut Grade<'a>> {
        let grades = self.students.iter_mut();
        grades.filter(|grade| work_ids.contains(&grade.student.work_id()))
    }

    pub fn add_flag(&mut self, work_ids: &[&str], task: usize, flag: &str) {
        for grade in self.owners_of(work_ids) {
            grade.flags.push(flag.to_string());
            grade.exercises[task].flags.push(flag.to_string());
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

    /// The mean score of those who handed something in.
    pub fn mean(&self) -> f64 {
        let sum: f64 = self.handed_in().map(|grade| grade.score).sum();
        rounded(sum / self.handed_in().count().max(1) as f64)
    }

    pub fn grouped<T: Ord>(
        &self,
        remarks_of: impl for<'g> Fn(&'g Grade<'a>) -> &'g [T],
    ) -> Remarks<'_, T> {
        let mut groups: BTreeMap<&T, Vec<usize>> = BTreeMap::new();
        for (index, grade) in self.students.iter().enumerate() {
            for remark in remarks_of(grade) {
                groups.entry(remark).or_default().push(index);
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, students)| students[0]);
        groups
    }
}

fn notes_on_unused_comments(grades: &[Grade], overrides: &Overrides) -> Vec<String> {
    let mut notes = Vec::new();
    for rule in &overrides.rules {
        let mut marks = grades.iter().flat_map(|grade| &grade.exercises);
        if let Target::Mistake(id) = &rule.target
            && !marks.any(|mark| rule.names_a_mistake(&mark.report.id, &mistakes::ids(mark.report)))
        {
            notes.push(format!(
                "nobody gets the comment on line {} of {}, since nobody made the mistake `{id}`. \
                 The class page names each mistake",
                rule.line,
                overrides::FILE
            ));
        }
    }
    notes
}

/// Exercises that nobody has begun were probably not set.
fn note_on_untouched_exercises(assignment: &Assignment, students: &[Student]) -> Option<String> {
    let is_begun = |task: &&Task| {
        let name = task.exercise.file_name();
        let mut files = students
            .iter()
            .filter_map(|student| student.submission.files.get(&name));
        files.any(|file| file.is_work)
    };
    let (begun, untouched): (Vec<&Task>, Vec<&Task>) = assignment.tasks.iter().partition(is_begun);
    if begun.is_empty() || untouched.is_empty() {
        return None;
    }
    let numbers: Vec<_> = begun
        .iter()
        .map(|task| task.exercise.number().to_string())
        .collect();
    Some(format!(
        "nobody handed in work on {}, so everyone loses those points. If that was not set, add \
         `--assigned {}`",
        listed(untouched.iter().map(|task| &task.exercise.id)),
        numbers.join(",")
    ))
}

impl<'a> Grade<'a> {
    fn new(
        assignment: &Assignment,
        student: &'a Student,
        exercises: Vec<Mark<'a>>,
        overrides: &Overrides,
    ) -> Grade<'a> {
        let mut decisions = overrides.about(student, TOTAL, &[]);
        // A total that the instructor set is final, so it gets no late penalty.
        if let Some(penalty) = assignment.late_penalty
            && student.is_late()
            && decisions.set.is_none()
        {
            let late = Adjustment {
                points: -penalty,
                reason: LATE.to_string(),
            };
            decisions.adjustments.insert(0, late);
        }
        let mut notes = student.submission.notes.clone();
        if student.is_unowned {
            notes.push("not on the roster, so in no upload".to_string());
        }
        let anonymity = student
            .upload
            .and_then(|upload| canvas::anonymity_note(&upload.sender));
        notes.extend(anonymity.map(String::from));
        if student
            .member
            .is_some_and(|member| member.standing.is_draft)
        {
            notes.push("Moodle has their work as a draft, which they did not submit".to_string());
        }
        let own_row = Target::Student(student.person.id.clone());
        let mut own_rules = overrides.rules.iter().filter(|rule| rule.target == own_row);
        let earned = rounded(exercises.iter().map(|mark| mark.score).sum());
        Grade {
            person: &student.person,
            team: student.team.as_deref(),
            score: decisions.score(earned, assignment.max_score()),
            max_score: assignment.max_score(),
            earned,
            decisions,
            has_handed_in: student.has_handed_in(),
            is_late: student.is_late(),
            is_held: false,
            holds: Vec::new(),
            hold_ids: BTreeMap::new(),
            outdated: BTreeMap::new(),
            past: Past::default(),
            notes,
            flags: exercises
                .iter()
                .flat_map(|mark| mark.flags.clone())
                .collect(),
            change: None,
            has_private_reason: own_rules.any(|rule| !rule.reason.is_empty()),
            files: &student.submission.files,
            sent: &student.submission.sent,
            feedback: feedback_path(&student.person.id),
            exercises,
            student,
        }
    }

    /// The exercises whose scores the instructor has not set.
    pub fn open_marks(&self) -> impl Iterator<Item = &Mark<'a>> {
        let marks = self.exercises.iter();
        marks.filter(|mark| mark.decisions.set.is_none())
    }

    /// Whether they lost points because work is missing or untouched.
    pub fn has_gaps(&self) -> bool {
        let submission = &self.student.submission;
        let mut marks = self.exercises.iter();
        marks.any(|mark| mark.falls_short() && submission.lacks_work(mark.task.exercise))
    }

    pub fn seems_absent(&self) -> bool {
        !self.has_handed_in && self.has_gaps()
    }

    /// The id on work with no owner may be someone else's in the gradebook.
    pub fn is_uploaded(&self) -> bool {
        !self.is_held && !self.student.is_unowned
    }

    /// Their notes, without the causes of holds that follow them.
    pub fn plain_notes(&self) -> &[String] {
        &self.notes[..self.notes.len() - self.holds.len()]
    }
}

impl<'a> Mark<'a> {
    /// The functions share the points equally, and each earns all of its share or none.
    fn new(
        assignment: &Assignment,
        task: &'a Task,
        student: &'a Student,
        verdicts: Vec<&'a Verdict>,
        overrides: &Overrides,
    ) -> Mark<'a> {
        let functions: Vec<&Function> = task.exercise.functions_to_write().collect();
        let each = task.points / functions.len() as f64;
        let passes = |verdict: &Verdict, name: &str| {
            let costs_it =
                |failure: &PrivateFailure| failure.costs_points && failure.function == name;
            (verdict.report.error.is_none() || assignment.scores_functions_that_compile)
                && verdict.report.has_passed(name)
                && !verdict.private_failures.iter().any(costs_it)
        };
        let mut versions = Vec::new();
        for (version, verdict) in student
            .submission
            .versions(task.exercise)
            .into_iter()
            .zip(verdicts)
        {
            let passed = functions
                .iter()
                .filter(|function| passes(verdict, function.name()));
            let earned = rounded(each * passed.count() as f64);
            versions.push(ScoredVersion {
                version,
                verdict,
                earned,
            });
        }
        let ScoredVersion {
            verdict, earned, ..
        } = versions[0];
        let share = |function: &'a Function| {
            let passed = passes(verdict, function.name());
            let score = if passed { rounded(each) } else { 0.0 };
            Share {
                name: function.name(),
                passed,
                score,
                max_score: rounded(each),
            }
        };
        let decisions =
            overrides.about(student, &task.exercise.id, &mistakes::ids(&verdict.report));
        let private_flags = verdict.private_failures.iter().map(PrivateFailure::flag);
        Mark {
            report: &verdict.report,
            score: decisions.score(earned, task.points),
            max_score: task.points,
            decisions,
            earned,
            functions: functions.into_iter().map(share).collect(),
            flags: verdict.flags.iter().cloned().chain(private_flags).collect(),
            versions,
            task,
        }
    }

    /// The functions that a private test cost their share.
    pub fn private_failures(&self) -> impl Iterator<Item = &str> {
        let failures = self.versions[0].verdict.private_failures.iter();
        failures
            .filter(|failure| failure.costs_points)
            .map(|failure| &*failure.function)
    }

    /// The verdict, with the private tests if they count.
    pub fn status(&self) -> Status {
        self.versions[0].verdict.status()
    }

    /// The verdict in words.
    pub fn word(&self) -> &'static str {
        match self.decisions.set {
            Some(_) => "set by the instructor",
            None => self.status().word(),
        }
    }

    /// Whether it lost points that no override has settled.
    pub fn falls_short(&self) -> bool {
        self.earned < self.max_score && self.decisions.set.is_none()
    }
}

fn as_in_check<S: Serializer>(report: &ExerciseReport, serializer: S) -> Result<S::Ok, S::Error> {
    json::Exercise::new(report).serialize(serializer)
}
