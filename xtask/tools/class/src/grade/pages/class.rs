//! The instructor's page. An exercise's or a student's part of it shows while a link points
//! into it.

use std::collections::HashMap;

use maud::{Markup, html};
use term::text::{counted, printable};

use super::{code, groups, reteach, student};
use crate::compare::{Code, RightAnswers};
use crate::grade::gradebook::{Grade, Gradebook, Hold, Mark, Remarks};
use crate::grade::overrides;
use crate::grade::review::Review;

/// The overview, and then each exercise's part and each student's.
pub fn pieces(book: &Gradebook, reviews: &[Review]) -> impl Iterator<Item = Markup> {
    let changes = book.grouped(|grade| grade.change.as_slice());
    let overview = html! {
        main .overview {
            h1 { (printable(book.title)) }
            p .score {
                (counted(book.handed_in().count(), "submission")) ", with a mean of "
                strong { (book.mean()) } " of " (book.assignment.max_score()) " points"
            }
            p .quiet { "This page shows the solutions. Students get their own, in feedback/." }
            (decisions(book, reviews))
            (exercises(book, reviews))
            (section(book, "Changed since the last run", &book.changes, changes))
            (section(book, "Before you upload", &book.upload_advice, Vec::new()))
            (reteach::section(book))
            (section(book, "Notes", &book.notes, book.grouped(|grade| grade.plain_notes())))
            (grid(book))
        }
    };
    let panels = (0..book.students.len()).map(|index| panel(book, index, reviews));
    let answers = (0..reviews.len()).map(|task| answers(book, task, &reviews[task]));
    [overview].into_iter().chain(answers).chain(panels)
}

fn exercises(book: &Gradebook, reviews: &[Review]) -> Markup {
    html! {
        h2 #answers { "The answers, in groups" }
        ul {
            @for (task, review) in book.assignment.tasks.iter().zip(reviews) {
                @let id = &task.exercise.id;
                li { a href={ "#" (id) } { (id) } ": " (review.groups.summary()) }
            }
        }
    }
}

fn answers(book: &Gradebook, task: usize, review: &Review) -> Markup {
    let students = book.students.iter().enumerate().rev();
    let indexes: HashMap<&str, usize> = students
        .map(|(index, grade)| (grade.student.work_id(), index))
        .collect();
    let view = groups::View {
        id: &book.assignment.tasks[task].exercise.id,
        name: &|name| html! { a href={ "#s" (indexes[name]) "-" (task) } { (printable(name)) } },
        has_overrides: true,
    };
    html! {
        main .part #(view.id) {
            nav {
                a href="#answers" { "← The class" }
                h1 { (view.id) }
                a href={ "#" (view.id) } { "Top" }
            }
            (view.draw(&review.groups))
        }
    }
}

/// A flag for copying links to the copies, side by side.
fn flag(text: &str, book: &Gradebook, reviews: &[Review]) -> Markup {
    let anchor = book
        .assignment
        .tasks
        .iter()
        .zip(reviews)
        .find_map(|(task, review)| {
            let index = review
                .groups
                .copies
                .iter()
                .position(|copies| copies.flag == text)?;
            Some(groups::copies_anchor(&task.exercise.id, index))
        });
    html! {
        (printable(text))
        @if let Some(anchor) = anchor { ". " a href={ "#" (anchor) } { "See them side by side" } }
    }
}

fn decisions(book: &Gradebook, reviews: &[Review]) -> Markup {
    let (holds, flags) = (
        book.grouped(|grade| &grade.holds),
        book.grouped(|grade| &grade.flags),
    );
    html! {
        h2 { "Needs a decision" }
        @if holds.is_empty() && flags.is_empty() {
            p { "Nothing: no score is held, and no work is flagged." }
        }
        @if !holds.is_empty() {
            h3 { "Held " small { "and left out of the uploads. Rows go in " (overrides::FILE) } }
            ul { @for (hold, students) in holds { li { (links(book, &students)) (held(hold)) } } }
        }
        @if !flags.is_empty() {
            h3 { "⚑ Flagged " small { "for you to read" } }
            ul {
                @for (text, students) in flags {
                    li { (links(book, &students)) (flag(text, book, reviews)) }
                }
            }
        }
    }
}

