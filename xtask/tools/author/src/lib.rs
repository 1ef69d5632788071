//! What the authors' commands share with the benchmarks.

mod crate_root;

pub use crate_root::{crate_root, is_up_to_date};
