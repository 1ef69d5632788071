//! Grades each distinct piece of work once, on every core.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow, bail, ensure};
use course::{Source, Work};
use grader::message::Message;
use grader::report::ExerciseReport;
use grader::{Build, Cancel, Grader, Profile, Recipe, parallel, view};
use term::text::{counted, printable, shortened, some_of};

use super::assignment::{Assignment, Task};
use super::interrupt::Interrupt;
use super::progress::Progress;
use super::store::{Store, Verdict};
use super::student::Student;
use super::{flags, private_tests};
use crate::intake::Submission;

/// The verdicts on a class.
pub struct Graded {
    /// For each student and each task, the key of its verdict.
    keys: Vec<Vec<String>>,
    verdicts: BTreeMap<String, Verdict>,
}

impl Graded {
    pub fn verdict(&self, student: usize, task: usize) -> &Verdict {
        &self.verdicts[&self.keys[student][task]]
    }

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
    absence: Option<Message>,
}

pub fn grade(
    grader: &Grader,
    assignment: &Assignment,
    students: &[Student],
    store: &Store,
    interrupt: &Interrupt,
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
                    Some(verdict) => {
                        graded.verdicts.insert(job.key, verdict);
                    }
                    None => jobs.push(job),
                }
            }
        }
        graded.keys.push(keys);
    }
    term::notice(&format!(
        "{}: {} to grade, {} graded before.",
        counted(students.len(), "student"),
        counted(jobs.len(), "distinct file"),
        graded.verdicts.len()
    ));
    if let Some(job) = jobs.first() {
        check_toolchain(grader, assignment, job.task)?;
    }
    let verdicts = interrupt.cancels(|cancel| run_all(grader, &jobs, store, cancel))?;
    let keys = jobs.into_iter().map(|job| job.key);
    graded.verdicts.extend(keys.zip(verdicts));
    Ok(graded)
}

/// A fault of the course or the machine must stop the run, and not fail every student.
fn check_toolchain(grader: &Grader, assignment: &Assignment, task: &Task) -> Result<()> {
    parallel::try_map(&assignment.tasks, |task| {
        grader.answer_key(task.exercise)?;
        grader.private_answer_key(task.exercise)
    })?;
    let work = Work::new(task.stub.clone(), Source::Text(String::new()));
    let recipe = Recipe::new(task.exercise, &work, Profile::Debug);
    if let Build::Failed(error) = grader.build(recipe, &Cancel::default())? {
        bail!(
            "nothing can be graded, because even an untouched stub does not compile:\n{}",
            view::plain_all(&error.messages)
        );
    }
    Ok(())
}

fn run_all(grader: &Grader, jobs: &[Job], store: &Store, cancel: &Cancel) -> Result<Vec<Verdict>> {
    let run = |job: &Job| -> Result<Option<Verdict>> {
        if cancel.is_cancelled() {
            return Ok(None);
        }
        let verdict = panic::catch_unwind(AssertUnwindSafe(|| job.run(grader, cancel)));
        match verdict.unwrap_or_else(|_| Err(anyhow!("it panicked"))) {
            Ok(verdict) => store.put(&job.key, &verdict).map(|()| Some(verdict)),
            Err(_) if cancel.is_cancelled() => Ok(None),
            Err(error) => Ok(Some(job.breakdown(&error))),
        }
    };
    let progress = Progress::new(jobs.len());
    let results = parallel::map(jobs, |job| {
        let result = run(job).inspect_err(|_| cancel.cancel());
        if !cancel.is_cancelled() {
            progress.advance();
        }
        result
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
        let work = submission.work(task.exercise);
        let cache_key = grader.cache_key(task.exercise, &work, &task.stub)?;
        let absence = absence(&task.exercise.file_name(), submission);
        let private = Source::read(&grader.course().private_tests_file(task.exercise));
        let private = (
            private.text(),
            task.counts_private_tests && private != Source::Missing,
        );
        // The cache key has only 64 bits, so a submission could be made to share another's.
        let texts: Vec<&str> = work.texts().collect();
        let key = packing::sha256(&serde_json::to_vec(&(cache_key, texts, &absence, private))?);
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
        let private = grader.private_answer_key(exercise)?;
        if (exercise.is_threat() && private.is_empty()) || work.exercise == self.task.stub {
            return Ok(Verdict::of(grader.grade(exercise, work, cancel)?));
        }
        let key = grader.answer_key(exercise)?;
        let assessment = grader.assess(exercise, work, &key, cancel)?;
        let mut flags = flags::known_answers(exercise, work, &key);
        if let Some(program) = &assessment.program {
            flags.extend(flags::no_search(
                exercise,
                &assessment.report,
                program,
                cancel,
            )?);
        }
        Ok(Verdict {
            flags,
            private_failures: private_tests::failures(
                grader,
                exercise,
                &assessment,
                &private,
                cancel,
            )?,
            ..Verdict::of(assessment.report)
        })
    }

    fn breakdown(&self, error: &anyhow::Error) -> Verdict {
        let file = self.work.shown(&self.task.exercise.file_name());
        let mut message = Message::new(format!("{file} could not be graded"));
        message
            .quotes
            .push(shortened(&printable(&format!("{error:#}")), 2000));
        Verdict {
            is_breakdown: true,
            ..self.ungraded(message)
        }
    }

    fn ungraded(&self, message: Message) -> Verdict {
        Verdict::of(ExerciseReport::of_error(
            self.task.exercise,
            &self.work,
            message.into(),
        ))
    }
}

/// What a student is told if no file counts as `name`. `check` would advise starting again.
fn absence(name: &str, submission: &Submission) -> Option<Message> {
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
    Some(message)
}
