//! A class's answers to one exercise, in groups: the right ones by approach, and the wrong ones
//! by what they do wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use course::{Exercise, Source};
use grader::message::Message;
use grader::report::{ExerciseReport, Status};
use grader::{Grader, parallel};
use term::text::{counted, listed};

use super::answer::{Answer, Fault};
use super::comparison::Comparison;
use super::copies::{self, Copies};
use super::known::RightAnswers;
use super::traits::{self, Traits, similarity};

/// Approaches are merged in rounds, the most similar first. These rounds always run.
const ALIKE: [f64; 2] = [0.85, 0.75];
/// These run only while there are more groups than anyone would read.
const RELATED: [f64; 4] = [0.7, 0.65, 0.6, 0.55];
const READABLE_GROUPS: usize = 12;
const TRAITS_IN_A_TITLE: usize = 5;
/// How many right answers of each approach a wrong answer is compared with.
const CLASSMATES_OF_A_GROUP: usize = 10;

/// Answers that are the same but for names and layout.
pub struct Entry<'a> {
    /// Names its code in `overrides.csv`, so that it means the same when more work has come in.
    pub id: String,
    pub names: Vec<&'a str>,
}

pub struct Group<'a> {
    pub title: String,
    pub is_right: bool,
    /// The typical one comes first.
    pub entries: Vec<Entry<'a>>,
    /// The verdict on the typical one.
    report: &'a ExerciseReport,
    /// Each function of the typical one, beside its nearest right answer.
    pub comparisons: Vec<Comparison>,
}

pub struct Groups<'a> {
    /// The largest first, so an answer that is unlike any other comes last, as a group of one.
    pub groups: Vec<Group<'a>>,
    pub copies: Vec<Copies<'a>>,
    /// Those who have no file for the exercise.
    pub missing: Vec<&'a str>,
}

/// Entries that belong together.
struct Cluster<'c, 'a> {
    /// The answers of each entry, with their traits.
    entries: Vec<(Vec<&'c Answer<'a>>, Traits)>,
    /// The sum of every answer's traits.
    centre: Traits,
}

impl<'a> Groups<'a> {
    pub fn new(
        grader: &Grader,
        exercise: &Exercise,
        answers: &[Answer<'a>],
        known: &RightAnswers,
    ) -> Result<Groups<'a>> {
        let mut missing = Vec::new();
        let mut by_fault: BTreeMap<Option<Fault>, BTreeMap<&str, Vec<&Answer>>> = BTreeMap::new();
        for answer in answers {
            if answer.work.exercise == Source::Missing {
                missing.push(answer.name);
            } else {
                let entries = by_fault.entry(answer.fault());
                let entry = entries.or_default().entry(&answer.canonical).or_default();
                entry.push(answer);
            }
        }
        let right: Vec<_> = by_fault
            .remove(&None)
            .unwrap_or_default()
            .into_values()
            .collect();
        let right = parallel::try_map(&right, |entry| {
            let mut traits = traits::of_code(exercise, &entry[0].code);
            // A recording costs a build, and shows little of a threat function.
            if answers.len() > 1 && !exercise.is_threat() {
                traits.extend(traits::of_run(grader, exercise, &entry[0].work)?);
            }
            Ok(Cluster::of(entry.clone(), traits))
        })?;
        let is_shared = |entries: &&BTreeMap<_, Vec<_>>| entries.values().flatten().count() > 1;
        let room = READABLE_GROUPS.saturating_sub(by_fault.values().filter(is_shared).count());

        // A classmate's right answer may be nearer to a wrong one than any in the catalogue.
        let mut with_classmates = known.clone();
        let mut groups = Vec::new();
        for cluster in approaches(right, room) {
            for (entry, _) in cluster.entries.iter().take(CLASSMATES_OF_A_GROUP) {
                with_classmates.add(&format!("{}'s right answer", entry[0].name), &entry[0].code);
            }
            let title = cluster.title();
            let entries = cluster.entries.into_iter().map(|(entry, _)| entry);
            groups.push(Group::new(title, entries.collect(), known));
        }
        for (fault, entries) in by_fault {
            // The one that is nearest to a right answer shows the fault most plainly.
            let mut entries: Vec<_> = entries.into_values().collect();
            entries.sort_by_cached_key(|entry| {
                let code = entry[0].code.iter();
                let likeness: f64 = code.map(|code| with_classmates.likeness(code)).sum();
                Reverse((entry.len(), (likeness * 1000.0) as usize))
            });
            let title = fault.map(|fault| fault.title).unwrap_or_default();
            groups.push(Group::new(title, entries, &with_classmates));
        }
        groups.sort_by_key(|group| Reverse(group.size()));
        Ok(Groups {
            groups,
            copies: copies::find(answers, known),
            missing,
        })
    }

