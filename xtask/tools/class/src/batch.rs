//! Grades each distinct piece of work once, on every core.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, ensure};
use course::{HELPERS, Source, Work};
use grader::build::{Goal, Recipe};
use grader::explain::Message;
use grader::explain::text::{counted, printable, shortened, wrapped};
use grader::report::{ExerciseReport, Status};
use grader::{Cancel, Grader, parallel};
use intake::{Submission, some_of};

use crate::assignment::{Assignment, Task};
use crate::enrol::Student;
use crate::flags;
use crate::progress::Watcher;
use crate::store::{Store, Verdict};

/// The verdicts on a class.
pub struct Graded {
    /// For each student and each task, the key of its verdict.
    keys: Vec<Vec<String>>,
    verdicts: BTreeMap<String, Verdict>,
}

impl Graded {
    /// The verdicts on the student at this index, one for each task.
    pub fn of(&self, student: usize) -> impl Iterator<Item = &Verdict> {
        self.keys[student].iter().map(|key| &self.verdicts[key])
    }
}

struct Job<'a> {
    key: String,
    task: &'a Task<'a>,
    work: Work,
    /// Why there is no file to grade, if there is none.
    absence: Option<String>,
}

pub fn grade(
    grader: &Grader,
    assignment: &Assignment,
    students: &[Student],
    store: &Store,
    watcher: Watcher,
) -> Result<Graded> {
    let mut graded = Graded {
        keys: Vec::new(),
        verdicts: BTreeMap::new(),
    };
    let mut seen = BTreeSet::new();
    let mut jobs = Vec::new();
    for student in students {
        let mut keys = Vec::new();
        for task in &assignment.tasks {
            let job = Job::new(grader, task, &student.submission)?;
            keys.push(job.key.clone());
            if seen.insert(job.key.clone()) {
                match store.get(&job.key) {
                    Some(verdict) => drop(graded.verdicts.insert(job.key, verdict)),
                    None => jobs.push(job),
                }
            }
        }
        graded.keys.push(keys);
    }
    let _ = writeln!(
        io::stderr(),
        "{}: {} to grade, {} graded before.",
        counted(students.len(), "student"),
        counted(jobs.len(), "distinct file"),
        graded.verdicts.len()
    );
    if let Some(job) = jobs.first() {
        try_the_tools(grader, assignment, job.task)?;
    }
    let verdicts = run_all(grader, &jobs, store, &watcher)?;
    let keys = jobs.into_iter().map(|job| job.key);
    graded.verdicts.extend(keys.zip(verdicts));
    Ok(graded)
}

/// A fault of the course or the machine must stop the run, and not fail every student.
fn try_the_tools(grader: &Grader, assignment: &Assignment, task: &Task) -> Result<()> {
    for key in parallel::map(&assignment.tasks, |task| grader.key(task.exercise)) {
        key?;
    }
    let work = Work::new(task.stub.clone(), Source::Text(String::new()));
    let recipe = Recipe::new(task.exercise, &work, Goal::Quick);
    let built = grader.build(recipe, &Cancel::default())?;
    (built.map(drop).map_err(|error| anyhow!(error.message)))
        .context("nothing can be graded, because even an untouched stub does not compile")
}

fn run_all(
    grader: &Grader,
    jobs: &[Job],
    store: &Store,
    watcher: &Watcher,
) -> Result<Vec<Verdict>> {
    let cancel = Cancel::default();
    let run = |job: &Job| -> Result<Option<Verdict>> {
        if cancel.is_cancelled() {
            return Ok(None);
        }
        let verdict = panic::catch_unwind(AssertUnwindSafe(|| job.run(grader, &cancel)));
        match verdict.unwrap_or_else(|_| Err(anyhow!("it panicked"))) {
            Ok(verdict) => store.put(&job.key, &verdict).map(|()| Some(verdict)),
            Err(_) if cancel.is_cancelled() => Ok(None),
            Err(error) => Ok(Some(job.breakdown(&error))),
        }
    };
    let results = watcher.watch(jobs.len(), &cancel, |done| {
        parallel::map(jobs, |job| {
            let result = run(job).inspect_err(|_| cancel.cancel());
            done.fetch_add(1, Relaxed);
            result
        })
    });
    let verdicts = results.into_iter().filter_map(Result::transpose);
    let verdicts = verdicts.collect::<Result<Vec<Verdict>>>()?;
    ensure!(
        !cancel.is_cancelled(),
        "stopped with {} of {} graded. They are saved: run the same command to go on",
        verdicts.len(),
        jobs.len()
    );
    Ok(verdicts)
}

