//! The instructor's own decisions. `grade` reads this file and never changes it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use course::{Course, Exercise, HELPERS};
use serde::Serialize;
use term::text::{nearest, some_of};

use super::assignment::{Assignment, rounded};
use super::enrol::Student;
use super::out::Out;
use super::spelling;
use super::table::{self, Table};

pub const FILE: &str = "overrides.csv";
const COLUMNS: [&str; 5] = ["student", "exercise", "score", "file", "reason"];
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
    /// The path of the file that counts, by submission's id and its name in the course.
    pub files: BTreeMap<(String, String), String>,
    /// How many rows there are. Each is applied, or else `grade` refuses to run.
    pub count: usize,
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
                overrides
                    .add(cells, course, assignment, students)
                    .with_context(|| format!("line {}", row.line))?;
            }
            overrides.count = table.rows.len();
            Ok(())
        };
        read().with_context(|| format!("{} cannot be used", path.display()))?;
        Ok(overrides)
    }

    fn add(
        &mut self,
        cells: [&str; 5],
        course: &Course,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<()> {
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
        let named = named(student, students)?;
        if !file.is_empty() {
            ensure!(id != TOTAL, "say which exercise {file} is");
            let name = format!("{id}.rs");
            ensure!(
                assignment.wanted.iter().any(|wanted| wanted.name == name),
                "{id} is not an assigned exercise, so no file counts for it"
            );
            let key = (only(student, &named, |it| &it.handed_in_as)?, name);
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
            let Some(score) = spelling::number(score).filter(|score| *score <= most) else {
                bail!("`{score}` is no score for {id}. Give a number from 0 to {most}");
            };
            let (score, reason) = (rounded(score), reason.to_string());
            let student_id = only(student, &named, |it| &it.submission.person.id)?;
            let key = (student_id, id.to_string());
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

/// Those whom `word` names, of whom there is at least one. An id in `grades.csv` comes first.
fn named<'a>(word: &str, students: &'a [Student]) -> Result<Vec<&'a Student>> {
    if let Some(exact) = students.iter().find(|it| it.submission.person.id == word) {
        return Ok(vec![exact]);
    }
    let named: Vec<_> = students.iter().filter(|it| it.answers_to(word)).collect();
    if !named.is_empty() {
        return Ok(named);
    }
    let people = students.iter().map(|student| &student.submission.person);
    let ids = people.flat_map(|it| [&*it.id, &it.login, &it.email, &it.student_number]);
    match nearest(word, ids) {
        Some(near) => bail!("no student here is `{word}`. Did you mean `{near}`?"),
        None => bail!("no student here is `{word}`. Give an id from grades.csv, or delete the row"),
    }
}

/// The one id that all of those whom `word` names have.
fn only(word: &str, named: &[&Student], id: fn(&Student) -> &String) -> Result<String> {
    let mut ids: Vec<_> = named.iter().map(|student| id(student)).collect();
    ids.dedup();
    match ids[..] {
        [id] => Ok(id.clone()),
        _ => bail!(
            "`{word}` could be any of {}. Give one of these",
            some_of(&ids)
        ),
    }
}
