//! The parts that a student's own page and the class page share.

use course::HELPERS;
use grader::report::{Status, TestReport, TestStatus};
use grader::view;
use maud::{Markup, html};
use term::text::printable;

use super::code;
use crate::grade::gradebook::{Grade, Mark};
use crate::grade::letter::{self, FAILS_PRIVATELY};
use crate::grade::overrides::Decisions;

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
        h3 {
            span .badge.(style) { (symbol) } " " (report.id) " "
            small { (mark.word()) " · " (mark.score) " of " (mark.max_score) }
        }
        (decided(&mark.decisions, mark.earned))
        @for name in mark.private_failures() { p { code { (name) } " " (FAILS_PRIVATELY) "." } }
        @if let Some(error) = &report.error {
            pre { (printable(&view::plain_all(&error.messages))) }
        }
        @for share in mark.functions.iter().filter(|share| !share.passed) {
            (function(&report.tests_of(share.name).collect::<Vec<_>>()))
        }
    }
}

fn function(tests: &[&TestReport]) -> Markup {
    let with = |status| tests.iter().filter(move |test| test.status == status);
    let simplest = tests.iter().find(|test| test.is_simplest);
    let main = simplest.or(tests.iter().find(|test| test.message.is_some()));
    let failed: Vec<_> = with(TestStatus::Failed).map(|test| &*test.name).collect();
    html! {
        @if let Some(test) = main {
            @if let Some(message) = &test.message { pre { (printable(&view::plain(message))) } }
            @if let Some(output) = &test.output {
                details { summary { "What it printed" } pre { (printable(output)) } }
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
            h3 { "Files" }
            (code::of(grade, HELPERS))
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
