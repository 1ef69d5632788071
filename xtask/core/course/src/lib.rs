//! A copy of the course on disk: its manifest, settings and lessons, its cargo workspace,
//! and a student's files.

pub mod checksums;
mod course;
mod crossing;
mod help;
pub mod hints;
mod kind;
pub mod lessons;
mod manifest;
mod own_types;
mod select;
mod settings;
mod signature;
pub mod syntax;
mod types;
mod work;
mod work_options;
pub mod workspace;

pub use course::{Course, MANIFEST, RECEIPT, SETTINGS, STUBS, is_handout};
pub use help::help_for_this_copy;
pub use kind::{Kind, Task};
pub use manifest::{Exercise, Function, Part, TestLimits};
pub use own_types::{Constructor, OwnType, Shape};
pub use settings::{PRIVATE_TESTS_NOTICE, Settings};
pub use signature::{Parameter, Signature};
pub use types::Type;
pub use work::Source;
pub use work::{HELPERS, MAIN, Work, WorkDir};
pub use work_options::WorkOptions;
pub use workspace::prefetch;
