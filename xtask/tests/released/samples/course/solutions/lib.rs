//! Ties these files into one crate, for editors and `cargo test`. Grading does not use it.
//! `cargo xtask verify --update` writes it from the manifest.

pub mod helpers;

/// The threat functions of exercises 1 to 4, known to be right.
pub mod threats {
    pub use harness::threats::*;
}

#[path = "01_rows.rs"]
pub mod rows;

#[path = "05_find_rooks.rs"]
pub mod find_rooks;

#[path = "06_count_rooks.rs"]
pub mod count_rooks;

#[path = "20_pieces.rs"]
pub mod pieces;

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
mod pieces_tests {
    use crate::pieces as exercise;
    #[path = "drivers/20_pieces.rs"]
    mod drivers;
    use drivers::pieces_in_rows;
    #[path = "20_pieces.rs"]
    mod cases;
}
