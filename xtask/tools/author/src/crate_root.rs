//! Writes the `lib.rs` of `exercises/` and of `solutions/`.

use course::{Course, Exercise};

const HEAD: &str = "\
//! Ties these files into one crate, for editors and `cargo test`. Grading does not use it.
//! `cargo xtask verify --update` writes it from the manifest.

pub mod helpers;

/// The threat functions of exercises 1 to 4, known to be right.
pub mod threats {
    pub use harness::threats::*;
}
";

/// A module for each exercise and, if asked for, one for each file in `tests/`.
pub fn crate_root(course: &Course, with_tests: bool) -> String {
    let mut root = HEAD.to_string();
    for exercise in &course.exercises {
        let (file, name) = (exercise.file_name(), exercise.name());
        root += &format!("\n#[path = \"{file}\"]\npub mod {name};\n");
    }
    if with_tests {
        root.extend(course.exercises.iter().map(tests));
    }
    root
}

fn tests(exercise: &Exercise) -> String {
    let (file, name) = (exercise.file_name(), exercise.name());
    let mut lines = Vec::new();
    if exercise.has_drivers() {
        lines.push(format!("use crate::{name} as exercise;"));
        lines.push(format!("#[path = \"drivers/{file}\"]\n    mod drivers;"));
    }
    for function in &exercise.functions {
        let module = if function.driver.is_some() {
            "drivers"
        } else {
            &format!("crate::{name}")
        };
        lines.push(format!("use {module}::{};", function.tested().name));
    }
    for own in exercise.tested_types() {
        lines.push(format!(
            "#[allow(unused_imports)]\n    use crate::{name}::{};",
            own.name
        ));
    }
    lines.push(format!("#[path = \"{file}\"]\n    mod cases;"));
    // rustfmt would pull the pictures of boards apart.
    let attributes = "#[cfg(test)]\n#[rustfmt::skip]\n#[path = \"../tests\"]";
    format!(
        "\n{attributes}\nmod {name}_tests {{\n    {}\n}}\n",
        lines.join("\n    ")
    )
}
