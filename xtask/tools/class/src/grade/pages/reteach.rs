//! The commonest ways to fail, each with a board to put on a slide.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use grader::report::{Cause, TestReport};
use maud::{Markup, html};
use term::text::{counted, printable};

use crate::grade::gradebook::Gradebook;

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
                    (Some(mistake), _) => mistake.id.clone(),
                    (None, Some(Cause::WrongAnswer)) => {
                        let call = example.call.as_ref().map(|call| &call.pasteable);
                        format!("{:?}", (call, &example.board, &example.actual))
                    }
                    (None, cause) => format!("{cause:?}"),
                };
                let group = groups.entry((task, &example.function, way));
                let group = group.or_insert(Group {
                    task,
                    example,
                    students: Vec::new(),
                });
                group.students.push(student);
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.students.len()));
    groups.truncate(MOST_SHOWN);
    groups
}

pub fn section(book: &Gradebook) -> Markup {
    let groups = groups(book);
    html! {
        h2 { "Commonest mistakes" }
        @if groups.is_empty() { p { "No test failed." } }
        .cards { @for group in &groups { (card(book, group)) } }
    }
}

fn card(book: &Gradebook, group: &Group) -> Markup {
    let example = group.example;
    let says = example.mistake.as_ref().map(|mistake| &mistake.says);
    let fact = example.message.as_ref().map(|message| &message.fact);
    // The title only names the board, which is drawn beside it.
    let call = example.call.as_ref().map(|call| {
        if example.board.is_some() {
            &call.title
        } else {
            &call.pasteable
        }
    });
    let details = [
        ("call", call),
        ("expected", example.expected.as_ref()),
        ("actual", example.actual.as_ref()),
    ];
    html! {
        article .card {
            h3 { (counted(group.students.len(), "student")) " " small { (example.function) } }
            @if let Some(text) = says.or(fact) { p { (printable(text)) } }
            .example {
                @if let Some(rows) = &example.board { (board(rows)) }
                dl {
                    @for (label, text) in details {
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
