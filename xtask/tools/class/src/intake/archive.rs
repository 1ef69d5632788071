//! Reads zips, within limits.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use zip::ZipArchive;
use zip::read::Config;
use zip::unstable::read::ZipIterable;

use super::entry::{Entry, MAX_BYTES, Place, Seekable, is_clutter};

/// Files in one student's folder or zip. A forgotten `target/` has some thousands.
pub(super) const MAX_ENTRIES: usize = 50_000;
const MAX_ENTRIES_IN_A_DOWNLOAD: usize = 1_000_000;
const MAX_ZIPS: usize = 20;
/// A zip in a zip in a zip.
const DEEPEST: usize = 3;

pub(super) fn list_download(path: &Path) -> Result<Vec<Entry>> {
    ensure!(path.is_file(), "it is neither a folder nor a plain file");
    let file = BufReader::new(File::open(path)?);
    list(Box::new(file), MAX_ENTRIES_IN_A_DOWNLOAD, false)
        .map_err(|error| anyhow!("{error}. Name a folder, or a zip as it was downloaded"))
}

/// One student's entries, with what is in each zip in the place of that zip.
pub(super) fn open_all(mut entries: Vec<Entry>) -> Vec<Entry> {
    let (mut zips, mut bytes) = (0, 0);
    let mut open = |zip: &Entry, depth: usize| {
        zips += 1;
        ensure!(depth < DEEPEST, "it is inside {DEEPEST} other zips");
        ensure!(zips <= MAX_ZIPS, "only {MAX_ZIPS} zips are opened");
        let contents = zip.read(MAX_BYTES - bytes)?;
        bytes += contents.len() as u64;
        list(Box::new(Cursor::new(contents)), MAX_ENTRIES, true)
    };
    for depth in 0..=DEEPEST {
        let is_zip =
            |entry: &mut Entry| entry.ends_in(".zip") && !matches!(entry.place, Place::Refused(_));
        let unopened: Vec<Entry> = entries.extract_if(.., is_zip).collect();
        for mut zip in unopened {
            match open(&zip, depth) {
                Ok(inside) => entries.extend(inside.into_iter().map(|entry| Entry {
                    path: format!("{}/{}", zip.path, entry.path),
                    upload: zip.upload,
                    ..entry
                })),
                Err(error) => {
                    zip.fingerprint = zip.fingerprint();
                    zip.place = Place::Refused(error.to_string());
                    entries.push(zip);
                }
            }
        }
    }
    entries
}

/// The entries of a zip, which is one student's or else the whole download.
fn list(mut reader: Box<dyn Seekable>, most: usize, is_one_students: bool) -> Result<Vec<Entry>> {
    const DAMAGED: &str = "it is damaged, or is not a zip";
    // The count comes first, because merely opening a zip reads all its names.
    let count = ZipIterable::try_new(&mut reader, Config::default()).map(|zip| zip.len());
    ensure!(
        count.context(DAMAGED)? <= most,
        "it holds more than the limit of {most} files"
    );
    let zip = ZipArchive::new(reader).context(DAMAGED)?;
    ensure!(
        !zip.has_duplicate_names(),
        "it holds two files of the same name, so it is unclear which counts"
    );
    let metadata = zip.metadata();
    let archive = Rc::new(RefCell::new(zip));
    let mut entries = Vec::new();
    for index in 0..metadata.len() {
        let file = metadata.entry(index)?;
        // macOS writes UTF-8 without saying so, and some Windows tools write `\`.
        let name = match str::from_utf8(file.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => file.name()?,
        };
        let is_name = |part: &&str| !matches!(*part, "" | "." | "..");
        let parts: Vec<_> = name.split(['/', '\\']).filter(is_name).collect();
        let path = parts.join("/");
        if path.is_empty() || is_clutter(&path, is_one_students) {
            continue;
        }
        let place = if file.is_dir() {
            Place::Folder
        } else if file.is_symlink() {
            Place::link()
        } else {
            Place::Archive(archive.clone(), index)
        };
        entries.push(Entry::new(path, place));
    }
    Ok(entries)
}
