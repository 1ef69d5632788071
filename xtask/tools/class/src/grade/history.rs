//! What earlier runs into the same folder saw, and how this run differs.
//!
//! The record of a run is its `grades.json`. The store keeps a copy with a checksum.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use course::Source;
use serde::{Deserialize, Serialize};
use term::text::{listed, some_of};

use super::assignment::Assignment;
use super::enrol::Student;
use super::gradebook::{Grade, Gradebook, LATE, Mark, Past};
use super::options::{Options, Recorded};
use super::out::{self, GRADES, Out, STORE};
use super::overrides::{self, Decisions, Rule, TOTAL};
use crate::intake::{File, SentFile, Submission};
use crate::person::Person;

const LAST_RUN: &str = "last-run";

/// What is read of the last run. Earlier releases wrote no optional field.
#[derive(Default, Deserialize)]
pub struct History {
    options: Option<Recorded>,
    students: Vec<Record>,
    /// By id, everyone whose work any run has seen.
    #[serde(default)]
    pub earlier_work: BTreeMap<String, EarlierWork>,
}

#[derive(Serialize)]
struct Saved<'a> {
    #[serde(flatten)]
    book: &'a Gradebook<'a>,
    options: Recorded,
    earlier_work: &'a BTreeMap<String, EarlierWork>,
}

#[derive(Default, Deserialize, Serialize)]
pub struct EarlierWork {
    pub person: Person,
    /// The functions of theirs that have passed.
    pub passed: BTreeSet<String>,
    /// The SHA-256 of each file of theirs that has counted.
    #[serde(default)]
    pub files: BTreeSet<String>,
}

/// One student in the last run.
#[derive(Deserialize)]
struct Record {
    #[serde(flatten)]
    person: Person,
    team: Option<String>,
    #[serde(flatten)]
    total: Scored,
    submitted: bool,
    held: bool,
    notes: Vec<String>,
    files: BTreeMap<String, SentFile>,
    sent: Option<Vec<SentFile>>,
    #[serde(default)]
    hold_ids: BTreeMap<String, String>,
    #[serde(default)]
    outdated: BTreeMap<String, bool>,
    #[serde(flatten)]
    past: Past,
    exercises: Vec<RecordedMark>,
}

#[derive(Deserialize)]
struct Scored {
    score: f64,
    max_score: f64,
    #[serde(flatten)]
    decisions: Decisions,
}

#[derive(Deserialize)]
struct RecordedMark {
    id: String,
    #[serde(flatten)]
    scored: Scored,
    functions: Vec<RecordedShare>,
}

#[derive(Deserialize)]
struct RecordedShare {
    name: String,
    passed: bool,
}

impl History {
    /// Whether `dir` is a folder of results.
    pub fn is_in(dir: &Path) -> bool {
        dir.join(STORE).is_dir()
    }

    /// It is empty if no run into `dir` has finished.
    pub fn read(dir: &Path) -> Result<History> {
        // An earlier release kept `overrides.json` in the store.
        let in_store = [LAST_RUN, "overrides"].map(|key| format!("{STORE}/{key}.json"));
        let traces = [GRADES, "grades.csv", &in_store[0], &in_store[1]];
        if !History::is_in(dir) || !traces.iter().any(|name| dir.join(name).exists()) {
            return Ok(History::default());
        }
        let from_grades = || serde_json::from_slice(&fs::read(dir.join(GRADES)).ok()?).ok();
        let Some(mut history) = out::stored::<History>(dir, LAST_RUN).or_else(from_grades) else {
            bail!(
                "{GRADES} in {} is damaged or missing, so nothing shows what was graded before. \
                 Restore it. Or give --out a new folder, and copy into its {} the rows that are \
                 still right",
                dir.display(),
                overrides::FILE
            );
        };
        for record in &mut history.students {
            if record.sent.is_none() {
                record.outdated = record.outdated_in_earlier_release();
            }
            if record.submitted && record.sent.as_ref().is_none_or(|sent| !sent.is_empty()) {
                let id = record.person.id.clone();
                let work = history.earlier_work.entry(id).or_default();
                work.person = record.person.clone();
                let digests = record.files.values().filter_map(|file| file.sha256.clone());
                work.files.extend(digests);
                for share in record.exercises.iter().flat_map(|mark| &mark.functions) {
                    work.passed.extend(share.passed.then(|| share.name.clone()));
                }
            }
        }
        Ok(history)
    }

