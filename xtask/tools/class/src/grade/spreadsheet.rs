//! `grades.csv`: the grades, for a spreadsheet.

use std::io::Write;

use anyhow::Result;

use super::gradebook::Gradebook;
use super::out::Out;
use super::table::{self, Rows, row};

pub fn write(out: &Out, book: &Gradebook) -> Result<()> {
    out.write("grades.csv", |file| {
        let rows = grades(book);
        // Without this mark Excel garbles accents. With it, some scripts miss the first heading.
        if !rows.iter().flatten().all(|cell| cell.is_ascii()) {
            write!(file, "\u{feff}")?;
        }
        table::write(file, &rows)
    })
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
        let is_overridden = grade.decisions.change_the_score()
            || grade
                .exercises
                .iter()
                .any(|it| it.decisions.change_the_score());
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
