//! The labeling experiment: what the choice of the next variable costs in N-Queens.
//!
//! An [`Engine`] searches, [`measure`] times it, and [`report`] words the results.

mod engine;
mod experiment;
mod mine;
pub mod report;
mod search;
mod strategy;

pub use engine::{Engine, Outcome, Run, Trial};
pub use experiment::{Measurement, measure};
pub use mine::{Answers, Mine};
pub use search::BuiltIn;
pub use strategy::Strategy;

/// The most queens that the experiment takes.
pub const MAX_SIZE: usize = 200;
