//! The instructor's page. A student's part of it shows while a link points into it.

use course::{Course, Source};
use maud::{Markup, html};
use term::text::{counted, printable};

use super::{code, reteach, student};
use crate::grade::gradebook::{Grade, Gradebook, Hold, Mark, Remarks};
use crate::grade::overrides;

/// The overview, and then each student's part.
pub fn pieces(book: &Gradebook, course: &Course) -> impl Iterator<Item = Markup> {
    let solutions = book.assignment.tasks.iter().map(|task| {
        let dir = course.solutions_dir().ok()?;
        Some(Source::read(&dir.join(task.exercise.file_name())))
    });
    let solutions: Vec<_> = solutions.collect();
    let changes = book.grouped(|grade| grade.change.as_slice());
    let overview = html! {
        main .overview {
            h1 { (printable(book.title)) }
            p .score {
                (counted(book.handed_in().count(), "submission")) ", with a mean of "
                strong { (book.mean()) } " of " (book.assignment.max_score()) " points"
            }
            p .quiet { "This page shows the solutions. Students get their own, in feedback/." }
            (decisions(book))
            (section(book, "Changed since the last run", &book.changes, changes))
            (section(book, "Before you upload", &book.upload_advice, Vec::new()))
            (reteach::section(book))
            (section(book, "Notes", &book.notes, book.grouped(|grade| grade.plain_notes())))
            (grid(book))
        }
    };
    let students = book.students.iter().enumerate();
    let panels = students.map(move |(index, grade)| panel(index, grade, &solutions));
    [overview].into_iter().chain(panels)
}

fn decisions(book: &Gradebook) -> Markup {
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
            (list(book, &[], flags))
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
            (list(book, general, remarks))
        }
    }
}

fn list(book: &Gradebook, general: &[String], remarks: Remarks) -> Markup {
    html! {
        ul {
            @for text in general { li { (printable(text)) } }
            @for (text, students) in remarks { li { (links(book, &students)) (printable(text)) } }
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

fn panel(index: usize, grade: &Grade, solutions: &[Option<Source>]) -> Markup {
    html! {
        main .student #{ "s" (index) } {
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
                        @for flag in &mark.flags { p .remark { "⚑ " (printable(flag)) } }
                        (code_of(mark, solutions[task].as_ref()))
                    }
                }
                (student::files(grade))
            }
        }
    }
}

/// Each version of their code, and how the one that counts differs from the solution.
fn code_of(mark: &Mark, solution: Option<&Source>) -> Markup {
    let counted = mark.versions[0].version.file;
    html! {
        (code::listing("Code", counted))
        @for other in &mark.versions[1..] {
            @for file in other.version.files() {
                (code::listing(&format!("Another version, worth {}", other.earned), Some(file)))
            }
        }
        @if let Some(Source::Text(solution)) = solution { (code::diff(counted, solution)) }
    }
}
