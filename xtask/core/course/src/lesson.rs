//! Finds an exercise's lesson in `COURSE.md`.

use anyhow::{Result, ensure};

use crate::{Course, Exercise, text};

impl Course {
    /// The section whose heading is `### ` and the exercise's id, up to the next heading.
    pub fn lesson(&self, exercise: &Exercise) -> Result<String> {
        let course = text::read(&self.root.join("COURSE.md"))?;
        let heading = format!("### {}", exercise.id);
        let is_heading = |line: &str| line.starts_with("## ") || line.starts_with("### ");
        let lines = course
            .lines()
            .skip_while(|line| !line.starts_with(&heading));
        let lines = lines.enumerate();
        let lesson: Vec<&str> = lines
            .take_while(|&(index, line)| index == 0 || !is_heading(line))
            .map(|(_, line)| line)
            .collect();
        ensure!(
            !lesson.is_empty(),
            "COURSE.md has no lesson for {}. Add one under `{heading}`",
            exercise.id
        );
        Ok(lesson.join("\n").trim_end().to_string())
    }
}
