//! Canvas: the names in its download, its gradebook's export, and the file that it imports.

use anyhow::{Result, bail};
use term::text::some_of;

use crate::lms::{Import, Origin, ParsedName, Score, Sender, Standing, is_id};
use crate::person::{Person, folded, without_decimals};
use crate::table::{self, Row, Table, row};

pub const FEEDBACK_ADVICE: &str = "canvas-feedback.zip goes back with \"Re-Upload Submissions\"";

/// `NAME[_LATE]_USER_UPLOAD_FILE`, or `[LATE_]anon_ID_UPLOAD_FILE` under anonymous grading.
/// Typed text and links have `text.html` or `link.html` in the place of `UPLOAD_FILE`.
pub fn parse_name(file_name: &str, known_users: &[&str]) -> Option<ParsedName> {
    let words: Vec<_> = file_name.split('_').collect();
    let anonymous = match words[..] {
        ["anon", ..] => Some(1),
        ["LATE", "anon", ..] => Some(2),
        _ => None,
    };
    let may_be_the_user = |index: usize| {
        let is_followed = match words[index + 1..] {
            ["text.html" | "link.html"] => true,
            [upload, _, ..] => is_id(upload),
            _ => false,
        };
        is_followed && (is_id(words[index]) || anonymous == Some(index))
    };
    // Our own file names start with a number, and a group's name may end in one.
    let mut user = (1..words.len()).find(|&index| may_be_the_user(index))?;
    let has_rival = anonymous.is_none() && may_be_the_user(user + 1);
    if has_rival && is_part_of_the_name(&words[user - 1..], known_users) {
        user += 1;
    }
    let (is_late, name) = match &words[..user] {
        ["LATE", name @ ..] => (true, name),
        [name @ .., late] if !name.is_empty() && late.eq_ignore_ascii_case("late") => (true, name),
        name => (false, name),
    };
    let upload = words[user + 1].parse().ok();
    let mut person = Person {
        id: format!("{}_{}", name.join("_"), words[user]),
        ..Person::default()
    };
    if anonymous != Some(user) {
        person.name = name.join("_");
        person.canvas_id = words[user].to_string();
    }
    let origin = upload.map(|upload| Origin::Canvas {
        file_name: file_name.to_string(),
        upload,
    });
    Some(ParsedName {
        sender: Sender {
            person,
            team: None,
            origin,
            is_late,
        },
        upload: upload.unwrap_or_default(),
        rest: words[user + 1 + usize::from(upload.is_some())..].join("_"),
    })
}

/// Whether the first of three numbers in a row belongs to a name, as in `team_1_101_9001_work.zip`.
/// `words` start just before them.
fn is_part_of_the_name(words: &[&str], known_users: &[&str]) -> bool {
    let [before, first, second, third, ..] = words else {
        return false;
    };
    let number = |word: &str| word.parse().unwrap_or(0_u64);
    match (known_users.contains(first), known_users.contains(second)) {
        _ if *before == "LATE" => false,
        (true, false) => false,
        (false, true) => true,
        // A class has few groups, and a Canvas site has more uploads than users.
        _ => number(first) < 100 && number(second) < number(third),
    }
}

/// The id that [`parse_name`] would give this user's work.
pub fn id_of(person: &Person) -> String {
    let is_kept = |symbol: &char| symbol.is_alphanumeric() || *symbol == '_';
    let name: String = person.name.chars().filter(is_kept).collect();
    format!("{}_{}", name.to_lowercase(), person.canvas_id)
}

/// Canvas names a group's work after the group, and gives it the user id of one member.
pub fn is_sent_for_a_group(sender: &Person, member: &Person) -> bool {
    !sender.canvas_id.is_empty()
        && member.canvas_id == sender.canvas_id
        && !member.names().contains(&folded(&sender.name))
}

/// What to do about an upload from anonymous grading, if `sender`'s is one.
pub fn anonymity_note(sender: &Sender) -> Option<&'static str> {
    let is_from_canvas = matches!(sender.origin, Some(Origin::Canvas { .. }));
    (is_from_canvas && sender.person.canvas_id.is_empty()).then_some(
        "Canvas hides whose work this is, so its score cannot be imported. Enter it by hand, or \
         download the submissions again when grading is no longer anonymous",
    )
}

/// The column of user ids, if `table` is the gradebook's export.
pub fn id_column(table: &Table) -> Option<usize> {
    let has = |headings: &[&str]| table.column(headings).is_some();
    let column = table.column(&["id"])?;
    let has_the_layout = column == 1 || table.rows.iter().any(is_points_row);
    let is_export = has(&["sisloginid", "sisuserid"])
        || (has(&["student"]) && has(&["section"]) && has_the_layout);
    is_export.then_some(column)
}

