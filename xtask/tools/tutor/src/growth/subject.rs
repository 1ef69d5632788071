//! Which functions have a size to grow, and what they are asked at each size.

use course::Function;
use oracle::Line;
use protocol::Value;
use queens::Board;

pub const LARGEST_SIZE: usize = 256;

/// A threat function is cheap, and its growth shows only on large boards.
const BOARD_SIZES: &[usize] = &[2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256];
/// A search runs out of time among the first of these. Only a cheap one gets to the last.
const SEARCH_SIZES: &[usize] = &[
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 28, 32, 48, 64, 96, 128,
    192, 256,
];

/// A function that can be measured.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub function: &'a Function,
}

impl<'a> Subject<'a> {
    /// A threat function, or any that takes only a size.
    pub fn of(function: &'a Function) -> Option<Subject<'a>> {
        (function.is_threat() || function.tested().takes_only_a_size())
            .then_some(Subject { function })
    }

    pub fn sizes(self) -> &'static [usize] {
        match self.function.kind.line() {
            Some(_) => BOARD_SIZES,
            None => SEARCH_SIZES,
        }
    }

    /// What it is asked, in words, if that is more than n.
    pub fn question(self) -> Option<&'static str> {
        let words = "on an n×n board with n pieces and no threat";
        self.function.kind.line().map(|_| words)
    }

    /// A threat function gets its worst case: no threat, so that it cannot stop early,
    /// and a line of full length.
    pub fn arguments(self, n: usize) -> Vec<Value> {
        let number = |value| Value::Number(value as u64);
        let Some(line) = self.function.kind.line() else {
            return vec![number(n)];
        };
        let mut board = Board::new(n);
        for index in 0..n {
            match line {
                Line::Column => board.place(0, index),
                _ => board.place(index, 0),
            }
        }
        // The last row or column, or the bottom corner that a longest line goes through.
        let last = n - 1;
        let square = [last, if line == Line::Diagonal { last } else { 0 }];
        let arguments = [Value::Board(board)].into_iter().chain(square.map(number));
        arguments
            .take(self.function.tested().parameters.len())
            .collect()
    }
}
