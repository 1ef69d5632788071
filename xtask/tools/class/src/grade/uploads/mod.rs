//! What goes back into Canvas or Moodle. A held score is in none of it, since a blank erases a grade.

mod canvas;
mod feedback;
mod moodle;

use anyhow::Result;

use super::gradebook::Gradebook;
use super::out::Out;
use super::roster::Roster;

/// Writes the uploads, and gives what the instructor must know before sending them.
pub fn write(out: &Out, book: &Gradebook, roster: Option<&Roster>) -> Result<Vec<String>> {
    let for_canvas = canvas::write(out, book, roster)?;
    let for_moodle = moodle::write(out, book, roster)?;
    let mut people = book.students.iter().map(|grade| grade.person);
    let mut advice = if people.clone().any(|person| !person.canvas_id.is_empty()) {
        for_canvas
    } else if people.any(|person| !person.moodle_id.is_empty()) {
        for_moodle
    } else {
        vec![format!(
            "canvas.csv and moodle.csv are out of {}. For another maximum, give Canvas's gradebook \
             or Moodle's worksheet as --roster",
            book.assignment.max_score()
        )]
    };
    advice.extend(feedback::write(out, book)?);
    let is_late = book.students.iter().any(|grade| grade.is_late);
    if is_late && book.assignment.late_penalty.is_none() {
        advice.push("late work has no penalty. --late-penalty gives it one".to_string());
    }
    Ok(advice)
}