/// The user ids in `table`, if it is the gradebook's export.
pub fn users(table: &Table) -> Vec<&str> {
    let column = id_column(table);
    table
        .rows
        .iter()
        .map(|row| without_decimals(row.cell(column)))
        .collect()
}

/// The export has a row that says what each assignment is worth.
pub fn is_points_row(row: &Row) -> bool {
    row.cells
        .iter()
        .any(|cell| folded(cell) == "pointspossible")
}

/// Besides the students, it lists the points and the account behind "Student View".
pub fn is_no_student(row: &Row, person: &Person) -> bool {
    is_points_row(row) || ["studenttest", "teststudent"].contains(&&*folded(&person.name))
}

/// What the gradebook's export says about assignments.
pub struct Export {
    /// The heading of each, such as `N-Queens (123)`.
    assignments: Vec<String>,
    /// The one that is being graded, if it is there.
    column: Option<Column>,
}

struct Column {
    index: usize,
    heading: String,
    points: f64,
}

impl Export {
    /// `title` names the assignment that is being graded.
    pub fn read(table: &Table, title: &str) -> Result<Export> {
        let (mut assignments, mut named) = (Vec::new(), Vec::new());
        for (index, heading) in table.headings.iter().map(|text| text.trim()).enumerate() {
            if let Some((name, id)) = heading.rsplit_once(" (")
                && id.strip_suffix(')').is_some_and(is_id)
            {
                assignments.push(heading.to_string());
                if [folded(name), folded(heading)].contains(&folded(title)) {
                    named.push((index, heading.to_string()));
                }
            }
        }
        if let [(_, first), (_, second), ..] = &named[..] {
            bail!("`{title}` could be `{first}` or `{second}`. Give one of these as --title");
        }
        let mut column = None;
        if let Some((index, heading)) = named.pop() {
            let row = table.rows.iter().find(|row| is_points_row(row));
            let points = row.and_then(|row| table::maximum(row.cell(Some(index))));
            let Some(points) = points.filter(|points| *points > 0.0) else {
                bail!(
                    "it does not say that `{heading}` is worth any points, written like 1000 or \
                     1,000.00. Set them in Canvas, and export the gradebook again, with its row \
                     Points Possible"
                );
            };
            column = Some(Column {
                index,
                heading,
                points,
            });
        }
        Ok(Export {
            assignments,
            column,
        })
    }

    pub fn standing(&self, row: &Row) -> Standing {
        let column = self.column.as_ref();
        Standing {
            grade: row.cell(column.map(|column| column.index)).to_string(),
            maximum: column.map(|column| column.points),
            ..Standing::default()
        }
    }
}

/// `canvas.csv`.
pub fn import(export: Option<&Export>, title: &str, maximum: f64, scores: &[Score]) -> Import {
    let column = export.and_then(|export| export.column.as_ref());
    let heading = importable(column.map_or(title, |column| &column.heading));
    // Canvas keeps the points of an assignment that it has already.
    let points = column.map_or(maximum, |column| column.points);
    let mut rows = vec![
        row([
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            &heading,
        ]),
        row(["Points Possible", "", "", "", "", &points.to_string()]),
    ];
    for score in scores {
        let person = score.person;
        let login = if person.login.is_empty() {
            &person.email
        } else {
            &person.login
        };
        let (name, number) = (person.label(), person.school_id());
        let score = score.out_of(points).to_string();
        rows.push(row([name, &person.canvas_id, number, login, "", &score]));
    }
    let advice = match (column, export) {
        (Some(Column { heading, .. }), _) => {
            format!("canvas.csv fills in `{heading}`, scaled from {maximum} to its {points} points")
        }
        (None, Some(export)) if !export.assignments.is_empty() => format!(
            "canvas.csv makes a new assignment, `{heading}`, of {maximum} points. To fill in one \
             that is there, name it with --title: {}",
            some_of(&export.assignments)
        ),
        _ => format!(
            "canvas.csv assumes that `{heading}` is worth {maximum} points in Canvas. If it is \
             not, give the gradebook's export as --roster"
        ),
    };
    Import {
        rows,
        verbatim: None,
        advice: vec![advice],
    }
}

/// The importer drops a column whose heading holds words like "Final Score". It finds an
/// assignment by the id in brackets, so the words before that id can be changed.
fn importable(heading: &str) -> String {
    let mut heading = heading.to_string();
    for first in ["Current", "Final", "Override"] {
        for second in ["Score", "Points", "Grade", "Status"] {
            heading = heading.replace(&format!("{first} {second}"), &format!("{first}-{second}"));
        }
    }
    heading
}

#[cfg(test)]
mod tests;
