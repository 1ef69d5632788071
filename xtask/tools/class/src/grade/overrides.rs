//! The instructor's own decisions. `grade` reads this file and never changes it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use course::{Course, HELPERS};
use serde::{Deserialize, Serialize};
use term::text::{nearest, some_of};

use super::assignment::Assignment;
use super::enrol::{OwnerRow, Student};
use super::out::Out;
use crate::intake::{Choice, CourseFiles, Role, Upload};
use crate::lms::rounded;
use crate::person::folded;
use crate::table::{self, Table};

pub const FILE: &str = "overrides.csv";
/// The folder for corrections, beside it.
const MAIL: &str = "mail";
/// The first three are required.
const COLUMNS: [&str; 6] = ["student", "exercise", "score", "file", "reason", "adjust"];

// The words that can stand for a student.
pub const MISTAKE: &str = "mistake:";
pub const GROUP: &str = "group:";
pub const HOLD: &str = "hold:";
const EVERYONE: &str = "everyone";
// The words that can stand for an exercise.
pub const TOTAL: &str = "total";
pub const SUBMISSION: &str = "submission";
const NONE: &str = "none";

/// What the instructor decided about one student's exercise, or about their total.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Decisions {
    #[serde(rename = "override")]
    pub set: Option<Override>,
    pub adjustments: Vec<Adjustment>,
    pub comments: Vec<String>,
}

/// A score that the instructor set.
#[derive(Deserialize, Serialize)]
pub struct Override {
    pub score: f64,
    pub reason: String,
}

/// Points that are added to a score, or if negative taken off it.
#[derive(Deserialize, Serialize)]
pub struct Adjustment {
    pub points: f64,
    pub reason: String,
}

impl Decisions {
    /// The score, given what was `earned`. It stays between 0 and `maximum`.
    pub fn score(&self, earned: f64, maximum: f64) -> f64 {
        rounded(self.unlimited_score(earned).clamp(0.0, maximum))
    }

    pub fn unlimited_score(&self, earned: f64) -> f64 {
        let base = self.set.as_ref().map_or(earned, |set| set.score);
        let change: f64 = self.adjustments.iter().map(|change| change.points).sum();
        rounded(base + change)
    }

    pub fn change_the_score(&self) -> bool {
        self.set.is_some() || !self.adjustments.is_empty()
    }
}

/// The file as text, before it is checked against the class.
#[derive(Default)]
pub struct Sheet {
    dir: PathBuf,
    /// Each row's line, and its cells in the order of [`COLUMNS`].
    rows: Vec<(u64, [String; 6])>,
    /// Each filled cell under a heading that is not known.
    unread: Vec<UnreadCell>,
    /// Each line of a cell after its first, with the line of its row.
    inner_lines: Vec<(u64, String)>,
}

#[derive(Clone)]
pub struct UnreadCell {
    pub line: u64,
    pub heading: String,
    /// Whether it could be a score or a penalty under a misspelt heading.
    pub may_be_points: bool,
}

impl Sheet {
    pub fn read(dir: &Path) -> Result<Sheet> {
        let path = dir.join(FILE);
        let mut sheet = Sheet {
            dir: dir.to_path_buf(),
            ..Sheet::default()
        };
        if path.exists() {
            let read = Table::read(&path, &COLUMNS).and_then(|table| sheet.add_rows(&table));
            read.with_context(|| format!("{} cannot be used", path.display()))?;
        }
        Ok(sheet)
    }

    fn add_rows(&mut self, table: &Table) -> Result<()> {
        let columns = COLUMNS.map(|name| table.column(&[name]));
        let has_only_a_title = table.preamble.iter().all(|row| row.filled_cells() == 1);
        ensure!(
            has_only_a_title && columns[..3].iter().all(Option::is_some),
            "its first line must be {}",
            COLUMNS.join(",")
        );
        for row in &table.rows {
            let inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
            self.inner_lines
                .extend(inner_lines.map(|text| (row.line, text.to_string())));
            let cells = columns.map(|column| row.cell(column).to_string());
            self.rows.push((row.line, cells));
            for (column, heading) in table.headings.iter().enumerate() {
                let cell = row.cell(Some(column));
                let is_note = folded(heading).starts_with("note");
                if !cell.is_empty() && !is_note && !columns.contains(&Some(column)) {
                    let is_points = |word| table::points(word, 1.0).is_some();
                    self.unread.push(UnreadCell {
                        line: row.line,
                        heading: heading.clone(),
                        may_be_points: cell.split_whitespace().any(is_points),
                    });
                }
            }
        }
        Ok(())
    }

