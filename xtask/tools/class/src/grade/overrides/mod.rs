//! The instructor's own decisions. `grade` reads this file and never changes it.

mod history;
mod rule;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use course::{Course, Exercise};
use serde::Serialize;

pub use self::history::Outdated;
pub use self::rule::{MISTAKE, TOTAL};
use self::rule::{Rule, Target};
use super::assignment::Assignment;
use super::out::Out;
use super::student::Student;
use super::table::{self, Row, Table};

pub const FILE: &str = "overrides.csv";
/// The first three are required.
const COLUMNS: [&str; 6] = ["student", "exercise", "score", "file", "reason", "adjust"];

/// A score that the instructor set.
#[derive(Clone, Serialize)]
pub struct Override {
    pub score: f64,
    pub reason: String,
}

/// Points that are added to a score, or if negative taken off it.
#[derive(Clone, Serialize)]
pub struct Adjustment {
    pub points: f64,
    pub reason: String,
}

/// What the instructor decided about one student's exercise, or about their total.
#[derive(Default, Serialize)]
pub struct Decisions {
    #[serde(rename = "override")]
    pub set: Option<Override>,
    pub adjustments: Vec<Adjustment>,
    pub comments: Vec<String>,
}

impl Decisions {
    /// The score, given what was `earned`. It stays between 0 and `maximum`.
    pub fn score(&self, earned: f64, maximum: f64) -> f64 {
        let base = self.set.as_ref().map_or(earned, |set| set.score);
        let change: f64 = self.adjustments.iter().map(|it| it.points).sum();
        (base + change).clamp(0.0, maximum)
    }

    pub fn change_the_score(&self) -> bool {
        self.set.is_some() || !self.adjustments.is_empty()
    }
}

/// Each row is applied, or else `grade` refuses to run.
#[derive(Default)]
pub struct Overrides {
    rules: Vec<Rule>,
    /// The path of the file that counts, by submission's id and its name in the course.
    pub files: BTreeMap<(String, String), String>,
}

