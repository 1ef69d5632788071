//! What `verify` finds.

use anyhow::Result;
use term::Exit;
use term::text::{counted, labelled};

/// What is wrong with the course, each in a sentence that names the next step.
pub type Faults = Vec<String>;

pub fn report(faults: &Faults) -> Result<Exit> {
    for fault in faults {
        term::say(&format!("\n{}", labelled("fault: ", fault)))?;
    }
    term::say(&format!("\n{} found.", counted(faults.len(), "fault")))?;
    Ok(Exit::success_if(faults.is_empty()))
}
