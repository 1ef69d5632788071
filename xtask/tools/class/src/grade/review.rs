//! Compares the class's answers to each exercise: their groups, and the flags for copying.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use course::Exercise;
use grader::Grader;

use super::gradebook::Gradebook;
use super::overrides::{FILE, Overrides, Target};
use crate::compare::{Answer, Code, Groups, RightAnswers};

/// Every handout has this file, and what is in it passes the exercises on threats.
const ORACLE: &str = "xtask/runtime/oracle/src/pairs.rs";
/// An honest loop over pairs of pieces shares up to 35 words in a row with the oracle.
const COPIED_RUN: usize = 45;

/// What the class page shows of one exercise.
pub struct Review<'a> {
    pub known: RightAnswers,
    pub groups: Groups<'a>,
}

/// Gives one review for each task, and adds its flags and comments to the `book`.
pub fn apply<'a>(
    book: &mut Gradebook<'a>,
    grader: &Grader,
    overrides: &Overrides,
) -> Result<Vec<Review<'a>>> {
    let exercises: Vec<_> = book
        .assignment
        .tasks
        .iter()
        .map(|task| task.exercise)
        .collect();
    let oracle = files::read_text(&grader.course().root.join(ORACLE))?;
    let mut reviews = Vec::new();
    for (task, known) in RightAnswers::read(grader.course(), &exercises)
        .into_iter()
        .enumerate()
    {
        let exercise = exercises[task];
        let answers = answers(book, task);
        for name in copiers_of(&oracle, exercise, &answers) {
            let flag = format!("{} has code from the handout's {ORACLE}", exercise.id);
            book.add_flag(&[name], task, &flag);
        }
        let groups = Groups::new(grader, exercise, &answers, &known)?;
        for copies in &groups.copies {
            book.add_flag(&copies.names, task, &copies.flag);
        }
        comment(book, task, &groups, overrides);
        reviews.push(Review { known, groups });
    }
    Ok(reviews)
}

/// A team's work counts once.
fn answers<'a>(book: &Gradebook<'a>, task: usize) -> Vec<Answer<'a>> {
    let mut seen = BTreeSet::new();
    let grades = book
        .handed_in()
        .filter(|grade| seen.insert(grade.student.work_id()));
    let answers = grades.map(|grade| {
        let mark = &grade.exercises[task];
        let (name, work) = (grade.student.work_id(), mark.versions[0].version.work());
        Answer::new(name, mark.task.exercise, work, mark.report, mark.status())
    });
    answers.collect()
}

fn copiers_of<'a>(oracle: &str, exercise: &Exercise, answers: &[Answer<'a>]) -> Vec<&'a str> {
    let oracle = Code::of_file(exercise, oracle).unnamed();
    let runs: HashSet<_> = oracle.windows(COPIED_RUN).collect();
    let has_a_run = |code: &Code| {
        code.unnamed()
            .windows(COPIED_RUN)
            .any(|run| runs.contains(run))
    };
    let copiers = answers
        .iter()
        .filter(|answer| exercise.is_threat() && answer.code.iter().any(has_a_run));
    copiers.map(|answer| answer.name).collect()
}

/// A row names a group by the code of any one of its entries.
fn comment(book: &mut Gradebook, task: usize, groups: &Groups, overrides: &Overrides) {
    let exercise = book.assignment.tasks[task].exercise;
    for rule in overrides
        .rules
        .iter()
        .filter(|rule| rule.exercise == exercise.id)
    {
        let Target::Group(id) = &rule.target else {
            continue;
        };
        let mut all = groups.groups.iter();
        let Some(group) = all.find(|group| group.entries.iter().any(|entry| entry.id == *id))
        else {
            book.notes.push(format!(
                "nobody gets the comment on line {} of {FILE}, since no answer to {} is `{id}`. \
                 The class page has a row for each group",
                rule.line, exercise.id
            ));
            continue;
        };
        let names: Vec<_> = group
            .entries
            .iter()
            .flat_map(|entry| entry.names.clone())
            .collect();
        for grade in book.owners_of(&names) {
            let comments = &mut grade.exercises[task].decisions.comments;
            comments.push(rule.reason.clone());
        }
    }
}