    /// Two stray quotes make one cell of all the rows between them.
    fn check_quotes(&self, students: &[Student]) -> Result<()> {
        for (line, text) in &self.inner_lines {
            let cells: Vec<&str> = text.split([',', ';', '\t']).collect();
            // In a sentence, a space follows the comma.
            let is_row = cells.len() > 2 && !cells[1].starts_with(' ');
            ensure!(
                !is_row || target(cells[0], students).is_err(),
                "a cell on line {line} of {FILE} holds the row `{text}`. Is a closing \
                 quote missing?"
            );
        }
        Ok(())
    }

    /// What would be passed over: another file of overrides, or a correction with no row.
    fn unused_files(&self, rules: &[Rule]) -> Result<Vec<String>> {
        let added = rules.iter().filter_map(Rule::correction);
        let own = self.dir.join(FILE);
        let used: Vec<PathBuf> = added.chain([&*own]).flat_map(Path::canonicalize).collect();
        let entries = fs::read_dir(&self.dir).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .map(|entry| entry.file_name().display().to_string())
            // An editor keeps the last version under a name that ends in `~`.
            .filter(|name| name.to_lowercase().starts_with("overrides") && !name.ends_with('~'))
            .collect();
        let mail = self.dir.join(MAIL);
        if mail.is_dir() {
            let corrections = Upload::read(&mail)?;
            names.extend(corrections.paths().map(|path| format!("{MAIL}/{path}")));
        }
        names.retain(|name| {
            let real = self.dir.join(name).canonicalize();
            !real.is_ok_and(|real| used.contains(&real))
        });
        names.sort();
        Ok(names)
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The rows that say whose a submission is. The class is enrolled by these.
    pub fn owners(&self) -> Vec<OwnerRow<'_>> {
        let mut owners = Vec::new();
        for (line, [owner, exercise, _, upload_id, ..]) in &self.rows {
            if exercise.eq_ignore_ascii_case(SUBMISSION) {
                owners.push(OwnerRow {
                    place: format!("line {line} of {FILE}"),
                    owner,
                    upload_id,
                });
            }
        }
        owners
    }
}

/// Writes a file with only the headings, unless there is one.
pub fn create_if_missing(out: &Out) -> Result<()> {
    if out.dir.join(FILE).exists() {
        return Ok(());
    }
    out.write(FILE, format!("{}\n", COLUMNS.join(",")).as_bytes())
}

/// A row for the instructor to copy into the file.
pub fn row_text(student: &str, exercise: &str, file: &str) -> String {
    let mut text = Vec::new();
    let row = table::row([student, exercise, "", file, ""]);
    table::write(&mut text, &[row], None).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&text).trim_end().to_string()
}

/// Each row is applied, or else `grade` refuses to run.
pub struct Overrides {
    pub rules: Vec<Rule>,
    pub unread: Vec<UnreadCell>,
    /// Files in the folder of results that look meant to change marks, and do not.
    pub unused_files: Vec<String>,
}

/// One row, checked against the class and the assignment.
pub struct Rule {
    pub line: u64,
    pub target: Target,
    /// An exercise's id, `helpers`, [`TOTAL`] or [`NONE`].
    pub exercise: String,
    pub score: Option<f64>,
    pub choice: Option<Choice>,
    pub adjust: Option<f64>,
    pub reason: String,
}

#[derive(Clone, PartialEq)]
pub enum Target {
    /// By the id in `grades.csv`.
    Student(String),
    /// By its members' ids.
    Team(Vec<String>),
    Everyone,
    Mistake(String),
    /// Those who are grouped with the answer that has this id.
    Group(String),
    /// The hold that this row dismisses.
    Hold(String),
}

