//! Keeps help from speaking of what this copy of the course does not hold.

use crate::course::Course;

/// A command's help, without the examples and options that would not work here.
pub fn help_for_this_copy(usage: &str) -> String {
    let Ok(course) = Course::find() else {
        return usage.to_string();
    };
    let lines: Vec<&str> = usage
        .lines()
        .filter(|line| course.holds_what_is_in(line))
        .collect();
    lines.join("\n").replace("\n\n\n", "\n\n")
}

impl Course {
    /// False if a line of help is an example about an absent exercise, or an absent option.
    fn holds_what_is_in(&self, line: &str) -> bool {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["--solutions", ..] => self.solutions_dir().is_ok(),
            ["--student", ..] => self.workspace().has("tools/class"),
            ["cargo", "xtask", _, name, ..] => {
                let function = name.trim_start_matches('\'').split_once('(');
                let mut functions = self
                    .exercises
                    .iter()
                    .flat_map(|exercise| &exercise.functions);
                let is_part = self.parts.iter().any(|part| part.name == name);
                match function {
                    Some((function, _)) => functions.any(|other| other.name() == function),
                    None if is_part || name.parse::<usize>().is_ok() => {
                        self.select(&[name.to_string()]).is_ok()
                    }
                    None => true,
                }
            }
            _ => true,
        }
    }
}
