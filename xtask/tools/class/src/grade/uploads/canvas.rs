//! `canvas.csv`, for the gradebook's import.

use anyhow::Result;
use term::text::some_of;

use crate::grade::gradebook::Gradebook;
use crate::grade::out::Out;
use crate::grade::roster::{CanvasGradebook, Roster};
use crate::grade::table::{self, row};

pub(super) fn write(out: &Out, book: &Gradebook, roster: Option<&Roster>) -> Result<Vec<String>> {
    let export = roster.and_then(|roster| roster.canvas.as_ref());
    let column = export.and_then(|export| export.column.as_ref());
    let heading = column.map_or(book.title, |column| &column.heading);
    // Canvas keeps the points of an assignment that it has already.
    let points = column.map_or(book.assignment.max_score(), |column| column.points);
    let mut rows = vec![
        row([
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            heading,
        ]),
        row(["Points Possible", "", "", "", "", &points.to_string()]),
    ];
    for grade in book.settled() {
        let person = grade.person;
        let login = match &*person.login {
            "" => &person.email,
            login => login,
        };
        let (number, score) = (person.school_id(), grade.out_of(points).to_string());
        rows.push(row([
            grade.label(),
            &person.canvas_id,
            number,
            login,
            "",
            &score,
        ]));
    }
    out.write("canvas.csv", |file| table::write(file, &rows))?;
    Ok(vec![advice(book, export)])
}

fn advice(book: &Gradebook, export: Option<&CanvasGradebook>) -> String {
    let (title, most) = (book.title, book.assignment.max_score());
    match export {
        Some(CanvasGradebook {
            column: Some(column),
            ..
        }) => format!(
            "canvas.csv fills in `{}`, scaled from {most} to its {} points",
            column.heading, column.points
        ),
        Some(CanvasGradebook { assignments, .. }) if !assignments.is_empty() => format!(
            "canvas.csv makes a new assignment, `{title}`, of {most} points. To fill in one that \
             is there, name it with --title: {}",
            some_of(assignments)
        ),
        _ => format!(
            "canvas.csv assumes that `{title}` is worth {most} points in Canvas. If it is not, give \
             the gradebook's export as --roster"
        ),
    }
}
