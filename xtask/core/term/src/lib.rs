//! How every command talks to a person: its arguments, its output and its exit status.

mod arguments;
mod command;
mod label;
mod output;
pub mod progress;
pub mod text;

// Every program depends on `term`, so every program gets the same features from this.
use workspace_hack as _;

pub use arguments::Arguments;
pub use command::{Command, Exit, allow_closed_pipe, dispatch, report_error, run};
pub use label::Label;
pub use output::{enable_colour, finish, mute_notices, notice, say, say_bytes, tell};
pub use output::{is_in_vs_code, with_links};
