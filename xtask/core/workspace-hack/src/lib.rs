//! Holds no code. Its `Cargo.toml` turns on features of crates that the core depends on.
//!
//! Cargo compiles a crate again for each set of features, and then all that depends on it.
//! If a tool were the first to ask for one of these, it would compile the grader again.
//! `xtask/tests/structure/builds.rs` names any feature that is missing here.

// Without these lines, cargo warns of unused dependencies.
use memchr as _;
use proc_macro2 as _;
use quote as _;
use serde_core as _;
#[cfg(windows)]
use windows_sys as _;