    /// The groups of several, and then the answers that are unlike any other.
    pub fn shared_and_odd(&self) -> (&[Group<'a>], &[Group<'a>]) {
        let shared = self.groups.partition_point(|group| group.size() > 1);
        self.groups.split_at(shared)
    }

    pub fn summary(&self) -> String {
        let (shared, odd) = self.shared_and_odd();
        let right = self.groups.iter().filter(|group| group.is_right);
        format!(
            "{}, {} right. {}, and {} unlike any other.",
            counted(self.groups.iter().map(Group::size).sum(), "answer"),
            right.map(Group::size).sum::<usize>(),
            counted(shared.len(), "group"),
            counted(odd.len(), "answer"),
        )
    }
}

impl<'a> Group<'a> {
    fn new(title: String, entries: Vec<Vec<&Answer<'a>>>, known: &RightAnswers) -> Group<'a> {
        let typical = entries[0][0];
        let entry = |answers: &Vec<&Answer<'a>>| Entry {
            id: format!("{:08x}", oracle::fnv1a(answers[0].canonical.as_bytes())),
            names: answers.iter().map(|answer| answer.name).collect(),
        };
        Group {
            title,
            is_right: typical.status == Status::Passed,
            entries: entries.iter().map(entry).collect(),
            report: typical.report,
            comparisons: known.beside(&typical.code, typical.name, Some(typical.report)),
        }
    }

    pub fn size(&self) -> usize {
        self.entries.iter().map(|entry| entry.names.len()).sum()
    }

    /// What goes wrong in the typical answer.
    pub fn message(&self) -> Option<&Message> {
        let failures = self.report.main_failures().flat_map(|test| &test.message);
        self.report.error_messages().iter().chain(failures).next()
    }

    /// Its title, after a symbol and a word for the verdict.
    pub fn heading(&self) -> String {
        let verdict = if self.is_right {
            "✓ right"
        } else {
            "✗ wrong"
        };
        format!("{verdict}: {}", self.title)
    }
}

/// Clusters right answers by their traits. In each cluster, the most typical come first.
fn approaches<'c, 'a>(mut clusters: Vec<Cluster<'c, 'a>>, room: usize) -> Vec<Cluster<'c, 'a>> {
    for threshold in ALIKE {
        clusters = merged(clusters, threshold);
    }
    for threshold in RELATED {
        if clusters.iter().filter(|cluster| cluster.size() > 1).count() > room {
            clusters = merged(clusters, threshold);
        }
    }
    for Cluster { entries, centre } in &mut clusters {
        entries.sort_by_cached_key(|(answers, traits)| {
            Reverse((
                (similarity(traits, centre) * 1000.0) as usize,
                answers.len(),
            ))
        });
    }
    clusters
}

/// From the largest down, each cluster joins the most similar before it, if that is similar enough.
fn merged<'c, 'a>(mut clusters: Vec<Cluster<'c, 'a>>, threshold: f64) -> Vec<Cluster<'c, 'a>> {
    clusters.sort_by_cached_key(|cluster| Reverse(cluster.size()));
    let mut kept: Vec<Cluster> = Vec::new();
    for mut cluster in clusters {
        let scored = kept.iter_mut();
        let scored = scored.map(|other| (similarity(&cluster.centre, &other.centre), other));
        match scored.max_by(|(a, _), (b, _)| a.total_cmp(b)) {
            Some((score, nearest)) if score >= threshold => {
                nearest.entries.append(&mut cluster.entries);
                for (name, weight) in cluster.centre {
                    *nearest.centre.entry(name).or_default() += weight;
                }
            }
            _ => kept.push(cluster),
        }
    }
    kept
}

impl<'c, 'a> Cluster<'c, 'a> {
    fn of(answers: Vec<&'c Answer<'a>>, traits: Traits) -> Cluster<'c, 'a> {
        let mut centre = traits.clone();
        for weight in centre.values_mut() {
            *weight *= answers.len() as f64;
        }
        Cluster {
            entries: vec![(answers, traits)],
            centre,
        }
    }

    fn size(&self) -> usize {
        self.entries.iter().map(|(answers, _)| answers.len()).sum()
    }

    /// The weightiest of the traits that most of its answers have.
    fn title(&self) -> String {
        let is_common = |name: &String| {
            let having = self
                .entries
                .iter()
                .filter(|(_, own)| own.contains_key(name));
            2 * having.map(|(answers, _)| answers.len()).sum::<usize>() > self.size()
        };
        let mut common: Vec<_> = self
            .centre
            .iter()
            .filter(|(name, _)| is_common(name))
            .collect();
        common.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        listed(common.iter().take(TRAITS_IN_A_TITLE).map(|(name, _)| name))
    }
}
