//! The shape of `xtask/course/settings.toml`: an instructor's choices.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// What is assigned, and what it is worth.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The version of this file's format.
    pub version: u32,
    /// The parts or exercises that a bare `check` or `grade` takes.
    #[serde(deserialize_with = "names")]
    pub assigned: Vec<String>,
    /// Whether a function earns its share in a file where another does not compile.
    #[serde(default)]
    pub score_functions_that_compile: bool,
    /// Whether a function must pass the private tests to earn its share.
    #[serde(default)]
    pub private_tests_count: bool,
    /// Points by exercise or part, where they differ from the manifest's.
    #[serde(default)]
    pub points: BTreeMap<String, f64>,
}

impl Settings {
    /// The newest format that this kit reads.
    pub const VERSION: u32 = 1;
}

/// Names as a command line takes them, alone or in a list: `"all"`, `["threats", 7]`, `"5,6"`.
fn names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let items = match toml::Value::deserialize(input)? {
        toml::Value::Array(items) => items,
        alone => vec![alone],
    };
    let mut names = Vec::new();
    for item in items {
        match item {
            toml::Value::Integer(number) => names.push(number.to_string()),
            toml::Value::String(text) => {
                names.extend(text.split(',').map(|name| name.trim().to_string()))
            }
            _ => return Err(Error::custom("write it like [\"threats\", 7]")),
        }
    }
    Ok(names)
}

/// What students are told if the private tests count.
pub const PRIVATE_TESTS_NOTICE: &str = "your instructor also grades with private tests, which \
    try other inputs. An answer that is right in general passes them, however slow it is";
