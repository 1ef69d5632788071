//! The grades as CSV: for a spreadsheet, for Canvas and for Moodle.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;

use super::assignment::rounded;
use super::gradebook::{Grade, Gradebook};
use super::out::Out;
use super::roster::{Member, Roster, Worksheet};
use super::{spelling, table};

type Rows = Vec<Vec<String>>;

pub fn write(out: &Out, book: &Gradebook, roster: Option<&Roster>) -> Result<()> {
    out.write("grades.csv", |file| {
        let rows = grades(book);
        // Without this mark Excel garbles accents. With it, some scripts miss the first heading.
        if !rows.iter().flatten().all(|cell| cell.is_ascii()) {
            write!(file, "\u{feff}")?;
        }
        table::write(file, &rows)
    })?;
    out.write("canvas.csv", |file| table::write(file, &canvas(book)))?;
    let has_participants = book
        .students
        .iter()
        .any(|it| !it.person.moodle_id.is_empty());
    let moodle = match roster.and_then(|it| Some((it.worksheet.as_ref()?, &it.members))) {
        Some((worksheet, members)) => filled_in(book, worksheet, members),
        None if has_participants => new_worksheet(book),
        None => moodle_gradebook(book),
    };
    out.write("moodle.csv", |file| table::write(file, &moodle))
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// Both systems skip a blank, so a held score is not uploaded.
fn upload(grade: &Grade) -> String {
    if grade.is_held {
        String::new()
    } else {
        grade.score.to_string()
    }
}

/// The number that a school's systems are likeliest to know them by.
fn student_number<'a>(grade: &Grade<'a>) -> &'a str {
    let person = grade.person;
    let known = [&person.student_number, &person.canvas_id, &person.moodle_id];
    if known.iter().all(|id| id.is_empty()) {
        &person.id
    } else {
        &person.student_number
    }
}

fn grades(book: &Gradebook) -> Rows {
    let mut headings = row(["id", "name", "email", "score", "max_score"]);
    headings.extend(
        book.assignment
            .tasks
            .iter()
            .map(|it| it.exercise.id.clone()),
    );
    headings.extend(row([
        "submitted",
        "late",
        "held",
        "overridden",
        "flags",
        "notes",
    ]));
    let mut rows = vec![headings];
    for grade in &book.students {
        let mut cells = row([&grade.person.id, &grade.person.name, &grade.person.email]);
        let scores = grade.exercises.iter().map(|mark| mark.score);
        let scores = [grade.score, grade.max_score].into_iter().chain(scores);
        cells.extend(scores.map(|score| score.to_string()));
        let is_overridden =
            grade.overridden.is_some() || grade.exercises.iter().any(|it| it.overridden.is_some());
        let facts = [
            grade.has_handed_in,
            grade.is_late,
            grade.is_held,
            is_overridden,
        ];
        cells.extend(row(facts.map(|fact| if fact { "yes" } else { "no" })));
        cells.extend([grade.flags.join(". "), grade.notes.join(". ")]);
        rows.push(cells);
    }
    rows
}

fn canvas(book: &Gradebook) -> Rows {
    let most = book.assignment.max_score().to_string();
    let mut rows = vec![
        row([
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            book.title,
        ]),
        row(["Points Possible", "", "", "", "", &most]),
    ];
    for grade in &book.students {
        let person = grade.person;
        let login = match &*person.login {
            "" => &person.email,
            login => login,
        };
        let (name, number) = (grade.label(), student_number(grade));
        rows.push(row([
            name,
            &person.canvas_id,
            number,
            login,
            "",
            &upload(grade),
        ]));
    }
    rows
}

/// The instructor's own worksheet, with each grade scaled to its maximum.
fn filled_in(book: &Gradebook, worksheet: &Worksheet, members: &[Member]) -> Rows {
    let grades = book.students.iter().filter(|grade| !grade.is_held);
    let grades: BTreeMap<_, _> = grades
        .filter_map(|grade| Some((grade.member?, grade)))
        .collect();
    let mut rows = vec![worksheet.headings.clone()];
    for (index, member) in members.iter().enumerate() {
        let mut cells = member.row.cells.clone();
        cells.resize(worksheet.headings.len(), String::new());
        if let Some(grade) = grades.get(&index) {
            let maximum = member.row.cell(worksheet.maximum);
            let scale = match spelling::number(maximum) {
                Some(most) if grade.max_score > 0.0 => most / grade.max_score,
                _ => 1.0,
            };
            let score = rounded(grade.score * scale);
            // Moodle reads numbers as it writes them, in the teacher's language.
            let mark = if maximum.contains(',') { "," } else { "." };
            cells[worksheet.grade] = score.to_string().replace('.', mark);
        }
        rows.push(cells);
    }
    rows
}

/// The columns that an assignment's "Upload grading worksheet" needs.
fn new_worksheet(book: &Gradebook) -> Rows {
    let mut rows = vec![row([
        "Identifier",
        "Full name",
        "Grade",
        "Last modified (grade)",
    ])];
    for grade in book
        .students
        .iter()
        .filter(|grade| !grade.person.moodle_id.is_empty())
    {
        let identifier = format!("Participant {}", grade.person.moodle_id);
        rows.push(row([&identifier, grade.label(), &upload(grade), "-"]));
    }
    rows
}

/// For the gradebook's own import, which asks what column names the student.
fn moodle_gradebook(book: &Gradebook) -> Rows {
    let mut rows = vec![row([
        "ID number",
        "Username",
        "Email address",
        "Full name",
        book.title,
    ])];
    for grade in &book.students {
        let (login, email) = (&grade.person.login, &grade.person.email);
        rows.push(row([
            student_number(grade),
            login,
            email,
            grade.label(),
            &upload(grade),
        ]));
    }
    rows
}
