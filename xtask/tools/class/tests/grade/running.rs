//! Work is done once, and a stop loses none of it.

use std::fs;

use serde_json::json;
use testkit::Finished;

use crate::{Class, count_rooks, factorial};

#[test]
fn identical_files_are_graded_once_and_a_changed_test_regrades() {
    let class = Class::new();
    let text = factorial() + "\n";
    class.hand_in("a/06_count_rooks.rs", &text);
    class.hand_in("b/06_count_rooks.rs", text.replace('\n', "\r\n"));
    class.hand_in("b/helpers.rs", "unused, and broken");
    let said = |words: &str| {
        let finished = class.grade("--assigned 6");
        assert!(finished.stderr.contains(words), "{finished:#?}");
    };
    said("1 distinct file to grade, 0 graded before");
    said("0 distinct files to grade, 1 graded before");
    assert_eq!(class.each("/score"), json!([1.0, 1.0]));

    for entry in fs::read_dir(class.0.path("out/.store/v3")).unwrap() {
        fs::write(entry.unwrap().path(), "{\"repo").unwrap();
    }
    said("1 distinct file to grade");

    class.0.edit("tests/06_count_rooks.rs", "40320", "40321");
    fs::remove_dir_all(class.0.path("class/b")).unwrap();
    said("1 distinct file to grade");
    assert_eq!(class.each("/score"), json!([0.0]));
    assert!(!class.0.path("out/feedback/b.html").exists());
}

#[test]
fn editing_a_hint_or_a_title_keeps_the_stored_verdicts() {
    let class = Class::new();
    class.hand_in("a/01_rows.rs", class.solution("01_rows"));
    class.grade("--assigned 1");
    let manifest = "xtask/course/manifest.toml";
    let rows = &course::Course::load(class.0.root()).unwrap().exercises[0];
    class.0.edit(manifest, &rows.hints[0][..20], "A new hint. ");
    class.0.edit(manifest, &rows.title, "A new title");
    class
        .grade("--assigned 1")
        .assert_says(0, "0 distinct files to grade, 1 graded before");
}

#[test]
fn one_bad_submission_does_not_stop_the_class() {
    let class = Class(testkit::Checkout::fresh().impatient());
    let unlinkable = "unsafe extern \"C\" { safe fn nowhere() -> u64; } nowhere()";
    class.hand_in("a/06_count_rooks.rs", count_rooks("loop {}"));
    class.hand_in("b/06_count_rooks.rs", count_rooks("std::process::exit(0)"));
    class.hand_in("c/06_count_rooks.rs", count_rooks(unlinkable));
    class.hand_in("d.zip", "not a zip");
    class.hand_in("e/06_count_rooks.rs", factorial());
    class.grade("--assigned 6");
    assert_eq!(class.each("/score"), json!([0.0, 0.0, 0.0, 0.0, 1.0]));
    assert_eq!(class.each("/held")[3], true, "the zip may hold their work");
    let causes = class.each("/exercises/0/tests/0/cause");
    assert_eq!(causes, json!(["timeout", "exit", null, null, null]));
}

#[cfg(target_os = "linux")]
#[rstest::rstest]
#[case::ctrl_c("-INT", Some(2))]
#[case::a_crash("-KILL", None)]
fn a_stopped_run_resumes(#[case] signal: &str, #[case] status: Option<i32>) {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let class = Class::new();
    class.0.set_limit("seconds", 600);
    // The second student's code waits for as long as this file is there.
    class.0.write("gate", "");
    let wait = format!(
        "while std::path::Path::new({:?}).exists() {{ \
         std::thread::sleep(std::time::Duration::from_millis(20)) }} (1..=n as u64).product()",
        class.0.path("gate")
    );
    class.hand_in("a/06_count_rooks.rs", factorial());
    class.hand_in("b/06_count_rooks.rs", count_rooks(&wait));
    let mut command = class.sandboxed("--assigned 6");
    let mut run = command.stderr(Stdio::null()).spawn().unwrap();
    let is_one_stored = || {
        let entries = fs::read_dir(class.0.path("out/.store/v3")).into_iter();
        entries
            .flatten()
            .flatten()
            .any(|entry| entry.path().extension() == Some("json".as_ref()))
    };
    while !is_one_stored() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    class.refuses("--assigned 6", "another `grade`");
    let mut kill = Command::new("kill");
    assert!(
        kill.args([signal, &run.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(run.wait().unwrap().code(), status);

    fs::remove_file(class.0.path("gate")).unwrap();
    let resumed = Finished::of(&mut class.sandboxed("--assigned 6"));
    assert!(
        resumed
            .stderr
            .contains("1 distinct file to grade, 1 graded before")
    );
    assert_eq!(class.each("/score"), json!([1.0, 1.0]));
}

#[test]
fn it_refuses_where_there_is_no_sandbox() {
    let class = Class::new();
    class.hand_in("a/06_count_rooks.rs", factorial());
    let mut command = class.sandboxed("");
    // With no cargo to build it, there is no launcher.
    command.env("CARGO", class.0.path("no-cargo"));
    command.env("QUEENS_CACHE", class.0.path("empty cache"));
    let finished = Finished::of(&mut command);
    assert_eq!(finished.status, 2);
    assert!(finished.stderr.contains("--no-sandbox"), "{finished:#?}");
    assert!(!class.0.path("out").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_submission_reaches_the_solutions_only_without_the_sandbox() {
    let class = Class::new();
    let solution = class.0.path("solutions/06_count_rooks.rs");
    let copy = format!("#[path = {solution:?}] mod copy; pub use copy::*;");
    class.hand_in("a/06_count_rooks.rs", copy);
    class.grade("--assigned 6");
    assert_eq!(class.each("/score"), json!([1.0]));

    let finished = Finished::of(&mut class.sandboxed("--assigned 6"));
    assert_eq!(finished.status, 0, "{finished:#?}");
    assert_eq!(class.each("/exercises/0/status"), json!(["error"]));
    assert!(class.result("grades.json").contains(r#""sandboxed":true"#));
}

#[cfg(target_os = "linux")]
#[test]
fn another_launcher_is_not_called_a_sandbox() {
    use std::os::unix::fs::PermissionsExt;

    let class = Class::new();
    class.hand_in("a/06_count_rooks.rs", factorial());
    let script = "#!/bin/sh\nwhile [ $# -gt 0 ] && [ \"$1\" != -- ]; do shift; done\n\
                  [ $# = 0 ] || { shift; exec \"$@\"; }\n";
    let launcher = class.0.write("launcher", script).path("launcher");
    fs::set_permissions(&launcher, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = class.sandboxed("--assigned 6");
    let finished = Finished::of(command.env("QUEENS_LAUNCHER", launcher));
    assert_eq!(finished.status, 0, "{finished:#?}");
    assert_eq!(class.each("/score"), json!([1.0]));
    assert!(class.result("grades.json").contains(r#""sandboxed":false"#));
}