    /// Refuses to go on without the last run's overrides, or to apply them to another assignment.
    pub fn check_overrides(&self, dir: &Path, rows: usize, now: &Assignment) -> Result<()> {
        let (file, shown) = (overrides::FILE, dir.display());
        if self.students.iter().all(|old| old.outdated.is_empty()) {
            return Ok(());
        }
        ensure!(
            dir.join(file).exists(),
            "the last run applied overrides, but {file} is no longer in {shown}. Restore it. To \
             drop them all, make one with only the line student,exercise,score"
        );
        let is_assigned = |id| now.tasks.iter().any(|task| task.exercise.id == id);
        ensure!(
            rows == 0 || self.students[0].scores().any(|(id, _)| is_assigned(id)),
            "{file} in {shown} was written for other exercises. Give each assignment an --out \
             folder of its own"
        );
        Ok(())
    }

    /// Records this run, with the text of each file that counted.
    pub fn save(&self, out: &Out, book: &Gradebook, options: &Options) -> Result<()> {
        for file in book.students.iter().flat_map(|grade| grade.files.values()) {
            if let (Some(sha256), Source::Text(text)) = (&file.sha256, &file.source)
                && stored_text(&out.dir, sha256).is_none()
            {
                out.store(&format!("files/{sha256}"), text)?;
            }
        }
        let saved = Saved {
            book,
            options: options.recorded(),
            earlier_work: &self.earlier_work,
        };
        out.store(LAST_RUN, &saved)?;
        out.write_with(GRADES, |file| Ok(serde_json::to_writer(file, &saved)?))
    }

    pub fn options(&self) -> Option<&Recorded> {
        self.options.as_ref()
    }

    pub fn people(&self) -> Vec<&Person> {
        self.students.iter().map(|record| &record.person).collect()
    }

    /// What each student or team handed in, by its id, from the store in `dir`.
    pub fn graded_class(&self, dir: &Path) -> BTreeMap<String, Submission> {
        let records = self.students.iter().enumerate();
        let submissions = records
            .filter(|(_, record)| record.submitted)
            .map(|(index, record)| {
                let id = record.team.as_ref().unwrap_or(&record.person.id);
                (id.clone(), self.graded_files(dir, index))
            });
        submissions.collect()
    }

    /// The files that counted for the student at this index, from the store in `dir`.
    pub fn graded_files(&self, dir: &Path, student: usize) -> Submission {
        let mut submission = Submission::default();
        for (name, SentFile { path, sha256, .. }) in &self.students[student].files {
            let text = sha256.as_ref().and_then(|sha256| stored_text(dir, sha256));
            let Some(source) = text.map(Source::Text) else {
                let note = format!("{path} is not stored. If it is text, run `grade` again");
                submission.notes.push(note);
                continue;
            };
            let (path, sha256) = (path.clone(), sha256.clone());
            let file = File {
                path,
                sha256,
                source,
                is_work: true,
                ranks_first: true,
            };
            submission.files.insert(name.clone(), file);
        }
        submission
    }

    fn record(&self, person: &Person) -> Option<&Record> {
        person
            .position_in(&self.people())
            .map(|index| &self.students[index])
    }

    /// Whether there was a last run, and it did not see all of this student's files.
    pub fn has_new_files(&self, student: &Student) -> bool {
        match self.record(&student.person) {
            Some(record) => !record.arrivals(&student.submission).is_empty(),
            None => !self.students.is_empty(),
        }
    }