fn held(hold: &Hold) -> Markup {
    html! {
        (printable(&hold.cause)) ". " (hold.advice)
        @if let Some(row) = &hold.row { " " code .row { (printable(row)) } }
    }
}

/// The remarks about the class, and then those about students.
fn section(book: &Gradebook, heading: &str, general: &[String], remarks: Remarks) -> Markup {
    html! {
        @if !general.is_empty() || !remarks.is_empty() {
            h2 { (heading) }
            ul {
                @for text in general { li { (printable(text)) } }
                @for (text, students) in remarks {
                    li { (links(book, &students)) (printable(text)) }
                }
            }
        }
    }
}

fn links(book: &Gradebook, students: &[usize]) -> Markup {
    html! {
        @for (place, &index) in students.iter().enumerate() {
            @if place > 0 { ", " }
            a href={ "#s" (index) } { (printable(&book.students[index].person.id)) }
        }
        ": "
    }
}

fn grid(book: &Gradebook) -> Markup {
    html! {
        h2 { "Students" }
        p .quiet {
            "✓ passed, ◐ partly, ✗ failed, ! missing or does not compile, · to do, "
            "* changed by you"
        }
        .wide tabindex="0" { table .grid {
            thead {
                tr {
                    th { "Student" } th { "Score" }
                    @for (index, task) in book.assignment.tasks.iter().enumerate() {
                        th {
                            (task.exercise.number()) " " (task.exercise.name().replace('_', " "))
                            small { (book.passed(index)) " passed" }
                        }
                    }
                }
            }
            tbody {
                @for (index, grade) in book.students.iter().enumerate() { (row(index, grade)) }
            }
        } }
    }
}

fn row(index: usize, grade: &Grade) -> Markup {
    html! {
        tr #{ "r" (index) } {
            th {
                a href={ "#s" (index) } { (printable(grade.person.label())) }
                (student::tags(grade))
            }
            td { strong { (grade.score) } @if grade.decisions.change_the_score() { "*" } }
            @for (task, mark) in grade.exercises.iter().enumerate() {
                @let (style, symbol) = student::look(mark);
                @if grade.has_handed_in {
                    td .(style) {
                        a href={ "#s" (index) "-" (task) } title=(mark.word()) {
                            (symbol) " " (mark.score)
                            @if mark.decisions.change_the_score() { "*" }
                            @if !mark.flags.is_empty() { " ⚑" }
                        }
                    }
                } @else {
                    td .todo { @if mark.decisions.change_the_score() { (mark.score) "*" } }
                }
            }
        }
    }
}

fn panel(book: &Gradebook, index: usize, reviews: &[Review]) -> Markup {
    let grade = &book.students[index];
    html! {
        main .part #{ "s" (index) } {
            nav {
                a href={ "#r" (index) } { "← The class" }
                h1 { (printable(grade.person.label())) }
                a href=(grade.feedback) { "Their page" }
            }
            (student::score(grade))
            p .quiet {
                "id: " code { (printable(&grade.person.id)) }
                @if let Some(team) = grade.team { ", in the team " (printable(team)) }
            }
            @for hold in &grade.holds { p .remark { (held(hold)) } }
            @for note in grade.plain_notes() { p .remark { (printable(note)) } }
            @if grade.has_handed_in {
                @for (task, mark) in grade.exercises.iter().enumerate() {
                    article #{ "s" (index) "-" (task) } {
                        (student::verdict(mark))
                        @for text in &mark.flags {
                            p .remark { "⚑ " (flag(text, book, reviews)) }
                        }
                        (code_of(mark, grade.person.label(), &reviews[task].known))
                    }
                }
                (student::files(grade))
            }
        }
    }
}

/// Each version of their code, and the one that counts beside its nearest right answer.
fn code_of(mark: &Mark, name: &str, known: &RightAnswers) -> Markup {
    let counted = mark.versions[0].version;
    let mut functions = Code::of(mark.task.exercise, &counted.work());
    functions.retain(|code| !code.words.is_empty());
    html! {
        @for comparison in known.beside(&functions, name, Some(mark.report)) {
            @if comparison.is_same {
                p { (comparison.summary) }
            } @else {
                (code::comparison(&comparison))
            }
        }
        (code::listing("Code", counted.file))
        @for other in &mark.versions[1..] {
            @for file in other.version.files() {
                (code::listing(&format!("Another version, worth {}", other.earned), Some(file)))
            }
        }
    }
}
