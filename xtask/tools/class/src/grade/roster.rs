//! The list of who is in the class: a plain one, Canvas's gradebook or Moodle's worksheet.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::intake::Download;
use crate::lms::Standing;
use crate::person::{Person, folded, without_decimals};
use crate::table::{self, Row, Table};
use crate::{canvas, moodle};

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

/// How a folded cell says that nothing was handed in.
const NOTHING: &[&str] = &[
    "",
    "0",
    "false",
    "missing",
    "na",
    "no",
    "none",
    "nosubmission",
    "notsubmitted",
];

pub struct Roster {
    pub members: Vec<Member>,
    pub worksheet: Option<moodle::Worksheet>,
    pub export: Option<canvas::Export>,
}

pub struct Member {
    pub person: Person,
    pub group: String,
    pub section: String,
    /// The heading of a column that may name teams, but is not read.
    pub unread_teams: Option<String>,
    pub standing: Standing,
    pub row: Row,
}

impl Roster {
    pub fn table(path: &Path) -> Result<Table> {
        let known = [NUMBER, LOGIN, EMAIL, NAME, FIRST_NAME, LAST_NAME].concat();
        Table::read(path, &known).with_context(|| unusable(path))
    }

    /// `title` is the assignment's name.
    pub fn new(path: &Path, table: &Table, title: &str, download: &Download) -> Result<Roster> {
        let read = || -> Result<Roster> {
            let senders = download
                .uploads
                .iter()
                .map(|upload| &*upload.sender.person.name);
            let export = canvas::id_column(table).map(|_| canvas::Export::read(table, title));
            let mut roster = Roster {
                members: Vec::new(),
                worksheet: moodle::Worksheet::read(table, &senders.collect::<Vec<_>>())?,
                export: export.transpose()?,
            };
            roster.add_members(table, title)?;
            Ok(roster)
        };
        read().with_context(|| unusable(path))
    }

    fn add_members(&mut self, table: &Table, title: &str) -> Result<()> {
        let columns = Columns::of(table, self.worksheet.as_ref());
        let grade = table.headings.iter().position(|heading| {
            folded(moodle::item_name(heading).unwrap_or(heading)) == folded(title)
        });
        let mut teams = columns_about(table, &["group", "team", "partner", "pair"]);
        let unread_teams = teams.find(|&column| Some(column) != columns.group);
        let section = table.column(&["section", "sections"]);
        let signs: Vec<usize> = columns_about(table, &["submi", "repository"]).collect();
        let mut seen: BTreeMap<String, usize> = BTreeMap::new();
        for row in &table.rows {
            let (person, line) = (columns.person(row), row.line);
            if folded(&person.id).is_empty() || canvas::is_no_student(row, &person) {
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
            let group = row.cell(columns.group).to_string();
            if let Some(first) = seen.get(&person.id).map(|&index| &self.members[index]) {
                // Someone in two sections is often listed twice.
                ensure!(
                    first.person == person && first.group == group && person.id != person.name,
                    "lines {} and {line} are both `{}`. Give each student one row, with an \
                     id of their own",
                    first.row.line,
                    person.id
                );
                continue;
            }
            seen.insert(person.id.clone(), self.members.len());
            let standing = match (&self.export, &self.worksheet) {
                (Some(export), _) => export.standing(row),
                (None, Some(worksheet)) => worksheet.standing(row),
                (None, None) => Standing {
                    grade: row.cell(grade).to_string(),
                    sign_of_work: signs
                        .iter()
                        .find(|&&column| !NOTHING.contains(&&*folded(row.cell(Some(column)))))
                        .map(|&column| format!("under `{}`", table.headings[column])),
                    ..Standing::default()
                },
            };
            self.members.push(Member {
                person,
                group,
                section: row.cell(section).to_string(),
                unread_teams: unread_teams.map(|column| table.headings[column].clone()),
                standing,
                row: row.clone(),
            });
        }
        ensure!(
            !self.members.is_empty(),
            "it lists nobody, or has no headings that are known. Head its columns id, name, email \
             or username"
        );
        Ok(())
    }
}

/// The columns whose heading has one of these `words`, apart from a gradebook's assignments.
fn columns_about(table: &Table, words: &[&str]) -> impl Iterator<Item = usize> {
    let points = table.rows.iter().find(|row| canvas::is_points_row(row));
    (0..table.headings.len()).filter(move |&column| {
        let heading = &table.headings[column];
        let has_points = points.is_some_and(|row| !row.cell(Some(column)).is_empty());
        let is_assignment = has_points || moodle::item_name(heading).is_some();
        !is_assignment && words.iter().any(|word| folded(heading).contains(word))
    })
}

fn unusable(path: &Path) -> String {
    format!("the roster {} cannot be used", path.display())
}

/// Whether a long number was saved like `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.contains('+') && table::number(id).is_some() && !id.starts_with('+')
}

struct Columns {
    number: Option<usize>,
    login: Option<usize>,
    email: Option<usize>,
    name: [Option<usize>; 2],
    group: Option<usize>,
    canvas_id: Option<usize>,
    moodle_id: Option<usize>,
}

impl Columns {
    fn of(table: &Table, worksheet: Option<&moodle::Worksheet>) -> Columns {
        let canvas_id = canvas::id_column(table);
        let moodle_id = worksheet.map(|worksheet| worksheet.identifier);
        let is_own = |column: &usize| ![canvas_id, moodle_id].contains(&Some(*column));
        let name = table.column(NAME).or_else(|| worksheet?.name);
        Columns {
            number: table.column(NUMBER).filter(is_own),
            login: table.column(LOGIN),
            email: table.column(EMAIL).or_else(|| worksheet?.email),
            name: match (table.column(FIRST_NAME), table.column(LAST_NAME)) {
                (first, last @ Some(_)) => [first.or(name), last],
                (first, None) => [name.or(first), None],
            },
            group: table.column(GROUP).or_else(|| worksheet?.group),
            canvas_id,
            moodle_id,
        }
    }

    /// Their id is the one that their submission would have, so that it stays if one comes in late.
    fn person(&self, row: &Row) -> Person {
        let id = |column| without_decimals(row.cell(column)).to_string();
        let name = self.name.map(|column| row.cell(column)).join(" ");
        let mut person = Person {
            id: String::new(),
            name: name.trim().replace('\u{a0}', " "),
            email: row.cell(self.email).to_string(),
            student_number: id(self.number),
            login: id(self.login),
            canvas_id: id(self.canvas_id),
            moodle_id: id(self.moodle_id)
                .chars()
                .filter(char::is_ascii_digit)
                .collect(),
        };
        person.id = if !person.canvas_id.is_empty() {
            canvas::id_of(&person)
        } else if !person.moodle_id.is_empty() {
            moodle::id_of(&person)
        } else {
            let known = [
                &person.student_number,
                &person.login,
                &person.email,
                &person.name,
            ];
            known
                .into_iter()
                .find(|text| !text.is_empty())
                .cloned()
                .unwrap_or_default()
        };
        person
    }
}
