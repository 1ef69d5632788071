//! The four ways to pick the next variable.

use std::fmt;

/// An order of the variables, with or without first-fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The variables from left to right
    LeftFirst,
    /// The variables from the middle outwards
    MidFirst,
    /// The smallest domain; on a tie, as leftfirst
    LeftFirstFail,
    /// The smallest domain; on a tie, as midfirst
    MidFirstFail,
}

impl Strategy {
    /// Every strategy, in the order of the table's columns.
    pub const ALL: [Self; 4] = [
        Self::LeftFirst,
        Self::MidFirst,
        Self::LeftFirstFail,
        Self::MidFirstFail,
    ];

    /// Its name on the command line and in a table.
    pub fn name(self) -> &'static str {
        match self {
            Self::LeftFirst => "leftfirst",
            Self::MidFirst => "midfirst",
            Self::LeftFirstFail => "leftfirst-ff",
            Self::MidFirstFail => "midfirst-ff",
        }
    }

    /// Whether the order starts in the middle, rather than on the left.
    pub fn is_middle_first(self) -> bool {
        matches!(self, Self::MidFirst | Self::MidFirstFail)
    }

    /// Whether the smallest domain goes first, with the order only breaking ties.
    pub fn is_first_fail(self) -> bool {
        matches!(self, Self::LeftFirstFail | Self::MidFirstFail)
    }

    /// The variables `0..n` in this strategy's order.
    pub(crate) fn order(self, n: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..n).collect();
        if self.is_middle_first() {
            let half = n.div_ceil(2);
            for (turn, variable) in order.iter_mut().enumerate() {
                *variable = if turn % 2 == 0 {
                    half - 1 - turn / 2
                } else {
                    half + turn / 2
                };
            }
        }
        order
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
