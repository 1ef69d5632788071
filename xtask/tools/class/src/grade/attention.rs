//! What the instructor should look at, with each remark once however many it is about.

use std::collections::BTreeMap;

use super::gradebook::{Grade, Gradebook};

/// A remark, with the index of each student that it is about.
pub struct Remark<'a> {
    pub text: &'a str,
    pub students: Vec<usize>,
}

/// Why scores are held.
pub fn holds<'a>(book: &'a Gradebook) -> Vec<Remark<'a>> {
    gathered(book, |grade| {
        if grade.is_held {
            grade.remarks()
        } else {
            Vec::new()
        }
    })
}

/// The notes on everyone else.
pub fn notes<'a>(book: &'a Gradebook) -> Vec<Remark<'a>> {
    gathered(book, |grade| {
        if grade.is_held {
            Vec::new()
        } else {
            grade.remarks()
        }
    })
}

pub fn flags<'a>(book: &'a Gradebook) -> Vec<Remark<'a>> {
    gathered(book, |grade| grade.flags.iter().collect())
}

fn gathered<'a>(
    book: &'a Gradebook,
    texts_of: impl Fn(&'a Grade) -> Vec<&'a String>,
) -> Vec<Remark<'a>> {
    let mut remarks = Vec::new();
    let mut places = BTreeMap::new();
    for (index, grade) in book.students.iter().enumerate() {
        for text in texts_of(grade) {
            let place = *places.entry(text).or_insert(remarks.len());
            if place == remarks.len() {
                remarks.push(Remark {
                    text,
                    students: Vec::new(),
                });
            }
            remarks[place].students.push(index);
        }
    }
    remarks
}
