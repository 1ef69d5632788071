//! Grades in the background, one job at a time, and drops a job that is no longer wanted.

use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use course::Work;
use grader::report::ExerciseReport;
use grader::{Cancel, Grader};

use super::event::Event;

/// A cancelled run ends within moments. A first build of the kit does not, and needs no
/// waiting for: it ends by itself.
const LONGEST_WAIT_AT_EXIT: Duration = Duration::from_secs(2);

pub struct Worker {
    grader: &'static Grader,
    sender: Sender<Event>,
    running: Option<(Job, Cancel)>,
    threads: Vec<JoinHandle<()>>,
}

impl Worker {
    pub fn new(grader: &'static Grader, sender: Sender<Event>) -> Worker {
        Worker {
            grader,
            sender,
            running: None,
            threads: Vec::new(),
        }
    }

    /// Makes `job` the one that runs. It does not wait for the one that it cancels.
    pub fn turn_to(&mut self, job: Option<Job>) {
        if self.running.as_ref().map(|(running, _)| running) == job.as_ref() {
            return;
        }
        if let Some((_, cancel)) = self.running.take() {
            cancel.cancel();
        }
        let Some(job) = job else { return };
        let (grader, sender, cancel) = (self.grader, self.sender.clone(), Cancel::default());
        self.running = Some((job.clone(), cancel.clone()));
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(thread::spawn(move || {
            let result = perform(&grader.cancelled_by(&cancel), &job);
            if !cancel.is_cancelled() {
                let _ = sender.send(Event::Done(Box::new(Done { job, result })));
            }
        }));
    }

    /// Notes that `job` is done, so that it can be asked for again.
    pub fn forget(&mut self, job: &Job) {
        if let Some((_, cancel)) = self.running.take_if(|(running, _)| running == job) {
            cancel.cancel();
        }
    }

    /// Stops the student's code, so that it does not outlive us.
    pub fn finish(mut self) {
        self.turn_to(None);
        let deadline = Instant::now() + LONGEST_WAIT_AT_EXIT;
        while !self.threads.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn perform(grader: &Grader, job: &Job) -> JobResult {
    let exercise = &grader.course().exercises[job.index];
    match job.task {
        Task::Grade => {
            let report = grader.grade(exercise, &job.work);
            JobResult::Verdict(report.map_err(|error| format!("{error:#}")))
        }
        Task::Lint => {
            let remarks = grader.lint(exercise, &job.work);
            JobResult::Remarks(remarks.ok().flatten().unwrap_or_default())
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Grade,
    Lint,
}

#[derive(Clone, PartialEq)]
pub struct Job {
    pub task: Task,
    /// The exercise's place in the course.
    pub index: usize,
    pub work: Work,
}

/// A report, or why the kit could make none.
pub type Verdict = Result<ExerciseReport, String>;

pub enum JobResult {
    Verdict(Verdict),
    Remarks(Vec<String>),
}

pub struct Done {
    pub job: Job,
    pub result: JobResult,
}
