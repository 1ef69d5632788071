//! Ties these files into one crate, for editors and `cargo test`. Grading does not use it.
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
