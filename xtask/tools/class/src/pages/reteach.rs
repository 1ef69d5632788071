//! The commonest ways to fail, each with a board to put on a slide.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use course::Course;
use grader::explain::text::{counted, printable};
use grader::mistakes;
use grader::report::{Cause, TestReport};
use maud::{Markup, html};

use crate::gradebook::Gradebook;

const MOST_SHOWN: usize = 12;

/// The students who fail one function in one way.
struct Group<'a> {
    task: usize,
    example: &'a TestReport,
    students: Vec<usize>,
}

/// A known mistake groups by its id. Any other failure groups by the simplest call that fails.
fn groups<'a>(book: &Gradebook<'a>) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::new();
    for (student, grade) in book.students.iter().enumerate() {
        for (task, mark) in grade.exercises.iter().enumerate() {
            for example in mark.report.main_failures() {
                let way = match (&example.mistake, example.cause) {
                    (Some(id), _) => id.clone(),
                    (None, Some(Cause::WrongAnswer)) => {
                        format!("{:?}", (&example.call, &example.board, &example.actual))
                    }
                    (None, cause) => format!("{cause:?}"),
                };
                let students = Vec::new();
                let group = groups.entry((task, &example.function, way));
                let group = group.or_insert(Group {
                    task,
                    example,
                    students,
                });
                group.students.push(student);
            }
        }
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| Reverse(group.students.len()));
    groups.truncate(MOST_SHOWN);
    groups
}

pub fn section(book: &Gradebook, course: &Course) -> Result<Markup> {
    let mut cards = Vec::new();
    for group in groups(book) {
        let known = mistakes::known(course, book.assignment.tasks[group.task].exercise)?;
        let TestReport {
            mistake, function, ..
        } = group.example;
        let mut own = known.iter().filter(|it| it.function == *function);
        let mistake = own.find(|it| Some(&it.id) == mistake.as_ref());
        cards.push(card(book, &group, mistake.map(|it| &*it.says)));
    }
    Ok(html! {
        h2 { "Commonest mistakes" }
        @if cards.is_empty() { p { "No test failed." } }
        .cards { @for card in cards { (card) } }
    })
}

fn card(book: &Gradebook, group: &Group, says: Option<&str>) -> Markup {
    let example = group.example;
    let message = printable(example.message.as_deref().unwrap_or_default());
    let fact = message.split("\n\n").next().unwrap_or_default();
    let call = [
        ("call", &short_call(example)),
        ("expected", &example.expected),
        ("actual", &example.actual),
    ];
    html! {
        article .card {
            h3 { (counted(group.students.len(), "student")) " " small { (example.function) } }
            p { (says.unwrap_or(fact)) }
            .example {
                @if let Some(rows) = &example.board { (board(rows)) }
                dl {
                    @for (label, text) in call {
                        @if let Some(text) = text { dt { (label) } dd { code { (printable(text)) } } }
                    }
                }
            }
            details {
                summary { "Who" }
                ul {
                    @for &student in &group.students {
                        li {
                            a href={ "#s" (student) "-" (group.task) } {
                                (printable(book.students[student].label()))
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The call, with a word in the place of the board that is drawn beside it.
fn short_call(test: &TestReport) -> Option<String> {
    let call = test.call.as_ref()?;
    let picture = test.board.as_deref().unwrap_or_default().join("/");
    Some(call.replace(&format!("&\"{picture}\".parse().unwrap()"), "&board"))
}

fn board(rows: &[String]) -> Markup {
    html! {
        table .board {
            tr { th {} @for column in 0..rows.len() { th { (column) } } }
            @for (number, row) in rows.iter().enumerate() {
                tr {
                    th { (number) }
                    @for square in row.chars() { td { @if square == 'Q' { "Q" } } }
                }
            }
        }
    }
}
