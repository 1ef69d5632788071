//! The installer, as built here and as `cargo install` builds it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use testkit::{Finished, workspace};

const BUILT_HERE: &str = env!("CARGO_BIN_EXE_queens-course");

fn init(program: impl AsRef<Path>, dir: &Path) -> Finished {
    Finished::of(Command::new(program.as_ref()).arg("init").arg(dir))
}

#[track_caller]
fn succeed(program: &str, dir: &Path, arguments: &[&str]) -> Finished {
    let mut command = Command::new(program);
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("installed");
    command.env("CARGO_TARGET_DIR", target).current_dir(dir);
    let finished = Finished::of(command.args(arguments));
    assert_eq!(finished.status, 0, "{finished:#?}");
    finished
}

#[test]
fn init_writes_a_whole_workspace_with_untouched_stubs() {
    let dir = TempDir::new().unwrap();
    let course = dir.path().join("mon cours é/queens");
    assert_eq!(init(BUILT_HERE, &course).status, 0);
    for (written, original) in [
        ("exercises/01_rows.rs", "xtask/course/stubs/01_rows.rs"),
        ("solutions/01_rows.rs", "solutions/01_rows.rs"),
        (".cargo/config.toml", ".cargo/config.toml"),
    ] {
        let original = fs::read(workspace().join(original)).unwrap();
        assert_eq!(fs::read(course.join(written)).unwrap(), original);
    }
    succeed(
        env!("CARGO"),
        &course,
        &["update", "--workspace", "--locked", "--offline"],
    );
}

#[test]
fn init_never_writes_over_anything() {
    let dir = TempDir::new().unwrap();
    let mine = dir.path().join("COURSE.md");
    fs::write(&mine, "mine").unwrap();
    for (target, reason) in [(dir.path(), "is not empty"), (&mine, "is a file")] {
        let refusal = init(BUILT_HERE, target);
        assert_eq!(refusal.status, 2);
        assert!(refusal.stderr.contains(reason), "{refusal:#?}");
    }
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
}

/// Installs from `source`, deletes all that it came from, and works through the course.
fn install_and_use(origin: TempDir, source: &[&str]) {
    let home = TempDir::new().unwrap();
    let root = home.path().to_str().unwrap();
    let install = ["install", "--debug", "--locked", "--root", root];
    succeed(env!("CARGO"), origin.path(), &[&install, source].concat());
    origin.close().unwrap();

    let course = home.path().join("course");
    assert_eq!(
        init(home.path().join("bin/queens-course"), &course).status,
        0
    );
    let checked = succeed(
        env!("CARGO"),
        &course,
        &["xtask", "check", "threats", "solvers", "--solutions"],
    );
    assert!(checked.stdout.contains("8 of 8 passed"), "{checked:#?}");
}

#[test]
#[ignore = "builds the installer and a course from cold"]
fn it_installs_from_a_git_url() {
    let origin = TempDir::new().unwrap();
    assert_eq!(init(BUILT_HERE, origin.path()).status, 0);
    succeed("git", origin.path(), &["init"]);
    succeed("git", origin.path(), &["add", "."]);
    let who = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
    succeed(
        "git",
        origin.path(),
        &[&who[..], &["commit", "-m", "All"]].concat(),
    );
    let url = format!("file://{}", origin.path().display());
    install_and_use(origin, &["--git", &url, "queens-course"]);
}

#[test]
#[ignore = "builds the installer and a course from cold"]
fn it_installs_from_a_package() {
    let origin = TempDir::new().unwrap();
    let package = concat!("queens-course-", env!("CARGO_PKG_VERSION"));
    succeed(BUILT_HERE, origin.path(), &["package", "."]);
    succeed("tar", origin.path(), &["-xzf", &format!("{package}.crate")]);
    install_and_use(origin, &["--path", package]);
}
