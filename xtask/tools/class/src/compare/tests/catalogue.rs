//! Each mistake of the catalogue that is a small edit of a right answer is marked as that edit,
//! under other names and in another layout.

use std::collections::{BTreeMap, BTreeSet};

use course::{Course, Exercise, Source, Work};
use grader::catalogue::Catalogue;
use syn::visit::{self, Visit};

use crate::compare::code::significant_tokens;
use crate::compare::{Code, RightAnswers};

/// The most tokens that a small edit removes and adds, together.
const SMALL: usize = 20;
const DISGUISE: &str = "my_";

/// The variables and the private functions of a file.
#[derive(Default)]
struct OwnNames(BTreeSet<String>);

impl Visit<'_> for OwnNames {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.0.insert(pattern.ident.to_string());
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if matches!(function.vis, syn::Visibility::Inherited) {
            self.0.insert(function.sig.ident.to_string());
        }
        visit::visit_item_fn(self, function);
    }
}

/// With other names, and with lines that break anywhere.
fn disguised(source: &str, random: &mut oracle::Random) -> String {
    let mut names = OwnNames::default();
    names.visit_file(&syn::parse_file(source).unwrap());
    names.0.remove("None");
    let (mut text, mut before) = (String::new(), "");
    for token in significant_tokens(source) {
        text += [" ", " ", " ", "\n", "  ", " // mine\n\t"][random.below(6)];
        if names.0.contains(token.text) && ![".", "::"].contains(&before) {
            text += DISGUISE;
        }
        text += token.text;
        before = token.text;
    }
    text
}

fn tokens(work: &Work) -> Vec<&str> {
    let tokens = significant_tokens(work.exercise.text());
    tokens.iter().map(|token| token.text).collect()
}

/// The tokens that only the first has, and those that only the second has, each sorted.
/// It is the textbook's longest common subsequence, and shares no code with what is tested.
fn edit(old: &[&str], new: &[&str]) -> [Vec<String>; 2] {
    let mut longest = vec![vec![0; new.len() + 1]; old.len() + 1];
    for a in (0..old.len()).rev() {
        for b in (0..new.len()).rev() {
            longest[a][b] = if old[a] == new[b] {
                longest[a + 1][b + 1] + 1
            } else {
                longest[a + 1][b].max(longest[a][b + 1])
            };
        }
    }
    let (mut a, mut b, mut only) = (0, 0, [Vec::new(), Vec::new()]);
    while a < old.len() || b < new.len() {
        if old.get(a) == new.get(b) {
            (a, b) = (a + 1, b + 1);
        } else if b == new.len() || (a < old.len() && longest[a + 1][b] == longest[a][b]) {
            only[0].push(old[a].to_string());
            a += 1;
        } else {
            only[1].push(new[b].to_string());
            b += 1;
        }
    }
    only.map(sorted)
}

/// Two ways to break ties, so that either of two swapped arguments may be the one that moved.
/// If an entry calls a variable `i` where the right answer has `row`, that is no part of its edit.
fn shortest_edits(wrong: &[&str], right: &[&str]) -> Vec<[Vec<String>; 2]> {
    let [removed, added] = edit(wrong, right);
    let mut spellings = vec![wrong.to_vec()];
    let is_a_letter = |word: &&String| word.len() == 1 && word.starts_with(char::is_alphabetic);
    if let Some(letter) = removed.iter().find(is_a_letter) {
        for name in added
            .iter()
            .filter(|word| word.starts_with(char::is_alphabetic))
        {
            let rename = |&word| {
                if word == letter.as_str() {
                    name.as_str()
                } else {
                    word
                }
            };
            spellings.push(wrong.iter().map(rename).collect());
        }
    }
    let both_ways = |wrong: &Vec<&str>| {
        let [added, removed] = edit(right, wrong);
        [edit(wrong, right), [removed, added]]
    };
    spellings.iter().flat_map(both_ways).collect()
}

/// Spares most pairs the slow search. Punctuation that only one side has is in every edit.
fn may_be_near(wrong: &[&str], right: &[&str]) -> bool {
    let mut surplus: BTreeMap<&str, isize> = BTreeMap::new();
    for (tokens, sign) in [(wrong, 1), (right, -1)] {
        for token in tokens {
            let is_a_word = token.starts_with(char::is_alphabetic);
            *surplus
                .entry(if is_a_word { "" } else { token })
                .or_default() += sign;
        }
    }
    surplus
        .values()
        .map(|count| count.unsigned_abs())
        .sum::<usize>()
        <= SMALL
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.sort();
    words
}

fn marked(exercise: &Exercise, known: &RightAnswers, source: String) -> [Vec<String>; 2] {
    let work = Work::new(Source::Text(source), Source::Missing);
    let comparisons = known.beside(&Code::of(exercise, &work), "student", None);
    [0, 1].map(|side| {
        let rows = comparisons.iter().flat_map(|comparison| &comparison.rows);
        let pieces = rows
            .flat_map(|row| &row[side])
            .flat_map(|cell| &cell.pieces);
        let marked = pieces.filter(|(_, is_marked)| *is_marked);
        let tokens = marked.flat_map(|(text, _)| significant_tokens(text));
        sorted(
            tokens
                .map(|token| token.text.replace(DISGUISE, ""))
                .collect(),
        )
    })
}

#[test]
fn nine_in_ten_small_edits_are_marked_exactly() {
    let course = Course::load(testkit::workspace()).unwrap();
    let exercises: Vec<_> = course.exercises.iter().collect();
    let catalogue = Catalogue::read(&course, &exercises).unwrap();
    let mut random = oracle::Random::seeded(1);
    let (mut small, mut misses) = (0, Vec::new());
    for (exercise, known) in exercises
        .iter()
        .zip(RightAnswers::read(&course, &exercises))
    {
        let solution = course.work(&course.solutions_dir().unwrap(), exercise);
        let styles = catalogue
            .right
            .iter()
            .filter(|style| style.exercise.id == exercise.id);
        let right: Vec<_> = styles
            .map(|style| &style.work)
            .chain([&solution])
            .map(tokens)
            .collect();
        let programs = catalogue.wrong.iter().map(|wrong| &wrong.program);
        for program in programs.filter(|program| program.exercise.id == exercise.id) {
            let wrong = tokens(&program.work);
            let near = right.iter().filter(|right| may_be_near(&wrong, right));
            let mut edits: Vec<_> = near
                .flat_map(|right| shortest_edits(&wrong, right))
                .collect();
            edits.retain(|[removed, added]| removed.len() + added.len() <= SMALL);
            if edits.is_empty() {
                continue;
            }
            small += 1;
            let source = disguised(program.work.exercise.text(), &mut random);
            let marked = marked(exercise, &known, source);
            if !edits.contains(&marked) {
                let [marked, edit] =
                    [&marked, &edits[0]].map(|sides| sides.clone().map(|words| words.join(" ")));
                misses.push(format!(
                    "{} {}: {marked:?}, not {edit:?}",
                    exercise.id, program.id
                ));
            }
        }
    }
    println!(
        "{} of {small} are exact\n{}",
        small - misses.len(),
        misses.join("\n")
    );
    assert!(small >= 100 && misses.len() * 10 <= small);
}
