//! Reports as text, for a terminal, a script or a CI system.
//!
//! Colour only repeats what the symbols and words say.

mod exercise;
pub mod github;
mod hints;
pub mod json;
mod junit;
mod message;
mod overview;
mod picture;

pub use exercise::{MOST_PRINTED_LINES, Verbosity, advice, details, printed};
pub use hints::hints;
pub use junit::junit;
pub use message::{painted, painted_all, plain, plain_all};
pub use overview::{line, next_step, overview, progress_bar, symbol};
pub use picture::grid;
