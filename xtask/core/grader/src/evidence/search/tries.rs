//! A recording as the pieces that a solver tried.

use oracle::{Line, Piece, Square};
use protocol::{Action, BoardStep};
use queens::Board;

/// One call of `place`.
pub(super) struct Try<'a> {
    /// Its index among the steps.
    pub(super) index: usize,
    pub(super) step: &'a BoardStep,
    pub(super) square: Square,
    pub(super) after: Board,
    /// Whether no two pieces of `after` attack each other.
    pub(super) is_sound: bool,
}

impl Try<'_> {
    pub(super) fn before(&self) -> &Board {
        &self.step.board
    }

    pub(super) fn is_full(&self) -> bool {
        self.after.pieces().count() == self.after.size()
    }

    pub(super) fn is_solution(&self) -> bool {
        self.is_sound && self.is_full() && self.after != *self.before()
    }
}

/// One call of a stand-in.
pub(super) struct Question<'a> {
    pub(super) index: usize,
    pub(super) step: &'a BoardStep,
    pub(super) line: Line,
    pub(super) through: Option<Square>,
}

impl Question<'_> {
    pub(super) fn answer(&self) -> bool {
        self.line
            .attacking_pair(&self.step.board, self.through)
            .is_some()
    }

    pub(super) fn covers(&self, line: Line, square: Square) -> bool {
        self.line == line
            && self
                .through
                .is_none_or(|through| line.joins(through, square))
    }
}

pub(super) struct Search<'a> {
    pub(super) piece: Piece,
    pub(super) size: usize,
    pub(super) steps: &'a [&'a BoardStep],
    pub(super) is_complete: bool,
    pub(super) tries: Vec<Try<'a>>,
    pub(super) questions: Vec<Question<'a>>,
    /// What it gives one piece after another: rows, or else columns.
    pub(super) lane: Line,
    /// Whether it looks at a board before that is full. If not, it may be filtering
    /// whole boards, or searching in lists of its own and only writing down the result.
    pub(super) tests_as_it_goes: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        piece: Piece,
        size: usize,
        steps: &'a [&'a BoardStep],
        is_complete: bool,
    ) -> Search<'a> {
        let (mut tries, mut questions) = (Vec::new(), Vec::new());
        // The first piece fills a 1×1 board.
        let mut tests_as_it_goes = size == 1;
        for (index, &step) in steps
            .iter()
            .enumerate()
            .filter(|(_, step)| step.board.size() == size)
        {
            match step.action {
                Action::Place(square) => {
                    let after = step.after();
                    let is_sound = piece.attack(&after).is_none();
                    tries.push(Try {
                        index,
                        step,
                        square,
                        after,
                        is_sound,
                    });
                }
                Action::Threat(line, through) => questions.push(Question {
                    index,
                    step,
                    line,
                    through,
                }),
                _ => {}
            }
            let is_test = matches!(
                step.action,
                Action::Look(_) | Action::Pieces | Action::Threat(..)
            );
            tests_as_it_goes = tests_as_it_goes || (is_test && step.board.pieces().count() < size);
        }
        Search {
            piece,
            size,
            steps,
            is_complete,
            lane: lane_of(&tries),
            tries,
            questions,
            tests_as_it_goes,
        }
    }

    /// The number of the row, or of the column, that `square` is in.
    pub(super) fn lane_number(&self, (row, column): Square) -> usize {
        if self.lane == Line::Row { row } else { column }
    }

    /// What the stand-ins were asked about this very board.
    pub(super) fn questions_about(&self, board: &Board) -> Vec<&Question<'a>> {
        self.questions
            .iter()
            .filter(|question| question.step.board == *board)
            .collect()
    }
}

/// Two tries in a row on the same board are in the same lane.
fn lane_of(tries: &[Try]) -> Line {
    let siblings = |line: Line| {
        let pairs = tries
            .windows(2)
            .filter(|pair| pair[0].before() == pair[1].before());
        pairs
            .filter(|pair| line.joins(pair[0].square, pair[1].square))
            .count()
    };
    if siblings(Line::Column) > siblings(Line::Row) {
        Line::Column
    } else {
        Line::Row
    }
}
