//! The sorts of finding.

use serde::{Deserialize, Serialize};

/// A sort of finding. The names are a stored format: `overrides.csv` and the files in
/// `xtask/course/mistakes` hold them. [`FindingKind::summary`] says what each means.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum FindingKind {
    NoLook,
    MissedSquare,
    OffTheLine,
    LookedTwice,
    SawTheThreat,
    SawNoThreat,
    TestsBeforePlacing,
    IgnoresThreat,
    UncheckedLine,
    BuildsOnAttack,
    LeavesPiece,
    ChangesStart,
    PastFullBoard,
    HoldsSolution,
    NeverGoesBack,
    SkipsSquare,
    StopsShort,
    ReturnsUnfinished,
    RepeatsSolution,
    Miscounts,
    Loops,
    Recurses,
    KeepsState,
    Ending,
}

impl FindingKind {
    /// What the code does, for a page about a whole class.
    pub fn summary(self) -> &'static str {
        match self {
            FindingKind::NoLook => "It answers without looking at the board",
            FindingKind::MissedSquare => "It never looks at a square of the line",
            FindingKind::OffTheLine => "It looks at squares that are not on the line",
            FindingKind::LookedTwice => "It looks at one piece twice",
            FindingKind::SawTheThreat => "It finds both pieces, and still returns false",
            FindingKind::SawNoThreat => "It finds no threat, and still returns true",
            FindingKind::TestsBeforePlacing => "It tests a line before its piece is on it",
            FindingKind::IgnoresThreat => "It goes on after a threat was reported",
            FindingKind::UncheckedLine => "It never asks about a line that two pieces share",
            FindingKind::BuildsOnAttack => "It accepts a square that is attacked",
            FindingKind::LeavesPiece => "It does not put its state back after a try",
            FindingKind::ChangesStart => "It changes a row that was given",
            FindingKind::PastFullBoard => "It goes on from a full board",
            FindingKind::HoldsSolution => "It reaches a solution, and loses it",
            FindingKind::NeverGoesBack => "It leaves its loop before it has tried every square",
            FindingKind::SkipsSquare => "It passes over a safe square",
            FindingKind::StopsShort => "It stops at a board that could go on",
            FindingKind::ReturnsUnfinished => "It accepts a board that is not full",
            FindingKind::RepeatsSolution => "It counts one solution more than once",
            FindingKind::Miscounts => "Its count is not the number of solutions that it found",
            FindingKind::Loops => "It goes round a loop without end",
            FindingKind::Recurses => "It calls itself without end",
            FindingKind::KeepsState => "It keeps something from one call to the next",
            FindingKind::Ending => "The run shows only the line at which it ended",
        }
    }

    /// Whether it says more than where the call ended.
    pub fn is_specific(self) -> bool {
        self != FindingKind::Ending
    }
}
