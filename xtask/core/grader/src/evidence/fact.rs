//! One thing that was seen.

use oracle::Square;
use protocol::Site;
use queens::Board;

use crate::fact_kind::FactKind;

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
