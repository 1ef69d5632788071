//! The commonest ways to fail, each with a board to put on a slide.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use grader::report::TestReport;
use maud::{Markup, html};
use term::text::{counted, printable};

use crate::grade::gradebook::Gradebook;
use crate::grade::mistakes::{self, Mistake};
use crate::grade::overrides::{self, MISTAKE};

const MOST_SHOWN: usize = 12;

/// Those who fail one function in one way.
struct Group<'a> {
    task: usize,
    /// As the first of them made it.
    mistake: Mistake<'a>,
    students: Vec<usize>,
    /// Their work, in which a team counts once.
    submissions: BTreeSet<&'a str>,
}

fn groups<'a>(book: &Gradebook<'a>) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::new();
    for (student, grade) in book.students.iter().enumerate() {
        for (task, mark) in grade.exercises.iter().enumerate() {
            for mistake in mistakes::of(mark.report) {
                let function = mistake.failure.map(|failure| &failure.function);
                let group = groups
                    .entry((task, function, mistake.id.clone()))
                    .or_insert(Group {
                        task,
                        mistake,
                        students: Vec::new(),
                        submissions: BTreeSet::new(),
                    });
                group.students.push(student);
                group.submissions.insert(grade.student.work_id());
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.submissions.len()));
    groups.truncate(MOST_SHOWN);
    groups
}

/// For the instructor's page.
pub fn section(book: &Gradebook) -> Markup {
    html! {
        h2 { "Commonest mistakes" }
        p .quiet {
            a href="mistakes.html" { "A page of these to project" } " has no names, marks or code."
        }
        (cards(book, who))
    }
}

/// A page that the whole class may see.
pub fn to_project(book: &Gradebook) -> Markup {
    html! {
        main .projected {
            h1 { (printable(book.title)) }
            h2 { "The commonest mistakes" }
            (cards(book, |_, _| html! {}))
        }
    }
}

fn cards(book: &Gradebook, foot: fn(&Gradebook, &Group) -> Markup) -> Markup {
    let groups = groups(book);
    html! {
        @if groups.is_empty() { p { "No test failed." } }
        .cards {
            @for group in &groups {
                @let exercise = book.assignment.tasks[group.task].exercise;
                article .card {
                    h3 {
                        (counted(group.submissions.len(), "submission")) " "
                        small {
                            @match group.mistake.failure {
                                Some(failure) => (failure.function),
                                None => { (exercise.id) " does not compile" }
                            }
                        }
                    }
                    p { (printable(&group.mistake.says)) }
                    @if let Some(failure) = group.mistake.failure { (example(failure)) }
                    (foot(book, group))
                }
            }
        }
    }
}

fn who(book: &Gradebook, group: &Group) -> Markup {
    let number = book.assignment.tasks[group.task].exercise.number();
    html! {
        details {
            summary { "Who" }
            ul {
                @for &student in &group.students {
                    li {
                        a href={ "#s" (student) "-" (group.task) } {
                            (printable(book.students[student].person.label()))
                        }
                    }
                }
            }
            p .quiet {
                "To write to them all, add to " (overrides::FILE) ": "
                code { (MISTAKE) (group.mistake.id) "," (number) ",,,your comment" }
            }
        }
    }
}

fn example(example: &TestReport) -> Markup {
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
            tr { td .corner {} @for column in 0..rows.len() { th { (column) } } }
            @for (number, row) in rows.iter().enumerate() {
                tr {
                    th { (number) }
                    @for square in row.chars() { td { @if square == 'Q' { "Q" } } }
                }
            }
        }
    }
}
