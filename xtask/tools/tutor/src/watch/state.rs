//! What `watch` knows of each exercise, which one is on show, and what to do next.

use anyhow::Result;
use course::{Exercise, Source, Work};
use grader::Grader;
use grader::report::Status;

use super::worker::{Done, Job, JobResult, Task, Verdict};

pub struct Entry {
    pub exercise: &'static Exercise,
    /// Whether it counts in the progress bar.
    pub is_goal: bool,
    pub work: Work,
    /// `None` until this very `work` has been graded.
    pub verdict: Option<Verdict>,
    /// Clippy's, once it has passed.
    pub remarks: Option<Vec<String>>,
    /// Those that have been asked for.
    pub hints: &'static [String],
    /// The function that those are about.
    hinted: &'static str,
    /// Shown with the first pass.
    pub quiz_offer: Option<String>,
    /// Whether a hint was asked for while this very `work` does not compile.
    pub wants_help_to_compile: bool,
    /// Its file was gone or empty at the last tick.
    was_blank: bool,
}

impl Entry {
    pub fn has_passed(&self) -> bool {
        matches!(&self.verdict, Some(Ok(report)) if report.status == Status::Passed)
    }

    fn forget_verdict(&mut self) {
        (self.verdict, self.remarks, self.wants_help_to_compile) = (None, None, false);
    }
}

#[derive(Clone, Copy)]
enum Focus {
    /// On the first exercise that has not passed.
    Start,
    /// On this one, which the student went to.
    Chosen(usize),
    /// On this one until it passes, since the student saved it.
    Saved(usize),
    /// On the next that has not passed, after this one which just did.
    After(usize),
}

pub struct State {
    pub grader: &'static Grader,
    /// One for each exercise of the course.
    pub entries: Vec<Entry>,
    /// While the list is open, the exercise that it points at.
    pub cursor: Option<usize>,
    /// Asked for, but waiting for a verdict, which may name the student's mistake.
    pub hints_wanted: usize,
    focus: Focus,
}

