//! A class, from its first download to a regrade, against a model of each system's importer.

mod canvas;
mod moodle;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

use crate::{Class, count_rooks};

/// Passes the tests up to n = 7.
fn nearly_right() -> String {
    count_rooks("(1..=n.min(7) as u64).product()")
}

/// The rows of one of the results, each by its headings.
fn records(class: &Class, name: &str) -> Vec<BTreeMap<String, String>> {
    let text = class.result(name);
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let mut contents = Vec::new();
        file.read_to_end(&mut contents).unwrap();
        files.insert(file.name().unwrap().to_string(), contents);
    }
    files
}

fn returned(class: &Class, name: &str) -> BTreeMap<String, Vec<u8>> {
    unzip(&fs::read(class.0.path("out").join(name)).unwrap())
}

fn decide(class: &Class, rows: &str) {
    let text = format!("student,exercise,score,file,reason,adjust\n{rows}");
    class.0.write("out/overrides.csv", text);
}
