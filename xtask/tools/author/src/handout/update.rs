//! Writes a handout into a folder, which may be a student's copy of an older one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use course::Course;
use serde::{Deserialize, Serialize};

use super::tree::{self, Files};

const RECEIPT: &str = "xtask/course/handout.json";

/// What was handed out, by which to tell the student's changes from ours.
#[derive(Deserialize, Serialize)]
struct Receipt {
    version: u32,
    /// The digest of each file.
    files: BTreeMap<String, String>,
}

/// What became of the student's own changes.
#[derive(Default)]
pub struct Outcome {
    pub was_there: bool,
    /// Exercises that were left as the student has them.
    pub kept: Vec<String>,
    /// Those of them whose stub is not what it was.
    pub new_stubs: Vec<String>,
    /// Files of the kit that the student had changed, and where each is now.
    pub backups: Vec<(String, String)>,
}

/// Brings the copy at `copy.root` to hold `files`.
pub fn write(copy: &Course, files: &Files) -> Result<Outcome> {
    let root = &copy.root;
    let old = Receipt::read(root)?;
    let mut outcome = Outcome {
        was_there: old.is_some(),
        ..Outcome::default()
    };
    let old = old.map(|receipt| receipt.files).unwrap_or_default();
    let withdrawn = old.keys().filter(|path| !files.contains_key(*path));
    let paths: Vec<_> = files.keys().chain(withdrawn).collect();
    for path in &paths {
        ensure_inside(root, path)?;
    }
    if !outcome.was_there {
        // So that a run which is stopped halfway can be run again.
        Receipt::write(root, &Files::new())?;
    }
    for path in paths {
        let (file, new) = (root.join(path), files.get(path));
        let present = file.exists().then(|| files::read(&file)).transpose()?;
        if present.as_ref() == new {
            continue;
        }
        let (handed, latest) = (old.get(path), new.map(|contents| digest(contents)));
        let is_ours = |digest: String| [handed, latest.as_ref()].contains(&Some(&digest));
        if present.is_some_and(|contents| !is_ours(digest(&contents))) {
            if is_students(path) {
                outcome.kept.push(path.clone());
                if latest.is_some() && handed.is_some() && handed != latest.as_ref() {
                    outcome.new_stubs.push(path.clone());
                }
                continue;
            }
            let backup = files::back_up(root, &file)?;
            outcome.backups.push((path.clone(), copy.shown(&backup)));
        }
        match new {
            Some(contents) => tree::write(&file, contents)?,
            None => remove(&file)?,
        }
    }
    Receipt::write(root, files)?;
    Ok(outcome)
}

fn is_students(path: &str) -> bool {
    let name = path.strip_prefix("exercises/").unwrap_or_default();
    name.ends_with(".rs") && name != "lib.rs" && !name.contains('/')
}

/// Ignores line endings, which git and editors change unasked.
fn digest(contents: &[u8]) -> String {
    packing::sha256(files::decode(contents).as_bytes())
}

/// A student's copy is not trusted to lead only to places inside itself.
fn ensure_inside(root: &Path, path: &str) -> Result<()> {
    let is_plain = |part| matches!(part, Component::Normal(_));
    ensure!(
        !path.is_empty() && Path::new(path).components().all(is_plain),
        "{RECEIPT} names {path:?}, which is outside the copy. Write to a new folder"
    );
    let file = root.join(path);
    for folder in file.ancestors().skip(1).take_while(|dir| *dir != root) {
        ensure!(
            !folder.is_symlink() && !folder.is_file(),
            "{} is not a plain folder. Move it away, and run this again",
            folder.display()
        );
    }
    ensure!(
        file.is_file() || !file.exists(),
        "{} is not a plain file. Move it away, and run this again",
        file.display()
    );
    Ok(())
}

/// Empty folders go too: a command whose folder is there counts as handed out.
fn remove(file: &Path) -> Result<()> {
    fs::remove_file(file).with_context(|| format!("{} cannot be removed", file.display()))?;
    let mut folders = file.ancestors().skip(1);
    folders.find(|folder| fs::remove_dir(folder).is_err());
    Ok(())
}

impl Receipt {
    const VERSION: u32 = 1;

    /// `None` for a folder that is new or empty.
    fn read(root: &Path) -> Result<Option<Receipt>> {
        let (path, shown) = (root.join(RECEIPT), root.display());
        ensure!(!root.is_file(), "{shown} is a file. Name a folder");
        if !path.is_file() {
            let mut entries = fs::read_dir(root).into_iter().flatten().flatten();
            if entries.any(|entry| entry.file_name() != ".git" && entry.file_name() != ".DS_Store")
            {
                bail!("{shown} is not empty, and is not a handout. Name a new folder");
            }
            return Ok(None);
        }
        let receipt: Receipt =
            serde_json::from_str(&files::read_text(&path)?).with_context(|| {
                format!("{RECEIPT} in {shown} is damaged. Restore it, or write to a new folder")
            })?;
        ensure!(
            receipt.version <= Receipt::VERSION,
            "{shown} is from a newer kit. Update this copy of the kit"
        );
        Ok(Some(receipt))
    }

    fn write(root: &Path, files: &Files) -> Result<()> {
        let digests = files
            .iter()
            .map(|(path, bytes)| (path.clone(), digest(bytes)));
        let receipt = Receipt {
            version: Receipt::VERSION,
            files: digests.collect(),
        };
        let text = serde_json::to_string_pretty(&receipt)? + "\n";
        tree::write(&root.join(RECEIPT), text.as_bytes())
    }
}
