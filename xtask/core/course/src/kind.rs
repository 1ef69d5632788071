//! What a function is asked to do, as far as the kit treats functions differently.

use oracle::{Line, Piece};
use serde::Deserialize;
use serde::de::{Deserializer, Error};

/// The kind of a function. The manifest writes it as `kind.threat = "row"`,
/// `kind.find = "rooks"`, `kind.count = "queens"`, `kind.task = "label"` or `kind = "other"`.
#[derive(Clone, Copy, Debug, Deserialize, Hash, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Says whether pieces share a line of this direction. `crate::threats` has a stand-in for it.
    Threat(#[serde(deserialize_with = "line")] Line),
    /// Takes a size, and gives any placement of that many pieces.
    Find(#[serde(deserialize_with = "pieces")] Piece),
    /// Takes a size, and counts the placements of that many pieces.
    Count(#[serde(deserialize_with = "pieces")] Piece),
    /// A function of parts 3 to 5, whose failures are told in the pictures of its lesson.
    Task(Task),
    /// Anything else. Only its tests say what it should do.
    Other,
}

/// The functions of parts 3 to 5 that are no solvers. Each is named after its function.
#[derive(Clone, Copy, Debug, Deserialize, Hash, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Task {
    Search,
    Propagate,
    MiddleFirst,
    FirstFail,
    Label,
    AtMostOne,
    QueensRules,
    ViableSquares,
    ForcedCompletion,
}

impl Kind {
    /// The direction of a threat function.
    pub fn line(self) -> Option<Line> {
        match self {
            Kind::Threat(line) => Some(line),
            Kind::Find(_) | Kind::Count(_) | Kind::Task(_) | Kind::Other => None,
        }
    }

    /// The piece that a solver places.
    pub fn piece(self) -> Option<Piece> {
        match self {
            Kind::Find(piece) | Kind::Count(piece) => Some(piece),
            Kind::Threat(_) | Kind::Task(_) | Kind::Other => None,
        }
    }

    /// The kind of an entry that gives none, as in every manifest of the first release. A name
    /// such as `propagate` could mean anything, so a task must also be in its own exercise.
    pub(crate) fn of_the_first_release(exercise: &str, function: &str) -> Kind {
        match (exercise, function) {
            (_, "find_rooks") => Kind::Find(Piece::Rook),
            (_, "find_queens") => Kind::Find(Piece::Queen),
            (_, "count_rooks") => Kind::Count(Piece::Rook),
            (_, "count_queens" | "count_queens_fast") => Kind::Count(Piece::Queen),
            ("09_search", "search") => Kind::Task(Task::Search),
            ("11_propagate", "propagate") => Kind::Task(Task::Propagate),
            ("12_middle_first", "middle_first") => Kind::Task(Task::MiddleFirst),
            ("13_first_fail", "first_fail") => Kind::Task(Task::FirstFail),
            ("14_label", "label") => Kind::Task(Task::Label),
            ("15_rules", "at_most_one") => Kind::Task(Task::AtMostOne),
            ("15_rules", "queens_rules") => Kind::Task(Task::QueensRules),
            ("16_viable", "viable_squares") => Kind::Task(Task::ViableSquares),
            ("16_viable", "forced_completion") => Kind::Task(Task::ForcedCompletion),
            _ => Kind::Other,
        }
    }
}

pub(crate) fn line<'de, D: Deserializer<'de>>(input: D) -> Result<Line, D::Error> {
    let name = String::deserialize(input)?;
    let line = Line::ALL.into_iter().find(|line| line.name() == name);
    line.ok_or_else(|| Error::custom("use row, column, diagonal or antidiagonal"))
}

fn pieces<'de, D: Deserializer<'de>>(input: D) -> Result<Piece, D::Error> {
    match String::deserialize(input)?.as_str() {
        "rooks" => Ok(Piece::Rook),
        "queens" => Ok(Piece::Queen),
        _ => Err(Error::custom("use rooks or queens")),
    }
}
