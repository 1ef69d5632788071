//! Flags code that was probably not written by its owner. The rest is [JPlag](super::jplag)'s job.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;
use course::syntax::{self, Token};
use course::{Course, Work};
use grader::report::{ExerciseReport, Status};
use rustc_lexer::TokenKind;
use term::text::some_of;

use super::assignment::Assignment;
use super::batch::Graded;
use super::enrol::Student;

/// Every handout has this file, and what is in it passes the exercises on threats.
const ORACLE: &str = "xtask/runtime/oracle/src/pairs.rs";
/// A loop along one row is some 45 tokens, and many write it alike, mistakes and all.
const FEWEST_TOKENS_OF_A_COPY: usize = 60;
/// An honest loop over pairs of pieces shares up to 35 tokens in a row with the oracle.
const COPIED_RUN: usize = 45;
/// No answer comes near this, and a longer file must not slow the class down.
const MOST_TOKENS: usize = 20_000;

const KEYWORDS: [&str; 25] = [
    "as", "break", "const", "continue", "else", "false", "fn", "for", "if", "in", "let", "loop",
    "match", "move", "mut", "return", "static", "true", "while", "None", "Some", "bool", "isize",
    "usize", "_",
];

/// A token, with what a copier changes taken out of it.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
enum Word<'a> {
    /// A name that the writer chose, numbered in order of appearance.
    Name(usize),
    Fixed(&'a str),
}

/// The flags of each student and task, by their indexes.
pub type Flags = BTreeMap<(usize, usize), Vec<String>>;

pub fn flags(
    course: &Course,
    assignment: &Assignment,
    students: &[Student],
    graded: &Graded,
) -> Result<Flags> {
    let oracle = files::read_text(&course.root.join(ORACLE))?;
    let oracle = unnamed(&oracle);
    let oracle: HashSet<&[Word]> = oracle.windows(COPIED_RUN).collect();
    let mut flags = Flags::new();
    for (task, exercise) in assignment
        .tasks
        .iter()
        .map(|task| task.exercise)
        .enumerate()
    {
        let works: Vec<Work> = students
            .iter()
            .map(|student| student.submission.work(exercise))
            .collect();
        let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (student, work) in works.iter().enumerate() {
            if exercise.is_threat() && work.texts().any(|text| has_a_run_of(&oracle, text)) {
                let flag = format!("{} has code from the handout's {ORACLE}", exercise.id);
                flags.entry((student, task)).or_default().push(flag);
            }
            if let Some(code) = wrong_code(work, &graded.verdicts(student, task)[0].report) {
                alike.entry(code).or_default().push(student);
            }
        }
        for group in alike.values() {
            let owners: BTreeSet<&str> = group
                .iter()
                .map(|&index| students[index].work_id())
                .collect();
            if owners.len() < 2 {
                continue;
            }
            for &student in group {
                let own = students[student].work_id();
                let others: Vec<&str> = owners.iter().copied().filter(|id| *id != own).collect();
                flags.entry((student, task)).or_default().push(format!(
                    "{} has the same wrong code as {}, names and layout aside",
                    exercise.id,
                    some_of(&others)
                ));
            }
        }
    }
    Ok(flags)
}

/// The body of each function that is written and did not pass, if there is enough of that to tell.
fn wrong_code<'a>(work: &'a Work, report: &ExerciseReport) -> Option<Vec<Vec<Word<'a>>>> {
    if !matches!(report.status, Status::Failed | Status::Error) {
        return None;
    }
    let mut bodies = Vec::new();
    let source = work.exercise.text();
    for function in syntax::functions(source) {
        if let Some(body) = function.body
            && function.is_top_level
            && !report.has_passed(function.name)
            && !syntax::mentions(&source[body.clone()], "todo")
        {
            bodies.push(words(&source[body]));
        }
    }
    bodies.sort();
    (bodies.iter().map(Vec::len).sum::<usize>() >= FEWEST_TOKENS_OF_A_COPY).then_some(bodies)
}

fn has_a_run_of(runs: &HashSet<&[Word]>, source: &str) -> bool {
    unnamed(source)
        .windows(COPIED_RUN)
        .any(|run| runs.contains(run))
}

fn words(source: &str) -> Vec<Word<'_>> {
    let mut tokens = syntax::tokens(source);
    tokens.truncate(MOST_TOKENS);
    let text = |index: Option<usize>| {
        index
            .and_then(|index| tokens.get(index))
            .map_or("", |token: &Token| token.text)
    };
    let mut names = BTreeMap::new();
    let mut words = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_method = text(index.checked_sub(1)) == "." && text(index.checked_sub(2)) != ".";
        let is_trailing = token.text == "," && [")", "]", "}"].contains(&text(Some(index + 1)));
        if token.kind == TokenKind::Ident && !is_method && !KEYWORDS.contains(&token.text) {
            let next = names.len();
            words.push(Word::Name(*names.entry(token.text).or_insert(next)));
        } else if !is_trailing {
            words.push(Word::Fixed(token.text));
        }
    }
    words
}

/// With all names the same, so that a run matches wherever in a file it stands.
fn unnamed(source: &str) -> Vec<Word<'_>> {
    let forget = |word| match word {
        Word::Name(_) => Word::Name(0),
        fixed => fixed,
    };
    words(source).into_iter().map(forget).collect()
}
