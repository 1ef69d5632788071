//! What the terminal shows at the end.

use std::path::Path;

use term::progress::filled_cells;
use term::text::{counted, labelled, printable, shortened, some_of, wrapped};

use super::attention::{self, Remark};
use super::gradebook::Gradebook;
use super::overrides;

/// Of each kind of remark. The class page has them all.
const MOST_SHOWN: usize = 8;
const BAR: usize = 20;

pub fn text(
    book: &Gradebook,
    overrides_applied: usize,
    upload_advice: &[String],
    out: &Path,
) -> String {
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
    let held = format!(
        "Left out of the uploads until mended, or settled in {}:",
        overrides::FILE
    );
    let shown = printable(&out.join("index.html").display().to_string());
    let mut sections = vec![
        wrapped(&headline),
        pass_rates(book),
        list(&held, about(book, attention::holds(book))),
        list(
            "Notes:",
            book.notes
                .iter()
                .cloned()
                .chain(about(book, attention::notes(book))),
        ),
        list(
            "Flagged for your eye, with the score unchanged:",
            about(book, attention::flags(book)),
        ),
        list("Before you upload:", upload_advice.iter().cloned()),
        format!("next: open {shown}. The uploads are beside it"),
    ];
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

fn about(book: &Gradebook, remarks: Vec<Remark>) -> impl Iterator<Item = String> {
    remarks.into_iter().map(|Remark { text, students }| {
        let ids: Vec<_> = students
            .iter()
            .map(|&it| &book.students[it].person.id)
            .collect();
        format!("{}: {text}", some_of(&ids))
    })
}

fn pass_rates(book: &Gradebook) -> String {
    let tasks = &book.assignment.tasks;
    let width = tasks.iter().map(|task| task.exercise.id.len()).max();
    let (width, all) = (width.unwrap_or_default(), book.handed_in().count());
    let line = |index: usize| {
        let passed = book.passed(index);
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
