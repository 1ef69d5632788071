//! From a name on a command line or in the settings to the exercises that it means.

use anyhow::{Result, bail};
use term::text::nearest;

use crate::manifest::{Exercise, Part};

/// The exercises that `name` means: an id, a number, a name, a path, a part or `all`.
pub(crate) fn named<'a>(
    name: &str,
    parts: &[Part],
    exercises: &'a [Exercise],
) -> Result<Vec<&'a Exercise>> {
    let plain = normalised(name);
    let part_number = plain.strip_prefix("part").and_then(|n| n.parse().ok());
    let numbered_part = part_number.and_then(|n: usize| parts.get(n.checked_sub(1)?));
    let part = numbered_part.map_or(&plain, |part| &part.name);

    let found: Vec<&Exercise> = exercises
        .iter()
        .filter(|exercise| {
            ["all", &exercise.id, exercise.name()].contains(&plain.as_str())
                || plain.parse() == Ok(exercise.number())
                || *part == exercise.part
        })
        .collect();
    if found.is_empty() && parts.iter().any(|known| known.name == *part) {
        bail!(
            "this copy of the course has no exercise of the part `{part}`. `cargo \
             xtask list` shows what it has"
        );
    }
    if found.is_empty() {
        let known = exercises
            .iter()
            .flat_map(|exercise| [&exercise.id, exercise.name(), &exercise.part]);
        let name = name.escape_debug();
        match nearest(&plain, known) {
            Some(near) => bail!("there is no exercise `{name}`. Did you mean `{near}`?"),
            None => bail!("there is no exercise `{name}`. `cargo xtask list` shows them all"),
        }
    }
    Ok(found)
}

/// `find_rooks`, for `exercises/Find-Rooks.rs`.
fn normalised(name: &str) -> String {
    let mut segments = name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']);
    let last = segments
        .next()
        .unwrap_or(name)
        .to_lowercase()
        .replace('-', "_");
    last.strip_suffix(".rs").unwrap_or(&last).to_string()
}
