//! Reports as text, for a terminal or a CI system.
//!
//! Colour only repeats what the symbols and words say.

mod exercise;
pub mod github;
mod hints;
mod junit;
mod overview;
mod terminal;

pub use exercise::{Detail, advice, details, painted, printed};
pub use hints::hints;
pub use junit::junit;
pub use overview::{line, next_step, overview, progress_bar, symbol};
pub use terminal::{finish, refuse, say};
