//! `cargo xtask update`: brings a student's copy up to a newer handout, and keeps their work.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};

use anyhow::{Context, Result, bail, ensure};
use course::Course;
use files::{Cache, Scratch};
use packing::handout;
use term::text::{listed, printable, wrapped};
use term::{Arguments, Command, Exit, Label};
use zip::ZipArchive;

pub const COMMAND: Command = Command {
    name: "update",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Brings this copy up to date from a newer handout. Your work is kept.

Usage: cargo xtask update HANDOUT
       cargo xtask update --into OLDER_COPY

HANDOUT is a folder, a zip, or the address of a git repository.

If your copy is too old to have this command, run the second form in the new
handout, and name your copy.";

const MAX_BYTES: u128 = 1 << 30;

fn run(mut arguments: Arguments) -> Result<Exit> {
    let mut older = None;
    while let Some(option) = arguments.next_option()? {
        match option.as_str() {
            "--into" => older = Some(arguments.path()?),
            _ => return Err(arguments.unknown_option()),
        }
    }
    let here = Course::find()?.root;
    let (source, copy) = match (arguments.first_path()?, older) {
        (Some(newer), None) => (newer, here),
        (None, Some(older)) => (here, older),
        _ => return Err(arguments.usage_error("name the newer handout")),
    };
    arguments.finish()?;
    ensure!(
        course::is_handout(&copy),
        "{} is not a copy that was handed out, so it cannot be updated",
        copy.display()
    );
    let scratch = Cache::open()?.scratch()?;
    let shown = source.display();
    let newer = match &handouts_in(&fetched(&source, &scratch)?)[..] {
        [newer] => newer.clone(),
        [] => bail!("{shown} holds no handout. Name what your instructor sent, as it came"),
        _ => bail!("{shown} holds several handouts. Name the folder of the newest"),
    };
    ensure!(
        newer.canonicalize().ok() != copy.canonicalize().ok(),
        "that is the copy that you are in. Unpack the newer handout somewhere else, and name it"
    );
    let outcome = handout::write(&copy, &handout::read(&newer)?)?;
    term::finish(&printable(&summary(&outcome, &copy)))
}

/// A folder with what `source` holds.
fn fetched(source: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let (shown, folder) = (source.display().to_string(), scratch.path().join("handout"));
    if source.is_dir() {
        return Ok(source.to_path_buf());
    } else if source.is_file() {
        unzip(source, &folder)
            .with_context(|| format!("{shown} cannot be unpacked. Download it again"))?;
    } else if shown.contains("://") || shown.starts_with("git@") {
        let mut git = process::Command::new("git");
        git.args(["clone", "--quiet", "--depth=1", "--"])
            .arg(source)
            .arg(&folder);
        let status = git.stdout(Stdio::null()).status();
        let status =
            status.context("git cannot be run. Download the handout as a zip, and name that")?;
        ensure!(
            status.success(),
            "git could not fetch {shown}: see its message above"
        );
    } else {
        bail!("{shown} does not exist. Name the newer handout's folder, zip or git address");
    }
    Ok(folder)
}

fn unzip(path: &Path, folder: &Path) -> Result<()> {
    let mut zip = ZipArchive::new(File::open(path)?)?;
    ensure!(
        zip.decompressed_size().unwrap_or_default() <= MAX_BYTES,
        "it is larger than the limit of 1 GB"
    );
    Ok(zip.extract(folder)?)
}

/// The handouts that `folder` is or holds. A zip usually has its handout in a folder.
fn handouts_in(folder: &Path) -> Vec<PathBuf> {
    if course::is_handout(folder) {
        return vec![folder.to_path_buf()];
    }
    let inside = fs::read_dir(folder).into_iter().flatten().flatten();
    inside
        .map(|entry| entry.path())
        .filter(|path| course::is_handout(path))
        .collect()
}

fn summary(outcome: &handout::Outcome, copy: &Path) -> String {
    let mut lines = vec![wrapped(&match &outcome.added[..] {
        [] => "Updated. There are no new exercises.".to_string(),
        added => format!("Updated. New: {}.", listed(added)),
    })];
    lines.extend(outcome.remarks());
    let mut next = "Run `cargo xtask check` in the updated copy".to_string();
    if copy.join(".git").exists() {
        next += ". To record the update, run `git add --all` and `git commit`";
    }
    lines.push(Label::Next.plain(&next));
    lines.join("\n")
}
