//! Ignores formatting and comments.
//!
//! Both files are cut into Rust's tokens, which works even on code that does not
//! compile. Where the tokens agree, the student's lines stand in for the solution's.
//! An ordinary diff against that blend then shows real lines, and is still a patch.

use std::collections::BTreeMap;

use rustc_lexer::TokenKind::{self, *};
use similar::DiffTag;

use crate::compare::changes;

/// The solution's code, in the student's own lines wherever they say the same.
pub fn blend(student: &str, solution: &str) -> String {
    let (old, new) = (Code::of(student), Code::of(solution));
    // Two files can be spliced where both are between lines, amid tokens that agree.
    let mut seams = vec![(0, 0)];
    for step in changes::between(&old.tokens, &new.tokens) {
        if let (DiffTag::Equal, here, there) = step.as_tag_tuple() {
            let places = (here.start..=here.end).zip(there.start..);
            seams.extend(places.filter(|(a, b)| old.has_gap_at(*a) && new.has_gap_at(*b)));
        }
    }
    seams.push((old.tokens.len(), new.tokens.len()));

    let mut blended = String::new();
    for (&(a, b), &(next_a, next_b)) in seams.iter().zip(&seams[1..]) {
        if a < next_a {
            blended += &student[old.gaps[&a].start..old.gaps[&a].end];
        }
        if old.tokens[a..next_a] != new.tokens[b..next_b] {
            blended += new.lines(b, next_b);
        } else {
            blended += old.lines(a, next_a);
        }
    }
    blended + &student[old.gaps[&old.tokens.len()].start..]
}

struct Code<'a> {
    text: &'a str,
    tokens: Vec<&'a str>,
    /// For each token that starts a line, and for the end: the bytes of the whole lines
    /// before it that hold no code.
    gaps: BTreeMap<usize, std::ops::Range<usize>>,
}

impl<'a> Code<'a> {
    fn of(text: &'a str) -> Code<'a> {
        let (mut tokens, mut gaps) = (Vec::new(), BTreeMap::new());
        let mut gap = Some(0..0);
        let mut at = 0;
        for token in rustc_lexer::tokenize(text) {
            let word = &text[at..at + token.len];
            match token.kind {
                LineComment | BlockComment { terminated: true } => {}
                Whitespace => {
                    for (offset, _) in word.match_indices('\n') {
                        let line_start = at + offset + 1;
                        gap.get_or_insert(line_start..line_start).end = line_start;
                    }
                }
                kind if tokens.last() == Some(&",") && is_trailing_comma(kind, gap.is_some()) => {
                    tokens.pop();
                    tokens.push(word);
                    // The comma's line is only right with this bracket after it.
                    gap = None;
                }
                _ => {
                    gaps.extend(gap.take().map(|gap| (tokens.len(), gap)));
                    tokens.push(word);
                }
            }
            at += token.len;
        }
        gaps.insert(tokens.len(), gap.unwrap_or(at..at));
        Code { text, tokens, gaps }
    }

    fn has_gap_at(&self, token: usize) -> bool {
        self.gaps.contains_key(&token)
    }

    /// The lines that hold the tokens from one gap to another.
    fn lines(&self, from: usize, to: usize) -> &'a str {
        if from < to {
            &self.text[self.gaps[&from].end..self.gaps[&to].start]
        } else {
            ""
        }
    }
}

/// Whether a comma before `next` is only formatting. In `(a,)` it makes a tuple.
fn is_trailing_comma(next: TokenKind, is_on_new_line: bool) -> bool {
    matches!(next, CloseBrace | CloseBracket) || (next == CloseParen && is_on_new_line)
}

#[cfg(test)]
mod tests;
