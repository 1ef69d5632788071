//! One mistake that a compile error can be recognised as.

use super::spot::Spot;

/// Stands for an error that has no code, as most errors of syntax have none.
pub(super) const NO_CODE: &str = "";

pub(super) struct Rule {
    /// Its name in reports, and in `solutions/catalogue/`.
    pub(super) id: &'static str,
    /// What it is, for a page about a whole class. Unlike the advice, it quotes no code of a student's.
    pub(super) summary: &'static str,
    /// The errors that it can cause.
    pub(super) codes: &'static [&'static str],
    pub(super) advise: fn(&Spot) -> Option<Advice>,
}

/// What rustc cannot know.
pub(crate) struct Advice {
    pub(crate) note: String,
    pub(crate) help: String,
}

pub(super) fn advice(note: impl Into<String>, help: impl Into<String>) -> Option<Advice> {
    Some(Advice {
        note: note.into(),
        help: help.into(),
    })
}

/// Ends a rule with `?` unless `condition` holds.
pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
