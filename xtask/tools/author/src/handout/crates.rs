//! The crates of a handout: those asked for and all that they need, without their tests.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use packing::handout::Files;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};

use super::tree;

/// Runs after the student's own tests, to say that `cargo test` grades nothing.
const REMINDER: &str = "xtask/what_was_tested.rs";

pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    let document = files::read_text(path)?.parse();
    document.with_context(|| format!("{} has a mistake", path.display()))
}

/// A workspace of the crates in `folders`, whose `exercises` crate lacks the `unused` crates.
pub fn workspace(root: &Path, folders: &[String], unused: &[&str]) -> Result<Files> {
    let mut workspace = read_toml(&root.join("Cargo.toml"))?;
    let mut files = Files::new();
    let mut members = BTreeSet::new();
    let mut inherited = BTreeSet::new();
    let mut waiting = folders.to_vec();
    while let Some(folder) = waiting.pop() {
        if !members.insert(folder.clone()) {
            continue;
        }
        let mut manifest = read_toml(&root.join(&folder).join("Cargo.toml"))?;
        remove_tests(&mut manifest);
        if folder == "exercises" {
            turn_on_own_tests(&mut manifest);
        }
        for dependencies in dependency_tables(&mut manifest) {
            if folder == "exercises" {
                retain(dependencies, |name| !unused.contains(&name));
            }
            for (name, dependency) in dependencies.iter() {
                if dependency.get("workspace").is_some() {
                    inherited.insert(name.to_string());
                }
                if let Some(needed) = folder_of(&workspace, &folder, name, dependency) {
                    ensure!(
                        folders.contains(&needed) || is_harmless_library(root, &needed),
                        "{folder} needs {needed}, which is not for students. \
                         Move what it needs into a library of its own"
                    );
                    waiting.push(needed);
                }
            }
        }
        files.extend(sources(root, &folder)?);
        files.insert(format!("{folder}/Cargo.toml"), manifest.to_string().into());
    }
    keep_members(&mut workspace, &members);
    // Cargo warns of a workspace dependency that no member inherits.
    if let Some(dependencies) = workspace["workspace"]["dependencies"].as_table_like_mut() {
        retain(dependencies, |name| inherited.contains(name));
    }
    files.insert(
        REMINDER.into(),
        include_str!("../../templates/what_was_tested.rs").into(),
    );
    files.insert("Cargo.toml".into(), workspace.to_string().into());
    Ok(files)
}

fn is_harmless_library(root: &Path, folder: &str) -> bool {
    let is_withheld = |start| folder.starts_with(start);
    !["xtask/dev/", "xtask/labs/", ".."]
        .into_iter()
        .any(is_withheld)
        && !root.join(folder).join("src/main.rs").exists()
}

/// Where a dependency of the crate in `from` is, if it is one of the kit's own.
fn folder_of(workspace: &DocumentMut, from: &str, name: &str, dependency: &Item) -> Option<String> {
    let (from, dependency) = match dependency.get("workspace") {
        Some(_) => ("", workspace["workspace"].get("dependencies")?.get(name)?),
        None => (from, dependency),
    };
    Some(tree::resolve(from, dependency.get("path")?.as_str()?))
}

fn remove_tests(manifest: &mut DocumentMut) {
    for key in ["dev-dependencies", "bench", "example", "test"] {
        manifest.remove(key);
    }
    if let Some(targets) = manifest.get_mut("target").and_then(Item::as_table_mut) {
        for (_, target) in targets.iter_mut() {
            target
                .as_table_mut()
                .map(|table| table.remove("dev-dependencies"));
        }
    }
}

fn turn_on_own_tests(manifest: &mut DocumentMut) {
    if let Some(library) = manifest["lib"].as_table_mut() {
        library.remove("test");
    }
    let mut reminder = Table::new();
    reminder["name"] = value("what_was_tested");
    reminder["path"] = value(format!("../{REMINDER}"));
    reminder["harness"] = value(false);
    manifest["test"] = Item::ArrayOfTables([reminder].into_iter().collect());
}

/// Its dependencies and build dependencies, for every target.
fn dependency_tables(table: &mut Table) -> Vec<&mut dyn TableLike> {
    let mut found = Vec::new();
    for (key, item) in table.iter_mut() {
        match (key.get(), item) {
            ("dependencies" | "build-dependencies", item) => found.extend(item.as_table_like_mut()),
            (_, Item::Table(inner)) => found.extend(dependency_tables(inner)),
            _ => {}
        }
    }
    found
}

fn sources(root: &Path, folder: &str) -> Result<Files> {
    let paths = match folder {
        // These two hold more than a crate. The rest of them is chosen by exercise.
        "exercises" => Vec::new(),
        "xtask" => tree::list(root, "xtask/src", &|path| is_source(root, path))?,
        _ => tree::list(root, folder, &|path| is_source(root, path))?,
    };
    let mut sources = Files::new();
    for path in paths {
        // Unit tests compare with plain answers. The empty file keeps `mod tests;` compiling.
        let contents = if tree::name(&path) == "tests.rs" {
            b"//! The kit's unit tests are left out of a handout.\n".to_vec()
        } else {
            files::read(&root.join(&path))?
        };
        sources.insert(path, contents);
    }
    Ok(sources)
}

fn is_source(root: &Path, path: &str) -> bool {
    const LEFT_OUT: &[&str] = &["benches", "examples", "snapshots", "target", "tests"];
    let name = tree::name(path);
    let is_another_crate = root.join(path).join("Cargo.toml").exists();
    !(LEFT_OUT.contains(&name) || name.starts_with('.') || is_another_crate)
}

fn keep_members(manifest: &mut DocumentMut, members: &BTreeSet<String>) {
    let workspace = &mut manifest["workspace"];
    workspace["members"] = one_to_a_line(members.iter());
    workspace["default-members"] =
        one_to_a_line(members.iter().filter(|member| *member == "exercises"));
}

fn one_to_a_line<'a>(items: impl Iterator<Item = &'a String>) -> Item {
    let mut array: Array = items.collect();
    for item in array.iter_mut() {
        item.decor_mut().set_prefix("\n  ");
    }
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    value(array)
}

/// Drops profile settings for crates that the lock file lacks, which cargo would warn of.
pub fn keep_profiles(manifest: &mut DocumentMut, lock: &str) {
    let profiles = manifest.get_mut("profile").and_then(Item::as_table_mut);
    for (_, profile) in profiles.into_iter().flat_map(|table| table.iter_mut()) {
        let settings = profile
            .as_table_mut()
            .and_then(|table| table.get_mut("package"));
        if let Some(settings) = settings.and_then(Item::as_table_like_mut) {
            retain(settings, |name| {
                name == "*" || lock.contains(&format!("name = \"{name}\""))
            });
        }
    }
}

fn retain(table: &mut dyn TableLike, wanted: impl Fn(&str) -> bool) {
    let unwanted = table.iter().filter(|(key, _)| !wanted(key));
    let keys: Vec<String> = unwanted.map(|(key, _)| key.to_string()).collect();
    for key in keys {
        table.remove(&key);
    }
}
