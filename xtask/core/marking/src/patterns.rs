//! What all the wrong answers of a threat function have in common.
//!
//! It explains mistakes that nobody listed. Each finding is a fact about every
//! failure, never a guess at the code.

use oracle::{Line, Square};
use protocol::Value;
use queens::Board;

/// The square that a call to a threat function asks about, if it asks about one line.
pub fn asked_square(line: Line, arguments: &[Value]) -> Option<Square> {
    let first = arguments.get(1)?.number()?;
    match line {
        Line::Row => Some((first, 0)),
        Line::Column => Some((0, first)),
        _ => Some((first, arguments.get(2)?.number()?)),
    }
}

/// One wrong answer.
struct Case<'a> {
    board: &'a Board,
    line: Line,
    asked: Option<Square>,
    pieces: &'a [Square],
    /// The two pieces of the threat that it missed.
    missed: Option<[Square; 2]>,
    last: usize,
}

impl Case<'_> {
    fn involves(&self, wanted: impl Fn(&Square) -> bool) -> bool {
        match self.missed {
            Some(_) => self
                .pieces
                .iter()
                .any(|a| wanted(a) && self.is_in_threat(*a)),
            None => self.pieces.iter().any(wanted),
        }
    }

    fn is_in_threat(&self, a: Square) -> bool {
        self.asked.is_none_or(|asked| self.line.joins(asked, a))
            && self.pieces.iter().any(|&b| a != b && self.line.joins(a, b))
    }

    /// The row or column that was asked about, for the straight lines.
    fn index(&self) -> Option<usize> {
        let (row, column) = self.asked?;
        matches!(self.line, Line::Row | Line::Column).then_some(row + column)
    }

    /// Whether the square that was asked about holds a piece, for the diagonals.
    fn is_asked_occupied(&self) -> Option<bool> {
        let (row, column) = self.asked?;
        self.index()
            .is_none()
            .then(|| self.board.is_occupied(row, column))
    }

    /// Whether the missed threat's line touches the top row.
    fn reaches_top(&self) -> Option<bool> {
        let [a, _] = self.missed?;
        match self.line {
            Line::Diagonal => Some(a.0 <= a.1),
            Line::Antidiagonal => Some(a.0 + a.1 <= self.last),
            _ => None,
        }
    }
}