impl State {
    /// One exercise is where to start. Several are the goal, in the place of those assigned.
    pub fn new(grader: &'static Grader, names: &[String]) -> Result<State> {
        let course = grader.course();
        let named = course.select(names)?;
        let start = (named.len() == 1 && !names.is_empty()).then(|| &named[0].id);
        let goals = match start {
            Some(_) => course.assigned()?,
            None => named,
        };
        let entry = |exercise: &'static Exercise| Entry {
            exercise,
            is_goal: goals.iter().any(|goal| goal.id == exercise.id),
            work: course.own_work(exercise),
            verdict: None,
            remarks: None,
            hints: &[],
            hinted: "",
            quiz_offer: None,
            wants_help_to_compile: false,
            was_blank: false,
        };
        let mut state = State {
            grader,
            entries: course.exercises.iter().map(entry).collect(),
            cursor: None,
            hints_wanted: 0,
            focus: Focus::Start,
        };
        if let Some(id) = start {
            state.go_to_named(id)?;
        }
        Ok(state)
    }

    /// The exercise on show, or `None` when nothing is left to do.
    pub fn current(&self) -> Option<usize> {
        let (first, part) = match self.focus {
            Focus::Chosen(index) | Focus::Saved(index) => return Some(index),
            Focus::Start => (0, None),
            Focus::After(index) => (index, Some(&self.entries[index].exercise)),
        };
        // Someone who has strayed into an optional part is taken through the rest of it.
        let strayed = if self.entries[first].is_goal {
            None
        } else {
            part
        };
        (first..self.entries.len()).chain(0..first).find(|&index| {
            let entry = &self.entries[index];
            let is_near = strayed.is_some_and(|other| other.part == entry.exercise.part);
            (entry.is_goal || is_near) && !entry.has_passed()
        })
    }

    /// The exercise on show that has passed: the one just left, or the current one.
    pub fn passed(&self) -> Option<usize> {
        match self.focus {
            Focus::After(index) => Some(index),
            _ => self.current(),
        }
        .filter(|&index| self.entries[index].has_passed())
    }

    pub fn go_to(&mut self, index: usize) {
        (self.focus, self.cursor, self.hints_wanted) = (Focus::Chosen(index), None, 0);
    }

    pub fn go_to_named(&mut self, name: &str) -> Result<()> {
        let id = &self.grader.course().exercise(name)?.id;
        let before = self
            .entries
            .iter()
            .take_while(|entry| entry.exercise.id != *id);
        self.go_to(before.count());
        Ok(())
    }

    pub fn skip(&mut self) {
        let next = self.current().or(self.passed()).map_or(0, |at| at + 1);
        self.go_to(next % self.entries.len());
    }

    pub fn run_again(&mut self) {
        if let Some(index) = self.current().or(self.passed()) {
            self.entries[index].forget_verdict();
            self.focus = Focus::Saved(index);
        }
    }

    /// Reads every exercise, turns to the one that was saved, and says if any was.
    pub fn read_files(&mut self, is_tick: bool) -> bool {
        let course = self.grader.course();
        let (current, passed) = (self.current(), self.passed());
        let (mut edited, mut touched) = (Vec::new(), Vec::new());
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let work = course.own_work(entry.exercise);
            // Halfway through a save a file is gone or empty. Believe that at the second tick.
            let is_blank = is_emptied(&entry.work.exercise, &work.exercise)
                || is_emptied(&entry.work.helpers, &work.helpers);
            let is_believed = !is_blank || (is_tick && entry.was_blank);
            entry.was_blank = is_blank && (is_tick || entry.was_blank);
            if !is_believed || work == entry.work {
                continue;
            }
            if work.exercise != entry.work.exercise {
                edited.push(index);
            } else if work.used_helpers().is_none() && entry.work.used_helpers().is_none() {
                entry.work = work;
                continue;
            }
            touched.push(index);
            entry.work = work;
            entry.forget_verdict();
        }
        let mut on_show = current.into_iter().chain(passed);
        let saved = match edited[..] {
            [only] => Some(only),
            _ => on_show.find(|index| touched.contains(index)),
        };
        if let Some(index) = saved {
            (self.focus, self.cursor) = (Focus::Saved(index), None);
        }
        !touched.is_empty()
    }

    /// The verdict on show comes first, then clippy, then the rest of the progress bar.
    pub fn next_job(&self) -> Option<Job> {
        let is_ungraded = |index: &usize| self.entries[*index].verdict.is_none();
        let is_unlinted = |index: &usize| self.entries[*index].remarks.is_none();
        let is_counted = |index: &usize| self.entries[*index].is_goal || self.cursor.is_some();
        let mut others = (0..self.entries.len()).filter(is_counted);
        let (task, index) = if let Some(index) = self.current().filter(is_ungraded) {
            (Task::Grade, index)
        } else if let Some(index) = self.passed().filter(is_unlinted) {
            (Task::Lint, index)
        } else {
            (Task::Grade, others.find(is_ungraded)?)
        };
        let work = self.entries[index].work.clone();
        Some(Job { task, index, work })
    }

    pub fn record(&mut self, Done { job, result }: Done) {
        let entry = &mut self.entries[job.index];
        // A save may have come between the end of the job and now.
        if entry.work != job.work {
            return;
        }
        match result {
            JobResult::Verdict(verdict) => entry.verdict = Some(verdict),
            JobResult::Remarks(remarks) => entry.remarks = Some(remarks),
        }
        if matches!(self.focus, Focus::Saved(index) if index == job.index) && entry.has_passed() {
            (self.focus, self.hints_wanted, entry.hints) = (Focus::After(job.index), 0, &[]);
            entry.quiz_offer = course::hints::quiz_offer(self.grader.course(), entry.exercise);
        }
    }

    pub fn give_hints(&mut self) -> Result<()> {
        let Some(entry) = self.current().map(|index| &mut self.entries[index]) else {
            return Ok(());
        };
        if let Some(Ok(report)) = &entry.verdict {
            let wanted = std::mem::take(&mut self.hints_wanted);
            if report.status == Status::Error {
                entry.wants_help_to_compile |= wanted > 0;
                return Ok(());
            }
            let function = report.function_to_work_on(entry.exercise);
            if std::mem::replace(&mut entry.hinted, function.name()) != function.name() {
                entry.hints = &[];
            }
            for _ in 0..wanted {
                entry.hints = course::hints::next(self.grader.course(), entry.exercise, function)?;
            }
        }
        Ok(())
    }
}

fn is_emptied(before: &Source, now: &Source) -> bool {
    now != before && now.text().is_empty()
}
