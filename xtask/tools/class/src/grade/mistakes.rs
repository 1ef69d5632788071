//! Names each way to fail, so that those who fail alike can be counted and written to.

use grader::FactKind;
use grader::compile_mistakes;
use grader::report::{Cause, ExerciseReport, TestReport};
use serde::Serialize;

/// One way in which an exercise fails.
pub struct Mistake<'a> {
    /// A known mistake's id, or else the kind of its evidence, or else its cause.
    pub id: String,
    /// What it is, in the kit's words. None of them comes from the student's code.
    pub says: String,
    /// The failure that shows it. A compile error has none.
    pub failure: Option<&'a TestReport>,
}

pub fn of(report: &ExerciseReport) -> Vec<Mistake<'_>> {
    let mut mistakes = Vec::new();
    if let Some(error) = &report.error {
        let id = error
            .mistake
            .as_ref()
            .map_or("compile-error", |known| &known.id);
        let says = compile_mistakes::summary(id).unwrap_or("an error that the compiler explains");
        // A missing file is reported as an error too, but with no mistake and no location.
        if error.mistake.is_some() || error.location.is_some() {
            mistakes.push(Mistake {
                id: id.to_string(),
                says: says.to_string(),
                failure: None,
            });
        }
    }
    for failure in report.main_failures() {
        let kind = failure.evidence.iter().find_map(|fact| fact.kind);
        let (id, says) = match (&failure.mistake, kind, failure.cause) {
            (Some(known), _, _) => (known.id.clone(), &*known.says),
            (None, Some(kind), _) => (id_of(kind), of_evidence(kind)),
            (None, None, Some(cause)) => (id_of(cause), of_cause(cause)),
            (None, None, None) => continue,
        };
        mistakes.push(Mistake {
            id,
            says: says.to_string(),
            failure: Some(failure),
        });
    }
    mistakes
}

pub fn ids(report: &ExerciseReport) -> Vec<String> {
    of(report).into_iter().map(|mistake| mistake.id).collect()
}

/// A variant's name as JSON has it.
fn id_of(variant: impl Serialize) -> String {
    let name = serde_json::to_value(variant).unwrap_or_default();
    name.as_str().unwrap_or_default().replace('_', "-")
}

fn of_evidence(kind: FactKind) -> &'static str {
    match kind {
        FactKind::NoLook => "it answers without looking at the board",
        FactKind::MissedSquare => "it never looks at a square of the line",
        FactKind::OffTheLine => "it looks at squares that are not on the line",
        FactKind::LookedTwice => "it looks at one piece twice",
        FactKind::SawTheThreat => "it sees both pieces, and still says false",
        FactKind::SawNoThreat => "it sees no threat, and still says true",
        FactKind::ListedPieces => "it has the list of pieces, and draws a wrong answer from it",
        FactKind::OtherDirection => "it asks about another direction",
        FactKind::WrongSize => "it makes a board of another size",
        FactKind::TestsBeforePlacing => "it tests a line before its piece is on it",
        FactKind::IgnoresThreat => "it goes on after a threat was reported",
        FactKind::UncheckedLine => "it never asks about a line that two pieces share",
        FactKind::BuildsOnAttack => "it goes on from a board that has an attack",
        FactKind::LeavesPiece => "it leaves a piece of an earlier try on the board",
        FactKind::RemovesNothing => "it takes a piece off an empty square",
        FactKind::ChangesStart => "it changes a row that was given",
        FactKind::PastFullBoard => "it goes on from a full board",
        FactKind::HoldsSolution => "it has a solution, and returns something else",
        FactKind::NeverGoesBack => "it never goes back to try another square",
        FactKind::SkipsSquare => "it passes over a safe square",
        FactKind::StopsShort => "it stops at a board that could go on",
        FactKind::ReturnsUnfinished => "it returns a board that is no solution",
        FactKind::RepeatsSolution => "it reaches one solution more than once",
        FactKind::Miscounts => "its answer is not the number of solutions that it reached",
        FactKind::TestsOnlyFullBoards => "it tests only full boards, which is too slow",
        FactKind::Loops => "it goes round a loop without end",
        FactKind::Recurses => "it calls itself without end",
        FactKind::Caller => "a function that it calls panics",
        FactKind::Warning => "it fails, and the compiler has a warning about it",
        FactKind::DropsValue => "it computes a value, and drops it",
        FactKind::KeepsState => "it keeps something from one call to the next",
    }
}

fn of_cause(cause: Cause) -> &'static str {
    match cause {
        Cause::WrongAnswer => "it gives a wrong answer",
        Cause::Panic => "it panics",
        Cause::Timeout => "it runs out of time",
        Cause::StackOverflow => "it overflows its stack",
        Cause::Memory => "it runs out of memory",
        Cause::Output => "it prints without end",
        Cause::Exit => "it ends the program",
        Cause::Abort => "it crashes",
        Cause::Input => "it reads from the keyboard",
        Cause::Process => "it starts another program",
    }
}
