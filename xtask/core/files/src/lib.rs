//! How every command reads and writes files: decoding, safe replacement, backups and the cache.

mod cache;
mod read;
mod scratch;
mod write;

pub use cache::{Cache, hash};
pub use read::{decode, read, read_text, time_written};
pub use scratch::Scratch;
pub use write::back_up;
pub use write::{create_parent, has_marker, may_overwrite, put, replace, replace_with};
