//! The commonest ways to fail, each with a board to put on a slide.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use grader::report::{ExerciseReport, Status};
use maud::{Markup, html};
use term::text::{capitalised, counted, printable};

use super::example::Example;
use crate::grade::gradebook::Gradebook;
use crate::grade::mistakes::{self, Mistake};
use crate::grade::overrides::{self, MISTAKE};

const MAX_SHOWN: usize = 12;

/// Those who fail one function in one way.
struct Group<'a> {
    task: usize,
    /// As the first of them made it.
    mistake: Mistake<'a>,
    students: Vec<usize>,
    /// The verdict on each one's work, by its id, so that a team counts once.
    submissions: BTreeMap<&'a str, &'a ExerciseReport>,
}

fn groups<'a>(book: &Gradebook<'a>) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::new();
    for (student, grade) in book.students.iter().enumerate() {
        for (task, mark) in grade.exercises.iter().enumerate() {
            for mistake in mistakes::of(mark.report) {
                let function = mistake.failure.map(|failure| &failure.function);
                let group = groups
                    .entry((task, function, mistake.id.clone()))
                    .or_insert(Group {
                        task,
                        mistake,
                        students: Vec::new(),
                        submissions: BTreeMap::new(),
                    });
                group.students.push(student);
                group
                    .submissions
                    .insert(grade.student.work_id(), mark.report);
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.submissions.len()));
    groups
}

/// For the instructor's page.
pub fn section(book: &Gradebook) -> Markup {
    html! {
        h2 { "Commonest mistakes" }
        p .quiet {
            a href="mistakes.html" { "A page of these to project" } " has no names, marks or code."
        }
        (cards(book, who))
    }
}

/// A page that the whole class may see.
pub fn to_project(book: &Gradebook) -> Markup {
    html! {
        main .projected {
            h1 { (printable(book.title)) }
            (weakest(book))
            h2 { "The commonest mistakes" }
            (cards(book, |_, _| html! {}))
        }
    }
}

fn weakest(book: &Gradebook) -> Markup {
    let all = book.handed_in().count();
    let tasks = 0..book.assignment.tasks.len();
    let weakest = tasks.min_by_key(|&task| book.passed(task));
    html! {
        @if let Some(task) = weakest.filter(|&task| book.passed(task) < all) {
            p .score {
                "The weakest exercise is " strong { (book.assignment.tasks[task].exercise.id) }
                ": " (book.passed(task)) " of " (all) " passed."
            }
        }
    }
}

/// How many failures the cards show, and how many they leave out.
fn account(book: &Gradebook, groups: &[Group]) -> String {
    let sizes = groups.iter().map(|group| group.submissions.len());
    let shown: usize = sizes.clone().take(MAX_SHOWN).sum();
    let mut text = format!("The cards show {}.", counted(shown, "failure"));
    if groups.len() > MAX_SHOWN {
        let rarer: usize = sizes.skip(MAX_SHOWN).sum();
        text += &format!(" They leave out {rarer} of rarer kinds.");
    }
    let mut others = BTreeSet::new();
    for grade in book.handed_in() {
        for mark in &grade.exercises {
            if mark.status() != Status::Passed && mistakes::of(mark.report).is_empty() {
                others.insert((grade.student.work_id(), &mark.report.id));
            }
        }
    }
    if !others.is_empty() {
        let others = counted(others.len(), "other answer");
        text += &format!(" {others} did not pass: unfinished, missing or failing a private test.");
    }
    text
}

fn cards(book: &Gradebook, foot: fn(&Gradebook, &Group) -> Markup) -> Markup {
    let groups = groups(book);
    let mut shown = BTreeSet::new();
    html! {
        p { (account(book, &groups)) }
        .cards {
            @for group in groups.iter().take(MAX_SHOWN) {
                @let exercise = book.assignment.tasks[group.task].exercise;
                article .card {
                    h3 {
                        (counted(group.submissions.len(), "submission")) " "
                        small {
                            @match group.mistake.failure {
                                Some(failure) => (failure.function),
                                None => { (exercise.id) " does not compile" }
                            }
                        }
                    }
                    p { (printable(&capitalised(&group.mistake.says))) }
                    @if let Some(example) = example(book, group, &mut shown) { (example.draw()) }
                    (foot(book, group))
                }
            }
        }
    }
}

fn who(book: &Gradebook, group: &Group) -> Markup {
    let number = book.assignment.tasks[group.task].exercise.number();
    html! {
        details {
            summary { "Who" }
            ul {
                @for &student in &group.students {
                    li {
                        a href={ "#s" (student) "-" (group.task) } {
                            (printable(book.students[student].person.label()))
                        }
                    }
                }
            }
            p .quiet {
                "To write to them all, add to " (overrides::FILE) ": "
                code { (MISTAKE) (group.mistake.id) "," (number) ",,,your comment" }
            }
        }
    }
}

/// The first of the group's examples that no earlier card has `shown`, if there is such a one.
fn example(book: &Gradebook, group: &Group, shown: &mut BTreeSet<String>) -> Option<Example> {
    let mut reports = group.submissions.values();
    let Some(first) = group.mistake.failure else {
        let stub = book.assignment.tasks[group.task].stub.text();
        return reports.find_map(|report| Example::of_error(report, stub));
    };
    let mut tests: Vec<_> = reports
        .flat_map(|report| report.tests_of(&first.function))
        .collect();
    tests.sort_by_key(|test| !test.is_simplest);
    let mut examples = tests.into_iter().filter_map(Example::of_test);
    let unseen = examples.find(|example| shown.insert(example.picture()));
    unseen.or_else(|| Example::of_test(first))
}
