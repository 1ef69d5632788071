//! A throwaway copy of the course.
//!
//! Its exercises are the untouched stubs, and its settings and limits are its own. So the
//! kit's tests pass whatever a student or an instructor has done to those. Its verdicts
//! are its own too, so a test never passes on one that an earlier run has stored.

use std::ffi::OsStr;
use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

const MANIFEST: &str = "xtask/course/manifest.toml";
const SETTINGS: &str = "version = 1\nassigned = [\"threats\", \"solvers\"]\n\n[points]\n";

/// The folders of the cache that all copies share: slow to fill, and holding no verdict.
const SHARED: [&str; 5] = ["answer-keys", "crates", "fetched", "launchers", "libraries"];

/// The checkout that the tests were built from.
pub fn workspace() -> &'static Path {
    let mut above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    above.nth(3).expect("xtask/dev/testkit")
}

/// A copy of the course's files. Its path has a space and an accent, as students' do.
pub struct Checkout {
    dir: TempDir,
    cache: TempDir,
}

impl Checkout {
    /// As a student first sees it.
    pub fn fresh() -> Checkout {
        Checkout::of(workspace())
    }

    /// A fresh copy of the course at `root`.
    pub fn of(root: &Path) -> Checkout {
        let dir = TempDir::with_prefix("ma copie é ").unwrap();
        for name in [
            "COURSE.md",
            "Cargo.lock",
            "exercises/Cargo.toml",
            "exercises/given",
            "exercises/lib.rs",
            "solutions",
            "tests",
            "xtask/course",
            "xtask/runtime",
        ] {
            copy(&root.join(name), &dir.path().join(name));
        }
        let checkout = Checkout {
            dir,
            cache: new_cache(),
        };
        copy(
            &checkout.path("xtask/course/stubs"),
            &checkout.path("exercises"),
        );
        checkout.write("xtask/course/settings.toml", SETTINGS);
        checkout.set_limit("seconds", 7).set_limit("megabytes", 128);
        checkout
    }

    /// With the solution in the place of every stub.
    pub fn solved() -> Checkout {
        let checkout = Checkout::fresh();
        for stub in fs::read_dir(checkout.path("xtask/course/stubs")).unwrap() {
            let name = stub.unwrap().file_name().into_string().unwrap();
            if name != "main.rs" {
                checkout.solve(name.trim_end_matches(".rs"));
            }
        }
        checkout
    }

    /// The folder that holds `COURSE.md`.
    pub fn root(&self) -> &Path {
        self.dir.path()
    }

    /// A path inside the copy.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Checkout {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Copies a file or a folder to `name` inside the copy.
    pub fn copy_in(&self, source: &Path, name: &str) -> &Checkout {
        copy(source, &self.path(name));
        self
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Checkout {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1))
    }

    /// Puts the solution in the place of the exercise with this id.
    pub fn solve(&self, id: &str) -> &Checkout {
        let solution = self.read(&format!("solutions/{id}.rs"));
        self.write(&format!("exercises/{id}.rs"), solution)
    }

    /// Puts `body` in the place of the first `todo!(…)` that is left in an exercise.
    #[track_caller]
    pub fn fill(&self, id: &str, body: &str) -> &Checkout {
        let name = format!("exercises/{id}.rs");
        let text = self.read(&name);
        let todo = text
            .lines()
            .map(str::trim)
            .find(|line| line.starts_with("todo!(\""));
        self.edit(&name, todo.expect("a todo!() to fill"), body)
    }

    /// Sets one of the manifest's `[limits]`.
    #[track_caller]
    pub fn set_limit(&self, name: &str, value: u64) -> &Checkout {
        let manifest = self.read(MANIFEST);
        let is_that_limit = |line: &&str| line.split('=').next().map(str::trim) == Some(name);
        let line = manifest.lines().find(is_that_limit).expect("such a limit");
        self.edit(
            MANIFEST,
            &format!("\n{line}"),
            &format!("\n{name} = {value}"),
        )
    }

    /// Lowers the time limit, so that a test of a hang does not take long.
    pub fn impatient(self) -> Checkout {
        self.set_limit("seconds", 1);
        self
    }

    /// A command that runs one of the kit's programs in this copy, without colour.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root());
        command.env("QUEENS_WORKSPACE", workspace());
        command.env("QUEENS_CACHE", self.cache.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }
}

/// The path of each file under `dir`, from there and with `/`, in order.
pub fn files_under(dir: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in WalkDir::new(dir).sort_by_file_name() {
        let entry = entry.unwrap();
        if !entry.file_type().is_dir() {
            let name = entry.path().strip_prefix(dir).unwrap().to_str().unwrap();
            names.push(name.replace('\\', "/"));
        }
    }
    names
}

/// A cache that is empty, but for links to the shared folders.
fn new_cache() -> TempDir {
    // Entries are renamed into place, so both must be on one file system.
    let parent = workspace().join("target/test-caches");
    fs::create_dir_all(&parent).unwrap();
    let cache = TempDir::new_in(&parent).unwrap();
    for name in SHARED {
        let shared = parent.join(name);
        fs::create_dir_all(&shared).unwrap();
        // Windows may refuse a link. The copy then fills a folder of its own.
        let _ = symlink(shared, cache.path().join(name));
    }
    cache
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for name in files_under(from) {
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}
