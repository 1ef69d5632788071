//! Translates the panics that beginners meet in this course.

use crate::run::PanicKind;

/// What a panic means, and the question to ask.
pub(super) fn translation(kind: PanicKind) -> (&'static str, &'static str) {
    match kind {
        PanicKind::BelowZero => (
            "a subtraction went below zero, and a usize cannot be negative",
            "when is the number on the left of the `-` smaller than the one on the right? \
                 Can you test for that first, or add to the other side instead?",
        ),
        PanicKind::Wrapped => (
            "a negative number turns into a huge one when it becomes a usize",
            "which of your numbers can go below zero? Can you test for that before you convert it?",
        ),
        PanicKind::OffTheBoard => (
            "on an n×n board the last row and column are n - 1",
            "what is the largest row and the largest column that this line can ask about?",
        ),
        PanicKind::UnwrappedNone => (
            "`unwrap` takes the value out of a `Some`, and this was `None`",
            "when is there nothing to find here, and what should happen then? \
                 `match` or `if let` lets you handle both cases",
        ),
        PanicKind::OutOfBounds => (
            "a list of length n has the indexes 0 to n - 1",
            "how long is the list for this call, and how large can the index get?",
        ),
        PanicKind::Removal => (
            "a list's `remove` takes an index, not the value to take out",
            "is the number that you give it a place in this list, or one of its items?",
        ),
        PanicKind::TooLarge => (
            "a number got too large for its type",
            "how large can it get for this call? Does it need a wider type, such as u64?",
        ),
        PanicKind::Other => (
            "a panic stops the function before it can answer",
            "what does that line assume, and is it true for this call?",
        ),
    }
}
