//! Builds the reduced diagram directly.
//!
//! Conjoining the rules one by one passes through diagrams far larger than the
//! result. This is the usual backtracking search instead, but each call returns
//! the diagram of its rows, so it makes no node that the result does not keep.

use crate::nodes::{FALSE, NodeId, NodeTable, TRUE};
use crate::square::{all_lines, ones};

/// Adds the diagram of all solutions to `table`, and returns its root.
pub(crate) fn all_solutions(size: usize, table: &mut NodeTable) -> NodeId {
    if size == 0 {
        return TRUE;
    }
    let top = Row {
        first_variable: 0,
        free_columns: all_lines(size),
        diagonals: 0,
        antidiagonals: 0,
    };
    rows_from(top, size as u32, table)
}

/// A row, and what the queens above leave of it. Bit `c` of a mask is column `c`.
#[derive(Clone, Copy)]
struct Row {
    first_variable: u32,
    free_columns: u64,
    diagonals: u64,
    antidiagonals: u64,
}

impl Row {
    fn safe_columns(self) -> u64 {
        self.free_columns & !(self.diagonals | self.antidiagonals)
    }

    fn below(self, queen_column: usize, size: u32) -> Row {
        let queen = 1 << queen_column;
        Row {
            first_variable: self.first_variable + size,
            free_columns: self.free_columns ^ queen,
            diagonals: (self.diagonals | queen) << 1,
            antidiagonals: (self.antidiagonals | queen) >> 1,
        }
    }
}

/// The diagram of all the ways to fill `row` and the rows below it.
fn rows_from(row: Row, size: u32, table: &mut NodeTable) -> NodeId {
    // A node needs its children first, so the row is built from right to left.
    let mut queen_further_right = FALSE;
    for column in ones(row.safe_columns()) {
        let next = row.below(column, size);
        let rows_below = match (next.free_columns, next.safe_columns()) {
            (0, _) => TRUE,
            (_, 0) => continue,
            _ => rows_from(next, size, table),
        };
        if rows_below != FALSE {
            let variable = row.first_variable + column as u32;
            let low = table.empty_from(variable + 1, queen_further_right);
            let high = table.empty_from(variable + 1, rows_below);
            queen_further_right = table.node(variable, low, high);
        }
    }
    table.empty_from(row.first_variable, queen_further_right)
}