impl Overrides {
    pub fn read(
        dir: &Path,
        course: &Course,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<Overrides> {
        let path = dir.join(FILE);
        let mut overrides = Overrides::default();
        if !path.exists() {
            return Ok(overrides);
        }
        let mut read = || -> Result<()> {
            let table = Table::read(&path, &COLUMNS)?;
            let is_whole =
                |table: &Table| COLUMNS[..3].iter().all(|c| table.column(&[c]).is_some());
            let Some(table) = table.filter(is_whole) else {
                bail!("its first line must be {}", COLUMNS.join(","));
            };
            for row in &table.rows {
                let cells = COLUMNS.map(|name| row.cell(table.column(&[name])));
                Rule::new(row.line, cells, course, assignment, students)
                    .and_then(|rule| ensure_nothing_is_missed(rule, row, &table))
                    .and_then(|rule| overrides.add(rule, students))
                    .with_context(|| format!("line {}", row.line))?;
            }
            Ok(())
        };
        read().with_context(|| format!("{} cannot be used", path.display()))?;
        Ok(overrides)
    }

    fn add(&mut self, rule: Rule, students: &[Student]) -> Result<()> {
        let (who, exercise) = (&rule.who, &rule.exercise);
        let is_rival = |other: &Rule| {
            other.score.is_some() && (&other.target, &other.exercise) == (&rule.target, exercise)
        };
        ensure!(
            rule.score.is_none() || !self.rules.iter().any(is_rival),
            "{who} has two scores for {exercise}. Keep one"
        );
        if let Some(file) = &rule.file {
            let mut files = BTreeMap::new();
            for student in students.iter().filter(|student| rule.names(student)) {
                let key = (student.handed_in_as.clone(), format!("{exercise}.rs"));
                ensure!(
                    !self.files.contains_key(&key),
                    "{who} has two files for {exercise}. Keep one"
                );
                files.insert(key, file.clone());
            }
            self.files.append(&mut files);
        }
        self.rules.push(rule);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.rules.len()
    }

    /// What is decided about `exercise`, an id or [`TOTAL`], in which the student made `mistakes`.
    pub fn about(&self, student: &Student, exercise: &str, mistakes: &[String]) -> Decisions {
        let mut decisions = Decisions::default();
        for rule in &self.rules {
            let is_named = rule.exercise == exercise && rule.names(student);
            if !is_named && !rule.names_a_mistake(exercise, mistakes) {
                continue;
            }
            let reason = || rule.reason.clone();
            // A score for one member outranks the team's.
            let outranks = decisions.set.is_none() || matches!(rule.target, Target::Student(_));
            if let Some(score) = rule.score
                && outranks
            {
                decisions.set = Some(Override {
                    score,
                    reason: reason(),
                });
            }
            if let Some(points) = rule.adjust {
                decisions.adjustments.push(Adjustment {
                    points,
                    reason: reason(),
                });
            }
            if rule.is_comment() {
                decisions.comments.push(reason());
            }
        }
        decisions
    }

    /// A note on each comment for a mistake that is not among those `made`, by exercise's id.
    pub fn unheard(&self, made: &[(&str, Vec<String>)]) -> Vec<String> {
        let is_unheard = |rule: &&Rule| {
            matches!(rule.target, Target::Mistake(_))
                && !made
                    .iter()
                    .any(|(id, mistakes)| rule.names_a_mistake(id, mistakes))
        };
        let note = |rule: &Rule| {
            let (line, who) = (rule.line, &rule.who);
            format!(
                "nobody gets the comment on line {line} of {FILE}, since nobody has `{who}`. The class page names each mistake"
            )
        };
        self.rules.iter().filter(is_unheard).map(note).collect()
    }

    /// The rows whose work has been handed in again since they were written.
    pub fn outdated(&self, students: &[Student], out: &Out) -> Result<Vec<Outdated>> {
        history::outdated(&self.rules, students, out)
    }

    /// Fails if a chosen file is not in its submission.
    pub fn ensure_files_were_found(&self, students: &[Student]) -> Result<()> {
        for ((id, name), path) in &self.files {
            let mut owners = students.iter().filter(|it| it.handed_in_as == *id);
            let taken = owners.find_map(|it| it.submission.files.get(name));
            ensure!(
                taken.is_some_and(|file| file.path == *path),
                "{FILE} chooses `{path}` as {name}, but {id} handed in no such file. Give the \
                 whole path, as their note in index.html has it"
            );
        }
        Ok(())
    }
}

/// A penalty under a misspelt heading must not pass for a mere comment.
fn ensure_nothing_is_missed(rule: Rule, row: &Row, table: &Table) -> Result<Rule> {
    let known = COLUMNS.map(|name| table.column(&[name]));
    for (column, heading) in table.headings.iter().enumerate() {
        let is_missed = !known.contains(&Some(column)) && !row.cell(Some(column)).is_empty();
        ensure!(
            !(is_missed && rule.is_comment()),
            "the column `{heading}` is not one that is read. Those are {}",
            COLUMNS.join(",")
        );
    }
    Ok(rule)
}

/// Writes a file with only the headings, unless there is one.
pub fn create_if_missing(out: &Out) -> Result<()> {
    if out.dir.join(FILE).exists() {
        return Ok(());
    }
    out.write(FILE, |file| Ok(writeln!(file, "{}", COLUMNS.join(","))?))
}

/// The row that would make the file at `path` count.
pub fn suggestion(student: &str, exercise: &Exercise, path: &str) -> String {
    let cells = [student, &exercise.number().to_string(), "", path, ""].map(String::from);
    let mut row = Vec::new();
    // Writing to memory cannot fail.
    let _ = table::write(&mut row, &[cells.to_vec()]);
    let row = String::from_utf8_lossy(&row);
    format!(
        "to choose a file, add a row like `{}` to {FILE}",
        row.trim_end()
    )
}
