//! Ties these files into one crate, for editors and for cargo. Grading does not use it.
//! `cargo xtask verify --update` writes it from the manifest.

pub mod helpers;

/// The threat functions of exercises 1 to 4, known to be right.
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

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod rows_tests {
    use crate::rows::has_row_threat;
    use crate::rows::has_any_row_threat;
    #[path = "01_rows.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod columns_tests {
    use crate::columns::has_column_threat;
    use crate::columns::has_any_column_threat;
    #[path = "02_columns.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod diagonals_tests {
    use crate::diagonals::has_diagonal_threat;
    use crate::diagonals::has_any_diagonal_threat;
    #[path = "03_diagonals.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod antidiagonals_tests {
    use crate::antidiagonals::has_antidiagonal_threat;
    use crate::antidiagonals::has_any_antidiagonal_threat;
    #[path = "04_antidiagonals.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod find_rooks_tests {
    use crate::find_rooks::find_rooks;
    #[path = "05_find_rooks.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod count_rooks_tests {
    use crate::count_rooks::count_rooks;
    #[path = "06_count_rooks.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod find_queens_tests {
    use crate::find_queens::find_queens;
    #[path = "07_find_queens.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod count_queens_tests {
    use crate::count_queens::count_queens;
    #[path = "08_count_queens.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod search_tests {
    use crate::search as exercise;
    #[path = "drivers/09_search.rs"]
    mod drivers;
    use drivers::run_search;
    #[path = "09_search.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod bit_masks_tests {
    use crate::bit_masks::count_queens_fast;
    #[path = "10_bit_masks.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod propagate_tests {
    use crate::propagate::propagate;
    #[path = "11_propagate.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod middle_first_tests {
    use crate::middle_first::middle_first;
    #[path = "12_middle_first.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod first_fail_tests {
    use crate::first_fail::first_fail;
    #[path = "13_first_fail.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod label_tests {
    use crate::label as exercise;
    #[path = "drivers/14_label.rs"]
    mod drivers;
    use drivers::run_label;
    #[path = "14_label.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod rules_tests {
    use crate::rules as exercise;
    #[path = "drivers/15_rules.rs"]
    mod drivers;
    use drivers::allows_row;
    use drivers::allowed_boards;
    #[path = "15_rules.rs"]
    mod cases;
}

#[cfg(test)]
#[rustfmt::skip]
#[path = "../tests"]
mod viable_tests {
    use crate::viable as exercise;
    #[path = "drivers/16_viable.rs"]
    mod drivers;
    use drivers::viable_among;
    use drivers::forced_among;
    #[path = "16_viable.rs"]
    mod cases;
}
