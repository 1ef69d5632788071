//! Holds for what is unexplained in one student's own files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use term::text::{listed, some_of};

use crate::grade::gradebook::{Grade, Hold, Mark, ScoredVersion};
use crate::grade::overrides::{self, SUBMISSION};
use crate::intake::{File, SentFile, Version};

/// Any file could fill a gap. To replace a wrong answer, it must point to that exercise.
pub fn for_ungraded_files(grade: &Grade) -> Option<Hold> {
    let (submission, has_gaps) = (&grade.student.submission, grade.has_gaps());
    if submission.is_empty && grade.has_handed_in && has_gaps {
        return Some(Hold::doubt(
            "what they handed in is empty",
            "Ask for their work",
        ));
    }
    // Running a file shows what it is worth, even if it does not count.
    let mut were_run = BTreeSet::new();
    for scored in grade.exercises.iter().flat_map(|mark| &mark.versions) {
        if scored.verdict.report.error.is_none() {
            were_run.extend(scored.version.files().map(|file| &file.path));
        }
    }
    let could_raise = |file: &SentFile, mark: &Mark| {
        let may_be_a_module = file.path.ends_with(".rs") && mark.report.error.is_some();
        let may_answer = file.may_answer.contains(&mark.task.exercise.file_name());
        mark.falls_short() && (may_answer || may_be_a_module)
    };
    let paths: Vec<&String> = submission
        .unexplained()
        .filter(|file| !were_run.contains(&file.path))
        .filter(|file| has_gaps || grade.open_marks().any(|mark| could_raise(file, mark)))
        .map(|file| &file.path)
        .collect();
    let names = some_of(&paths);
    let cause = format!("their work may be in a file that was not graded: {names}");
    let advice = "If it is there, set a score or add the code";
    (!paths.is_empty()).then(|| Hold::doubt(&cause, advice))
}

/// Another version matters if it scores more, or scores otherwise and has as good a claim.
pub fn for_versions(grade: &Grade) -> Vec<Hold> {
    let mut by_choice: BTreeMap<(&str, &str), Vec<String>> = BTreeMap::new();
    for mark in grade.open_marks() {
        let matters = |other: &ScoredVersion| {
            let is_tied = other.version.files().all(|file| file.ranks_first);
            other.earned > mark.earned || (is_tied && other.earned != mark.earned)
        };
        if mark.versions.iter().any(matters) {
            let mut scores = Vec::new();
            for ScoredVersion {
                version, earned, ..
            } in &mark.versions
            {
                let paths = listed(version.files().map(|file| &file.path));
                scores.extend(version.file.map(|_| format!("{earned} with {paths}")));
            }
            let comparison = format!("{} scores {}", mark.report.id, scores.join(", or "));
            let choice = best_choice(mark);
            let chosen = |mark| versions_in(mark, choice);
            let suits = |mark| {
                let best = best_score(mark);
                best == 0.0
                    || (chosen(mark).next().is_some()
                        && chosen(mark).all(|version| version.earned == best))
            };
            // A row with no exercise chooses for all of them, so it must cost none of them points.
            let exercise = if chosen(mark).next().is_none() {
                "helpers"
            } else if grade.open_marks().all(suits) {
                ""
            } else {
                &mark.report.id
            };
            by_choice
                .entry((exercise, choice))
                .or_default()
                .push(comparison);
        }
    }
    let hold_for = |((exercise, choice), comparisons): ((&str, &str), Vec<String>)| {
        let comparisons = comparisons.join("; ");
        let cause = format!("it is ambiguous which file should count: {comparisons}");
        let row = overrides::row_text(&grade.person.id, exercise, choice);
        Hold::new(
            &cause,
            "Name the file or folder that counts, as in",
            Some(row),
        )
    };
    by_choice.into_iter().map(hold_for).collect()
}

fn best_score(mark: &Mark) -> f64 {
    let scores = mark.versions.iter().map(|scored| scored.earned);
    scores.fold(0.0, f64::max)
}

/// The versions whose exercise file is at `path`, or under it.
fn versions_in<'a>(mark: &'a Mark, path: &'a str) -> impl Iterator<Item = &'a ScoredVersion<'a>> {
    let is_there = move |file: &File| Path::new(&file.path).starts_with(path);
    (mark.versions.iter()).filter(move |scored| scored.version.file.is_some_and(is_there))
}

/// The path that chooses the best version. It is a folder if that holds no other version, since
/// the same row can then settle other exercises too.
fn best_choice<'a>(mark: &'a Mark) -> &'a str {
    let mut ranked: Vec<&ScoredVersion> = mark.versions.iter().collect();
    ranked.sort_by(|a, b| b.earned.total_cmp(&a.earned));
    let paths = |file_of: fn(&Version<'a>) -> Option<&'a File>| -> Vec<&'a str> {
        let files = ranked.iter().map(|scored| file_of(&scored.version));
        files
            .map(|file| file.map_or("", |file| &file.path))
            .collect()
    };
    let mut choices = paths(|version| version.file);
    if choices.iter().all(|path| *path == choices[0]) {
        choices = paths(|version| version.helpers);
    }
    let best = choices[0];
    let holds_no_other = |folder: &&str| {
        let is_inside = |path: &&str| path.starts_with(&format!("{folder}/"));
        choices
            .iter()
            .copied()
            .filter(is_inside)
            .all(|path| path == best)
    };
    let folder = best.rsplit_once('/').map(|(folder, _)| folder);
    folder.filter(holds_no_other).unwrap_or(best)
}

pub fn for_breakdown(grade: &Grade) -> Option<Hold> {
    let mut versions = grade.open_marks().flat_map(|mark| &mark.versions);
    let broken = versions.find(|scored| scored.verdict.is_breakdown)?;
    let cause = format!("the grader broke down on {}", broken.verdict.report.id);
    let advice = "Their page has the cause. Mend it, and run this again";
    Some(Hold::new(&cause, advice, None))
}

pub fn for_rival_uploads(grade: &Grade, class: &[Grade]) -> Option<Hold> {
    let mut rivals = Vec::new();
    for &id in &grade.student.rival_uploads {
        let is_its_sender = |other: &&Grade| other.student.upload_id() == Some(id);
        rivals.extend(class.iter().find(is_its_sender).map(|rival| (id, rival)));
    }
    let (best_id, best) = rivals
        .iter()
        .max_by(|(_, a), (_, b)| a.earned.total_cmp(&b.earned))?;
    let describe = |(id, rival): &(&str, &Grade)| format!("`{id}` scores {}", rival.earned);
    let scores = listed(rivals.iter().map(describe));
    let cause = format!("several submissions fit one student: {scores}");
    let Some(member) = grade.student.member else {
        let advice = "If they are one student's, take all but one out of the download";
        return Some(Hold::doubt(&cause, advice));
    };
    let team = best.team.filter(|team| *team == member.group);
    let row = overrides::row_text(team.unwrap_or(&member.person.id), SUBMISSION, best_id);
    Some(Hold::new(
        &cause,
        "Name the one that counts, as in",
        Some(row),
    ))
}
