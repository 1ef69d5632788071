//! Does for the crates that macros depend on what `src/lib.rs` does for the others.
//! Cargo chooses their features separately.

use proc_macro2 as _;
use quote as _;
use syn as _;

fn main() {}
