//! Who is behind each `submission_N` folder of a Gradescope export.

use std::collections::BTreeMap;

use anyhow::Result;
use yaml_rust2::{Yaml, YamlLoader};

use super::entry::Entry;
use crate::person::Person;

pub(super) const METADATA: &str = "submission_metadata.yml";
const MAX_BYTES: u64 = 512 << 20;

/// The submitters by folder.
pub(super) fn submitters(metadata: &Entry) -> Result<BTreeMap<String, Vec<Person>>> {
    let bytes = metadata.read(MAX_BYTES)?;
    let documents = YamlLoader::load_from_str(&without_results(&files::decode(&bytes)))?;
    let records = documents.iter().filter_map(Yaml::as_hash).flatten();
    let people = |(folder, record): (&Yaml, &Yaml)| {
        let list = record[":submitters"].as_vec().into_iter().flatten();
        (text(folder), list.map(person).collect())
    };
    Ok(records.map(people).collect())
}

/// Leaves out all but the submitters. The rest is every attempt's autograder output,
/// which is nearly all of the file, and is text that a student's program chose.
fn without_results(yaml: &str) -> String {
    let mut is_wanted = true;
    let mut kept = String::new();
    for line in yaml.lines() {
        if line.starts_with("  :") {
            is_wanted = line.starts_with("  :submitters:");
        } else if !line.is_empty() && !line.starts_with(' ') {
            is_wanted = true;
        }
        if is_wanted {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

fn person(submitter: &Yaml) -> Person {
    let [name, student_number, email] =
        [":name", ":sid", ":email"].map(|key| text(&submitter[key]));
    let known = [&student_number, &email, &name];
    let id = known.into_iter().find(|text| !text.is_empty()).cloned();
    Person {
        id: id.unwrap_or_default(),
        name,
        student_number,
        email,
        ..Person::default()
    }
}

fn text(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.trim().to_string(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
