//! Finds facts about a failure: what the student's code did in the failing call, and where.
//!
//! A fact states only what was seen, and asks a question. It never gives the fix. All but
//! `probes` is a pure function of a recording or of the source.

mod call;
mod diagnosis;
mod fact;
mod looks;
mod probes;
mod repetition;
mod search;
mod source;
mod words;

pub use call::facts_of_call;
pub(crate) use diagnosis::{Diagnosis, Failure};
pub use fact::{Fact, Scene};
pub(crate) use probes::probe;
pub use words::asked_about;
pub(crate) use words::{a_line, line_through};

#[cfg(test)]
mod tests;
