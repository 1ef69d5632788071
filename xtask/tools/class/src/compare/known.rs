//! The answers that are known to be right, and which of them is nearest to a student's.

use course::{Course, Exercise};
use grader::catalogue::Catalogue;
use grader::report::ExerciseReport;

use super::code::Code;
use super::comparison::Comparison;

/// The likeness from which marks on the differences help more than they distract.
const NEAR: f64 = 0.6;
/// The words in a row that likeness is counted in.
const NGRAM: usize = 3;

/// The right answers to one exercise, a function at a time. The solution's come first.
#[derive(Clone, Default)]
pub struct RightAnswers {
    all: Vec<RightAnswer>,
}

#[derive(Clone)]
struct RightAnswer {
    name: String,
    code: Code,
    ngrams: Vec<u64>,
}

impl RightAnswers {
    /// For each exercise, the solution and the catalogue's styles. An autograder has neither.
    pub fn read(course: &Course, exercises: &[&Exercise]) -> Vec<RightAnswers> {
        let mut all = vec![RightAnswers::default(); exercises.len()];
        let Ok(solutions) = course.solutions_dir() else {
            return all;
        };
        // A faulty catalogue is for `verify` to report. It must not stop a class being graded.
        let styles = Catalogue::read(course, exercises).unwrap_or_default().right;
        for (answers, exercise) in all.iter_mut().zip(exercises) {
            let solution = course.work(&solutions, exercise);
            answers.add("the solution", &Code::of(exercise, &solution));
            for style in styles
                .iter()
                .filter(|style| style.exercise.id == exercise.id)
            {
                let name = format!("the style {}", style.id);
                answers.add(&name, &Code::of(exercise, &style.work));
            }
        }
        all
    }

    pub fn add(&mut self, name: &str, functions: &[Code]) {
        self.all.extend(functions.iter().map(|code| RightAnswer {
            name: name.to_string(),
            code: code.clone(),
            ngrams: ngrams(code),
        }));
    }

    /// How much `code` is like the nearest right answer, from 0 to 1.
    pub fn likeness(&self, code: &Code) -> f64 {
        self.nearest(code).map_or(0.0, |(_, likeness)| likeness)
    }

    /// Each function beside the nearest right answer, or beside the solution if none is near.
    pub fn beside(
        &self,
        functions: &[Code],
        whose: &str,
        report: Option<&ExerciseReport>,
    ) -> Vec<Comparison> {
        let compare = |code: &Code| {
            let (nearest, likeness) = self.nearest(code)?;
            let is_near = likeness >= NEAR;
            let right = if is_near {
                nearest
            } else {
                self.of(code).next()?
            };
            let mut comparison =
                Comparison::new([code, &right.code], [whose, &right.name], is_near);
            if !is_near {
                let function = &code.function;
                comparison.summary =
                    format!("{function} is near no known right answer, so nothing is marked.");
            }
            if let Some(report) = report {
                comparison.point_at_faults(report);
            }
            Some(comparison)
        };
        functions.iter().filter_map(compare).collect()
    }

    fn of(&self, code: &Code) -> impl DoubleEndedIterator<Item = &RightAnswer> {
        let answers = self.all.iter();
        answers.filter(|answer| answer.code.function == code.function)
    }

    /// Of several that are as near, the first.
    fn nearest(&self, code: &Code) -> Option<(&RightAnswer, f64)> {
        let own = ngrams(code);
        let scored = self
            .of(code)
            .map(|answer| (answer, dice(&own, &answer.ngrams)));
        scored.rev().max_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}

/// Each function of one student beside another's.
pub fn side_by_side([left, right]: [&[Code]; 2], names: [&str; 2]) -> Vec<Comparison> {
    let compare = |(left, right)| {
        let is_near = dice(&ngrams(left), &ngrams(right)) >= NEAR;
        Comparison::new([left, right], names, is_near)
    };
    left.iter().zip(right).map(compare).collect()
}

/// Sorted hashes. Comparing these is far cheaper than a diff against each right answer.
fn ngrams(code: &Code) -> Vec<u64> {
    let mut hashes: Vec<_> = code.unnamed().windows(NGRAM).map(files::hash).collect();
    hashes.sort_unstable();
    hashes
}

/// The Dice coefficient: the share of two sorted lists that they have in common.
fn dice(left: &[u64], right: &[u64]) -> f64 {
    let (mut shared, mut index) = (0, 0);
    for &item in left {
        while index < right.len() && right[index] < item {
            index += 1;
        }
        if right.get(index) == Some(&item) {
            shared += 2;
            index += 1;
        }
    }
    f64::from(shared) / (left.len() + right.len()).max(1) as f64
}
