//! `moodle.csv`: a grading worksheet, or else a file for the gradebook's import.

use std::collections::BTreeMap;

use anyhow::Result;
use maud::html;
use term::text::printable;

use crate::grade::gradebook::{Grade, Gradebook};
use crate::grade::letter;
use crate::grade::out::Out;
use crate::grade::roster::{Member, Roster, Worksheet};
use crate::grade::table::{self, Rows, row};
use crate::spelling;

/// Around the kit's part of a comment, so that the next run replaces that and keeps the teacher's.
const START: &str = "Automatic feedback:";
const END: &str = "(End of the automatic feedback.)";
const LINE_BREAK: &str = "<br>";

const OVERWRITE: &str = "Moodle skips everyone who was graded since the worksheet was downloaded. \
    To upload a second time, tick \"Allow updating records that have been modified more recently\"";

pub(super) fn write(out: &Out, book: &Gradebook, roster: Option<&Roster>) -> Result<Vec<String>> {
    let worksheet = roster.and_then(|it| Some((it.worksheet.as_ref()?, &it.members)));
    let has_participants = book
        .students
        .iter()
        .any(|it| !it.person.moodle_id.is_empty());
    let rows = match worksheet {
        Some((worksheet, members)) => filled_in(book, worksheet, members),
        None if has_participants => new_worksheet(book),
        None => for_the_gradebook(book),
    };
    // Moodle takes in the comments as they stand, so nothing may be put in front of the teacher's.
    let verbatim = worksheet.and_then(|(worksheet, _)| worksheet.comments);
    out.write("moodle.csv", |file| {
        table::write_except(file, &rows, verbatim)
    })?;

    let most = book.assignment.max_score();
    let scale = match worksheet {
        Some((
            Worksheet {
                maximum: Some(_), ..
            },
            _,
        )) => {
            format!("moodle.csv is your worksheet, scaled from {most} to its maximum")
        }
        _ => format!(
            "moodle.csv assumes a maximum grade of {most}, and no teams. Otherwise, give the \
             grading worksheet as --roster"
        ),
    };
    Ok(vec![scale, OVERWRITE.to_string()])
}

/// The instructor's own worksheet, with each grade scaled to its maximum.
fn filled_in(book: &Gradebook, worksheet: &Worksheet, members: &[Member]) -> Rows {
    let grades: BTreeMap<_, _> = book
        .settled()
        .filter_map(|grade| Some((grade.student.member?, grade)))
        .collect();
    let mut rows = vec![worksheet.headings.clone()];
    for (index, grade) in grades {
        let row = &members[index].row;
        let mut cells = row.cells.clone();
        cells.resize(worksheet.headings.len(), String::new());
        let maximum = row.cell(worksheet.maximum);
        let score = spelling::number(maximum).map_or(grade.score, |most| grade.out_of(most));
        // Moodle reads numbers as it writes them, in the teacher's language.
        let mark = if maximum.contains(',') { "," } else { "." };
        cells[worksheet.grade] = score.to_string().replace('.', mark);
        if let Some(column) = worksheet.comments {
            cells[column] = with_feedback(&cells[column], grade);
        }
        rows.push(cells);
    }
    rows
}

/// A comment is HTML.
fn with_feedback(comment: &str, grade: &Grade) -> String {
    let lines = letter::summary(grade);
    let lines: Vec<String> = lines
        .iter()
        .map(|line| html! { (printable(line)) }.0)
        .collect();
    let ours = format!("{START} {}{LINE_BREAK}{END}", lines.join(LINE_BREAK));
    let earlier = comment
        .split_once(START)
        .and_then(|(before, rest)| Some((before, rest.rsplit_once(END)?.1)));
    match earlier {
        Some((before, after)) => format!("{before}{ours}{after}"),
        None if comment.trim().is_empty() => ours,
        None => format!("{comment}{LINE_BREAK}{ours}"),
    }
}

/// The columns that "Upload grading worksheet" needs. Comments would replace the teacher's unseen.
fn new_worksheet(book: &Gradebook) -> Rows {
    let mut rows = vec![row([
        "Identifier",
        "Full name",
        "Grade",
        "Last modified (grade)",
    ])];
    for grade in book.settled().filter(|it| !it.person.moodle_id.is_empty()) {
        let identifier = format!("Participant {}", grade.person.moodle_id);
        rows.push(row([
            &identifier,
            grade.label(),
            &grade.score.to_string(),
            "-",
        ]));
    }
    rows
}

/// The gradebook's own import asks what column names the student.
fn for_the_gradebook(book: &Gradebook) -> Rows {
    let mut rows = vec![row([
        "ID number",
        "Username",
        "Email address",
        "Full name",
        book.title,
    ])];
    for grade in book.settled() {
        let (person, score) = (grade.person, grade.score.to_string());
        rows.push(row([
            person.school_id(),
            &person.login,
            &person.email,
            grade.label(),
            &score,
        ]));
    }
    rows
}
