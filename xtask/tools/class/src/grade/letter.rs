//! A student's feedback as plain text, for where a page cannot go. It does not name them.

use grader::message::Message;
use grader::view;
use term::text::printable;

use super::gradebook::{Grade, Mark};
use super::overrides::Decisions;

/// The score, each exercise that fell short, and what the instructor said.
pub fn summary(grade: &Grade) -> String {
    let mut lines = opening(grade);
    for mark in &grade.exercises {
        let decided = decided(&mark.decisions, mark.earned);
        if grade.has_handed_in && (mark.score < mark.max_score || !decided.is_empty()) {
            lines.push(heading(mark));
            lines.extend(decided);
        }
    }
    lines.join("\n")
}

/// The same for every exercise, with each failure's explanation.
pub fn whole(grade: &Grade) -> String {
    let mut paragraphs = opening(grade);
    for mark in &grade.exercises {
        paragraphs.push(heading(mark));
        paragraphs.extend(decided(&mark.decisions, mark.earned));
        paragraphs.extend(messages(mark).map(view::plain));
        paragraphs.extend(private_failures(mark));
    }
    printable(&paragraphs.join("\n\n")) + "\n"
}

fn messages<'a>(mark: &Mark<'a>) -> impl Iterator<Item = &'a Message> {
    let failures = mark.report.main_failures().flat_map(|test| &test.message);
    mark.report.error_messages().iter().chain(failures)
}

pub fn private_failures(mark: &Mark) -> Vec<String> {
    let sentence = |name| format!("{name} fails a private test of the instructor's.");
    mark.private_failures().map(sentence).collect()
}

/// The first exercise that fell short, and what is wrong with it. Later ones may build on it.
pub fn first_to_mend<'a>(grade: &'a Grade) -> Option<(&'a str, String)> {
    let mark = grade
        .exercises
        .iter()
        .find(|mark| grade.has_handed_in && mark.falls_short())?;
    let unwritten = mark.functions.iter().find(|share| !share.passed)?.name;
    let fault = match (messages(mark).next(), private_failures(mark).pop()) {
        (Some(message), _) => format!("{}.", message.fact.trim_end_matches('.')),
        (None, Some(sentence)) => sentence,
        (None, None) => format!("{unwritten} is still to be written."),
    };
    Some((&mark.report.id, fault))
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

fn opening(grade: &Grade) -> Vec<String> {
    let mut lines = vec![format!("{} of {} points.", grade.score, grade.max_score)];
    if !grade.has_handed_in {
        lines.push("Nothing was handed in.".to_string());
    }
    lines.extend(first_to_mend(grade).map(|(id, fault)| format!("Start with {id}: {fault}")));
    lines.extend(decided(&grade.decisions, grade.earned));
    lines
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
