//! The files for gradebooks, spreadsheets and CI. A held score is in no upload, and not even as
//! a blank, since a blank erases a grade.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use grader::view;
use packing::Zip;
use term::text::{listed, some_of};

use super::gradebook::{Grade, Gradebook};
use super::out::{CANVAS_FEEDBACK, MOODLE_FEEDBACK, Out};
use super::roster::Roster;
use super::{letter, pages};
use crate::lms::{Origin, Score};
use crate::table::{self, Rows, row};
use crate::{canvas, moodle};

/// Writes them, and gives what the instructor must know before uploading.
pub fn write(out: &Out, book: &Gradebook, roster: Option<&Roster>) -> Result<Vec<String>> {
    out.write("junit.xml", junit(book).as_bytes())?;
    out.write_with("grades.csv", |file| {
        let rows = spreadsheet(book);
        // Without this mark Excel garbles accents. With it, some scripts miss the first heading.
        if !rows.iter().flatten().all(|cell| cell.is_ascii()) {
            write!(file, "\u{feff}")?;
        }
        table::write(file, &rows, None)
    })?;

    let settled = book.students.iter().filter(|grade| grade.is_uploaded());
    let scores: Vec<Score> = settled.map(score).collect();
    let (title, maximum) = (book.title, book.assignment.max_score());
    let export = roster.and_then(|roster| roster.export.as_ref());
    let worksheet = roster.and_then(|roster| roster.worksheet.as_ref());
    let for_canvas = canvas::import(export, title, maximum, &scores);
    let for_moodle = moodle::import(worksheet, title, maximum, &scores);
    for (name, import) in [("canvas.csv", &for_canvas), ("moodle.csv", &for_moodle)] {
        out.write_with(name, |file| {
            table::write(file, &import.rows, import.verbatim)
        })?;
    }

    let people = || book.students.iter().map(|grade| grade.person);
    let mut advice = if people().any(|person| !person.canvas_id.is_empty()) {
        for_canvas.advice
    } else if people().any(|person| !person.moodle_id.is_empty()) {
        for_moodle.advice
    } else {
        vec![format!(
            "canvas.csv and moodle.csv are out of {maximum}. For another maximum, give Canvas's \
             gradebook or Moodle's worksheet as --roster"
        )]
    };
    advice.extend(write_feedback(out, book)?);

    let knows_lateness = book
        .students
        .iter()
        .any(|grade| grade.student.is_from_canvas())
        || worksheet.is_some_and(|worksheet| worksheet.status.is_some());
    let lateness = match book.assignment.late_penalty {
        Some(_) if !knows_lateness => Some(
            "nobody gets the late penalty, because lateness cannot be read. Only Canvas's download \
             and the status in Moodle's worksheet show it. Take points off under adjust instead",
        ),
        None if book.students.iter().any(|grade| grade.is_late) => {
            Some("late work has no penalty. --late-penalty gives it one")
        }
        _ => None,
    };
    advice.extend(lateness.map(String::from));
    Ok(advice)
}

fn score<'a>(grade: &'a Grade) -> Score<'a> {
    Score {
        person: grade.person,
        row: grade.student.member.map(|member| &member.row),
        points: grade.score,
        max_points: grade.max_score,
        comment: letter::summary(grade),
    }
}

/// Everyone's feedback in one zip, under the names by which Canvas and Moodle know its owner.
fn write_feedback(out: &Out, book: &Gradebook) -> Result<Vec<String>> {
    // One that this run does not replace would still be there to upload.
    out.remove(CANVAS_FEEDBACK)?;
    out.remove(MOODLE_FEEDBACK)?;
    let mut audiences: BTreeMap<String, (&Origin, Vec<&Grade>)> = BTreeMap::new();
    for grade in &book.students {
        if let Some(origin) = grade.student.origin() {
            let (_, readers) = audiences
                .entry(origin.audience())
                .or_insert((origin, Vec::new()));
            readers.push(grade);
        }
    }
    let (name, advice) = match audiences.values().next() {
        Some((Origin::Canvas { .. }, _)) => (CANVAS_FEEDBACK, canvas::FEEDBACK_ADVICE),
        Some((Origin::Moodle(_), _)) => (MOODLE_FEEDBACK, moodle::FEEDBACK_ADVICE),
        None => return Ok(Vec::new()),
    };
    let (mut zip, mut left_out) = (Zip::default(), Vec::new());
    for (origin, readers) in audiences.into_values() {
        if readers.iter().any(|grade| !grade.is_uploaded()) {
            continue;
        }
        let (first, text) = (readers[0], letter::whole(readers[0]));
        let names = || listed(readers.iter().map(|grade| grade.person.label()));
        let heading = first.team.map_or_else(names, String::from);
        // A whole team gets the one file, so it must say nothing that is meant for one member.
        let has_unknown_readers = first.team.is_some() && first.student.group().is_empty();
        if readers.iter().any(|grade| letter::whole(grade) != text)
            || (has_unknown_readers && first.has_private_reason)
        {
            left_out.push(heading);
            continue;
        }
        let page = || pages::feedback_page(book, first, &heading);
        match origin {
            Origin::Moodle(prefix) => zip.add(&moodle::feedback_name(prefix), &page()?)?,
            // Canvas shows it under the name of the student's own file, so it must be of that type.
            Origin::Canvas { file_name, .. } if packing::is_zip_name(Path::new(file_name)) => {
                let mut inner = Zip::default();
                inner.add("feedback.html", &page()?)?;
                zip.add(file_name, &inner.finish()?)?;
            }
            Origin::Canvas { file_name, .. } => zip.add(file_name, text.as_bytes())?,
        }
    }
    out.write(name, &zip.finish()?)?;
    let mut advice = vec![advice.to_string()];
    if !left_out.is_empty() {
        advice.push(format!(
            "{name} leaves out {}, since a whole team would read what is meant for one member. \
             Send them their pages from feedback/",
            some_of(&left_out)
        ));
    }
    Ok(advice)
}

fn spreadsheet(book: &Gradebook) -> Rows {
    let mut headings = row(["id", "name", "email", "score", "max_score"]);
    headings.extend(
        book.assignment
            .tasks
            .iter()
            .map(|task| task.exercise.id.clone()),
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
                .any(|mark| mark.decisions.change_the_score());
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

fn junit(book: &Gradebook) -> String {
    let reports = book.students.iter().flat_map(|grade| {
        grade
            .exercises
            .iter()
            .map(|mark| (grade.person.id.as_str(), mark.report))
    });
    view::junit(reports) + "\n"
}
