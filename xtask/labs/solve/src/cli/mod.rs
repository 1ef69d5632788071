//! The command's input and output. The library does none.

pub mod arguments;
mod drawing;
pub mod output;
pub mod progress;