    pub fn past(&self, grade: &Grade) -> Past {
        let student = grade.student;
        let record = self.record(&student.person);
        let mut past = record.map(|record| record.past.clone()).unwrap_or_default();
        if let Some(Record {
            total, held: false, ..
        }) = record
        {
            let part = total.score / total.max_score;
            past.uploaded.extend(part.is_finite().then_some(part));
            past.entered = None;
        }
        let Some(now) = student.member.map(|member| &member.standing.submitted_at) else {
            return past;
        };
        let arrivals = record.map(|record| record.arrivals(&student.submission));
        // A correction comes from the instructor, so it has no date.
        let has_new_files = (arrivals.iter().flatten()).any(|file| !file.path.starts_with("./"));
        let had_date = !["", "-"].contains(&&*past.submitted_at);
        if had_date && past.submitted_at == *now {
            // With other exercises assigned, old files are seen for the first time.
            let is_comparable =
                |record: &Record| record.submitted && record.has_exercises_of(grade);
            past.has_undated_files |= has_new_files && record.is_some_and(is_comparable);
        } else if !had_date || has_new_files || past.has_undated_files {
            past.submitted_at = now.clone();
            past.has_undated_files = false;
        }
        past
    }

    /// The id under which the last run showed the hold with this evidence.
    pub fn hold_id(&self, person: &Person, evidence: &str) -> Option<&String> {
        self.record(person)?.hold_ids.get(evidence)
    }

    /// Whether a row was written about other work than the student's present one.
    /// A new or reworded row is taken to be about what the last run showed the instructor.
    pub fn is_outdated(&self, rule: &Rule, grade: &Grade) -> bool {
        let own = self.record(grade.person);
        let last_time = own.and_then(|record| record.outdated.get(&row_key(rule)));
        let shown = match last_time {
            Some(true) => return true,
            Some(false) => own,
            // Their work may have been shown under its own name, before it found its owner.
            None => {
                let is_upload =
                    |record: &&Record| Some(&*record.person.id) == grade.student.upload_id();
                self.students.iter().find(is_upload).or(own)
            }
        };
        let Some(shown) = shown else { return false };
        let is_its_mark = |mark: &&Mark| mark.report.id == rule.exercise;
        let mark = grade.exercises.iter().find(is_its_mark);
        let maximum = mark.map_or(grade.max_score, |mark| mark.max_score);
        let old_score = shown.scores().find(|(id, _)| *id == rule.exercise);
        if rule.score > Some(0.0) && old_score.is_some_and(|(_, old)| old.max_score != maximum) {
            return true;
        }
        let is_total = mark.is_none() && rule.score > Some(0.0);
        if is_total && !shown.has_exercises_of(grade) {
            return true;
        }
        let submission = &grade.student.submission;
        let mut arrivals = shown.arrivals(submission);
        if let Some(exercise) = mark.map(|mark| mark.task.exercise) {
            let names = submission.work(exercise).file_names(exercise);
            let is_about_it = |name| names.contains(name);
            arrivals.retain(|file| {
                file.may_answer.is_empty() || file.may_answer.iter().any(is_about_it)
            });
        }
        // A row that only chooses a file is not outdated by a file that counts, unless that
        // has replaced the correction that the row added.
        if let (Some(choice), None) = (&rule.choice, rule.score) {
            let has_added = choice.added.is_some() && last_time.is_some();
            arrivals.retain(|file| {
                (has_added && choice.matches(&file.path))
                    || grade.files.values().all(|other| other.path != file.path)
            });
        }
        !arrivals.is_empty()
    }

    /// Tells `book` how its options, its class and its scores differ from the last run's.
    pub fn add_changes(&self, book: &mut Gradebook, options: &Options) {
        if let Some(last) = &self.options {
            let now = options.recorded();
            for option in last.keys().chain(now.keys()).collect::<BTreeSet<_>>() {
                let [was, is] = [last.get(option), now.get(option)];
                let [was, is] = [was, is].map(|value| value.map_or("not given", String::as_str));
                let change = format!("{option} was {was}, and is now {is}");
                book.changes.extend((was != is).then_some(change));
            }
        }
        let mut gone: Vec<&str> = self.people().iter().map(|person| &*person.id).collect();
        for grade in &mut book.students {
            if let Some(record) = self.record(grade.person) {
                grade.change = record.change(grade);
                gone.retain(|id| *id != record.person.id);
            }
            gone.retain(|id| Some(*id) != grade.student.upload_id());
        }
        if !gone.is_empty() {
            let change = format!("no longer in the results: {}", some_of(&gone));
            book.changes.push(change);
        }
    }
}

fn stored_text(dir: &Path, sha256: &str) -> Option<String> {
    out::stored(dir, &format!("files/{sha256}"))
}

