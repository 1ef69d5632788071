//! Writes the crate roots: `lib.rs` for `exercises/` and `solutions/`, and a student's `main.rs`.

use course::{Course, Exercise, MAIN, Source, syntax};

const HEAD: &str = "\
//! Ties these files into one crate, for editors and for cargo. Grading does not use it.
//! `cargo xtask verify --update` writes it from the manifest.

pub mod helpers;
";

const STAND_INS: &str = "
/// The threat functions of exercises 1 to 4, known to be right.
pub mod threats {
    pub use harness::threats::*;
}
";

const USE_HARNESS: &str = "
// Only tests need it. Without this line, cargo warns of an unused dependency.
use harness as _;
";

/// A module for each exercise and, if asked for, one for each file in `tests/`.
pub fn crate_root(course: &Course, with_tests: bool) -> String {
    let mut root = HEAD.to_string();
    if with_tests || !course.exercises.iter().any(Exercise::is_threat) {
        root += STAND_INS;
    } else {
        root += USE_HARNESS;
        root += &own_threats(course);
    }
    for exercise in &course.exercises {
        let (file, name) = (exercise.file_name(), exercise.name());
        root += &format!("\n#[path = \"{file}\"]\npub mod {name};\n");
    }
    if with_tests {
        root.extend(course.exercises.iter().map(tests));
    }
    root
}

/// Whether `found` can stay in the place of `wanted`. The first release wrote another
/// comment, and always the stand-ins. The second left out [`USE_HARNESS`]. Both still work.
pub fn is_up_to_date(found: &str, wanted: &str) -> bool {
    let modules = &wanted[wanted.find("\n#[path").unwrap_or(wanted.len())..];
    found == wanted
        || found == wanted.replace(USE_HARNESS, "")
        || found.ends_with(&format!("pub mod helpers;\n{STAND_INS}{modules}"))
}

/// The student's program runs on their own threat functions. Their tests, like the grader's, do
/// not.
fn own_threats(course: &Course) -> String {
    let mut imports = String::new();
    for exercise in course
        .exercises
        .iter()
        .filter(|exercise| exercise.is_threat())
    {
        for function in &exercise.functions {
            imports += &format!(
                "    pub use crate::{}::{};\n",
                exercise.name(),
                function.name()
            );
        }
    }
    format!(
        "\n/// Your own threat functions, which `cargo run` uses.\n\
         #[cfg(not(test))]\n#[rustfmt::skip]\npub mod threats {{\n{imports}}}\n\
         \n/// Tests use ones that are known to be right, as the grader does.\n\
         #[cfg(test)]\npub mod threats {{\n    pub use harness::threats::*;\n}}\n"
    )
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

/// The `main.rs` that a student starts from: the course's own, unless there is none or
/// it calls an exercise that is `withheld`.
pub fn main_stub(course: &Course, withheld: &[Exercise]) -> String {
    match course.stubs_dir().source(MAIN) {
        Source::Text(own)
            if !withheld
                .iter()
                .any(|exercise| syntax::mentions(&own, exercise.name())) =>
        {
            own
        }
        _ => include_str!("../templates/main.rs").to_string(),
    }
}
