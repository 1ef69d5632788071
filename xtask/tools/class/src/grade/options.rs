//! The command line, and the record of it that lets a run be repeated.

use std::collections::BTreeMap;
use std::path::{self, PathBuf};

use anyhow::{Result, bail};
use term::Arguments;
use term::text::printable;

pub const USAGE: &str = "\
Grades a whole class. See docs/grading.md.

Usage: cargo xtask grade [SUBMISSIONS] --out DIR [OPTIONS]

SUBMISSIONS is a folder or a zip of them, or a download from Canvas, Moodle or
Gradescope. Without it, the last run into DIR is repeated with its options.

Options:
  --out DIR         where grades and pages go. Use it again to resume or regrade
  --roster CSV      a class list, a Canvas gradebook or a Moodle worksheet
  --assigned LIST   what to grade, such as threats,7 (default: the settings)
  --points LIST     what exercises are worth, such as 7=2,8=2.5
  --title TITLE     the assignment's name in your gradebook (default: N-Queens)
  --late-penalty N  points, or a percentage such as 10%, to take off late work
  --fresh           run everything again, even what DIR has a verdict on
  --no-sandbox      run the students' code with all your rights";

const SUBMISSIONS: &str = "SUBMISSIONS";
const ROSTER: &str = "--roster";
const NO_SANDBOX: &str = "--no-sandbox";

/// The value of each option that a later run repeats, by the option's name.
pub type Recorded = BTreeMap<String, String>;

#[derive(Default)]
pub struct Options {
    /// Empty if the last run is to be repeated.
    pub submissions: PathBuf,
    pub out: PathBuf,
    pub roster: Option<PathBuf>,
    pub fresh: bool,
    pub no_sandbox: bool,
    /// The options whose values are text.
    texts: Recorded,
}

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--out" => options.out = arguments.path()?,
                ROSTER => options.roster = Some(arguments.path()?),
                "--assigned" | "--points" => {
                    let list = [options.list(&option), arguments.list()?].concat();
                    options.texts.insert(option, list.join(","));
                }
                "--title" | "--late-penalty" => {
                    options.texts.insert(option, arguments.text()?);
                }
                "--fresh" => options.fresh = true,
                NO_SANDBOX => options.no_sandbox = true,
                _ => return Err(arguments.unknown_option()),
            }
        }
        options.submissions = arguments.first_path()?.unwrap_or_default();
        if options.out.as_os_str().is_empty() {
            return Err(arguments.usage_error("name a folder for the results, with --out DIR"));
        }
        arguments.finish()?;
        Ok(options)
    }

    pub fn text(&self, option: &str) -> Option<&str> {
        self.texts.get(option).map(String::as_str)
    }

    pub fn list(&self, option: &str) -> Vec<String> {
        let items = self.text(option).unwrap_or_default().split_terminator(',');
        items.map(String::from).collect()
    }

    /// Paths are recorded in full, so that the run can be repeated from any folder.
    pub fn recorded(&self) -> Recorded {
        let mut recorded = self.texts.clone();
        for (name, path) in [
            (SUBMISSIONS, Some(&self.submissions)),
            (ROSTER, self.roster.as_ref()),
        ] {
            if let Some(Ok(path)) = path.map(path::absolute) {
                let path: PathBuf = path.components().collect();
                recorded.insert(name.to_string(), path.display().to_string());
            }
        }
        if self.no_sandbox {
            recorded.insert(NO_SANDBOX.to_string(), "on".to_string());
        }
        recorded
    }

    /// Takes from the `last` run each option that was not given to this one.
    pub fn repeat(&mut self, last: Option<&Recorded>) -> Result<()> {
        let Some(mut last) = last.cloned() else {
            bail!(
                "{} has no record of a run to repeat. Name the folder or the zip of submissions",
                self.out.display()
            );
        };
        let words = last
            .iter()
            .map(|(option, value)| format!("{option} {value}"));
        let words = printable(&words.collect::<Vec<_>>().join(", "));
        term::notice(&format!("Repeating the last run, which had {words}."));
        self.submissions = last.remove(SUBMISSIONS).unwrap_or_default().into();
        self.roster = self
            .roster
            .take()
            .or(last.remove(ROSTER).map(PathBuf::from));
        self.no_sandbox |= last.remove(NO_SANDBOX).is_some();
        last.append(&mut self.texts);
        self.texts = last;
        Ok(())
    }
}
