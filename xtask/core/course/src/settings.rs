//! The shape of `xtask/course/settings.toml`: an instructor's choices.

use std::collections::BTreeMap;

use serde::Deserialize;

/// What is assigned, and what it is worth.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The version of this file's format.
    pub version: u32,
    /// The parts or exercises that a bare `check` or `grade` takes.
    pub assigned: Vec<String>,
    /// Whether a function earns its share in a file where another does not compile.
    #[serde(default)]
    pub score_functions_that_compile: bool,
    /// Whether a function must pass the private tests to earn its share.
    #[serde(default)]
    pub private_tests_count: bool,
    /// Points by exercise id, where they differ from the manifest's.
    #[serde(default)]
    pub points: BTreeMap<String, f64>,
}

impl Settings {
    /// The newest format that this kit reads.
    pub const VERSION: u32 = 1;
}

/// What students are told if the private tests count.
pub const PRIVATE_TESTS_NOTICE: &str = "your instructor also grades with private tests, which try other \
    inputs. An answer that is right in general passes them, however slow it is";
