//! Writes a handout into a folder, which may be a student's copy of an older one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use course::{RECEIPT, STUBS};
use serde::{Deserialize, Serialize};
use term::Label;
use term::text::{listed, wrapped};

use crate::own_crates;
use crate::sha256;

/// Contents by path. Paths are relative to the course's root, and use `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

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
    /// Whether the folder held a handout already.
    pub was_there: bool,
    /// The ids of the exercises that are new.
    pub added: Vec<String>,
    /// The ids of those that are no longer handed out.
    pub withdrawn: Vec<String>,
    /// The same for labs.
    pub withdrawn_labs: Vec<String>,
    /// Exercises that were left as the student has them.
    kept: Vec<String>,
    /// Those of them whose stub is not what it was.
    new_stubs: Vec<String>,
    /// Files of the kit that the student had changed, and where each is now.
    backups: Vec<(String, String)>,
}

impl Outcome {
    /// What was kept, withdrawn and backed up, ready to print.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.kept.is_empty() {
            lines.push(wrapped(&format!(
                "Kept the work in {}.",
                listed(&self.kept)
            )));
        }
        let labs = self
            .withdrawn_labs
            .iter()
            .map(|lab| format!("the lab `{lab}`"));
        let withdrawn: Vec<String> = self.withdrawn.iter().cloned().chain(labs).collect();
        if !withdrawn.is_empty() {
            lines.push(wrapped(&format!("Withdrawn: {}.", listed(withdrawn))));
        }
        for name in &self.new_stubs {
            lines.push(Label::Note.plain(&format!(
                "the stub of {name} has changed. The new one is {STUBS}/{name}"
            )));
        }
        for (path, backup) in &self.backups {
            lines.push(Label::Note.plain(&format!(
                "{path} had been changed, and is saved as {backup}"
            )));
        }
        lines
    }
}

/// The handout at `root` as it was handed out, with a stub for any exercise that was worked on.
pub fn read(root: &Path) -> Result<Files> {
    let receipt = Receipt::read(root)?.with_context(|| format!("{} is empty", root.display()))?;
    let mut files = Files::new();
    for (path, handed) in receipt.files {
        let source = students_file(&path).map_or(path.clone(), |name| format!("{STUBS}/{name}"));
        ensure_inside(root, &source)?;
        let contents = files::read(&root.join(&source)).ok();
        let Some(contents) = contents.filter(|contents| digest(contents) == handed) else {
            bail!(
                "in the newer handout, {source} is missing or has been changed, so \
                 nothing was updated. Get the handout again"
            );
        };
        files.insert(path, contents);
    }
    Ok(files)
}

/// Brings the copy at `root` to hold `files`.
pub fn write(root: &Path, files: &Files) -> Result<Outcome> {
    let old = Receipt::read(root)?;
    let mut outcome = Outcome {
        was_there: old.is_some(),
        ..Outcome::default()
    };
    let old = old.map(|receipt| receipt.files).unwrap_or_default();
    let (before, after) = (old.keys().collect(), files.keys().collect());
    outcome.added = only_in(&after, &before, exercise_id);
    outcome.withdrawn = only_in(&before, &after, exercise_id);
    outcome.withdrawn_labs = only_in(&before, &after, lab_name);
    let withdrawn = old.keys().filter(|path| !files.contains_key(*path));
    let paths: Vec<_> = files.keys().chain(withdrawn).collect();
    for path in &paths {
        ensure_inside(root, path)?;
    }
    if !outcome.was_there {
        // So that a run which is stopped halfway can be run again.
        Receipt::write(root, &Files::new())?;
    }
    // This reads the old manifests, so it comes before any is replaced.
    let manifest = manifest_with_own_crates(root, &old, files);
    for path in paths {
        let (file, mut new) = (root.join(path), files.get(path));
        if path == own_crates::MANIFEST {
            new = manifest.as_ref().or(new);
        }
        let present = file.exists().then(|| files::read(&file)).transpose()?;
        if present.as_ref() == new {
            continue;
        }
        let (handed, latest) = (old.get(path), new.map(|contents| digest(contents)));
        let is_ours = |digest: String| [handed, latest.as_ref()].contains(&Some(&digest));
        if present.is_some_and(|contents| !is_ours(digest(&contents))) {
            if let Some(name) = students_file(path) {
                outcome.kept.push(name.to_string());
                if latest.is_some() && handed.is_some() && handed != latest.as_ref() {
                    outcome.new_stubs.push(name.to_string());
                }
                continue;
            }
            let backup = files::back_up(root, &file)?;
            let name = backup.file_name().unwrap_or_default().display();
            outcome
                .backups
                .push((path.clone(), format!(".backups/{name}")));
        }
        match new {
            Some(contents) => files::put(&file, contents)?,
            None => remove(&file)?,
        }
    }
    Receipt::write(root, files)?;
    Ok(outcome)
}

/// What to write for the exercises' manifest, if the student has added crates to theirs.
fn manifest_with_own_crates(
    root: &Path,
    handed: &BTreeMap<String, String>,
    files: &Files,
) -> Option<Vec<u8>> {
    let present = files::read(&root.join(own_crates::MANIFEST)).ok()?;
    if handed.get(own_crates::MANIFEST) == Some(&digest(&present)) {
        return None;
    }
    let newer = files::decode(files.get(own_crates::MANIFEST)?);
    own_crates::added_to(&newer, root).map(String::into_bytes)
}

/// The name of the file at `path`, if it is one that students edit.
fn students_file(path: &str) -> Option<&str> {
    let name = path.strip_prefix("exercises/")?;
    (name.ends_with(".rs") && name != "lib.rs" && !name.contains('/')).then_some(name)
}

fn exercise_id(path: &str) -> Option<&str> {
    let id = students_file(path)?.strip_suffix(".rs")?;
    id.starts_with(char::is_numeric).then_some(id)
}

fn lab_name(path: &str) -> Option<&str> {
    path.strip_prefix("xtask/labs/")?
        .strip_suffix("/Cargo.toml")
}

/// What `name` calls the paths that are in `these` and not in `those`.
fn only_in(
    these: &BTreeSet<&String>,
    those: &BTreeSet<&String>,
    name: fn(&str) -> Option<&str>,
) -> Vec<String> {
    these
        .difference(those)
        .filter_map(|path| name(path))
        .map(String::from)
        .collect()
}

/// The [`digest`] of each file that a handout's receipt lists. A damaged receipt lists none.
pub fn digests(receipt: &[u8]) -> BTreeSet<String> {
    let receipt = serde_json::from_str::<Receipt>(&files::decode(receipt));
    let files = receipt.map(|receipt| receipt.files).unwrap_or_default();
    files.into_values().collect()
}

/// A checksum that ignores line endings, which git and editors change unasked.
pub fn digest(contents: &[u8]) -> String {
    sha256(files::decode(contents).as_bytes())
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
        files::put(&root.join(RECEIPT), text.as_bytes())
    }
}
