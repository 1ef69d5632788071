//! The hints that a student has asked for.

use colored::Colorize;
use course::Exercise;

use crate::explain::text::{indented, labelled, wrapped};
use crate::hints::Hints;

const STEPS: [&str; 3] = ["a nudge", "the idea", "an outline"];

/// The student's own mistake if it is known, then each hint under its heading.
pub fn hints(exercise: &Exercise, hints: &Hints) -> String {
    let section =
        |heading: String, body: &str| format!("{}\n{}", heading.bold(), indented(body, 2));
    let mut sections = Vec::new();
    if hints.has_error {
        let check = format!(
            "`cargo xtask check {}` says why. Mend that first.",
            exercise.number()
        );
        sections.push(section(
            "Your file cannot be tested yet".to_string(),
            &check,
        ));
    }
    if let Some(mistake) = &hints.mistake {
        let body = [
            labelled("note: ", &mistake.says),
            labelled("help: ", &mistake.asks),
        ];
        let heading = format!("About your {}", mistake.function);
        sections.push(section(heading, &super::painted(&body.join("\n"))));
    }
    for (index, (step, hint)) in STEPS.iter().zip(&hints.steps).enumerate() {
        let heading = format!(
            "Hint {} of {} for {}: {step}",
            index + 1,
            STEPS.len(),
            exercise.id
        );
        sections.push(section(heading, &wrapped(hint)));
    }
    sections.join("\n\n")
}
