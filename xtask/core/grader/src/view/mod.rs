//! Reports as text, for a terminal, a script or a CI system.
//!
//! Colour only repeats what the symbols and words say.

mod exercise;
mod fit;
pub mod github;
mod hints;
pub mod json;
mod junit;
mod message;
mod overview;
mod picture;

pub use exercise::{Verbosity, advice, details, prints_and_main};
pub use hints::hints;
pub use junit::junit;
pub use message::{MAX_PRINTED_LINES, painted, painted_all, plain, plain_all, printed};
pub use overview::{line, next_step, overview, progress_bar, symbol, trace_command, with_links};
pub use picture::grid;
