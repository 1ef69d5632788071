//! What the terminal shows at the end.

use std::path::Path;

use grader::report::Status;
use term::progress::filled_cells;
use term::text::{counted, labelled, printable, shortened, wrapped};

use super::gradebook::{Grade, Gradebook};
use super::overrides;

/// Of each kind of remark. The class page has them all.
const MOST_SHOWN: usize = 8;
const BAR: usize = 20;

pub fn text(book: &Gradebook, overrides_applied: usize, out: &Path) -> String {
    let handed_in = book.handed_in().count();
    let mut headline = format!(
        "Graded {}. The mean is {} of {}.",
        counted(handed_in, "submission"),
        book.mean(),
        book.assignment.max_score()
    );
    if handed_in < book.students.len() {
        let missing = book.students.len() - handed_in;
        headline += &format!(" {missing} on the roster handed in nothing.");
    }
    if overrides_applied > 0 {
        headline += &format!(" Applied {}.", counted(overrides_applied, "override"));
    }
    let notes = |is_held: bool| {
        let grades = book.students.iter().filter(move |it| it.is_held == is_held);
        grades.flat_map(|grade| about(grade, grade.remarks()))
    };
    let flags = book
        .students
        .iter()
        .flat_map(|it| about(it, it.flags.clone()));
    let held = format!(
        "Left blank in the uploads until mended, or settled in {}:",
        overrides::FILE
    );
    let shown = printable(&out.join("index.html").display().to_string());
    let mut sections = vec![
        wrapped(&headline),
        pass_rates(book),
        list(&held, notes(true)),
        list("Notes:", book.notes.iter().cloned().chain(notes(false))),
        list("Flagged for your eye, with the score unchanged:", flags),
        format!("next: open {shown}\n      The uploads are beside it: canvas.csv and moodle.csv"),
    ];
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

fn about(grade: &Grade, remarks: Vec<impl AsRef<str>>) -> impl Iterator<Item = String> {
    remarks
        .into_iter()
        .map(|remark| format!("{}: {}", grade.person.id, remark.as_ref()))
}

fn pass_rates(book: &Gradebook) -> String {
    let tasks = &book.assignment.tasks;
    let width = tasks.iter().map(|task| task.exercise.id.len()).max();
    let (width, all) = (width.unwrap_or_default(), book.handed_in().count());
    let line = |index: usize| {
        let reports = book.handed_in().map(|grade| grade.exercises[index].report);
        let passed = reports.filter(|it| it.status == Status::Passed).count();
        let bar = "█".repeat(filled_cells(passed, all, BAR));
        let id = &tasks[index].exercise.id;
        format!("  {id:width$}  {bar:░<BAR$}  {passed} of {all} passed")
    };
    (0..tasks.len()).map(line).collect::<Vec<_>>().join("\n")
}

fn list(heading: &str, mut remarks: impl Iterator<Item = String>) -> String {
    let item = |remark: String| {
        let remark = printable(&remark).replace('\n', "\\n");
        labelled("  - ", &shortened(&remark, 400))
    };
    let mut lines: Vec<_> = remarks.by_ref().take(MOST_SHOWN).map(item).collect();
    match remarks.count() {
        0 if lines.is_empty() => return String::new(),
        0 => {}
        more => lines.push(format!("  and {more} more, on the class page")),
    }
    format!("{heading}\n{}", lines.join("\n"))
}
