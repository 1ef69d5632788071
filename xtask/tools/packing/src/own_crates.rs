//! Carries the crates that a student has added for their own program into a newer manifest.

use std::path::Path;

use toml::{Table, Value};

/// The manifest that `cargo add` changes in a handout.
pub(crate) const MANIFEST: &str = "exercises/Cargo.toml";

/// `newer`, followed by each dependency that only the manifest in the copy at `root` has.
/// `None` if there is none, or if a manifest cannot be read.
pub(crate) fn added_to(newer: &str, root: &Path) -> Option<String> {
    let read = |name| {
        files::read_text(&root.join(name))
            .ok()?
            .parse::<Table>()
            .ok()
    };
    let (students, workspace) = (read(MANIFEST)?, read("Cargo.toml")?);
    let ours: Table = newer.parse().ok()?;
    let mut added = Table::new();
    for kind in ["dependencies", "dev-dependencies"] {
        let mut crates = Table::new();
        let entries = students.get(kind).and_then(Value::as_table);
        for (name, entry) in entries.into_iter().flatten() {
            if ours.get(kind).and_then(|table| table.get(name)).is_none()
                && let Some(entry) = written_out(name, entry, &workspace)
            {
                crates.insert(name.clone(), entry.into());
            }
        }
        if !crates.is_empty() {
            added.insert(kind.to_string(), crates.into());
        }
    }
    (!added.is_empty()).then(|| format!("{newer}\n# The crates that you added.\n{added}"))
}

/// A dependency that inherits nothing, since the newer workspace may not name it.
/// `None` for one of the kit's own crates, which may have moved.
fn written_out(name: &str, entry: &Value, workspace: &Table) -> Option<Table> {
    let mut entry = as_table(entry);
    if entry.remove("workspace").is_none() {
        return Some(entry);
    }
    let mut inherited = as_table(workspace.get("workspace")?.get("dependencies")?.get(name)?);
    inherited.extend(entry);
    (!inherited.contains_key("path")).then_some(inherited)
}

/// `"1"` is short for `{ version = "1" }`.
fn as_table(entry: &Value) -> Table {
    match entry {
        Value::Table(table) => table.clone(),
        version => Table::from_iter([("version".to_string(), version.clone())]),
    }
}
