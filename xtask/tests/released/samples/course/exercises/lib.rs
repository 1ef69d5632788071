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
