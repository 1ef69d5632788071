//! Which files open: a Landlock ruleset.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    path_beneath_rules,
};

/// The linker and the libraries. Not all of `/usr`: people keep courses in `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/etc/ld.so.cache",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
];

/// Shuts this process out of all files but the system's and these.
///
/// It asks only for what the first Landlock had, and leaves the rest to seccomp,
/// so that the sandbox is the same on every kernel that can run it.
pub fn restrict(readable: &[PathBuf], writable: &[PathBuf]) -> Result<()> {
    let (read, all) = (AccessFs::from_read(ABI::V1), AccessFs::from_all(ABI::V1));
    // Without this right, no file can move from one folder to another.
    let moving = AccessFs::Refer;
    let discard = AccessFs::ReadFile | AccessFs::WriteFile;
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all)
        .ok()
        .context(
            "Landlock is missing or switched off. It needs Linux 5.13 or later: \
             see docs/sandbox.md",
        )?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(moving)?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(["/dev/null"], discard))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, all | moving))?
        .restrict_self()?;
    Ok(())
}

/// Landlock cannot hide one part of a folder that it opens, so we refuse to pretend.
pub fn ensure_hidden(private: &Path, readable: &[PathBuf]) -> Result<()> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_path_buf());
    let system = SYSTEM.iter().map(Path::new);
    for open in system.chain(readable.iter().map(PathBuf::as_path)) {
        if real(private).starts_with(real(open)) {
            bail!(
                "{} is inside {}, which the compiler has to read. Move it somewhere else",
                private.display(),
                open.display()
            );
        }
    }
    Ok(())
}
