//! Sorts the panics that beginners meet in this course, by their messages.

/// What a panic's message means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PanicKind {
    BelowZero,
    /// A square off the board, whose row or column wrapped around from below zero.
    Wrapped,
    OffTheBoard,
    UnwrappedNone,
    OutOfBounds,
    /// `Vec::remove` or `swap_remove`, past the end.
    Removal,
    TooLarge,
    Other,
}

impl PanicKind {
    pub(crate) fn of(message: &str) -> PanicKind {
        let has = |words| message.contains(words);
        let mut numbers = message.split(|symbol: char| !symbol.is_ascii_digit());
        if has("subtract with overflow") {
            PanicKind::BelowZero
        } else if has("is off the board") && numbers.any(|digits| digits.len() >= 10) {
            PanicKind::Wrapped
        } else if has("is off the board") {
            PanicKind::OffTheBoard
        } else if has("on a `None` value") {
            PanicKind::UnwrappedNone
        } else if has("index out of bounds") {
            PanicKind::OutOfBounds
        } else if has("removal index") || has("swap_remove index") {
            PanicKind::Removal
        } else if has("with overflow") {
            PanicKind::TooLarge
        } else {
            PanicKind::Other
        }
    }

    /// Its word in a fingerprint. These are a stored format.
    pub(crate) fn word(self) -> &'static str {
        match self {
            PanicKind::BelowZero => "below-zero",
            PanicKind::Wrapped => "wrapped",
            PanicKind::OffTheBoard => "off-the-board",
            PanicKind::UnwrappedNone => "unwrapped-none",
            PanicKind::OutOfBounds => "out-of-bounds",
            PanicKind::TooLarge => "too-large",
            PanicKind::Removal | PanicKind::Other => "panic",
        }
    }
}
