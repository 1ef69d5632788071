//! Compares answers as code: one beside another, and a whole class's in groups.
//!
//! ```text
//! Work -> Code -> the nearest right answer -> Comparison
//!           \---> traits (with a recorded run) -> Groups, and copies
//! ```

mod answer;
pub mod changes;
mod code;
mod comparison;
mod copies;
mod groups;
mod known;
mod names;
mod traits;

pub use self::answer::{Answer, of_cause};
pub use self::code::Code;
pub use self::comparison::{Cell, Comparison};
pub use self::groups::{Group, Groups};
pub use self::known::{RightAnswers, side_by_side};

#[cfg(test)]
mod tests;
