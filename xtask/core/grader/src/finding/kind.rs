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
            FindingKind::NoLook => "The function answers without looking at the board",
            FindingKind::MissedSquare => "The function never looks at a square of the line",
            FindingKind::OffTheLine => "The function looks at squares that are not on the line",
            FindingKind::LookedTwice => "The function looks at one piece twice",
            FindingKind::SawTheThreat => "The function finds both pieces, and still returns false",
            FindingKind::SawNoThreat => "The function finds no threat, and still returns true",
            FindingKind::TestsBeforePlacing => {
                "The function tests a line before its piece is on it"
            }
            FindingKind::IgnoresThreat => "The function goes on after a threat was reported",
            FindingKind::UncheckedLine => {
                "The function never asks about a line that two pieces share"
            }
            FindingKind::BuildsOnAttack => "The function accepts a square that is attacked",
            FindingKind::LeavesPiece => "The function does not put its state back after a try",
            FindingKind::ChangesStart => "The function changes a row that was given",
            FindingKind::PastFullBoard => "The function goes on from a full board",
            FindingKind::HoldsSolution => "The function reaches a solution, and loses it",
            FindingKind::NeverGoesBack => {
                "The function leaves its loop before it has tried every square"
            }
            FindingKind::SkipsSquare => "The function passes over a safe square",
            FindingKind::StopsShort => "The function stops at a board that could go on",
            FindingKind::ReturnsUnfinished => "The function accepts a board that is not full",
            FindingKind::RepeatsSolution => "The function counts one solution more than once",
            FindingKind::Miscounts => "The count is not the number of solutions that it found",
            FindingKind::Loops => "The function goes round a loop without end",
            FindingKind::Recurses => "The function calls itself without end",
            FindingKind::KeepsState => "The function keeps something from one call to the next",
            FindingKind::Ending => "The run shows only the line at which it ended",
        }
    }

    /// Whether it says more than where the call ended.
    pub fn is_specific(self) -> bool {
        self != FindingKind::Ending
    }
}