type Circumstance = (&'static str, fn(&Case) -> bool);

/// Each ends the sentence "it only goes wrong when". The most telling come first.
const CIRCUMSTANCES: &[Circumstance] = &[
    ("it is asked about index 0", |c| c.index() == Some(0)),
    ("it is asked about the last index", |c| {
        c.index() == Some(c.last)
    }),
    ("the square it is asked about is empty", |c| {
        c.is_asked_occupied() == Some(false)
    }),
    ("the square it is asked about holds a piece", |c| {
        c.is_asked_occupied() == Some(true)
    }),
    ("a piece is in the last column", |c| {
        c.involves(|s| s.1 == c.last)
    }),
    ("a piece is in the last row", |c| {
        c.involves(|s| s.0 == c.last)
    }),
    ("a piece is in column 0", |c| c.involves(|s| s.1 == 0)),
    ("a piece is in row 0", |c| c.involves(|s| s.0 == 0)),
    ("the threat is on a line that starts in the top row", |c| {
        c.reaches_top() == Some(true)
    }),
    (
        "the threat is on a line that starts below the top row",
        |c| c.reaches_top() == Some(false),
    ),
    ("the board has three or more pieces", |c| {
        c.pieces.len() >= 3
    }),
    ("the two pieces have a gap between them", |c| {
        c.missed
            .is_some_and(|[a, b]| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > 1)
    }),
    ("the threat is not in row 0", |c| {
        c.missed.is_some_and(|[a, _]| a.0 > 0)
    }),
    ("the threat is not in column 0", |c| {
        c.missed.is_some_and(|[a, b]| a.1.min(b.1) > 0)
    }),
];

/// Gathers one function's answers over all its tests.
#[derive(Clone)]
pub struct AnswerPatterns {
    line: Option<Line>,
    /// How often it answered false, and true.
    said: [usize; 2],
    /// How often it did so wrongly.
    wrongly: [usize; 2],
    /// Bit n is set if it went wrong on an n×n board.
    sizes: u64,
    /// Bit i is set while `CIRCUMSTANCES[i]` has held for every failure.
    shared: u32,
}

impl AnswerPatterns {
    /// The patterns of a function about this direction. With `None` it finds nothing.
    pub fn new(line: Option<Line>) -> AnswerPatterns {
        AnswerPatterns {
            line,
            said: [0; 2],
            wrongly: [0; 2],
            sizes: 0,
            shared: (1 << CIRCUMSTANCES.len()) - 1,
        }
    }

    pub(crate) fn add_right(&mut self, [noes, yeses]: [usize; 2]) {
        if self.line.is_some() {
            self.said[0] += noes;
            self.said[1] += yeses;
        }
    }

    pub(crate) fn add(&mut self, arguments: &[Value], actual: &Value, is_right: bool) {
        let (Some(line), Some(Value::Board(board)), &Value::Bool(said)) =
            (self.line, arguments.first(), actual)
        else {
            return;
        };
        self.said[usize::from(said)] += 1;
        if is_right {
            return;
        }
        self.wrongly[usize::from(said)] += 1;
        self.sizes |= 1 << board.size().min(63);
        if self.shared == 0 {
            return;
        }
        let asked = asked_square(line, arguments);
        let case = Case {
            board,
            line,
            asked,
            pieces: &board.pieces().collect::<Vec<_>>(),
            missed: line.attacking_pair(board, asked),
            last: board.size().saturating_sub(1),
        };
        for (index, (_, holds)) in CIRCUMSTANCES.iter().enumerate() {
            if self.shared >> index & 1 == 1 && !holds(&case) {
                self.shared &= !(1 << index);
            }
        }
    }

    /// Takes in the patterns of another test of the same function.
    pub fn merge(&mut self, other: &AnswerPatterns) {
        for answer in 0..2 {
            self.said[answer] += other.said[answer];
            self.wrongly[answer] += other.wrongly[answer];
        }
        self.sizes |= other.sizes;
        self.shared &= other.shared;
    }

    /// Sentences that are true of all its answers.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        let leaning = match (self.said, self.wrongly) {
            (_, [0, 0]) => return findings,
            ([_, 0], _) => return vec!["it says false for every board".to_string()],
            ([0, _], _) => return vec!["it says true for every board".to_string()],
            (said, wrongly) if said == wrongly => {
                return vec!["every answer is the opposite of the right one".to_string()];
            }
            (_, [_, 0]) => "it only ever misses threats, and never reports a false one",
            (_, [0, _]) => "it finds every real threat, but also reports false ones",
            _ => "it both misses real threats and reports false ones",
        };
        findings.push(leaning.to_string());
        findings.extend(self.size_finding());
        // On the tiniest boards every piece is on every edge, which tells nothing.
        if self.sizes >> 3 != 0 {
            let shared = CIRCUMSTANCES.iter().enumerate();
            let shared = shared.filter(|(index, _)| self.shared >> index & 1 == 1);
            let shared: Vec<&str> = shared.map(|(_, (words, _))| *words).take(2).collect();
            if !shared.is_empty() {
                findings.push(format!("it only goes wrong when {}", shared.join(" and ")));
            }
        }
        findings
    }

    fn size_finding(&self) -> Option<String> {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let (least, most) = (self.sizes.trailing_zeros(), self.sizes.ilog2());
        let is_several = self.sizes.count_ones() >= 3;
        Some(if least == most {
            format!("it only goes wrong on {least}×{least} boards")
        } else if is_several && self.sizes & EVEN == 0 {
            "it only goes wrong when the size is odd".to_string()
        } else if is_several && self.sizes & !EVEN == 0 {
            "it only goes wrong when the size is even".to_string()
        } else if least >= 4 {
            format!("it is right on every board tested up to {0}×{0}", least - 1)
        } else {
            return None;
        })
    }
}
