//! The answer key of an exercise, recorded from its file in `tests/`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use course::{Exercise, text};
use protocol::{Reader, Test};

use crate::Grader;
use crate::build::{entry, toolchain};
use crate::cache::digest;

impl Grader {
    /// Every test of an exercise, as calls and expected answers, in the file's order.
    pub fn key(&self, exercise: &Exercise) -> Result<Vec<Test>> {
        let path = self.course.tests_file(exercise);
        let tests = text::read(&path)?;
        let root = entry::recorder(exercise);
        let digest = digest((self.libraries_digest()?, &tests, &root));
        let folder = self.cache.folder("keys", digest, |folder| {
            self.record(exercise, &root, &tests, folder)
                .with_context(|| format!("{} cannot be used", self.course.shown(&path)))
        })?;

        let bytes = fs::read(folder.join("key"))?;
        let mut reader = Reader::new(&bytes);
        let key: Vec<Test> = std::iter::from_fn(|| Test::take(&mut reader)).collect();
        for function in &exercise.functions {
            let name = &function.tested().name;
            ensure!(
                key.iter().any(|test| test.function == *name),
                "{} has no test of {name}. Restore that file, or add one",
                self.course.shown(&path)
            );
        }
        Ok(key)
    }

    fn record(&self, exercise: &Exercise, root: &str, tests: &str, folder: &Path) -> Result<()> {
        let libraries = self.libraries()?;
        let scratch = self.cache.scratch()?;
        scratch.write("main.rs", root)?;
        scratch.write(&format!("tests/{}", exercise.file_name()), tests)?;
        let mut rustc = toolchain::trusted_rustc(scratch.path());
        toolchain::as_program(&mut rustc).args(["--test", "--cap-lints=allow"]);
        for (name, library) in [
            ("queens", "queens"),
            ("oracle", "oracle"),
            ("pretty_assertions", "assert_recorder"),
            ("rstest", "rstest_shim"),
        ] {
            libraries.link(&mut rustc, name, library);
        }
        toolchain::run_trusted(rustc)?;

        let mut recorder = toolchain::program_command(scratch.path(), scratch.path(), None);
        // With one thread, tests would run on the main one, which has no name to record.
        recorder.args(["--test-threads=2", "--quiet"]);
        let summary = toolchain::run_trusted(recorder)?;

        let mut recordings: Vec<_> = (fs::read_dir(scratch.path())?.flatten())
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "test"))
            .collect();
        recordings.sort();
        ensure!(
            summary.contains(&format!("running {} test", recordings.len())),
            "one of its tests is ignored, or compares no call with an answer"
        );
        let key: Result<Vec<_>, _> = recordings.iter().map(fs::read).collect();
        Ok(fs::write(folder.join("key"), key?.concat())?)
    }
}
