//! The instructor's page. A student's part of it shows while a link points into it.

use std::io::Write;

use anyhow::Result;
use course::{Course, Source};
use grader::report::Status;
use maud::{Markup, html};
use term::text::{counted, printable};

use super::frame::write_page;
use super::{code, reteach, student};
use crate::grade::gradebook::{Grade, Gradebook};
use crate::grade::overrides;

pub fn write(file: &mut impl Write, book: &Gradebook, course: &Course) -> Result<()> {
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
            (reteach::section(book))
            (remarks(book))
            (grid(book))
        }
    };
    let students = book.students.iter().enumerate();
    let students = students.map(|(index, grade)| panel(index, grade, &solutions));
    let title = format!("{}: the class", book.title);
    write_page(file, book, &title, [overview].into_iter().chain(students))
}

fn remarks(book: &Gradebook) -> Markup {
    let has_remarks = |grade: &Grade| !grade.notes.is_empty() || !grade.flags.is_empty();
    let students = book.students.iter().enumerate();
    let mut students: Vec<_> = students.filter(|(_, grade)| has_remarks(grade)).collect();
    students.sort_by_key(|(_, grade)| !grade.is_held);
    html! {
        @if !students.is_empty() || !book.notes.is_empty() {
            h2 { "For your eye" }
            p .quiet {
                "A flag ⚑ changes no score. A score that is not final is left blank in the "
                "uploads until you mend the submission or settle it in " code { (overrides::FILE) } "."
            }
            ul {
                @for note in &book.notes { li { (printable(note)) } }
                @for (index, grade) in students {
                    li {
                        a href={ "#s" (index) } { (printable(&grade.person.id)) }
                        (student::tags(grade))
                        @for note in grade.remarks() { div { (printable(note)) } }
                        @for flag in &grade.flags { div { "⚑ " (flag) } }
                    }
                }
            }
        }
    }
}

fn grid(book: &Gradebook) -> Markup {
    let passed = |task: usize| {
        let reports = book.handed_in().map(|grade| grade.exercises[task].report);
        reports.filter(|it| it.status == Status::Passed).count()
    };
    html! {
        h2 { "Students" }
        p .quiet { "✓ passed, ◐ partly, ✗ failed, ! missing or does not compile, · to do, * set by you" }
        table .grid {
            thead {
                tr {
                    th { "Student" } th { "Score" }
                    @for (index, task) in book.assignment.tasks.iter().enumerate() {
                        th {
                            (task.exercise.number()) " " (task.exercise.name().replace('_', " "))
                            small { (passed(index)) " passed" }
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
            td { strong { (grade.score) } @if grade.overridden.is_some() { "*" } }
            @for (task, mark) in grade.exercises.iter().enumerate() {
                @let (style, symbol) = student::look(mark);
                @if grade.has_handed_in {
                    td .(style) {
                        a href={ "#s" (index) "-" (task) } title=(mark.report.status.word()) {
                            (symbol) " " (mark.score)
                            @if mark.overridden.is_some() { "*" }
                            @if !mark.flags.is_empty() { " ⚑" }
                        }
                    }
                } @else {
                    td .todo { @if mark.overridden.is_some() { (mark.score) "*" } }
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
            p .quiet { "id: " code { (printable(&grade.person.id)) } }
            @for note in grade.remarks() { p .remark { (printable(note)) } }
            @if grade.has_handed_in {
                @for (task, mark) in grade.exercises.iter().enumerate() {
                    @let name = format!("{}.rs", mark.report.id);
                    article #{ "s" (index) "-" (task) } {
                        (student::verdict(mark))
                        @for flag in mark.flags { p .remark { "⚑ " (flag) } }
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
