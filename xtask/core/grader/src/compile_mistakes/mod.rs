//! Recognises the compile errors of which this kit knows more than rustc does.
//!
//! A rule goes by the error's code and by the code at its span, never by rustc's wording,
//! which changes between releases. Where rustc is enough, no rule applies.

mod board;
mod guess;
mod habits;
mod imports;
mod rule;
mod scope;
mod spot;
mod stub;
mod types;

use course::{Course, Exercise, Work};

pub(crate) use self::rule::Advice;
use self::rule::Rule;
use self::spot::Spot;
use crate::build::Diagnostic;

/// The first rule that fits is taken, so the more particular come first.
fn rules() -> impl Iterator<Item = &'static Rule> {
    [
        stub::RULES,
        habits::RULES,
        scope::RULES,
        imports::RULES,
        board::RULES,
        types::RULES,
    ]
    .into_iter()
    .flatten()
}

/// The id of each mistake that can be recognised.
pub fn ids() -> impl Iterator<Item = &'static str> {
    rules().map(|rule| rule.id)
}

/// What the mistake with this id is, in a few words.
pub fn summary(id: &str) -> Option<&'static str> {
    Some(rules().find(|rule| rule.id == id)?.summary)
}

/// The id of the mistake behind `error`, and what to say of it.
pub(crate) fn recognise(
    error: &Diagnostic,
    course: &Course,
    exercise: &Exercise,
    work: &Work,
) -> Option<(&'static str, Advice)> {
    let spot = Spot::new(error, course, exercise, work)?;
    let code = error.code.as_deref().unwrap_or(rule::NO_CODE);
    rules()
        .filter(|rule| rule.codes.contains(&code))
        .find_map(|rule| Some((rule.id, (rule.advise)(&spot)?)))
}
