//! The instructor's page. A student's part of it shows while a link points into it.

use std::io::Write;

use anyhow::Result;
use course::{Course, Source};
use maud::{Markup, html};
use term::text::{counted, printable};

use super::frame::write_page;
use super::{code, reteach, student};
use crate::grade::attention::{self, Remark};
use crate::grade::gradebook::{Grade, Gradebook};
use crate::grade::overrides;

pub fn write(
    file: &mut impl Write,
    book: &Gradebook,
    course: &Course,
    upload_advice: &[String],
) -> Result<()> {
    let solutions = book.assignment.tasks.iter().map(|task| {
        let dir = course.solutions_dir().ok()?;
        Some(Source::read(&dir.join(task.exercise.file_name())))
    });
    let solutions: Vec<_> = solutions.collect();
    let overview = html! {
        main {
            h1 { (printable(book.title)) }
            p .score {
                (counted(book.handed_in().count(), "submission")) ", with a mean of "
                strong { (book.mean()) } " of " (book.assignment.max_score()) " points"
            }
            p .quiet { "This page shows the solutions. Students get their own, in feedback/." }
            (decisions(book))
            h2 { "Before you upload" }
            ul { @for advice in upload_advice { li { (printable(advice)) } } }
            (reteach::section(book))
            (notes(book))
            (grid(book))
        }
    };
    let students = book.students.iter().enumerate();
    let students = students.map(|(index, grade)| panel(index, grade, &solutions));
    let title = format!("{}: the class", book.title);
    write_page(file, book, &title, [overview].into_iter().chain(students))
}

fn decisions(book: &Gradebook) -> Markup {
    let (holds, flags) = (attention::holds(book), attention::flags(book));
    html! {
        h2 { "Needs a decision" }
        @if holds.is_empty() && flags.is_empty() { p { "Nothing: no score is held, and no work is flagged." } }
        @if !holds.is_empty() {
            h3 { "Held " small { "and left out of the uploads, until mended or settled in " (overrides::FILE) } }
            ul { (items(book, &holds)) }
        }
        @if !flags.is_empty() {
            h3 { "⚑ Flagged " small { "for you to read. A flag changes no score" } }
            ul { (items(book, &flags)) }
        }
    }
}

fn notes(book: &Gradebook) -> Markup {
    let notes = attention::notes(book);
    html! {
        @if !notes.is_empty() || !book.notes.is_empty() {
            h2 { "Notes" }
            ul {
                @for note in &book.notes { li { (printable(note)) } }
                (items(book, &notes))
            }
        }
    }
}

fn items(book: &Gradebook, remarks: &[Remark]) -> Markup {
    html! {
        @for remark in remarks {
            li {
                @for (place, &index) in remark.students.iter().enumerate() {
                    @if place > 0 { ", " }
                    a href={ "#s" (index) } { (printable(&book.students[index].person.id)) }
                }
                ": " (printable(remark.text))
            }
        }
    }
}

fn grid(book: &Gradebook) -> Markup {
    html! {
        h2 { "Students" }
        p .quiet { "✓ passed, ◐ partly, ✗ failed, ! missing or does not compile, · to do, * changed by you" }
        table .grid {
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
            tbody { @for (index, grade) in book.students.iter().enumerate() { (row(index, grade)) } }
        }
    }
}

fn row(index: usize, grade: &Grade) -> Markup {
    html! {
        tr #{ "r" (index) } {
            th { a href={ "#s" (index) } { (printable(grade.label())) } (student::tags(grade)) }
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

fn panel(index: usize, grade: &Grade, solutions: &[Option<Source>]) -> Markup {
    html! {
        section .student #{ "s" (index) } {
            nav {
                a href={ "#r" (index) } { "← The class" }
                strong { (printable(grade.label())) }
                a href=(grade.feedback) { "Their page" }
            }
            (student::score(grade))
            p .quiet { "id: " code { (printable(&grade.person.id)) } @if let Some(team) = grade.team { ", in the team " (printable(team)) } }
            @for note in grade.remarks() { p .remark { (printable(note)) } }
            @if grade.has_handed_in {
                @for (task, mark) in grade.exercises.iter().enumerate() {
                    @let name = format!("{}.rs", mark.report.id);
                    article #{ "s" (index) "-" (task) } {
                        (student::verdict(mark))
                        @for flag in &mark.flags { p .remark { "⚑ " (printable(flag)) } }
                        (code::of(grade, &name))
                        @if let Some(Source::Text(solution)) = &solutions[task] {
                            (code::diff(grade, &name, solution))
                        }
                    }
                }
                (student::files(grade))
            }
        }
    }
}
