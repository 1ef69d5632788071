//! The programs that are built on first use.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use course::Course;
use course::workspace::Tool;
use supervisor::platform;
use term::Exit;

pub const TUTOR: Program = Program::new("tools/tutor", "queens-tutor");
pub const PACKING: Program = Program::new("tools/packing", "packing");
pub const CLASS: Program = Program::new("tools/class", "queens-class");
pub const AUTHOR: Program = Program::new("tools/author", "queens-author");
pub const SOLVE: Program = Program::new("labs/solve", "queens-solve");
pub const LABELING: Program = Program::new("labs/labeling", "queens-labeling");
pub const PLAY: Program = Program::new("labs/play", "queens-play");
pub const BENCH: Program = Program {
    folder: "dev/bench",
    tool: Tool {
        package: "queens-bench",
        profile: "release",
        features: &["peers"],
    },
};

pub struct Program {
    /// Its folder under `xtask/`.
    folder: &'static str,
    tool: Tool<'static>,
}

impl Program {
    const fn new(folder: &'static str, package: &'static str) -> Program {
        Program {
            folder,
            tool: Tool::new(package),
        }
    }

    /// Whether this copy of the course has it. A handout leaves some out.
    pub fn is_in(&self, course: &Course) -> bool {
        course.workspace().has(self.folder)
    }

    /// Builds it, and hands it the whole command line, the command's own name included.
    pub fn run(&self, arguments: &[OsString]) -> Result<Exit> {
        let course = Course::find()?;
        if !self.is_in(&course) {
            let name = arguments[0].display();
            ensure!(
                course::is_handout(&course.root)
                    && ![TUTOR.folder, PACKING.folder].contains(&self.folder),
                "xtask/{} is missing. Restore it",
                self.folder
            );
            if self.folder.starts_with("labs/") {
                bail!(
                    "`{name}` is a lab that this handout leaves out, since its source \
                     gives answers away. Your instructor may hand it out later"
                );
            }
            bail!("`{name}` is for instructors, and a handout leaves it out");
        }
        let mut command = Command::new(course.workspace().build_tool(self.tool)?);
        command.args(arguments);
        Err(platform::hand_over(command))
            .with_context(|| format!("{} cannot be run", self.tool.package))
    }
}
