//! From the words on a command line to exercises.

use anyhow::{Result, bail};

use crate::{Course, Exercise};

impl Course {
    /// The exercises that the settings assign.
    pub fn assigned(&self) -> Result<Vec<&Exercise>> {
        self.all_named(&self.settings.assigned)
    }

    /// The exercises that `words` name, in course order; with no words, the assigned ones.
    pub fn select(&self, words: &[String]) -> Result<Vec<&Exercise>> {
        match words {
            [] => self.assigned(),
            _ => self.all_named(words),
        }
    }

    /// The one exercise that `word` names.
    pub fn exercise(&self, word: &str) -> Result<&Exercise> {
        match self.named(word)?[..] {
            [exercise] => Ok(exercise),
            _ => bail!("`{word}` is several exercises. Name one; `cargo xtask list` shows them"),
        }
    }

    fn all_named(&self, words: &[String]) -> Result<Vec<&Exercise>> {
        let mut chosen = Vec::new();
        for word in words {
            chosen.extend(self.named(word)?);
        }
        let is_chosen = |exercise: &&Exercise| chosen.iter().any(|other| other.id == exercise.id);
        Ok(self.exercises.iter().filter(is_chosen).collect())
    }

    fn named(&self, word: &str) -> Result<Vec<&Exercise>> {
        let last = word
            .trim_end_matches(['/', '\\'])
            .rsplit(['/', '\\'])
            .next();
        let plain = last.unwrap_or(word).to_lowercase().replace('-', "_");
        let plain = plain.strip_suffix(".rs").unwrap_or(&plain);
        let part_number = plain.strip_prefix("part").and_then(|n| n.parse().ok());
        let numbered_part = part_number.and_then(|n: usize| self.parts.get(n.checked_sub(1)?));
        let part = numbered_part.map_or(plain, |part| &part.name);

        let found: Vec<&Exercise> = (self.exercises.iter())
            .filter(|e| {
                ["all", &e.id, e.name()].contains(&plain)
                    || plain.parse() == Ok(e.number())
                    || part == e.part
            })
            .collect();
        if found.is_empty() {
            let known = (self.exercises.iter()).flat_map(|e| [&e.id, e.name(), &e.part]);
            let word = word.escape_debug();
            match nearest(plain, known) {
                Some(near) => bail!("there is no exercise `{word}`. Did you mean `{near}`?"),
                None => bail!("there is no exercise `{word}`. `cargo xtask list` shows them all"),
            }
        }
        Ok(found)
    }
}

/// The one of the `known` words that `word` is most like, if it is much like any.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |other: &str| {
        let is_begun = word.len() >= 3 && other.starts_with(word);
        strsim::normalized_damerau_levenshtein(word, other).max(if is_begun { 0.7 } else { 0.0 })
    };
    let near = known.into_iter().filter(|other| likeness(other) >= 0.5);
    near.min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}
