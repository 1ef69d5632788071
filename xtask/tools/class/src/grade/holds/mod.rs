//! The rule of `grade`: a score is uploaded only if nothing unexplained could change it.
//!
//! What can be unexplained is a file, an upload with no owner, a word of the roster, or something
//! that an earlier run saw. Each becomes a hold on the scores that it could change.

mod class;
mod roster;
mod rows;
mod work;

use std::collections::BTreeSet;

use term::text::some_of;

use self::class::Class;
use super::gradebook::Gradebook;
use super::history::History;
use super::overrides::{FILE, Overrides};
use crate::intake::Download;

pub fn apply(book: &mut Gradebook, download: &Download, overrides: &Overrides, history: &History) {
    let class = Class::new(&book.students, download, history);
    let knows_lateness = book
        .students
        .iter()
        .any(|grade| roster::shows_lateness(grade.student));
    for grade in &mut book.students {
        grade.past = history.past(grade);
    }
    for index in 0..book.students.len() {
        book.students[index].past.entered =
            roster::entered_grade(&book.students[index], &book.students);
        let grade = &book.students[index];
        let mut holds = rows::for_unapplied_points(grade, overrides);
        holds.extend(roster::for_entered_grade(grade));
        // A total that the instructor set stands, unless it is outdated.
        if grade.decisions.set.is_none() {
            holds.extend(work::for_ungraded_files(grade));
            holds.extend(work::for_versions(grade));
            holds.extend(rows::for_shared_correction(grade, overrides));
            holds.extend(work::for_breakdown(grade));
            holds.extend(work::for_rival_uploads(grade, &book.students));
            holds.extend(roster::for_standing(grade));
            if book.assignment.late_penalty.is_some() {
                holds.extend(roster::for_lateness(grade, knows_lateness));
            }
            holds.extend(class.holds(grade));
        }
        let grade = &mut book.students[index];
        grade.holds = holds;
        rows::hold_outdated_overrides(grade, overrides, history, &class);
    }
    rows::dismiss(book, overrides, history);
    roster::hold_split_canvas_groups(&mut book.students);
    for grade in &mut book.students {
        grade.is_held = !grade.holds.is_empty();
        let causes = grade.holds.iter().map(|hold| hold.cause.clone());
        grade.notes.extend(causes);
        roster::forget_replaced_uploads(grade);
    }
    let headings: BTreeSet<_> = overrides.unread.iter().map(|cell| &cell.heading).collect();
    for heading in headings {
        let note = format!("the column `{heading}` of {FILE} is not read");
        book.notes.push(note);
    }
    if !download.strays.is_empty() {
        let note = format!("named after no student: {}", some_of(&download.strays));
        book.notes.push(note);
    }
}
