//! Grades each distinct piece of work once, on every core, and stores each verdict.
//!
//! The grader's own cache leaves out verdicts that depend on time or chance. Here they stay:
//! a grade must not change because the class was graded again.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};
use course::{Exercise, Source, Work};
use grader::message::Message;
use grader::report::{ExerciseReport, Status};
use grader::{Build, Cancel, Grader, Profile, Recipe, parallel, view};
use serde::{Deserialize, Serialize};
use term::progress::StatusLine;
use term::text::{counted, printable, shortened, some_of};

use super::assignment::{Assignment, Task};
use super::enrol::Student;
use super::interrupt::Interrupt;
use super::out::{self, Out, VERDICTS};
use super::private_tests::PrivateFailure;
use super::{flags, private_tests};
use crate::intake::Submission;

/// The pace of fewer files than this says little.
const ENOUGH_FOR_AN_ESTIMATE: usize = 20;

/// What running one piece of work showed.
#[derive(Deserialize, Serialize)]
pub struct Verdict {
    pub report: ExerciseReport,
    /// Why the instructor may want to read it.
    pub flags: Vec<String>,
    pub private_failures: Vec<PrivateFailure>,
    /// Whether the grader broke down on it. Such a verdict is never stored.
    #[serde(skip)]
    pub is_breakdown: bool,
}

impl Verdict {
    fn of(report: ExerciseReport) -> Verdict {
        Verdict {
            report,
            flags: Vec::new(),
            private_failures: Vec::new(),
            is_breakdown: false,
        }
    }

    /// With the private tests, if they count.
    pub fn status(&self) -> Status {
        let mut failures = self.private_failures.iter();
        match self.report.status {
            Status::Passed if failures.any(|failure| failure.costs_points) => Status::Failed,
            status => status,
        }
    }
}

/// The verdicts on a class.
#[derive(Default)]
pub struct Graded {
    /// By the indexes of a student and a task, the key of the verdict on each version.
    keys: BTreeMap<(usize, usize), Vec<String>>,
    verdicts: BTreeMap<String, Verdict>,
}

impl Graded {
    /// In the order of [`Submission::versions`], so the first is the one that counts.
    pub fn verdicts(&self, student: usize, task: usize) -> Vec<&Verdict> {
        let keys = self.keys[&(student, task)].iter();
        keys.map(|key| &self.verdicts[key]).collect()
    }
}

struct Job<'a> {
    /// Its verdict's name in the store.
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
    out: &Out,
    interrupt: &Interrupt,
) -> Result<Graded> {
    let mut graded = Graded::default();
    let (mut jobs, mut seen) = (Vec::new(), BTreeSet::new());
    for (student_index, Student { submission, .. }) in students.iter().enumerate() {
        for (task_index, task) in assignment.tasks.iter().enumerate() {
            let keys = graded.keys.entry((student_index, task_index)).or_default();
            for version in submission.versions(task.exercise) {
                let absence = version.file.is_none().then(|| absence(task, submission));
                let job = Job::new(grader, task, version.work(), absence)?;
                keys.push(job.key.clone());
                if !seen.insert(job.key.clone()) {
                    continue;
                }
                if let Some(verdict) = out::stored(&out.dir, &job.key) {
                    graded.verdicts.insert(job.key, verdict);
                } else {
                    jobs.push(job);
                }
            }
        }
    }
    term::notice(&format!(
        "{}: {} to grade, {} graded before.",
        counted(students.len(), "student"),
        counted(jobs.len(), "distinct file"),
        graded.verdicts.len()
    ));
    if let Some(job) = jobs.iter().find(|job| job.absence.is_none()) {
        check_toolchain(grader, assignment, job.task)?;
    }
    parallel::try_map(&assignment.tasks, |task| {
        check_private_tests(grader, task, out)
    })?;
    let verdicts = interrupt.cancels(|cancel| run_all(grader, &jobs, out, cancel))?;
    let keys = jobs.into_iter().map(|job| job.key);
    graded.verdicts.extend(keys.zip(verdicts));
    Ok(graded)
}

/// The verdict on one piece of work, for `diff`: from a folder of `results`, if that has it.
pub fn verdict(
    grader: &Grader,
    exercise: &Exercise,
    work: Work,
    results: Option<&Path>,
    with_private_tests: bool,
) -> Result<Verdict> {
    let course = grader.course();
    let task = Task {
        exercise,
        points: 0.0,
        stub: course.stubs_dir().source(&exercise.file_name()),
    };
    let job = Job::new(grader, &task, work, None)?;
    if let Some(verdict) = results.and_then(|dir| out::stored(dir, &job.key)) {
        Ok(verdict)
    } else if with_private_tests && course.private_tests_file(exercise).exists() {
        job.run(grader)
    } else {
        Ok(Verdict::of(grader.grade(exercise, &job.work)?))
    }
}

