//! The list of who is in the class: a plain one, Canvas's gradebook or Moodle's worksheet.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::table::{Row, Table};
use crate::intake::Person;
use crate::spelling::{self, folded, without_decimals};

// Headings, in their folded form. Where a file has several of a kind, the first counts.
const NUMBER: &[&str] = &[
    "sisuserid",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sid",
    "id",
    "identifier",
];
const LOGIN: &[&str] = &[
    "sisloginid",
    "githubusername",
    "github",
    "username",
    "login",
    "loginid",
    "netid",
    "userid",
];
const EMAIL: &[&str] = &["email", "emailaddress", "studentemail", "mail"];
const NAME: &[&str] = &["fullname", "studentname", "name", "student"];
const FIRST_NAME: &[&str] = &["firstname", "givenname", "first"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname", "last"];
const GROUP: &[&str] = &["group", "groupname", "team"];

pub struct Roster {
    pub members: Vec<Member>,
    /// If it is Moodle's worksheet, what is needed to fill it in.
    pub worksheet: Option<Worksheet>,
    /// The same if it is Canvas's gradebook.
    pub canvas: Option<CanvasGradebook>,
}

pub struct Member {
    pub person: Person,
    pub group: String,
    pub standing: Standing,
    pub row: Row,
}

pub struct Worksheet {
    pub headings: Vec<String>,
    pub grade: usize,
    pub maximum: Option<usize>,
    pub comments: Option<usize>,
}

pub struct CanvasGradebook {
    /// The heading of each assignment, such as `N-Queens (123)`.
    pub assignments: Vec<String>,
    /// The one that is being graded, if it is there.
    pub column: Option<CanvasColumn>,
}

pub struct CanvasColumn {
    pub heading: String,
    pub points: f64,
    index: usize,
}

/// What Canvas or Moodle already has on a student in this assignment.
pub struct Standing {
    /// Moodle's identifier, such as `Participant 17`.
    pub participant: String,
    /// Whether it has a submission, or a grade above 0.
    pub has_work: bool,
    pub is_late: bool,
    pub is_excused: bool,
}

impl Roster {
    /// `title` is the assignment's name.
    pub fn read(path: &Path, title: &str) -> Result<Roster> {
        let read = || {
            let known = [NUMBER, LOGIN, EMAIL, NAME, FIRST_NAME, LAST_NAME].concat();
            let table = Table::read(path, &known)?.context(
                "it has no headings that are known. Head its columns id, name, email or username",
            )?;
            Roster::of(&table, title)
        };
        read().with_context(|| format!("the roster {} cannot be used", path.display()))
    }

    fn of(table: &Table, title: &str) -> Result<Roster> {
        let columns = Columns::of(table);
        let canvas = columns
            .canvas_id
            .map(|_| CanvasGradebook::of(table, title))
            .transpose()?;
        let (grade, status) = match (&canvas, columns.moodle_id) {
            (Some(canvas), _) => (canvas.column.as_ref().map(|column| column.index), None),
            (None, Some(_)) => (table.column(&["grade"]), table.column(&["status"])),
            (None, None) => (None, None),
        };
        let mut members: Vec<Member> = Vec::new();
        let mut seen: BTreeMap<String, usize> = BTreeMap::new();
        for row in table.rows.iter().filter(|row| !is_about_points(row)) {
            let (person, line) = (columns.person(row), row.line);
            if folded(&person.id).is_empty() || is_student_view(&person) {
                continue;
            }
            let numbers = [&person.student_number, &person.canvas_id];
            if let Some(id) = numbers.into_iter().find(|id| is_rounded(id)) {
                bail!(
                    "on line {line}, a spreadsheet has rounded the id to `{id}`. Export the \
                     roster again, or format that column as text"
                );
            }
            ensure!(
                !person.id.contains('\n') && !person.name.contains('\n'),
                "a cell on line {line} runs on into the next line. Is a closing quote missing?"
            );
            match seen.get(&person.id).map(|&index| &members[index]) {
                // Someone in two sections is often listed twice.
                Some(first) if first.person == person && person.id != person.name => continue,
                Some(first) => bail!(
                    "lines {} and {line} are both `{}`. Give each student an id of their own",
                    first.row.line,
                    person.id
                ),
                None => seen.insert(person.id.clone(), members.len()),
            };
            members.push(Member {
                person,
                group: row.cell(table.column(GROUP)).to_string(),
                standing: Standing::of(
                    row.cell(columns.moodle_id),
                    row.cell(grade),
                    row.cell(status),
                ),
                row: row.clone(),
            });
        }
        ensure!(!members.is_empty(), "it lists nobody under its headings");
        let worksheet = columns.moodle_id.map(|_| Worksheet::of(table, &members));
        Ok(Roster {
            members,
            worksheet: worksheet.transpose()?,
            canvas,
        })
    }
}

impl Worksheet {
    fn of(table: &Table, members: &[Member]) -> Result<Worksheet> {
        let maximum = table.column(&["maximumgrade"]);
        for Member { row, .. } in members {
            ensure!(
                maximum.is_none() || spelling::number(row.cell(maximum)).is_some(),
                "on line {}, the maximum grade `{}` is not a number",
                row.line,
                row.cell(maximum)
            );
        }
        Ok(Worksheet {
            headings: table.headings.clone(),
            grade: table
                .column(&["grade"])
                .context("it has no column Grade. Download the worksheet again")?,
            maximum,
            comments: table.column(&["feedbackcomments"]),
        })
    }
}

impl CanvasGradebook {
    fn of(table: &Table, title: &str) -> Result<CanvasGradebook> {
        let mut assignments = Vec::new();
        let mut named = Vec::new();
        for (index, heading) in table.headings.iter().enumerate() {
            let parts = heading
                .trim()
                .strip_suffix(')')
                .and_then(|it| it.rsplit_once(" ("));
            if let Some((name, id)) = parts
                && id.parse::<u64>().is_ok()
            {
                assignments.push(heading.trim().to_string());
                if [name, heading].iter().any(|it| folded(it) == folded(title)) {
                    named.push((index, heading.trim().to_string()));
                }
            }
        }
        if let [(_, first), (_, second), ..] = &named[..] {
            bail!("`{title}` could be `{first}` or `{second}`. Give one of these as --title");
        }
        let column = named.pop().map(|(index, heading)| {
            let row = table.rows.iter().find(|row| is_about_points(row));
            match row.and_then(|row| spelling::number(row.cell(Some(index)))) {
                Some(points) if points > 0.0 => Ok(CanvasColumn {
                    heading,
                    points,
                    index,
                }),
                _ => bail!(
                    "it does not say that `{heading}` is worth any points. Set them in Canvas, and \
                     export the gradebook again, with its row Points Possible"
                ),
            }
        });
        Ok(CanvasGradebook {
            assignments,
            column: column.transpose()?,
        })
    }
}

impl Standing {
    /// Moodle's `status` is like "Submitted for grading - 2 days 3 hours late - Graded".
    fn of(participant: &str, grade: &str, status: &str) -> Standing {
        let status = status.to_lowercase();
        let has_a_grade = spelling::number(grade).is_some_and(|grade| grade > 0.0);
        Standing {
            participant: participant.to_string(),
            has_work: has_a_grade || status.starts_with("submitted"),
            is_late: status
                .split(|c: char| !c.is_alphabetic())
                .any(|word| word == "late"),
            is_excused: grade.eq_ignore_ascii_case("ex"),
        }
    }
}

/// Canvas's gradebook has a row that says what each assignment is worth.
fn is_about_points(row: &Row) -> bool {
    row.cells.iter().any(|it| folded(it) == "pointspossible")
}

/// It also lists the account behind its "student view".
fn is_student_view(person: &Person) -> bool {
    ["studenttest", "teststudent"].contains(&&*folded(&person.name))
}

/// Whether a long number was saved like `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.contains('+') && spelling::number(id).is_some() && !id.starts_with('+')
}

