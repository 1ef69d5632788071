//! A student's feedback as plain text, for where a page cannot go. It does not name them.

use grader::view;
use term::text::printable;

use super::gradebook::{Grade, Mark};
use super::overrides::Decisions;

pub const FAILS_PRIVATELY: &str =
    "passes the tests that you have, but not the instructor's private ones";

/// The score, each exercise that fell short, and what the instructor said.
pub fn summary(grade: &Grade) -> Vec<String> {
    let mut lines = vec![total(grade)];
    lines.extend(decided(&grade.decisions, grade.earned));
    for mark in &grade.exercises {
        let decided = decided(&mark.decisions, mark.earned);
        if grade.has_handed_in && (mark.score < mark.max_score || !decided.is_empty()) {
            lines.push(heading(mark));
            lines.extend(decided);
        }
    }
    lines
}

/// The same for every exercise, with each failure's explanation.
pub fn whole(grade: &Grade) -> String {
    let mut paragraphs = vec![total(grade)];
    paragraphs.extend(decided(&grade.decisions, grade.earned));
    for mark in &grade.exercises {
        paragraphs.push(heading(mark));
        paragraphs.extend(decided(&mark.decisions, mark.earned));
        let failures = mark.report.main_failures().flat_map(|test| &test.message);
        paragraphs.extend(
            mark.report
                .error_messages()
                .iter()
                .chain(failures)
                .map(view::plain),
        );
        paragraphs.extend(
            mark.private_failures()
                .map(|name| format!("{name} {FAILS_PRIVATELY}.")),
        );
    }
    printable(&paragraphs.join("\n\n")) + "\n"
}

/// A sentence for each of the instructor's decisions about a score.
pub fn decided(decisions: &Decisions, earned: f64) -> Vec<String> {
    let because = |sentence: String, reason: &str| match reason {
        "" => format!("{sentence}."),
        reason => format!("{sentence}: {reason}"),
    };
    let mut sentences = Vec::new();
    if let Some(set) = &decisions.set {
        let sentence = format!(
            "The instructor set this score to {}, in the place of {earned}",
            set.score
        );
        sentences.push(because(sentence, &set.reason));
    }
    for adjustment in &decisions.adjustments {
        let sentence = format!("This score was changed by {:+}", adjustment.points);
        sentences.push(because(sentence, &adjustment.reason));
    }
    let comments = decisions.comments.iter();
    sentences.extend(comments.map(|comment| format!("From the instructor: {comment}")));
    sentences
}

fn total(grade: &Grade) -> String {
    let absence = if grade.has_handed_in {
        ""
    } else {
        " Nothing was handed in."
    };
    format!("{} of {} points.{absence}", grade.score, grade.max_score)
}

fn heading(mark: &Mark) -> String {
    format!(
        "{}: {}, {} of {}",
        mark.report.id,
        mark.word(),
        mark.score,
        mark.max_score
    )
}