impl Overrides {
    pub fn new(
        sheet: &Sheet,
        course: &Course,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<Overrides> {
        sheet.check_quotes(students)?;
        let mut rules: Vec<Rule> = Vec::new();
        for (line, cells) in &sheet.rows {
            let mut add = || -> Result<()> {
                let [who, exercise, score, _, _, adjust] = cells;
                if exercise.eq_ignore_ascii_case(SUBMISSION) {
                    ensure!(
                        [score, adjust] == [""; 2],
                        "give the points a row of their own"
                    );
                    return Ok(());
                }
                let mut rule = Rule::new(*line, cells, course, students)?;
                rule.read_points(cells, assignment)?;
                rule.read_file(&cells[3], &sheet.dir, assignment)?;
                let id = &rule.exercise;
                let is_alike = |other: &&Rule| other.target == rule.target && other.exercise == *id;
                for other in rules.iter().filter(is_alike) {
                    let are_scores = rule.score.is_some() && other.score.is_some();
                    ensure!(!are_scores, "{who} has two scores for {id}. Keep one");
                    let are_files = rule.choice.is_some() && other.choice.is_some();
                    ensure!(
                        !are_files || [TOTAL, NONE].contains(&&**id),
                        "{who} has two files for {id}. Keep one"
                    );
                }
                rules.push(rule);
                Ok(())
            };
            let path = sheet.dir.join(FILE);
            add().with_context(|| format!("{} cannot be used: line {line}", path.display()))?;
        }
        add_helpers(&mut rules);
        Ok(Overrides {
            unused_files: sheet.unused_files(&rules)?,
            unread: sheet.unread.clone(),
            rules,
        })
    }

    /// Reads each student's files as the rows say. A row for one of a team is for all of it.
    pub fn open_submissions(&self, students: &mut [Student], files: &CourseFiles) -> Result<()> {
        // A row for one exercise beats a row for all, and a later row beats an earlier one.
        let mut rules: Vec<&Rule> = self.rules.iter().rev().collect();
        rules.sort_by_key(|rule| (rule.target == Target::Everyone, rule.exercise == TOTAL));
        let nothing = Upload::default();
        for index in 0..students.len() {
            let student = &students[index];
            let upload_id = student.upload_id();
            let is_teammate =
                |other: &&Student| upload_id.is_some() && other.upload_id() == upload_id;
            let team: Vec<&Student> = students
                .iter()
                .filter(is_teammate)
                .chain([student])
                .collect();
            let own = rules
                .iter()
                .filter(|rule| team.iter().any(|member| rule.names(member)));
            let choices: Vec<&Choice> = own.filter_map(|rule| rule.choice.as_ref()).collect();
            let upload = student.upload.unwrap_or(&nothing);
            students[index].submission = upload.open(files, &choices, &student.set_aside);
        }
        for rule in rules.iter().filter(|rule| rule.exercise != NONE) {
            let Some(choice) = &rule.choice else { continue };
            let named = students.iter().filter(|student| rule.names(student));
            let mut counted = named.flat_map(|student| student.submission.files.values());
            ensure!(
                counted.any(|file| choice.matches(&file.path)),
                "line {} of {FILE} chooses `{}`, but no such file counts. Give its exercise, and \
                 its whole path as the class page has it. If another row replaces it, delete it",
                rule.line,
                choice.pattern
            );
        }
        Ok(())
    }

    /// Such a total is final: no row for their team or for everyone changes it.
    pub fn has_own_total(&self, student: &Student) -> bool {
        let mut totals = self.rules.iter().filter(|rule| rule.sets_total());
        totals.any(|rule| rule.is_personal() && rule.names(student))
    }

    /// What is decided about `exercise`, an id or [`TOTAL`], in which the student made `mistakes`.
    pub fn about(&self, student: &Student, exercise: &str, mistakes: &[String]) -> Decisions {
        let mut decisions = Decisions::default();
        let has_own_total = exercise == TOTAL && self.has_own_total(student);
        for rule in &self.rules {
            let is_named = rule.exercise == exercise && rule.names(student);
            if !is_named && !rule.names_a_mistake(exercise, mistakes) {
                continue;
            }
            let reason = || rule.reason.clone();
            // A score for one member outranks the team's.
            if let Some(score) = rule.score
                && (decisions.set.is_none() || rule.is_personal())
            {
                decisions.set = Some(Override {
                    score,
                    reason: reason(),
                });
            }
            if let Some(points) = rule.adjust
                && (rule.is_personal() || !has_own_total)
            {
                decisions.adjustments.push(Adjustment {
                    points,
                    reason: reason(),
                });
            }
            if rule.score.is_none() && rule.choice.is_none() && rule.adjust.is_none() {
                decisions.comments.push(reason());
            }
        }
        decisions
    }
}

impl Rule {
    fn new(line: u64, cells: &[String; 6], course: &Course, students: &[Student]) -> Result<Rule> {
        let [who, exercise, score, file, reason, adjust] = cells.each_ref().map(String::as_str);
        let target = target(who, students)?;
        let has_points = [score, adjust] != [""; 2];
        let is_comment = !has_points && file.is_empty();
        match target {
            Target::Hold(_) => ensure!(is_comment, "a row for a hold takes no points and no file"),
            Target::Mistake(_) if !is_comment => {
                bail!("a row for a mistake takes only a comment, under reason")
            }
            Target::Group(_) if !is_comment || ["", TOTAL].contains(&&*exercise.to_lowercase()) => {
                bail!("a row for a group takes only an exercise and a comment, under reason")
            }
            Target::Everyone if !score.is_empty() => bail!("a row for {EVERYONE} takes no score"),
            // A missing comma must not turn a penalty into a comment.
            _ => ensure!(
                !is_comment || (!reason.is_empty() && table::points(reason, 1.0).is_none()),
                "give a score or a file, points under adjust, or a comment in words under reason"
            ),
        }
        let exercise = match &*exercise.to_lowercase() {
            "" | TOTAL => TOTAL,
            NONE => NONE,
            "helpers" | HELPERS => "helpers",
            word => &course.exercise(word)?.id,
        };
        let (exercise, reason) = (exercise.to_string(), reason.to_string());
        Ok(Rule {
            line,
            target,
            exercise,
            score: None,
            choice: None,
            adjust: None,
            reason,
        })
    }

