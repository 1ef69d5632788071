//! Ties these files into one crate, for editors and for cargo. Grading does not use it.
//! `cargo xtask verify --update` writes it from the manifest.

pub mod helpers;

// Only tests need it. Without this line, cargo warns of an unused dependency.
use harness as _;

/// Your own threat functions, which `cargo run` uses.
#[cfg(not(test))]
#[rustfmt::skip]
pub mod threats {
    pub use crate::rows::has_row_threat;
    pub use crate::rows::has_any_row_threat;
    pub use crate::columns::has_column_threat;
    pub use crate::columns::has_any_column_threat;
    pub use crate::diagonals::has_diagonal_threat;
    pub use crate::diagonals::has_any_diagonal_threat;
    pub use crate::antidiagonals::has_antidiagonal_threat;
    pub use crate::antidiagonals::has_any_antidiagonal_threat;
}

/// Tests use ones that are known to be right, as the grader does.
#[cfg(test)]
pub mod threats {
    pub use harness::threats::*;
}

#[path = "01_rows.rs"]
pub mod rows;

#[path = "02_columns.rs"]
pub mod columns;

#[path = "03_diagonals.rs"]
pub mod diagonals;

#[path = "04_antidiagonals.rs"]
pub mod antidiagonals;

#[path = "05_find_rooks.rs"]
pub mod find_rooks;

#[path = "06_count_rooks.rs"]
pub mod count_rooks;

#[path = "07_find_queens.rs"]
pub mod find_queens;

#[path = "08_count_queens.rs"]
pub mod count_queens;

#[path = "09_search.rs"]
pub mod search;

#[path = "10_bit_masks.rs"]
pub mod bit_masks;

#[path = "11_propagate.rs"]
pub mod propagate;

#[path = "12_middle_first.rs"]
pub mod middle_first;

#[path = "13_first_fail.rs"]
pub mod first_fail;

#[path = "14_label.rs"]
pub mod label;

#[path = "15_rules.rs"]
pub mod rules;

#[path = "16_viable.rs"]
pub mod viable;
