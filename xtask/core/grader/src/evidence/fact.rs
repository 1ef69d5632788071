//! One thing that was seen.

use oracle::Square;
use protocol::Site;
use queens::Board;
use serde::{Deserialize, Serialize};

/// Something that the student's code did, or holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// What sort of thing.
    pub kind: FactKind,
    /// The fact, in a sentence.
    pub says: String,
    /// The question that it raises.
    pub asks: String,
    /// The student's line.
    pub site: Option<Site>,
    /// Where to see it on a board.
    pub scene: Option<Scene>,
}

/// A board with some squares pointed out.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The board at that moment.
    pub board: Board,
    /// The squares.
    pub squares: Vec<Square>,
    /// What they are, as in "never looked at".
    pub legend: &'static str,
}

impl Fact {
    pub(super) fn new(kind: FactKind, says: impl Into<String>, asks: impl Into<String>) -> Fact {
        Fact {
            kind,
            says: says.into(),
            asks: asks.into(),
            site: None,
            scene: None,
        }
    }

    pub(super) fn at(mut self, site: &Site) -> Fact {
        self.site = Some(site.clone());
        self
    }

    pub(super) fn on(mut self, board: &Board, squares: &[Square], legend: &'static str) -> Fact {
        self.scene = Some(Scene {
            board: board.clone(),
            squares: squares.to_vec(),
            legend,
        });
        self
    }
}

/// The sorts of fact. Their names are a stored format: `xtask/course/mistakes` holds them.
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
