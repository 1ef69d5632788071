//! The commonest ways to fail, each with a board to put on a slide.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use grader::report::{Cause, NamedMistake, TestReport};
use maud::{Markup, html};
use term::text::{counted, printable};

use crate::grade::gradebook::Gradebook;

const MOST_SHOWN: usize = 12;

#[derive(Clone, Copy)]
enum Example<'a> {
    Failure(&'a TestReport),
    CompileError(&'a NamedMistake),
}

/// The students who fail one function in one way.
struct Group<'a> {
    task: usize,
    example: Example<'a>,
    students: Vec<usize>,
}

/// A known mistake groups by its id. Any other failure groups by the simplest call that fails.
fn groups<'a>(book: &Gradebook<'a>) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::new();
    for (student, grade) in book.students.iter().enumerate() {
        for (task, mark) in grade.exercises.iter().enumerate() {
            let mut add = |function: &'a str, way: String, example| {
                let group = groups.entry((task, function, way));
                group
                    .or_insert(Group {
                        task,
                        example,
                        students: Vec::new(),
                    })
                    .students
                    .push(student);
            };
            if let Some(mistake) = mark
                .report
                .error
                .as_ref()
                .and_then(|error| error.mistake.as_ref())
            {
                add("", mistake.id.clone(), Example::CompileError(mistake));
            }
            for example in mark.report.main_failures() {
                let way = match (&example.mistake, example.cause) {
                    (Some(mistake), _) => mistake.id.clone(),
                    (None, Some(Cause::WrongAnswer)) => {
                        let call = example.call.as_ref().map(|call| &call.pasteable);
                        format!("{:?}", (call, &example.board, &example.actual))
                    }
                    (None, cause) => format!("{cause:?}"),
                };
                add(&example.function, way, Example::Failure(example));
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
    let (subject, body) = match group.example {
        Example::Failure(test) => (test.function.clone(), failure(test)),
        Example::CompileError(mistake) => {
            let exercise = &book.students[group.students[0]].exercises[group.task]
                .report
                .id;
            (
                format!("{exercise} does not compile"),
                html! { p { (printable(&mistake.says)) } },
            )
        }
    };
    html! {
        article .card {
            h3 { (counted(group.students.len(), "student")) " " small { (subject) } }
            (body)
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

fn failure(example: &TestReport) -> Markup {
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
        @if let Some(text) = says.or(fact) { p { (printable(text)) } }
        .example {
            @if let Some(rows) = &example.board { (board(rows)) }
            dl {
                @for (label, text) in details {
                    @if let Some(text) = text { dt { (label) } dd { code { (printable(text)) } } }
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
