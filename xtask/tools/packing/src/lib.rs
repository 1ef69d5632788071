//! Work that is handed in or out: zips, checksums, and bringing a handout up to date.

mod archive;
mod checksum;
pub mod handout;
mod own_crates;

pub use archive::{Zip, is_zip_name};
pub use checksum::sha256;
