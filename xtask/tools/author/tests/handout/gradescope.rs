//! The autograder zip, and its two scripts run as Gradescope runs them.

use std::fs::File;

use testkit::Checkout;
use zip::ZipArchive;

use crate::try_handout;

fn autograder(checkout: &Checkout, parts: &[&str]) -> ZipArchive<File> {
    let finished = try_handout(checkout, &[&["--gradescope", "a.zip"], parts].concat());
    assert_eq!(finished.status, 0, "{finished:#?}");
    assert!(finished.stdout.contains("\nnext: in Gradescope"));
    ZipArchive::new(File::open(checkout.path("a.zip")).unwrap()).unwrap()
}

#[test]
fn the_scripts_are_at_its_root_and_no_solution_is_in_it() {
    let checkout = Checkout::solved();
    let mut zip = autograder(&checkout, &["all"]);
    for script in ["setup.sh", "run_autograder"] {
        assert_eq!(
            zip.by_name(script).unwrap().unix_mode().unwrap() & 0o777,
            0o755
        );
    }
    zip.extract(checkout.path("source")).unwrap();
    let files = crate::tree(&checkout.path("source"));
    assert_eq!(crate::answers::leaks(&checkout, &files), [""; 0]);
    try_handout(&checkout, &["--gradescope", "threats"]).assert_refused("no name for a zip");
}

#[cfg(target_os = "linux")]
mod scripts {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::path::Path;
    use std::process::Command;
    use std::{env, fs};

    use serde_json::Value;
    use testkit::Finished;

    use super::*;

    /// It has Gradescope's layout: `source`, `submission` and `results`.
    struct Container(Checkout);

    impl Container {
        fn built() -> Container {
            let root = Checkout::fresh();
            fs::set_permissions(root.root(), fs::Permissions::from_mode(0o755)).unwrap();
            root.edit(
                "xtask/course/settings.toml",
                "[points]",
                "[points]\n02_columns = 3",
            );
            let mut zip = autograder(&root, &["1", "2", "3", "4", "15"]);
            zip.extract(root.path("source")).unwrap();
            fs::copy(
                root.path("source/run_autograder"),
                root.path("run_autograder"),
            )
            .unwrap();
            fs::create_dir(root.path("results")).unwrap();

            // As setup.sh would install it: where every user can read it.
            let toolchain = Path::new(env!("CARGO")).ancestors().nth(2).unwrap();
            let mut copy = Command::new("cp");
            let parts = ["bin", "lib"].map(|name| toolchain.join(name));
            fs::create_dir(root.path("rust")).unwrap();
            assert_eq!(
                Finished::of(copy.arg("-a").args(parts).arg(root.path("rust"))).status,
                0
            );

            let mut setup = root.command("bash");
            let path = format!(
                "{}:{}",
                root.path("rust/bin").display(),
                env::var("PATH").unwrap()
            );
            setup.env("PATH", path).env("AUTOGRADER_ROOT", root.root());
            for name in [
                "CARGO",
                "CARGO_TARGET_DIR",
                "LD_LIBRARY_PATH",
                "QUEENS_WORKSPACE",
                "RUSTC",
            ] {
                setup.env_remove(name);
            }
            let finished = Finished::of(setup.arg("source/setup.sh"));
            assert_eq!(finished.status, 0, "{finished:#?}");
            Container(root)
        }

        /// Its log, and `results.json`.
        fn run(&self) -> (String, Value) {
            let mut script = self.0.command(self.0.path("run_autograder"));
            script.env_clear().env("PATH", "/usr/bin:/bin");
            script.envs(env::var_os("HOME").map(|home| ("HOME", home)));
            let finished = Finished::of(script.env("AUTOGRADER_ROOT", self.0.root()));
            assert_eq!(finished.status, 0, "{finished:#?}");
            let results = serde_json::from_str(&self.0.read("results/results.json"));
            (finished.stdout, results.unwrap())
        }
    }

    fn scores(results: &Value) -> Vec<f64> {
        let tests = results["tests"].as_array().unwrap().iter();
        tests.map(|test| test["score"].as_f64().unwrap()).collect()
    }

    #[test]
    #[ignore = "builds an autograder from cold"]
    fn they_grade_a_submission_with_a_sandbox_and_without() {
        let container = Container::built();
        let root = &container.0;
        root.write("submission/notes.txt", "no exercise at all");
        assert_eq!(container.run().1["score"], -1.0);
        fs::remove_file(root.path("submission/notes.txt")).unwrap();

        let target = root.path("source/course/tests/01_rows.rs");
        let tamper = format!("panic!(\"{{:?}}\", std::fs::write({target:?}, \"\").is_ok())");
        root.solve("01_rows").solve("02_columns").solve("15_rules");
        root.edit("exercises/02_columns.rs", ".any(", ".all(");
        root.fill("03_diagonals", &tamper)
            .fill("04_antidiagonals", "nonsense");
        fs::rename(root.path("exercises"), root.path("submission/exercises")).unwrap();
        let (_, results) = container.run();
        assert_eq!(scores(&results), [1.0, 1.5, 0.0, 0.0, 1.0], "{results:#}");
        assert_eq!(results["score"], 3.5);
        let output = |index: usize| results["tests"][index]["output"].as_str().unwrap();
        assert!(
            output(1).contains("has_any_column_threat(&board) returned"),
            "{results:#}"
        );
        assert!(output(3).contains("nonsense"), "{results:#}");
        assert_ne!(fs::read(&target).unwrap(), b"");

        if fs::metadata(root.root()).unwrap().uid() != 0 {
            return eprintln!("Only root can become nobody, so that half was not run.");
        }
        root.write(
            "source/course/target/xtask/queens-sandbox",
            "#!/bin/sh\nexit 2",
        );
        // So that no verdict is one from the first run.
        for id in ["01_rows", "02_columns", "03_diagonals", "15_rules"] {
            root.edit(
                &format!("submission/exercises/{id}.rs"),
                "//!",
                "//! Again.",
            );
        }
        let (log, again) = container.run();
        assert!(log.contains("runs as the user nobody"), "{log}");
        assert_eq!(scores(&again), scores(&results), "{again:#}");
        assert_ne!(fs::read(&target).unwrap(), b"");
    }
}