/// A private test that the solution fails would cost everyone points.
fn check_private_tests(grader: &Grader, task: &Task, out: &Out) -> Result<()> {
    let (course, exercise) = (grader.course(), task.exercise);
    let tests = course.private_tests_file(exercise);
    if !course.settings.private_tests_count || !tests.exists() {
        return Ok(());
    }
    let job = Job::new(
        grader,
        task,
        course.work(&course.solutions_dir()?, exercise),
        None,
    )?;
    let verdict = match out::stored(&out.dir, &job.key) {
        Some(verdict) => verdict,
        None => job.run(grader)?,
    };
    if let Some(failure) = verdict.private_failures.first() {
        bail!(
            "the solution itself fails the private test {} in {}. Correct that test, or delete it",
            failure.test,
            course.shown(&tests)
        );
    }
    out.store(&job.key, &verdict)
}

/// A fault of the course or the machine must stop the run, and not fail every student.
fn check_toolchain(grader: &Grader, assignment: &Assignment, task: &Task) -> Result<()> {
    parallel::try_map(&assignment.tasks, |task| {
        grader.answer_key(task.exercise)?;
        grader.private_answer_key(task.exercise)
    })?;
    let work = Work::new(task.stub.clone(), Source::Text(String::new()));
    let recipe = Recipe::new(task.exercise, &work, Profile::Debug);
    if let Build::Failed(error) = grader.build(recipe)? {
        bail!(
            "nothing can be graded, because even an untouched stub does not compile:\n{}",
            view::plain_all(&error.messages)
        );
    }
    Ok(())
}

fn run_all(grader: &Grader, jobs: &[Job], out: &Out, cancel: &Cancel) -> Result<Vec<Verdict>> {
    let grader = &grader.cancelled_by(cancel);
    let run = |job: &Job| -> Result<Option<Verdict>> {
        if cancel.is_cancelled() {
            return Ok(None);
        }
        let verdict = panic::catch_unwind(AssertUnwindSafe(|| job.run(grader)));
        match verdict.unwrap_or_else(|_| Err(anyhow!("it panicked"))) {
            Ok(verdict) => out.store(&job.key, &verdict).map(|()| Some(verdict)),
            Err(_) if cancel.is_cancelled() => Ok(None),
            Err(error) => Ok(Some(job.breakdown(&error))),
        }
    };
    let (started, progress) = (Instant::now(), Mutex::new((0, StatusLine::default())));
    let results = parallel::map(jobs, |job| {
        let result = run(job).inspect_err(|_| cancel.cancel());
        if !cancel.is_cancelled() {
            let (done, line) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            line.show(&progress_text(*done, jobs.len(), started));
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

fn progress_text(done: usize, total: usize, started: Instant) -> String {
    if done < ENOUGH_FOR_AN_ESTIMATE {
        return format!("{done} of {total} graded");
    }
    let pace = started.elapsed().as_secs_f64() / done as f64;
    let minutes = (pace * (total - done) as f64 / 60.0).ceil().max(1.0);
    format!("{done} of {total} graded, under {minutes} min to go")
}

impl<'a> Job<'a> {
    fn new(
        grader: &Grader,
        task: &'a Task,
        work: Work,
        absence: Option<Message>,
    ) -> Result<Job<'a>> {
        let cache_key = grader.cache_key(task.exercise, &work, &task.stub)?;
        let private = Source::read(&grader.course().private_tests_file(task.exercise));
        let counts = grader.course().settings.private_tests_count && private != Source::Missing;
        let private = (private.text(), counts);
        // The cache key has only 64 bits, so a submission could be made to share another's.
        let texts: Vec<&str> = work.texts().collect();
        let hash = packing::sha256(&serde_json::to_vec(&(cache_key, texts, &absence, private))?);
        Ok(Job {
            key: format!("{VERDICTS}/{hash}"),
            task,
            work,
            absence,
        })
    }

    fn run(&self, grader: &Grader) -> Result<Verdict> {
        let (exercise, work) = (self.task.exercise, &self.work);
        if let Some(absence) = &self.absence {
            return Ok(self.ungraded(absence.clone()));
        }
        let has_private_tests = grader.course().private_tests_file(exercise).exists();
        if (exercise.is_threat() && !has_private_tests) || work.exercise == self.task.stub {
            return Ok(Verdict::of(grader.grade(exercise, work)?));
        }
        let key = grader.answer_key(exercise)?;
        let assessment = grader.assess(exercise, work, &key)?;
        let mut flags = flags::known_answers(exercise, work, &key);
        if let Some(program) = &assessment.program {
            flags.extend(flags::no_search(exercise, &assessment.report, program)?);
        }
        Ok(Verdict {
            flags,
            private_failures: private_tests::failures(grader, self.task, &assessment)?,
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

/// What a student is told if no file counts for `task`. `check` would advise starting again.
fn absence(task: &Task, submission: &Submission) -> Message {
    let name = task.exercise.file_name();
    let missing = Message::new(format!("{name} is missing from what was handed in"));
    let paths = submission.unexplained().map(|file| &file.path);
    let paths: Vec<_> = paths.filter(|path| !path.contains("solutions/")).collect();
    if paths.is_empty() {
        return missing.help("if you did hand it in, tell your instructor");
    }
    missing
        .note(format!(
            "you handed in {}, which was not graded",
            printable(&some_of(&paths))
        ))
        .help("if your answer is there, tell your instructor")
}
