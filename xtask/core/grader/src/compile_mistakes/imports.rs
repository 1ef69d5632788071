//! Reaching for another exercise, another file or another crate.

use oracle::Line;

use super::rule::{Advice, NO_CODE, Rule, advice, require};
use super::spot::Spot;

const UNRESOLVED: &[&str] = &["E0432", "E0433"];
const HELPERS_HELP: &str = "code that exercises share goes in exercises/helpers.rs, as a `pub fn`. Call it as `crate::helpers::name(…)`";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "rstest-in-an-exercise",
        summary: "it uses `rstest`, which only the files in tests/ can",
        codes: &[NO_CODE, "E0432", "E0433"],
        advise: rstest,
    },
    Rule {
        id: "board-not-imported",
        summary: "it uses `Board` without importing it",
        codes: &["E0412", "E0425", "E0433"],
        advise: board_not_imported,
    },
    Rule {
        id: "threat-not-imported",
        summary: "it calls a threat function without importing it",
        codes: &["E0425"],
        advise: threat_not_imported,
    },
    Rule {
        id: "other-exercise",
        summary: "it reaches for another exercise's file",
        codes: UNRESOLVED,
        advise: other_exercise,
    },
    Rule {
        id: "function-of-another-exercise",
        summary: "it calls a function of another exercise",
        codes: &["E0425"],
        advise: function_of_another_exercise,
    },
    Rule {
        id: "own-module",
        summary: "it declares a module of its own",
        codes: &["E0583"],
        advise: own_module,
    },
    Rule {
        id: "outside-crate",
        summary: "it uses a crate that this exercise does not have",
        codes: UNRESOLVED,
        advise: outside_crate,
    },
    Rule {
        id: "all-of-std",
        summary: "it imports all of `std`",
        codes: &["E0659"],
        advise: all_of_std,
    },
];

fn rstest(spot: &Spot) -> Option<Advice> {
    require(spot.at(0) == "rstest" || (spot.at(0) == "case" && spot.at(-1) == "["))?;
    advice(
        "`rstest` is only for the files in tests/. An exercise has no use of it",
        format!(
            "remove it, and write each case as a plain `#[test] fn name() {{ assert!(…); }}`. Run those with `cargo xtask test {}`",
            spot.exercise.number()
        ),
    )
}

fn board_not_imported(spot: &Spot) -> Option<Advice> {
    require(spot.at(0) == "Board" && spot.at(-1) != ":")?;
    advice(
        "`Board` comes from the crate `queens`",
        "add `use queens::Board;` below the file's opening `//!` comment",
    )
}

/// The direction of the threat function of this name.
pub(super) fn threat_line(name: &str) -> Option<Line> {
    Line::ALL.into_iter().find(|line| {
        [
            format!("has_{}_threat", line.name()),
            format!("has_any_{}_threat", line.name()),
        ]
        .iter()
        .any(|known| known == name)
    })
}

fn threat_not_imported(spot: &Spot) -> Option<Advice> {
    let name = spot.at(0);
    let line = threat_line(name)?;
    let Some(own) = spot
        .exercise
        .functions
        .iter()
        .find_map(|function| function.kind.line())
    else {
        return advice(
            "the threat functions are ready-made in `crate::threats`",
            "add `use crate::threats::*;` below the file's opening `//!` comment",
        );
    };
    require(own != line)?;
    advice(
        format!(
            "`{name}` belongs to the exercise about {}s. This one is about {}s",
            line.name(),
            own.name()
        ),
        format!(
            "did you mean this file's own `{}`?",
            name.replace(line.name(), own.name())
        ),
    )
}

fn other_exercise(spot: &Spot) -> Option<Advice> {
    let words = spot.words(spot.span.clone());
    let other = spot
        .course
        .exercises
        .iter()
        .find(|other| words.contains(&other.name()))?;
    let note = format!(
        "each exercise is compiled alone, so that a fault in {} cannot fail this one",
        other.id
    );
    if !other.is_threat() {
        advice(note, HELPERS_HELP)
    } else if other.number() < spot.exercise.number() {
        advice(
            note,
            format!(
                "write `crate::threats` for `crate::{}`. It has the same functions, known to be right",
                other.name()
            ),
        )
    } else {
        advice(note, "remove that, and work the answer out from the board")
    }
}

fn function_of_another_exercise(spot: &Spot) -> Option<Advice> {
    let mut others = spot
        .course
        .exercises
        .iter()
        .filter(|other| other.id != spot.exercise.id && !other.is_threat());
    let other = others.find(|other| {
        other
            .functions
            .iter()
            .any(|function| function.name() == spot.at(0))
    })?;
    require(spot.at(1) == "(")?;
    advice(
        format!(
            "this file has no `{}`, and cannot see the one in {}: each exercise is compiled alone",
            spot.at(0),
            other.id
        ),
        HELPERS_HELP,
    )
}

fn own_module(spot: &Spot) -> Option<Advice> {
    if spot.line_words().contains(&"helpers") {
        return advice(
            "helpers.rs is a module already",
            "remove this line, and write `use crate::helpers;`",
        );
    }
    advice(
        "only this file and helpers.rs are graded and handed in, so no other file is read",
        format!("remove this line. Instead, {HELPERS_HELP}"),
    )
}

fn outside_crate(spot: &Spot) -> Option<Advice> {
    let name = spot.at(0);
    require(
        spot.at(-1) == "use"
            && !["crate", "std", "core", "queens", "super", "self"].contains(&name),
    )?;
    require(
        spot.exercise
            .crates
            .iter()
            .all(|known| known.replace('-', "_") != name),
    )?;
    if ["threats", "helpers"].contains(&name) {
        return advice(
            format!("`{name}` is a module of this crate"),
            format!("start the path with `crate::{name}`"),
        );
    }
    advice(
        format!("the grader has no crate `{name}`, whatever Cargo.toml says"),
        "use only `std`, `crate::threats`, `crate::helpers` and the crates that the stub names",
    )
}

fn all_of_std(spot: &Spot) -> Option<Advice> {
    require(["print", "println", "eprint", "eprintln", "dbg"].contains(&spot.at(0)))?;
    advice(
        "the grader has printing macros of its own, which keep quiet while it makes thousands of calls",
        "move `use std::*;` to the top of the file, or name just what you need from `std`",
    )
}
