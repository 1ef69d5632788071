//! The course as data: its manifest, settings and lessons, and a student's files.

mod backup;
mod crate_root;
mod layout;
mod lesson;
mod manifest;
mod select;
mod settings;
mod signature;
pub mod text;
mod work;

pub use layout::{Course, HELPERS};
pub use manifest::{Exercise, Function, Limits, Part};
pub use select::nearest;
pub use settings::Settings;
pub use signature::Signature;
pub use work::{Source, Work, exercises_in};
