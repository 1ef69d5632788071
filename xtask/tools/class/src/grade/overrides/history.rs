//! Remembers which files each override was about, to notice when they are handed in again.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use course::{HELPERS, Work};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::rule::{Rule, TOTAL};
use crate::grade::out::{GRADES, Out, STORE};
use crate::grade::student::Student;

/// Each file's SHA-256, by its name in the course.
type Checksums = BTreeMap<String, Checksum>;

#[derive(Clone, Deserialize, PartialEq, Serialize)]
struct Checksum {
    sha256: Option<String>,
}

/// What is read of the last run's `grades.json`.
#[derive(Default, Deserialize)]
struct LastRun {
    students: Vec<LastGrade>,
}

#[derive(Deserialize)]
struct LastGrade {
    id: String,
    files: Checksums,
}

/// A row that was written about other work than the student's present one.
pub struct Outdated {
    pub student: String,
    pub line: u64,
    pub sets_a_score: bool,
}

/// A new or edited row is taken to be about what the last run showed the instructor.
pub(super) fn outdated(rules: &[Rule], students: &[Student], out: &Out) -> Result<Vec<Outdated>> {
    let name = format!("{STORE}/overrides.json");
    let known: BTreeMap<String, Checksums> = read(out, &name);
    let last_run: LastRun = if rules.is_empty() {
        LastRun::default()
    } else {
        read(out, GRADES)
    };
    let (mut kept, mut outdated) = (BTreeMap::new(), Vec::new());
    for rule in rules {
        for student in students.iter().filter(|student| rule.names(student)) {
            let files = student.submission.files.iter();
            let files = files.map(|(name, file)| {
                (
                    name.clone(),
                    Checksum {
                        sha256: file.sha256.clone(),
                    },
                )
            });
            let now: Checksums = files.collect();
            let row = (
                &rule.exercise,
                rule.score,
                &rule.file,
                rule.adjust,
                &rule.reason,
            );
            let key = packing::sha256(&serde_json::to_vec(&(student.id(), row))?);
            let last = last_run
                .students
                .iter()
                .find(|last| last.id == student.id());
            // A team's work may have been shown under another of its members.
            let is_seen = student.submission.team.is_some()
                && last_run.students.iter().any(|it| it.files == now);
            let shown = match last {
                Some(last) if !is_seen => &last.files,
                _ => &now,
            };
            let then = known
                .get(&key)
                .cloned()
                .unwrap_or_else(|| with_chosen_files(shown, &now, rules, student));
            if has_changed(rule, student, &then, &now) {
                outdated.push(Outdated {
                    student: student.id().to_string(),
                    line: rule.line,
                    sets_a_score: rule.score.is_some(),
                });
            }
            kept.insert(key, then);
        }
    }
    out.write(&name, |file| Ok(serde_json::to_writer(file, &kept)?))?;
    Ok(outdated)
}

/// A file that a row has only now chosen was handed in all along.
fn with_chosen_files(
    shown: &Checksums,
    now: &Checksums,
    rules: &[Rule],
    student: &Student,
) -> Checksums {
    let mut files = shown.clone();
    for rule in rules
        .iter()
        .filter(|it| it.file.is_some() && it.names(student))
    {
        let name = format!("{}.rs", rule.exercise);
        files.extend(now.get(&name).map(|checksum| (name, checksum.clone())));
    }
    files
}

fn has_changed(rule: &Rule, student: &Student, then: &Checksums, now: &Checksums) -> bool {
    if rule.exercise == TOTAL {
        // Other files come and go with what is assigned.
        let is_replaced = |(name, old)| now.get::<String>(name).is_some_and(|new| new != old);
        return then.iter().any(is_replaced) || (then.is_empty() && !now.is_empty());
    }
    let name = format!("{}.rs", rule.exercise);
    let submission = &student.submission;
    let work = Work::new(submission.source(&name), submission.source(HELPERS));
    let differs = |name: &str| then.get(name) != now.get(name);
    differs(&name) || (work.used_helpers().is_some() && differs(HELPERS))
}

fn read<T: Default + DeserializeOwned>(out: &Out, name: &str) -> T {
    let bytes = fs::read(out.dir.join(name)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}
