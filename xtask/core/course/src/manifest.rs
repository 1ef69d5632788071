//! The shape of `xtask/course/manifest.toml`, which describes the whole course.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use oracle::Line;
use serde::Deserialize;

use crate::kind::{self, Kind};
use crate::own_types::OwnType;
use crate::signature::Signature;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    pub(crate) limits: TestLimits,
    #[serde(rename = "part")]
    pub(crate) parts: Vec<Part>,
    #[serde(rename = "exercise")]
    pub(crate) exercises: Vec<Exercise>,
}

/// What one test may use.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestLimits {
    /// Processor time, once the code is optimised.
    pub seconds: f64,
    /// Memory.
    pub megabytes: u64,
}

impl TestLimits {
    /// The processor time for one test.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }
}

/// A group of exercises that is assigned as one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// The word for it on a command line.
    pub name: String,
    /// Its heading.
    pub title: String,
}

/// One file that a student fills in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// Its file name without `.rs`: a number, `_`, and a name.
    pub id: String,
    /// The name of its part.
    pub part: String,
    /// What it asks for, in a few words.
    pub title: String,
    /// What it is worth, unless the settings say otherwise.
    pub points: f64,
    /// A nudge, the idea, and an outline.
    pub hints: [String; 3],
    /// Said when it passes.
    pub when_passed: Option<String>,
    /// Crates that it may use, besides `std` and `queens`.
    #[serde(default)]
    pub crates: Vec<String>,
    /// Types that its signatures name, besides `Board`, as full paths.
    #[serde(default)]
    pub uses: Vec<String>,
    /// The functions to write.
    #[serde(rename = "function")]
    pub functions: Vec<Function>,
    /// The public types that its stub defines.
    #[serde(skip)]
    pub types: Vec<OwnType>,
}

impl Exercise {
    /// `3`, for `03_diagonals`.
    pub fn number(&self) -> usize {
        let digits = self.id.split('_').next().unwrap_or_default();
        digits.parse().unwrap_or_default()
    }

    /// `diagonals`, for `03_diagonals`.
    pub fn name(&self) -> &str {
        self.id.split_once('_').map_or(&self.id, |(_, name)| name)
    }

    /// `03_diagonals.rs`.
    pub fn file_name(&self) -> String {
        format!("{}.rs", self.id)
    }

    /// Whether its functions are among those in `crate::threats`.
    pub fn is_threat(&self) -> bool {
        self.functions.iter().any(Function::is_threat)
    }

    /// Whether one of the functions to write has this name.
    pub fn has_function(&self, name: &str) -> bool {
        self.functions
            .iter()
            .any(|function| function.name() == name)
    }

    /// Its functions, without those that the stub gives.
    pub fn functions_to_write(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| !function.is_given)
    }

    /// Whether it is about boards at all, so that help on those can make sense.
    pub fn is_about_boards(&self) -> bool {
        self.functions
            .iter()
            .any(|function| function.kind != Kind::Other || function.signature.has_board())
    }

    /// Whether it has a file in `tests/drivers/`.
    pub fn has_drivers(&self) -> bool {
        self.functions
            .iter()
            .any(|function| function.driver.is_some())
    }
}

/// One function that a student writes.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "FunctionEntry")]
pub struct Function {
    /// As in the stub.
    pub signature: Signature,
    /// What it is asked to do.
    pub kind: Kind,
    /// Whether the manifest gives that.
    pub is_kind_written: bool,
    /// Whether the stub has it written already. It is tested, but earns no points.
    pub is_given: bool,
    /// An earlier function of the exercise that this one may call. While that one
    /// fails, this one's failures are `blocked`.
    pub rests_on: Option<String>,
    /// What the tests call instead, when an argument or the answer cannot cross
    /// between processes: a function in `tests/drivers/` that calls this one.
    pub driver: Option<Signature>,
    /// Said with a wrong answer: how to read the driver's call and what it gives.
    pub driver_note: Option<String>,
    /// Asked when it runs out of time, in the place of the usual question about pruning.
    pub slow_help: Option<String>,
    /// Those that are given while this is the first function that fails, if not the exercise's.
    pub hints: Option<[String; 3]>,
}

/// Hints are left out, so that a new wording keeps the stored verdicts.
impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.signature, self.kind, self.is_given, &self.rests_on).hash(state);
        (&self.driver, &self.driver_note, &self.slow_help).hash(state);
    }
}

impl Function {
    /// The name that the student knows it by.
    pub fn name(&self) -> &str {
        &self.signature.name
    }

    /// Whether it is among those in `crate::threats`.
    pub fn is_threat(&self) -> bool {
        matches!(self.kind, Kind::Threat(_))
    }

    /// What the tests call: the driver if there is one.
    pub fn tested(&self) -> &Signature {
        self.driver.as_ref().unwrap_or(&self.signature)
    }
}

/// An `[[exercise.function]]` as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FunctionEntry {
    signature: Signature,
    kind: Option<Kind>,
    /// The first release's way to write `kind.threat`.
    line: Option<LineEntry>,
    #[serde(default)]
    given: bool,
    rests_on: Option<String>,
    driver: Option<Signature>,
    driver_note: Option<String>,
    slow_help: Option<String>,
    hints: Option<[String; 3]>,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct LineEntry(#[serde(deserialize_with = "kind::line")] Line);

impl TryFrom<FunctionEntry> for Function {
    type Error = &'static str;

    fn try_from(entry: FunctionEntry) -> Result<Function, Self::Error> {
        let line = entry.line.map(|LineEntry(line)| line);
        let kind = match (entry.kind, line) {
            (Some(_), Some(_)) => return Err("give a function `kind` or `line`, not both"),
            (kind, line) => kind.or(line.map(Kind::Threat)),
        };
        Ok(Function {
            signature: entry.signature,
            kind: kind.unwrap_or(Kind::Other),
            is_kind_written: kind.is_some(),
            is_given: entry.given,
            rests_on: entry.rests_on,
            driver: entry.driver,
            driver_note: entry.driver_note,
            slow_help: entry.slow_help,
            hints: entry.hints,
        })
    }
}
