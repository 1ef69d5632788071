//! A student's own page, and the parts of it that the class page shares.

use course::HELPERS;
use grader::message::Message;
use grader::report::{Status, TestReport, TestStatus};
use grader::view;
use maud::{Markup, html};
use term::text::printable;

use super::code;
use crate::grade::gradebook::{Grade, Gradebook, Mark};
use crate::grade::letter;
use crate::grade::overrides::Decisions;

/// It holds no solution, no flag and nobody else's work.
pub fn page(book: &Gradebook, grade: &Grade, name: &str) -> Markup {
    html! {
        main {
            h1 { (printable(book.title)) ": " (printable(name)) }
            @if let Some((id, fault)) = letter::first_to_mend(grade) {
                p .first { "Start with " a href={ "#" (id) } { (id) } ": " (printable(&fault)) }
            }
            (score(grade))
            p .quiet { "A function earns its share of the points when all of its tests pass." }
            @if grade.has_handed_in {
                @for mark in &grade.exercises {
                    article #(mark.report.id) {
                        (verdict(mark))
                        (code::listing("Code", mark.versions[0].version.file))
                    }
                }
                (files(grade))
            }
        }
    }
}

pub fn score(grade: &Grade) -> Markup {
    html! {
        p .score {
            strong { (grade.score) } " of " (grade.max_score) " points" (tags(grade))
        }
        (decided(&grade.decisions, grade.earned))
    }
}

pub fn tags(grade: &Grade) -> Markup {
    let tags = [
        (!grade.has_handed_in && !grade.is_held, "nothing handed in"),
        (grade.is_late, "late"),
        (grade.is_held, "not final"),
    ];
    html! { @for (applies, word) in tags { @if applies { " " span .tag { (word) } } } }
}

fn decided(decisions: &Decisions, earned: f64) -> Markup {
    html! {
        @for sentence in letter::decided(decisions, earned) { p .remark { (printable(&sentence)) } }
    }
}

/// The heading of an exercise, and why each function that earned nothing did not.
pub fn verdict(mark: &Mark) -> Markup {
    let (style, symbol) = look(mark);
    let report = mark.report;
    html! {
        h2 {
            span .badge.(style) { (symbol) } " " (report.id) " "
            small { (mark.word()) " · " (mark.score) " of " (mark.max_score) }
        }
        (decided(&mark.decisions, mark.earned))
        @for sentence in letter::private_failures(mark) { p { (sentence) } }
        @for message in report.error_messages() { (explanation(message)) }
        @for share in mark.functions.iter().filter(|share| !share.passed) {
            (function(&report.tests_of(share.name).collect::<Vec<_>>()))
        }
    }
}

/// Sentences are paragraphs, so that they fit any screen. Boards and code keep their lines.
pub fn explanation(message: &Message) -> Markup {
    let drawn = view::plain(&Message {
        pictures: message.pictures.clone(),
        quotes: message.quotes.clone(),
        details: message.details.clone(),
        ..Message::default()
    });
    html! {
        p { (printable(&message.fact)) }
        @if !drawn.is_empty() { pre tabindex="0" { (printable(&drawn)) } }
        @for evidence in &message.evidence {
            @if let Some(excerpt) = &evidence.excerpt {
                pre tabindex="0" {
                    (printable(&excerpt.file)) "\n" (excerpt.line) " | " (printable(&excerpt.code))
                }
            }
            @if !evidence.says.is_empty() { p { (printable(&evidence.says)) } }
        }
        @for note in &message.notes { p { b { "note: " } (printable(note)) } }
        @for help in &message.helps { p { b { "help: " } (printable(help)) } }
    }
}

fn function(tests: &[&TestReport]) -> Markup {
    let with = |status| tests.iter().filter(move |test| test.status == status);
    let simplest = tests.iter().find(|test| test.is_simplest);
    let main = simplest.or(tests.iter().find(|test| test.message.is_some()));
    let failed: Vec<_> = with(TestStatus::Failed).map(|test| &*test.name).collect();
    html! {
        @if let Some(test) = main {
            @if let Some(message) = &test.message { (explanation(message)) }
            @if let Some(output) = &test.output {
                details { summary { "What it printed" } pre tabindex="0" { (printable(output)) } }
            }
            @if !failed.is_empty() {
                p .quiet {
                    code { (test.function) } " passed " (with(TestStatus::Passed).count())
                    " of " (tests.len()) " tests. Failed: " (failed.join(", "))
                }
            }
        }
    }
}

/// `helpers.rs`, and exactly which bytes were graded.
pub fn files(grade: &Grade) -> Markup {
    html! {
        article {
            h2 { "Files" }
            (code::listing("Code", grade.files.get(HELPERS)))
            details {
                summary { "What was graded, with each file's SHA-256" }
                dl {
                    @for file in grade.files.values() {
                        dt { (printable(&file.path)) }
                        dd { code { (file.sha256.as_deref().unwrap_or("could not be read")) } }
                    }
                }
            }
        }
    }
}

/// The style and the symbol of a mark. Colour only repeats what the symbol says.
pub fn look(mark: &Mark) -> (&'static str, &'static str) {
    let is_set = mark.decisions.change_the_score();
    match mark.status() {
        _ if is_set && mark.score == mark.max_score => ("passed", "✓"),
        _ if is_set && mark.score == 0.0 => ("failed", "✗"),
        _ if is_set => ("partly", "◐"),
        Status::Passed => ("passed", "✓"),
        _ if mark.functions.iter().any(|share| share.passed) => ("partly", "◐"),
        Status::Failed => ("failed", "✗"),
        Status::Error => ("failed", "!"),
        Status::Todo => ("todo", "·"),
    }
}
