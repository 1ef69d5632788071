//! The sorts of fact that can be found about a failure.

use serde::{Deserialize, Serialize};

/// A sort of fact. The names are a stored format: `xtask/course/mistakes` holds them.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FactKind {
    /// A threat function answered without a look at the board.
    NoLook,
    /// It never looked at a piece of the threat.
    MissedSquare,
    /// It looked at squares that are not on the line.
    OffTheLine,
    /// It found one piece twice.
    LookedTwice,
    /// It saw both pieces of a threat, and said false.
    SawTheThreat,
    /// It saw no threat, and said true.
    SawNoThreat,
    /// It had the list of all pieces, so what it made of them was not seen.
    ListedPieces,
    /// It asked a stand-in about another direction.
    OtherDirection,
    /// A solver made a board of another size.
    WrongSize,
    /// It asked about a line before its piece was on it.
    TestsBeforePlacing,
    /// It went on after a stand-in reported a threat.
    IgnoresThreat,
    /// It never asked about the line that two pieces share.
    UncheckedLine,
    /// It went on from a board on which two pieces attack each other.
    BuildsOnAttack,
    /// A piece of an earlier try was still on the board.
    LeavesPiece,
    /// It took a piece off an empty square.
    RemovesNothing,
    /// It changed a row that was given filled.
    ChangesStart,
    /// It went on from a solution.
    PastFullBoard,
    /// It had a solution, and returned something else.
    HoldsSolution,
    /// It tried only one safe square in each row.
    NeverGoesBack,
    /// It passed over a safe square.
    SkipsSquare,
    /// It went no further from a board that could go on.
    StopsShort,
    /// It found no solution, and returned a board anyway.
    ReturnsUnfinished,
    /// It reached one solution more than once.
    RepeatsSolution,
    /// Its answer is not the number of solutions that it reached.
    Miscounts,
    /// It tests only full boards, which is right but slow.
    TestsOnlyFullBoards,
    /// It went round a loop without end.
    Loops,
    /// A function calls itself, and the stack ran out.
    Recurses,
    /// The line that called a helper which panicked.
    Caller,
    /// A warning of the compiler.
    Warning,
    /// A statement computes a value, and drops it.
    DropsValue,
    /// A `static` outlives a call.
    KeepsState,
}

impl FactKind {
    /// Whether the fault lies in the student's own variables, which no recording shows.
    /// Then a fact from the source has the better question.
    pub(crate) fn is_inconclusive(self) -> bool {
        use FactKind::*;
        matches!(
            self,
            NoLook
                | SawTheThreat
                | SawNoThreat
                | ListedPieces
                | HoldsSolution
                | Miscounts
                | ReturnsUnfinished
        )
    }

    /// Whether it is read from the source, and not from a call.
    pub(crate) fn is_from_source(self) -> bool {
        use FactKind::*;
        matches!(self, Warning | DropsValue | KeepsState | Recurses)
    }
}