/// Names a row by what it says, so that it can be moved within the file.
pub fn row_key(rule: &Rule) -> String {
    let what = match (rule.score, &rule.choice) {
        (Some(score), _) => score.to_string(),
        (None, Some(choice)) => choice.pattern.clone(),
        (None, None) => format!("{:+}", rule.adjust.unwrap_or_default()),
    };
    format!("{},{what},{}", rule.exercise, rule.reason)
}

impl Record {
    /// The total and each exercise's score, by the name that a row has for it.
    fn scores(&self) -> impl Iterator<Item = (&str, &Scored)> {
        let exercises = self.exercises.iter().map(|mark| (&*mark.id, &mark.scored));
        exercises.chain([(TOTAL, &self.total)])
    }

    fn has_exercises_of(&self, grade: &Grade) -> bool {
        let assigned = grade.exercises.iter().map(|mark| &mark.report.id);
        assigned.eq(self.exercises.iter().map(|mark| &mark.id))
    }

    /// An earlier release said only in a note that a score was outdated.
    fn outdated_in_earlier_release(&self) -> BTreeMap<String, bool> {
        let says_so = |note: &String| note.contains("handed in again");
        let is_outdated = self.held && self.notes.iter().any(says_so);
        let row = |(id, scored): (&str, &Scored)| {
            let set = scored.decisions.set.as_ref()?;
            Some((format!("{id},{},{}", set.score, set.reason), is_outdated))
        };
        self.scores().filter_map(row).collect()
    }

    /// The files of `submission` that were not there in the last run.
    fn arrivals<'a>(&self, submission: &'a Submission) -> Vec<&'a SentFile> {
        let known = self.sent.iter().flatten().chain(self.files.values());
        let known: BTreeSet<&str> = known.map(SentFile::identity).collect();
        // An earlier release recorded only the files that counted, and of two versions neither did.
        let would_be_known = |file: &SentFile| {
            self.sent.is_some()
                || submission.files.iter().any(|(name, counted)| {
                    let is_the_only = submission.rivals[name].is_empty();
                    counted.path == file.path && (is_the_only || self.files.contains_key(name))
                })
        };
        let is_new = |file: &&SentFile| !known.contains(file.identity()) && would_be_known(file);
        submission.sent.iter().filter(is_new).collect()
    }

    /// How and why `grade` differs from this record, if it does.
    fn change(&self, grade: &Grade) -> Option<String> {
        let before = outcome(self.held, self.total.score, self.total.max_score);
        let now = outcome(grade.is_held, grade.score, grade.max_score);
        if before == now {
            return None;
        }
        let (old_marks, new_marks) = (self.exercises.iter(), grade.exercises.iter());
        let old_points = old_marks.map(|mark| (&mark.id, mark.scored.max_score));
        let new_points = new_marks.map(|mark| (&mark.report.id, mark.max_score));
        let old_files = self.files.iter().map(|(name, file)| (name, &file.sha256));
        let new_files = grade.files.iter().map(|(name, file)| (name, &file.sha256));
        let mut causes = Vec::new();
        if !old_points.eq(new_points) {
            causes.push("the exercises or their points changed");
        } else if !old_files.eq(new_files) {
            causes.push("other files count");
        }
        if !self.outdated.keys().eq(grade.outdated.keys()) {
            causes.push("their overrides changed");
        }
        if late_penalty(&self.total.decisions) != late_penalty(&grade.decisions) {
            causes.push("their late penalty changed");
        }
        causes.extend(grade.holds.first().map(|hold| &*hold.cause));
        if causes.is_empty() && self.held {
            causes.push("the hold was settled");
        } else if causes.is_empty() {
            causes.push("the tests, the settings or the grader gave another verdict");
        }
        let causes = listed(causes);
        Some(format!("was {before}, is now {now}, because {causes}"))
    }
}

fn outcome(is_held: bool, score: f64, maximum: f64) -> String {
    if is_held {
        return "held".to_string();
    }
    format!("{score} of {maximum}")
}

fn late_penalty(decisions: &Decisions) -> Option<f64> {
    let mut changes = decisions.adjustments.iter();
    Some(changes.find(|change| change.reason == LATE)?.points)
}
