//! Every verdict reached so far, one file each, so that no work is done twice.
//!
//! The grader's own cache leaves out verdicts that depend on time or chance. Here they stay:
//! a grade must not change because the class was graded again.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use grader::report::ExerciseReport;
use serde::{Deserialize, Serialize};

use super::out::{Out, STORE};

/// Raise it when [`Verdict`] or the flags change. Other versions' entries are left unread.
const VERSION: u32 = 2;

/// What running one piece of work showed.
#[derive(Deserialize, Serialize)]
pub struct Verdict {
    pub report: ExerciseReport,
    /// Why the instructor may want to read it.
    pub flags: Vec<String>,
    /// For each function that fails a private test, that test's name.
    pub private_failures: BTreeMap<String, String>,
    /// Whether the grader broke down on it. Such a verdict is never stored.
    #[serde(skip)]
    pub is_breakdown: bool,
}

impl Verdict {
    /// With nothing to add to `report`.
    pub fn of(report: ExerciseReport) -> Verdict {
        Verdict {
            report,
            flags: Vec::new(),
            private_failures: BTreeMap::new(),
            is_breakdown: false,
        }
    }
}

pub struct Store<'a> {
    out: &'a Out,
    folder: String,
}

impl Store<'_> {
    /// With `is_fresh`, it starts empty.
    pub fn open(out: &Out, is_fresh: bool) -> Result<Store<'_>> {
        let folder = format!("{STORE}/v{VERSION}");
        let path = out.dir.join(&folder);
        if is_fresh && path.exists() {
            fs::remove_dir_all(&path)
                .with_context(|| format!("{} cannot be removed", path.display()))?;
        }
        fs::create_dir_all(&path).with_context(|| format!("{} cannot be made", path.display()))?;
        Ok(Store { out, folder })
    }

    /// An entry that a power cut damaged counts as none.
    pub fn get(&self, key: &str) -> Option<Verdict> {
        let bytes = fs::read(self.out.dir.join(self.name(key))).ok()?;
        serde_json::from_slice(&bytes).ok()
    }

    pub fn put(&self, key: &str, verdict: &Verdict) -> Result<()> {
        self.out.write(&self.name(key), |file| {
            Ok(serde_json::to_writer(file, verdict)?)
        })
    }

    fn name(&self, key: &str) -> String {
        format!("{}/{key}.json", self.folder)
    }
}
