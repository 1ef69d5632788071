//! What goes into a program, and how it is compiled.

use course::{Exercise, Work};
use protocol::WORK_DIR;

/// Puts the student's real folder in the place of the one that was compiled in.
pub(crate) fn with_real_paths(text: &str, work: &Work) -> String {
    let folder = work.shown("");
    let text = text.replace(&format!("{WORK_DIR}\\"), &format!("{WORK_DIR}/"));
    text.replace(&format!("{WORK_DIR}/"), &folder)
}

/// How to compile a student's file. Overflow checks are on in every profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Not optimised: the quickest to build.
    Debug,
    /// Lightly optimised, to answer a great many calls.
    Opt1,
    /// Fully optimised.
    Opt3,
    /// Runs the student's own `#[test]` functions, and answers no calls.
    UnitTests,
    /// Only checked, by clippy.
    Lint,
}

impl Profile {
    pub(super) fn compiler(self) -> &'static str {
        if self == Profile::Lint {
            "clippy-driver"
        } else {
            "rustc"
        }
    }

    pub(super) fn flags(self) -> &'static [&'static str] {
        match self {
            Profile::Debug => &["--cap-lints=allow"],
            Profile::Opt1 => &["--cap-lints=allow", "-Copt-level=1"],
            Profile::Opt3 => &["--cap-lints=allow", "-Copt-level=3"],
            Profile::UnitTests => &["--cap-lints=allow", "--test"],
            // What only the student's tests use, or only the tests will make, would look unused.
            Profile::Lint => &["--cap-lints=warn", "-Adead_code", "--emit=metadata"],
        }
    }
}

/// What goes into a program.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    /// The exercise.
    pub exercise: &'a Exercise,
    /// The student's answer to it.
    pub work: &'a Work,
    /// How to compile it.
    pub profile: Profile,
    /// Other exercises to compile beside it, with the student's text of each. Those
    /// about threats take the place of the stand-ins. Grading uses none.
    pub companions: &'a [(&'a Exercise, String)],
}

impl<'a> Recipe<'a> {
    /// The exercise on its own, with stand-ins.
    pub fn new(exercise: &'a Exercise, work: &'a Work, profile: Profile) -> Recipe<'a> {
        Recipe {
            exercise,
            work,
            profile,
            companions: &[],
        }
    }

    pub(super) fn reaches_helpers(&self) -> bool {
        self.work.used_helpers().is_some()
            || self
                .companions
                .iter()
                .any(|(_, text)| self.work.reaches_helpers(text))
    }
}
