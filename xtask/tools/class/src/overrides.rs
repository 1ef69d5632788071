//! The instructor's own decisions. `grade` reads this file and never changes it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use course::{Course, HELPERS};
use serde::Serialize;

use crate::assignment::{Assignment, rounded};
use crate::enrol::Student;
use crate::table::{self, Table};

pub const FILE: &str = "overrides.csv";
pub const COLUMNS: [&str; 5] = ["student", "exercise", "score", "file", "reason"];
/// Stands in the place of an exercise's id for the whole assignment.
pub const TOTAL: &str = "total";

/// A score that the instructor set.
#[derive(Clone, Serialize)]
pub struct Override {
    pub score: f64,
    pub reason: String,
}

#[derive(Default)]
pub struct Overrides {
    /// By student's id, and exercise's id or [`TOTAL`].
    scores: BTreeMap<(String, String), Override>,
    /// The path of the file that counts, by student's id and its name in the course.
    pub files: BTreeMap<(String, String), String>,
}

impl Overrides {
    pub fn read(dir: &Path, course: &Course, assignment: &Assignment) -> Result<Overrides> {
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
                (overrides.add(cells, course, assignment))
                    .with_context(|| format!("line {}", row.line))?;
            }
            Ok(())
        };
        read().with_context(|| format!("{} cannot be used", path.display()))?;
        Ok(overrides)
    }

    fn add(&mut self, cells: [&str; 5], course: &Course, assignment: &Assignment) -> Result<()> {
        let [student, exercise, score, file, reason] = cells;
        ensure!(!student.is_empty(), "give the student's id from grades.csv");
        ensure!(
            !score.is_empty() || !file.is_empty(),
            "give a score or a file"
        );
        let id = match &*exercise.to_lowercase() {
            "" | TOTAL => TOTAL,
            "helpers" | HELPERS => "helpers",
            word => &course.exercise(word)?.id,
        };
        if !file.is_empty() {
            ensure!(id != TOTAL, "say which exercise {file} is");
            let key = (student.to_string(), format!("{id}.rs"));
            let earlier = self.files.insert(key, file.to_string());
            ensure!(
                earlier.is_none(),
                "{student} has two files for {id}. Keep one"
            );
        }
        if !score.is_empty() {
            let task = assignment.tasks.iter().find(|task| task.exercise.id == id);
            let most = match task {
                Some(task) => task.points,
                None if id == TOTAL => assignment.max_score(),
                None => bail!("{id} is not an assigned exercise, so it has no score"),
            };
            let Some(score) = table::number(score).filter(|score| *score <= most) else {
                bail!("`{score}` is no score for {id}. Give a number from 0 to {most}");
            };
            let (score, reason) = (rounded(score), reason.to_string());
            let key = (student.to_string(), id.to_string());
            let earlier = self.scores.insert(key, Override { score, reason });
            ensure!(
                earlier.is_none(),
                "{student} has two scores for {id}. Keep one"
            );
        }
        Ok(())
    }

    pub fn score(&self, student: &str, exercise: &str) -> Option<&Override> {
        self.scores
            .get(&(student.to_string(), exercise.to_string()))
    }

    /// A note for each id that is no student's: a slip, or someone from an earlier download.
    pub fn unused(&self, students: &[Student]) -> Vec<String> {
        let keys = self.scores.keys().chain(self.files.keys());
        let mut ids = BTreeSet::from_iter(keys.map(|(student, _)| student));
        for student in students {
            ids.remove(&student.submission.person.id);
        }
        let note = |id| format!("{FILE} names `{id}`, but no student here has that id");
        ids.into_iter().map(note).collect()
    }
}
