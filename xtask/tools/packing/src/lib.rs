//! Work that is handed in or out: zips, checksums, and bringing a handout up to date.

mod archive;
pub mod handout;
mod own_crates;

pub use archive::{Zip, is_zip_name};
use sha2::{Digest, Sha256};

/// The SHA-256 of `bytes`, as `sha256sum` prints it.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
