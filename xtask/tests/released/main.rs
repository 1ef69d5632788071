//! What the first release promised: its commands, exit statuses and JSON documents keep
//! working, and what it stored still opens.
//!
//! Everything in `samples/` was written by that release (commit c5b3799), or is an input
//! that it accepted. `samples/3ef5f6d/` is from the second release. Never regenerate a
//! sample: add one for a new format instead.

#[path = "../common/mod.rs"]
mod common;
mod documents;
mod statuses;
mod stored;

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value;
use testkit::Checkout;

use self::common::xtask;

/// Fields that name the machine, or go with the text for people, as `simplest` marks the
/// failure that the text shows. Only their type is promised.
const FREE_TEXT: [&str; 4] = ["message", "simplest", "kit_version", "compiler_version"];

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released/samples")
        .join(name)
}

/// Today's kit around an instructor's own course, as the first release stored it.
fn released_course() -> Checkout {
    let checkout = Checkout::fresh();
    for folder in ["solutions", "tests", "xtask/course"] {
        fs::remove_dir_all(checkout.path(folder)).unwrap();
    }
    for entry in fs::read_dir(checkout.path("exercises")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            fs::remove_file(path).unwrap();
        }
    }
    checkout.copy_in(&sample("course"), "");
    checkout
}

/// Checks that `actual` has every field of a released document, with the same value.
#[track_caller]
fn assert_extends(actual: &Value, document: &str) {
    let released = fs::read(sample(document)).unwrap();
    compare(actual, &serde_json::from_slice(&released).unwrap(), "");
}

#[track_caller]
fn compare(actual: &Value, released: &Value, path: &str) {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => {
            for (key, released) in released {
                let path = format!("{path}/{key}");
                let Some(actual) = actual.get(key) else {
                    panic!("{path} is gone");
                };
                if FREE_TEXT.contains(&key.as_str()) {
                    assert_eq!(discriminant(actual), discriminant(released), "{path}");
                } else {
                    compare(actual, released, &path);
                }
            }
        }
        // A file that does not compile had no tests. Now it has those that could be graded.
        (Value::Array(_), Value::Array(released))
            if released.is_empty() && path.ends_with("/tests") => {}
        // What is said about a failure may change. The fields that a script reads may not.
        (Value::Array(actual), Value::Array(_)) if path.ends_with("/evidence") => {
            for step in actual {
                let (file, line, says) = (&step["file"], &step["line"], &step["says"]);
                assert!(file.is_string() && says.is_string(), "{path}");
                assert!(line.is_u64() || line.is_null(), "{path}");
            }
        }
        (Value::Array(actual), Value::Array(released)) => {
            assert_eq!(actual.len(), released.len(), "the length of {path}");
            for (index, (actual, released)) in actual.iter().zip(released).enumerate() {
                compare(actual, released, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(actual, released, "{path}"),
    }
}