    fn read_points(&mut self, cells: &[String; 6], assignment: &Assignment) -> Result<()> {
        let ([_, _, score, file, _, adjust], id) = (cells, &self.exercise);
        let most = match assignment.tasks.iter().find(|task| task.exercise.id == *id) {
            Some(task) => task.points,
            None if id == TOTAL => assignment.max_score(),
            None if [score, adjust] == [""; 2] && !file.is_empty() => return Ok(()),
            None => bail!("{id} is not an assigned exercise, so it has no score and no feedback"),
        };
        // With a sign, it was probably meant as an adjustment.
        self.score = table::number(score)
            .filter(|number| *number <= most && !score.starts_with(['+', '-']))
            .map(rounded);
        ensure!(
            score.is_empty() || self.score.is_some(),
            "`{score}` is no score for {id}. Give a number from 0 to {most}. Points to add or \
             take off go under adjust"
        );
        self.adjust = table::points(adjust, most)
            .filter(|points| points.abs() <= most)
            .map(rounded);
        ensure!(
            adjust.is_empty() || self.adjust.is_some(),
            "`{adjust}` is no adjustment for {id}, which is out of {most}. Write it like -0.5, +1 \
             or -10%"
        );
        Ok(())
    }

    /// A path that starts with `./` is a file in `dir`, which is added to the student's work.
    fn read_file(&mut self, cell: &str, dir: &Path, assignment: &Assignment) -> Result<()> {
        if cell.is_empty() {
            return Ok(());
        }
        let name = format!("{}.rs", self.exercise);
        let role = match &*self.exercise {
            TOTAL => Role::Counts,
            NONE => Role::NoAnswer,
            _ if assignment
                .files
                .assigned
                .iter()
                .any(|file| file.name == name) =>
            {
                Role::CountsAs(name)
            }
            id => bail!("{id} is not an assigned exercise, so no file counts for it"),
        };
        let pattern = if cell.contains('/') {
            cell.to_string()
        } else {
            cell.replace('\\', "/")
        };
        let added = pattern.starts_with("./").then(|| dir.join(&pattern));
        if let Some(path) = &added {
            ensure!(
                path.is_file(),
                "there is no file {cell} in {}. Save it there",
                dir.display()
            );
            ensure!(self.target != Target::Everyone, "say whose work {cell} is");
        }
        self.choice = Some(Choice {
            pattern,
            role,
            added,
        });
        Ok(())
    }

    pub fn is_personal(&self) -> bool {
        matches!(self.target, Target::Student(_))
    }

    pub fn sets_total(&self) -> bool {
        self.exercise == TOTAL && self.score.is_some()
    }

    /// The file that it adds to what was handed in.
    pub fn correction(&self) -> Option<&Path> {
        self.choice.as_ref()?.added.as_deref()
    }