impl<'a> Job<'a> {
    fn new(grader: &Grader, task: &'a Task, submission: &Submission) -> Result<Job<'a>> {
        let work = work(task, submission);
        let digest = grader.verdict_digest(task.exercise, &work, &task.stub)?;
        // That digest is short enough to collide on purpose, so the texts go in as well.
        let helpers = work.may_use_helpers().then(|| work.helpers.text());
        let absence = absence(&task.exercise.file_name(), submission);
        let own = absence.as_deref().unwrap_or(work.exercise.text());
        let texts = [own, helpers.unwrap_or_default()].join("\0");
        let key = intake::sha256(format!("{digest}\0{texts}").as_bytes());
        Ok(Job {
            key,
            task,
            work,
            absence,
        })
    }

    fn run(&self, grader: &Grader, cancel: &Cancel) -> Result<Verdict> {
        let (exercise, work) = (self.task.exercise, &self.work);
        if let Some(absence) = &self.absence {
            return Ok(self.ungraded(absence.clone()));
        }
        let (report, flags) = if exercise.is_threat() || work.exercise == self.task.stub {
            (grader.grade(exercise, work, cancel)?, Vec::new())
        } else {
            let key = grader.key(exercise)?;
            let (assessment, program) = grader.assess_and_keep(&key, exercise, work, cancel)?;
            let mut flags = flags::known_answers(exercise, work, &key);
            if let Some(program) = program {
                flags.extend(flags::no_search(
                    exercise,
                    &assessment.report,
                    &program,
                    cancel,
                )?);
            }
            (assessment.report, flags)
        };
        Ok(Verdict {
            report,
            flags,
            is_breakdown: false,
        })
    }

    fn breakdown(&self, error: &anyhow::Error) -> Verdict {
        let file = self.work.shown(&self.task.exercise.file_name());
        let fact = wrapped(&format!("{file} could not be graded"));
        let cause = shortened(&printable(&format!("{error:#}")), 2000);
        Verdict {
            is_breakdown: true,
            ..self.ungraded(format!("{fact}\n\n{cause}"))
        }
    }

    fn ungraded(&self, message: String) -> Verdict {
        Verdict {
            report: ExerciseReport {
                id: self.task.exercise.id.clone(),
                status: Status::Error,
                message: Some(message),
                file: self.work.shown(&self.task.exercise.file_name()),
                location: None,
                tests: Vec::new(),
            },
            flags: Vec::new(),
            is_breakdown: false,
        }
    }
}

/// What a student is told if no file counts as `name`. `check` would advise starting again.
fn absence(name: &str, submission: &Submission) -> Option<String> {
    if submission.files.contains_key(name) {
        return None;
    }
    let shown = |paths: &[String]| printable(&some_of(paths));
    let missing = Message::new(format!("{name} is missing from what was handed in"));
    let message = match (
        submission.undecided.get(name),
        submission.not_taken.get(name),
    ) {
        (Some(paths), _) => Message::new(format!("{name} could not be graded"))
            .note(format!(
                "it is ambiguous which file counts: {}",
                shown(paths)
            ))
            .help("tell your instructor which one you meant"),
        (None, Some(paths)) => missing
            .note(format!("handed in, but not taken for it: {}", shown(paths)))
            .help("if your answer is there, tell your instructor"),
        (None, None) => missing.help("if you did hand it in, tell your instructor"),
    };
    Some(message.to_string())
}

/// A student's files for one task.
pub fn work(task: &Task, submission: &Submission) -> Work {
    let exercise = submission.source(&task.exercise.file_name());
    Work::new(exercise, submission.source(HELPERS))
}
