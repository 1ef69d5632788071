//! Runs a compiled exercise: one call, one test, or all the tests of a function.

mod call;
pub(crate) mod contender;
mod launch;
mod mishap;
pub(crate) mod series;
pub(crate) mod trial;

pub use call::Called;
pub use launch::Cancelled;
pub use mishap::Mishap;
