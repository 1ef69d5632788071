//! The answer key of an exercise, recorded from its file in `tests/`.

use std::iter;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use course::{Exercise, Function};
use protocol::{Reader, Test};
use supervisor::Launcher;
use walkdir::WalkDir;

use crate::build::conversions;
use crate::environment::Environment;
use crate::libraries::{ASSERT_RECORDER, ORACLE, QUEENS, RSTEST_SHIM};
use crate::toolchain::{self, cache_key};

const KIND: &str = "answer-keys";

/// Those of `tests` that call `function`, or its driver.
pub fn tests_of<'t>(function: &Function, tests: &'t [Test]) -> impl Iterator<Item = &'t Test> {
    tests
        .iter()
        .filter(|test| test.function == function.tested().name)
}

/// Every test of an exercise, as calls and expected answers, in the file's order.
pub(crate) fn load(environment: &Environment, exercise: &Exercise) -> Result<Vec<Test>> {
    let path = environment.course.tests_file(exercise);
    let tests = of_file(environment, exercise, &path)?;
    for function in &exercise.functions {
        let name = &function.tested().name;
        ensure!(
            tests.iter().any(|test| test.function == *name),
            "{} has no test of {name}. Restore that file, or add one",
            environment.course.shown(&path)
        );
    }
    Ok(tests)
}

/// The same for its private tests, of which it may have none.
pub(crate) fn load_private(environment: &Environment, exercise: &Exercise) -> Result<Vec<Test>> {
    let path = environment.course.private_tests_file(exercise);
    if !path.exists() {
        return Ok(Vec::new());
    }
    of_file(environment, exercise, &path)
}

fn of_file(environment: &Environment, exercise: &Exercise, path: &Path) -> Result<Vec<Test>> {
    if let Some(reason) = exercise.untestable() {
        bail!(reason);
    }
    let shown = environment.course.shown(path);
    let source = files::read_text(path)?;
    let main = recorder_main(exercise);
    let key = cache_key((environment.libraries_key()?, &source, &main));
    let bytes = match environment.cache.read(KIND, key) {
        Some(bytes) => bytes,
        None => {
            let bytes = record(environment, exercise, &main, &source)
                .with_context(|| format!("{shown} cannot be used"))?;
            environment.cache.write(KIND, key, &bytes);
            bytes
        }
    };
    let mut reader = Reader::new(&bytes);
    Ok(iter::from_fn(|| Test::take(&mut reader)).collect())
}

/// The `main.rs` around a file of tests. In the place of each of the student's
/// functions stands one that only describes the call.
fn recorder_main(exercise: &Exercise) -> String {
    let mut main = "use pretty_assertions::{Call as __Call, ToValue as __ToValue, Value as \
         __Value};\nuse queens::Board;\n"
        .to_string();
    for own in exercise.tested_types() {
        main += &format!("{}\n{}\n", own.text, conversions::to_value(own));
    }
    for function in &exercise.functions {
        let signature = function.tested();
        let (name, returns) = (&signature.name, &signature.returns);
        let parameters = signature.declarations().join(", ");
        let values: String = signature
            .parameter_names()
            .iter()
            .map(|name| format!("{name}.to_value(), "))
            .collect();
        main += &format!(
            "fn {name}({parameters}) -> __Call<{returns}> {{ __Call::new({name:?}, \
             vec![{values}]) }}\n"
        );
    }
    main + &format!("#[path = \"tests/{}\"] mod tests;\n", exercise.file_name())
}

fn record(
    environment: &Environment,
    exercise: &Exercise,
    main: &str,
    source: &str,
) -> Result<Vec<u8>> {
    let libraries = environment.libraries()?;
    let scratch = environment.cache.scratch()?;
    scratch.write("main.rs", main)?;
    scratch.write(&format!("tests/{}", exercise.file_name()), source)?;

    let mut rustc = toolchain::compiler("rustc", scratch.path());
    toolchain::build_program(&mut rustc).args(["--test", "--cap-lints=allow"]);
    libraries.link(&mut rustc, "queens", &QUEENS);
    libraries.link(&mut rustc, "oracle", &ORACLE);
    libraries.link(&mut rustc, "pretty_assertions", &ASSERT_RECORDER);
    libraries.link(&mut rustc, "rstest", &RSTEST_SHIM);
    toolchain::run_trusted(rustc, Launcher::None)?;

    let mut recorder = toolchain::program(scratch.path(), scratch.path());
    // With one thread, tests would run on the main one, which has no name to record.
    recorder.args(["--test-threads=2", "--quiet"]);
    let summary = toolchain::run_trusted(recorder, Launcher::None)?;

    let mut recordings = Vec::new();
    for entry in WalkDir::new(scratch.path())
        .max_depth(1)
        .sort_by_file_name()
    {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|extension| extension == "test")
        {
            recordings.push(path);
        }
    }

    ensure!(
        summary.contains(&format!("running {} test", recordings.len())),
        "one of its tests is ignored, or compares no call with an answer"
    );
    let mut bytes = Vec::new();
    for path in recordings {
        bytes.extend(files::read(&path)?);
    }
    Ok(bytes)
}
