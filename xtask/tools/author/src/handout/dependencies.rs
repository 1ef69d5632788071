//! Has cargo cut the lock file down to a handout's crates, and fetch those for use offline.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use course::workspace;
use packing::handout::Files;

use super::crates;
use super::tree;

const VENDOR: &str = "xtask/vendor";

/// Fits `Cargo.lock` to the workspace in `files`, keeping each version that it names.
pub fn resolve(files: &mut Files, offline: bool) -> Result<()> {
    let draft = tempfile::tempdir().context("no temporary folder can be made")?;
    let root = draft.path();
    for (path, contents) in files.iter() {
        files::put(&root.join(path), contents)?;
    }
    cargo(root, &["update", "--workspace", "--offline"], None)
        .or_else(|_| cargo(root, &["update", "--workspace"], None))?;
    let lock = files::read_text(&root.join("Cargo.lock"))?;
    let mut manifest = crates::read_toml(&root.join("Cargo.toml"))?;
    crates::keep_profiles(&mut manifest, &lock);
    files.insert("Cargo.toml".into(), manifest.to_string().into());
    files.insert("Cargo.lock".into(), lock.into());
    if offline {
        vendor(root, files)?;
    }
    Ok(())
}

fn vendor(root: &Path, files: &mut Files) -> Result<()> {
    cargo(
        root,
        &["vendor", "--locked", "--respect-source-config"],
        Some(&root.join(VENDOR)),
    )
    .context("--offline needs the network once, to fetch the crates")?;
    for path in tree::list(root, VENDOR, &|_| true)? {
        let contents = files::read(&root.join(&path))?;
        files.insert(path, contents);
    }
    let mut append = |path: &str, lines: String| {
        files.entry(path.into()).or_default().extend(lines.bytes());
    };
    append(
        ".cargo/config.toml",
        format!(
            "\n# Every crate comes from this folder, so nothing needs the network.\n\
             [source.crates-io]\nreplace-with = \"handout\"\n\n\
             [source.handout]\ndirectory = \"{VENDOR}\"\n"
        ),
    );
    append(
        ".gitattributes",
        format!("# Cargo checks these byte for byte.\n/{VENDOR}/** -text\n"),
    );
    append(".gitignore", format!("!/{VENDOR}/**\n"));
    Ok(())
}

/// It stays in the current folder, where the instructor's own cargo settings apply.
fn cargo(root: &Path, arguments: &[&str], folder: Option<&Path>) -> Result<()> {
    let mut cargo = workspace::cargo();
    cargo.args(arguments).args(folder);
    cargo.arg("--manifest-path").arg(root.join("Cargo.toml"));
    let output = cargo.output().context("cargo cannot be run")?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cargo failed\n{}", message.trim());
    Ok(())
}
