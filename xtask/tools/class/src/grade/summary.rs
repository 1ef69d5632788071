//! What the terminal shows at the end.

use std::path::Path;

use term::progress::filled_cells;
use term::text::{counted, labelled, printable, shortened, some_of, wrapped};

use super::gradebook::{Gradebook, Hold, Remarks};
use super::overrides;

/// Of each kind of remark. The class page has them all.
const MAX_SHOWN: usize = 8;
const LONGEST_ITEM: usize = 700;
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
    let held = format!(
        "Held, and left out of the uploads. Rows go in {}:",
        overrides::FILE
    );
    let holds = book.grouped(|grade| &grade.holds).into_iter();
    let holds = holds.map(|(Hold { cause, advice, row }, students)| {
        let line = item(&format!("{}: {cause}. {advice}", ids(book, &students)));
        // A row is not wrapped, so that it can be copied.
        let row = row.iter().map(|row| format!("\n      {}", one_line(row)));
        line + &row.collect::<String>()
    });
    let changes = book.grouped(|grade| grade.change.as_slice());
    let notes = book.grouped(|grade| grade.plain_notes());
    let shown = printable(&out.join("index.html").display().to_string());
    let mut sections = vec![
        wrapped(&headline),
        pass_rates(book),
        list(&held, holds.collect()),
        list(
            "Changed since the last run:",
            items(book, &book.changes, changes),
        ),
        list("Notes:", items(book, &book.notes, notes)),
        list(
            "Flagged for you to read:",
            items(book, &[], book.grouped(|grade| &grade.flags)),
        ),
        list(
            "Before you upload:",
            items(book, &book.upload_advice, Vec::new()),
        ),
        format!("next: open {shown}. The uploads are beside it"),
    ];
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

fn ids(book: &Gradebook, students: &[usize]) -> String {
    let ids = students
        .iter()
        .map(|&index| &book.students[index].person.id);
    some_of(&ids.collect::<Vec<_>>())
}

/// The remarks about the class, and then those about students.
fn items(book: &Gradebook, general: &[String], remarks: Remarks) -> Vec<String> {
    let remarks = remarks
        .iter()
        .map(|(text, students)| format!("{}: {text}", ids(book, students)));
    general
        .iter()
        .cloned()
        .chain(remarks)
        .map(|text| item(&text))
        .collect()
}

fn item(text: &str) -> String {
    labelled("  - ", &shortened(&one_line(text), LONGEST_ITEM))
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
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

fn list(heading: &str, mut items: Vec<String>) -> String {
    if items.is_empty() {
        return String::new();
    }
    if items.len() > MAX_SHOWN {
        let more = items.split_off(MAX_SHOWN).len();
        items.push(format!("  and {more} more, on the class page"));
    }
    format!("{heading}\n{}", items.join("\n"))
}
