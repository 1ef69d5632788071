//! Code that several share, and that they would hardly each have written on their own.

use std::collections::BTreeMap;

use grader::report::Status;
use term::text::some_of;

use super::answer::Answer;
use super::code::Code;
use super::comparison::Comparison;
use super::known::{RightAnswers, side_by_side};

/// A loop along one row is some 45 words, and many write it alike, mistakes and all.
const MIN_WORDS_IF_WRONG: usize = 60;
/// There are fewer ways to be right, so it takes more.
const MIN_WORDS_IF_RIGHT: usize = 100;
/// Code that is this much like a known right answer is what many would write.
const USUAL: f64 = 0.75;
/// The others are the same again.
const MAX_COMPARED: usize = 3;

/// Those who share one piece of code.
pub struct Copies<'a> {
    pub names: Vec<&'a str>,
    pub flag: String,
    /// The first of them beside each of the next few.
    pub comparisons: Vec<Comparison>,
}

pub fn find<'a>(answers: &[Answer<'a>], known: &RightAnswers) -> Vec<Copies<'a>> {
    let is_wrong = |answer: &Answer, code: &Code| {
        matches!(answer.status, Status::Failed | Status::Error)
            && !answer.report.has_passed(&code.function)
            && !code.texts().any(|text| text == "todo")
    };
    let is_unusual = |answer: &Answer, code: &Code| {
        answer.report.has_passed(&code.function) && known.likeness(code) < USUAL
    };
    let mut copies = shared(answers, "wrong code", MIN_WORDS_IF_WRONG, is_wrong);
    let what = "long and unusual right code";
    for right in shared(answers, what, MIN_WORDS_IF_RIGHT, is_unusual) {
        if copies.iter().all(|wrong| wrong.names != right.names) {
            copies.push(right);
        }
    }
    copies
}

fn shared<'a>(
    answers: &[Answer<'a>],
    what: &str,
    fewest_words: usize,
    is_telling: impl Fn(&Answer, &Code) -> bool,
) -> Vec<Copies<'a>> {
    let mut alike: BTreeMap<String, Vec<&Answer>> = BTreeMap::new();
    for answer in answers {
        let telling: Vec<_> = answer
            .code
            .iter()
            .filter(|code| is_telling(answer, code))
            .collect();
        // The signature is given to everyone.
        let bodies = telling
            .iter()
            .flat_map(|code| code.texts().skip_while(|text| *text != "{"));
        if bodies.count() >= fewest_words {
            let key = telling.into_iter().map(Code::canonical).collect();
            alike.entry(key).or_default().push(answer);
        }
    }
    let copies = alike.values().filter(|group| group.len() > 1).map(|group| {
        let (first, names) = (
            group[0],
            group.iter().map(|answer| answer.name).collect::<Vec<_>>(),
        );
        let others = group[1..].iter().take(MAX_COMPARED);
        Copies {
            flag: format!(
                "{} has the same {what} from {}, names and layout aside",
                first.report.id,
                some_of(&names)
            ),
            comparisons: others
                .flat_map(|other| {
                    side_by_side([&first.code, &other.code], [first.name, other.name])
                })
                .collect(),
            names,
        }
    });
    copies.collect()
}