    pub fn names(&self, student: &Student) -> bool {
        match &self.target {
            Target::Student(id) => *id == student.person.id,
            Target::Team(ids) => ids.contains(&student.person.id),
            Target::Everyone => true,
            Target::Mistake(_) | Target::Group(_) | Target::Hold(_) => false,
        }
    }

    /// With no exercise of its own, it is about the mistake in any.
    pub fn names_a_mistake(&self, exercise: &str, mistakes: &[String]) -> bool {
        matches!(&self.target, Target::Mistake(id) if mistakes.contains(id))
            && [exercise, TOTAL].contains(&&*self.exercise)
    }
}

/// A correction takes the `helpers.rs` beside it, unless a row decides about that file or
/// chooses other helpers.
fn add_helpers(rules: &mut Vec<Rule>) {
    let written = rules.len();
    for index in 0..written {
        let rule = &rules[index];
        let (Some(choice), Some(path)) = (&rule.choice, rule.correction()) else {
            continue;
        };
        let helpers = path.with_file_name(HELPERS);
        let is_named = |other: &Rule| other.correction() == Some(&helpers);
        let chooses_others =
            |other: &Rule| other.target == rule.target && other.exercise == "helpers";
        if choice.role == Role::NoAnswer
            || packing::is_zip_name(path)
            || !helpers.is_file()
            || rules[..written].iter().any(is_named)
            || rules.iter().any(chooses_others)
        {
            continue;
        }
        let folder = choice.pattern.rsplit_once('/').unwrap_or_default().0;
        rules.push(Rule {
            line: rule.line,
            target: rule.target.clone(),
            exercise: "helpers".to_string(),
            score: None,
            choice: Some(Choice {
                pattern: format!("{folder}/{HELPERS}"),
                role: Role::CountsAs(HELPERS.to_string()),
                added: Some(helpers),
            }),
            adjust: None,
            reason: rule.reason.clone(),
        });
    }
}

/// Whom `word` names. An id in `grades.csv` comes first.
fn target(word: &str, students: &[Student]) -> Result<Target> {
    ensure!(!word.is_empty(), "give the student's id from grades.csv");
    let ids_of = |is_named: &dyn Fn(&Student) -> bool| -> Vec<String> {
        let named = students.iter().filter(|student| is_named(student));
        named.map(|student| student.person.id.clone()).collect()
    };
    let lower_case = word.to_lowercase();
    if students.iter().any(|student| student.person.id == word) {
        return Ok(Target::Student(word.to_string()));
    } else if let Some(id) = lower_case.strip_prefix(MISTAKE) {
        return Ok(Target::Mistake(id.trim().to_string()));
    } else if let Some(id) = lower_case.strip_prefix(GROUP) {
        return Ok(Target::Group(id.trim().to_string()));
    } else if let Some(id) = lower_case.strip_prefix(HOLD) {
        return Ok(Target::Hold(id.trim().to_string()));
    }
    let named = ids_of(&|student| student.person.answers_to(word));
    let mut team = ids_of(&|student| student.group().to_lowercase() == lower_case);
    if team.is_empty() && named.is_empty() {
        team = ids_of(&|student| student.is_in_team(word));
        let members = students.iter().filter(|student| student.is_in_team(word));
        let groups: BTreeSet<_> = members
            .map(|member| member.group().to_lowercase())
            .collect();
        ensure!(
            groups.len() < 2,
            "`{word}` fits several teams. Spell it as the roster does"
        );
    }
    match &named[..] {
        [id] => Ok(Target::Student(id.clone())),
        [_, _, ..] => bail!(
            "`{word}` could be any of {}. Give one of these",
            some_of(&named)
        ),
        [] if !team.is_empty() => Ok(Target::Team(team)),
        [] if lower_case == EVERYONE => Ok(Target::Everyone),
        [] => {
            let people = students.iter().map(|student| &student.person);
            let ids = people.flat_map(|person| {
                [
                    &*person.id,
                    &person.login,
                    &person.email,
                    &person.student_number,
                ]
            });
            let advice = match nearest(word, ids) {
                Some(near) => format!("Did you mean `{near}`?"),
                None => "Give an id from grades.csv, or delete the row".to_string(),
            };
            bail!("no student here is `{word}`. {advice}")
        }
    }
}
