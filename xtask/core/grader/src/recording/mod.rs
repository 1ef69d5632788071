//! One call of a student's function, step by step: each line, call and variable.
//!
//! ```text
//! work -> instrument -> copy -> Recorder -> Recording
//! ```
//!
//! A failure's finding, `trace` and `quiz` all read this one recording. No verdict depends on it.

mod copy;
mod instrument;
mod model;
mod names;
mod probe;
mod reader;
mod recorder;
mod value;

pub use self::instrument::parse;
pub use self::model::{BoardUse, Call, Recording, Step, Turn, Variable};
pub use self::probe::{Block, BlockKind, Effect, FunctionInfo, Probe, ProbeKind};
pub use self::recorder::Recorder;
pub use self::value::{DebugValue, Shape};