struct Columns {
    number: Option<usize>,
    login: Option<usize>,
    email: Option<usize>,
    name: [Option<usize>; 2],
    canvas_id: Option<usize>,
    moodle_id: Option<usize>,
}

impl Columns {
    fn of(table: &Table) -> Columns {
        let has = |headings: &[&str]| table.column(headings).is_some();
        let is_laid_out_so =
            table.column(&["id"]) == Some(1) || table.rows.iter().any(is_about_points);
        let is_canvas = has(&["sisloginid", "sisuserid"])
            || (has(&["student"]) && has(&["section"]) && is_laid_out_so);
        let canvas_id = if is_canvas {
            table.column(&["id"])
        } else {
            None
        };
        let is_moodle = has(&["lastmodifiedgrade"]);
        let moodle_id = if is_moodle {
            table.column(&["identifier"])
        } else {
            None
        };
        let is_own = |column: &usize| ![canvas_id, moodle_id].contains(&Some(*column));
        Columns {
            number: table.column(NUMBER).filter(is_own),
            login: table.column(LOGIN),
            email: table.column(EMAIL),
            name: match (table.column(FIRST_NAME), table.column(LAST_NAME)) {
                (first, last @ Some(_)) => [first.or(table.column(NAME)), last],
                (first, None) => [table.column(NAME).or(first), None],
            },
            canvas_id,
            moodle_id,
        }
    }

    fn person(&self, row: &Row) -> Person {
        let text = |column| row.cell(column).to_string();
        let name = self.name.map(text).join(" ");
        let id = |column| without_decimals(row.cell(column)).to_string();
        let participant = id(self.moodle_id);
        let mut person = Person {
            id: String::new(),
            name: name.trim().replace('\u{a0}', " "),
            email: text(self.email),
            student_number: id(self.number),
            login: id(self.login),
            canvas_id: id(self.canvas_id),
            moodle_id: participant.chars().filter(char::is_ascii_digit).collect(),
        };
        person.id = id_of(&person);
        person
    }
}

/// The id that their submission would have, so that it stays theirs if one comes in late.
fn id_of(person: &Person) -> String {
    let Person { name, .. } = person;
    if !person.canvas_id.is_empty() {
        let letters = name.chars().filter(|c| c.is_alphanumeric() || *c == '_');
        let name = letters.collect::<String>().to_lowercase();
        return format!("{name}_{}", person.canvas_id);
    }
    if !person.moodle_id.is_empty() {
        let name = if name.is_empty() { "Participant" } else { name };
        return format!("{name}_{}", person.moodle_id);
    }
    let known = [&person.student_number, &person.login, &person.email, name];
    let id = known.into_iter().find(|text| !text.is_empty());
    id.cloned().unwrap_or_default()
}
