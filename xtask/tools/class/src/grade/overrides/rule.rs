//! One row of the overrides, checked against the class and the assignment.

use anyhow::{Result, bail, ensure};
use course::{Course, HELPERS};
use term::text::{nearest, some_of};

use crate::grade::amount::Amount;
use crate::grade::assignment::{Assignment, rounded};
use crate::grade::student::Student;
use crate::spelling;

/// Stands in the place of an exercise's id for the whole assignment.
pub const TOTAL: &str = "total";
/// Starts a `student` cell that means all who made one mistake.
pub const MISTAKE: &str = "mistake:";

#[derive(Debug, PartialEq)]
pub(super) enum Target {
    /// By the id in `grades.csv`.
    Student(String),
    /// By its members' ids.
    Team(Vec<String>),
    Mistake(String),
}

pub(super) struct Rule {
    pub(super) line: u64,
    /// The `student` cell, as it was written.
    pub(super) who: String,
    pub(super) target: Target,
    /// An exercise's id, `helpers` or [`TOTAL`].
    pub(super) exercise: String,
    pub(super) score: Option<f64>,
    pub(super) file: Option<String>,
    pub(super) adjust: Option<f64>,
    pub(super) reason: String,
}

impl Rule {
    pub(super) fn new(
        line: u64,
        cells: [&str; 6],
        course: &Course,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<Rule> {
        let [who, exercise, score, file, reason, adjust] = cells;
        ensure!(!who.is_empty(), "give the student's id from grades.csv");
        ensure!(
            [score, file, reason, adjust] != [""; 4],
            "give a score or a file, points under adjust, or a comment under reason"
        );
        let id = match &*exercise.to_lowercase() {
            "" | TOTAL => TOTAL,
            "helpers" | HELPERS => "helpers",
            word => &course.exercise(word)?.id,
        };
        let mut rule = Rule {
            line,
            who: who.to_string(),
            target: target(who, students)?,
            exercise: id.to_string(),
            score: None,
            file: None,
            adjust: None,
            reason: reason.to_string(),
        };
        if !file.is_empty() {
            ensure!(id != TOTAL, "say which exercise {file} is");
            let name = format!("{id}.rs");
            ensure!(
                assignment.wanted.iter().any(|wanted| wanted.name == name),
                "{id} is not an assigned exercise, so no file counts for it"
            );
            rule.file = Some(file.to_string());
        }
        let most = || match assignment.tasks.iter().find(|task| task.exercise.id == id) {
            Some(task) => Ok(task.points),
            None if id == TOTAL => Ok(assignment.max_score()),
            None => bail!("{id} is not an assigned exercise, so it has no score and no feedback"),
        };
        if !score.is_empty() {
            let most = most()?;
            let Some(score) = spelling::number(score).filter(|score| *score <= most) else {
                bail!(
                    "`{score}` is no score for {id}. Give a number from 0 to {most}. Points to take off go under adjust"
                );
            };
            rule.score = Some(rounded(score));
        }
        if !adjust.is_empty() {
            let most = most()?;
            let points = Amount::parse(adjust).map(|amount| amount.points(most));
            let Some(points) = points.filter(|points| points.abs() <= most) else {
                bail!(
                    "`{adjust}` is no adjustment for {id}, which is out of {most}. Write it like -0.5, +1 or -10%"
                );
            };
            rule.adjust = Some(rounded(points));
        }
        if rule.is_comment() {
            most()?;
        } else if let Target::Mistake(_) = rule.target {
            bail!("a row for a mistake takes only a comment, under reason");
        }
        Ok(rule)
    }

    pub(super) fn is_comment(&self) -> bool {
        self.score.is_none() && self.file.is_none() && self.adjust.is_none()
    }

    pub(super) fn names(&self, student: &Student) -> bool {
        match &self.target {
            Target::Student(id) => id == student.id(),
            Target::Team(ids) => ids.iter().any(|id| id == student.id()),
            Target::Mistake(_) => false,
        }
    }

    /// With no exercise of its own, it is about the mistake in any.
    pub(super) fn names_a_mistake(&self, exercise: &str, mistakes: &[String]) -> bool {
        matches!(&self.target, Target::Mistake(id) if mistakes.contains(id))
            && [exercise, TOTAL].contains(&&*self.exercise)
    }
}

/// Whom `word` names. An id in `grades.csv` comes first.
fn target(word: &str, students: &[Student]) -> Result<Target> {
    let ids_of = |is_named: &dyn Fn(&Student) -> bool| -> Vec<String> {
        let named = students.iter().filter(|student| is_named(student));
        named.map(|student| student.id().to_string()).collect()
    };
    if students.iter().any(|student| student.id() == word) {
        return Ok(Target::Student(word.to_string()));
    }
    if let Some(id) = word.to_lowercase().strip_prefix(MISTAKE) {
        return Ok(Target::Mistake(id.trim().to_string()));
    }
    let named = ids_of(&|student| student.answers_to(word));
    let team = ids_of(&|student| student.is_in_team(word));
    match &named[..] {
        [id] => Ok(Target::Student(id.clone())),
        [_, _, ..] => bail!(
            "`{word}` could be any of {}. Give one of these",
            some_of(&named)
        ),
        [] if !team.is_empty() => Ok(Target::Team(team)),
        [] => {
            let people = students.iter().map(|student| &student.submission.person);
            let ids = people.flat_map(|it| [&*it.id, &it.login, &it.email, &it.student_number]);
            match nearest(word, ids) {
                Some(near) => bail!("no student here is `{word}`. Did you mean `{near}`?"),
                None => bail!(
                    "no student here is `{word}`. Give an id from grades.csv, or delete the row"
                ),
            }
        }
    }
}
